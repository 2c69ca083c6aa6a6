group Themes

/// Whether the line ends with a knight checking a king that its own pieces wall in.
define is_smothered = at plies { any(checkers & knights), none(ring - them) }

/// The king's own pieces fill every square around it, so one knight's check is mate.
theme smotheredMate weight 84 {
    forces_mate and is_smothered
    // The Kieninger trap in the Budapest Gambit: the pawn on e2 is pinned, and cannot take.
    example "r1b1k2r/ppppqppp/2n5/4n3/1PP2B2/5N2/1P1NPPPP/R2QKB1R b KQkq -" seeking "mate" line "Nd3#" matches
    example "6rk/6pp/8/6N1/8/8/8/6K1 w - -" seeking "mate" line "Nf7#" matches
    // But not here. A rook does the work of two of its pieces.
    example "7k/7p/8/6N1/8/8/8/6RK w - -" seeking "mate" line "Nf7#" matches nothing
}
