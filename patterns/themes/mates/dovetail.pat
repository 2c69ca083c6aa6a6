group Themes

/// The queen mates from a square that touches the king's corner. The two flights that she misses are
/// filled by the king's own men.
theme dovetailMate weight 78 {
    ends_in_mate
    at plies {
        not their_king in edge_squares and last.to in (queens & cornering(their_king))
        let others = ring - last.to
        none(backers(others) - last.to) and none(attacks(last.to) & others & occupied)
    }
}
