//! Turns a puzzle into the choices that the planner would face along its line.

use crate::board::{Move, Points};
use crate::input::record::Record;
use crate::lang::rules::{CostId, RuleId};
use crate::matcher::{Match, Question, Scene};
use crate::plan::{Planner, Stage};
use crate::tree::Goal;

/// Costs, each with how many times it is charged.
pub(super) type Charges = Box<[(CostId, i16)]>;

/// One move that some plan puts forward.
pub(crate) struct Sample {
    pub(super) is_key: bool,
    pub(super) weight: f32,
    /// The offers for it, those of one rule together.
    pub(super) offers: Vec<(RuleId, Charges)>,
    pub(super) tolls: Charges,
}

/// The goals that the verifier would be asked for this puzzle: the least gain, and the whole of it.
fn goals(start: &Scene, line: &[Move]) -> [Goal; 2] {
    let side = start.board.turn();
    let (mut scene, mut reached): (_, Points) = (start.clone(), 0);
    for &play in line {
        if scene.board.turn() == side {
            reached = scene.board.balance(side) + scene.board.profit(play);
        }
        scene = scene.after(play);
    }
    let least = start.board.balance(side) + 1;
    [
        Goal::Material(least),
        if scene.board.is_checkmate() { Goal::Mate } else { Goal::Material(reached.max(least)) },
    ]
}

/// Every move that plans put forward at each of the solver's turns.
pub(crate) fn samples(planner: &mut Planner, record: &Record) -> Vec<Sample> {
    let mut scene = Scene::from(&record.position);
    let side = scene.board.turn();
    let sides = [side, !side].into_iter().cycle();
    let line: Vec<_> =
        record.key.line.iter().zip(sides).map(|(&play, side)| Move::from_chess(side, play)).collect();
    let [least, whole] = goals(&scene, &line);
    let (mut samples, mut free) = (Vec::new(), Vec::new());
    // The puzzles that give something up are the ones on which the search spends its nodes.
    let mut walker = scene.clone();
    let has_sacrifice = line.iter().any(|&play| {
        let loses = play.side() == side && walker.board.profit(play) < 0;
        walker = walker.after(play);
        loses
    });
    let emphasis = if has_sacrifice { crate::tune!(SACW, 20) as f32 / 10.0 } else { 1.0 };
    for (ply, &key) in line.iter().enumerate() {
        for goal in [Some(whole), (least != whole).then_some(least)].into_iter().flatten() {
            if key.side() != side || goal.is_met_by(scene.board.balance(side)) {
                continue;
            }
            let question = Question { goal, ply, ..Question::open(&scene.board) };
            planner.glance(&scene, question, &mut free);
            // A free plan needs no cost, and may well meet the least goal without being the key.
            if free.iter().all(|plan| plan.play != key && goal == whole) {
                let weight = emphasis * if least == whole { 1.0 } else { 0.5 };
                choices(planner, &scene, question, key, weight, &mut samples);
            }
        }
        scene = scene.after(key);
    }
    samples
}

fn charges<'m>(matches: impl IntoIterator<Item = &'m Match>) -> Charges {
    let all = matches.into_iter().flat_map(|found| &found.charges);
    all.filter(|(_, times)| *times != 0).map(|&(cost, times)| (cost, times as i16)).collect()
}

fn choices(
    planner: &mut Planner,
    scene: &Scene,
    question: Question,
    key: Move,
    weight: f32,
    samples: &mut Vec<Sample>,
) {
    let (patterns, matcher) = (&planner.patterns.0, &mut planner.matcher);
    let stage = if question.ply == 0 { Stage::Everything } else { Stage::Unlikely };
    matcher.keep_record(true);
    matcher.visit(scene, Question { budget: stage.budget(), ..question });
    matcher.survey(patterns);
    matcher.propose(patterns, patterns.plans.iter().map(|&(_, rule)| rule));
    for play in scene.board.legal_moves() {
        matcher.toll(patterns, &patterns.tolls, play);
        let Some(record) = &mut matcher.record else { continue };
        let tolls = charges(&std::mem::take(&mut record.others));
        let offers =
            matcher.proposals.iter().zip(&record.proposals).filter(|(proposal, _)| proposal.play == play);
        let mut offers: Vec<_> = offers.map(|(proposal, found)| (proposal.rule, charges([found]))).collect();
        offers.dedup();
        if !offers.is_empty() {
            samples.push(Sample { is_key: play == key, weight, offers, tolls });
        }
    }
    matcher.keep_record(false);
}
