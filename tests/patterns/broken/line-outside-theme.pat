group bootstrap

pattern Idea(m: Move) {
    m in checks
    at 1 { in_check }
}
