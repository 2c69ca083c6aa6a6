group Themes

/// Whether mate is the goal, and the line ends in it. Where only a gain was proved, a line
/// that ends in mate shows one poor defence.
define forces_mate = seeking_mate and ends_in_mate

/// Every defence is mated.
theme mate weight 10 {
    forces_mate
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches
    // But not where only a gain is proved.
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" need 3 line "Ra8#" matches nothing
    // Nor here. The king has h7.
    example "6k1/5pp1/7p/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8+" matches nothing
}

/// The first move mates.
theme mateIn1 weight 58 {
    plies == 1 and forces_mate
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches
    // But not here. The king has h7.
    example "6k1/5pp1/7p/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8+" matches nothing
}

/// Our second move mates.
theme mateIn2 weight 58 {
    plies == 3 and forces_mate
    example "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -" seeking "mate" line "Re8+ Rxe8 Rxe8#" matches
    // But not here. One move fewer.
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" seeking "mate" line "Ra8#" matches nothing
}

/// Our third move mates.
theme mateIn3 weight 58 {
    plies == 5 and forces_mate
    example "8/8/7k/R7/8/8/8/1R4K1 w - -" seeking "mate" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches
    // But not here. One move fewer.
    example "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -" seeking "mate" line "Re8+ Rxe8 Rxe8#" matches nothing
}

/// Our fourth move mates.
theme mateIn4 weight 58 {
    plies == 7 and forces_mate
    example "8/8/8/7k/R7/8/8/1R4K1 w - -" seeking "mate" line "Rb5+ Kg6 Ra6+ Kg7 Rb7+ Kg8 Ra8#" matches
    // But not here. One move fewer.
    example "8/8/7k/R7/8/8/8/1R4K1 w - -" seeking "mate" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches nothing
}

/// The mate takes five moves or more.
theme mateIn5 weight 58 {
    plies >= 9 and forces_mate
    example "8/8/8/8/7k/R7/8/1R4K1 w - -" seeking "mate" line "Rb4+ Kg5 Ra5+ Kg6 Rb6+ Kg7 Ra7+ Kg8 Rb8#"
        matches
    // But not here. One move fewer.
    example "8/8/8/7k/R7/8/8/1R4K1 w - -" seeking "mate" line "Rb5+ Kg6 Ra6+ Kg7 Rb7+ Kg8 Ra8#"
        matches nothing
}
