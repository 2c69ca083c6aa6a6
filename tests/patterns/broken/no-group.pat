pattern Idea(m: Move) {
    m in checks
}
