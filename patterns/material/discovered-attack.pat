group Material

/// One of our men masks an attack by another.
pattern Battery(slider: ManSq, mask: ManSq, target: ManSq) {
    slider in us & sliders
    mask in attacks(slider) & us
    target in next_behind(slider, mask) & prey(slider) - kings
    say "The {mask} masks an attack by the {slider} on the {target}"
    // Lichess puzzle 05LmX.
    example "7k/8/2r2PRp/1p6/4K3/8/8/8 w - -" matches (g6, f6, c6)
    // Not with the rook on g6 moved to f5.
    example "7k/8/2r2P1p/1p3R2/4K3/8/8/8 w - -" matches nothing
}

/// The mask steps away with a threat of its own, and there are two things to meet.
plan Discover cost 58 {
    Battery(slider, mask, target)
    m in moves from mask to everywhere - line(slider, target)
    let second = value(hits(m) & prey(mask) - target)
    m.gain > 0 or second > 0 or budget > 45
    cost -50 if second > 9
    cost -33 if second in 3..9
    cost -15 if m.gain > 0
    cost -4 if m.gain >= 3
    cost -1 per booty(slider, target)
    cost +29 if booty(slider, target) + profit(m) < need
    cost -14 if is_sacrifice(m)
    cost +31 if any(attacks(target, occupied - mask) & slider) and none(backers(slider)) and second <= 9
    play m
    otherwise: TryToWin(move(slider, target))
    say "It uncovers the {slider}, which attacks {them}'s {target}"
    say weakness "The {target} stands on the line of the {slider}"
    say hint "Look for a discovered attack"
    say lesson "A discovered attack makes two threats with one move"
    // Lichess puzzle 073uf.
    example "8/8/3k4/3Ppp2/1RP4r/8/3K4/8 w - -" matches (c5+)
    // Not with the pawn on f5 moved to e4.
    example "8/8/3k4/3Pp3/1RP1p2r/8/3K4/8 w - -" matches nothing
}
