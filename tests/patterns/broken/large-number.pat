group bootstrap

pattern Idea(m: Move) {
    m in checks
    need < 100000
}
