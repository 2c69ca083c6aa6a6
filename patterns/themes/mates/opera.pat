group Themes

/// A rook mates next to the king, protected from afar by a bishop, as Morphy did at the Paris opera.
theme operaMate weight 76 {
    ends_in_mate
    at plies {
        checker in checkers & rooks & ring
        any(backers(checker) & bishops)
    }
}
