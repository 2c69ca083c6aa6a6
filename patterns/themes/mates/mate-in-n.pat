group Themes

/// The line ends in checkmate.
theme mate weight 10 {
    ends_in_mate
}

/// The first move mates.
theme mateIn1 weight 50 {
    plies == 1 and ends_in_mate
}

/// Our second move mates.
theme mateIn2 weight 50 {
    plies == 3 and ends_in_mate
}

/// Our third move mates.
theme mateIn3 weight 50 {
    plies == 5 and ends_in_mate
}

/// Our fourth move mates.
theme mateIn4 weight 50 {
    plies == 7 and ends_in_mate
}

/// The mate takes five moves or more.
theme mateIn5 weight 50 {
    plies >= 9 and ends_in_mate
}
