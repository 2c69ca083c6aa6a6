group bootstrap

pattern Idea(m: Move) {
    m in moves
    a in 1..999, b in 1..999, a + b < 0
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches nothing
}
