group Material

/// Their queen guards a square beside her king, and a rook of ours attacks it.
pattern Snare(spot: Square, guard: ManSq) {
    guard in them & queen
    spot in around(their_king) & attacks(gaurd) & attacks(us & rooks)
}
