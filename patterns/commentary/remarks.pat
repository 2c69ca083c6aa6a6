/// Words for what no plan says. These rules never find a move: they are matched once it is proved,
/// and `played(0)`, `played(1)` and so on are its main line.
group Commentary

/// Whether the line is one move, which mates.
define is_mate_in_one = plies == 1 and mates(played(0))

/// Something to say of the proved move, if no plan that the proof bears out has more `weight`.
/// This one: a mate in two that threatens nothing works only because they must move.
pattern Remark(weight: Number) {
    plies == 3, not gives_check(played(0))
    after played(0) {
        some { after played(1) { mates(played(2)) } }
        pass { not some { mate in checks, mates(mate) } }
    }
    let weight = 55
    say "It threatens no immediate mate, but {them} is in zugzwang: every move gives something up"
    say weakness "Every one of {them}'s pieces has a job"
    say hint "Threaten nothing, and leave {them} with no harmless move"
    say lesson "When every defender has a job, take away the spare moves"
    example "kbK5/pp6/1P6/8/8/8/8/R7 w - -" line "Ra6 bxa6 b7#" matches (55)
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" line "Qg6 fxg6 Nxg6#" matches nothing
}

/// A knight gives a check that a queen would not.
extend pattern Remark(weight: Number) {
    played(0).promotion == knight, gives_check(played(0))
    let weight = 54
    say "It underpromotes, because a knight arrives with check"
    say weakness "The king stands a knight's move from a promotion square"
    say hint "A queen is not always the best piece to promote to"
    say lesson "Before you take a queen, see whether a knight would give check"
    example "8/2q1P1k1/8/8/8/8/P7/6K1 w - -" line "e8=N+" matches (54)
    example "8/2q1P1k1/8/8/8/8/P7/6K1 w - -" line "e8=Q" matches nothing
}

/// The moving man was pinned, but not to the king, and what stood behind it is given up.
extend pattern Remark(weight: Number) {
    plies >= 3
    let take = played(1)
    man in played(0).from
    man in between(take.from, take.to)
    dear in take.to & us
    value(dear) > value(man), value(dear) > value(take.from), value(dear) > played(0).gain
    let weight = 53
    say "The {man} is pinned only to the {dear}, so it may move"
    say weakness "{them} is relying on a pin"
    say hint "A piece that is not pinned to the king is still free to move"
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -" line "Nxd5 Bxd8 Bb4+" matches (53)
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -" line "Nxd5 e4 Qxg5" matches nothing
}

/// They have just taken something, and the taker can be taken.
extend pattern Remark(weight: Number) {
    plies == 1, last.gain > 0
    victim in played(0).to & last.to
    let weight = 19
    say "It simply takes back, capturing the {victim}"
    say weakness "{them}'s last capture has left a piece exposed"
    say hint "See what you can simply take"
    example "6k1/4n3/8/5P2/8/3B4/P7/K7 b - -" last "Nxf5" line "Bxf5" matches (19)
    example "6k1/4n3/8/8/8/3B4/P7/K7 b - -" last "Nf5" line "Bxf5" matches nothing
}

/// A pawn has no guard at all, and that is the whole story.
extend pattern Remark(weight: Number) {
    plies == 1
    victim in played(0).to & loose & pawns
    profit(played(0)) > 0
    let weight = 18
    say "The {victim} is undefended"
    say weakness "One of {them}'s pieces is undefended"
    say hint "See what you can simply take"
    example "6k1/8/8/5p2/8/3B4/P7/K7 w - -" line "Bxf5" matches (18)
    example "6k1/8/6p1/5p2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}

/// The victim is guarded, but worth more than the man that takes it.
extend pattern Remark(weight: Number) {
    let take = played(0)
    victim in take.to & them
    value(victim) > value(take.from)
    let weight = 17
    say "The {victim} is worth more than the {take:role} that takes it"
    say weakness "One of {them}'s pieces is attacked by a lesser one"
    say hint "See what you can simply take"
    example "6k1/8/6p1/5r2/8/3B4/P7/K7 w - -" line "Bxf5" matches (17)
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}

/// The victim is guarded, but not often enough.
extend pattern Remark(weight: Number) {
    victim in played(0).to & them - loose
    profit(played(0)) > 0, 2 * value(victim) >= need or plies == 1
    let weight = 16
    say "The {victim} is not defended often enough"
    say weakness "One of {them}'s pieces is short of defenders"
    say hint "Count attackers and defenders"
    example "6k1/3b4/8/5n2/8/3B4/8/K4R2 w - -" line "Bxf5" matches (16)
    example "6k1/3b4/8/5n2/8/3B4/8/K7 w - -" line "Bxf5" matches nothing
}
