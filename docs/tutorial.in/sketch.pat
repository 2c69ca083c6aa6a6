group KingHunt

/// Our queen can offer herself to the pawn in front of their king.
pattern Wedge(offer: Move, shield: ManSq) {
    shield in backward(their_king) & them & pawns
    offer in moves from queen to attacks(sheild)
}
