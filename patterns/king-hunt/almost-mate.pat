group KingHunt

/// A check that would be mate but for one defender.
pattern AlmostMate(check: Move, guard: ManSq) {
    Check(check, nowhere, stoppers)
    guard in only(stoppers)
    not mates(check)
    without guard { mates(check) }
    say "{check} would be mate but for the {guard}"
}

/// A check that would be mate but for one square: a flight, or its own if the king can take it.
pattern AlmostNet(check: Move, hole: Square) {
    Check(check, exits, nowhere)
    hole in only(exits)
    say "{check} would be mate if {hole} were covered"
}

/// Give the check even though it can be taken: the man that stands behind it takes back with mate.
plan SecondWave cost 43 {
    Check(check, exits, stoppers)
    none(exits), count(stoppers) in 1..2
    second in attackers(check.to, occupancy(check)) & us - check.from - kings
    let again = move(second, check.to)
    any(reach(second.role, check.to, occupancy(check)) & their_king)
    cost -6 if count(stoppers) == 2
    cost +4 if AlmostMate(check, _)
    play check
    on stoppers: TryToMate(again)
    say mating "It can be taken, but the {second} backs it up"
    say weakness "The king has no square to run to"
    say hint "Give a check that can be taken, with a second piece ready behind it"
    say lesson "Count attackers and defenders: the last capture may be mate"
}

/// Force a defender onto the king's last free square.
plan SelfBlock cost 50 {
    AlmostNet(mate, hole)
    hole != mate.to, hole in their_watch
    lure in moves from us - mate.from to hole
    cost +3 if gives_check(lure)
    play lure
    on guards(hole) - kings: TryToMate(mate)
    say mating "It draws a defender to {hole}, the king's last free square"
    say weakness "The king is down to its last free square"
    say hint "Make a defender block its own king"
    say lesson "A king's own pieces can take its last square away"
}
