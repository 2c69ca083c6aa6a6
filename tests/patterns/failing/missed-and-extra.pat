group bootstrap

pattern Idea(m: Move) {
    m in moves from knights to them | rank(7)
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+), (Ne6)
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" includes (Nf7+) excludes (Nxh7)
}
