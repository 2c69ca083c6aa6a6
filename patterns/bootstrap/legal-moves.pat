/// What is looked at in every position, before anything else.
group bootstrap

/// A move that the rules allow.
pattern LegalMove(m: Move) {
    m in moves
}
