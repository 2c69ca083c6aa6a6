group Themes

/// A piece pinned to its king cannot take what it seems to attack.
theme pin weight 48 {
    turn in 0..final_turn
    at 2 * turn + 1 {
        man in pinned & them
        spared in (attacks(man) & us) - line(their_king, man)
        value(spared) > value(man) or is_unprotected(spared, us)
    }
    example "4k3/4n3/8/8/8/8/8/3QR1K1 w - -" line "Qd5" matches
    // But not here. The knight is free to take.
    example "5k2/4n3/8/8/8/8/8/3QR1K1 w - -" line "Qd5" matches nothing
}

/// Nor can it run from the piece that pins it.
extend theme pin weight 48 {
    turn in 0..final_turn
    at 2 * turn + 1 {
        man in pinned & them
        let path = line(their_king, man)
        pinner in backers(man) & path
        let steps = if man in pawns then (backward(man) & empty) | (attacks(man) & us)
            else attacks(man) - them
        value(man) > value(pinner) or is_unprotected(man, them) and not pinner in attacks(man) and
            any(steps - path)
    }
    example "4k3/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches
    // But not here. The queen could have left.
    example "3k4/8/8/4q3/8/8/5K2/R7 w - -" line "Re1 Qxe1+ Kxe1" matches nothing
}

/// A piece is taken where it stood, because it shielded a dearer piece. Lichess counts only pins to the king.
theme relativePin weight 49 {
    turn in 1..final_turn
    let m = our_move(turn)
    m.victim != nobody and m.to != their_move(turn).to
    at 2 * turn - 1 {
        m.to in them and m.from in attackers(m.to)
        pinner in backers(m.to) & sliders
        shielded in next_behind(pinner, m.to) & (them - kings)
        value(shielded) > value(m.to)
        value(shielded) > value(pinner) or is_unprotected(shielded, them)
        our_move(turn - 1).to in (pinner | m.from)
    }
    example "3q2k1/8/5n2/6B1/4P3/8/8/6K1 w - -" line "e5 Kf7 exf6" matches
    // But not here. The knight shields nothing.
    example "6k1/8/5n2/6B1/4P3/8/8/6K1 w - -" line "e5 Kf7 exf6" matches nothing
}

/// Or it does take, or step aside, and the piece behind it falls.
extend theme relativePin weight 49 {
    turn in 1..final_turn
    let m = our_move(turn)
    let reply = their_move(turn)
    takes_behind(turn)
    value(m.victim) > value(reply.role)
    at 2 * turn { is_exposed(m.to, them) }
    example "3q2k1/8/5n2/6B1/8/2N5/8/6K1 w - -" line "Nd5 Nxd5 Bxd8" matches
    // But not here. What it shields is no dearer.
    example "3b2k1/8/5n2/6B1/8/2N5/8/6K1 w - -" line "Nd5 Nxd5 Bxd8" matches nothing
}
