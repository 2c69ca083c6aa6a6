// What a forcing move plainly does, for when no rule has more to say.
group Commentary

/// We take back on the same square.
extend pattern Remark(weight: Number) {
    plies >= 3, played(1).to == played(0).to, played(2).to == played(0).to
    square in played(0).to
    let weight = 5
    say minor "It invites an exchange on {square:square}"
    say hint "Offer an exchange, and see what it leaves behind"
    example "8/1r3kp1/R7/1P6/8/8/8/6K1 w - -" line "Rb6 Rxb6 Kf2" matches nothing
    example "7k/6r1/1RP5/8/8/8/8/7K w - -" line "Rb7 Rxb7 cxb7" matches (5)
}

/// The man that takes our offer is left on a new square.
extend pattern Remark(weight: Number) {
    plies >= 3, played(1).to == played(0).to
    taker in played(1).from
    square in played(0).to
    let weight = 4
    say minor "It draws the {taker} to {square:square}"
    say hint "Offer something, to draw one of {them}'s pieces to another square"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches (4)
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kh8 Bd3" matches nothing
}

/// The king steps out of our check.
extend pattern Remark(weight: Number) {
    plies >= 3, gives_check(played(0)), played(1).role == king, played(1).to != played(0).to
    let weight = 3
    say minor "It drives the king from its square, with gain of time"
    say hint "Start with a check"
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kh8 Bd3" matches (3)
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" line "Bxh7+ Kxh7 Ng5+" matches nothing
}

/// Our move attacks the man that falls next.
extend pattern Remark(weight: Number) {
    plies >= 3, played(2).from == played(0).to
    target in hits(played(0)) & them & played(2).to - played(1).from
    let weight = 2
    say minor "It attacks the {target}"
    say hint "Make a threat"
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "d5 Ne5 dxe6" matches (2)
    example "6k1/8/2n1b3/8/3P4/8/8/6K1 w - -" line "d5 Ne5 d6" matches nothing
}
