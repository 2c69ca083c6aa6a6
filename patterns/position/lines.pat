// Files, diagonals and the seventh rank.
group Positional

/// A rook goes to a file that no pawn of ours blocks.
idea openFile weight 39 {
    let m = played(0)
    m.role == rook or m.role == queen and m.to.rank <= 3, m.to.file != m.from.file, m.gain == 0
    none(files_of(m.to) & us & pawns), m.role == rook or none(files_of(m.to) & pawns)
    not is_accepted or takes_on(played(2), m.to), m.to.rank <= 4, count(hits(m) & ahead(m.to)) >= 2
    let target = only(ahead(m.to) & them & pawns)
    shows attacks(m.to, hits(m) & ahead(m.to)) at 1
    say purpose "It puts the {m:role} on the half-open {m:file}-file, opposite the {target}"
    say purpose "It takes the open {m:file}-file"
    say hint "Find a file for a rook"
}

/// A second rook, or the queen, joins the first on its file.
idea doubling weight 40 {
    let m = played(0)
    m.role == rook or m.role == queen, is_settling, m.to.file != m.from.file, none(files_of(m.to) & us & pawns)
    partner in hits(m) & files_of(m.to) & us & rooks - m.from
    shows attacks(m.to, partner) at 1
    say purpose "It doubles with the {partner} on the open {m:file}-file"
    say hint "Double on a file"
}

/// A pawn leaves its file, by a capture now or in a moment, and a rook or queen stands there.
idea openingFile weight 43 {
    let m = played(0)
    m.role == pawn
    heavy in us & (rooks | queens) & behind(m.from)
    m.gain > 0 or is_accepted or played(2).from == m.to and played(2).gain > 0
    at min(plies, 3) { none(files_of(m.from) & us & pawns) }
    shows stands(heavy)
    say purpose "It opens the {heavy:file}-file for the {heavy:role}"
    say hint "Open a line"
}

/// A pawn steps out of a bishop's way.
idea openingDiagonal weight 35 {
    let m = played(0)
    m.role == pawn
    man in backers(m.from) & bishops
    let gained = attacks(man, occupancy(m)) - attacks(man) - us
    count(gained) >= 2
    shows attacks(man, gained) at 1
    say purpose "It opens a diagonal for the {man}"
    say hint "Open a line"
}

/// A bishop or the queen finds a long, clear diagonal.
idea openDiagonal weight 29 {
    let m = played(0)
    m.role == bishop or m.role == queen, is_settling
    let sweep = hits(m) & reach(bishop, m.to, occupancy(m)) - line(m.from, m.to) - us
    far in sweep & ahead(rank(4))
    distance(far, m.to) >= 4 or distance(far, m.to) == 3 and far in them, not any(beyond(m.to, far) & sweep)
    m.role == bishop or far in them | ring
    shows attacks(m.to, far) at 1
    say purpose "It puts the {m:role} on the open diagonal to {far:square}"
    say hint "Find a better diagonal"
}

/// A rook or queen gets among their pawns.
idea seventhRank weight 48 {
    let m = played(0)
    m.role == rook or m.role == queen, m.to in rank(7), not m.from in rank(7)
    not is_accepted or takes_on(played(2), m.to), any(rank(7) & them) or their_king in rank(8)
    shows stands(m.to) at 1
    say purpose "It brings the {m:role} to the seventh rank"
    say hint "Get a piece into the other side's position"
}

/// Their rook gets among our pawns.
idea invasion weight 40 {
    turn in 1..2
    let entry = their_move(turn)
    entry.role == rook or entry.role == queen, entry.to in rank(2), not entry.from in rank(2), entry.gain == 0
    not takes_on(our_move(turn), entry.to), turn == 1 or played(1).to == entry.from
    shows stands(entry.to) at 2 * turn
    say concession "It lets the {entry:role} in on {us}'s second rank, with {entry}"
    say fault "Letting pieces into the position"
}
