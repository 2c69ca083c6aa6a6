group bootstrap

pattern Idea(m: Move) {
    m in checks
    say "{m} is a check
}
