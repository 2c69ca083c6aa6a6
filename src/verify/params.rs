//! The numbers that steer the verifier. None is chess knowledge, and none can make a claim false.

use crate::board::Points;
use crate::tree::Cost;

/// A [`Cost`] is a budget, of which ten more is half as likely.
pub(super) struct Params {
    /// The least by which a budget deepens at the root, and below it.
    pub(super) root_step: Cost,
    pub(super) inner_step: Cost,
    /// The dearest follow-up that is tried before its node is surveyed.
    pub(super) before_survey: Cost,
    /// How much of a move's cost comes back once it has answered all the danger, unless `Refund` says otherwise.
    pub(super) refund_percent: i32,
    /// Where this much is owed, a little more changes no plan, so the node keeps those that it has.
    pub(super) far_behind: Points,
    /// A proof of so many steps is replayed before any rule is run. One of this magnitude needs no budget.
    pub(super) small_proof_steps: u32,
    pub(super) free_replay: Cost,
    /// With fewer replies left than this, a pass would cost more than it saves.
    pub(super) replies_for_pass: usize,
    /// How far the latest refutation at a ply moves up among the replies.
    pub(super) killer_bonus: Cost,
    /// How much of the danger counts as answered when the open replies look as strong as the answered.
    pub(super) even_promise_percent: i16,
    /// How far the budgets for a draw, a mate and a save lag behind that for a gain. Once something is proved,
    /// that for a mate leads.
    pub(super) draw_lag: Cost,
    pub(super) mate_lag: Cost,
    pub(super) save_lag: Cost,
    pub(super) mate_lead: Cost,
    /// Each doubling of the limit beyond this admits plans that are a quarter as likely.
    pub(super) usual_limit_nodes: u64,
    /// A gain beyond which only mate is worth seeking.
    pub(super) ample_gain: Points,
    /// The least that one move of counterplay costs, so that a budget for it is also a horizon.
    pub(super) counterplay_move: Cost,
    /// The counterplay that a claim must withstand.
    pub(super) audit: Cost,
    /// The least that an audit, or the search for a save, is given at a time.
    pub(super) slice_nodes: u64,
    /// How much more than a proof itself our answers to counterplay may cost.
    pub(super) answer_allowance: Cost,
    /// So many of the likeliest ways to keep a gain cost nothing. Each move that keeps it costs this.
    pub(super) free_defences: u64,
    pub(super) holding: Cost,
    /// The critic looks so deep at each end of a proof, and then deeper if that refutes it, with so many nodes.
    pub(super) end_plies: [u32; 2],
    pub(super) end_nodes: u64,
    /// The cost of a move that the critic advises, and the nodes of its look for one.
    pub(super) advice: Cost,
    pub(super) advice_nodes: u64,
    /// What a plan costs more where that look scores so many centipawns less than a proof may leave us.
    pub(super) astray: Cost,
    pub(super) astray_margin: i32,
    /// With no more moves than this, most of them may lose although nothing is threatened.
    pub(super) few_moves: usize,
    /// The most that a saving move may give up, and the least balance that it may leave by doing so.
    pub(super) dearest_save: Points,
    pub(super) least_saved: Points,
    /// What any mate is given to find a quicker one: by plans, and by trying every move.
    pub(super) shortening_nodes: u64,
    pub(super) exhaustive_nodes: u64,
    /// What a mate in five, in six and in more is given to find a quicker one by proof numbers.
    pub(super) proof_number_nodes: [u64; 3],
    /// Where the shortest mate is wanted: what the plans have first, the first turn of the other searches, and
    /// the point from which most goes to ruling out shorter mates.
    pub(super) planning_nodes: u64,
    pub(super) first_turn_nodes: u64,
    pub(super) unhurried_nodes: u64,
    /// When every move is first tried for a mate in two, and how many times its nodes the next length waits for:
    /// in general, and where only mate is sought.
    pub(super) problem_schedule: [(u64, u64); 2],
}

pub(super) const PARAMS: Params = Params {
    root_step: Cost(5),
    inner_step: Cost(10),
    before_survey: Cost(20),
    refund_percent: 70,
    far_behind: 4,
    small_proof_steps: 2,
    free_replay: Cost(20),
    replies_for_pass: 5,
    killer_bonus: Cost(10),
    even_promise_percent: 60,
    draw_lag: Cost(30),
    mate_lag: Cost(15),
    save_lag: Cost(30),
    mate_lead: Cost(30),
    usual_limit_nodes: 100_000,
    ample_gain: 15,
    counterplay_move: Cost(15),
    audit: Cost(30),
    slice_nodes: 1_500,
    answer_allowance: Cost(30),
    free_defences: 4,
    holding: Cost(20),
    end_plies: [2, 8],
    end_nodes: 12_000,
    advice: Cost(9),
    advice_nodes: 400,
    astray: Cost(30),
    astray_margin: 50,
    few_moves: 12,
    dearest_save: 9,
    least_saved: -2,
    shortening_nodes: 100,
    exhaustive_nodes: 2_000,
    proof_number_nodes: [1_000, 4_000, 30_000],
    planning_nodes: 4_000,
    first_turn_nodes: 20_000,
    unhurried_nodes: 1_500_000,
    problem_schedule: [(10_000, 300), (1_000, 20)],
};
