group bootstrap

pattern Idea(m: Move) {
    m in checks
    play m
    cost +3
}
