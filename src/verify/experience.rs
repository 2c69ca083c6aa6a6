//! What a finished search teaches: which moves were hard to find, and which choices were right.

use std::collections::{HashMap, HashSet};

use shakmaty::{Chess, Position as _};

use super::attack::NO_HINTS;
use super::params::PARAMS;
use super::steps::StepId;
use super::verifier::{Halt, Query, Verifier, Workspace};
use crate::board::{Board, Move};
use crate::matcher::{FollowUp, Lessons, Scene};
use crate::plan::{Origin, Stage};
use crate::tree::{Cost, Goal};

/// A node of ours that was planned for.
pub(crate) struct Choice {
    pub(crate) scene: Scene,
    pub(crate) is_root: bool,
    pub(crate) in_hand: Vec<FollowUp>,
    pub(crate) lessons: Lessons,
    /// The move that was proved, if one was.
    pub(crate) winner: Option<Move>,
}

/// A node of theirs at which there was a choice.
pub(crate) struct Resistance {
    pub(crate) scene: Scene,
    pub(crate) threat: Move,
    /// The reply that held out longest.
    pub(crate) toughest: Move,
    /// Whether it was the first to be tried.
    pub(crate) was_first: bool,
}

/// The choices that both sides met in one search.
#[derive(Default)]
pub(crate) struct Experience {
    pub(crate) choices: Vec<Choice>,
    pub(crate) resistances: Vec<Resistance>,
}

impl Verifier<'_> {
    /// Seeks one goal until it is proved or the nodes run out, and tells what happened on the way.
    pub(crate) fn rehearse(&mut self, goal: Goal) -> Result<Experience, Halt> {
        let mut query = Query { goal, budget: Cost::FREE, counterplay: Cost::LEAST };
        let mut experience = Experience::default();
        while query.budget < Cost::UNLIMITED {
            match self.at_root(goal, |verifier, root| verifier.attack(root, query, NO_HINTS)) {
                Ok(Err(failure)) => query.budget = failure.retry.max(query.budget + PARAMS.root_step),
                Ok(Ok(_)) | Err(Halt::Nodes) => break,
                Err(halt) => return Err(halt),
            }
        }
        let (tree, steps) = (&self.work.tree, &self.work.steps);
        for (node, entry) in tree.entries().filter(|(_, entry)| entry.asked.is_some()) {
            let (scene, board) = (&entry.scene, &entry.scene.board);
            if goal.is_met_by(board.balance(self.side)) {
                continue;
            }
            if board.turn() != self.side {
                let replies = tree.replies_of(node);
                let toughest =
                    replies.iter().max_by_key(|it| (it.effort > 0 && it.answer == StepId::NONE, it.effort));
                if let Some(reply) = toughest.filter(|it| replies.len() > 1 && it.effort > 0) {
                    let (scene, was_first) = (scene.clone(), reply.play == replies[0].play);
                    let resistance =
                        Resistance { scene, threat: entry.threat, toughest: reply.play, was_first };
                    experience.resistances.push(resistance);
                }
                continue;
            }
            let winner = Some(entry.proof).filter(|proof| proof.plays() && entry.proved.0 >= goal);
            let winner =
                winner.and_then(|step| tree.tries_of(node).iter().find(|it| it.play == steps[step].play));
            // A free plan needs no price, and a replay is found without one.
            if winner.is_some_and(|it| it.cost == Cost::FREE || it.origin == Origin::Replay) {
                continue;
            }
            if winner.is_some() || entry.stage > Stage::Glance {
                let mut lessons = Lessons::default();
                tree.lessons(node, &mut lessons);
                experience.choices.push(Choice {
                    scene: scene.clone(),
                    is_root: entry.key == self.root.board.key(),
                    in_hand: tree.follow_ups[entry.in_hand.1.range()].to_vec(),
                    lessons,
                    winner: winner.map(|it| it.play),
                });
            }
        }
        Ok(experience)
    }
}

impl Workspace {
    /// Each position of a proof at which something was expanded, with our move and the number of expansions.
    pub(crate) fn efforts(&self, root: &Chess, proof: StepId) -> Vec<(Chess, shakmaty::Move, u64)> {
        let mut spent = HashMap::<_, u64>::new();
        for (_, entry) in self.tree.entries().filter(|(_, entry)| entry.expanded > 0) {
            *spent.entry(entry.key).or_default() += u64::from(entry.expanded);
        }
        let (mut efforts, mut seen) = (Vec::new(), HashSet::new());
        let mut waiting = vec![(root.clone(), proof)];
        while let Some((mut position, step)) = waiting.pop() {
            let play = self.steps[step].play.to_chess();
            if let Some(&effort) = spent.get(&Board::from(&position).key()) {
                efforts.push((position.clone(), play, effort));
            }
            position.play_unchecked(play);
            let answers = self.steps.answers(step).iter();
            for &(reply, answer) in answers.filter(|(_, it)| it.plays() && *it != self.steps[step].threat) {
                if seen.insert(answer) {
                    let mut next = position.clone();
                    next.play_unchecked(reply.to_chess());
                    waiting.push((next, answer));
                }
            }
        }
        efforts
    }
}
