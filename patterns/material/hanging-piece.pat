group Material

/// Take a man that is there for the taking, even if it is not yet enough.
plan TakeHung cost 22 {
    Hung(man)
    take in captures to man
    profit(take) > 0
    cost +4 per min(profit(take), 9)
    cost +33 if profit(take) >= need
    cost -1 if count(hung) > 1
    cost +26 if value(man) < value(hung)
    play take
    say minor "It takes the {man}"
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange cost 22 {
    take in captures to pieces
    profit(take) in -2..0
    cost -4 if profit(take) < 0
    cost +1 if any(hung)
    cost -6 if any(backers(take.to) - take.from)
    cost +17 if any(guards(take.to) & (queens | kings))
    cost +15 if count(guards(take.to)) > 1
    cost +0 if take.to in queens
    play take
    say minor "It starts with an exchange on {take:square}"
    say hint "Start with an exchange, and see what the recapture leaves behind"
}
