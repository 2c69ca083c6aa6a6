group Material

/// Their queen guards a square beside her king. If she took back there, a bishop could pin her.
pattern Snare(spot: Square, guard: ManSq, pin: Move) {
    guard in them & queens
    spot in around(their_king) & attacks(guard) & attacks(us & rooks)
    pin in moves from bishops to beyond(their_king, spot)
    spot in hits(pin)
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2nBP1P/6RK w - -" matches (g6, h6, Bh5)
    // From f1 the bishop has no way to h5.
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2n1P1P/5BRK w - -" matches nothing
}

/// Attack the pawn behind the snare once more. If it steps in, the rook takes it and the queen is caught.
plan DriveIntoSnare cost -60 {
    Snare(spot, guard, pin)
    target in forward(spot) & them & pawns
    hunter in backers(spot) & rooks
    press in moves from queens
    target in hits(press), profit(press) >= 0
    play press
    on move(target, spot): TryToWin(move(hunter, spot)) {
        on move(guard, spot): TryToWin(pin)
    }
    otherwise: TryToWin(move(hunter, target))
    say "It attacks the {target} again, which cannot step to {spot} without drawing the queen into a pin"
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2nBP1P/6RK w - -" matches (Qh8)
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2n1P1P/5BRK w - -" matches nothing
}
