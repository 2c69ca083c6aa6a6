group bootstrap

pattern Idea(m) {
    m in checks
}
