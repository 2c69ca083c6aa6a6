//! Turns a puzzle into the choices that a search for its solution faces, in side lines and dead ends too.

use std::collections::HashMap;

use shakmaty::Chess;

use crate::board::{Board, Key, Move, Points};
use crate::input::Record;
use crate::lang::rules::CostId;
use crate::matcher::{Match, Question, Roster, Scene};
use crate::plan::{Outlook, Planner, Stage, combined};
use crate::tree::{Cost, Goal};
use crate::verify::{Allowance, Choice, Resistance, Verifier, Workspace};

/// The nodes of one search, in which the puzzle's own moves cost at most [`ADVICE`].
const NODES: u64 = 1200;
const ADVICE: Cost = Cost(35);
/// How many nodes of each kind one search gives.
const NODES_KEPT: usize = 4;
/// What such a node counts for, beside one on the puzzle's line.
const OFF_THE_LINE: f32 = 0.5;
/// Of the wrong moves that are dearer than this, one in [`THINNING`] is kept, and stands for the rest.
const LONG_SHOT: Cost = Cost(50);
const THINNING: u32 = 5;

/// Costs, each with how many times it is charged.
pub(super) type Charges = Box<[(CostId, i16)]>;

/// One rule's case for a move.
#[derive(PartialEq)]
pub(super) struct Offer {
    /// Offers with the same voice count once, with the best of them.
    pub(super) voice: u32,
    pub(super) charges: Charges,
    /// A part of its cost that is not fitted.
    pub(super) fixed: Cost,
}

/// One move that some plan or defence puts forward.
pub(crate) struct Sample {
    pub(super) is_key: bool,
    pub(super) weight: f32,
    pub(super) offers: Vec<Offer>,
    pub(super) tolls: Charges,
}

/// The goals that a puzzle is searched for: the least gain, and the whole of it.
fn goals(turns: &[(Board, Move)]) -> Vec<Goal> {
    let (Some((start, _)), Some((end, last))) = (turns.first(), turns.iter().step_by(2).next_back()) else {
        return Vec::new();
    };
    let least: Points = start.balance(start.turn()) + 1;
    let whole = if !end.play_unchecked(*last).is_checkmate() {
        Goal::Material(least.max(end.balance(start.turn()) + end.profit(*last)))
    } else if start.key().0.is_multiple_of(2) {
        Goal::Mate
    } else {
        // A mate is also what a search for a large gain finds.
        Goal::Material(least + 5)
    };
    if whole == Goal::Material(least) { vec![whole] } else { vec![whole, Goal::Material(least)] }
}

/// Every move that rules put forward at some nodes of the searches for a puzzle's solution.
pub(crate) fn samples(work: &mut Workspace, record: &Record) -> Vec<Sample> {
    let mut board = Board::from(record.position.chess());
    let turn = |&play| {
        let play = Move::from_chess(board.turn(), play);
        let after = board.play_unchecked(play);
        (std::mem::replace(&mut board, after), play)
    };
    let turns: Vec<_> = record.key.line.iter().map(turn).collect();
    let keys: HashMap<Key, Move> = turns.iter().map(|(board, play)| (board.key(), *play)).collect();
    let known = keys.clone();
    let advisor = move |chess: &Chess| known.get(&Board::from(chess).key()).map(|play| play.to_chess());
    // Most positions come without the move that led to them, so nothing may be learned from it.
    let position = crate::Position::new(record.position.chess().clone());
    // The puzzles that give something up are the ones on which the search spends its nodes.
    let has_sacrifice = turns.iter().step_by(2).any(|(board, play)| board.profit(*play) < 0);
    let (goals, mut samples) = (goals(&turns), Vec::new());
    for &goal in &goals {
        let allowance = Allowance { nodes: NODES, bytes: usize::MAX, interrupt: &|| false };
        let mut verifier = Verifier::new(work, &position, &[], allowance);
        verifier.guide = Some((&advisor, ADVICE));
        let Ok(experience) = verifier.rehearse(goal) else { continue };
        let weight = if has_sacrifice { 2.0 } else { 1.0 } / goals.len() as f32;
        let mut sampler =
            Sampler { planner: &mut work.planner, goal, weight, skipped: 0, samples: &mut samples };
        sampler.choices(experience.choices, &keys);
        sampler.resistances(experience.resistances, &keys);
    }
    samples
}

fn charges<'m>(matches: impl IntoIterator<Item = &'m Match>) -> Charges {
    let all = matches.into_iter().flat_map(|found| &found.charges);
    all.filter(|(_, times)| *times != 0).map(|&(cost, times)| (cost, times as i16)).collect()
}

/// A few, evenly spread.
fn some_of<T>(all: &[T]) -> impl Iterator<Item = &T> {
    let step = all.len().div_ceil(NODES_KEPT).max(1);
    all.iter().skip(step / 2).step_by(step)
}

struct Sampler<'p> {
    planner: &'p mut Planner,
    goal: Goal,
    weight: f32,
    skipped: u32,
    samples: &'p mut Vec<Sample>,
}

impl Sampler<'_> {
    /// Our nodes: those on the puzzle's line, some of the side lines that were proved, and some dead ends.
    fn choices(&mut self, choices: Vec<Choice>, keys: &HashMap<Key, Move>) {
        let (mut proved, mut failed) = (Vec::new(), Vec::new());
        for choice in choices {
            match (keys.get(&choice.scene.board.key()), choice.winner) {
                (Some(&key), _) => self.choice(&choice, key, 1.0),
                (None, Some(_)) => proved.push(choice),
                (None, None) => failed.push(choice),
            }
        }
        for choice in some_of(&proved) {
            self.choice(choice, choice.winner.unwrap_or_default(), OFF_THE_LINE);
        }
        for choice in some_of(&failed) {
            self.choice(choice, Move::NONE, OFF_THE_LINE);
        }
    }

    fn choice(&mut self, choice: &Choice, key: Move, weight: f32) {
        let Choice { scene, in_hand, lessons, is_root, .. } = choice;
        let question =
            Question { goal: self.goal, ply: if *is_root { 0 } else { 2 }, ..Question::open(&scene.board) };
        self.planner.matcher.keep_record(true);
        let stage = if *is_root { Stage::Everything } else { Stage::Unlikely };
        self.planner
            .propose(Outlook { in_hand, lessons: Some(lessons), ..Outlook::fresh(scene, question) }, stage);
        self.collect(scene, key, weight, true);
    }

    /// Their nodes: those on the line, and some at which the first reply to be tried was not the toughest.
    fn resistances(&mut self, resistances: Vec<Resistance>, keys: &HashMap<Key, Move>) {
        let (mut surprises, mut others) = (Vec::new(), Vec::new());
        for resistance in resistances {
            match keys.get(&resistance.scene.board.key()) {
                Some(&key) => self.resistance(&resistance, key, 1.0),
                None if resistance.was_first => others.push(resistance),
                None => surprises.push(resistance),
            }
        }
        some_of(&surprises).for_each(|it| self.resistance(it, it.toughest, OFF_THE_LINE));
        some_of(&others).for_each(|it| self.resistance(it, it.toughest, OFF_THE_LINE / 2.0));
    }

    fn resistance(&mut self, Resistance { scene, threat, .. }: &Resistance, key: Move, weight: f32) {
        let question =
            Question { goal: self.goal.for_opponent(), threat: *threat, ..Question::open(&scene.board) };
        self.planner.matcher.keep_record(true);
        self.planner.foreseen.clear();
        drop(self.planner.rank_replies(scene, question));
        self.collect(scene, key, weight, false);
    }

    /// Makes a sample of each move in the matcher's record.
    fn collect(&mut self, scene: &Scene, key: Move, weight: f32, is_tolled: bool) {
        let (patterns, matcher) = (&self.planner.patterns.0, &mut self.planner.matcher);
        for play in scene.board.legal_moves() {
            let own = matcher.proposals.iter().filter(|proposal| proposal.play == play);
            // A free plan needs no price.
            let is_free = own.clone().any(|proposal| patterns.book.rule(proposal.rule).free);
            let Some(odds) = own.map(|proposal| proposal.cost).reduce(combined).filter(|_| !is_free) else {
                continue;
            };
            let mut weight = weight * self.weight;
            if play != key && odds > LONG_SHOT {
                self.skipped += 1;
                weight *= THINNING as f32;
                if self.skipped % THINNING != (scene.board.key().0 % u64::from(THINNING)) as u32 {
                    continue;
                }
            }
            for tolls in [Roster::Screens, Roster::Tolls].into_iter().filter(|_| is_tolled) {
                matcher.toll(patterns, tolls, play);
            }
            let Some(record) = &mut matcher.record else { continue };
            let tolls = charges(&std::mem::take(&mut record.others));
            let (made, foreseen) = matcher.proposals.split_at(record.proposals.len());
            let made = made.iter().zip(&record.proposals).filter(|(proposal, _)| proposal.play == play);
            let made = made.map(|(it, found)| Offer {
                voice: it.rule.0.into(),
                charges: charges([found]),
                fixed: Cost::FREE,
            });
            let foreseen = foreseen.iter().zip(&self.planner.foreseen).filter(|(it, _)| it.play == play);
            let foreseen = foreseen.map(|(it, &(next, fixed))| Offer {
                voice: 1 << 16 | u32::from(it.rule.0),
                charges: Box::new([(next.price, 1)]),
                fixed,
            });
            let mut offers: Vec<_> = made.chain(foreseen).collect();
            offers.dedup();
            self.samples.push(Sample { is_key: play == key, weight, offers, tolls });
        }
        matcher.keep_record(false);
    }
}
