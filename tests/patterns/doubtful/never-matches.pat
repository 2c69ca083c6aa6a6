group bootstrap

pattern Idea(m: Move) {
    m in checks
    man in hits(m) & them
    man in us
}

pattern Ghost(man: ManSq) {
    man in knights & rooks | rank(9)
}

pattern Loop(m: Move) {
    Loop(m)
}

plan Torn cost 9 {
    m in checks, mates(m), not mates(m)
    play m
}
