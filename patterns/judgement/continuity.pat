group Judgement

/// The moves of a combination depend on each other. One that could as well have been played first adds nothing.
toll Continuity(m: Move) {
    any(previous.to)
    let path = between(m.from, m.to) | m.to
    likelier uses_their_opening if last.from in path
    likelier king_has_moved if last.role == king and gives_check(m)
    likelier after_a_sacrifice if last.to == previous.to and last.gain > previous.gain and gives_check(m)
    unlikelier quiet_after_a_sacrifice if last.to == previous.to and last.gain > previous.gain and
        not gives_check(m)
    unlikelier previous_was_quiet if previous.gain == 0 and last.role != king and last.to != previous.to
    // The knight's check follows up the bishop's sacrifice.
    example "5rk1/5ppp/8/8/8/3B1N2/8/3Q2K1 w - -" previous "Bxh7+" last "Kxh7" includes (Ng5+)
    // But not here. With no earlier move known, there is nothing to follow up.
    example "5r2/5ppk/8/8/8/5N2/8/3Q2K1 w - -" matches nothing
}

/// A move that failed a move ago fails again, unless something has been done about the reply.
toll Lesson(m: Move) {
    let reply = earlier_refutation(m)
    any(reply.to)
    let stands = after m { legal(reply) }
    unlikelier same_reply_stands if stands
    likelier reply_is_gone if not stands
    // Re8+ failed to Rxe8 a move ago, and the rook has left the back rank since.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" previous "h3" last "Rc2" refuted "Re8+ Rxe8" matches (Re8#)
    // But not here. Nothing failed a move ago.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" previous "h3" last "Rc2" matches nothing
}
