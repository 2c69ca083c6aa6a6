group Material

/// One of our pieces masks an attack by another.
pattern Battery(slider: ManSq, mask: ManSq, target: ManSq) {
    slider in us & sliders
    mask in attacks(slider) & us
    target in next_behind(slider, mask) & prey(slider) - kings
    say "The {mask} masks an attack by the {slider} on the {target}"
    // Lichess puzzle 05LmX.
    example "7k/8/2r2PRp/1p6/4K3/8/8/8 w - -" matches (g6, f6, c6)
    // But not here. On f5 our rook is not in line with theirs, so the pawn masks nothing.
    example "7k/8/2r2P1p/1p3R2/4K3/8/8/8 w - -" matches nothing
}

/// The mask steps away with a threat of its own, and there are two things to meet.
plan Discover {
    Battery(slider, mask, target)
    m in moves from mask to everywhere - line(slider, target)
    let second = value(hits(m) & prey(mask) - target)
    m.gain > 0 or second > 0 or budget > 45
    likelier with_check if second > 9
    likelier with_a_second_attack if second in 3..9
    likelier with_a_capture if m.gain > 0
    likelier booty per booty(slider, target)
    likelier is_an_offer if is_sacrifice(m)
    unlikelier target_takes_first if any(attacks(target, occupied - mask) & slider) and
        none(backers(slider)) and second <= 9
    expects at most booty(slider, target) + profit(m)
    play m
    otherwise: TryToWin(move(slider, target))
    // A trap in the Advance French: the bishop checks, and the queen on d4 is lost.
    example "r1b1kbnr/pp3ppp/4p3/3pP3/3q4/3B4/PP3PPP/RNBQK2R w KQkq -" includes (Bb5+)
    // Lichess puzzle 073uf.
    example "8/8/3k4/3Ppp2/1RP4r/8/3K4/8 w - -" matches (c5+)
    // But not here. Their pawn on e4 is in the way too, so c5+ uncovers no attack on the rook.
    example "8/8/3k4/3Pp3/1RP1p2r/8/3K4/8 w - -" matches nothing
}

/// A piece steps off a line with a threat of its own, and one of the two threats comes off.
idea discoveredAttack weight 48 {
    let m = played(0)
    slider in us & sliders - m.from
    target in attacks(slider, occupancy(m)) & them - attacks(slider) - kings - m.to
    m.from in between(slider, target)
    let others = hits(m) & (prey(m.from) - pawns) - target
    let other = only(others & worth(value(others)))
    let checked = only(other & kings)
    not target in pawns or not is_accepted and (seeking_mate or played(2).to == target and need <= 2)
    is_the_prize(value(target)) or seeking_mate and played(2).to == target and gives_check(m) or
        any(other - kings) and is_won(other) and is_the_prize(value(other))
    played(2).to == target and (played(2).from == slider or gives_check(m) and not target in hung) or
        played(4).from == slider and played(4).to == target or
        played(1).from == target and value(target) >= value(slider) and
        (played(2).gain > 0 or any(other) and is_won(other))
    shows attacks(slider, target) at 1
    say "It checks the {checked}, and uncovers the {slider} against the {target}"
    say "It attacks the {other}, and uncovers the {slider} against the {target}"
    say "It uncovers an attack by the {slider} on the {target}"
    say weakness "The {target} stands on the line of a hidden attacker"
    say hint "Look for a discovered attack"
    say lesson "A piece that uncovers an attack can make a second threat for free"
    say name "discovered attacks"
    // The bishop checks, and the rook takes the queen.
    example "3q2k1/8/8/8/8/3B4/8/3R2K1 w - -" line "Bc4+ Kg7 Rxd8" matches
    // But not here. The queen is not on the rook's file.
    example "4q1k1/8/8/8/8/3B4/8/3R2K1 w - -" line "Bc4+ Kg7 Rd4" matches nothing
}
