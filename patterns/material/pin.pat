group Material

/// A slider moves onto a line on which two of their pieces stand.
pattern LineAttack(m: Move, front: ManSq, back: ManSq) {
    man in us & sliders
    let dear = them & (worth(value(man) + 1) | loose - pawns)
    let fronts = approach(man.role, dear, occupied - man) & them - pawns
    front in fronts
    m in moves from man to approach(man.role, front, occupied - man)
    back in only(beyond(m.to, front) & reach(queen, front, occupied - man) & occupied - man) & dear
    // Lichess puzzle 01NYs.
    example "8/8/p1r5/1k2KB2/1P4P1/8/2P5/8 w - -" matches (Bd7, c6, b5)
    // But not here. On b6 the rook shares no diagonal with its king.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Pin a piece, and it cannot run from what attacks it next.
plan PinDown {
    LineAttack(m, front, back)
    value(back) > value(front)
    likelier by_a_lesser_man if value(front) > value(m.from)
    likelier front_is_weak if front in loose or front in strained
    unlikelier is_taken if is_sacrifice(m)
    unlikelier front_takes_first if any(attacks(front) & m.to) and none(backers(m.to) - m.from)
    expects at most value(front) + m.gain
    play m
    otherwise: TryToWin(move(m.to, front))
    // Lichess puzzle 01NYs.
    example "8/8/p1r5/1k2KB2/1P4P1/8/2P5/8 w - -" matches (Bd7)
    // But not here. On b6 the rook shares no diagonal with its king.
    example "8/8/pr6/1k2KB2/1P4P1/8/2P5/8 w - -" matches nothing
}

/// Attack a pinned piece once more.
plan PileOn {
    Pin(pinner, man, _)
    helper in us - pinner - attackers(man)
    m in moves from helper to approach(helper.role, man, occupied - helper)
    likelier by_a_lesser_man if value(helper) < value(man)
    unlikelier only_a_pawn if man in pawns
    unlikelier is_taken if is_sacrifice(m)
    likelier no_guard_to_spare if count(guards(man)) <= count(backers(man))
    expects at most value(man) + m.gain
    play m
    otherwise: TryToWin(move(m.to, man))
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: the last piece joins in against d7.
    example "4kb1r/p2rqppp/5n2/1B2p1B1/4P3/1Q6/PPP2PPP/2K4R w k -" includes (Rd1)
    // Lichess puzzle 07b0J.
    example "3r2k1/pp5p/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches (Rd2)
    // But not here. With the king on g7, the queen is not pinned.
    example "3r4/pp4kp/6p1/3q4/2Q1p3/1P5P/PR3P1K/8 w - -" matches nothing
}

/// A pinned piece guards nothing: take or occupy what it seems to protect.
plan UsePin {
    Pin(pinner, man, shielded)
    m in moves from us - pinner to attacks(man) - line(pinner, man)
    m.gain > 0 or any(hits(m) & them & worth(5))
    unlikelier other_guards if any(guards(m.to) - man)
    likelier value_taken per m.gain
    play m
    on man: TryToWin(move(pinner, shielded))
    // Lichess puzzle 009BH.
    example "3r3k/6p1/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches (Qh6+)
    // But not here. With the king on h7, the pawn on g7 is not pinned, and really guards h6.
    example "3r4/6pk/4Q3/4B3/1p3P2/4PKP1/3q4/8 w - -" matches nothing
}

/// A piece is pinned by our move, and is lost for it.
idea pin weight 44 {
    let m = played(0)
    m.arriving == bishop or m.arriving == rook or m.arriving == queen
    front in hits(m) & them - kings
    back in only(beyond(m.to, front) & reach(queen, front, occupancy(m)) & them)
    not m.from in line(front, back) or not front in attacks(m.from)
    value(back) > value(front), value(back) > value(m.arriving) or back in loose
    is_won(front) and is_the_prize(value(front)) and
        (not is_accepted or played(1).from == front and value(front) > value(m.arriving)) or
        played(1).from == front and wins_on(2, back) and not is_accepted
    not front in pawns & threat.to
    shows aligned(m.to, front, back) at 1
    tests matters(back - kings)
    say "It pins the {front} to the {back}"
    say weakness "The {front} and the {back} stand on one line"
    say hint "Look for a pin"
    say lesson "When two pieces share a line, look for a pin"
    say name "pins"
    // The queen cannot leave the file.
    example "4k3/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches
    // But not here. Nothing stands behind her.
    example "3k4/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches nothing
}

/// A pinned piece cannot run from a second attacker.
extend idea pin weight 43 {
    let m = played(0)
    Pin(pinner, man, shielded)
    pinner != m.from, not is_accepted or played(1).from == man, not gives_check(m), is_the_prize(value(man))
    not shielded in pawns
    is_won(man) or played(1).from == man and takes_on(played(2), shielded) or
        shielded in kings and value(m.arriving) + 2 <= value(man)
    man in hits(m) - attacks(m.from) or pinner in hits(m) & between(m.to, man) and m.arriving != knight
    shows aligned(pinner, man, shielded) at 1
    tests matters(shielded - kings)
    say "It attacks the {man}, which is pinned to the {shielded}"
    say weakness "The {man} is pinned"
    say hint "Attack the pinned piece again"
    say lesson "A pinned piece cannot run, so attack it again"
    say name "pins"
    // The knight is pinned on the e-file.
    example "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - -" line "f4 Kd7 fxe5" matches
    // But not here. The king is off the file, and the knight could have run.
    example "3k4/8/3p4/4n3/8/8/5P2/4R1K1 w - -" line "f4 Kd7 fxe5" matches nothing
}

/// The piece that is attacked cannot run, since it shields a square on which we would mate or take a rook.
extend idea pin weight 41 {
    let m = played(0)
    Lineup(pinner, man, shielded)
    pinner != m.from, man in hits(m) - attacks(m.from) - pawns, value(shielded) >= 5,
    value(m.arriving) < value(man)
    not is_accepted, is_won(man) or takes_on(played(2), shielded) or takes_on(played(4), shielded)
    shows aligned(pinner, man, shielded) at 1
    tests matters(pinner)
    say "It attacks the {man}, which cannot move without exposing the {shielded}"
    say weakness "The {man} is pinned"
    say hint "Attack the pinned piece again"
    say lesson "A pinned piece cannot run, so attack it again"
    say name "pins"
    example "3r2k1/2p2ppp/8/8/3N4/8/5PPP/3R2K1 b - -" line "c5 Kf1 cxd4" matches
    example "2r3k1/2p2ppp/8/8/3N4/8/5PPP/3R2K1 b - -" line "c5 Kf1 cxd4" matches nothing
}

/// The piece that takes back was shielding a dearer one.
extend idea pin weight 42 {
    is_accepted, takes_behind(1)
    man in played(1).from
    back in played(2).to & them
    value(back) > value(man), next_pays
    value(back) > value(played(0).arriving) or not takes_on(played(3), back)
    shows aligned(played(2).from, man, back) at 1
    say "It relies on a pin: the {man} cannot take without exposing the {back}"
    say weakness "The {man} is pinned"
    say hint "Go where a pinned piece only seems to guard"
    say lesson "A pinned piece is a poor defender"
    say name "pins"
    // The pawn leaves the d-file, and the queen falls.
    example "3q2k1/8/3p4/4n3/8/5N2/8/3R2K1 w - -" line "Nxe5 dxe5 Rxd8+" matches
    // But not here. The queen is not on the file.
    example "2q3k1/8/3p4/4n3/8/5N2/8/3R2K1 w - -" line "Nxe5 dxe5 Rd5" matches nothing
}

/// The move pins a guard, and the next one goes where it seemed to guard.
extend idea pin weight 40 {
    let m = played(0)
    let blow = played(2)
    guard in hits(m) & them - pinned - kings - played(1).from
    blow.to in attacks(guard) - line(guard, their_king), next_pays, not is_accepted, at 2 { guard in pinned }
    shows aligned(m.to, guard, their_king) at 1
    tests prepares(blow)
    say "It pins the {guard}, which then no longer guards {blow:target}"
    say weakness "The {guard} has a job, and stands on a line with the king"
    say hint "Pin a defender"
    say lesson "A pinned piece guards nothing"
    say name "pins"
    example "6k1/p7/6p1/5n2/8/3B4/8/K6R w - -" line "Rg1 a6 Bxf5" matches
    example "7k/p7/6p1/5n2/8/3B4/8/K4R2 w - -" line "Rg1 a6 Bxf5" matches nothing
}

/// The move leaves a line, which pins a guard, and the next one takes what that seemed to guard.
extend idea pin weight 42 {
    let m = played(0)
    let blow = played(2)
    guard in guards(blow.to) - pinned - kings - played(1).from - m.to
    pinner in us & sliders & line(guard, their_king) - m.from - blow.from
    m.from in between(pinner, guard), blow.gain > 0, next_pays, not blow.to in line(guard, their_king)
    at 2 { guard in pinned }
    shows aligned(pinner, guard, their_king) at 2
    tests prepares(blow)
    say "It opens a line for the {pinner}, so that the {guard} is pinned and no longer guards {blow:target}"
    say weakness "The {guard} has a job, and stands on a line with the king"
    say hint "Pin a defender"
    say lesson "A pinned piece guards nothing"
    say name "pins"
    // Lichess puzzle yElTq.
    example "7r/pb2qpk1/1p2p1p1/6Nr/7R/8/PPP2P1Q/2K3R1 w - -" line "Nxe6+ Qxe6 Rxh5 Rxh5 Qxh5" matches
    // But not here. The rook is off the file.
    example "7r/pb2qpk1/1p2p1p1/6Nr/7R/8/PPP2P1Q/2K2R2 w - -" line "Nxe6+ Qxe6 Rxh5 Rxh5 Qxh5" matches nothing
}

/// The moving piece was pinned, but not to the king, and what stood behind it is given up.
idea falsePin weight 38 {
    let take = played(1)
    man in played(0).from & between(take.from, take.to)
    dear in take.to & us
    value(dear) > value(man), value(dear) > value(take.from), value(dear) > played(0).gain, plies >= 3
    shows aligned(take.from, man, dear)
    say "The {man} is pinned only to the {dear}, so it may move"
    say weakness "{them} is relying on a pin"
    say hint "A piece that is not pinned to the king is still free to move"
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -" line "Nxd5 Bxd8 Bb4+" matches
    example "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq -" line "Nxd5 e4 Qxg5" matches nothing
}

/// The piece that seems to guard the square is pinned to its king. With no weight, it is told beside the idea.
idea pinnedGuard {
    let m = played(0)
    guard in guards(m.to) - kings
    after m { guard in pinned, not m.to in line(guard, their_king), count(checkers) <= 1 }
    value(guard) <= value(m.arriving) or none(backers(m.to) - m.from) or seeking_mate
    shows aligned(only(attackers(guard, occupancy(m)) & line(guard, their_king) & us & sliders), guard,
        their_king) at 1
    say "The {guard} is pinned, so it cannot take on {m:square}"
    say weakness "The {guard} is pinned"
    say hint "Go where a pinned piece only seems to guard"
    // The rook on g1 pins the pawn.
    example "6k1/8/6p1/5n2/8/3B4/8/K5R1 w - -" line "Bxf5" matches
    // But not here. The king is off the file.
    example "7k/8/6p1/5n2/8/3B4/8/K5R1 w - -" line "Bxf5" matches nothing
}

/// The cheapest guard of what we take stands in front of something dearer.
extend idea pinnedGuard weight -1 {
    let m = played(0)
    Lineup(pinner, guard, back)
    guard in guards(m.to) - played(1).from, m.gain > 0, not seeking_mate, not gives_check(m)
    pinner != m.from, back != m.to, not back in kings, not m.to in line(guard, back)
    value(guard) + m.gain < value(m.arriving) + 1, value(back) > value(m.arriving)
    value(back) > value(pinner) + value(m.arriving) or back in loose and none(attacks(back) & m.to)
    after m { not gives_check(move(guard, m.to)) }
    shows aligned(pinner, guard, back) at 1
    say "The {guard} is pinned to the {back}, so it does not really guard {m:square}"
    // Lichess puzzle xqZie.
    example "2b5/5pkp/2pq1np1/prN1r3/3P4/PP4P1/3Q1PBP/R1R3K1 b - -" line "Rexc5 Rxc5 Rxc5" matches
    // But not here. The queen is off the file.
    example "2b5/5pkp/2pq1np1/prN1r3/3P4/PP4P1/1Q3PBP/R1R3K1 b - -" line "Rexc5 Rxc5 Rxc5" matches nothing
}

/// The piece that could block the check is pinned.
extend idea pinnedGuard weight -1 {
    let m = played(0)
    Pin(pinner, man, their_king)
    gives_check(m), any((if man in pawns then backward(man) else attacks(man)) & between(m.to, their_king))
    after m { man in pinned, count(checkers) == 1 }, played(1).role != king or plies == 1
    shows aligned(pinner, man, their_king) at 1
    say "The {man} is pinned, so it cannot block"
    // The bishop pins the rook, which cannot drop back to f8.
    example "6k1/5rpp/8/8/8/8/B7/3R2K1 w - -" seeking "mate" line "Rd8#" matches
    // But not here. On b1 the bishop pins nothing.
    example "6k1/5rpp/8/8/8/8/8/1B1R2K1 w - -" line "Rd8+ Rf8 Rxf8+" matches nothing
}

/// The mate that is threatened rests on a pin.
extend idea pinnedGuard weight -1 {
    let m = played(0)
    let mate = threat
    guard in guards(mate.to) - kings - m.to
    after m { pass { mates(mate), after mate { guard in pinned } } }
    shows attacks(guard, mate.to) at 1
    say "The {guard} is pinned, so it does not guard {mate:square}"
    // The bishop pins the pawn on g7.
    example "6rk/6p1/7p/8/8/8/1B6/3Q2K1 w - -" threat "Qxh6" line "Qh5" matches
    // But not here. On a3 the bishop pins nothing.
    example "6rk/6p1/7p/8/8/B7/8/3Q2K1 w - -" threat "Qxh6" line "Qh5" matches nothing
}

/// The piece that blocks our check is pinned by it, and so is lost or no longer guards what we take next.
idea pinnedBlocker weight 37 {
    let m = played(0)
    let block = played(1)
    gives_check(m), block.to in between(m.to, their_king), played(2).from != m.to,
    not checks_on(1) or played(2).gain >= 3
    at 2 { played(2).to in attacks(block.to) - line(block.to, their_king) } and next_pays or
        played(2).gain == 0 and takes_on(played(4), block.to)
    shows aligned(m.to, block.to, their_king) at 2
    say "It makes the {block:role} block on {block:square}, where it is pinned"
    say hint "Start with a check"
    say lesson "A piece that blocks a check is pinned"
    say name "pins"
    // From f7 the rook only seems to guard f3.
    example "5rk1/6pp/8/8/8/5n2/8/1B3R1K w - -" line "Ba2+ Rf7 Rxf3" matches
    // But not here. The king steps aside.
    example "5rk1/6pp/8/8/8/5n2/8/1B3R1K w - -" line "Ba2+ Kh8 Rxf3" matches nothing
}

/// The move seems to give a piece away, but the one that could take it stands in front of something dearer.
extend idea pin weight 39 {
    let m = played(0)
    is_sacrifice(m), not is_accepted, not seeking_mate
    man in only(guards(m.to) - m.to)
    Lineup(pinner, man, back)
    pinner != m.from, not back in kings, not m.to in line(man, back)
    value(back) > value(m.arriving), value(back) > value(pinner) or back in loose
    shows aligned(pinner, man, back) at 1
    say "It relies on a pin: the {man} cannot take without exposing the {back}"
    example "3q2k1/5ppp/3p4/4p3/8/5N2/5PPP/3R2K1 w - -" line "Nxe5 Qe7 Nf3" matches
    // But not here. On c1 the rook pins nothing.
    example "3q2k1/5ppp/3p4/4p3/8/5N2/5PPP/2R3K1 w - -" line "Nxe5 Qe7 Nf3" matches nothing
}

/// The piece that moves stood behind one of theirs, which is now pinned to the king and is dearer than its pinner.
extend idea pin weight 49 {
    let m = played(0)
    front in them & pieces - pinned - m.to
    after m { front in pinned }
    pinner in backers(front) & line(front, their_king) & sliders - m.from
    value(front) > value(pinner), m.from in between(front, their_king)
    is_won(front) or played(1).from == front and takes_on(played(2), played(1).to)
    shows aligned(pinner, front, their_king) at 1
    say "It opens the line to the king, so that the {pinner} pins the {front}"
    say weakness "The {front} and the king stand on one line"
    say hint "Look for a pin"
    say lesson "When two pieces share a line, look for a pin"
    say name "pins"
    // Lichess puzzle mRfHD.
    example "7r/1ppq2k1/p1np1p2/2b1pN1Q/4P3/P2P3b/1PP2PP1/R4R1K b - -" line "Bxf5 Qxh8+ Kxh8" matches
    // But not here. The king is off the file.
    example "7r/1ppq2k1/p1np1p2/2b1pN1Q/4P3/P2P3b/1PP2PP1/R4RK1 b - -" line "Bxf5 Qxh8+ Kxh8" matches nothing
}

/// A piece is pinned to the king, and the next move attacks it again.
extend idea pin weight 30 {
    let m = played(0)
    let next = played(2)
    front in hits(m) & them & pieces - pinned - played(1).from
    front in between(m.to, their_king), not is_accepted, not seeking_mate, after m { front in pinned }
    next.from != m.to, next.gain == 0, at 2 { front in hits(next) }
    shows aligned(m.to, front, their_king) at 1
    say "It pins the {front} to the king, and {next} will attack it again"
    say hint "Look for a pin"
    say name "pins"
    example "4k3/p7/3p4/4n3/8/8/5P2/R5K1 w - -" line "Re1 a5 f4" matches
    // But not here. The next move is elsewhere.
    example "4k3/p7/3p4/4n3/8/8/5P2/R5K1 w - -" line "Re1 a5 Kf1" matches nothing
}
