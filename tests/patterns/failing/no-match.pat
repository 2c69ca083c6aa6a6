group bootstrap

pattern Idea(m: Move) {
    m in moves from knights
    target in hits(m) & them
    target in rooks
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+)
}
