group bootstrap

pattern Idea(m: Move) {
    m in checks
    not Idea(m)
}
