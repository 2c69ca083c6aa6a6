group KingHunt

/// A check that would be mate but for one defender.
pattern AlmostMate(check: Move, guard: ManSq) {
    Check(check, nowhere, stoppers)
    guard in only(stoppers)
    not mates(check)
    without guard { mates(check) }
    say "{check} would be mate but for the {guard}"
    // Lichess puzzle 00V0G.
    example "8/6P1/5k1K/8/8/3p4/P2R4/6r1 b - -" matches (Rh1+, d2)
    // But not here. From h5 the king can step to g4, so Rh1+ is no mate even without their rook.
    example "8/6P1/5k2/7K/8/3p4/P2R4/6r1 b - -" matches nothing
}

/// A check that would be mate but for one square: a flight, or its own if the king can take it.
pattern AlmostNet(check: Move, hole: Square) {
    Check(check, exits, nowhere)
    hole in only(exits)
    say "{check} would be mate if {hole} were covered"
    // Lichess puzzle 00Kyy.
    example "Q7/8/8/5k2/8/5pr1/5r2/R6K b - -" matches (Rh2+, h2), (Rh3+, g1)
    // From b8 the queen can block on h2, so the flight on g1 is not all that spoils Rh3+.
    example "1Q6/8/8/5k2/8/5pr1/5r2/R6K b - -" excludes (Rh3+, g1)
}

/// Their king must lose the square `hole`. Then `mate` is the end.
subgoal Seal(hole: Square, mate: Move)

/// Mate, as soon as the last flight is gone.
plan MateLater {
    AlmostNet(mate, hole)
    expects at most value(king)
    play mate
    needs Seal(hole, mate)
    // Ra8+ would be mate if the king could not step to h7.
    example "6k1/5pp1/7p/8/8/8/8/R5K1 w - -" matches (_, Ra8+)
    // But not here. The king has two flights, g7 and h7.
    example "6k1/5p2/6pp/8/8/8/8/R5K1 w - -" matches nothing
}

/// Give the check even though it can be taken: the piece that stands behind it takes back with mate.
plan SecondWave {
    Check(check, exits, stoppers)
    none(exits), count(stoppers) in 1..2
    second in attackers(check.to, occupancy(check)) & us - check.from - kings
    let again = move(second, check.to)
    any(reach(second.role, check.to, occupancy(check)) & their_king)
    play check
    on stoppers: TryToMate(again)
    // Lichess puzzle 00XoP.
    example "6r1/p6k/1p4rp/3Q4/8/P7/4Rp1P/5R1K b - -" matches (Rg1+)
    // But not here. No second rook stands behind the first to take back on g1.
    example "8/p4r1k/1p4rp/3Q4/8/P7/4Rp1P/5R1K b - -" matches nothing
}

/// Force a defender onto the king's last free square.
plan SelfBlock {
    achieves Seal(hole, mate)
    hole != mate.to, hole in their_watch
    lure in moves from us - mate.from to hole
    likelier with_check if gives_check(lure)
    play lure
    on guards(hole) - kings: resume
    // Lichess puzzle 012LI.
    example "6k1/p4p1p/4bp2/1p2p3/3r4/KP1nQPN1/P7/5B2 b - -" matches (Ra4+)
    // But not here. From d7 the bishop covers a4, so b4 is mate already.
    example "6k1/p2b1p1p/5p2/1p2p3/3r4/KP1nQPN1/P7/5B2 b - -" matches nothing
}

/// The piece that takes is left on a square that its king needs.
idea selfBlock weight 41 {
    seeking_mate, plies in 3..5, played(1).role != king, is_accepted or gives_check(played(0))
    let hole = played(1).to
    hole in ring - them, played(2).to != hole, man in played(1).from
    at plies { hole in ring & them, none(attackers(hole, occupied - their_king) & us) }
    shows stands(hole) at plies
    tests prepares(played(2))
    say "It forces the {man} to {hole}, where it blocks the king's way out"
    say weakness "The king has only one way out"
    say hint "Make a defender fill the king's last free square"
    say lesson "A king's own pieces can take its squares away"
    example "5r1k/6pp/7N/8/8/1Q6/8/6K1 w - -" seeking "mate" line "Qg8+ Rxg8 Nf7#" matches
    example "r5k1/5ppp/8/8/7Q/8/8/3R2K1 w - -" seeking "mate" line "Qd8+ Rxd8 Rxd8#" matches nothing
}

/// One more piece bears on the square than they have guards for it.
idea secondWave weight 28 {
    plies >= 3, is_accepted, takes_on(played(2), played(0).to), seeking_mate, gives_check(played(0))
    second in played(2).from - pawns
    let m = played(0)
    played(1).role != king
    shows attacks(second, m.to) at 2
    say "It is backed up by the {second}, so {them} has too few guards on {m:square}"
    say weakness "One square near the king is short of guards"
    say hint "Count attackers and defenders"
    example "r5k1/5ppp/8/8/7Q/8/8/3R2K1 w - -" seeking "mate" line "Qd8+ Rxd8 Rxd8#" matches
    example "r5k1/5ppp/8/8/7Q/8/8/3R2K1 w - -" line "Qd8+ Rxd8 Re1" matches nothing
}
