define gap(a: Square, a: Square) = distance(a, a)
