// The moves that make the next one work, each named only where the line goes on to play that move.
group Commentary

/// A guard is drawn or driven from its post.
extend pattern Remark(weight: Number) {
    plies >= 3, next_pays
    let m = played(0)
    let blow = played(2)
    guard in played(1).from
    blow.to != m.to, blow.to != played(1).to, played(1).to == m.to or gives_check(m)
    value(m.victim) < value(m.arriving), blow.gain > 0 or plies == 3 and guard.role != king
    at 1 { blow.to in attacks(guard) }
    at 2 { not blow.to in attacks(played(1).to) }
    let weight = 42
    say "It deflects the {guard} from guarding {blow:target}"
    say weakness "The {guard} has a job to do"
    say hint "Draw a defender away from its post"
    say lesson "A defender that can be forced to move is no defender"
    // The king must take on f7, and lets go of the queen.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Kxf7 Qxd8" matches (42)
    // But not here. From e7 the king still guards her.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" line "Bxf7+ Ke7 Qxd8+" matches nothing
}

/// One man has two jobs, and we call on the first.
extend pattern Remark(weight: Number) {
    plies >= 3, next_pays, played(1).to == played(0).to
    let m = played(0)
    let blow = played(2)
    guard in played(1).from & guards(blow.to)
    value(m.victim) >= value(m.arriving), blow.to != m.to, blow.gain > 0 or plies == 3
    at 2 { not blow.to in attacks(m.to) }
    let weight = 41
    say "It overloads the {guard}, which cannot both take back and guard {blow:target}"
    say weakness "The {guard} has too much to do"
    say hint "Find the piece that has two jobs"
    say lesson "A piece with two jobs can do only one of them"
    // The queen guards both the rook and the knight.
    example "6k1/3q4/2n5/8/3r4/8/7K/2RR4 w - -" line "Rxd4 Qxd4 Rxc6" matches (41)
    // But not here. The knight takes back, and the queen is not troubled.
    example "6k1/3q4/2n5/8/3r4/8/7K/2RR4 w - -" line "Rxd4 Nxd4 Rc8+" matches nothing
}

/// The guard is simply taken.
extend pattern Remark(weight: Number) {
    plies >= 3, next_pays
    let blow = played(2)
    guard in played(0).to & them
    blow.to in attacks(guard) - played(1).to, blow.from != guard, blow.gain > 0 or plies == 3
    played(1).to == played(0).to or 2 * blow.gain > played(0).gain or seeking_mate
    at 2 { value(blow.victim) <= value(blow.role) or none(guards(blow.to)) }
    let weight = 41
    say "It removes the {guard}, which was guarding {blow:target}"
    say weakness "The {guard} has a job to do"
    say hint "Remove a defender"
    say lesson "When one defender spoils everything, see whether it can be taken"
    // The knight guarded the bishop.
    example "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd5" matches (41)
    // But not here. On d6 the bishop was never the knight's charge.
    example "6k1/6p1/3b1n2/6B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd6" matches nothing
}

/// Of two guards, one is taken and the other has to take back.
extend pattern Remark(weight: Number) {
    plies >= 3, next_pays, played(1).to == played(0).to, played(2).gain > 0
    let blow = played(2)
    first in played(0).to & guards(blow.to)
    second in played(1).from & guards(blow.to) - kings
    at 2 { not blow.to in attacks(first) }
    let weight = 43
    say "It removes one guard of {blow:target}, and overloads the other, the {second}"
    say weakness "The {second} has too much to do"
    say hint "Exchange one defender, and see what the other has to do"
    say lesson "A piece with two jobs can do only one of them"
    // Queen and rook both guard e1.
    example "4r2k/6p1/7p/8/5q2/8/3Q1P2/3RR1K1 b - -" line "Qxd2 Rxd2 Rxe1+" matches (43)
    // But not here. They take the rook first.
    example "4r2k/6p1/7p/8/5q2/8/3Q1P2/3RR1K1 b - -" line "Qxd2 Rxe8+ Kh7" matches nothing
}

/// The guard is taken with check, and the king that takes back is checked on the square it left unguarded.
extend pattern Remark(weight: Number) {
    plies >= 3, seeking_mate, played(1).role == king, played(1).to == played(0).to, next_pays
    let blow = played(2)
    guard in played(0).to & them
    blow.to in attacks(guard)
    let weight = 43
    say "It removes the guard of {blow:square}, and draws the king to {guard:square}"
    say weakness "The {guard} has a job to do"
    say hint "Remove a defender"
    say lesson "When one defender spoils everything, see whether it can be taken"
    // Only the rook kept the queen from e7.
    example "4rk2/1Q4p1/3P1p2/8/8/8/8/4R1K1 w - -" seeking "mate" line "Rxe8+ Kxe8 Qe7#" includes (43)
    // But not here. The check comes from a square that the rook never guarded.
    example "4rk2/1Q4p1/3P1p2/8/8/8/8/4R1K1 w - -" seeking "mate" line "Rxe8+ Kxe8 Qc6+" excludes (43)
}

/// The king or a heavy piece is made to take on a square where it is then attacked.
extend pattern Remark(weight: Number) {
    plies >= 5 or plies == 3 and (seeking_mate or played(1).role == king)
    played(1).to == played(0).to, value(played(1).role) >= 5
    taker in played(1).from
    square in played(0).to
    played(2).to != square, at 3 { any(backers(square)),
        taker.role == king or in_check or played(4).to == square }
    played(1).role == king and gives_check(played(0)) or played(4).to == square or
        at 3 { in_check, played(1).role == king }
    let weight = if taker.role == king and value(played(0).victim) < value(played(0).role) then 42 else 40
    say "It lures the {taker} to {square:square}"
    say weakness "The {taker} can be drawn onto a bad square"
    say hint "Look for a decoy"
    say lesson "If a piece is not on the square where you could hit it, put it there"
    // The king is drawn into a knight's fork.
    example "3q2k1/8/8/4N3/8/8/8/6KR w - -" line "Rh8+ Kxh8 Nf7+ Kg7 Nxd8" matches (42)
    // But not here. The king declines.
    example "3q2k1/8/8/4N3/8/8/8/6KR w - -" line "Rh8+ Kg7 Rxd8" matches nothing
}

/// A man comes between a piece and its guard: ours, or one of theirs that has to block.
extend pattern Remark(weight: Number) {
    plies >= 3, next_pays, played(2).victim != nobody
    target in played(2).to & them
    guard in guards(target) & sliders - played(1).from
    any((played(0).to | played(1).to) & between(guard, target))
    at 2 { is_unprotected(target, them) }
    let weight = 43
    say "It cuts the {guard} off from the {target}"
    say weakness "The {target} is guarded only from afar"
    say hint "Cut a defender's line"
    say lesson "A guard on a long line can be cut off"
    // The knight closes the d-file with check.
    example "3rk3/8/8/8/4N3/8/3n4/2K5 w - -" line "Nd6+ Ke7 Kxd2" matches (43)
    // But not here. On f6 it leaves the file open.
    example "3rk3/8/8/8/4N3/8/3n4/2K5 w - -" line "Nf6+ Ke7 Kc2" matches nothing
}

/// A capture that is there already can wait for something more urgent.
extend pattern Remark(weight: Number) {
    plies >= 3, not seeking_mate
    let m = played(0)
    turn in 1..2
    let take = our_move(turn)
    gives_check(m) or m.gain > 0, turn == 1 or last.to == take.to and last.gain > 0
    take.from != m.to, take.to != m.to, take.gain >= 3, legal(take), profit(take) > 0, not in_check
    let weight = if last.to == take.to and last.gain > 0 then 44 else 39
    say "It is an in-between move, since {take} can wait"
    say weakness "Something hangs, but there is no hurry"
    say hint "Look for an in-between move"
    say lesson "Before you capture or recapture, look for something more forcing"
    // The rook gets out of the way with check before the knight is taken.
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra8+ Kg7 Bxf5" matches (39)
    // But not here. A quiet move is not more urgent than a capture.
    example "6k1/8/8/5n2/8/3B4/8/R5K1 w - -" line "Ra7 Kf8 Bxf5" matches nothing
}

/// A man gets out of the way with gain of time, and another uses its square or line.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    let next = played(2)
    next.role != king, next.from != m.to, m.from in between(next.from, next.to) | next.to,
    next.victim == nobody or seeking_mate
    gives_check(m) or m.gain > 0 or played(1).to == m.to
    at 2 { not in_check, gives_check(next) or next.promotion != nobody or played(4).from == next.to }
    let weight = 33
    say "It clears the way for {next}"
    say weakness "One of {us}'s own pieces is in the way"
    say hint "Get a piece out of the way, with a threat"
    say lesson "When your own piece is in the way, move it with a threat"
    // The rook leaves e6 to the knight.
    example "3q2k1/8/4R3/2N5/8/8/8/6K1 w - -" line "Rg6+ Kf8 Ne6+ Kf7 Nxd8+" matches (33)
    // But not here. The knight goes to a square that was free all along.
    example "3q2k1/8/4R3/2N5/8/8/8/6K1 w - -" line "Rg6+ Kf8 Nd7+" matches nothing
}

/// A piece bears on a square through one of theirs.
extend pattern Remark(weight: Number) {
    plies >= 3, played(1).to == played(0).to, played(2).to == played(0).to
    front in played(1).from & between(played(2).from, played(0).to) - kings
    slider in played(2).from
    let weight = 41
    say "It works by X-ray: the {slider} backs it up through the {front}"
    say weakness "A square only seems to be guarded"
    say hint "Count the attackers that stand behind {them}'s pieces too"
    say lesson "A line piece also works through the piece that is about to take"
    // The rook on d1 guards d8 through the one on d5.
    example "6k1/5ppp/8/3r4/7Q/8/8/3R2K1 w - -" line "Qd8+ Rxd8 Rxd8#" matches (41)
    // But not here. Their rook takes along the rank.
    example "r5k1/5ppp/8/8/7Q/8/8/3R2K1 w - -" line "Qd8+ Rxd8 Rxd8#" matches nothing
}

/// A quiet move threatens mate, and what they do about it costs them.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    MateThreat(m, mate)
    let weight = 38
    say "It threatens {mate}"
    say weakness "The king is short of defenders"
    say hint "Threaten mate"
    say lesson "A threat of mate can be as forcing as a check"
    // The queen joins the pawn against g7.
    example "5rk1/5p1p/5Pp1/8/8/8/3Q4/6K1 w - -" line "Qh6 Re8 Qg7#" matches (38)
    // But not here. From g5 she does not reach g7.
    example "5rk1/5p1p/5Pp1/8/8/8/3Q4/6K1 w - -" line "Qg5 Re8 Qh6" matches nothing
}

/// The mate that is threatened uses the square or the line that the move has left.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    MateThreat(m, mate)
    mate.from != m.to, m.from in between(mate.from, mate.to) | mate.to
    let weight = 41
    say "It clears the way, and threatens {mate}"
    say weakness "One of {us}'s own pieces is in the way"
    say hint "Get a piece out of the way, and threaten mate"
    say lesson "When your own piece is in the way, move it with a threat"
    // The bishop leaves a7 to the rook.
    example "8/B1R5/kp6/8/P7/8/8/6K1 w - -" line "Bb8 b5 Ra7+" includes (41)
    // But not here. The bishop comes from d6, and a7 was free already.
    example "8/2R5/kp1B4/8/P7/8/8/6K1 w - -" line "Be5 b5 Rc6+" excludes (41)
}

/// In a pawn ending they have no pawn move to spare, and their king has to let ours in.
extend pattern Remark(weight: Number) {
    plies >= 3, none(pieces), played(0).gain == 0, played(1).role == king, played(1).gain == 0
    played(2).to in ring - around(played(1).to), played(2).role == king
    after played(0) {
        not in_check, none(attacks(us) & them - attacks(them)), none(destinations(pawns) - attacks(us))
    }
    let weight = 42
    say "It leaves {them} in zugzwang, and the king must give way"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    say lesson "In a pawn ending, count the moves that each side has to spare"
    // The trebuchet: whoever has to move loses the pawn.
    example "8/8/5K2/3p4/2kP4/8/8/8 w - -" line "Ke5 Kb5 Kxd5" matches (42)
    // But not here. The h-pawn has moves to spare.
    example "8/7p/5K2/3p4/2kP4/8/8/8 w - -" line "Ke5 Kb5 Kxd5" matches nothing
}

/// They have pawn moves left, but we have more, and their king is the first to step back.
extend pattern Remark(weight: Number) {
    plies >= 3, none(pieces), played(0).role == pawn, played(0).gain == 0, none(hits(played(0)) & them)
    played(1).role == king, played(2).role == king, played(2).to in ring - around(played(1).to)
    let weight = 30
    say "It spends a spare pawn move and plays for zugzwang, so that the king gives way"
    say weakness "{them} is short of moves"
    say hint "Think about what {them} can do if you wait"
    say lesson "In a pawn ending, count the moves that each side has to spare"
    // The king has to let ours in on e5.
    example "8/1p6/4k3/2P2p2/1P1K3p/6pP/6P1/8 w - -" line "b5 Kd7 Ke5" matches (30)
    // But not here. They have a move to spare too.
    example "8/1p6/4k3/2P2p2/1P1K3p/6pP/6P1/8 w - -" line "b5 f4 Ke4" matches nothing
}

/// The pawn that moves goes on to queen.
extend pattern Remark(weight: Number) {
    let m = played(0)
    m.role == pawn, m.promotion == nobody, ply == 0
    some { turn in 1..final_turn, our_move(turn).promotion != nobody,
        our_move(turn).from in ahead(m.to) | m.to }
    let weight = 21
    say "It sends the pawn on its way to queen"
    say weakness "A pawn is close to promotion"
    say hint "See whether the pawn can be stopped"
    // The king is too far away.
    example "8/8/P7/4k3/8/8/8/K7 w - -" line "a7 Kd6 a8=Q" matches (21)
    // But not here. This line does not show it queening.
    example "8/8/P7/4k3/8/8/8/K7 w - -" line "a7 Kd6 Kb2" matches nothing
}

/// The last pieces come off, and our king and pawns do the rest.
extend pattern Remark(weight: Number) {
    plies >= 3, any(pieces), not seeking_mate, played(1).to == played(0).to, played(1).gain >= 3
    at 2 { none(pieces) } or played(2).to == played(0).to and at 3 { none(pieces) }
    let weight = 34
    say "It trades into a pawn ending"
    say weakness "{them} could not hold the pawn ending"
    say hint "Work out what is left once the pieces are off"
    say lesson "Before the last pieces come off, count out the pawn ending"
    // The king then gets to e5 first.
    example "8/6pp/k4p2/4n3/P3PB2/2K3P1/8/8 w - -" line "Bxe5 fxe5 Kc4" matches (34)
    // But not here. The knight stays on the board.
    example "8/6pp/k4p2/4n3/P3PB2/2K3P1/8/8 w - -" line "Kd4 Nf3+ Kd5" matches nothing
}

/// Our king walks to a pawn that theirs cannot look after.
extend pattern Remark(weight: Number) {
    ply == 0, count(pieces) <= 2, played(0).role == king, played(0).gain == 0
    prey in them & pawns
    distance(played(0).to, prey) < distance(our_king, prey)
    some { turn in 1..final_turn, our_move(turn).role == king, our_move(turn).to == prey }
    let weight = 20
    say "It heads for the {prey}, which {them} cannot keep"
    say weakness "The {prey} is weak"
    say hint "Find the best route for your king"
    // The king is nearer to the pawn than its owner's.
    example "k7/8/6p1/6P1/3K4/8/8/8 w - -" line "Ke5 Kb7 Kf6 Kc7 Kxg6" matches (20)
    // But not here. This line never takes it.
    example "k7/8/6p1/6P1/3K4/8/8/8 w - -" line "Ke5 Kb7 Kd6" matches nothing
}

/// The new queen has to be taken, and that costs a piece.
extend pattern Remark(weight: Number) {
    plies >= 3, played(0).promotion != nobody, played(1).to == played(0).to, played(2).to == played(0).to
    man in played(1).from
    let weight = 26
    say "It promotes, and {them} has to give up the {man} for the new piece"
    say weakness "A pawn is one step from promotion"
    say hint "Think about promoting"
    // The rook on a8 guards the square.
    example "R7/7P/2k5/8/8/8/7r/2K5 w - -" line "h8=Q Rxh8 Rxh8" matches (26)
    // But not here. They check instead.
    example "R7/7P/2k5/8/8/8/7r/2K5 w - -" line "h8=Q Rh1+ Qxh1+" matches nothing
}
