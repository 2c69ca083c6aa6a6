group Themes

/// We threaten nothing, but they must move, and every move gives something up.
///
/// A line shows one reply only, so this asks for the signs of it: they have few moves, nothing of
/// theirs is in danger, and our next move could not have been played but for their reply.
theme zugzwang weight 70 {
    turn in 1..final_turn
    let m = our_move(turn)
    let reply = their_move(turn)
    at 2 * turn - 1 {
        not in_check and reply.victim == nobody and count(them & pieces) <= 1
        none(backers(them & pieces))
        m.role != king or m.to in attacks(reply.from) or reply.role == pawn
        m.role == king or m.to in attacks(reply.from) and (m.victim != nobody or ends_in_mate)
        count { wait in moves } <= 15
    }
}
