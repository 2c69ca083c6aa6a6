group Themes

/// One move of ours.
theme oneMove weight 1 {
    plies == 1
}

/// Two moves of ours.
theme short weight 1 {
    plies == 3
}

/// Three moves of ours.
theme long weight 1 {
    plies == 5
}

/// Four moves of ours, or more.
theme veryLong weight 1 {
    plies >= 7
}
