//! Chooses one move: by recall, by proof, or else by conventional search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use shakmaty::{Move, Position as _};

use super::command::Go;
use super::line::{Line, Score};
use super::meter::{Meter, Share};
use super::rounds::{Rounds, mate_in};
use super::settings::Settings;
use super::{complain, inform, say};
use crate::board::text::read_move;
use crate::cli::threads::Threads;
use crate::reasoner::NOISE;
use crate::recall::TablebaseError;
use crate::search::{self, Depth, Iteration, Searcher, Table};
use crate::{Analysis, Claim, Options, Outcome, Reasoner, Solution};

/// How long `go infinite` waits, once it is done, before it gives its lines again.
const REPEAT_AFTER: std::time::Duration = std::time::Duration::from_millis(250);
/// Where they take turns, the search has had this many nodes for each that the reasoner's next round may take.
const SEARCH_LEAD: u64 = 3;

/// The work on one `go`.
pub(super) struct Thought<'a> {
    reasoner: &'a mut Reasoner,
    search: Search<'a>,
    meter: &'a Meter<'a>,
    options: Options,
    /// The longest mate that ends the thought.
    mate_wanted: u32,
    go: &'a Go,
}

/// The conventional search of this position.
struct Search<'a> {
    table: &'a mut Table,
    threads: &'a Threads,
    meter: &'a Meter<'a>,
    /// Of all the moves that may be played.
    whole: Searcher,
}

impl<'a> Thought<'a> {
    pub(super) fn new(
        reasoner: &'a mut Reasoner,
        table: &'a mut Table,
        threads: &'a Threads,
        settings: &Settings,
        go: &'a Go,
        meter: &'a Meter<'a>,
    ) -> Self {
        let chess = meter.position.chess();
        let options = Options::default().hash_mib(settings.reasoner_mebibytes().into());
        let short_enough = go.mate.map(|moves| moves.try_into().unwrap_or(u8::MAX));
        let mut options = Options { short_enough, ..options.mate_only(go.mate.is_some()) };
        options.root_moves =
            go.searchmoves.iter().filter_map(|text| read_move(chess, text).map_err(complain).ok()).collect();
        let whole = Searcher {
            aspiration: true,
            depth: meter.budget.depth,
            moves: options.root_moves.clone(),
            runners_up: usize::from(settings.lines) - 1,
            ..Searcher::default()
        };
        let (search, mate_wanted) = (Search { table, threads, meter, whole }, go.mate.unwrap_or(u32::MAX));
        Self { reasoner, search, meter, options, mate_wanted, go }
    }

    /// What follows `bestmove`; none only where no move is legal.
    pub(super) fn choose(mut self) -> Option<String> {
        let (meter, chess) = (self.meter, self.meter.position.chess());
        if chess.legal_moves().is_empty() {
            say(if chess.is_check() { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
            return None;
        }
        let (solutions, found) = self.decide();
        let proved = solutions.iter().map(|solution| Line::new(meter.position, solution, &solution.pv));
        let mut lines = Vec::<Line>::new();
        for line in proved.chain(found.iter().flat_map(|found| lines_of(meter, found))) {
            if lines.len() <= self.search.whole.runners_up && lines.iter().all(|it| it.pv[0] != line.pv[0]) {
                lines.push(line);
            }
        }
        let searched = found.map_or(0, |found| found.depth.plies());
        let depth = solutions.first().map_or(searched, |best| best.pv.len() as u32);
        meter.report_best(depth, &lines);
        let unproved = "This move comes from a conventional search, and is not proved.";
        inform(solutions.first().map_or(unproved, Solution::explanation));
        if self.go.infinite && !meter.signals.is_stopped() {
            // A GUI that limits its rate may drop the last of several quick lines.
            std::thread::sleep(REPEAT_AFTER);
            meter.report_best(depth, &lines);
        }
        if self.go.ponder {
            // A GUI may throw away what it is told before the hit.
            meter.signals.wait_for_release();
            meter.report_best(depth, &lines);
        }
        Some(lines[0].pv.iter().take(2).map(|&play| meter.uci(play)).collect::<Vec<_>>().join(" ponder "))
    }

    /// The solutions that rank above the search's lines, the best first, and those lines. There is one or the other.
    fn decide(&mut self) -> (Vec<Solution>, Option<Iteration>) {
        // 1. The easy answers.
        if let Some(known) = self.look_up() {
            return (vec![known], (!self.is_single()).then(|| self.search.all(Share::ALL)));
        }

        // 2. The reasoner and the search. Nothing is better than a mate.
        let mut rounds =
            Rounds::new(self.options.clone(), self.meter.budget.reasoning_nodes, self.mate_wanted);
        let found = if self.search.threads.are_several() {
            self.side_by_side(&mut rounds)
        } else if self.go.infinite {
            self.by_turns(&mut rounds)
        } else {
            self.reason_first(&mut rounds);
            if rounds.has_mate() && self.is_single() {
                return (Vec::from_iter(rounds.best), None);
            }
            self.search.all(if rounds.best.is_none() && self.is_single() { Share::ALL } else { Share::MOST })
        };

        // 3. A mate that the search sees is announced only if the reasoner can then prove it.
        let mut mates = Vec::from_iter(rounds.best.take_if(|best| mate_in(best).is_some()));
        for (score, pv) in found.lines() {
            let Some(seen) = score.mate_in_moves().and_then(|moves| u16::try_from(moves).ok()) else {
                continue;
            };
            let is_no_worse =
                |mate: &Solution| mate_in(mate) <= Some(seen) && (self.is_single() || mate.pv[0] == pv[0]);
            if !mates.iter().any(is_no_worse) {
                mates.extend(self.prove_mate(vec![pv[0]], Share::ALL));
            }
        }
        mates.sort_by_key(mate_in);
        if !mates.is_empty() || sees_mate(&found) {
            return (mates, Some(found));
        }

        // 4. A proved gain or draw is not always the best move.
        (Vec::from_iter(rounds.best.filter(|solution| !self.is_overruled(solution, &found))), Some(found))
    }

    fn is_single(&self) -> bool {
        self.search.whole.runners_up == 0
    }

    fn look_up(&mut self) -> Option<Solution> {
        if self.options.mate_only {
            return None;
        }
        let tell = |error| match error {
            TablebaseError::Missing(_) => inform(format_args!("warning: {error}")),
            _ => complain(error),
        };
        let (position, choices) = (self.meter.position, self.options.root_moves.clone());
        let (play, claim) = self.reasoner.recall.look_up(position, &choices).map_err(tell).ok()??;
        // A mate says more than a win.
        let is_won = claim == Some(Claim::Tablebase { result: Outcome::Win });
        let mate = is_won.then(|| self.prove_mate(choices, Share::REASONING)).flatten();
        mate.or_else(|| Analysis::looked_up(position.chess(), play, claim).solution)
    }

    fn reason_first(&mut self, rounds: &mut Rounds) {
        let meter = self.meter;
        while rounds.advance(self.reasoner, meter, &|| meter.is_late(Share::REASONING)) {
            if let Some(best) = rounds.best.as_ref().filter(|_| self.is_single()) {
                meter.report_best(best.pv.len() as u32, &[Line::new(meter.position, best, &best.pv)]);
            }
        }
    }

    /// With no end to share the time by, the reasoner has its rounds between the search's depths.
    fn by_turns(&mut self, rounds: &mut Rounds) -> Iteration {
        let (meter, is_single, news) = (self.meter, self.is_single(), News::default());
        let (reasoner, is_late) = (&mut *self.reasoner, || meter.is_late(Share::ALL));
        let nodes = meter.nodes_left().saturating_sub(meter.budget.reasoning_nodes);
        let stop = || is_late() || is_single && news.has_mate.load(Relaxed);
        let found = self.search.run(nodes, stop, |found| {
            while rounds.next_nodes().is_some_and(|nodes| nodes <= found.counts.nodes / SEARCH_LEAD) {
                rounds.advance(reasoner, meter, &is_late);
                news.note(rounds);
            }
            news.tell(found);
        });
        while !sees_mate(&found) && rounds.advance(reasoner, meter, &is_late) {}
        found
    }

    /// The reasoner has one thread until it is done, and the search all the others.
    fn side_by_side(&mut self, rounds: &mut Rounds) -> Iteration {
        let (meter, is_single, is_endless) = (self.meter, self.is_single(), self.go.infinite);
        let (news, is_mate_seen, threads) = (News::default(), AtomicBool::new(false), self.search.threads);
        let nodes = Share::MOST.of(meter.nodes_left().saturating_sub(meter.budget.reasoning_nodes));
        let reason = || {
            let stop = || meter.is_late(Share::MOST) || is_mate_seen.load(Relaxed);
            while rounds.next_nodes().is_some() {
                rounds.advance(self.reasoner, meter, &stop);
                news.note(rounds);
            }
        };
        let search = || {
            let stop = || meter.is_late(Share::MOST) || is_single && news.has_mate.load(Relaxed);
            let found = self.search.run(nodes, stop, |found| {
                if is_endless {
                    news.tell(found);
                }
            });
            is_mate_seen.store(sees_mate(&found), Relaxed);
            found
        };
        threads.join(reason, search).1
    }

    fn prove_mate(&mut self, moves: Vec<Move>, share: Share) -> Option<Solution> {
        let (meter, options) =
            (self.meter, Options { root_moves: moves, ..self.options.clone().mate_only(true) });
        let mut rounds =
            Rounds::new(options, meter.nodes_left().min(meter.budget.reasoning_nodes), self.mate_wanted);
        while rounds.advance(self.reasoner, meter, &|| meter.is_late(share)) {}
        rounds.best
    }

    /// Whether the search finds the proved move worse than its own.
    fn is_overruled(&mut self, solution: &Solution, found: &Iteration) -> bool {
        // Several lines stand in the order of their scores.
        let promised = Score::from(solution).centipawns();
        let outscores =
            |(score, pv): (_, &[Move])| pv[0] != solution.pv[0] && Score::from(score).centipawns() > promised;
        if !self.is_single() && found.lines().any(outscores) {
            return true;
        }
        if found.pv[0] == solution.pv[0] || found.depth == Depth::HORIZON {
            return false;
        }
        // After `stop` there is no second search, and the GUI has been showing the first one's move.
        let own = self.search.only(solution.pv[0], found.depth);
        let least = if solution.claim == Some(Claim::Draw) { search::Score::DRAW } else { own.score };
        own.depth == Depth::HORIZON || found.score.chance() - own.score.max(least).chance() >= NOISE
    }
}

impl Search<'_> {
    /// Searches every move, and reports each depth.
    fn all(&mut self, share: Share) -> Iteration {
        let meter = self.meter;
        self.run(share.of(meter.nodes_left()), || meter.is_late(share), |_| {})
    }

    fn run(
        &mut self,
        nodes: u64,
        stop: impl Fn() -> bool + Send + Sync,
        mut after_depth: impl FnMut(&Iteration) + Send,
    ) -> Iteration {
        let (meter, mut counted) = (self.meter, 0);
        let report = |found: &Iteration| {
            meter.spend(found.counts.nodes - std::mem::replace(&mut counted, found.counts.nodes));
            meter.report(found.depth.plies(), &lines_of(meter, found));
            after_depth(found);
        };
        let found =
            self.threads.search(&self.whole.clone().nodes(nodes), meter.position, self.table, stop, report);
        meter.spend(found.counts.nodes - counted);
        found
    }

    /// Searches one move, and reports nothing.
    fn only(&mut self, play: Move, depth: Depth) -> Iteration {
        let meter = self.meter;
        let searcher = Searcher { moves: vec![play], depth: Some(depth), ..self.whole.clone() };
        let (searcher, stop) = (searcher.nodes(meter.nodes_left()), || meter.is_late(Share::ALL));
        let found = self.threads.search(&searcher, meter.position, self.table, stop, |_| {});
        meter.spend(found.counts.nodes);
        found
    }
}

/// What the reasoner has for a search that is still running.
#[derive(Default)]
struct News {
    has_mate: AtomicBool,
    /// A proved move that has not been explained yet.
    untold: Mutex<Option<(Move, String)>>,
}

impl News {
    fn note(&self, rounds: &Rounds) {
        self.has_mate.store(rounds.has_mate(), Relaxed);
        let proved = rounds.best.as_ref().map(|best| (best.pv[0], best.explanation().to_owned()));
        *self.untold.lock().unwrap_or_else(PoisonError::into_inner) = proved;
    }

    /// Explains the proved move once the search agrees with it.
    fn tell(&self, found: &Iteration) {
        let mut untold = self.untold.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, explanation)) = untold.take_if(|(play, _)| *play == found.pv[0]) {
            inform(explanation);
        }
    }
}

fn lines_of(meter: &Meter<'_>, found: &Iteration) -> Vec<Line> {
    found.lines().map(|(score, pv)| Line::new(meter.position, score, pv)).collect()
}

fn sees_mate(found: &Iteration) -> bool {
    found.score.mate_in_moves().is_some_and(|moves| moves > 0)
}
