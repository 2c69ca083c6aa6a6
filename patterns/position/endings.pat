// The methods that an ending is played by.
group Positional

/// The king sets out for a pawn that no other pawn guards, and gets there or is well on its way.
idea kingRaid weight 46 {
    let m = played(0)
    target in them & pawns - their_pawn_cover
    turn in 2..4
    let step = our_move(turn)
    m.role == king, is_ending, m.gain == 0, step.role == king, distance(step.to, target) <= 1
    distance(m.to, target) < distance(m.from, target), distance(m.from, target) >= 3
    shows stands(m.to | target) at 1
    say purpose "It activates the king, which heads for the {target}"
    say hint "Use your king"
    // The king walks to the pawn on a6.
    example "8/8/p5k1/P7/8/8/3K4/8 w - -" line "Kc3 Kf6 Kb4 Ke6 Kc5 Kd7 Kb6" matches
    // But not here. It stays at home.
    example "8/8/p5k1/P7/8/8/3K4/8 w - -" line "Kc3 Kf6 Kc2 Ke6 Kc3 Kd7 Kc2" matches nothing
}

/// In an ending the king is a fighting piece.
idea activeKing weight 43 {
    let m = played(0)
    m.role == king, is_ending, not m.castles, m.gain == 0
    steps_to(m.to, inner_centre) < steps_to(m.from, inner_centre) or
        steps_to(m.to, them & pawns) < steps_to(m.from, them & pawns) or
        m.to.rank > m.from.rank or played(2).role == king and played(2).to != m.from
    let back = if m.to.rank < min(m.from.rank, 4) and
        steps_to(m.to, them & pawns) < steps_to(m.from, them & pawns) then m else played(-9)
    shows stands(m.to) at 1
    say purpose "It brings the {back:role} back, to deal with {them}'s pawns"
    say purpose "It activates the king, which is a strong piece in the ending"
    say hint "Use your king"
    // Morphy - Loewenthal, London 1858.
    example "5k2/p5p1/1p3p1p/2p1pP1K/P3P1P1/1P1P4/7P/8 w - -" line "Kg6 Kg8 h3 Kf8 h4 Kg8 g5 hxg5 hxg5"
        matches
    // From a game between engines.
    example "6k1/7p/6p1/6PP/5K2/1r6/8/8 b - -" last "gxh5" line "Ke5 Rb5+ Kd6" matches
    // But not here. The same position, and another move.
    example "6k1/7p/6p1/6PP/5K2/1r6/8/8 b - -" last "gxh5" line "g6" matches nothing
}

/// Their king gets in among our pawns.
idea kingEntry weight 39 {
    is_ending
    count { turn in 1..4, their_move(turn).role == king,
        their_move(turn).to.rank < their_move(turn).from.rank } >= 2
    turn in 1..4
    let step = their_move(turn)
    step.role == king, step.to.rank <= 4, at 2 * turn { any(around(step.to) & us & pawns) }
    shows stands(step.to) at 2 * turn
    say concession "It lets the other king in, to {step:square}"
    say fault "Misplaying the king in endings"
    // Morphy - Barnes, London 1858.
    example "8/pp6/2p5/2P5/PP1KN1pp/5k2/4b2P/8 b - -" line "Bf1 Ke5 Bd3 Ng5+ Kg2 Kd6 Kxh2 Kc7 Kg3" matches
    // From a game between engines.
    example "8/6R1/kpK5/2P4p/3B1p1P/p7/2r3p1/8 w - -" line "Rg8 Ka5 Ra8+ Kb4 Kxb6" matches
    // But not here. The same position, and another move.
    example "8/6R1/kpK5/2P4p/3B1p1P/p7/2r3p1/8 w - -" line "Rc7" matches nothing
}

/// A rook behind a passed pawn gains squares as the pawn advances, whoever owns it.
idea rookBehindPasser weight 49 {
    let m = played(0)
    m.role == rook, is_ending, is_settling, m.to.file != m.from.file
    man in hits(m) & (passers & ahead(m.to) | invaders & behind(m.to))
    shows attacks(m.to, man) at 1
    say purpose "It puts the rook behind the passed pawn on {man:square}, where a rook belongs"
    say hint "Rooks belong behind passed pawns"
    // Tarrasch's rule.
    example "1r4k1/5ppp/8/P7/8/8/5PPP/3R2K1 w - -" line "Ra1 Ra8 a6" matches
    // But not here. The rook guards the pawn from the side.
    example "1r4k1/5ppp/8/P7/8/7P/5PP1/3R2K1 w - -" line "Rd5 Ra8 Kh2" matches nothing
}

/// Whether each side has one rook, and the only other piece beside the kings is this pawn.
define is_rook_and_pawn(man: Square) = pawns == man and pieces == rooks and count(us & rooks) == 1 and
    count(them & rooks) == 1

/// Lucena's method: the king is in front of its pawn on the seventh, and the rook goes to the fourth rank to shield it.
idea lucena weight 58 {
    let m = played(0)
    man in us & pawns & rank(7) - file(1) - file(8)
    is_rook_and_pawn(man), our_king in forward(man), m.role == rook
    m.to in rank(4) and not gives_check(m) or gives_check(m) and m.to.file == their_king.file
    let post = only(m.to & rank(4))
    shows stands(man | our_king)
    say "It builds a bridge, as in the Lucena position: the king will walk out, and the rook on {post:square} will block the last check"
    say "It drives the king a file further off. This is the Lucena position: next the rook builds a bridge on the fourth rank"
    say purpose "It builds a bridge, as in the Lucena position: the king will walk out, and the rook will block the last check from {post:square}"
    say purpose "It drives the king a file further off. This is the Lucena position: next the rook builds a bridge on the fourth rank"
    say hint "This is the Lucena position"
    say lesson "In the Lucena position, cut the king off and build a bridge on the fourth rank"
    // The bridge.
    example "1K1k4/1P6/8/8/8/8/r7/2R5 w - -" line "Rd1+ Ke7 Rd4" matches
    // But not here. The rook goes one rank too far.
    example "1K6/1P2k3/8/8/8/8/r7/3R4 w - -" line "Rd5 Ra1 Kc7" matches nothing
}

/// Philidor's method: the rook keeps their king off our third rank, and checks from behind once the pawn steps there.
idea philidor weight 58 {
    let m = played(0)
    man in them & pawns & rank(3..5)
    is_rook_and_pawn(man), our_king in behind(man | beside(man)) & rank(1..2), m.role == rook
    man.rank >= 4 and m.to in rank(3) and their_king.rank >= 4 or man.rank == 3 and m.to.rank >= 7
    let held = only(m.to & rank(3))
    shows stands(man | our_king)
    say purpose "It is Philidor's defence: from {held:square} the rook keeps the king off the rank, until the pawn steps there"
    say purpose "It is Philidor's defence: now that the pawn has advanced, the king has no shelter from checks from behind"
    say hint "This is Philidor's position"
    // The rook takes the third rank.
    example "8/R7/8/8/3kp3/8/7r/4K3 w - -" line "Ra3 e3 Ra8" matches
    // But not here. On the back rank the rook is passive.
    example "8/R7/8/8/3kp3/8/7r/4K3 w - -" line "Ra1 Ke3 Kf1" matches nothing
}

/// A queen beats a pawn on the seventh by driving its king in front of it, which gives ours a move.
idea queenAgainstPawn weight 57 {
    let m = played(0)
    man in them & pawns & rank(2)
    pieces == us & queens, pawns == man, man in file(2) | file(4..5) | file(7), m.gain == 0
    m.role == queen or their_king in backward(man)
    let steps = only(m.from & kings)
    shows stands(man | their_king)
    say "It uses the moment at which the king blocks its own pawn, to bring the {steps} nearer"
    say "It works the queen closer, to drive the king in front of its pawn. Each time that happens, {us}'s king gains a move"
    say purpose "It uses the moment at which the king blocks its own pawn, to bring the {steps} nearer"
    say purpose "It works the queen closer, to drive the king in front of its pawn. Each time that happens, {us}'s king gains a move"
    say hint "Drive the king in front of its pawn"
    // The check drives the king in front of its pawn.
    example "K7/8/8/8/3Q4/8/3p4/4k3 w - -" line "Qe3+ Kd1 Kb7" matches
    // But not here. Against a bishop's pawn the method ends in stalemate.
    example "K7/8/8/8/2Q5/8/2p5/1k6 w - -" line "Qb3+ Ka1 Kb7" matches nothing
}

/// A bishop that does not cover the corner cannot drive a king out of it.
idea wrongBishop weight 57 {
    let m = played(0)
    man in only(them & pieces) & bishops
    corner in behind(them & pawns) & rank(1) & corner_squares - colour(man)
    them & pawns - files_of(corner) == nowhere, m.role == king,
    distance(m.to, corner) <= distance(m.from, corner)
    shows stands(man)
    say purpose "It keeps the king near {corner:square}. {them} has the wrong bishop, which can never drive it from that corner"
    say hint "Head for the corner that the bishop cannot cover"
    // A dark-squared bishop does not cover h1.
    example "8/8/3b4/8/5k1p/8/4K3/8 w - -" line "Kf2 h3 Kg1" matches
    // But not here. This bishop covers the corner.
    example "8/8/2b5/8/5k1p/8/4K3/8 w - -" line "Kf2 h3 Kg1" matches nothing
}

/// A lone king is mated by shrinking its box, with the help of ours.
idea basicMate weight 29 {
    let m = played(0)
    them == their_king, none(pawns), plies != 1 or not mates(m), ply == 0, plies > 3 or not seeking_mate
    let helper = only(m.from & kings)
    shows stands(m.to | their_king) at 1
    say "It brings up the {helper}: a lone king can be mated only at the edge, and with its help"
    say "It shrinks the box that the lone king is in, to drive it to the edge"
    say purpose "It brings up the {helper}: a lone king can be mated only at the edge, and with its help"
    say purpose "It shrinks the box that the lone king is in, to drive it to the edge"
    say hint "Drive the king to the edge, and bring up your own"
    say lesson "Confine a lone king first, and check it only to mate or to push it back"
    // The rook cuts the king off.
    example "8/8/8/4k3/8/8/8/R3K3 w - -" line "Ra4 Kd5 Ke2" matches
    // But not here. The king has a pawn.
    example "8/7p/8/4k3/8/8/8/R3K3 w - -" line "Ra4 Kd5 Ke2" matches nothing
}

/// The king reaches a square from which it sees its pawn home, whoever is to move.
idea keySquare weight 40 {
    let m = played(0)
    KeySquares(man, keys)
    man in us, m.role == king, m.to in keys, not m.from in keys, count(pawns) <= 3, not man in en_prise
    shows stands(m.to | man) at 1
    say "It reaches a key square of the {man}, from where the king can see it home whoever is to move"
    say purpose "It reaches a key square of the {man}, from where the king can see it home whoever is to move"
    say hint "Find the squares that your king must reach"
    say lesson "In a pawn ending the king goes first, and the pawn follows"
    // The key squares are two ranks ahead of the pawn.
    example "8/4k3/8/8/8/3K4/4P3/8 w - -" line "Ke4 Ke6 e3" matches
    // But not here. One rank ahead is not enough.
    example "8/4k3/8/8/8/3K4/4P3/8 w - -" line "Ke3 Ke6 Ke4" matches nothing
}

/// Of two kings that face each other, the one that has to move gives way.
idea holdingOpposition weight 54 {
    let m = played(0)
    none(pieces), m.role == king, m.gain == 0,
    m.to in face_to_face or opposes(m.to) and m.to in files_of(their_king)
    played(1).role == king or count(pawns) <= 2
    shows stands(m.to | their_king) at 1
    say purpose "It takes the opposition, so the other king has to give way"
    say hint "Think about the opposition"
    // The kings face each other, and Black has to move.
    example "8/8/4k3/8/8/3K4/4P3/8 w - -" line "Ke4 Kd6 Kf5" matches
    // But not here. Two squares lie between the kings.
    example "8/8/4k3/8/8/3K4/4P3/8 w - -" line "Ke3 Ke5 Kd3" matches nothing
}

/// They take the opposition that we could have had.
idea lostOpposition weight 53 {
    let step = played(1)
    none(pieces), step.role == king, played(0).gain == 0, step.gain == 0
    at 2 { our_king in face_to_face }, played(2).role == king or count(pawns) <= 2
    shows stands(step.to) at 2
    say concession "It lets {them} take the opposition with {step}"
    say fault "Misplaying the king in endings"
    // The king steps back, and the other faces it.
    example "8/8/4k3/8/8/3K4/4P3/8 w - -" line "Ke3 Ke5 Kd3" matches
    // But not here. White takes the opposition first.
    example "8/8/4k3/8/8/3K4/4P3/8 w - -" line "Ke4 Kd6 Kf5" matches nothing
}

/// The king steps into the square of their pawn.
idea catchingPawn weight 55 {
    let m = played(0)
    man in invaders
    let goal = only(behind(man) & rank(1))
    none(us & pieces), m.role == king, distance(m.to, goal) < man.rank, distance(m.from, goal) >= man.rank
    shows stands(m.to | man) at 1
    say purpose "It steps into the square of the {man}, just in time to catch it"
    say hint "Use the rule of the square"
    // The square of the pawn reaches to the e-file.
    example "7k/8/8/p4K2/8/8/8/8 w - -" line "Ke4 a4 Kd3" matches
    // But not here. The king stays outside.
    example "7k/8/8/p4K2/8/8/8/8 w - -" line "Kf4 a4 Ke3" matches nothing
}
