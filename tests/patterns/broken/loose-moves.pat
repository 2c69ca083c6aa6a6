group bootstrap

pattern Idea(m: Move) {
    m in checks
    count(captures) > 1
}
