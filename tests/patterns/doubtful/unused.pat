group bootstrap

pattern Idea(m: Move) {
    m in checks
    let gain = m.gain
    man in hits(m)
    some { reply in moves }
}

define ours(side: Squares) = us
