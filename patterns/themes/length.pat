group Themes

/// One move of ours.
theme oneMove weight 1 {
    plies == 1
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" line "Ra8#" matches
    // But not here. One move more.
    example "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -" line "Re8+ Rxe8 Rxe8#" matches nothing
}

/// Two moves of ours.
theme short weight 1 {
    plies == 3
    example "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -" line "Re8+ Rxe8 Rxe8#" matches
    // But not here. One move fewer.
    example "6k1/5ppp/8/8/8/8/8/R5K1 w - -" line "Ra8#" matches nothing
}

/// Three moves of ours.
theme long weight 1 {
    plies == 5
    example "8/8/7k/R7/8/8/8/1R4K1 w - -" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches
    // But not here. One move fewer.
    example "r5k1/5ppp/8/8/8/8/4R3/4R1K1 w - -" line "Re8+ Rxe8 Rxe8#" matches nothing
}

/// Four moves of ours, or more.
theme veryLong weight 1 {
    plies >= 7
    example "8/8/8/7k/R7/8/8/1R4K1 w - -" line "Rb5+ Kg6 Ra6+ Kg7 Rb7+ Kg8 Ra8#" matches
    // But not here. One move fewer.
    example "8/8/7k/R7/8/8/8/1R4K1 w - -" line "Rb6+ Kg7 Ra7+ Kg8 Rb8#" matches nothing
}
