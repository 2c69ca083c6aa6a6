//! The defences, grouped by their answers, with the accepted sacrifice first.

use shakmaty::{Chess, Position as _, Role};

use super::course::{MAX_LINE, quoted, told as course};
use super::outcome::{Trade, settle};
use super::template::{is_same, listed, role_name, side_name};
use super::turn::{Defence, Turn};
use super::{Detail, Story, numbered_moves};
use crate::board::{Move, points};
use crate::tree::Claim;

/// The most classes of defence that get a sentence, the rest aside.
const MAX_CLASSES: usize = 3;
/// The most replies that one sentence names.
const MAX_NAMED: usize = 3;
/// A lesser defence is left out when its line has more plies than this.
const MAX_SIDE_LINE: usize = 6;

/// Replies that one move answers.
struct Class {
    answer: Move,
    mates: bool,
    /// Those that no sentence has named yet.
    members: Vec<Defence>,
    is_told: bool,
}

pub(super) struct Defences<'a> {
    story: &'a Story<'a>,
    turn: &'a Turn<'a>,
    /// The position after our move.
    position: Chess,
    /// Those not told yet, the likeliest refutation first.
    classes: Vec<Class>,
    /// The replies whose answers have not passed for good moves, and so are not quoted.
    unquoted: Vec<Move>,
    sentences: Vec<String>,
}

impl<'a> Defences<'a> {
    pub(super) fn sentences(story: &'a Story<'a>) -> Vec<String> {
        let (turn, mut position) = (&story.turn, story.line[0].position.clone());
        position.play_unchecked(turn.play.to_chess());
        let mut defences =
            Self { story, turn, position, classes: Vec::new(), unquoted: Vec::new(), sentences: Vec::new() };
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
        for defence @ (_, answer) in turn.defences() {
            let is_wanted = self.story.detail == Detail::EveryLine
                || turn.is_natural_capture(defence)
                || self.leading().any(|leading| leading == defence);
            if turn.has_gained() && !(answer.plays() && is_wanted) {
                continue;
            }
            let is_chosen = self.leading().any(|leading| leading == defence) || self.side(defence).is_some();
            if self.story.sides.is_some() && answer.plays() && !is_chosen {
                self.unquoted.push(defence.0);
                continue;
            }
            let (answer, mates) = (turn.steps[answer].play, turn.steps[answer].mate_in == Some(1));
            // A move that takes a man only where a reply has put one there is another answer.
            let fits = |class: &&mut Class| {
                is_same(class.answer, answer)
                    && class.mates == mates
                    && (mates || class.answer.victim() == answer.victim())
            };
            match self.classes.iter_mut().find(fits) {
                Some(class) => class.members.push(defence),
                None => self.classes.push(Class { answer, mates, members: vec![defence], is_told: false }),
            }
        }
    }

    fn leading(&self) -> impl Iterator<Item = Defence> + use<> {
        [self.story.accepted, self.story.main].map(|it| Some(it?.defence)).into_iter().flatten()
    }

    fn tell_all(&mut self) {
        for defence in self.leading() {
            self.tell(defence, usize::MAX);
        }
        while let Some(class) = self.classes.first() {
            self.tell(class.members[0], usize::MAX);
        }
        if !self.unquoted.is_empty() {
            let replies: Vec<_> =
                self.unquoted.iter().map(|&it| numbered_moves(&self.position, &[it])).collect();
            self.sentences.push(format!("The proof also answers {}.", listed(&replies, "and")));
        }
    }

    fn tell_chief(&mut self) {
        let turn = self.turn;
        for defence in self.leading() {
            let is_plain =
                self.story.nodes_after(defence).iter().all(|it| it.ideas.is_empty() && it.aside.is_none());
            // With the gain in hand, a quiet reply and a quiet answer show nothing.
            let is_quiet = |play: &Move| play.gain() == 0;
            if is_plain
                && turn.has_gained()
                && !turn.after.gives_check(defence.0)
                && self.line(defence).iter().all(is_quiet)
            {
                continue;
            }
            let is_ordinary = is_plain && !turn.accepts(defence.0) && self.line(defence).len() == 2;
            if !(is_ordinary && self.common().is_some_and(|common| common.members.contains(&defence))) {
                self.tell(defence, MAX_NAMED);
            }
        }
        if turn.has_gained() || turn.has_made_its_point(self.story.board.balance(turn.play.side()), false) {
            return;
        }
        let common = self.common().map(|common| (common.answer, common.mates));
        let lesser = self.classes.iter().filter(|it| !it.is_told && Some((it.answer, it.mates)) != common);
        // The answers to the lesser defences have not been looked at, so only mates are quoted.
        let is_obvious =
            |reply: Move| turn.mates() || reply.gain() > 0 || turn.defences().count() <= MAX_NAMED;
        let is_serious = |&defence: &Defence| {
            turn.is_mated(defence)
                && is_obvious(defence.0)
                && !turn.is_given_away(defence)
                && !turn.is_spite(defence)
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
        (is_most && largest.answer.is_some()).then_some(largest)
    }

    fn left(&self) -> impl Iterator<Item = Defence> {
        self.classes.iter().flat_map(|class| class.members.iter().copied())
    }

    fn tell_rest(&mut self) {
        let Some(common) = self.common() else {
            let is_mate = self.turn.steps[self.turn.id].mate_in.is_some();
            if is_mate && self.classes.iter().any(|class| !class.is_told) {
                self.sentences.push("Other moves do not help.".to_owned());
            }
            return;
        };
        let is_checked = common.mates || common.answer.gain() >= 3 && self.turn.target.is_some();
        if !is_checked && !common.members.iter().any(|member| self.leading().any(|it| it == *member)) {
            return;
        }
        let others = || self.left().filter(|defence| !common.members.contains(defence));
        let is_all = !self.turn.has_gained() && others().all(|defence| self.turn.is_spite(defence));
        let (answer, them) = (self.shared_answer(&common.members), side_name(self.position.turn()));
        let result = match common.answer.victim() {
            Some(victim) if !common.mates => format!("takes the {}", role_name(victim)),
            _ => "follows".to_owned(),
        };
        let sentence = match (is_all, others().next().is_some(), self.sentences.is_empty()) {
            (true, true, true) => format!("{them} can give checks, but anything else allows {answer}."),
            (true, true, false) => format!("Checks do not help, and anything else allows {answer}."),
            (true, false, true) => format!("Whatever {them} plays, {answer} {result}."),
            (true, false, false) => format!("Anything else allows {answer}."),
            (false, _, true) => format!("After most replies {answer} {result}, and the rest do not help."),
            (false, _, false) => format!("Most other moves allow {answer}."),
        };
        self.sentences.push(sentence);
    }

    /// The one answer to several replies. It is marked as a check only if it always is one.
    fn shared_answer(&self, members: &[Defence]) -> String {
        let answer = |&(_, answer): &Defence| self.turn.steps[answer].play;
        let is_quiet =
            |defence: &&Defence| !self.turn.after.play_unchecked(defence.0).gives_check(answer(defence));
        let typical = members.iter().find(is_quiet).unwrap_or(&members[0]);
        let mut next = self.position.clone();
        next.play_unchecked(typical.0.to_chess());
        numbered_moves(&next, &[answer(typical)])
    }

    fn line(&self, defence: Defence) -> Vec<Move> {
        let known =
            [self.story.main, self.story.accepted].into_iter().flatten().find(|it| it.defence == defence);
        known
            .map(|it| &it.line)
            .or(self.side(defence))
            .cloned()
            .unwrap_or_else(|| self.turn.line_after(defence))
    }

    fn side(&self, (reply, _): Defence) -> Option<&'a Vec<Move>> {
        self.story.sides.iter().flatten().find(|line| line[0] == reply)
    }

    /// Gives a defence its sentence, which names up to `most` replies that fare the same.
    fn tell(&mut self, defence: Defence, most: usize) {
        let Some(index) = self.classes.iter().position(|class| class.members.contains(&defence)) else {
            return;
        };
        let (mut line, turn) = (self.line(defence), self.turn);
        let nodes = self.story.nodes_after(defence);
        let is_clear = turn.is_mated(defence) || turn.steps[defence.1].play.gain() >= 3;
        let is_short =
            line.len() == 2 && is_clear && nodes.iter().all(|it| it.ideas.is_empty() && it.aside.is_none());
        let is_twin = |&other: &Defence| {
            let is_alike = turn.accepts(other.0) == turn.accepts(defence.0)
                && turn.steps[other.1].play == turn.steps[defence.1].play;
            let ends_there = || match self.side(other) {
                Some(line) => line.len() == 2,
                None => turn.next(other).is_none_or(|next| next.main_defence().is_none()),
            };
            other != defence && is_alike && is_short && ends_there()
        };
        let twins = self.classes[index].members.iter().copied().filter(is_twin);
        let told: Vec<_> = [defence].into_iter().chain(twins).take(most).collect();
        let class = &mut self.classes[index];
        class.members.retain(|member| !told.contains(member));
        class.is_told = true;
        self.classes.retain(|class| !class.members.is_empty());
        if let Some(target) = turn.target.filter(|_| told.len() == 1 && line.len() > 1) {
            settle(&turn.after, &mut line, turn.play.side(), target);
        }
        let sentence = self.sentence(&told, &line);
        self.sentences.push(sentence);
    }

    /// The sentence for some defences that fare alike. `line` starts with the first.
    fn sentence(&self, told: &[Defence], line: &[Move]) -> String {
        let (defence @ (reply, answer), turn) = (told[0], self.turn);
        let replies: Vec<_> =
            told.iter().map(|&(reply, _)| numbered_moves(&self.position, &[reply])).collect();
        let replies = listed(&replies, "or");
        if !answer.plays() && turn.target.is_none() {
            return format!("After {replies} the game is drawn.");
        }
        if line.len() == 1 {
            return format!("The best defence is {replies}.");
        }
        let is_forced = !turn.has_gained() && turn.defences().count() == 1;
        let offered = reply.victim().filter(|&role| turn.accepts(reply) && points(role) > turn.play.gain());
        let mut next = self.position.clone();
        next.play_unchecked(reply.to_chess());
        let moves = || if told.len() > 1 { self.shared_answer(told) } else { quoted(&next, &line[1..]) };
        let point = course(&next, &line[1..], self.story.nodes_after(defence));
        if point.is_none() && turn.is_mated(defence) {
            return match (offered.map(role_name), moves()) {
                (_, rest) if is_forced => format!("{replies} is forced, and allows {rest}."),
                (Some(man), rest) => format!("Taking the {man}, {replies}, allows {rest}."),
                (_, rest) if told.iter().all(|&(reply, _)| self.lets_go(reply, line[1])) => {
                    format!("{replies} leaves {} unguarded: {rest}.", line[1].to())
                }
                (_, rest) => format!("{replies} allows {rest}."),
            };
        }
        let rest = point.unwrap_or_else(|| moves() + &self.result(line));
        match offered.map(role_name) {
            _ if is_forced => format!("{replies} is forced, and then {rest}."),
            Some(man) => {
                format!("If {} takes the {man} with {replies}, then {rest}.", side_name(reply.side()))
            }
            None if told.len() == 1 && self.sentences.len() % 2 == 1 => format!("After {replies}, {rest}."),
            None => format!("If {replies}, then {rest}."),
        }
    }

    /// Whether a reply takes away the guard of the square on which the answer lands.
    fn lets_go(&self, reply: Move, answer: Move) -> bool {
        let board = &self.turn.after;
        let guards = board.attackers(answer.to(), board.occupied()) & board.men(reply.side());
        let guarded = guards & !board.all(Role::King) == reply.origin();
        guarded && !board.hits(reply).with(reply.to()).contains(answer.to())
    }

    /// What a line comes to, to follow its moves.
    fn result(&self, line: &[Move]) -> String {
        let (turn, reply, answer) = (self.turn, line[0], line[1]);
        let trade = Trade::new(turn.play.side(), [turn.play].iter().chain(line));
        let is_even = answer.to() == reply.to() && answer.gain() <= reply.gain();
        let is_main = self.story.main.is_some_and(|main| main.defence.0 == reply);
        match (answer.victim().filter(|_| line.len() == 2), trade.words()) {
            _ if line.len() > MAX_LINE => String::new(),
            _ if self.story.claim == Claim::Draw => " draws".to_owned(),
            (Some(_), _) if is_even => " takes back".to_owned(),
            (Some(victim), _) => format!(" takes the {}", role_name(victim)),
            _ if turn.has_gained()
                && self.story.board.profit(turn.play) > 0
                && trade.net <= turn.play.gain() =>
            {
                " keeps the gain".to_owned()
            }
            // The headline has said what the main line wins.
            (_, Some(words)) if !is_main => format!(" {words}"),
            _ => String::new(),
        }
    }
}
