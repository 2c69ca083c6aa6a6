group bootstrap

pattern Idea(m: Move) {
    m in checks
}

extend pattern Idae(m: Move) {
    m in captures
}
