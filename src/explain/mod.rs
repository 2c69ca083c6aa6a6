//! Puts the reasoning that found a move into words.
//!
//! The code here supplies the frame: the outcome, the threat, the defences and the move that fails.
//! What is said of a motif comes from the `say` lines of the rules that the proof bears out.

pub(crate) mod course;
mod defences;
mod hint;
mod idea;
pub(crate) mod opinion;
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
pub(crate) use self::idea::{Evidence, NEEDED, Variation, remarks};
use self::idea::{LATER, SURE, UNTESTED};
pub(crate) use self::outcome::{draw, given_up, outcome, settle};
pub(crate) use self::save::{Rescue, threatens};
use self::template::Setting;
use self::template::is_same;
pub(crate) use self::template::{listed, role_name, side_name};
pub(crate) use self::tempting::WhyNot;
use self::turn::Defence;
pub(crate) use self::turn::Turn;
use crate::board::{Board, Move, Points};
use crate::lang::rules::Rulebook;
use crate::lang::saying::Label;
use crate::matcher::{Instance, san};
use crate::plan::{Idea, Node, Origin, Weight};
use crate::tree::Claim;
use crate::verify::StepId;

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
    /// The lines after the other replies, where the proof's own are not to be quoted unseen.
    pub(crate) sides: Option<Vec<Vec<Move>>>,
    /// Whether the gain is likely to be only the first of several.
    pub(crate) promises_more: bool,
    pub(crate) why_not: Option<WhyNot>,
    /// Of a problem: the moves that fail to one reply alone, each with that reply.
    pub(crate) tries: Vec<(Move, Move)>,
    /// What we have just lost, so that winning it is only taking back.
    pub(crate) owed: Points,
    /// Why the material that is won will not win the game, if the patterns know that.
    pub(crate) caveat: Option<String>,
}

impl Story<'_> {
    /// The whole explanation.
    pub(crate) fn tell(&self) -> String {
        let opening = [Some(self.headline()), self.caveat.clone(), idea(self.line), self.threat()];
        let position = &self.line[0].position;
        let why_not = self.why_not.as_ref().and_then(|it| it.tell(position));
        let closing = [why_not, tempting::tries(position, &self.tries, self.detail), self.lesson()];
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
        let main = [&[root.play], replies].concat();
        let outcome = match self.winnings(&main) {
            Some(men) if self.promises_more => format!("{men} for a start"),
            men => men.unwrap_or_else(|| outcome(&self.board, &main, root.play.side(), self.claim)),
        };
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

    /// The men that are won: by the main line, or else by the first other that wins just what is claimed.
    fn winnings(&self, main: &[Move]) -> Option<String> {
        let (Claim::Material { gain, .. }, turn) = (self.claim, &self.turn) else { return None };
        // A new queen in the line that is told must not be passed over for what another line wins.
        if gain >= 3 && main.iter().any(|it| it.side() == turn.play.side() && it.promotion().is_some()) {
            return None;
        }
        let whole =
            self.main.map(|it| it.defence).into_iter().chain(turn.main_defence()).chain(turn.acceptance());
        let others =
            self.accepted.map(|it| it.line.clone()).into_iter().chain(whole.map(|it| turn.line_after(it)));
        let mut lines =
            [main.to_vec()].into_iter().chain(others.map(|line| [vec![turn.play], line].concat()));
        lines.find_map(|line| outcome::winnings(&self.board, &line, turn.play.side(), gain, 1))
    }

    /// What we would do after a pass, unless the idea has made that plain.
    fn threat(&self) -> Option<String> {
        let root = &self.line[0];
        let mate_in = self.turn.steps[self.turn.steps[self.turn.id].threat].mate_in;
        let step = &self.turn.steps[self.turn.id];
        if step.origin == Origin::Exhaustion && step.threat == StepId::DONE && step.mate_in > Some(2) {
            return Some(
                "It threatens no mate in time, but every reply gives something up: it is zugzwang."
                    .to_owned(),
            );
        }
        let is_explained = root.ideas.iter().any(|idea| idea.weight >= NEEDED);
        let is_notable = root.threat.promotion().is_some()
            || root.threat.gain() > 1 && !is_explained
            || root.threat.is_some() && self.line.iter().all(|node| node.ideas.is_empty());
        let passed = self.turn.after.pass()?;
        let mates = |play| passed.adopt(play).is_some_and(|play| passed.play_unchecked(play).is_checkmate());
        let mut quoted = root.ideas.iter().flat_map(|idea| &idea.quoted);
        if mate_in.is_none() && !is_notable || quoted.any(|&play| is_same(play, root.threat) || mates(play)) {
            return None;
        }
        let threat = san(&root.position, root.play, root.threat);
        Some(match mate_in {
            Some(2..) => format!("The threat is mate, starting with {threat}."),
            _ => format!("The threat is {threat}."),
        })
    }

    /// Our moves after a defence, where they have been read.
    fn nodes_after(&self, defence: Defence) -> &[Node] {
        let is = |variation: Option<&Variation>| variation.is_some_and(|it| it.defence == defence);
        match (is(self.main), is(self.accepted)) {
            (true, _) => &self.line[1..],
            (_, true) => self.sideline,
            _ => &[],
        }
    }

    /// No lesson is better than one from an idea that is not the point.
    fn lesson(&self) -> Option<String> {
        let is_plain = self.line.len() == 1 && self.line[0].ideas.iter().all(|idea| idea.weight < SURE);
        // What comes later only collects what the first two moves have earned.
        let early = &self.line[..self.line.len().min(2)];
        let is_sure = early.iter().flat_map(|node| &node.ideas).any(|idea| idea.weight >= LATER);
        let nodes = if is_sure { early } else { self.line };
        let best = nodes.iter().flat_map(|node| &node.ideas).map(|idea| idea.weight).max()?;
        let least = if is_plain { best } else { best.max(SURE) };
        Some(weightiest(self.book, nodes, Label::Lesson, least)? + ".")
    }
}

/// Why the first of a line's moves works, in a sentence or two.
pub(crate) fn idea(line: &[Node]) -> Option<String> {
    // Where the point comes later, a slight idea for the first move only stands in its way.
    let least = if line[1..].iter().any(|node| !node.ideas.is_empty()) { NEEDED + 1 } else { 0 };
    let ideas = line[0]
        .ideas
        .iter()
        .filter(|idea| idea.weight >= least.max(if idea.is_minor { UNTESTED } else { 0 }))
        .enumerate();
    let sentences = ideas.map(|(index, idea)| match &idea.clause {
        Some(clause) if index > 0 => format!("It also {clause}."),
        _ => format!("{}.", idea.words),
    });
    let aside = line[0].aside.iter().map(|aside| format!("{}.", aside.words));
    Some(sentences.chain(aside).collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// An instance as an idea that the proof depends on, where `play` is made in `position`.
pub(crate) fn as_idea(book: &Rulebook, position: &Chess, play: Move, instance: &Instance) -> Option<Idea> {
    Setting { book, position, play, line: &[] }.idea(instance, Label::Idea, NEEDED)
}

/// What the weightiest of some nodes' ideas says under a label. An earlier move's idea wins a tie,
/// and then the one that explains a sacrifice.
fn weightiest(book: &Rulebook, nodes: &[Node], label: Label, least: Weight) -> Option<String> {
    let has_label = |idea: &Idea| idea.weight >= least && book.rule(idea.instance.rule).says(label);
    let ideas = nodes.iter().rev().flat_map(|node| node.ideas.iter().map(move |idea| (node, idea)));
    let (node, idea) = ideas.filter(|(_, idea)| has_label(idea)).max_by_key(|(_, idea)| idea.weight)?;
    Setting { book, position: &node.position, play: node.play, line: &[] }.say(&idea.instance, label)
}
