group bootstrap

pattern Idea(m: Move) {
    m in checks
    m.role = knight
}
