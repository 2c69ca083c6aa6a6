group bootstrap

pattern Idea(m: Move) {
    m in checks
    distance(m.to) > 1
}

plan Use cost 9 {
    Idea(m, guard), play m
}
