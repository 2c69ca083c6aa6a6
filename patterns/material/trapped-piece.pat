group Material

/// A piece of theirs with at most two squares where it would be safe.
pattern Cramped(man: ManSq, exits: Squares) {
    man in them & pieces - tied
    let cheaper = attacks(us - worth(value(man)))
    let exits = attacks(man) - them - cheaper - (our_cover - attacks(them - man)) -
        (us & our_cover - worth(value(man)))
    count(exits) <= 2
    // Lichess puzzle 0BZvN.
    example "3r1rk1/ppp1b1pp/2n1b3/5p2/3P4/2PBB3/PP1N1PPP/R4RK1 b - -" matches (e3, f4)
    // But not here. Each of their pieces has at least three safe squares.
    example "3r1rk1/ppp1b1pp/2n1b3/5p2/3P4/2PB4/PP1NBPPP/R4RK1 b - -" matches nothing
}

/// An attack on a piece that has nowhere to go.
pattern Trap(m: Move, man: ManSq) {
    Cramped(man, exits)
    Attack(m, targets)
    man in targets
    none(exits - hits(m) - m.to - beyond(m.to, man))
    say "The {man} has no safe square"
    // Lichess puzzle 01G5k.
    example "8/b6p/P1K5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches (Kb7, a7)
    // But not here. From b6 the bishop can run to a5 or d8.
    example "8/7p/PbK5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches nothing
}

/// A piece with no safe square is won by any attack on it.
plan TrapPiece {
    budget > 20
    Trap(m, man)
    unlikelier is_taken if is_sacrifice(m)
    likelier the_queen if man in queens
    likelier by_a_lesser_man if value(m.from) < value(man)
    unlikelier takes_its_attacker if any(attacks(man, occupancy(m)) & m.from)
    expects at most booty(m.from, man) + m.gain
    play m
    otherwise: TryToWin(move(m.to, man))
    // The Noah's Ark trap in the Ruy Lopez: the pawns shut the bishop in.
    example "r2qkbnr/3b1ppp/p2p4/1ppQ4/4P3/1B6/PPP2PPP/RNB1K2R b KQkq -" includes (c4)
    // Lichess puzzle 01G5k.
    example "8/b6p/P1K5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches (Kb7)
    // But not here. From b6 the bishop can run to a5 or d8.
    example "8/7p/PbK5/2p1k1p1/6P1/8/1P3P2/8 w - -" matches nothing
}

/// Take away the last squares of a piece that has strayed, and collect it afterwards.
plan CutOff {
    budget > 45
    Cramped(man, exits)
    any(exits), man.rank <= 5
    helper in us
    m in moves from helper to approach(helper.role, exits) | between(man, exits) | exits
    none(exits - hits(m) - m.to - beyond(man, m.to)), not is_sacrifice(m)
    expects at most value(man)
    play m
    // Lichess puzzle 00Ksa.
    example "8/5p2/5pk1/8/4PPr1/8/5K2/7R w - -" matches (Ke3), (Kf3)
    // But not here. With the king on g7, the rook can still retreat to g6.
    example "8/5pk1/5p2/8/4PPr1/8/5K2/7R w - -" matches nothing
}

/// The squares to which their piece can go once a move is made, and not be lost there.
define refuges(m: Move, man: Square) = gather square { square in attacks(man, occupancy(m))
    after m { flight in moves from man to square, profit(flight) >= 0 } }

/// An attacked piece has nowhere safe to go.
idea trappedPiece weight 45 {
    let m = played(0)
    man in them & pieces - m.to
    not gives_check(m), not man in hung or ply > 0 and m.gain == 0, not is_accepted or played(1).from == man
    is_won(man) or man in queens and queen_falls, is_the_prize(value(man))
    after m { not man in pinned, danger(man) > 0 }, none(refuges(m, man))
    shows attacks(us | m.to, man) at 1
    tests traps(man)
    say "It traps the {man}: {cover}"
    say "It traps the {man}, which has no safe square"
    say weakness "The {man} is short of squares"
    say hint "Look for a piece to trap"
    say lesson "When a piece has no safe square, all you need is to attack it"
    say name "traps of a piece"
    say fault "Getting a piece trapped"
    // The knight in the corner has only f7 and g6.
    example "k6n/8/5K2/8/8/8/8/8 w - -" line "Kg7 Kb7 Kxh8" matches
    // But not here. From h6 the knight had other squares.
    example "k7/8/5K1n/8/8/8/8/8 w - -" line "Kg7 Kb7 Kxh6" matches nothing
}

/// An attacked piece has one square left, and is lost all the same.
extend idea trappedPiece weight 32 {
    let m = played(0)
    man in hits(m) & them & pieces - pinned - hung
    not gives_check(m), not is_accepted, is_won(man) or
        played(1).from == man and not seeking_mate and (played(1).gain > 0 or not man in queens)
    after m { not man in pinned, danger(man) > 0 }
    refuge in only(refuges(m, man))
    refuge != m.to, played(1).to == refuge or played(1).from != man
    is_the_prize(value(man)), m.gain < 3
    shows attacks(m.to, man) at 1
    tests traps(man)
    say "It all but traps the {man}, which has only {refuge:square} left"
    say weakness "The {man} is short of squares"
    say hint "Look for a piece to trap"
    say lesson "Count the squares of a piece before you attack it"
    say name "traps of a piece"
    say fault "Getting a piece trapped"
    // The bishop has only b3, where a4 follows.
    example "4k3/1p6/2p5/p2p4/B7/8/2P5/4K3 b - -" line "b5 Kd2 bxa4" matches
    // But not here. Without the pawn on c6, it can also take on b5.
    example "6k1/1p6/8/p2p4/B7/8/2P5/4K3 b - -" line "b5 Kd2 bxa4" matches nothing
}

/// A piece is not attacked yet, but loses its way out, and is won later.
idea shutIn weight 31 {
    let m = played(0)
    man in them & pieces - hits(m) - hung - pinned
    plies >= 5, m.gain <= 1, not gives_check(m), not is_accepted, is_the_prize(value(man))
    is_won(man) or man in queens and queen_falls, not takes_on(played(2), man)
    let exits = attacks(man) - them - our_cover
    let taken = exits & (hits(m) | m.to | beyond(man, m.to))
    any(taken), count(refuges(m, man)) <= 1
    shows attacks(man, taken)
    say "It shuts in the {man}, by taking {taken} from it"
    say weakness "The {man} is short of squares"
    say hint "Take away a piece's way out"
    say lesson "Shut the door on a piece before you attack it"
    say name "traps of a piece"
    say fault "Getting a piece trapped"
    // The knight shuts her in, and the rook comes next.
    example "6k1/p7/8/8/1P6/P7/1qPB4/RN1Q2K1 w - -" line "Nc3 a6 Ra2 Qxa2 Nxa2" matches
    // But not here. Without the pawn on b4, she walks out.
    example "6k1/p7/8/8/8/P7/1qPB4/RN1Q2K1 w - -" line "Nc3 Qb6+ Kh1 Qc5 Rb1" matches nothing
}

/// A pawn attacks a piece that has no square, and the defence gives up another piece for that pawn.
extend idea trappedPiece weight 40 {
    let m = played(0)
    man in hits(m) & them & pieces - played(1).from - hung
    m.role == pawn, is_accepted, after m { profit(played(1)) < 0, not man in pinned }, not seeking_mate
    none(refuges(m, man))
    shows attacks(m.to, man) at 1
    tests traps(man)
    say "It traps the {man}, which has no safe square"
    say hint "Look for a piece that is short of squares"
    say name "trapped pieces"
    // The knight takes the pawn, since the bishop would be lost for less.
    example "6k1/5pp1/p3p3/2pp4/8/2PB2P1/2PNQ3/5RK1 b - -" line "c4 Nxc4 dxc4 Bxc4" matches
    // But not here. The bishop can go back to e2.
    example "6k1/5pp1/p3p3/2pp4/8/2PB2P1/2PN4/4QRK1 b - -" line "c4 Nxc4 dxc4 Bxc4" matches nothing
}
