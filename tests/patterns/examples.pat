/// Every form of example, on rules that need no other file.
group bootstrap

define targets(m: Move) = hits(m) & them

/// A check that attacks something else too.
pattern Hit(check: Move, men: Squares) {
    check in checks
    let men = targets(check)
    count(men) > 1
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+, d8 h8)
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7, h8 d8)
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (g5f7, _)
    example "2q4k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches nothing
}

/// An example tests only its own rule, even where another finds the same.
extend pattern Hit(check: Move, men: Squares) {
    Hit(check, others), any(others & queens)
    man in others & queens
    let men = man
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+, d8)
    example "3r3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches nothing
}

plan Strike cost 20 {
    Hit(check, men)
    not seeking_mate, need <= value(men - kings), budget > 10, ply < 4
    cost -3 per count(men)
    play check
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" need 9 budget 11 ply 3 matches (Nf7+)
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" need 10 matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" budget 10 matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" ply 4 matches nothing
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" seeking "mate" matches nothing
}

toll Again(m: Move) {
    m.from == previous.to, last.role == pawn
    cost +5
    example "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -" previous "Nf3" last "d5"
        includes (Ne5), (Ng1) excludes (e4)
}

defence Flee cost 10 {
    m in moves from threat.to
    play m
    example "4k3/8/8/8/8/1p6/P7/4K3 w - -" threat "bxa2" matches (a3), (a4), (axb3)
    example "4k3/8/8/8/8/1p6/P7/4K3 w - -" excludes (a3)
}

theme castlingMate {
    played(plies - 1).castles
    at plies { in_check, not some { _ in moves } }
    example "4rkr1/4p1p1/8/8/8/8/P7/4K2R w K -" line "1. O-O#" matches
    example "4rkr1/4p1p1/8/8/8/8/P7/4K2R w K -" line "1.Rf1#" matches nothing
}
