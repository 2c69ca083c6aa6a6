group Material

/// One piece attacks two at once.
pattern Fork(m: Move, first: ManSq, second: ManSq) {
    Attack(m, targets)
    count(targets) >= 2
    first in targets & worth(value(targets))
    second in targets - first
    say "{m} attacks the {first} and the {second} at once"
    // Lichess puzzle 01o70.
    example "8/8/q7/P7/1K6/1N1k4/8/8 w - -" matches (Nc5+, d3, a6)
    // But not here. On a7 the queen is out of the knight's reach from c5.
    example "8/q7/8/P7/1K6/1N1k4/8/8 w - -" matches nothing
}

/// They can save only one.
plan DoubleAttack {
    Fork(m, first, second)
    let net = profit(m)
    let prize = booty(m.from, second)
    likelier with_check if first in kings
    unlikelier is_taken if net < m.gain
    likelier taker_is_pinned if net < m.gain and none(guards(m.to) - tied)
    unlikelier only_a_pawn if second in pawns
    unlikelier second_is_guarded if second in strained
    unlikelier by_the_queen if m.role == queen
    likelier by_a_knight if m.role == knight
    likelier by_a_pawn if m.role == pawn
    expects at most prize + m.gain
    play m
    otherwise: TryToWin(move(m.to, second))
    // Petrosian - Spassky, Moscow 1966, had Black played on: the knight forks king and queen.
    example "7k/5r1p/p2N4/nppP2q1/2P5/1P2N3/P6P/7K w - -" includes (Nxf7+)
    // Lichess puzzle 01o70.
    example "8/8/q7/P7/1K6/1N1k4/8/8 w - -" matches (Nc5+)
    // But not here. On a7 the queen is out of the knight's reach from c5.
    example "8/q7/8/P7/1K6/1N1k4/8/8 w - -" matches nothing
}

/// One move threatens mate and a piece. Stopping the mate costs the piece.
plan MateAndMan {
    MateThreat(m, _)
    Attack(m, targets)
    target in targets
    unlikelier only_a_pawn if target in pawns
    expects at most booty(m.from, target) + m.gain
    play m
    otherwise: TryToWin(move(m.to, target))
    // Lichess puzzle 00Kbj.
    example "8/8/6p1/PR3p2/1P3k1P/8/r5P1/7K b - -" matches (Kg3)
    // But not here. The rook on a4 guards a1, so Kg3 threatens only the pawn.
    example "8/8/6p1/P4p2/RP3k1P/8/r5P1/7K b - -" matches nothing
}

/// One move makes two different threats: with the piece that moves, and by taking a guard away.
plan TakeAndThreaten {
    budget > 45
    take in captures
    Attack(take, targets)
    target in targets - kings
    unlikelier is_taken if is_sacrifice(take)
    likelier wins_on_the_spot if profit(take) > 0
    expects at most profit(take) + booty(take.from, target)
    play take
    otherwise: TryToWin(move(take.to, target))
    // Lichess puzzle 03xjV.
    example "4N3/7k/4Kp2/7r/5P2/8/8/8 w - -" matches (Nxf6+)
    // But not here. Nf6+ still forks, but it takes nothing.
    example "4N3/7k/4K3/4p2r/5P2/8/8/8 w - -" matches nothing
}

/// Castling moves two pieces at once: the rook checks, and the king attacks a loose piece.
plan CastlingFork cost 10 {
    castle in checks from our_king
    castle.castles
    target in around(castle.to) & loose & pieces
    expects at most value(target)
    play castle
    on their_king: TryToWin(move(castle.to, target))
    say "It is a double attack: the rook gives check, and the king attacks the {target}"
    say weakness "The {target} is undefended"
    say hint "Remember every move that your king has"
    // The rook has taken on b2, and O-O-O+ wins it.
    example "3k4/p4ppp/8/8/8/8/Pr3PPP/R3K3 w Q -" matches (O-O-O+)
    // But not here. On e8 the king is not in check from d1.
    example "4k3/p4ppp/8/8/8/8/Pr3PPP/R3K3 w Q -" matches nothing
}

/// Their pieces whose only guard a move steps in front of.
define cut_loose(m: Move) = gather man { man in them & pieces, m.to in between(man, only(guards(man))) }

/// One piece attacks two, and one of them falls.
idea fork weight 46 {
    let m = played(0)
    prize in hits(m) & prey(m.from) - kings | hits(m) & them & worth(value(m.arriving) + 1) - kings |
        hits(m) & them & ring - their_watch | hits(m) & cut_loose(m)
    not prize in pawns or none(queens)
    is_won(prize), is_the_prize(value(prize))
    not is_accepted or played(1).from == prize and value(prize) > value(m.arriving) and
        after m { not in_check or any(destinations(their_king)) }
    other in hits(m) & (prey(m.from) | them & ring - their_watch) - prize
    other in kings or not gives_check(m)
    not other in pawns
    not prize in attacks(m.from) or not other in attacks(m.from) | kings
    value(prize) > value(m.arriving) or not played(1).from in guards(prize) - kings - hits(m)
    let both = prize | other
    shows attacks(m.to, both) at 1
    tests matters(other - kings)
    say "It forks the {both}"
    say weakness "The {both} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
    say name "forks"
    // The family check.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" line "Nc7+ Kd7 Nxa8" matches
    // But not here. The rook is never taken, so the fork is not what the line is about.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" line "Nc7+ Kd7 Nb5" matches nothing
    // With the queens on, a check that picks up a pawn is no lesson in forks.
    example "7k/q7/6p1/8/8/8/3Q4/7K w - -" line "Qh6+ Kg8 Qxg6+" matches nothing
}

/// A fork that can be met only by taking the forking piece.
extend idea fork weight 34 {
    let m = played(0)
    Fork(m, first, second)
    is_accepted, value(second) > value(m.arriving), not played(1).from in second, not seeking_mate
    after m { not in_check or any(destinations(their_king)) }, m.gain < value(m.arriving) or m.gain <= 1
    let both = first | second
    shows attacks(m.to, both) at 1
    say "It forks the {both}, so it has to be taken"
    say weakness "The {both} are both exposed"
    say hint "Look for a fork"
    say name "forks"
    // The queen has to take the knight.
    example "4k3/8/8/5b2/3n4/8/2P5/R2QK3 b - -" line "Nxc2+ Qxc2 Bxc2" matches
    // But not here. With the rook on b1 it is only a check.
    example "4k3/8/8/5b2/3n4/8/2P5/1R1QK3 b - -" line "Nxc2+ Qxc2 Bxc2" matches nothing
}

/// The defence gives up something else, sooner than lose the piece that is forked with the king.
extend idea fork weight 33 {
    let m = played(0)
    other in hits(m) & prey(m.from) - kings - pawns - attacks(m.from)
    their_king in hits(m), not seeking_mate, plies >= 3, played(1).role != king,
    after m { profit(played(1)) < 0 }
    let both = other | their_king
    shows attacks(m.to, both) at 1
    tests matters(other)
    say "It forks the {both}"
    say weakness "The {both} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
    say name "forks"
    example "r5k1/6pp/8/5b2/8/8/8/3Q2K1 w - -" line "Qd5+ Be6 Qxe6+" matches
    example "6k1/r5pp/8/8/6b1/8/8/3Q2K1 w - -" line "Qd5+ Be6 Qxe6+" matches nothing
}

/// One move threatens mate and a piece, and stopping the mate costs the piece.
idea doubleThreat weight 47 {
    let m = played(0)
    MateThreat(m, mate)
    target in hits(m) & them - kings - attacks(m.from)
    is_won(target), is_the_prize(value(target)), not is_accepted, played(1).from != target, target != mate.to
    not target in pawns
    shows attacks(m.to, target) at 1
    say "It is a double attack: it threatens {mate}, and hits the {target} too"
    say weakness "The king is short of defenders, and the {target} is exposed"
    say hint "Make two threats at once, one of them mate"
    say lesson "A threat of mate can be one half of a double attack"
    say name "double attacks"
    example "r5k1/5ppp/8/6N1/8/8/4Q3/6K1 w - -" line "Qe4 g6 Qxa8+" matches nothing
    example "r4rk1/5ppp/8/n5N1/8/8/4Q3/6K1 w - -" line "Qh5 h6 Nf3" matches nothing
    example "5rk1/1n3ppp/8/6N1/8/8/4Q3/6K1 w - -" line "Qe4 g6 Qxb7" matches
}

/// One move attacks a piece and threatens something else as well, and one of the two comes off.
extend idea doubleThreat weight 36 {
    let m = played(0)
    let blow = threat
    target in hits(m) & them & pieces - attacks(m.from)
    any(blow.to), blow.gain >= 3 or gives_check(blow), blow.to != target, not is_accepted, not gives_check(m),
    after m { danger(target) > 0 }
    is_won(target) and is_the_prize(value(target)) or played(1).from == target and played(2).to == blow.to
    shows attacks(m.to, target) at 1
    say "It is a double attack: it hits the {target}, and threatens {blow} too"
    say weakness "The {target} is exposed, and it is not alone"
    say hint "Make two threats at once"
    say lesson "Two threats at once are hard to meet"
    say name "double attacks"
    example "6k1/5ppp/8/n7/8/8/8/5QK1 w - -" threat "Qe8#" line "Qe1 h6 Qxa5" matches
    // But not here. From e2 the queen threatens only the mate.
    example "6k1/5ppp/8/n7/8/8/8/5QK1 w - -" threat "Qe8#" line "Qe2 h6 Qe8+" matches nothing
}

/// A check hits a piece as well, which the next move takes. It may be guarded, or the capture may be part of a mate.
extend idea fork weight 25 {
    let m = played(0)
    other in hits(m) & them & pieces - attacks(m.from) - played(1).from
    their_king in hits(m), not is_accepted, takes_on(played(2), other)
    played(2).from == m.to or not other in hung and not seeking_mate
    let both = other | their_king
    shows attacks(m.to, both) at 1
    say "It forks the {both}"
    example "4r1k1/5ppp/8/8/2B5/5Q2/8/6K1 w - -" seeking "mate" line "Qxf7+ Kh8 Qxe8#" matches
    // But not here. From f7 the queen does not hit the rook.
    example "3r2k1/5ppp/8/8/2B5/5Q2/8/6K1 w - -" line "Qxf7+ Kh8 Qe7" matches nothing
}

/// A check hits a piece as well, and the block that saves it costs another.
extend idea fork weight 24 {
    let m = played(0)
    other in hits(m) & prey(m.from) & pieces - attacks(m.from)
    their_king in hits(m), not is_accepted, not seeking_mate, played(1).role != king, wins_on(2, played(1).to)
    let both = other | their_king
    shows attacks(m.to, both) at 1
    say "It forks the {both}"
    // From a Lichess puzzle.
    example "r5k1/2p3pp/p4r2/4Rb2/8/2q2P2/P5PP/R1BQ2K1 w - -" line "Qd5+ Be6 Rxe6 Rxe6 Qxe6+" matches
    // But not here. Nothing takes the piece that blocks.
    example "r5k1/2p3pp/p4r2/4Rb2/8/2q2P2/P5PP/R1BQ2K1 w - -" line "Qd5+ Be6 Qxa8+" matches nothing
}

/// The move attacks a piece and aims at the king, and whichever the reply sees to, we carry out the other.
extend idea doubleThreat weight 45 {
    let m = played(0)
    target in (hits(m) | hung) & them & pieces
    not is_accepted, not gives_check(m), not seeking_mate, after m { danger(target) > 0 }
    goal in hits(m) & ring - target - attacks(m.from) - us
    after m { pass { some { check in checks from m.to to goal, profit(check) > 0 } } }
    takes_on(played(2), target) and at 2 { not some { check in checks from m.to to goal,
        profit(check) > 0 } } or
        played(2).from == m.to and played(2).to == goal
    shows attacks(us | m.to, target | goal) at 1
    not takes_on(played(1), only(us & queens))
    say "It sets up a double attack, on the {target} and on {goal:square} beside the king"
    say weakness "The {target} and the king can be attacked at once"
    say hint "Look for a move with two threats"
    say name "double attacks"
    // Lichess puzzle a2Gox.
    example "3r1rk1/ppq3pp/4b3/4R3/P1pQ4/4P3/2B2PPP/5RK1 w - -" line "Qe4 g6 Rxe6" matches
    // But not here. From e4 no bishop backs the queen up.
    example "3r1rk1/ppq3pp/4b3/4R3/P1pQ4/4P3/1B3PPP/5RK1 w - -" line "Qe4 g6 Rxe6" matches nothing
}

/// Two pieces are attacked at once, though neither need fall.
idea twoTargets weight 48 {
    let m = played(0)
    Fork(m, first, second)
    not is_accepted, not is_sacrifice(m), not second in pawns, value(second) > value(m.arriving)
    let both = first | second
    shows attacks(m.to, both) at 1
    say purpose "It attacks the {both} at once"
    example "r3k3/8/8/3N4/8/8/8/4K3 w - -" line "Nc7+ Kd7" matches
    // But not here. The knight only checks.
    example "r3k3/8/8/3N4/8/8/8/4K3 w - -" line "Nf6+ Ke7" matches nothing
}

/// The move threatens mate and attacks a piece. The reply may see to both, at some other price.
extend idea doubleThreat weight 43 {
    let m = played(0)
    let mate = threat
    target in hits(m) & them & worth(5) - kings - attacks(m.from) - mate.to
    not is_accepted, not seeking_mate, after m { danger(target) > 0, pass { mates(mate) } }
    shows attacks(m.to, target) at 1
    say "It is a double attack: it threatens {mate}, and hits the {target} too"
    say weakness "The king is short of defenders, and the {target} is exposed"
    say hint "Make two threats at once, one of them mate"
    say lesson "A threat of mate can be one half of a double attack"
    say name "double attacks"
    // Lichess puzzle mQ3Y9.
    example "5rk1/6p1/p6p/3Pp1bB/4Q3/P7/6PP/5n1K b - -" threat "Rf1#" line "Nd2 Qe1 Rf1+ Qxf1 Nxf1" matches
    // But not here. From e3 the knight attacks nothing.
    example "5rk1/6p1/p6p/3Pp1bB/4Q3/P7/6PP/5n1K b - -" threat "Rf1#" line "Ne3 Qb1 Rf1+ Qxf1 Nxf1"
        matches nothing
}

/// Two pieces are forked, and the defence finds another way to lose material.
extend idea fork weight 26 {
    let m = played(0)
    Fork(m, first, second)
    ply == 0, not seeking_mate, not is_accepted, not is_sacrifice(m), not first in kings

    value(second) > value(m.arriving), not first in attacks(m.from), not second in attacks(m.from)
    let both = first | second
    shows attacks(m.to, both) at 1
    say "It forks the {both}"
    say weakness "The {both} are both exposed"
    say hint "Look for a fork"
    say name "forks"
    // One rook gets away with check.
    example "r3r1k1/8/8/3N4/8/8/P4KPP/3R4 w - -" line "Nc7 Rxa2+ Kg3" matches
    // But not here. The second rook is out of reach.
    example "r4rk1/8/8/3N4/8/8/P5PP/3R2K1 w - -" line "Nc7 Rxa2 h3" matches nothing
}
