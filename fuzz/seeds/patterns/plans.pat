group bootstrap

subgoal Unseat(guard: ManSq, blow: Move)

plan Blow {
    blow in captures
    guard in attackers(blow.to) & them
    likelier with_check if gives_check(blow)
    expects at most blow.gain
    play blow
    needs Unseat(guard, blow)
}

plan TakeGuard cost 10 {
    achieves Unseat(guard, blow)
    take in captures from us - blow.from to guard
    unlikelier failed_before if refutation(take) == failed(1)
    play take
    otherwise: resume
}

plan Again cost 5 {
    check in checks
    play check
    on kings: TryToMate(Again)
    otherwise: TryToWin(Unseat)
}

weights Blow {
    cost +4
    with_check -20
}

weights Again { follow_up +41 }
