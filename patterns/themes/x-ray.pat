group Themes

/// A piece bears on a square through one of theirs. When that one takes there, ours takes back.
theme xRayAttack weight 61 {
    turn in 1..final_turn
    is_x_ray(turn)
    example "6k1/5ppp/8/3r4/7Q/8/5PPP/3R2K1 w - -" line "Qd8+ Rxd8 Rxd8#" matches
    // But not here. Our rook sees d8 directly.
    example "r5k1/5ppp/8/8/7Q/8/5PPP/3R2K1 w - -" line "Qd8+ Rxd8 Rxd8#" matches nothing
}
