group Themes

/// A knight mates a king that is held in the corner.
theme cornerMate weight 76 {
    ends_in_mate and not is_smothered
    at plies { their_king in corner_squares and any(checkers & knights) }
}
