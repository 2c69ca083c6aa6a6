group bootstrap

pattern Idea(m: Move) {
    m in checks
    after m in_check
}
