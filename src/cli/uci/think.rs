//! Chooses one move: by recall, by proof, or else by conventional search.

use std::cell::Cell;
use std::fmt;
use std::time::Instant;

use shakmaty::{CastlingMode, Move, Position as _};

use super::budget::Budget;
use super::command::Go;
use super::settings::Settings;
use super::signals::Signals;
use super::{complain, inform, say};
use crate::board::Board;
use crate::board::text::read_move;
use crate::search::{Depth, Iteration, Searcher, Table};
use crate::{Analysis, Claim, Options, Outcome, Position, Reasoner, Solution, Stop};

/// The reasoner paces itself by its node limit, so it gets a small one first, then larger ones while time lasts.
const FIRST_ROUND_NODES: u64 = 5_000;
const ROUND_GROWTH: u64 = 6;
const CENTIPAWNS_A_POINT: i32 = 100;
/// How many centipawns better than a proved move the search's own must be to replace it.
const CLEARLY_BETTER: i32 = 100;
/// The score of a won game with no proof of mate.
const WON: i32 = 10_000;

/// A score as UCI writes it.
#[derive(Clone, Copy)]
enum Score {
    Centipawns(i32),
    Mate(u16),
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(score) => write!(f, "cp {score}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// The part of the time by which a stage must end, in percent.
#[derive(Clone, Copy)]
struct Share(u32);

impl Share {
    const REASONING: Self = Self(50);
    /// This leaves time to search a proved move, if the search prefers another.
    const SEARCH_WITH_RIVAL: Self = Self(85);
    const ALL: Self = Self(100);
}

/// The work on one `go`.
pub(super) struct Thought<'a> {
    reasoner: &'a mut Reasoner,
    table: &'a mut Table,
    meter: Meter<'a>,
    options: Options,
    /// The longest mate that ends the thought.
    mate_wanted: u32,
}

/// Keeps count of what has been spent, and tells the GUI.
struct Meter<'a> {
    position: &'a Position,
    signals: &'a Signals,
    start: Instant,
    budget: Budget,
    mode: CastlingMode,
    nodes: u64,
    /// The depth last reported. A GUI may keep only the deepest line, so the one that is played never has less.
    depth: Cell<u32>,
}

impl<'a> Thought<'a> {
    pub(super) fn new(
        reasoner: &'a mut Reasoner,
        table: &'a mut Table,
        settings: &Settings,
        position: &'a Position,
        go: &Go,
        signals: &'a Signals,
        start: Instant,
    ) -> Self {
        let chess = position.chess();
        let options = Options::default().hash_mib(settings.reasoner_mebibytes().into());
        let mut options = options.mate_only(go.mate.is_some());
        options.root_moves =
            go.searchmoves.iter().filter_map(|text| read_move(chess, text).map_err(complain).ok()).collect();
        let meter = Meter {
            budget: Budget::new(go, chess.turn(), settings.overhead),
            mode: if settings.chess960 { CastlingMode::Chess960 } else { chess.castles().mode() },
            nodes: 0,
            depth: Cell::new(1),
            position,
            signals,
            start,
        };
        Self { reasoner, table, meter, options, mate_wanted: go.mate.unwrap_or(u32::MAX) }
    }

    /// The move in UCI notation; none only where no move is legal.
    pub(super) fn choose(mut self) -> Option<String> {
        let chess = self.meter.position.chess();
        if chess.legal_moves().is_empty() {
            say(if chess.is_check() { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
            return None;
        }
        let best = match self.decide() {
            Ok(solution) => {
                self.meter.report_solution(&solution);
                inform(solution.explanation());
                solution.pv[0]
            }
            Err(found) => {
                self.meter.report(found.depth.plies(), Score::Centipawns(centipawns(&found)), &found.pv);
                inform("This move comes from a conventional search, and is not proved.");
                found.pv[0]
            }
        };
        Some(best.to_uci(self.meter.mode).to_string())
    }

    /// A solution to play, or else the search's line.
    fn decide(&mut self) -> Result<Solution, Iteration> {
        // 1. The easy answers.
        if !self.options.mate_only {
            let (position, recall) = (self.meter.position, &self.reasoner.recall);
            if let Ok(Some((play, claim))) =
                recall.look_up(position, &self.options.root_moves).map_err(complain)
                && let Some(solution) = Analysis::looked_up(position.chess(), play, claim).solution
            {
                return Ok(solution);
            }
        }

        // 2. The reasoner. Nothing is better than a mate.
        let mut proved =
            self.reason(self.options.clone(), self.meter.budget.reasoning_nodes, Share::REASONING);
        if let Some(mate) = proved.take_if(|solution| self.is_wanted_mate(solution)) {
            return Ok(mate);
        }

        // 3. The search. A mate that it sees is announced only if the reasoner can then prove it.
        let share = if proved.is_some() { Share::SEARCH_WITH_RIVAL } else { Share::ALL };
        let found = self.search(self.options.root_moves.clone(), self.meter.budget.depth, share);
        if found.score.mate_in_moves().is_some_and(|moves| moves > 0) {
            let mut options = self.options.clone().mate_only(true);
            options.root_moves = vec![found.pv[0]];
            let nodes = self.meter.nodes_left().min(self.meter.budget.reasoning_nodes);
            let mates = proved.into_iter().chain(self.reason(options, nodes, Share::ALL));
            return mates.filter(|solution| mate_in(solution).is_some()).min_by_key(mate_in).ok_or(found);
        }

        // 4. A proved gain or draw is not always the best move.
        proved.filter(|solution| !self.is_overruled(solution, &found)).ok_or(found)
    }

    fn is_wanted_mate(&self, solution: &Solution) -> bool {
        mate_in(solution).is_some_and(|moves| u32::from(moves) <= self.mate_wanted)
    }

    fn reason(&mut self, options: Options, nodes: u64, share: Share) -> Option<Solution> {
        let (mut best, mut round, mut left) = (None::<Solution>, FIRST_ROUND_NODES, nodes);
        while left > 0 {
            let is_last = left / 2 <= round;
            let options = options.clone().nodes(if is_last { left } else { round });
            let meter = &self.meter;
            let analysis = self.reasoner.reason_until(meter.position, &options, &|| meter.is_late(share));
            let Ok(analysis) = analysis.map_err(complain) else { break };
            self.meter.nodes += analysis.nodes;
            let is_finished =
                matches!(analysis.stop, Stop::Settled | Stop::Nodes | Stop::Plans | Stop::Quiet);
            // A round that was cut short has not tested its gain as hard as the one before.
            let found_mate = analysis.solution().and_then(mate_in).is_some();
            if found_mate || best.as_ref().is_none_or(|best| is_finished && mate_in(best).is_none()) {
                best = analysis.solution;
            }
            let has_mate = best.as_ref().is_some_and(|best| self.is_wanted_mate(best));
            if is_last || has_mate || !matches!(analysis.stop, Stop::Settled | Stop::Nodes) {
                break;
            }
            best.as_ref().inspect(|best| self.meter.report_solution(best));
            (left, round) = (left.saturating_sub(analysis.nodes), round.saturating_mul(ROUND_GROWTH));
        }
        best
    }

    fn search(&mut self, moves: Vec<Move>, depth: Option<Depth>, share: Share) -> Iteration {
        let is_reported = moves == self.options.root_moves;
        let nodes = (u128::from(self.meter.nodes_left()) * u128::from(share.0) / 100) as u64;
        let search = Searcher { aspiration: true, depth, nodes: Some(nodes), moves, ..Searcher::default() };
        let (meter, before) = (&self.meter, self.meter.nodes);
        let report = |found: &Iteration| {
            if is_reported {
                let score = Score::Centipawns(centipawns(found));
                meter.report_line(found.depth.plies(), score, before + found.counts.nodes, &found.pv);
            }
        };
        let found = search.run(meter.position, self.table, || meter.is_late(share), report);
        self.meter.nodes += found.counts.nodes;
        found
    }

    /// Whether the search's move is clearly better than what the claim promises, or than what the search
    /// makes of the proved move where it sees past the end of the proof's main line.
    fn is_overruled(&mut self, solution: &Solution, found: &Iteration) -> bool {
        let Score::Centipawns(promised) = self.meter.score_of(solution) else { return false };
        if found.pv[0] == solution.pv[0] || found.depth == Depth::HORIZON {
            return false;
        }
        let worth_playing = centipawns(found) - CLEARLY_BETTER;
        if promised < worth_playing {
            return true;
        }
        let second = self.search(vec![solution.pv[0]], Some(found.depth), Share::ALL);
        let sees_enough =
            second.depth.plies() as usize > solution.pv.len() || second.score.mate_in_moves().is_some();
        sees_enough && centipawns(&second) < worth_playing
    }
}

impl Meter<'_> {
    fn is_late(&self, share: Share) -> bool {
        let is_spent = |time| self.start.elapsed() >= time / 100 * share.0;
        self.signals.is_stopped() || self.budget.time.is_some_and(is_spent)
    }

    fn nodes_left(&self) -> u64 {
        self.budget.nodes.saturating_sub(self.nodes)
    }

    fn score_of(&self, solution: &Solution) -> Score {
        let chess = self.position.chess();
        let with_gain =
            |gain| CENTIPAWNS_A_POINT * i32::from(Board::from(chess).balance(chess.turn()) + gain);
        Score::Centipawns(match solution.claim {
            Some(Claim::Mate { moves }) => return Score::Mate(moves),
            Some(Claim::Material { gain, .. }) => with_gain(gain),
            Some(Claim::Tablebase { result: Outcome::Win }) => WON,
            Some(Claim::Tablebase { result: Outcome::Loss }) => -WON,
            Some(Claim::Draw | Claim::Tablebase { result: Outcome::Draw }) | None => 0,
        })
    }

    fn report_solution(&self, solution: &Solution) {
        self.report(solution.pv.len() as u32, self.score_of(solution), &solution.pv);
    }

    fn report(&self, depth: u32, score: Score, pv: &[Move]) {
        self.report_line(depth.max(self.depth.get()), score, self.nodes, pv);
    }

    fn report_line(&self, depth: u32, score: Score, nodes: u64, pv: &[Move]) {
        self.depth.set(depth);
        let elapsed = self.start.elapsed();
        let (time, speed) = (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
        let pv: String = pv.iter().map(|play| format!(" {}", play.to_uci(self.mode))).collect();
        say(format_args!("info depth {depth} score {score} nodes {nodes} nps {speed} time {time} pv{pv}"));
    }
}

fn mate_in(solution: &Solution) -> Option<u16> {
    match solution.claim {
        Some(Claim::Mate { moves }) => Some(moves),
        _ => None,
    }
}

/// The search's score, in which a mate is only a large number, since it has no proof.
fn centipawns(found: &Iteration) -> i32 {
    i32::from(found.score.value()).clamp(-WON, WON)
}
