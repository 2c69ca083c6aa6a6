// Edit this file into your own idea. `wherefore patterns test FILE` runs its examples, and
// `wherefore solve FEN --patterns FILE` puts it to work.
version 1

// A group's plans are tried where the Surveyor activates it. `wherefore patterns list` shows the groups.
group Material

/// Say here what the pattern sees. This one: a knight check that also attacks a queen.
pattern NAME(check: Move, target: ManSq) {
    // Each line chooses something or tests it. `us` is the side to move, whatever its colour.
    check in checks from knights
    target in hits(check) & them & queens
    // List every match, then add a near miss.
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+, d8)
    example "2q4k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches nothing
}

/// Say here why the move works. The lower the cost, the sooner it is tried.
plan NAMEPlan cost 20 {
    NAME(check, target)
    play check
    // What to try after their reply. The verifier checks it against every defence.
    otherwise: TryToWin(move(check.to, target))
    say "It checks, and attacks the {target} too"
    example "3q3k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches (Nf7+)
    example "2q4k/6pp/8/6N1/8/8/5PPP/6K1 w - -" matches nothing
}
