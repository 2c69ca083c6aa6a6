define some_ranks = 1..3
