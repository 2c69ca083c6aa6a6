group bootstrap

pattern Idea(m: Move) {
    mates(m)
    m in checks
}
