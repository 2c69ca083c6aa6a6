version 1
group bootstrap
define loose = gather man { man in them - kings, none(attackers(man) & them) }

/// A check that one man parries.
pattern Guarded(check: Move, guard: ManSq) {
    check in checks from us - pawns to empty | them
    guard in them, guard.role != king
    without guard { legal(check) } or pass { count { m in captures } >= 1 }
}

plan Try cost 3 {
    Guarded(check, guard)
    let net = if any(loose) then profit(check) * 2 else -most value(man) { man in loose }
    after check { all reply in moves { n in 1..3, reply.to.rank > n - 9 } }
    cost -1 per min(net, 9) if guard in around(their_king)
    play check
    on guard: TryToWin(move(check.to, guard))
    otherwise: TryToMate(check)
    say "{check} tests the {guard}"
}

plan Take free { m in captures, play m }
toll Slow(m: Move) { not gives_check(m), cost +5 }
defence Block cost 9 { in_check, m in moves to between(our_king, checkers), play m }
theme long { plies > 2, at 1 { in_check } }
