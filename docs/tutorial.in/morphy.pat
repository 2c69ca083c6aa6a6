group KingHunt

/// Our queen can offer herself to the pawn in front of their king, and a rook is ready to use the file.
pattern Wedge(offer: Move, shield: ManSq, check: Move) {
    shield in backward(their_king) & them & pawns
    offer in moves from queens to attacks(shield)
    any(backers(offer.to) & bishops)
    check in moves from rooks to behind(shield)
    example "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - -" matches (Qf6, g7, Rg4)
    // With the rook on e1 there is no way to the g-file.
    example "r4rk1/pp3ppp/2p5/q2bB3/8/bPP2QPP/P4PB1/R3R1K1 w - -" matches nothing
}

/// If the pawn takes, the rook drives the king into the corner and the bishop mates. If not, the queen does.
plan MorphySacrifice cost -20 {
    Wedge(offer, shield, check)
    play offer
    on shield: TryToMate(check)
    otherwise: TryToMate(move(offer.to, shield))
    say "If the {shield} takes the queen, {check} uses the open file"
    example "r4rk1/pp3ppp/2p5/q2bB3/4R3/bPP2QPP/P4PB1/R5K1 w - -" matches (Qf6)
    example "r4rk1/pp3ppp/2p5/q2bB3/8/bPP2QPP/P4PB1/R3R1K1 w - -" matches nothing
}
