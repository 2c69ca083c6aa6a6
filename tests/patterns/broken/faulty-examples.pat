group bootstrap

pattern Idea(m: Move) {
    m in checks
    example "8/8/8/8/8/8/8/K7 w - -" matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" last "Qd1" matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" depth 3 matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+, d8)
}

theme idea {
    in_check
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches
}
