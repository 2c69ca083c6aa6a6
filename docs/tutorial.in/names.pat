group Themes

/// Their queen takes a rook, and a bishop at once pins her to the king.
theme snaredQueen weight 95 {
    n in 2..plies - 1
    played(n - 1).role == queen, played(n - 1).victim == rook
    played(n).role == bishop
    at n + 1 { any(pinned & them & queens) }
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2nBP1P/6RK w - -" line "Qh8 g6 Rxg6 Qxg6 Bh5" matches
    example "Q7/p2r1kpp/1p1rp2q/2p2p2/5P2/2P3R1/P2nBP1P/6RK w - -" line "Qh8 g6 Rxg6 hxg6 Qxh6"
        matches nothing
}
