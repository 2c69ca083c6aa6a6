// Captures, trades, and looking after what is attacked.
group Positional

/// What has just been taken is taken back.
idea recapture weight 60 {
    let m = played(0)
    victim in m.to & last.to
    last.gain > 0
    shows attacks(m.from, victim)
    say purpose "It takes back with the {m:role}"
    say hint "Take back"
}

/// A capture that the other side never gets back.
idea extraMaterial weight 56 {
    let m = played(0)
    victim in m.to & them
    outcome > 0, calm_ply >= 3, not is_accepted or profit(m) > 0, last.to != victim or last.gain == 0
    shows attacks(m.from, victim)
    say purpose "It takes the {victim}, and {them} does not get it back"
    say hint "See what you can take"
}

/// An attacked piece steps away.
idea retreat weight 50 {
    let m = played(0)
    man in m.from & en_prise & pieces
    m.gain == 0, not is_sacrifice(m), not is_accepted
    shows attacks(them, man)
    say purpose "It takes the {man:role} out of attack"
    say hint "One of your pieces is attacked"
}

/// An attacked man is given a guard.
idea protection weight 49 {
    let m = played(0)
    man in en_prise & hits(m) - m.from
    is_settling, after m { danger(man) == 0 }
    shows attacks(m.to, man) at 1
    say purpose "It protects the {man}, which was under attack"
    say hint "Something of yours needs a guard"
}

/// A man that may come under fire is given a guard in good time.
idea overprotection weight 17 {
    let m = played(0)
    man in us & hits(m) & their_cover - attacks(m.from) - m.from - kings
    is_settling
    shows attacks(m.to, man) at 1
    say purpose "It gives the {man} another guard"
    say hint "Make your position safer"
}

/// A check has to be met.
idea outOfCheck weight 15 {
    checker in checkers
    shows attacks(checker, our_king)
    say purpose "It meets the check from the {checker}"
}

/// The side that is ahead trades pieces, or offers to.
idea simplifying weight 38 {
    let m = played(0)
    balance >= 1, m.role != pawn, m.role != king, outcome >= 0, last.gain == 0
    other in (m.to | hits(m)) & them & pieces
    value(other) == value(m.from), other == m.to and is_accepted or m.gain == 0 and other.role == m.role
    shows stands(m.from | other)
    say purpose "It goes for a trade of pieces, which helps the side that is ahead"
    say hint "You are ahead, so look for a trade"
}

/// A bishop that its own pawns hem in is given for a better piece.
idea tradingBadBishop weight 39 {
    let m = played(0)
    m.role == bishop, count(us & pawns & colour(m.from)) >= count(us & pawns - colour(m.from)) + 2
    other in m.to & them & minors | hits(m) & them & bishops
    other != m.to or is_accepted
    shows stands(m.from | us & pawns & colour(m.from) & wide_centre)
    say purpose "It goes to trade the bad bishop, which {us}'s own pawns hem in, for the {other}"
    say hint "Trade your worst piece"
}

/// A well placed piece of theirs is taken off, or offered a trade.
idea tradingActivePiece weight 37 {
    let m = played(0)
    other in (m.to | hits(m)) & them & pieces & rank(1..5)
    value(other) == value(m.from), other == m.to and is_accepted or m.gain == 0 and other.role == m.role
    other in wide_centre | rank(1..4), last.gain == 0
    shows stands(other)
    say purpose "It challenges the {other}, one of {them}'s best pieces"
    say hint "Trade off an active enemy piece"
}

/// A knight is given for one of two bishops.
idea winningBishopPair weight 36 {
    let m = played(0)
    m.role == knight, m.victim == bishop, count(us & bishops) == 2, at calm_ply { count(us & bishops) == 2 }
    shows stands(us & bishops)
    say purpose "It trades a knight for a bishop, and leaves {us} with the bishop pair"
    say hint "Think about which minor pieces to keep"
}

/// A trade that a pawn has to answer.
idea damagingPawns weight 40 {
    let m = played(0)
    m.gain > 0, is_accepted, played(1).role == pawn, profit(m) >= 0, not takes_on(played(2), m.to)
    let before = count(frail(them))
    at 2 { m.to in frail(them) | ahead(them & pawns), count(frail(them)) > before }
    shows stands(m.to) at 2
    say purpose "It makes a pawn take back, which leaves {them} with weak pawns on the {m:file}-file"
    say hint "Spoil the other side's pawns"
}

/// Any other even trade.
idea trade weight 12 {
    let m = played(0)
    other in (m.to | hits(m)) & them
    value(other) == value(m.from), other == m.to or m.gain == 0 and other.role == m.role and not other in pawns
    let twin = only(other & men(m.role))
    shows stands(m.from | other)
    say purpose "It goes for a trade of {twin:role}s"
    say purpose "It trades the {m:role} for the {other}"
    say hint "Think about a trade"
}

/// A piece that was offered a trade steps away.
idea avoidingTrade weight 24 {
    let m = played(0)
    is_settling, m.role != pawn, m.role != king, not m.from in en_prise
    other in guards(m.from) & pieces
    value(other) == value(m.from), not m.to in attacks(other)
    shows attacks(other, m.from)
    say purpose "It keeps the {m:role} on the board, where {them} could have traded it"
    say hint "Keep the pieces on"
}

/// Material is lost, and does not come back.
idea lostMaterial weight 51 {
    calm_ply >= 3, outcome < 0
    turn in 1..2
    let take = their_move(turn)
    take.gain > 0, not takes_on(our_move(turn), take.to) or take.gain > our_move(turn).gain + our_move(turn - 1).gain
    not takes_on(our_move(turn - 1), take.to) or take.gain > our_move(turn - 1).gain
    let small = if outcome == -1 and take.victim == pawn then take else played(-9)
    shows attacks(take.from, take.to) at 2 * turn - 1
    say concession "It gives up a pawn to {small}, and gets too little for it"
    say concession "It costs material in the play that follows, starting with {take}"
    say fault "Giving up material for too little"
}

/// One of two bishops goes for a knight.
idea lostBishopPair weight 30 {
    count(us & bishops) == 2, outcome == 0, count(pawns) <= 14
    played(0).role == bishop and played(0).victim == knight and is_accepted or
        played(1).role == knight and played(1).victim == bishop
    at calm_ply { count(us & bishops) == 1, count(them & bishops) == 2 }
    shows stands(them & bishops)
    say concession "It leaves {them} with the bishop pair"
    say fault "Making poor trades"
}

/// The last pieces come off, and the kings and pawns are not ours to hold.
idea badPawnEnding weight 52 {
    any(pieces), calm_ply >= 2, played(0).gain >= 3 or played(1).gain >= 3
    at min(calm_ply, 3) { none(pieces) }
    shows stands(pieces)
    say concession "It lets the last pieces come off, and the pawn ending is not as good"
    say fault "Making poor trades"
}

/// The queens come off while ours was the one that had something to attack.
idea queenTrade weight 34 {
    count(queens) == 2, played(0).victim == queen or played(1).victim == queen, outcome == 0
    at min(calm_ply, 3) { none(queens) }
    count(besiegers) >= 2 or balance < 0
    shows stands(queens)
    say concession "It lets the queens come off, which suits {them}"
    say fault "Making poor trades"
}

/// One side has more.
idea materialLead weight 50 {
    balance >= 1, outcome >= 0
    let extra = gather man { man in us - kings, count(us & men(man.role)) > count(them & men(man.role)) }
    shows stands(extra)
    say standing "{us} is ahead in material"
}
