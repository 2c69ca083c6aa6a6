group bootstrap

pattern Idea(m: Move) {
    m in them
}
