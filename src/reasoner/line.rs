//! Follows a proof along its main line, and attaches to each node the plans that found its move.

use std::cmp::Reverse;

use shakmaty::Position as _;

use crate::board::{Move, Position};
use crate::matcher::{Groups, Question, Scene};
use crate::plan::Stage;
use crate::tree::{Node, Origin, Reason};
use crate::verify::{Finding, StepId, Steps, Workspace};

/// The groups that were active at the root, and the nodes of the main line at which we move.
pub(super) fn follow(work: &mut Workspace, position: &Position, finding: &Finding) -> (Groups, Vec<Node>) {
    let (mut scene, mut chess) = (Scene::from(position), position.chess().clone());
    let (mut id, mut context) = (finding.step, im::Vector::<Reason>::new());
    let (mut line, mut root_groups) = (Vec::new(), None);
    while id.plays() {
        let step = &work.steps[id];
        let question = Question { goal: finding.goal, ply: 2 * line.len(), ..Question::open(&scene.board) };
        let was_surveyed =
            matches!(step.origin, Origin::Plan(rule) if !work.planner.patterns.0.book.rule(rule).free);
        let stages: &[Stage] = match (was_surveyed, line.is_empty()) {
            (false, _) => &[Stage::Glance],
            (true, true) => &[Stage::Everything],
            (true, false) => &[Stage::Likely, Stage::Everything],
        };
        let mut reasons = Vec::new();
        for &stage in stages {
            let groups;
            (groups, reasons) = work.planner.reasons(&scene, question, step.play, stage);
            root_groups.get_or_insert(groups);
            if !reasons.is_empty() {
                break;
            }
        }
        let (reply, answer) = main_defence(&work.steps, id);
        let threat = work.steps[step.threat].play;
        let inherited = context.clone();
        context.extend(reasons.first().cloned());
        line.push(Node {
            position: chess.clone(),
            play: step.play,
            origin: step.origin,
            reasons,
            context: inherited,
            threat,
            reply,
        });
        for play in [step.play, reply].into_iter().filter(|play| play.is_some()) {
            scene = scene.after(play);
            chess.play_unchecked(play.to_chess());
        }
        id = answer;
    }
    (root_groups.unwrap_or(Groups::BOOTSTRAP), line)
}

/// The reply that holds out best. Among equals it is the one that looked likeliest to refute.
fn main_defence(steps: &Steps, id: StepId) -> (Move, StepId) {
    let step = &steps[id];
    // Once the gain is in hand, only a reply that takes it back is part of the point.
    let matters = |&&(reply, answer): &&(Move, StepId)| {
        step.complete || answer.plays() && reply.gain() > 0 && steps[answer].origin != Origin::Defence
    };
    let resistance = |&&(_, answer): &&(Move, StepId)| (steps[answer].floor, Reverse(steps[answer].mate_in));
    steps
        .answers(id)
        .iter()
        .filter(matters)
        .min_by_key(resistance)
        .copied()
        .unwrap_or((Move::NONE, StepId::DONE))
}
