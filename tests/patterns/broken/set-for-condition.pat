group bootstrap

pattern Idea(m: Move) {
    m in checks
    hits(m) & queens
}
