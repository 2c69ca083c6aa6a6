group Judgement

/// Our pieces that a slider of theirs would attack if this square were empty.
define shielded_by(square: Square) = attacks(guards(square) & sliders, occupied - square) & us

/// What our sliders would attack through this square if it were empty.
define uncovered_by(square: Square) = attacks(backers(square) & sliders, occupied - square)

/// What stands to be taken once a quiet move or a capture is made. They move first, and can save one piece.
toll Prospects(m: Move, loss: Number, prize: Number, targets: Number) {
    seeking_gain, not gives_check(m)
    let owed = need - m.gain
    let exposed = (en_prise | attacks(m.from) & us & their_cover | m.to | shielded_by(m.from)) - m.from -
        kings
    let struck = (hung | (hits(m) | attacks(m.to) & our_cover | uncovered_by(m.from)) & them) - m.to - kings
    after m {
        let loss = most danger(man) { man in exposed }
        let prize = most danger(man) { man in struck }
        let targets = count { prize >= owed, man in struck & worth(owed), danger(man) >= max(owed, 1) }
    }
    likelier enough_after_their_capture if prize - loss >= owed and owed > 0
    likelier two_threats if targets >= 2
    likelier two_threats_and_safe if targets >= 2 and loss == 0
    likelier keeps_the_gain if owed + loss <= 0
    likelier keeps_it_with_a_threat if owed <= 0 and prize - loss >= owed
    unlikelier something_hangs if loss > 0
    unlikelier loss per min(loss, 9)
    unlikelier still_owed per min(max(owed + loss - prize, 0), 8)
    // The pawn forks two knights.
    example "6k1/8/2n1n3/8/3P4/8/8/6K1 w - -" includes (d5)
    // A check is left to the next toll.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" excludes (Nc7+)
}

/// What a check leaves them to do, and what it leaves us to take.
toll Aftermath(m: Move, replies: Number, loss: Number, prize: Number) {
    gives_check(m)
    let struck = (hung | (hits(m) | attacks(m.to) & our_cover | uncovered_by(m.from)) & them) - m.to - kings
    after m {
        let replies = count { reply in moves }
        let loss = most profit(reply) { reply in captures }
        let prize = most danger(man) { man in struck }
    }
    let owed = need - m.gain + loss
    likelier one_reply if replies <= 1
    unlikelier replies per min(replies, 6)
    unlikelier is_taken if loss > 0
    likelier threatens_enough if prize >= owed and owed > 0
    likelier safe_and_enough if prize >= owed and loss == 0
    // The check on c7 leaves the rook to be taken.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" includes (Nc7+)
    // Nb6 attacks the rook too, but is no check.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" excludes (Nb6)
}
