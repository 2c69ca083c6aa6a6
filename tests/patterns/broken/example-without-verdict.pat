group bootstrap

pattern Idea(m: Move) {
    m in checks
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -"
}
