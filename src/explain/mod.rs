//! Puts the reasoning that found a move into words.
//!
//! The code here supplies the frame: the outcome, the threat, the defences and the move that fails.
//! What is said of a motif comes from the `say` lines of the rules that the proof bears out.

mod defences;
mod hint;
mod idea;
mod outcome;
mod save;
mod template;
mod tempting;
pub(crate) mod themes;
mod turn;
pub(crate) mod words;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Position as _};

use self::defences::Defences;
pub use self::hint::HintLevel;
pub(crate) use self::idea::{Evidence, NEEDED, Variation};
pub(crate) use self::outcome::{draw, given_up, outcome, settle};
pub(crate) use self::save::{Rescue, threatens};
use self::template::Setting;
pub(crate) use self::template::{listed, role_name, side_name};
use self::turn::Defence;
pub(crate) use self::turn::Turn;
use crate::board::{Board, Move, Points};
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::matcher::{Instance, san};
use crate::plan::{Idea, Node};
use crate::tree::Claim;

/// A line of legal moves with move numbers, as in `29...Qb2 30.Qxb2 Rd1#`.
pub(crate) fn numbered(start: &Chess, moves: impl IntoIterator<Item = shakmaty::Move>) -> String {
    let mut position = start.clone();
    let words = moves.into_iter().enumerate().map(|(index, play)| {
        let number = match position.turn() {
            Color::White => format!("{}.", position.fullmoves()),
            Color::Black if index == 0 => format!("{}...", position.fullmoves()),
            Color::Black => String::new(),
        };
        format!("{number}{}", SanPlus::from_move_and_play_unchecked(&mut position, play))
    });
    words.collect::<Vec<_>>().join(" ")
}

pub(crate) fn numbered_moves(start: &Chess, moves: &[Move]) -> String {
    numbered(start, moves.iter().map(|play| play.to_chess()))
}

/// How many of the defences an explanation goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Chief,
    EveryLine,
}

/// A proved move, with all that was found out about it.
pub(crate) struct Story<'a> {
    pub(crate) book: &'a Rulebook,
    pub(crate) claim: Claim,
    pub(crate) detail: Detail,
    pub(crate) board: Board,
    pub(crate) turn: Turn<'a>,
    pub(crate) main: Option<&'a Variation>,
    /// The capture of the moved man, where that is not the main defence.
    pub(crate) accepted: Option<&'a Variation>,
    /// Our moves on the main line, from the first.
    pub(crate) line: &'a [Node],
    /// Our moves after `accepted`.
    pub(crate) sideline: &'a [Node],
    /// The moves that the patterns call tempting.
    pub(crate) tempting: &'a [Move],
    /// What we have just lost, so that winning it is only taking back.
    pub(crate) owed: Points,
    /// Why the material that is won will not win the game, if the patterns know that.
    pub(crate) caveat: Option<String>,
}

impl Story<'_> {
    /// The whole explanation. The search for a tempting move may use up `spare_nodes`.
    pub(crate) fn tell(&self, spare_nodes: &mut u64) -> String {
        let opening = [Some(self.headline()), self.caveat.clone(), self.idea(), self.threat()];
        // Beside a small gain, a move that seems to fail is too often a combination that was not found.
        let is_worth_asking =
            self.main.is_some() && !matches!(self.claim, Claim::Draw | Claim::Material { gain: ..3, .. });
        let why_not = is_worth_asking.then(|| tempting::why_not(self, spare_nodes)).flatten();
        let closing = [why_not, self.lesson()];
        let paragraph = |parts: &[Option<String>]| {
            parts.iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" ")
        };
        let mut parts = vec![paragraph(&opening)];
        parts.extend(Defences::sentences(self));
        parts.extend(Some(paragraph(&closing)).filter(|closing| !closing.is_empty()));
        parts.join(if self.detail == Detail::EveryLine { "\n" } else { " " })
    }

    fn headline(&self) -> String {
        let (root, replies) = (&self.line[0], self.main.map_or(&[][..], |main| &main.line));
        let outcome = outcome(&self.board, &[&[root.play], replies].concat(), root.play.side(), self.claim);
        if self.claim.gain().is_some_and(|gain| gain <= self.owed) {
            let what = if replies.is_empty() || self.board.profit(root.play) > 0 {
                "takes"
            } else {
                "wins the material"
            };
            return format!("{} {what} back.", numbered_moves(&root.position, &[root.play]));
        }
        let is_plain = self.board.profit(root.play) > 0 && root.ideas.iter().all(|idea| idea.weight < NEEDED);
        let mark = if is_plain || self.claim == (Claim::Mate { moves: 1 }) { "" } else { "!" };
        format!("{}{mark} {outcome}.", numbered_moves(&root.position, &[root.play]))
    }

    /// Why the move works, in a sentence or two.
    pub(crate) fn idea(&self) -> Option<String> {
        match &self.line[0].ideas[..] {
            [] => None,
            [only] => Some(format!("{}.", only.words)),
            [first, second, ..] => Some(match second.words.strip_prefix("It ") {
                Some(clause) => format!("{}. It also {clause}.", first.words),
                None => format!("{}. {}.", first.words, second.words),
            }),
        }
    }

    /// What we would do after a pass, unless the idea has made that plain.
    fn threat(&self) -> Option<String> {
        let root = &self.line[0];
        let mate_in = self.turn.steps[self.turn.steps[self.turn.id].threat].mate_in;
        let is_explained = root.ideas.iter().any(|idea| idea.weight >= NEEDED / 2 - 1);
        let is_notable = root.threat.promotion().is_some() || root.threat.gain() > 0 && !is_explained;
        if mate_in.is_none() && !is_notable {
            return None;
        }
        let threat = san(&root.position, root.play, root.threat);
        match mate_in {
            _ if root.ideas.iter().any(|idea| idea.words.contains(&threat)) => None,
            Some(2..) if root.ideas.iter().any(|idea| idea.words.contains('#')) => None,
            Some(_) if root.ideas.iter().any(|idea| idea.words.contains("threaten")) => None,
            Some(2..) => Some(format!("The threat is mate, starting with {threat}.")),
            _ => Some(format!("The threat is {threat}.")),
        }
    }

    /// The first of our moves after a defence that has an idea of its own, and its place among them.
    fn later_idea(&self, defence: Defence) -> Option<(usize, &Node, &Idea)> {
        let is = |variation: Option<&Variation>| variation.is_some_and(|it| it.defence == defence);
        let nodes =
            if is(self.main) { &self.line[1..] } else { is(self.accepted).then_some(self.sideline)? };
        nodes.iter().enumerate().find_map(|(index, node)| Some((index, node, node.ideas.first()?)))
    }

    fn lesson(&self) -> Option<String> {
        let lesson = |nodes| weightiest(self.book, nodes, Label::Lesson);
        Some(lesson(self.line).or_else(|| lesson(self.sideline))? + ".")
    }
}

/// What an instance says under a label, where `play` is made in `position`.
pub(crate) fn say(
    book: &Rulebook,
    position: &Chess,
    play: Move,
    instance: &Instance,
    label: Label,
) -> Option<String> {
    Setting { book, position, play, line: &[] }.say(instance, label)
}

/// What the weightiest of some nodes' ideas says under a label. An earlier move's idea wins a tie,
/// and then the one that explains a sacrifice.
fn weightiest(book: &Rulebook, nodes: &[Node], label: Label) -> Option<String> {
    let has_label = |idea: &Idea| book.rule(idea.instance.rule).says(label);
    let ideas = nodes.iter().rev().flat_map(|node| node.ideas.iter().map(move |idea| (node, idea)));
    let (node, idea) = ideas.filter(|(_, idea)| has_label(idea)).max_by_key(|(_, idea)| idea.weight)?;
    Setting { book, position: &node.position, play: node.play, line: &[] }.say(&idea.instance, label)
}
