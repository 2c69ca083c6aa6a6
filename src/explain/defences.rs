//! The defences, grouped by their answers, with the accepted sacrifice first.

use shakmaty::{Chess, Position as _};

use super::outcome::{Trade, settle};
use super::template::{listed, role_name, side_name};
use super::turn::{Defence, Turn};
use super::{Detail, Story, numbered_moves};
use crate::board::{Move, points};
use crate::tree::{Idea, Node};

/// The most classes of defence that get a sentence, the rest aside.
const MAX_CLASSES: usize = 3;
/// The most replies that one sentence names.
const MAX_NAMED: usize = 3;
/// A lesser defence is left out when its line has more plies than this.
const MAX_SIDE_LINE: usize = 6;
/// A line is cut after this many plies.
const MAX_LINE: usize = 12;

/// Replies that one move answers with the same effect.
struct Class {
    /// The answer, whether it checks, and whether it mates.
    key: (Move, bool, bool),
    members: Vec<Defence>,
}

pub(super) struct Defences<'a> {
    story: &'a Story<'a>,
    turn: &'a Turn<'a>,
    /// The position after our move.
    position: Chess,
    /// Those not told yet, the likeliest refutation first.
    classes: Vec<Class>,
    sentences: Vec<String>,
}

impl<'a> Defences<'a> {
    pub(super) fn sentences(story: &'a Story<'a>) -> Vec<String> {
        let (turn, mut position) = (&story.turn, story.line[0].position.clone());
        position.play_unchecked(turn.play.to_chess());
        let mut defences = Self { story, turn, position, classes: Vec::new(), sentences: Vec::new() };
        defences.classify();
        if story.detail == Detail::EveryLine {
            defences.tell_all();
        } else {
            defences.tell_chief();
        }
        defences.sentences
    }

    fn classify(&mut self) {
        let turn = self.turn;
        for defence @ (reply, answer) in turn.defences() {
            let is_wanted = self.story.detail == Detail::EveryLine || turn.is_natural_capture(defence);
            if turn.has_gained() && !(answer.plays() && is_wanted) {
                continue;
            }
            let step = &turn.steps[answer];
            let mates = step.mate_in == Some(1);
            let checks = mates || answer.plays() && turn.after.play_unchecked(reply).gives_check(step.play);
            let key = (step.play, checks, mates);
            match self.classes.iter_mut().find(|class| class.key == key) {
                Some(class) => class.members.push(defence),
                None => self.classes.push(Class { key, members: vec![defence] }),
            }
        }
    }

    fn leading(&self) -> impl Iterator<Item = Defence> + use<> {
        [self.story.accepted, self.story.main]
            .into_iter()
            .flatten()
            .map(|it| it.defence)
            .collect::<Vec<_>>()
            .into_iter()
    }

    fn tell_all(&mut self) {
        for defence in self.leading() {
            self.tell(defence, usize::MAX);
        }
        while let Some(class) = self.classes.first() {
            self.tell(class.members[0], usize::MAX);
        }
    }

    fn tell_chief(&mut self) {
        let turn = self.turn;
        for defence in self.leading() {
            let is_ordinary = !turn.accepts(defence.0) && self.line(defence).len() == 2;
            if !(is_ordinary && self.common().is_some_and(|common| common.members.contains(&defence))) {
                self.tell(defence, MAX_NAMED);
            }
        }
        let common = self.common().map(|common| common.key);
        let lesser = self.classes.iter().filter(|class| Some(class.key) != common);
        let is_serious = |&defence: &Defence| {
            turn.after.in_check() && !turn.has_gained() && self.classes.len() == 1
                || !turn.is_desperate(defence) && !turn.is_spite(defence)
        };
        let serious = lesser.filter_map(|class| class.members.iter().copied().find(is_serious));
        let short =
            serious.take(2 * MAX_CLASSES).filter(|&defence| self.line(defence).len() <= MAX_SIDE_LINE);
        let room = MAX_CLASSES.saturating_sub(self.sentences.len() + usize::from(common.is_some()));
        for defence in short.take(room).collect::<Vec<_>>() {
            self.tell(defence, MAX_NAMED);
        }
        self.tell_rest();
    }

    /// The class that most of the replies left fall in, where they are too many to name.
    fn common(&self) -> Option<&Class> {
        let largest = self.classes.iter().max_by_key(|class| class.members.len())?;
        let is_most = largest.members.len() > MAX_NAMED && 2 * largest.members.len() > self.left().count();
        (is_most && largest.key.0.is_some()).then_some(largest)
    }

    fn left(&self) -> impl Iterator<Item = Defence> {
        self.classes.iter().flat_map(|class| class.members.iter().copied())
    }

    fn tell_rest(&mut self) {
        let Some(common) = self.common() else { return };
        let others = || self.left().filter(|defence| !common.members.contains(defence));
        let has_checks = others().next().is_some();
        let is_all = others().all(|defence| self.turn.is_spite(defence));
        let mut next = self.position.clone();
        next.play_unchecked(common.members[0].0.to_chess());
        let (answer, them) = (numbered_moves(&next, &[common.key.0]), side_name(self.position.turn()));
        let sentence = match (is_all, has_checks, self.sentences.is_empty()) {
            (true, true, true) => format!("{them} can give checks, but cannot stop {answer} for long."),
            (true, true, false) => format!("Checks only delay things, and anything else allows {answer}."),
            (true, false, true) => format!("Whatever {them} plays, {answer} follows."),
            (true, false, false) => format!("Anything else allows {answer}."),
            (false, _, true) => format!("Most replies allow {answer}, and the rest are no better."),
            (false, _, false) => format!("Most other moves allow {answer}."),
        };
        self.sentences.push(sentence);
    }

    fn line(&self, defence: Defence) -> Vec<Move> {
        let known =
            [self.story.main, self.story.accepted].into_iter().flatten().find(|it| it.defence == defence);
        known.map_or_else(|| self.turn.line_after(defence), |known| known.line.clone())
    }

    /// Gives a defence its sentence, which names up to `most` replies that fare the same.
    fn tell(&mut self, defence: Defence, most: usize) {
        let Some(index) = self.classes.iter().position(|class| class.members.contains(&defence)) else {
            return;
        };
        let (mut line, turn) = (self.line(defence), self.turn);
        let is_short = line.len() <= 2;
        let is_twin = |&other: &Defence| {
            let is_alike = other != defence && turn.accepts(other.0) == turn.accepts(defence.0);
            is_short && is_alike && turn.next(other).is_none_or(|next| next.main_defence().is_none())
        };
        let twins = self.classes[index].members.iter().copied().filter(is_twin);
        let told: Vec<_> = [defence].into_iter().chain(twins).take(most).collect();
        self.classes[index].members.retain(|member| !told.contains(member));
        self.classes.retain(|class| !class.members.is_empty());
        if let Some(target) = turn.target.filter(|_| told.len() == 1) {
            settle(&turn.after, &mut line, turn.play.side(), target);
        }
        let replies: Vec<_> =
            told.iter().map(|&(reply, _)| numbered_moves(&self.position, &[reply])).collect();
        let sentence = self.sentence(defence, &listed(&replies, "or"), &line);
        self.sentences.push(sentence);
    }

    fn sentence(&self, defence @ (reply, answer): Defence, replies: &str, line: &[Move]) -> String {
        let (turn, them) = (self.turn, side_name(self.position.turn()));
        let is_forced = !turn.has_gained() && turn.defences().count() == 1;
        let offered = reply.victim().filter(|&role| turn.accepts(reply) && points(role) > turn.play.gain());
        let offered = offered.map(role_name);
        let mut next = self.position.clone();
        next.play_unchecked(reply.to_chess());
        if !answer.plays() {
            return format!("After {replies} the game is drawn.");
        }
        let point = self.point(defence, &next, line);
        if point.is_none() && turn.is_mated(defence) {
            let rest = quoted(&next, &line[1..]);
            return match offered {
                _ if is_forced => format!("{replies} is forced, and allows {rest}."),
                Some(man) => format!("Taking the {man}, {replies}, allows {rest}."),
                None if self.lets_go(reply, line[1]) => {
                    format!("{replies} lets go of {}: {rest}.", line[1].to())
                }
                None => format!("{replies} allows {rest}."),
            };
        }
        let rest = point.unwrap_or_else(|| quoted(&next, &line[1..]) + &self.result(defence, line));
        match offered {
            _ if is_forced => format!("{replies} is forced, and then {rest}."),
            Some(man) => format!("If {them} takes the {man} with {replies}, then {rest}."),
            None if self.sentences.len() % 2 == 1 => format!("After {replies}, {rest}."),
            None => format!("If {replies}, then {rest}."),
        }
    }

    /// Whether a reply takes away the guard of the square on which the answer lands.
    fn lets_go(&self, reply: Move, answer: Move) -> bool {
        let board = &self.turn.after;
        let guarded = board.attackers(answer.to(), board.occupied()).contains(reply.from());
        guarded
            && reply.role() != shakmaty::Role::King
            && !board.hits(reply).with(reply.to()).contains(answer.to())
    }

    /// The line after a defence, told by the idea of one of our later moves.
    fn point(&self, defence: Defence, start: &Chess, line: &[Move]) -> Option<String> {
        let (index, node, idea): (usize, &Node, &Idea) = self.story.later_idea(defence)?;
        let clause = idea.words.strip_prefix("It ")?;
        let (before, rest) = line[1..].split_at_checked(2 * index)?;
        let mut text =
            if before.is_empty() { String::new() } else { numbered_moves(start, before) + " and " };
        text += &format!("{} {clause}", numbered_moves(&node.position, &[node.play]));
        if rest.len() > 1 {
            let mut after = node.position.clone();
            after.play_unchecked(node.play.to_chess());
            text += &format!(": {}", quoted(&after, &rest[1..]));
        }
        Some(text)
    }

    /// What a line comes to, to follow its moves.
    fn result(&self, defence: Defence, line: &[Move]) -> String {
        let (turn, answer) = (self.turn, line[1]);
        let is_main = self.story.main.is_some_and(|main| main.defence == defence);
        let trade = Trade::new(turn.play.side(), [turn.play].iter().chain(line));
        match (answer.victim(), trade.words()) {
            _ if line.len() > MAX_LINE => String::new(),
            _ if turn.target.is_none() => " draws".to_owned(),
            (Some(_), _) if line.len() == 2 && answer.to() == line[0].to() && line[0].gain() > 0 => {
                " takes back".to_owned()
            }
            (Some(victim), _) if line.len() == 2 => format!(" takes the {}", role_name(victim)),
            (_, Some(words)) if !is_main => format!(" {words}"),
            _ if turn.has_gained() => format!(" keeps {} ahead on the deal", side_name(turn.play.side())),
            _ => " follows".to_owned(),
        }
    }
}

fn quoted(start: &Chess, line: &[Move]) -> String {
    match line.get(..MAX_LINE - 1).filter(|shown| shown.len() < line.len()) {
        Some(shown) => numbered_moves(start, shown) + ", and so on",
        None => numbered_moves(start, line),
    }
}
