//! Turns a puzzle into the choices that the planner would face along its line.

use crate::board::{Move, Points};
use crate::input::record::Record;
use crate::lang::rules::{CostId, RuleId};
use crate::matcher::{Match, Question, Scene};
use crate::plan::{Planner, Stage, follow_ups_for};
use crate::tree::Goal;

/// Costs, each with how many times it is charged.
pub(super) type Charges = Box<[(CostId, i16)]>;

/// One move that some plan or defence puts forward.
pub(crate) struct Sample {
    pub(super) is_key: bool,
    pub(super) weight: f32,
    /// The offers for it, those of one rule together.
    pub(super) offers: Vec<(RuleId, Charges)>,
    pub(super) tolls: Charges,
}

/// The positions of a line, each with the move played in it.
fn turns(record: &Record) -> Vec<(Scene, Move)> {
    // Most positions come without the move that led to them, so nothing may be learned from it.
    let mut scene = Scene::new(record.position.chess().into());
    let turn = |&play| {
        let play = Move::from_chess(scene.board.turn(), play);
        let after = scene.after(play);
        (std::mem::replace(&mut scene, after), play)
    };
    record.key.line.iter().map(turn).collect()
}

/// Every move that rules put forward along a puzzle's line.
pub(crate) fn samples(planner: &mut Planner, record: &Record) -> Vec<Sample> {
    let turns = turns(record);
    let ours = || turns.iter().step_by(2);
    let (Some((start, _)), Some((end, last))) = (ours().next(), ours().next_back()) else {
        return Vec::new();
    };
    // The verifier is asked for the least gain first, and in the end for the whole of it.
    let side = start.board.turn();
    let least: Points = start.board.balance(side) + 1;
    let whole = if end.after(*last).board.is_checkmate() {
        Goal::Mate
    } else {
        Goal::Material(least.max(end.board.balance(side) + end.board.profit(*last)))
    };
    let goals = if whole == Goal::Material(least) { vec![whole] } else { vec![whole, Goal::Material(least)] };
    // The puzzles that give something up are the ones on which the search spends its nodes.
    let has_sacrifice = ours().any(|(scene, play)| scene.board.profit(*play) < 0);
    let weight = if has_sacrifice { 2.0 } else { 1.0 } / goals.len() as f32;

    let mut sampler = Sampler { planner, weight, samples: Vec::new() };
    for (ply, (scene, key)) in turns.iter().enumerate().step_by(2) {
        for &goal in goals.iter().filter(|goal| !goal.is_met_by(scene.board.balance(side))) {
            let question = Question { goal, ply, ..Question::open(&scene.board) };
            let reply = turns.get(ply + 1).map(|&(_, reply)| reply).filter(|_| goal == whole);
            sampler.turn(scene, question, *key, reply, goal == whole);
        }
    }
    sampler.samples
}

fn charges<'m>(matches: impl IntoIterator<Item = &'m Match>) -> Charges {
    let all = matches.into_iter().flat_map(|found| &found.charges);
    all.filter(|(_, times)| *times != 0).map(|&(cost, times)| (cost, times as i16)).collect()
}

struct Sampler<'p> {
    planner: &'p mut Planner,
    weight: f32,
    samples: Vec<Sample>,
}

impl Sampler<'_> {
    fn turn(&mut self, scene: &Scene, question: Question, key: Move, reply: Option<Move>, is_whole: bool) {
        let mut plans = Vec::new();
        self.planner.glance(scene, question, &mut plans);
        // A free plan needs no cost, and may well meet the least goal without being the key.
        if plans.iter().any(|plan| plan.play == key || !is_whole) {
            return;
        }
        self.plans(scene, question, key);

        self.planner.expand(scene, question, Stage::Unlikely, &mut plans);
        let mut follow_ups = Vec::new();
        self.planner.follow_ups(key, &mut follow_ups);
        let threat = follow_ups_for(&follow_ups, Move::NONE, question.goal).next().unwrap_or(Move::NONE);
        let defending = Question { goal: question.goal.for_opponent(), threat, ..question };
        if let Some(reply) = reply {
            self.defences(&scene.after(key), defending, reply);
        }
    }

    fn plans(&mut self, scene: &Scene, question: Question, key: Move) {
        let (patterns, matcher) = (&self.planner.patterns.0, &mut self.planner.matcher);
        let stage = if question.ply == 0 { Stage::Everything } else { Stage::Unlikely };
        matcher.keep_record(true);
        matcher.visit(scene, Question { budget: stage.budget(), ..question });
        matcher.survey(patterns);
        matcher.propose(patterns, patterns.plans.iter().map(|&(_, rule)| rule));
        self.collect(scene, key, true);
    }

    fn defences(&mut self, scene: &Scene, question: Question, key: Move) {
        self.planner.matcher.keep_record(true);
        drop(self.planner.rank_replies(scene, question));
        self.collect(scene, key, false);
    }

    /// Makes a sample of each move in the matcher's record.
    fn collect(&mut self, scene: &Scene, key: Move, is_tolled: bool) {
        let (patterns, matcher) = (&self.planner.patterns.0, &mut self.planner.matcher);
        for play in scene.board.legal_moves() {
            matcher.toll(patterns, if is_tolled { &patterns.tolls } else { &[] }, play);
            let Some(record) = &mut matcher.record else { continue };
            let tolls = charges(&std::mem::take(&mut record.others));
            let offers =
                matcher.proposals.iter().zip(&record.proposals).filter(|(proposal, _)| proposal.play == play);
            let mut offers: Vec<_> =
                offers.map(|(proposal, found)| (proposal.rule, charges([found]))).collect();
            offers.dedup();
            if !offers.is_empty() {
                self.samples.push(Sample { is_key: play == key, weight: self.weight, offers, tolls });
            }
        }
        matcher.keep_record(false);
    }
}
