// Better squares for the pieces.
group Positional

/// The squares in their half, or on its edge, from which no pawn can chase a piece.
define outposts = their_holes & (rank(5..6) | rank(4) & file(3..6)) - file(1) - file(8)

/// A knight or bishop settles where no pawn can chase it.
idea outpost weight 47 {
    let m = played(0)
    m.role == knight or m.role == bishop and m.to in attacks(us & pawns), m.to in outposts, m.gain <= 1
    not is_accepted or takes_on(played(2), m.to)
    shows stands(m.to) at 1
    say purpose "It puts the {m:role} on an outpost, where no pawn can chase it"
    say hint "Find an outpost"
}

/// A knight sets out for a better square, which the line then reaches or which is an outpost.
idea rerouting weight 38 {
    let m = played(0)
    m.role == knight, is_settling
    goal in hits(m) - us - m.from - their_pawn_cover - attacks(m.from)
    goal in outposts or
        some { turn in 1..4, our_move(turn).from == m.to, our_move(turn).to == goal, goal.rank >= 4 }
    shows attacks(m.to, goal) at 1
    say purpose "It reroutes the knight towards {goal:square}"
    say hint "Find a better square for a knight"
}

/// A piece that had few squares gets many more.
idea improvement weight 19 {
    let m = played(0)
    m.role != pawn, m.role != king, is_settling, new_scope(m) >= scope(m.from) + 2
    shows attacks(m.to, hits(m) - us - their_pawn_cover - attacks(m.from)) at 1
    say purpose "It gives the {m:role} more to do, on a more active square"
    say hint "Improve your worst piece"
}

/// A piece is pinned, and stays so or has to be seen to.
idea pinning weight 34 {
    let m = played(0)
    LineAttack(m, front, back)
    value(back) > value(front), back in kings | queens, is_settling
    shows aligned(m.to, front, back) at 1
    say purpose "It pins the {front} to the {back}"
    say hint "Look for a pin"
}

/// One more man bears on something that no pawn guards.
idea pressure weight 31 {
    let m = played(0)
    target in hits(m) & them - attacks(m.from) - their_pawn_cover - kings
    m.role != pawn, not is_accepted, target in pawns or target in loose or value(target) > value(m.arriving)
    target.role != m.role
    shows attacks(m.to, target) at 1
    say purpose "It puts pressure on the {target}"
    say hint "Find a target"
}

/// A cheaper man attacks a piece, which has to go.
idea gainingTime weight 36 {
    let m = played(0)
    target in hits(m) & them & pieces - attacks(m.from)
    value(target) > value(m.arriving), not is_accepted, played(1).from == target
    shows attacks(m.to, target) at 1
    say purpose "It drives the {target} away, with gain of time"
    say hint "Chase a piece away"
}

/// With the queens on, one more piece bears on their king.
idea joiningAttack weight 32 {
    let m = played(0)
    any(us & queens), m.role != pawn, m.role != king, is_settling, any(besiegers & pieces - m.from)
    let squares = hits(m) & ring
    any(squares), none(attacks(m.from) & ring)
    shows attacks(m.to, squares) at 1
    say purpose "It brings the {m:role} into the attack on the king"
    say hint "Bring another piece to the attack"
}

/// The move guards or clears the square of a later one.
idea preparation weight 22 {
    let m = played(0)
    turn in 1..2
    let next = our_move(turn)
    is_settling, next.from != m.to, next.from in us, next.role != king or next.castles, next.gain == 0
    next.to in hits(m) - attacks(m.from) and next.to in their_cover or m.from in between(next.from, next.to) | next.to or
        next.role == pawn and m.role == rook and m.to in behind(next.from)
    shows stands(next.from) at 1
    say purpose "It prepares {next}"
    say hint "Prepare your next move"
}

/// A piece goes one step of a longer way.
idea manoeuvre weight 14 {
    let m = played(0)
    turn in 1..3
    let next = our_move(turn)
    is_settling, m.role != pawn, next.from == m.to, next.to != m.from, not next.to in attacks(m.from)
    shows attacks(m.to, next.to) at 2 * turn
    say purpose "It sends the {m:role} on its way to {next:square}"
    say hint "Find a better square for a piece"
}

/// A piece goes where it has next to no squares, and stays there.
idea offside weight 27 {
    let m = played(0)
    m.role == knight or m.role == bishop, m.gain == 0, m.to in edge_squares, new_scope(m) <= 2
    new_scope(m) + 2 <= scope(m.from), played(2).from != m.to, played(4).from != m.to
    shows stands(m.to) at 1
    say concession "It puts the {m:role} out of play"
    say fault "Misplacing pieces"
}

/// Their knight gets to a square from which no pawn can chase it.
idea concededOutpost weight 37 {
    turn in 1..2
    let hop = their_move(turn)
    hop.role == knight, hop.to in rank(3..4) & file(2..7), not takes_on(our_move(turn), hop.to), hop.gain == 0
    at 2 * turn { hop.to in our_holes }, hop.to in attacks(played(0).from) or not hop.to in our_holes
    shows stands(hop.to) at 2 * turn
    say concession "It gives up {hop:square} to the knight, which no pawn can chase from there"
    say fault "Letting pieces into the position"
}

/// Two bishops against one, or none.
idea bishopPair weight 30 {
    count(us & bishops) == 2, count(them & bishops) < 2, at calm_ply { count(us & bishops) == 2 }
    shows stands(us & bishops)
    say standing "{us} has the bishop pair"
}

/// A knight stands on an outpost.
idea strongKnight weight 28 {
    man in us & knights & outposts & attacks(us & pawns) & rank(5..6)
    shows attacks(us & pawns, man)
    say standing "{us} has a strong knight on {man:square}, which no pawn can chase"
}
