// A player looks one move past a forcing one: "I check, he must go there, and then I have this."
group ForcedReplies

/// A reply that they can hardly avoid: one that meets a check or a threat, or takes back.
pattern Answer(m: Move, reply: Move) {
    m in checks
    after m { reply in moves }
    // The check leaves the king one square.
    example "6k1/5pp1/7p/8/8/8/8/R5K1 w - -" matches (Ra8+, Kh7)
    // But not here. The rook has no check.
    example "6k1/5ppp/8/8/8/8/8/5RK1 w - -" matches nothing
}

/// A threat of mate leaves only the few replies that parry it.
extend pattern Answer(m: Move, reply: Move) {
    ThreatenMateInOne(m)
    ForcedReply(m, reply)
    // Lichess puzzle 00Kd8: Kg3 threatens Rd1#.
    example "3R4/3P4/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches (Kg3, Kf1), (Kg3, Re8)
    // But not here. The rook on e7 could block on e1, so Kg3 threatens no mate.
    example "8/3PR3/8/5p2/5kPp/8/3r2P1/6K1 b - -" matches nothing
}

/// A capture is answered by taking back, or by taking as much elsewhere.
extend pattern Answer(m: Move, reply: Move) {
    seeking_gain
    m in captures
    not gives_check(m)
    let wins = profit(m) >= need
    after m {
        reply in moves
        reply.to == m.to or wins and (reply.gain > 0 or gives_check(reply))
    }
    // The pawn takes back.
    example "6k1/8/4p3/3n4/8/8/8/3R2K1 w - -" matches (Rxd5, exd5)
    // But not here. Nothing guards the knight, so there is no recapture.
    example "6k1/8/8/3n4/8/8/8/3R2K1 w - -" matches nothing
}

/// A heavy attack is most simply met by a capture: of the attacker, or by a piece that is attacked.
extend pattern Answer(m: Move, reply: Move) {
    seeking_gain
    Attack(m, targets)
    m.gain == 0, not gives_check(m), count(targets) >= 2 or any(targets & worth(5)) or m.role == pawn or
        Trap(m, _)
    after m { reply in captures from targets | guards(m.to) }
    // The pawn forks two knights, and the rook can take it.
    example "3r2k1/8/2n1n3/8/3P4/8/8/6K1 w - -" matches (d5, Rxd5)
    // But not here. Nothing can take the pawn that forks.
    example "6k1/8/2n1n3/8/3P4/8/8/6K1 w - -" matches nothing
}

/// A forced reply that lets in mate.
pattern MateFollows(m: Move, reply: Move, mate: Move) {
    Answer(m, reply)
    gives_check(m) or reply.to == m.to or ThreatenMateInOne(m)
    after m { after reply { mate in checks, mates(mate) } }
    // Morphy - Duke of Brunswick and Count Isouard, Paris 1858: the knight must take, and opens the file.
    example "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -" includes (Qb8+, Nxb8, Rd8#)
    // With no bishop on g5, the king would take the rook on d8.
    example "4kb1r/p2n1ppp/4q3/4p3/4P3/1Q6/PPP2PPP/2KR4 w k -" excludes (Qb8+, _, _)
}

/// A forced reply that leaves enough to be taken.
pattern GainFollows(m: Move, reply: Move, take: Move, prize: Number) {
    seeking_gain
    Answer(m, reply)
    not MateFollows(m, reply, _)
    let owed = max(need - m.gain + reply.gain, 1)
    after m { after reply { take in captures to worth(owed), let prize = profit(take), prize >= owed } }
    // If the king takes the bishop, it leaves its queen.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" includes (Bxf7+, Kxf7, Qxd8, 9)
    // With a rook on a8 to guard the queen, taking her is only a trade.
    example "r2qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" excludes (Bxf7+, Kxf7, _, _)
}

/// A new queen is as good as a capture.
extend pattern GainFollows(m: Move, reply: Move, take: Move, prize: Number) {
    seeking_gain, any(us & pawns & rank(7))
    Answer(m, reply)
    after m { after reply { take in moves from pawns & rank(7), let prize = profit(take), prize >= 5 } }
    // If the rook takes ours, the pawn queens.
    example "r5k1/P7/8/8/8/8/8/1R4K1 w - -" includes (Rb8+, Rxb8, axb8=Q+, 13)
    // But not here. The pawn is still two steps from queening.
    example "r5k1/8/P7/8/8/8/8/1R4K1 w - -" matches nothing
}

/// A forced reply that leaves a strong check: it cannot be taken, and it forks or leaves the king little room.
pattern CheckFollows(m: Move, reply: Move, check: Move, room: Number, prize: Number) {
    Answer(m, reply)
    gives_check(m) or reply.to == m.to or ThreatenMateInOne(m)
    not MateFollows(m, reply, _)
    after m {
        after reply {
            Check(check, exits, stoppers)
            profit(check) >= 0 or DiscoveredCheck(check, _) or none(exits - check.to) and check.gain > 0
            let room = count(exits | stoppers)
            let prize = check.gain + value(hits(check) & them - kings &
                (worth(value(check.from) + 1) | loose))
            room <= 2 or prize >= 3
        }
    }
    // The king takes the rook, and the knight forks it and the queen.
    example "3q2k1/5p2/8/6N1/8/8/8/6KR w - -" includes (Rh8+, Kxh8, Nxf7+, _, 10)
    // From d7 the queen guards f7, so the knight's check would lose it.
    example "6k1/3q1p2/8/6N1/8/8/8/6KR w - -" excludes (Rh8+, Kxh8, Nxf7+, _, _)
}

/// How many answers to a move lose neither the king nor enough material at once.
define loose_ends(m: Move) =
    count { Answer(m, reply), not MateFollows(m, reply, _), not GainFollows(m, reply, _, _) }

/// Force a reply that lets in mate. The fewer other replies there are, the better.
plan Overstretch {
    MateFollows(m, reply, mate)
    let others = loose_ends(m)
    likelier nothing_else if others == 0
    unlikelier other_replies per min(others, 3)
    expects at most value(king)
    play m
    on reply: TryToMate(mate)
    // Anderssen - Kieseritzky, London 1851, the Immortal Game: Qf6+ Nxf6 Be7#.
    example "r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w - -" includes (Qf6+)
    // But not here. The rook must take on e8, but we have no second rook to mate with.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" matches nothing
}

/// Force a reply that leaves something behind.
plan Exact {
    GainFollows(m, reply, take, prize)
    let others = loose_ends(m)
    likelier nothing_else if others == 0
    unlikelier other_replies per min(others, 3)
    likelier prize per min(prize, 9)
    unlikelier was_there_already if take.to in hung
    expects at most m.gain - reply.gain + prize
    play m
    on reply: TryToWin(take)
    // If the king takes the bishop, it leaves its queen.
    example "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" includes (Bxf7+)
    // With a rook on a8 to guard the queen, the sacrifice leads only to a trade.
    example "r2qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -" need 3 excludes (Bxf7+)
}

/// Force a reply, and keep the initiative with a check.
plan KeepChecking {
    CheckFollows(m, reply, check, room, prize)
    let others = count {
        Answer(m, other)
        not MateFollows(m, other, _), not GainFollows(m, other, _, _), not CheckFollows(m, other, _, _, _)
    }
    likelier nothing_else if others == 0
    unlikelier room per min(room, 3)
    likelier forks_enough if m.gain - reply.gain + prize >= need
    unlikelier without_check if not gives_check(m)
    play m
    on reply: TryToMate(check)
    // The king takes the rook, and the knight checks on f7.
    example "3q2k1/5p2/8/6N1/8/8/8/6KR w - -" includes (Rh8+)
    // But not here. The rook is taken on e8, and we have nothing left to check with.
    example "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 w - -" matches nothing
}

/// When every reply that meets a check or a threat lets in mate, no sacrifice is too great. This is seen and
/// not guessed, so its number is left out of the fit.
toll Certainty(m: Move) {
    ply == 0
    MateFollows(m, _, _)
    all Answer(m, reply) { MateFollows(m, reply, _) }
    gives_check(m) or ThreatenMateInOne(m)
    cost -200
    // Win at Chess, 1: whatever stops Qh7 lets the knight mate.
    example "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - -" includes (Qg6)
    // Nf7+ has one reply, Kg8, but the mate is still three moves away.
    example "2r4k/6pp/8/6N1/8/1Q6/5PPP/6K1 w - -" matches nothing
}
