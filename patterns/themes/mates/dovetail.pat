group Themes

/// The queen mates from a square that touches the king's corner. The two flights that she misses are
/// filled by the king's own pieces.
theme dovetailMate weight 78 {
    forces_mate
    at plies {
        not their_king in edge_squares and last.to in (queens & cornering(their_king))
        let others = ring - last.to
        none(backers(others) - last.to) and none(attacks(last.to) & others & occupied)
    }
    example "8/8/4p3/3pk3/8/6P1/8/5QK1 w - -" seeking "mate" line "Qf4#" matches
    // But not here. The queen is face to face with the king.
    example "8/8/3p1p2/4k3/8/5P2/8/1Q4K1 w - -" seeking "mate" line "Qe4#" matches nothing
}
