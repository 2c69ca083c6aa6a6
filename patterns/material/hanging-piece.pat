group Material

/// Take a man that is there for the taking, even if it is not yet enough.
plan TakeHung cost 34 {
    Hung(man)
    take in captures to man
    profit(take) > 0
    cost -3 per min(profit(take), 9)
    cost +28 if profit(take) >= need
    cost +11 if count(hung) > 1
    cost +25 if value(man) < value(hung)
    play take
    say minor "It takes the {man}"
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange cost 16 {
    take in captures to pieces
    profit(take) in -2..0
    cost -3 if profit(take) < 0
    cost -2 if any(hung)
    cost -2 if any(backers(take.to) - take.from)
    cost +22 if any(guards(take.to) & (queens | kings))
    cost +15 if count(guards(take.to)) > 1
    cost +3 if take.to in queens
    play take
    say minor "It starts with an exchange on {take:square}"
    say hint "Start with an exchange, and see what the recapture leaves behind"
}
