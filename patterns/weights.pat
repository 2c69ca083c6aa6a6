// Written by `wherefore fit`. Ten more is half as likely.

weights Advance {
    cost +4
    follow_up +41
    to_the_sixth -20
    to_the_seventh -12
    road_is_blocked +32
    road_is_watched +16
    last_square_is_ours -12
    their_pieces +7
    is_taken +40
    when_all_in +15
}

weights Aftermath {
    one_reply -10
    replies +3
    is_taken +16
    threatens_enough -5
    safe_and_enough -2
}

weights AnyCapture {
    cost +45
}

weights AnyCheck {
    cost +51
}

weights AnyMove {
    cost +70
}

weights Attract {
    cost +43
    follow_up -7
    with_check -2
    king_is_involved -23
    others_can_take +39
    knight_fork -23
    taker_takes_again +41
    takes_a_piece -26
    is_an_offer -23
    falls_short +50
}

weights BreakThrough {
    cost +33
    follow_up +1
    rank_of_the_pawn -16
    their_pieces +8
    king_is_too_far -19
    by_the_pawn_itself +17
    when_all_in +11
}

weights BringUp {
    cost +35
    covers_a_flight -4
    doubles_the_fire -12
    hits_an_unguarded_square -9
    was_there_already +29
    opens_a_line -15
    by_the_queen -14
    by_a_pawn +5
    queen_is_near -8
    distance +3
    flights +3
    when_all_in -1
    defenders +4
}

weights ChaseGuard {
    cost +32
    follow_up +40
    the_king -12
    the_queen -10
    only_a_pawn +4
    falls_short +0
}

weights CheckAndPush {
    cost +50
    follow_up +20
    on_the_seventh -16
    is_taken +5
    when_all_in +5
}

weights CheckAndRegroup {
    cost +47
    falls_short +7
}

weights Clear {
    cost +39
    follow_up +9
    with_check -1
    room +4
    blow_forks -4
    queen_follows -13
    is_an_offer -4
}

weights CloseNet {
    cost +17
    follow_up +21
}

weights Continuity {
    uses_their_opening -4
    king_has_moved -2
    after_a_sacrifice -1
    quiet_after_a_sacrifice +5
    previous_was_quiet +2
}

weights Corner {
    cost -25
    follow_up +27
    parries +5
    no_parry -19
    checking_parries +6
    not_mate +33
}

weights Counterattack {
    cost +40
    is_taken +17
}

weights Countercheck {
    cost +11
    is_taken +44
    with_an_attack -3
}

weights Cover {
    cost +36
    is_taken +24
    closes_the_line -9
    target_is_too_dear +19
    by_the_king +9
    against_a_check -11
    attacks_the_threatener -3
    with_a_threat -8
    something_else_hangs +9
}

weights CutOff {
    cost +43
    falls_short +13
}

weights Deflect {
    cost +38
    follow_up +30
    with_check -21
    still_guards +40
    others_can_take +36
    is_an_offer -30
    the_king -13
    falls_short +36
}

weights DeflectGuard {
    cost +41
    follow_up +0
    follow_up_2 +0
    other_parries +3
}

weights Demolish {
    cost +98
    queen_in_reserve -43
    takes_a_pawn -2
    a_pawn_must_retake -19
    backed_up -20
    is_an_offer -42
    guards +20
}

weights Desperado {
    cost +70
    as_much_hangs -26
    value_taken -3
    is_an_offer -7
}

weights Discover {
    cost +60
    follow_up +11
    with_check -59
    with_a_second_attack -33
    with_a_capture -7
    booty -2
    is_an_offer -18
    target_takes_first +20
    falls_short +31
}

weights DiscoverCheck {
    cost +82
    double_check -9
    value_attacked -7
    is_an_offer -1
    covers_a_flight -8
    checker_hangs +5
}

weights Double {
    cost +43
    follow_up +22
    one_guard -23
}

weights DoubleAttack {
    cost +12
    follow_up +16
    with_check -12
    is_taken +51
    taker_is_pinned -3
    only_a_pawn +29
    second_is_guarded +15
    by_the_queen +2
    by_a_knight -13
    by_a_pawn -23
    falls_short +24
}

weights Endgame {
    they_have_a_queen +3
    their_pawn_is_near +4
    neglects_our_pawn +3
    hits_a_loose_man -7
    makes_a_passer -19
    king_guards_a_pawn -6
    shoulders_their_king -12
    rook_behind_the_pawn -17
    goes_back +1
    queens_first -15
    pawn_is_caught +22
    king_heads_for_their_pawn -2
    keeps_pushing -8
    keeps_walking -12
}

weights Escort {
    cost +39
    follow_up +30
    on_the_seventh -26
    takes_a_stopper -25
    cuts_off_a_stopper -4
    blocks_its_own_pawn +22
    stoppers +3
    is_taken +2
    when_all_in +15
}

weights Evade {
    cost -16
    with_a_capture -4
    king_moves +8
    other_ways +4
    something_hangs -5
}

weights Exact {
    cost +28
    follow_up +0
    nothing_else -12
    other_replies +22
    prize -1
    was_there_already +8
    falls_short +1
}

weights Exchange {
    cost +26
    backed_up -14
    two_guards +35
}

weights GreekGift {
    cost +14
    follow_up -9
}

weights Habit {
    underpromotes +52
    knight_with_check -29
    takes_the_last_mover -6
    queen_moves +6
    pawn_moves -1
}

weights Harass {
    cost +33
    follow_up +19
    booty -1
    only_a_pawn +15
    retreats +7
    falls_short +17
}

weights Hunt {
    cost +75
    is_taken +12
}

weights InBetween {
    cost +63
    follow_up +30
    is_taken +2
    with_a_capture -41
    checker_was_hanging -34
    profit -3
    falls_short +54
}

weights Initiative {
    always -12
    gives_up_a_piece +5
    gives_up_the_queen +15
    wins_on_the_spot -8
    when_seeking_mate -2
    six_short +2
    twelve_short +4
    same_man_again +3
    goes_back +43
    double_check -2
}

weights Interfere {
    cost +28
    follow_up +24
    unsupported +16
    falls_short +2
}

weights Interpose {
    cost +7
    is_taken +12
    value_of_the_blocker +1
    attacks_the_checker -3
    saves_the_blocker -2
}

weights InvadeBackRank {
    cost +33
    backed_up -49
    guards +17
    with_check -3
}

weights KeepChecking {
    cost +51
    follow_up +12
    nothing_else -49
    room +3
    forks_enough -4
    without_check +22
}

weights LeaveBare {
    cost +10
}

weights Lesson {
    same_reply_stands +4
    reply_is_gone -7
}

weights LiftAndSwing {
    cost +56
    follow_up +15
    by_the_queen -7
    when_all_in -12
}

weights LureKing {
    cost +45
    follow_up +27
    next_check_is_guarded +14
    next_check_is_loose +16
    queen_follows -20
    others_can_take +14
    room +16
}

weights MakePasser {
    cost +60
    follow_up +2
    rank -22
    their_pieces +11
    when_all_in +7
}

weights March {
    cost +20
    pieces_remain +9
    comes_nearer -17
    goes_away +15
    distance +10
    faces_their_king -1
    takes_the_opposition -2
    goes_forward -6
    when_all_in +15
}

weights MateAndMan {
    cost +51
    follow_up +7
    only_a_pawn +0
    falls_short +0
}

weights MateLater {
    cost +54
    falls_short +20
}

weights OfferExchange {
    cost +61
    of_queens +0
}

weights OfferTrade {
    cost +32
    with_check -16
    leaves_a_passer -18
    they_have_a_passer +4
}

weights OpenLine {
    cost +41
    follow_up +24
    with_check -2
    with_a_capture -23
    point_is_guarded +20
    point_is_backed_up -20
    others_can_take +16
}

weights Oppose {
    cost +30
    face_to_face -24
    from_afar +10
    pawn_moves_remain +8
    goes_back +18
    a_race_is_on +28
}

weights Outflank {
    cost +39
    after_the_opposition +0
    towards_a_pawn -6
}

weights OutsidePasser {
    cost +59
    king_leaves_the_pawn +0
    their_king_is_tied +0
}

weights Overload {
    cost +45
    follow_up +15
    stops_mate -3
    takes_nothing +9
    falls_short +11
}

weights Overstretch {
    cost -16
    follow_up +20
    nothing_else -25
    other_replies +21
    falls_short +20
}

weights PawnLever {
    cost +36
    fixes_a_pawn -11
    with_a_capture -36
}

weights Perpetual {
    cost +12
    is_taken +25
    goes_back -20
}

weights PhilidorsLegacy {
    follow_up -26
    follow_up_2 -2
    follow_up_3 +1
    knight_can_be_taken +38
    falls_short +20
}

weights PileOn {
    cost +30
    follow_up +15
    by_a_lesser_man -18
    only_a_pawn +21
    is_taken +13
    no_guard_to_spare -8
    falls_short +14
}

weights PinDown {
    cost +29
    follow_up +32
    by_a_lesser_man -51
    front_is_weak -9
    is_taken +35
    front_takes_first +13
    falls_short +17
}

weights PinGuard {
    cost +42
    follow_up +17
    to_the_king -12
    falls_short +1
}

weights Pressure {
    no_room -3
    king_takes +4
    besiegers_when_all_in -1
    queen_in_reserve -1
    something_else_hangs +6
    queen_can_stop_it +5
}

weights Promote {
    cost +51
    is_taken +21
}

weights Prospects {
    enough_after_their_capture -6
    two_threats -2
    two_threats_and_safe -8
    keeps_the_gain -1
    keeps_it_with_a_threat -8
    something_hangs +4
    loss +2
    still_owed +2
}

weights Pursue {
    cost +49
    by_the_queen -10
    drives_to_the_edge -20
}

weights Queen {
    cost +2
    is_taken +20
}

weights Race {
    cost +55
    passed_but_slow +31
    rank_of_the_passer -9
    is_taken +4
    with_an_attack -11
    in_a_pawn_ending -18
    keeps_pushing -14
}

weights RemoveGuard {
    cost -10
    follow_up +27
    with_check -3
    retaker_guards_too +17
    two_guards +4
    blow_takes_nothing +15
    is_an_offer -3
    retaker_takes_over +16
    falls_short +16
}

weights Retry {
    cost +7
    with_check -15
    was_enough -1
}

weights Run {
    cost +38
    follow_up +12
    they_have_a_piece +11
}

weights SaveWithThreat {
    cost +59
    two_men_hang -6
    falls_short +18
}

weights SecondWave {
    cost +46
    follow_up +16
}

weights SeekStalemate {
    cost +0
    is_an_offer -20
}

weights Seesaw {
    follow_up +15
    follow_up_2 +0
}

weights SelfBlock {
    cost +38
    follow_up +1
    with_check -3
}

weights Shadow {
    cost +38
    comes_nearer -6
    goes_away +4
    faces_their_king -8
    takes_the_opposition +0
    attacks_or_guards -7
    has_pieces +11
    keeps_walking -8
}

weights Shortfall {
    always +17
    six_short +4
    ten_short +7
    takes_too_little +10
}

weights Sidestep {
    cost +61
    king_steps -8
    gives_air -12
}

weights Simplify {
    cost -21
    a_pawn_then_runs -4
    is_taken +20
}

weights Skewer {
    cost -2
    follow_up +11
    through_the_king -9
    is_taken +52
    falls_short +20
}

weights SkewerKing {
    cost +32
    follow_up +26
    is_taken +23
    king_was_its_guard -24
    falls_short +20
}

weights Smother {
    cost -46
    follow_up +5
}

weights SpareMove {
    cost +7
    kings_face_each_other -18
    they_have_one_too +13
    double_step +18
    is_passed +1
}

weights StepAside {
    cost +15
    leaves_a_man_unguarded +2
}

weights StopPasser {
    cost +41
    pawn_is_far +3
    road_is_watched +13
    attacks_the_pawn -7
    pawn_has_just_moved -9
}

weights Strike {
    cost +3
    follow_up +12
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
    with_check -9
    leaves_more_hanging +10
    underpromotes +33
    wins_enough -8
    with_the_cheapest_man -14
    leaves_the_king +2
    takes_a_besieger -4
    out_of_check -13
}

weights TakeAndThreaten {
    cost +57
    follow_up +9
    is_taken +14
    wins_on_the_spot -29
    falls_short +9
}

weights TakeHung {
    cost +26
    a_dearer_man_hangs +36
    falls_short +2
}

weights TakeKeySquare {
    cost +31
    arrives -9
    steps +8
    their_pawn +0
    a_race_is_on +31
}

weights Tempo {
    offers_a_piece +6
    offers_the_queen +1
    wins_on_the_spot -2
    takes_a_piece -19
    saves_the_mover -3
    when_seeking_mate +60
    retreats +11
    ignores_a_hung_piece +11
    hits_a_pinned_man -4
    mover_is_pinned +8
    own_king_is_exposed +4
    they_can_check +8
    stops_a_passer -5
    their_pawn_is_near +4
}

weights ThreatenMate {
    cost +14
    follow_up +44
    is_taken +20
    mover_mates -7
    mate_next_to_the_king -17
    when_all_in -5
    with_a_capture -1
    queen_can_guard +8
}

weights TrapPiece {
    cost +43
    follow_up +10
    is_taken +33
    the_queen -23
    by_a_lesser_man -41
    takes_its_attacker +6
    falls_short +17
}

weights Unblock {
    cost +48
    follow_up +5
    with_check -1
    is_taken +1
}

weights UsePin {
    cost +13
    follow_up +6
    other_guards +47
    value_taken -9
}

weights Wait {
    cost +37
    spare_moves +3
    with_a_pawn -14
    covers_a_flight -7
}

weights Withdraw {
    cost +57
    leaves_more_hanging +28
    with_a_threat -2
    to_a_guarded_square -14
    is_the_target -18
    leaves_a_man_unguarded +7
    guards_the_king -5
}

weights XRay {
    cost +42
    follow_up +2
    other_guards +5
    only_a_pawn +2
    falls_short +0
}
