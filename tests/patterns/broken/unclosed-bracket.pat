group bootstrap

pattern Idea(m: Move) {
    m in checks
    any(hits(m) & them
    mates(m)
}
