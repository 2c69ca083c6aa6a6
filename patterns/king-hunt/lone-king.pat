// The elementary mate: a rook or queen shuts the lone king in a box, and our king helps to make the box smaller.
group KingHunt

/// The size of the box that the rank and file of a square shut their king in; the whole board if it is on one of them.
define box(fence: Square) = if fence.file == their_king.file or fence.rank == their_king.rank then 64 else
    (if their_king.file < fence.file then fence.file - 1 else 8 - fence.file) *
    (if their_king.rank < fence.rank then fence.rank - 1 else 8 - fence.rank)

/// Whether the fence stands between the kings, with ours on `post`.
define divides(fence: Square, post: Square) = (fence.file - post.file) * (fence.file - their_king.file) < 0 or
    (fence.rank - post.rank) * (fence.rank - their_king.rank) < 0

/// Whether their king can come at the fence before ours, on `post`, can guard it.
define is_in_reach(fence: Square, post: Square) =
    distance(post, fence) > distance(their_king, fence)

/// The corner of the box that is next to the fence.
define gate(fence: Square) = only(cornering(fence) &
    file(if their_king.file < fence.file then fence.file - 1 else fence.file + 1) &
    rank(if their_king.rank < fence.rank then fence.rank - 1 else fence.rank + 1))

/// The steps of a rook's walk between two squares.
define blocks(a: Square, b: Square) = max(a.file - b.file, b.file - a.file) +
    max(a.rank - b.rank, b.rank - a.rank)

/// The piece that does the fencing. With two, there are quicker ways.
pattern Fence(man: ManSq) {
    seeking_mate, them == their_king
    man in only(us & (rooks | queens))
    example "8/8/8/3k4/8/8/8/R5K1 w - -" seeking "mate" matches (a1)
    // But not here. With a pawn to move, their king is not alone.
    example "8/p7/8/3k4/8/8/8/R5K1 w - -" seeking "mate" matches nothing
}

/// A move of the technique, with the place that it takes among the others: the lower, the sooner it is played.
/// This one: mate next move, whatever they do.
pattern Technique(m: Move, place: Number) {
    Fence(_), their_king in edge_squares, distance(our_king, their_king) <= 3
    m in moves
    after m { some { reply in moves }, all reply in moves { after reply { some { mate in checks,
        mates(mate) } } } }
    let place = 0
    example "7k/8/5K2/8/8/8/8/R7 w - -" seeking "mate" matches (Kg6, 0), (Kf7, 0)
    // But not here. Our king is too far off.
    example "7k/8/8/8/8/8/8/R3K3 w - -" seeking "mate" matches nothing
}

/// Make the box smaller, if the fence is safe there.
extend pattern Technique(m: Move, place: Number) {
    Fence(man)
    m in moves from man
    box(m.to) < box(man), box(m.to) >= 2, not gives_check(m)
    if man in queens then not m.to in ring or distance(our_king, m.to) == 1
        else divides(m.to, our_king) and not is_in_reach(m.to, our_king)
    after m { some { reply in moves } }
    let place = 10 + box(m.to)
    example "8/8/8/3k4/8/5K2/8/5R2 w - -" seeking "mate" includes (Re1, _)
    // But not here. The box is as small as it can be.
    example "7k/8/6R1/6K1/8/8/8/8 w - -" seeking "mate" matches nothing
}

/// Or else bring the king nearer to the corner of the box.
extend pattern Technique(m: Move, place: Number) {
    Fence(man)
    box(man) < 64
    m in moves from our_king
    let goal = if man in queens then their_king else gate(man)
    blocks(m.to, goal) < blocks(our_king, goal)
    man in queens and not man in ring or not is_in_reach(man, m.to)
    man in queens or divides(man, m.to) or
        distance(m.to, their_king) == 2 and blocks(m.to, their_king) == 2 and
        distance(m.to, man) == 1
    box(man) > 2 or not m.to in edge_squares
    after m { some { reply in moves } }
    let place = 80 + blocks(m.to, goal)
    example "7k/8/6R1/8/5K2/8/8/8 w - -" seeking "mate" includes (Kf5, _)
    // But not here. The rook has no box to keep.
    example "7k/8/8/8/5K2/8/7P/7R w - -" seeking "mate" matches nothing
}

/// Or else wait with the king, so that theirs has to step back.
extend pattern Technique(m: Move, place: Number) {
    Fence(man)
    box(man) < 64
    m in moves from our_king
    distance(m.to, man) <= distance(our_king, man), not is_in_reach(man, m.to), divides(man, m.to)
    box(man) > 2 or not m.to in edge_squares
    after m { some { reply in moves } }
    let place = 100 + blocks(m.to, their_king)
    example "8/8/4k3/3R4/4K3/8/8/8 w - -" seeking "mate" includes (Kd4, _)
    // The king may not leave the rook to be taken.
    example "8/8/4k3/3R4/4K3/8/8/8 w - -" seeking "mate" excludes (Ke3, _)
}

/// Or else bring the fence next to our king's rank or file, on the side of theirs.
extend pattern Technique(m: Move, place: Number) {
    Fence(man)
    m in moves from man to everywhere
    not gives_check(m), distance(m.to, their_king) > 2 or distance(m.to, our_king) == 1
    after m { some { reply in moves } }
    let place = 120 + (if divides(m.to, our_king) then 0 else 20) + blocks(m.to, our_king)
    example "8/8/8/3k4/8/8/8/R5K1 w - -" seeking "mate" includes (Rf1, _)
    // The rook does not go where the king can get at it.
    example "8/8/8/3k4/8/8/8/R5K1 w - -" seeking "mate" excludes (Ra5+, _)
}

/// The technique needs no search: its first choice is nearly always good enough.
plan Confine free {
    Technique(m, place)
    not some { Technique(_, sooner), sooner < place }
    play m
    say minor "It closes in on the king"
    say hint "Shut the king in a box, and bring your own"
    example "7k/8/5K2/8/8/8/8/R7 w - -" seeking "mate" includes (Kg6), (Kf7)
    // But not here. With a pawn to move, their king is not alone.
    example "7k/p7/5K2/8/8/8/8/R7 w - -" seeking "mate" matches nothing
}
