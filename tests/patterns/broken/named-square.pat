group bootstrap

pattern Idea(m: Move) {
    m in captures to h7
}
