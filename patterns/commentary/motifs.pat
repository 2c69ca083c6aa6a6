// The motifs that win material, each named only where the line shows its premise and wins its target.
group Commentary

/// Whether their man on this square is taken by one of our next two moves, where it stands or where it goes at once.
define is_won(man: Square) = played(1).from == man and played(2).to == played(1).to or
    played(1).from != man and (played(2).to == man or played(4).to == man and played(3).from != man)

/// Whether one of our later moves takes their only queen.
define queen_falls = count(them & queens) == 1 and
    some { turn in 1..final_turn, our_move(turn).victim == queen }

/// Whether so many points are at least half of what the line has still to win.
define is_the_prize(points: Number) = not seeking_mate and 2 * points >= min(need - played(0).gain, 9)

/// Whether our next move is what the combination is for: it mates, queens, or takes most of the gain,
/// at once or after its check.
define next_pays = seeking_mate and gives_check(played(2)) or played(2).gain > 0 and
    2 * played(2).gain > min(need - played(0).gain, 9) or
    gives_check(played(2)) and played(4).from == played(2).to and
    2 * played(4).gain > min(need - played(0).gain, 9)

/// One man attacks two, and one of them falls.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    second in hits(m) & them - kings
    not second in pawns or none(queens)
    value(second) > value(m.arriving) or not played(1).from in guards(second) - kings - hits(m)
    is_won(second), is_the_prize(value(second)),
    played(1).to != m.to or played(1).from == second and value(second) > value(m.arriving)
    first in hits(m) & them - second - pawns
    value(first) > value(m.arriving) or first in loose
    not second in attacks(m.from) or not first in attacks(m.from) | kings
    let weight = if first in kings then 46 else 45
    say "It forks the {first} and the {second}"
    say weakness "The {first} and the {second} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
    // The family check.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" line "Nc7+ Kd7 Nxa8" matches (46)
    // But not here. The rook is never taken, so the fork is not what the line is about.
    example "r3k3/8/8/3N4/8/8/P7/4K3 w - -" line "Nc7+ Kd7 Nb5" matches nothing
    // With the queens on, a check that picks up a pawn is no lesson in forks.
    example "7k/q7/6p1/8/8/8/3Q4/7K w - -" line "Qh6+ Kg8 Qxg6+" matches nothing
    // Lichess puzzle 0Bdow. The bishop is guarded, and falls only because its guard blocks.
    example "1r3q2/rPR2ppk/5b1p/1Q6/3p4/7P/5PP1/1R4K1 w - -" line "Qf5+ g6 Qxf6" need 3 excludes (46)
}

/// A fork that can be met only by taking the forking man, with a dearer one.
extend pattern Remark(weight: Number) {
    plies >= 3, gives_check(played(0)), played(1).to == played(0).to, played(2).to == played(0).to
    let m = played(0)
    second in hits(m) & them & pieces - attacks(m.from)
    taker in played(1).from - second
    value(second) > value(m.arriving), value(taker) > value(m.arriving), their_king in hits(m)
    let weight = 40
    say "It forks the king and the {second}"
    say weakness "The king and the {second} are both exposed"
    say hint "Look for a fork"
    say lesson "Look for a square from which one piece hits two targets"
    // The queen has to take the knight.
    example "4k3/8/8/5b2/3n4/8/2P5/R2QK3 b - -" line "Nxc2+ Qxc2 Bxc2" matches (40)
    // But not here. With the rook on b1 it is only a check.
    example "4k3/8/8/5b2/3n4/8/2P5/1R1QK3 b - -" line "Nxc2+ Qxc2 Bxc2" matches nothing
}

/// The man in front has to step aside, and the one behind it is taken.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    front in hits(m) & them & played(1).from - pawns
    back in played(2).to & them
    played(2).from == m.to, front in between(m.to, back), value(front) >= value(back),
    is_the_prize(value(back))
    let weight = 47
    say "It skewers the {front} and the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a skewer"
    say lesson "When two pieces share a line, attack the one that has to move"
    // The king must leave the file.
    example "4q3/8/8/4k3/8/8/8/R5K1 w - -" line "Re1+ Kd4 Rxe8" matches (47)
    // But not here. The queen is off the line.
    example "3q4/8/8/4k3/8/8/8/R5K1 w - -" line "Re1+ Kd4 Rd1+" matches nothing
}

/// A man is pinned by our move, and is lost for it.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    m.arriving == bishop or m.arriving == rook or m.arriving == queen
    front in hits(m) & them - kings - attacks(m.from)
    back in next_behind(m.to, front) & them
    value(back) > value(front), value(back) > value(m.arriving) or back in loose
    is_won(front) and is_the_prize(value(front)) or played(1).from == front and played(2).to == back
    let weight = 44
    say "It pins the {front} to the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a pin"
    say lesson "When two pieces share a line, look for a pin"
    // The queen cannot leave the file.
    example "4k3/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches (44)
    // But not here. Nothing stands behind her.
    example "3k4/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches nothing
}

/// A pinned man cannot run from a second attacker.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    Pin(pinner, man, shielded)
    pinner != m.from, not man in guards(m.to) & pinned, is_won(man), is_the_prize(value(man))
    man in hits(m) - attacks(m.from) or pinner in hits(m) & between(m.to, man) and m.arriving != knight
    let weight = 43
    say "It attacks the {man}, which is pinned to the {shielded}"
    say weakness "The {man} is pinned"
    say hint "Attack the pinned piece again"
    say lesson "A pinned piece cannot run, so attack it again"
    // The knight is pinned on the e-file.
    example "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - -" line "f4 Kd7 fxe5" matches (43)
    // But not here. The king is off the file, and the knight could have run.
    example "3k4/8/3p4/4n3/8/8/5P2/4R1K1 w - -" line "f4 Kd7 fxe5" matches nothing
}

/// The man that is taken could not run, being pinned.
extend pattern Remark(weight: Number) {
    man in played(0).to & them & pieces & pinned
    is_the_prize(value(man)), profit(played(0)) > 0, ply > 0
    let weight = 30
    say "It takes the pinned {man:role}"
    // The knight has had to block.
    example "4k3/8/8/4n3/5P2/8/8/4R1K1 w - -" ply 2 line "fxe5" matches (30)
    // But not here. The king is off the file.
    example "3k4/8/8/4n3/5P2/8/8/4R1K1 w - -" ply 2 line "fxe5" matches nothing
}

/// The man that takes back was shielding a dearer one.
extend pattern Remark(weight: Number) {
    plies >= 3, played(1).to == played(0).to, played(2).to != played(0).to
    man in played(1).from & between(played(2).from, played(2).to)
    back in played(2).to & them
    value(back) > value(man), next_pays, at 1 { man in attacks(played(2).from) }
    let weight = 42
    say "It relies on a pin: the {man} shields the {back}"
    say weakness "The {man} is pinned"
    say hint "Go where a pinned piece only seems to guard"
    say lesson "A pinned piece is a poor defender"
    // The pawn leaves the d-file, and the queen falls.
    example "3q2k1/8/3p4/4n3/8/5N2/8/3R2K1 w - -" line "Nxe5 dxe5 Rxd8+" matches (42)
    // But not here. The queen is not on the file.
    example "2q3k1/8/3p4/4n3/8/5N2/8/3R2K1 w - -" line "Nxe5 dxe5 Rd5" matches nothing
}

/// A man steps off a line with a threat of its own, and the piece behind it takes.
extend pattern Remark(weight: Number) {
    plies >= 3
    let m = played(0)
    slider in us & sliders - m.from
    target in attacks(slider, occupancy(m)) & them - attacks(slider) - kings - m.to
    m.from in between(slider, target)
    is_the_prize(value(target)) or seeking_mate and played(2).to == target and gives_check(m)
    played(2).from == slider and played(2).to == target or
        played(4).from == slider and played(4).to == target or
        played(1).from == target and value(target) > value(slider) and played(2).gain > 0
    let weight = 48
    say "It uncovers an attack by the {slider} on the {target}"
    say weakness "The {target} stands on the line of a hidden attacker"
    say hint "Look for a discovered attack"
    say lesson "A piece that uncovers an attack can make a second threat for free"
    // The bishop checks, and the rook takes the queen.
    example "3q2k1/8/8/8/8/3B4/8/3R2K1 w - -" line "Bc4+ Kg7 Rxd8" matches (48)
    // But not here. The queen is not on the rook's file.
    example "4q1k1/8/8/8/8/3B4/8/3R2K1 w - -" line "Bc4+ Kg7 Rd4" matches nothing
}

/// The check comes from behind, so the man that moves is free to do harm.
extend pattern Remark(weight: Number) {
    let m = played(0)
    checker in us & sliders - m.from
    after m { checker in checkers, count(checkers) == 1 }
    let weight = 49
    say "It is a discovered check from the {checker}"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a discovered check"
    say lesson "The piece that uncovers a check can go almost anywhere"
    // The knight goes after the queen.
    example "3qk3/8/8/4N3/8/8/8/4R1K1 w - -" line "Nc6+ Kd7 Nxd8" matches (49)
    // But not here. The king is not on the rook's file.
    example "3q1k2/8/8/4N3/8/8/8/4R1K1 w - -" line "Nc6 Qd7 Ne5" matches nothing
}

/// Two men check at once.
extend pattern Remark(weight: Number) {
    after played(0) { count(checkers) == 2 }
    let weight = 50
    say "It is a double check, which only a move of the king could answer"
    say weakness "The king stands on the line of a hidden attacker"
    say hint "Look for a double check"
    say lesson "A double check can be neither blocked nor met by a capture"
    // Knight and rook together.
    example "3qk3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nf6+ Kf7 Ne4" matches (50)
    // But not here. From c5 the knight gives no check of its own.
    example "3qk3/8/8/8/4N3/8/8/4R1K1 w - -" line "Nc5+ Kf7 Ne4" matches nothing
}

/// An attacked piece has nowhere safe to go.
extend pattern Remark(weight: Number) {
    plies >= 3, not gives_check(played(0))
    man in them & pieces - pinned - hung - played(0).to
    is_won(man) or man in queens and queen_falls, is_the_prize(value(man))
    after played(0) {
        not man in pinned, is_exposed(man, them)
        all flight in moves from man {
            value(flight.victim) < value(man)
            after flight { is_exposed(flight.to, them) }
        }
    }
    let weight = 41
    say "It traps the {man}"
    say weakness "The {man} is short of squares"
    say hint "Look for a piece to trap"
    say lesson "When a piece has no safe square, all you need is to attack it"
    // The knight in the corner has only f7 and g6.
    example "k6n/8/5K2/8/8/8/8/8 w - -" line "Kg7 Kb7 Kxh8" matches (41)
    // But not here. From h6 the knight had other squares.
    example "k7/8/5K1n/8/8/8/8/8 w - -" line "Kg7 Kb7 Kxh6" matches nothing
}

/// An attacked piece has one square left, and is lost all the same.
extend pattern Remark(weight: Number) {
    plies >= 3, played(0).gain == 0, not gives_check(played(0))
    man in hits(played(0)) & them & pieces - pinned - hung
    value(man) > value(played(0).arriving) or man in queens
    is_won(man), is_the_prize(value(man))
    after played(0) {
        not man in pinned, is_exposed(man, them)
        count { flight in moves from man, after flight { not is_exposed(flight.to, them) } } == 1
    }
    let weight = 31
    say "It all but traps the {man}, which has one square left"
    say weakness "The {man} is short of squares"
    say hint "Look for a piece to trap"
    say lesson "Count the squares of a piece before you attack it"
    // The bishop has only b3, where a4 follows.
    example "4k3/1p6/2p5/p2p4/B7/8/2P5/4K3 b - -" line "b5 Kd2 bxa4" matches (31)
    // But not here. Without the pawn on c6, it can also take on b5.
    example "6k1/1p6/8/p2p4/B7/8/2P5/4K3 b - -" line "b5 Kd2 bxa4" matches nothing
}

/// The queen is not attacked yet, but loses her way out, and is won later.
extend pattern Remark(weight: Number) {
    plies >= 5, played(0).gain == 0, not gives_check(played(0)), not seeking_mate, queen_falls
    man in them & queens - ahead(rank(5)) - hits(played(0))
    after played(0) { count { flight in moves from man,
        after flight { not is_exposed(flight.to, them) } } <= 2 }
    let weight = 30
    say "It sets about trapping the {man}, which is short of squares"
    say weakness "The {man} is short of squares"
    say hint "Take away the queen's way out"
    say lesson "Shut the door on a piece before you attack it"
    // The knight shuts her in, and the rook comes next.
    example "6k1/p7/8/8/1P6/P7/1qPB4/RN1Q2K1 w - -" line "Nc3 a6 Ra2 Qxa2 Nxa2" matches (30)
    // But not here. Without the pawn on b4, she walks out.
    example "6k1/p7/8/8/8/P7/1qPB4/RN1Q2K1 w - -" line "Nc3 Qb6+ Kh1 Qc5 Rb1" matches nothing
}

/// Most of the gain is simply there for the taking.
extend pattern Remark(weight: Number) {
    ply == 0, not seeking_mate, last.to != played(0).to or last.gain == 0
    victim in played(0).to & them & pieces
    is_unprotected(victim, them), 2 * value(victim) > need, plies == 1 or played(1).to != played(0).to
    let weight = 51
    say "The {victim} is undefended"
    say weakness "One of {them}'s pieces is undefended"
    say hint "See what you can simply take"
    say lesson "Look for undefended pieces before anything else"
    // Nothing guards the knight.
    example "6k1/8/8/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches (51)
    // But not here. The pawn does.
    example "6k1/8/6p1/5n2/8/3B4/P7/K7 w - -" line "Bxf5" matches nothing
}
