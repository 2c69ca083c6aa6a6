group Ending

/// The squares from which our king sees a passed pawn home, whoever is to move.
pattern KeySquares(man: ManSq, keys: Squares) {
    none(pieces)
    Passer(man)
    let front = forward(man) | beside(forward(man))
    let keys = if man.file == 1 or man.file == 8 then beside(ahead(man)) & (rank(7) | rank(8))
        else forward(front) | (if man.rank >= 5 then front else nowhere)
    // Two ranks ahead of the pawn.
    example "8/4k3/8/8/3K4/4P3/8/8 w - -" matches (e3, d5 e5 f5)
    // But not here. The pawn on f6 can stop it, so it is not passed.
    example "8/4k3/5p2/8/3K4/4P3/8/8 w - -" matches nothing
}

/// A blocked pawn that no pawn guards falls once our king stands within three squares of it, on its rank.
extend pattern KeySquares(man: ManSq, keys: Squares) {
    none(pieces)
    man in them & pawns & forward(us & pawns) - their_pawn_cover
    let keys = beside(man | beside(man | beside(man))) - man - their_pawn_cover
    // Three squares to each side of d6.
    example "8/5k2/3p4/3P4/5K2/8/8/8 w - -" matches (d6, a6 b6 c6 e6 f6 g6)
    // But not here. The pawn on c7 guards it, and is itself free to move.
    example "8/2p2k2/3p4/3P4/5K2/8/8/8 w - -" matches nothing
}

/// The king goes first, and the pawn follows.
plan TakeKeySquare {
    KeySquares(man, keys)
    step in moves from our_king to empty
    let way = steps_to(step.to, keys)
    way < steps_to(our_king, keys), way < steps_to(their_king, keys)
    likelier arrives if way == 0
    unlikelier steps per min(way, 4)
    unlikelier their_pawn if man in them
    unlikelier a_race_is_on if their_countdown < 9
    play step
    // The king steps in front of its pawn.
    example "8/4k3/8/8/3K4/4P3/8/8 w - -" matches (Kd5), (Ke5)
    // But not here. Their king is there first.
    example "8/8/4k3/8/8/4P3/3K4/8 w - -" matches nothing
}

/// A passed pawn far from the rest draws their king away, and ours takes what it leaves.
plan OutsidePasser {
    none(pieces)
    Passer(man)
    let prey = them & pawns - their_pawn_cover
    any(prey), steps_to(man, them & pawns) >= 3
    m in moves from man | our_king
    m.role == pawn or steps_to(m.to, prey) < steps_to(our_king, prey)
    likelier king_leaves_the_pawn if m.role == king
    likelier their_king_is_tied if steps_to(their_king, prey) > steps_to(our_king, prey)
    play m
    // The a-pawn costs the king its time, and the g-pawn falls.
    example "8/8/2k3p1/6P1/P2K4/8/8/8 w - -" includes (a5), (Ke5)
    // But not here. On e4 the pawn is close to the rest, and the king watches both.
    example "8/8/2k3p1/6P1/3KP3/8/8/8 w - -" matches nothing
}

/// A passed pawn far from the rest draws their king away, and ours takes what it leaves.
idea outsidePasser weight 27 {
    let m = played(0)
    none(pieces), m.role == pawn, m.promotion == nobody, not will_queen(m.to)
    after m { none(ahead(m.to | beside(m.to)) & them & pawns) }
    steps_to(m.to, them & pawns) >= 2
    some { turn in 1..final_turn, their_move(turn).role == king, their_move(turn).victim == pawn,
        their_move(turn).to.file == m.to.file }
    shows stands(m.to) at 1
    say "It uses the {m:file}-pawn as a decoy: while the king deals with it, the other pawns are left alone"
    say weakness "The king is tied to a passed pawn"
    say hint "Use the outside passed pawn as a decoy"
    say lesson "An outside passed pawn draws the king away from the rest"
    example "8/8/2k3p1/6P1/P2K4/8/8/8 w - -" line "a5 Kb5 Ke5 Kxa5 Kf6" matches
    example "8/8/2k3p1/6P1/P2K4/8/8/8 w - -" line "Ke5 Kc5 Kf6" matches nothing
}

/// A trade of pawns leaves us one that is passed, and far from the rest.
extend idea outsidePasser weight 33 {
    let m = played(0)
    none(pieces), m.role == pawn, is_accepted, takes_on(played(2), m.to), played(2).role == pawn
    at 3 { none(ahead(m.to | beside(m.to)) & them & pawns), steps_to(m.to, them & pawns) >= 2 }
    m.to.file <= 2 or m.to.file >= 7
    shows stands(m.to) at 3
    say "It makes an outside passed pawn on the {m:file}-file, which draws {them}'s king away from the other pawns"
    say hint "Make a passed pawn, far from the other pawns"
    say lesson "An outside passed pawn draws the king away from the rest"
    // Lichess puzzle pgGNv.
    example "8/5p2/pp5p/4k1p1/1P2P1P1/2P2K2/7P/8 b - -" line "a5 bxa5 bxa5 Ke2 Kxe4" matches
    // But not here. White's a-pawn is left to stop it.
    example "8/5p2/pp5p/4k1p1/1P2P1P1/P1P2K2/7P/8 b - -" line "a5 bxa5 bxa5 Ke2 Kxe4" matches nothing
}
