group bootstrap

/// How much work a move is to try, however likely it is. A check with one reply is soon settled, and a quiet
/// move leaves them every reply. These numbers are tuned on whole searches, and left out of the fit.
toll Effort(m: Move) {
    let ways = if gives_check(m) then count(escapes(m) | parriers(m)) else 0
    cost -3 if gives_check(m)
    cost -22 if gives_check(m) and ways <= 1
    cost -11 if gives_check(m) and ways == 2
    cost -2 if gives_check(m) and ways == 3
    cost +15 if not gives_check(m) and not in_check and m.gain == 0
    cost +6 if not gives_check(m) and not in_check and m.gain > 0
    // In an ending there are few replies to anything, and checks can go on for ever.
    cost -10 if count(pieces) <= 2 and not gives_check(m)
    cost +12 if count(pieces) <= 4 and gives_check(m)
    cost -6 if m.role == pawn and m.to.rank >= 6
    // A check with one reply, and a quiet move: every move pays this toll.
    example "6k1/6pp/8/8/8/8/8/R5K1 w - -" includes (Ra8+), (Kg2)
    // But not here. In stalemate there is no move to pay it.
    example "7k/5Q2/6K1/8/8/8/8/8 b - -" matches nothing
}
