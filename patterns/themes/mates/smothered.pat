group Themes

define is_smothered = at plies { any(checkers & knights), none(ring - them) }

/// The king's own men fill every square around it, so one knight's check is mate.
theme smotheredMate weight 84 {
    ends_in_mate and is_smothered
}
