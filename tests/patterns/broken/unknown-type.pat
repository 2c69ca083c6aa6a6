group bootstrap

pattern Idea(m: Moves) {
    m in checks
}
