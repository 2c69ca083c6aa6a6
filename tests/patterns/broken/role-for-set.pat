group bootstrap

pattern Idea(m: Move) {
    m in checks from knight
}
