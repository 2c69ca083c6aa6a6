group Combination

/// Whether our last move took a piece that guarded the square to which another goes at this turn.
define took_guard(turn: Number) = our_move(turn - 1).victim != nobody and
    our_move(turn - 1).to != our_move(turn).from and
    our_move(turn - 1).to != our_move(turn).to and
    at 2 * turn - 2 { our_move(turn).to in attacks(our_move(turn - 1).to) }

/// Take the guard, and what it guarded falls.
plan RemoveGuard {
    achieves Dislodge(guard, post, blow, prize)
    take in captures from us - blow.from to guard
    likelier with_check if gives_check(take)
    unlikelier retaker_guards_too if any(guards(guard) & post)
    unlikelier two_guards if count(guards(post)) > 1
    unlikelier blow_takes_nothing if blow.gain == 0
    likelier is_an_offer if is_sacrifice(take)
    unlikelier retaker_takes_over if some { man in guards(guard), any(reach(man.role, guard) & post) }
    expects at most if prize >= 20 then prize else prize + profit(take)
    play take
    otherwise: resume
    // Win at Chess, 102: only the knight stops Rxh7#.
    example "2Q2n2/2R4p/1p1qpp1k/8/3P3P/3B2P1/5PK1/r7 w - -" includes (Qxf8+)
    // Lichess puzzle 0Tqmv.
    example "8/8/2k3pp/5p1P/3b1P2/5KN1/8/8 w - -" matches (hxg6)
    // But not here. The pawn on g6 can be taken, but it guards nothing that we attack.
    example "8/8/2k3pp/4p2P/3b1P2/5KN1/8/8 w - -" matches nothing
}

/// Attack the guard, and it must choose between its post and its life.
plan ChaseGuard {
    achieves Dislodge(guard, _, blow, prize)
    man in us - blow.from - attackers(guard)
    value(man) < value(guard) or guard in loose
    m in moves from man to approach(man.role, guard, occupied - man)
    not is_sacrifice(m)
    likelier the_king if guard in kings
    likelier the_queen if guard in queens
    unlikelier only_a_pawn if blow.gain == 1
    expects at most prize + m.gain
    play m
    on guard: resume
    // Lichess puzzle 0088O.
    example "7Q/2p5/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches (Rg5+)
    // But not here. From h7 the queen does not attack the rook, so the king is not tied to it.
    example "8/2p4Q/1p2prp1/p4k1p/q4p1P/8/6RK/8 w - -" matches nothing
}

/// The guard is simply taken.
idea capturingDefender weight 41 {
    let m = played(0)
    let blow = played(2)
    guard in m.to & them
    took_guard(1), next_pays, blow.to != played(1).to, blow.gain > 0 or seeking_mate and not blow.to in them
    ply == 0 or blow.victim != pawn or seeking_mate, needs_no_guard
    is_accepted or 2 * blow.gain > m.gain or seeking_mate
    not is_accepted or at 2 { not blow.to in attacks(m.to, occupied - blow.from) } or seeking_mate
    let stopped = if blow.victim == nobody or seeking_mate then blow else played(-9)
    let lured = if is_accepted and played(1).role == king and checks_on(1) then m else played(-9)
    shows attacks(guard, blow.to)
    tests prepares(blow)
    say "It removes the {guard}, which was stopping {stopped}, and draws the king to {lured:square}"
    say "It removes the {guard}, which was stopping {stopped}"
    say "It removes the {guard}, which was guarding {blow:target}, and draws the king to {lured:square}"
    say "It removes the {guard}, which was guarding {blow:target}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender"
    say lesson "When one defender spoils everything, see whether it can be taken"
    say name "tactics against a defender"
    // The knight guarded the bishop.
    example "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd5" matches
    // But not here. On d6 the bishop was never the knight's charge.
    example "6k1/6p1/3b1n2/6B1/8/8/8/3R2K1 w - -" line "Bxf6 gxf6 Rxd6" matches nothing
}

/// The guard is taken, and what it stopped is now threatened.
extend idea capturingDefender weight 40 {
    let m = played(0)
    let blow = threat
    guard in m.to & them
    blow.to in attacks(guard), blow.from != guard, gives_check(blow), legal(blow), profit(blow) < 0
    shows attacks(guard, blow.to)
    say "It removes the {guard}, which was guarding {blow:square}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender"
    say lesson "When one defender spoils everything, see whether it can be taken"
    say name "tactics against a defender"
    example "5rk1/5ppp/5n2/6B1/8/3Q4/2B5/6K1 w - -" threat "Qxh7" line "Bxf6" matches
    example "5rk1/5ppp/3n4/8/5B2/3Q4/2B5/6K1 w - -" line "Bxd6" matches nothing
}

/// The guard is taken, and its charge is attacked next and then falls.
extend idea capturingDefender weight 30 {
    let m = played(0)
    guard in m.to & them & pieces
    charge in attacks(guard) & them & pieces - played(1).from
    is_accepted, played(2).gain == 0, at 3 { charge in attacks(played(2).to) }, is_won(charge),
    not seeking_mate
    at 3 { none(guards(charge) & pawns) },
    count(guards(charge)) == 1 and not charge in queens or value(charge) <= value(played(2).role)
    shows attacks(guard, charge)
    say "It removes the {guard}, which was guarding the {charge}"
    say weakness "Too much depends on the {guard}"
    say hint "Remove a defender"
    say name "tactics against a defender"
    example "3k4/6p1/5n2/3b2B1/8/8/8/R5K1 w - -" line "Bxf6+ gxf6 Rd1 Kc7 Rxd5" matches
    // But not here. The bishop is never attacked.
    example "3k4/6p1/5n2/3b2B1/8/8/8/R5K1 w - -" line "Bxf6+ gxf6 Kf2" matches nothing
}

/// The guard has to take, and is taken back with a threat, so that its charge is still there to take.
extend idea capturingDefender weight 37 {
    let m = played(0)
    let blow = played(4)
    guard in played(1).from & pieces
    is_accepted, takes_on(played(2), m.to), checks_on(1) or takes_on(played(3), m.to), not seeking_mate
    blow.to in attacks(guard) & them - m.to, blow.to != played(3).to, is_the_prize(blow.gain), blow.gain >= 3
    shows attacks(guard, blow.to)
    tests prepares(blow)
    say "It forces off the {guard}, which was guarding {blow:target}"
    say weakness "Too much depends on the {guard}"
    say hint "Trade off a defender"
    say lesson "When one defender spoils everything, see whether it can be traded"
    say name "tactics against a defender"
    // Lichess puzzle 2ORPL.
    example "4r2r/kpq5/p3p3/P1p1n3/2Pp1N2/1Q3PP1/1P3PKp/4RR2 w - -" line "Qb6+ Qxb6 axb6+ Kxb6 Rxe5" matches
    example "4r2r/kpq5/p3p3/P1p1n3/2Pp1N2/1Q3PP1/1P3PKp/4RR2 w - -" line "Qb6+ Ka8 Qxc7" matches nothing
}

/// The guard is attacked, and cannot both save itself and stay at its post.
idea chasingDefender weight 38 {
    let m = played(0)
    let blow = played(2)
    guard in hits(m) & them & pieces - attacks(m.from)
    played(1).from == guard, not is_accepted, next_pays, lets_go, not gives_check(m)
    shows attacks(m.to, guard) at 1
    tests prepares(blow)
    say "It drives the {guard} away from guarding {blow:target}"
    say weakness "The {guard} has a job that it cannot leave"
    say hint "Drive a defender away"
    say lesson "A defender that can be driven off is no defender"
    say name "tactics against a defender"
    example "6k1/8/5n2/3b4/6P1/8/8/3R2K1 w - -" line "g5 Nh7 Rxd5" matches
    example "6k1/8/5n2/3b4/6P1/8/8/3R2K1 w - -" line "g5 Be4 gxf6" matches nothing
}

/// The piece that is taken guarded the square from which we check.
extend idea capturingDefender weight 34 {
    let m = played(0)
    let blow = played(2)
    guard in m.to & them
    is_accepted, blow.gain == 0, plies >= 5, took_guard(1)
    checks_on(1) or at 2 { any(hits(blow) & them & worth(value(blow.role) + 2)) }
    at 2 { not blow.to in attacks(m.to) }
    shows attacks(guard, blow.to)
    tests prepares(blow)
    say "It removes the {guard}, which was stopping {blow}"
    say hint "Find the defender that has a job to do, and take it"
    // Lichess puzzle Kourr.
    example "r4rk1/3n1p1b/5p1Q/p2B3P/3P2N1/pP6/2P1q1P1/R6K w - -" line "Nxf6+ Nxf6 Qg5+ Bg6 Qxg6+" matches
    // But not here. The queen only takes back.
    example "r4rk1/3n1p1b/5p1Q/p2B3P/3P2N1/pP6/2P1q1P1/R6K w - -" line "Nxf6+ Nxf6 Qxf6" matches nothing
}
