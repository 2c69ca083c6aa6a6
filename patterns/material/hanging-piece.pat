group Material

/// Take a man that is there for the taking, even if it is not yet enough.
plan TakeHung cost 15 {
    Hung(man)
    take in captures to man
    profit(take) > 0
    play take
    cost -2 per min(profit(take), 9)
    cost +0 if profit(take) >= need
    cost -5 if count(hung) > 1
    cost +0 if value(man) < value(hung)
    say "The {man} is not protected well enough"
}

/// An exchange forces a recapture, which may leave something else behind.
plan Exchange cost 35 {
    take in captures to pieces
    profit(take) in -2..0
    play take
    cost +0 if profit(take) < 0
    cost -5 if any(hung)
    cost -5 if any(backers(take.to) - take.from)
    cost +0 if any(guards(take.to) & (queens | kings))
    cost +0 if count(guards(take.to)) > 1
    cost +0 if take.to in queens
    say "It forces a recapture"
}
