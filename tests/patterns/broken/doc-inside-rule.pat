group bootstrap

pattern Idea(m: Move) {
    /// Only checks.
    m in checks
}
