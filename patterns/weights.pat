// Written by `wherefore fit`. Ten more is half as likely.

weights Advance {
    cost +7
    follow_up +44
    to_the_sixth -19
    to_the_seventh -13
    road_is_blocked +29
    road_is_watched +17
    last_square_is_ours -12
    their_pieces +6
    is_taken +40
    when_all_in +13
}

weights Aftermath {
    one_reply -10
    replies +3
    is_taken +17
    threatens_enough -5
    safe_and_enough -2
}

weights AnyCapture {
    cost +49
}

weights AnyCheck {
    cost +54
}

weights AnyMove {
    cost +74
}

weights Attract {
    cost +49
    follow_up -1
    with_check -2
    king_is_involved -25
    others_can_take +39
    knight_fork -24
    taker_takes_again +42
    takes_a_piece -25
    is_an_offer -23
    falls_short +51
}

weights BreakThrough {
    cost +35
    follow_up +2
    rank_of_the_pawn -17
    their_pieces +8
    king_is_too_far -18
    by_the_pawn_itself +17
    when_all_in +8
}

weights BringUp {
    cost +38
    covers_a_flight -3
    doubles_the_fire -13
    hits_an_unguarded_square -9
    was_there_already +29
    opens_a_line -15
    by_the_queen -14
    by_a_pawn +5
    queen_is_near -8
    distance +3
    flights +4
    when_all_in -2
    defenders +4
}

weights ChaseGuard {
    cost +32
    follow_up +42
    the_king -12
    the_queen -8
    only_a_pawn +5
    falls_short +0
}

weights CheckAndPush {
    cost +52
    follow_up +25
    on_the_seventh -14
    is_taken +5
    when_all_in +5
}

weights CheckAndRegroup {
    cost +50
    falls_short +9
}

weights CheckLater {
    cost +3
    falls_short +20
}

weights Clear {
    cost +43
    follow_up +9
    with_check -1
    room +4
    blow_forks -4
    queen_follows -12
    is_an_offer -7
}

weights CloseNet {
    cost +19
    follow_up +26
}

weights Continuity {
    uses_their_opening -3
    king_has_moved -2
    after_a_sacrifice -1
    quiet_after_a_sacrifice +6
    previous_was_quiet +3
}

weights Corner {
    cost -21
    follow_up +30
    parries +5
    no_parry -20
    checking_parries +6
    not_mate +32
}

weights Counterattack {
    cost +40
    is_taken +16
}

weights Countercheck {
    cost +12
    is_taken +45
    with_an_attack -4
}

weights Cover {
    cost +36
    is_taken +25
    closes_the_line -10
    target_is_too_dear +20
    by_the_king +8
    against_a_check -11
    attacks_the_threatener -4
    with_a_threat -7
    something_else_hangs +10
}

weights CutOff {
    cost +47
    falls_short +13
}

weights Deflect {
    cost +41
    follow_up +35
    with_check -21
    still_guards +41
    others_can_take +37
    is_an_offer -31
    the_king -15
    falls_short +37
}

weights DeflectGuard {
    cost +41
    follow_up +1
    follow_up_2 +1
    other_parries +4
}

weights DeflectLater {
    cost +45
    follow_up +0
    falls_short +0
}

weights Demolish {
    cost +98
    queen_in_reserve -43
    takes_a_pawn -2
    a_pawn_must_retake -18
    backed_up -21
    is_an_offer -40
    guards +19
}

weights Desperado {
    cost +75
    as_much_hangs -25
    value_taken -4
    is_an_offer -7
}

weights Discover {
    cost +62
    follow_up +13
    with_check -58
    with_a_second_attack -33
    with_a_capture -9
    booty -2
    is_an_offer -16
    target_takes_first +21
    falls_short +33
}

weights DiscoverCheck {
    cost +84
    double_check -5
    value_attacked -8
    is_an_offer -2
    covers_a_flight -5
    checker_hangs +7
}

weights Double {
    cost +46
    follow_up +25
    one_guard -23
}

weights DoubleAttack {
    cost +16
    follow_up +18
    with_check -13
    is_taken +50
    taker_is_pinned -9
    only_a_pawn +31
    second_is_guarded +14
    by_the_queen +2
    by_a_knight -14
    by_a_pawn -24
    falls_short +23
}

weights Endgame {
    they_have_a_queen +2
    their_pawn_is_near +5
    neglects_our_pawn +3
    hits_a_loose_man -7
    makes_a_passer -19
    king_guards_a_pawn -6
    shoulders_their_king -10
    rook_behind_the_pawn -16
    goes_back +1
    queens_first -14
    pawn_is_caught +19
    king_heads_for_their_pawn -1
    keeps_pushing -9
    keeps_walking -11
}

weights Escort {
    cost +42
    follow_up +32
    on_the_seventh -27
    takes_a_stopper -26
    cuts_off_a_stopper -3
    blocks_its_own_pawn +23
    stoppers +3
    is_taken +3
    when_all_in +19
}

weights Evade {
    cost -14
    with_a_capture -4
    king_moves +8
    other_ways +4
    something_hangs -5
}

weights Exact {
    cost +30
    follow_up +1
    nothing_else -12
    other_replies +24
    prize -1
    was_there_already +9
    falls_short +1
}

weights Exchange {
    cost +27
    backed_up -13
    two_guards +35
}

weights GreekGift {
    cost +15
    follow_up -6
}

weights Habit {
    underpromotes +53
    knight_with_check -30
    takes_the_last_mover -6
    queen_moves +6
    pawn_moves -2
}

weights Harass {
    cost +37
    follow_up +21
    booty -1
    only_a_pawn +14
    retreats +7
    falls_short +17
}

weights Hunt {
    cost +70
    is_taken +8
}

weights InBetween {
    cost +67
    follow_up +31
    is_taken +3
    with_a_capture -40
    checker_was_hanging -36
    profit -3
    falls_short +54
}

weights Initiative {
    always -15
    gives_up_a_piece +4
    gives_up_the_queen +15
    wins_on_the_spot -9
    when_seeking_mate -3
    six_short +2
    twelve_short +4
    same_man_again +3
    goes_back +44
    double_check -2
}

weights Interfere {
    cost +30
    follow_up +25
    unsupported +14
    falls_short +0
}

weights Interpose {
    cost +6
    is_taken +11
    value_of_the_blocker +1
    attacks_the_checker -5
    saves_the_blocker -3
}

weights InvadeBackRank {
    cost +36
    backed_up -50
    guards +17
    with_check -3
}

weights KeepChecking {
    cost +54
    follow_up +17
    nothing_else -48
    room +3
    forks_enough -5
    without_check +26
}

weights LeaveBare {
    cost +10
}

weights Lesson {
    same_reply_stands +3
    reply_is_gone -8
}

weights LiftAndSwing {
    cost +60
    follow_up +17
    by_the_queen -8
    when_all_in -12
}

weights LureKing {
    cost +47
    follow_up +27
    next_check_is_guarded +14
    next_check_is_loose +17
    queen_follows -19
    others_can_take +15
    room +14
}

weights MakePasser {
    cost +60
    follow_up +5
    rank -20
    their_pieces +11
    when_all_in +9
}

weights March {
    cost +24
    pieces_remain +12
    comes_nearer -16
    goes_away +13
    distance +8
    faces_their_king -5
    takes_the_opposition -6
    goes_forward -6
    when_all_in +12
}

weights MateAndMan {
    cost +51
    follow_up +10
    only_a_pawn +1
    falls_short +0
}

weights MateLater {
    cost +54
    falls_short +20
}

weights OfferTrade {
    cost +34
    with_check -14
    leaves_a_passer -18
    they_have_a_passer +4
}

weights OpenLine {
    cost +43
    follow_up +27
    with_check -2
    with_a_capture -24
    point_is_guarded +20
    point_is_backed_up -19
    others_can_take +18
}

weights Overload {
    cost +47
    follow_up +18
    stops_mate -3
    takes_nothing +9
    falls_short +11
}

weights Overstretch {
    cost -12
    follow_up +20
    nothing_else -24
    other_replies +22
    falls_short +20
}

weights PawnLever {
    cost +37
    fixes_a_pawn -11
    with_a_capture -34
}

weights Perpetual {
    cost +12
    is_taken +25
    goes_back -20
}

weights PhilidorsLegacy {
    follow_up -20
    follow_up_2 -2
    follow_up_3 +1
    knight_can_be_taken +41
    falls_short +20
}

weights PileOn {
    cost +34
    follow_up +21
    by_a_lesser_man -16
    only_a_pawn +23
    is_taken +10
    no_guard_to_spare -9
    falls_short +13
}

weights PinDown {
    cost +32
    follow_up +33
    by_a_lesser_man -50
    front_is_weak -9
    is_taken +35
    front_takes_first +12
    falls_short +17
}

weights PinGuard {
    cost +40
    follow_up +20
    to_the_king -8
    falls_short +2
}

weights Pressure {
    no_room -3
    king_takes +5
    besiegers_when_all_in -1
    queen_in_reserve -1
    something_else_hangs +6
    queen_can_stop_it +5
}

weights Promote {
    cost +50
    is_taken +24
}

weights Prospects {
    enough_after_their_capture -6
    two_threats -2
    two_threats_and_safe -8
    keeps_the_gain -2
    keeps_it_with_a_threat -8
    something_hangs +4
    loss +2
    still_owed +1
}

weights Pursue {
    cost +54
    by_the_queen -11
    drives_to_the_edge -22
}

weights Queen {
    cost -2
    is_taken +24
}

weights Race {
    cost +56
    passed_but_slow +21
    rank_of_the_passer -7
    is_taken +2
    with_an_attack -10
    in_a_pawn_ending -20
    keeps_pushing -12
}

weights RemoveGuard {
    cost -8
    follow_up +31
    with_check -1
    retaker_guards_too +15
    two_guards +3
    blow_takes_nothing +12
    is_an_offer -3
    retaker_takes_over +15
    falls_short +14
}

weights RemoveGuardLater {
    cost +40
    follow_up +40
    falls_short +0
}

weights Retry {
    cost +9
    with_check -14
    was_enough -1
}

weights Run {
    cost +19
    follow_up +24
    they_have_a_piece +24
}

weights SaveWithThreat {
    cost +62
    two_men_hang -6
    falls_short +18
}

weights SecondWave {
    cost +47
    follow_up +20
}

weights SeekStalemate {
    cost +0
    is_an_offer -20
}

weights Seesaw {
    follow_up +16
    follow_up_2 +0
}

weights SelfBlock {
    cost +38
    follow_up +1
    with_check -3
}

weights Shadow {
    cost +39
    comes_nearer -7
    goes_away +3
    faces_their_king -9
    attacks_or_guards -7
    has_pieces +10
    keeps_walking -8
}

weights Shortfall {
    always +14
    six_short +4
    ten_short +7
    takes_too_little +10
}

weights Sidestep {
    cost +61
    king_steps -6
    gives_air -10
}

weights Simplify {
    cost -19
    a_pawn_then_runs -3
    is_taken +21
}

weights Skewer {
    cost +0
    follow_up +15
    through_the_king -10
    is_taken +54
    falls_short +25
}

weights SkewerKing {
    cost +35
    follow_up +27
    is_taken +23
    king_was_its_guard -23
    falls_short +19
}

weights Smother {
    cost -44
    follow_up +5
}

weights StepAside {
    cost +15
    leaves_a_man_unguarded +3
}

weights StopPasser {
    cost +41
    pawn_is_far +2
    road_is_watched +13
    attacks_the_pawn -6
    pawn_has_just_moved -8
}

weights Strike {
    cost +5
    follow_up +14
    promotes -26
    two_guards +4
    falls_short +5
}

weights Take {
    cost +49
    takes_the_last_mover -16
    loses_by_it +14
    size_of_the_victim -3
    takes_the_threatener -4
    with_check -8
    leaves_more_hanging +10
    underpromotes +34
    wins_enough -9
    with_the_cheapest_man -14
    leaves_the_king +1
    takes_a_besieger -4
    out_of_check -13
}

weights TakeAndThreaten {
    cost +60
    follow_up +8
    is_taken +14
    wins_on_the_spot -32
    falls_short +9
}

weights TakeHung {
    cost +31
    a_dearer_man_hangs +35
    falls_short +2
}

weights Tempo {
    offers_a_piece +5
    offers_the_queen +1
    wins_on_the_spot -2
    takes_a_piece -19
    saves_the_mover -3
    when_seeking_mate +61
    retreats +11
    ignores_a_hung_piece +10
    hits_a_pinned_man -4
    mover_is_pinned +8
    own_king_is_exposed +4
    they_can_check +8
    stops_a_passer -5
    their_pawn_is_near +4
}

weights ThreatenMate {
    cost +16
    follow_up +48
    is_taken +19
    mover_mates -7
    mate_next_to_the_king -16
    when_all_in -7
    with_a_capture -1
    queen_can_guard +8
}

weights TrapPiece {
    cost +47
    follow_up +12
    is_taken +31
    the_queen -25
    by_a_lesser_man -40
    takes_its_attacker +7
    falls_short +18
}

weights Unblock {
    cost +49
    follow_up +4
    with_check -1
    is_taken +2
}

weights UsePin {
    cost +16
    follow_up +4
    other_guards +48
    value_taken -9
}

weights Wait {
    cost +37
    spare_moves +4
    with_a_pawn -23
    covers_a_flight -11
}

weights Withdraw {
    cost +56
    leaves_more_hanging +29
    with_a_threat -2
    to_a_guarded_square -14
    is_the_target -18
    leaves_a_man_unguarded +6
    guards_the_king -5
}

weights XRay {
    cost +41
    follow_up +5
    other_guards +6
    only_a_pawn +3
    falls_short +1
}
