group bootstrap

pattern Idea(m: Move) {
    m in checks
    let defenders = attackers(m.to) & them
    after defenders { in_check }
}
