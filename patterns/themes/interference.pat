group Themes

/// Whether the move of this ply came between the piece on `target` and its protector.
define cuts_off(target: Square, moment: Number) = at moment {
    guard in guards(target) & sliders
    played(moment).to in between(guard, target)
}

/// Something comes between a piece and its protector, and the piece is taken. The blocker may be ours, or one
/// of theirs that was forced there.
theme interference weight 69 {
    turn in 1..final_turn
    let m = our_move(turn)
    m.victim != nobody and not m.en_passant
    cuts_off(m.to, 2 * turn - 1) or m.to != their_move(turn).to and cuts_off(m.to, 2 * turn - 2)
    at 2 * turn { is_unprotected(m.to, them) }
    // Reti - Bogoljubov, New York 1924: Be8 cuts the rook off from f8. Black resigned.
    example "3r1b1k/ppq2Bpp/2p5/2P2Q2/8/1P4P1/P6P/5RK1 w - -" line "Be8 h6 Qxf8+" matches
    example "3r3k/8/8/4P3/2N5/8/3n4/2B3K1 w - -" line "Nd6 Kg7 Bxd2" matches
    // But not here. The rook still protects d2.
    example "3r3k/8/8/4P3/2N5/8/3n4/2B3K1 w - -" line "Nb6 Kg7 Bxd2" matches nothing
}
