//! Tells a line of play, with the idea of each of our moves that has one.

use std::cmp::Reverse;

use shakmaty::Role;

use super::explainer::Explainer;
use super::idea::{BLOW, INSTRUCTIVE, Idea, MOTIF, Subject, Suggestion, Weight, borne_out};
use super::line::Line;
use super::outcome::{Trade, settled};
use super::statement::{Statement, StatementKind};
use super::threat::{Threat, mate_threat};
use super::variation::Aim;
use super::words::{Words, role_name, side_name, words};
use crate::board::{Move, Points};
use crate::lang::saying::Label;
use crate::plan::Reason;

/// A line is cut after so many plies.
const LONGEST_QUOTE: usize = 15;
/// How many later moves of a main line get a word, beside a mate.
const MOST_COMMENTS: usize = 2;
/// So many plies into a line, a move no longer needs a word unless it mates or promotes.
const LAST_COMMENT: usize = 7;

/// A capture that wins so much needs no other reason.
const PRIZE: Points = 5;

/// What there is to say of one move.
#[derive(Default)]
pub(super) struct Comment {
    /// Why it works. A plan's own words may have a remark beside them.
    pub(super) ideas: Vec<Idea>,
    /// The fact that makes it possible, such as a pin.
    pub(super) aside: Option<Idea>,
    /// What it threatens, unless an idea has made that plain.
    pub(super) threat: Option<Threat>,
    /// Whether it is the one answer to a try.
    is_only: bool,
}

/// A line to tell, from one of their replies on.
pub(super) struct Course<'a> {
    pub(super) line: &'a Line,
    /// The ply of that reply.
    pub(super) ply: usize,
    /// The other replies that fare the same.
    pub(super) alike: &'a [Move],
    /// The plans for each of our first moves in it, where they are known.
    pub(super) reasons: &'a [Vec<Reason>],
    pub(super) is_main: bool,
    /// Whether it is told after the line that it leaves.
    pub(super) is_late: bool,
    /// The piece that the main line gives up in place of this reply.
    pub(super) conceded: Option<Role>,
    /// Whether to end by saying what the line wins.
    pub(super) tells_result: bool,
}

impl Explainer<'_, '_> {
    /// What to say of a move. `reasons` are the plans that put it forward, and no idea is told that is in `told`.
    pub(super) fn comment(&mut self, subject: Subject<'_>, reasons: &[Reason], told: &[Idea]) -> Comment {
        let patterns = self.planner.patterns.0.clone();
        let rule = |it: &Suggestion| patterns.book.rule(it.instance.rule);
        let is_new = |it: &Suggestion| told.iter().all(|idea| idea.name != rule(it).name);
        let (mut ideas, asides): (Vec<_>, Vec<_>) =
            self.suggestions(subject, Label::Idea).into_iter().filter(is_new).partition(|it| it.weight > 0);
        let (plans, minor): (Vec<_>, Vec<_>) = borne_out(&patterns.book, subject, reasons)
            .into_iter()
            .filter(is_new)
            .partition(|it| it.weight >= MOTIF);
        let plan = self.first_sound(subject, plans);
        // A plan for a motif leaves the words to the idea in its file, which therefore goes first.
        let finder = reasons.first().map(|reason| patterns.book.rule(reason.plan.rule).span.source);
        ideas.sort_by_key(|it| !(it.weight >= BLOW && Some(rule(it).span.source) == finder));
        ideas.extend(minor);
        ideas.retain(|it| {
            (subject.ply == subject.from || it.weight >= MOTIF)
                && (plan.is_none() || rule(it).pattern.is_some())
        });
        let idea = self.first_sound(subject, ideas);
        // A remark in the plan's own file says the same of the whole line.
        let file = |idea: &Idea| patterns.book.rule(idea.instance.rule).span.source;
        let plan = plan.filter(|plan| idea.as_ref().is_none_or(|idea| file(idea) != file(plan)));
        let ideas: Vec<_> = plan.into_iter().chain(idea).collect();
        let is_told =
            |aside: &Idea| aside.facts.iter().all(|fact| ideas.iter().any(|it| it.facts.contains(fact)));
        let aside = self.first_sound(subject, asides).filter(|aside| !is_told(aside));
        Comment { ideas, aside, threat: None, is_only: false }
    }

    /// The same for a move that may be quiet, which is first asked what it threatens.
    pub(super) fn comment_with_threat(
        &mut self,
        line: &Line,
        ply: usize,
        aim: &Aim<'_>,
        reasons: &[Reason],
        told: &[Idea],
    ) -> Comment {
        let after = line.first(ply + 1);
        let is_taken = line.get(ply + 1).is_some_and(|reply| reply.to() == line.at(ply).to());
        let threat = match line.at(ply).gain() {
            gain if ply + 1 == line.len()
                && ply > aim.from
                && (gain > 0 || aim.is_reached(line, ply + 1)) =>
            {
                None
            }
            // What a trade threatens is beside the point.
            2.. if line.board_at(ply).profit(line.at(ply)) == 0 && is_taken => None,
            1.. if aim.is_reached(line, ply + 1) => mate_threat(&after),
            2.. if ply > aim.from => mate_threat(&after),
            _ if ply > aim.from => self.threat(&after, &[]),
            _ => self.threat(
                &after,
                &Vec::from_iter([2, 4].into_iter().filter_map(|later| line.get(ply + later))),
            ),
        };
        // The rules must see the recaptures, or they would take a trade for a gain.
        let whole = settled(line, aim.side);
        let subject = Subject {
            line: &whole,
            ply,
            from: aim.from,
            threat: threat.as_ref().map_or(Move::NONE, Threat::play),
        };
        let mut comment = self.comment(subject, reasons, told);
        comment.threat = threat.filter(|threat| {
            let (start, weight) =
                (threat.line.first(threat.ply + 1), comment.ideas.first().map_or(0, |idea| idea.weight));
            let is_said = |idea: &Idea| {
                idea.weight >= MOTIF && idea.quotes(&start) || !threat.mates && idea.names(threat.play())
            };
            // What is threatened and then simply done needs telling only once.
            let is_next =
                line.get(ply + 2).is_some_and(|next| next.goes_like(threat.play())) && ply > aim.from;
            !comment.ideas.iter().chain(told).any(is_said)
                && match threat.mates {
                    true => {
                        (weight < BLOW || threat.is_plain()) && !(is_next && line.board().is_checkmate())
                            || threat.is_short() && ply == aim.from
                    }
                    false if is_taken => weight < MOTIF && threat.is_plain() && ply == aim.from,
                    false if ply == aim.from => weight < INSTRUCTIVE,
                    false => {
                        weight < MOTIF
                            && !is_next
                            && threat.is_plain()
                            && (threat.play().promotion().is_some()
                                || told.iter().all(|idea| idea.weight < MOTIF)
                                || line.get(ply + 1).is_some_and(|it| it.gain() > 0))
                    }
                }
        });
        comment
    }

    /// The statements for a line. The ideas that they tell are added to `told`. `threat` has been told too.
    pub(super) fn course(
        &mut self,
        course: &Course<'_>,
        aim: &Aim<'_>,
        told: &mut Vec<Idea>,
        threat: Option<Move>,
    ) -> Vec<Statement> {
        let &Course { line, ply: first, is_main, .. } = course;
        let (mut statements, mut said) = (Vec::new(), first);
        let kind = |kind| if is_main { kind } else { StatementKind::Defence };
        let comments = self.later_comments(course, aim, told, threat);
        let last = comments.last().map(|(ply, _)| *ply);
        for (ply, comment) in comments {
            let threat = comment.threat.as_ref().map(|threat| self.threat_words(threat));
            let clause = match (comment.ideas.first(), threat) {
                (Some(idea), Some(threat)) => Some(words![idea.phrase.words.clone(), ", and ", threat]),
                (idea, threat) => idea.map(|idea| idea.phrase.words.clone()).or(threat),
            };
            let mut words = match (clause, comment.is_only) {
                (Some(clause), false) => words![opening(course, said, ply), line.numbered(ply), " ", clause],
                (clause, true) => self.test_words(course, said, ply, clause),
                (None, false) => {
                    words![opening(course, said, ply), line.numbered(ply), " ", taking(line, ply)]
                }
            };
            said = ply + 1;
            // What follows the last idea only collects what it has earned.
            if Some(ply) == last && said + 1 < line.len() {
                let link = if comment.is_only { ". Then " } else { ": " };
                (words, said) = (words![words, link, tail(course, said, aim)], line.len());
            }
            let (reached, is_proved) = (line.first(said), aim.proves(&line.first(said)) && !comment.is_only);
            statements.push(match (comment.ideas.first(), &comment.threat) {
                (Some(idea), _) => idea.stated(kind(StatementKind::Idea), words, &reached).proved(is_proved),
                (None, Some(threat)) => Statement {
                    facts: threat.facts(),
                    ..Statement::new(kind(StatementKind::Threat), words, &reached, aim.side)
                },
                (None, None) => {
                    Statement::new(kind(StatementKind::Line), words, &reached, aim.side).proved(is_proved)
                }
            });
            statements.extend(comment.aside.iter().map(|aside| aside.statement("It").proved(is_proved)));
            told.extend(comment.ideas.into_iter().take(1).chain(comment.aside));
        }
        if said < line.len() {
            let words = ending(course, said, aim);
            statements.push(
                Statement::new(kind(StatementKind::Line), words, line, aim.side).proved(aim.proves(line)),
            );
        }
        statements
    }

    /// The later moves of a line that most need a word, by their plies.
    fn later_comments(
        &mut self,
        course: &Course<'_>,
        aim: &Aim<'_>,
        told: &[Idea],
        threat: Option<Move>,
    ) -> Vec<(usize, Comment)> {
        let (&Course { line, ply: first, is_main, .. }, mut told) = (course, told.to_vec());
        let (mut comments, mut threats) = (Vec::new(), Vec::from_iter(threat));
        for ply in (first + 1..line.len()).step_by(2) {
            let mates = ply + 1 == line.len() && line.board().is_checkmate();
            if if mates {
                !is_main || ply > first + LONGEST_QUOTE
            } else {
                ply > first + LAST_COMMENT && line.at(ply).promotion().is_none()
            } {
                continue;
            }
            let reasons = course.reasons.get(ply / 2).map_or(&[][..], |reasons| reasons);
            let mut comment = self.comment_with_threat(line, ply, aim, reasons, &told);
            let least = match () {
                () if is_main && !is_concession(line, ply - 1) => MOTIF,
                // The answer to the capture of a piece is the point of leaving it.
                () if !is_main && ply == first + 1 && line.at(first).gain() > 2 => INSTRUCTIVE,
                () => BLOW,
            };
            // What else a move does is beside the point where it takes the prize.
            let play = line.at(ply);
            let takes_prize =
                !mates && play.promotion().is_none() && line.board_at(ply).profit(play) >= PRIZE;
            let least = if takes_prize { Weight::MAX } else { least };
            comment.ideas.retain(|idea| idea.phrase.is_about_move && (idea.weight >= least || mates));
            comment.threat.take_if(|_| takes_prize);
            comment.threat.take_if(|threat| threats.iter().any(|told| told.goes_like(threat.play())));
            comment.aside.take_if(|_| !is_main);
            // With the gain in hand, what is left to tell is how to keep it.
            let is_defending = aim.is_reached(line, ply - 1) && line.at(ply).gain() == 0
                || line.board_at(ply).in_check() && line.at(ply).gain() == 0;
            comment.is_only = is_defending && !mates && ply == first + 1 && self.is_test(&line.first(ply));
            threats.extend(comment.threat.as_ref().map(Threat::play));
            told.extend(comment.ideas.iter().chain(&comment.aside).cloned());
            let weight = match (comment.ideas.first(), &comment.threat) {
                _ if mates || comment.is_only => Weight::MAX,
                (Some(idea), _) => idea.weight,
                (None, Some(threat)) => {
                    if threat.mates {
                        BLOW - 1
                    } else {
                        MOTIF
                    }
                }
                (None, None) if comment.aside.is_some() && line.at(ply).victim().is_some() => BLOW,
                (None, None) => continue,
            };
            comments.push((Reverse(weight), ply, comment));
        }
        comments.sort_by_key(|&(weight, ply, _)| (weight, ply));
        comments.truncate(if is_main { MOST_COMMENTS + usize::from(line.board().is_checkmate()) } else { 1 });
        comments.sort_by_key(|&(_, ply, _)| ply);
        comments.into_iter().map(|(_, ply, comment)| (ply, comment)).collect()
    }

    /// The sentence for a reply that has only one answer, which is the move of this ply.
    fn test_words(&mut self, course: &Course<'_>, said: usize, ply: usize, clause: Option<Words>) -> Words {
        let (line, threat) = (course.line, self.threat(&course.line.first(ply), &[]));
        let threat =
            threat.map(|threat| words![", which ", self.threat_words(&threat), ","]).unwrap_or(",".into());
        let lead = if course.is_main { "The test is " } else { "Another try is " };
        let clause = clause.map(|clause| words![", which ", clause]).unwrap_or_default();
        words![lead, line.quote(said..ply), threat, " and the answer is ", line.numbered(ply), clause]
    }
}

/// What a capture or a mate plainly does, as in `takes the rook`.
fn taking(line: &Line, ply: usize) -> Words {
    match line.at(ply).victim().filter(|_| !line.board_at(ply + 1).is_checkmate()) {
        Some(victim) => words!["takes the ", role_name(victim)],
        None => "is mate".into(),
    }
}

impl<'a> Course<'a> {
    /// A main line, from the reply of this ply.
    pub(super) fn main(line: &'a Line, ply: usize, tells_result: bool) -> Self {
        Self {
            line,
            ply,
            alike: &[],
            reasons: &[],
            is_main: true,
            is_late: false,
            conceded: None,
            tells_result,
        }
    }
}

/// The reply that a course starts with, and those that fare the same.
fn replies(&Course { line, ply, alike, .. }: &Course<'_>) -> Words {
    let before = line.first(ply);
    let others = alike.iter().map(|&reply| before.then(reply).numbered(ply));
    Words::listed([line.numbered(ply)].into_iter().chain(others).collect(), "or")
}

/// The start of a sentence that says why the main line gives up a piece.
fn excuse(course: &Course<'_>, link: &str) -> Option<Words> {
    let (side, role) = (course.line.at(course.ply).side(), course.conceded?);
    Some(words![side_name(side), " gives up the ", role_name(role), link])
}

/// What leads up to our move of this ply, where the moves before `said` have been told.
fn opening(course: &Course<'_>, said: usize, ply: usize) -> Words {
    let (line, is_one) = (course.line, ply == said + 1);
    match () {
        () if !course.is_main && said == course.ply => {
            let moves = if is_one { replies(course) } else { line.quote(said..ply) };
            let lead = excuse(course, " because if ");
            words![
                lead.unwrap_or(if course.is_late { "If instead " } else { "If " }.into()),
                moves,
                ", then "
            ]
        }
        () if is_one && said == 0 => "Now ".into(),
        () if is_one && line.board_at(said).legal_moves().len() == 1 => {
            words![line.numbered(said), " is forced, and then "]
        }
        () => words!["After ", line.quote(said..ply), ", "],
    }
}

/// The sentence for the moves that are left, which have no idea.
fn ending(course: &Course<'_>, said: usize, aim: &Aim<'_>) -> Words {
    let (line, last) = (course.line, course.line.last());
    let whole = settled(line, aim.side);
    match line.len() - said {
        1 if aim.proof.as_ref().is_some_and(|turn| turn.seeks_draw()) => {
            words!["After ", line.numbered(said), " the game is drawn"]
        }
        1 => words!["The best defence looks to be ", line.numbered(said)],
        _ if line.board().is_checkmate() && !course.is_main && said == course.ply => {
            words![
                excuse(course, " because ").unwrap_or(if course.is_late { "Instead, " } else { "" }.into()),
                replies(course),
                " allows ",
                quoted(line, said + 1)
            ]
        }
        2 if whole.len() == line.len()
            && !(course.is_main && said == course.ply && is_concession(line, said))
            && let Some(victim) = last.victim().filter(|_| !line.board().is_checkmate()) =>
        {
            let is_even = last.to() == line.at(said).to() && line.at(said).gain() >= last.gain();
            let what = if is_even { "back".to_owned() } else { format!("the {}", role_name(victim)) };
            words![opening(course, said, said + 1), line.numbered(said + 1), " takes ", what]
        }
        _ if course.is_main && said == course.ply && said > aim.from && is_concession(line, said) => {
            words![side_name(!aim.side), " has nothing better than ", tail(course, said, aim)]
        }
        2 if course.alike.is_empty()
            && last.gain() == 0
            && line.board_at(said + 1).in_check()
            && !line.board().is_checkmate() =>
        {
            words!["The check ", line.numbered(said), " is met by ", line.numbered(said + 1)]
        }
        3.. if course.is_main
            && whole.len() == line.len()
            && !course.tells_result
            && line.len() - said <= LONGEST_QUOTE
            && let Some(victim) = last.victim().filter(|_| !line.board().is_checkmate()) =>
        {
            words![
                opening(course, said, line.len() - 1),
                line.numbered(line.len() - 1),
                " takes the ",
                role_name(victim)
            ]
        }
        _ if course.is_main && said > course.ply => words!["Then ", tail(course, said, aim)],
        _ if course.is_main && said < aim.from => words!["Play might go ", tail(course, said, aim)],
        _ if course.is_main => words!["The main line is ", tail(course, said, aim)],
        _ => words![opening(course, said, said + 1), tail(course, said + 1, aim)],
    }
}

/// Whether the reply of this ply gives up the man that makes it.
pub(super) fn is_concession(line: &Line, ply: usize) -> bool {
    let (board, reply) = (line.board_at(ply), line.at(ply));
    board.profit(reply) < -1
        && line.get(ply + 1).is_some_and(|answer| answer.to() == reply.to())
        && !line.board().is_checkmate()
}

/// The last moves of a line with the recaptures that end it, and what it comes to.
fn tail(course: &Course<'_>, said: usize, aim: &Aim<'_>) -> Words {
    let line = settled(course.line, aim.side);
    let is_told = course.tells_result && !line.board().is_checkmate() && line.len() - said <= LONGEST_QUOTE;
    let spoils = Trade::new(aim.side, &line.moves_from(aim.from)).words().filter(|_| is_told);
    words![quoted(&line, said), spoils.map(|it| format!(", which {it}")).unwrap_or_default()]
}

pub(super) fn quoted(line: &Line, ply: usize) -> Words {
    match line.len() - ply {
        ..=LONGEST_QUOTE => line.rest(ply),
        _ => words![line.quote(ply..ply + LONGEST_QUOTE), ", and so on"],
    }
}
