//! The explanation of a line that wins something, in the order in which a coach gives it: the outcome, the idea,
//! the threat, the defences, the move that fails, and the lesson.

use shakmaty::Role;

use super::course::{Comment, Course, is_concession};
use super::defences::SideLine;
use super::explainer::Explainer;
use super::headline::{Headline, is_attack};
use super::hint::Hints;
use super::idea::{BLOW, INSTRUCTIVE, Idea, MOTIF, STRONG_PURPOSE, Subject, Suggestion, URGENT};
use super::line::Line;
use super::outcome::{Trade, settled};
use super::statement::{Explanation, Statement, StatementKind};
use super::variation::{Aim, is_ending};
use super::why_not::problem_try;
use super::words::{WINNING, side_name, words};
use crate::board::{Move, Points};
use crate::lang::saying::Label;
use crate::matcher::Question;
use crate::plan::Reason;
use crate::search::Score;
use crate::tree::Claim;

/// An explanation of more words than this is shortened.
const MOST_WORDS: usize = 60;
/// Of a mate that takes more plies than the first, only the second are told.
const LONG_MATE: usize = 11;
const TOLD_OF_LONG_MATE: usize = 5;
/// How many of a problem's tries are told.
const CHIEF_TRIES: usize = 2;

/// How much an explanation goes into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Chief,
    EveryLine,
}

/// A proved move, and what the search knows of it.
pub(crate) struct Brief<'a> {
    pub(crate) claim: Claim,
    /// The plans that put it forward, and those for each of our next moves.
    pub(crate) reasons: &'a [Vec<Reason>],
    /// How the critic finds the position.
    pub(crate) score: Option<Score>,
    /// What we have just lost, so that winning it is only taking back.
    pub(crate) owed: Points,
    pub(crate) detail: Detail,
    /// Whether a natural move that fails is sought.
    pub(crate) asks_why_not: bool,
    /// Of a problem: the moves that fail to one reply alone, each with that reply.
    pub(crate) tries: &'a [(Move, Move)],
}

/// All that is told of a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Story {
    /// The first statement is the outcome.
    pub(crate) explanation: Explanation,
    /// What the move achieves, as a verb phrase.
    pub(crate) outcome: String,
    /// The same without a word on how the game then stands.
    pub(crate) gist: String,
    /// The one tree of variations, as lines from the first move. The main line is first.
    pub(crate) lines: Vec<Vec<Move>>,
    pub(crate) hints: Hints,
    /// Of an opinion: our moves of the plan that it tells of, in SAN.
    pub(crate) plan: Vec<String>,
    /// Whether the patterns know that the material won is not enough to win with.
    pub(crate) is_unwinnable: bool,
    pub(crate) goes_through_every_line: bool,
}

/// The statements between the outcome and the lesson.
pub(super) struct Body {
    pub(super) statements: Vec<Statement>,
    /// Those of the first move and of the main line, in their order.
    pub(super) ideas: Vec<Idea>,
    /// How many of them are the first move's.
    pub(super) first_ideas: usize,
}

impl Explainer<'_, '_> {
    /// Explains a proved mate, gain or draw along its main line.
    pub(crate) fn story(&mut self, main: &Line, aim: &Aim<'_>, brief: &Brief<'_>) -> Story {
        let (patterns, play, whole) = (self.planner.patterns.0.clone(), main.at(0), main);
        let is_over = aim.is_plain_win(whole) && !self.is_test(&whole.first(2));
        let plies = is_over.then_some(1).or_else(|| aim.clean_win(whole)).or_else(|| aim.drift(whole));
        let main = &whole.first(plies.unwrap_or(whole.len()));
        let takes_back = brief.claim.gain().is_some_and(|gain| gain <= brief.owed);
        let score = if brief.claim.gain().is_none() && brief.claim != Claim::Draw {
            Some(Score::WON)
        } else {
            brief.score
        };
        let (comment, mut sides) = self.first_move(main, aim, &brief.reasons[0], brief.detail);
        let Headline { gist, prospect, is_proved } = match takes_back {
            true if main.board_at(0).profit(play) > 0 && play.to() == main.scene_at(0).last.to() => {
                Headline::proved("takes back".to_owned())
            }
            true => Headline::proved("wins the material back".to_owned()),
            false => {
                // The end of the line is nearer to the truth than a look from the start.
                let score = brief.score.filter(|_| brief.claim.gain().is_some());
                let is_open = score.is_some_and(|score| score.chance() < WINNING);
                let shown = if score.is_some() {
                    main.first(aim.harvest(main).min(aim.point(main)))
                } else {
                    main.clone()
                };
                let score = score.max(is_open.then(|| self.standing(main, aim.side)).flatten());
                let (start, lesser) = (aim.start(main), lesser_line(&shown, &sides, aim));
                Headline::of_claim(&shown, brief.claim, lesser).with_prospect(
                    (&shown, is_attack(main)),
                    start,
                    brief.claim,
                    score,
                )
            }
        };
        let outcome = format!("{gist}{prospect}");
        let has_motif = comment.ideas.iter().any(|idea| idea.weight >= INSTRUCTIVE);
        let why_not =
            score.filter(|_| brief.asks_why_not).and_then(|score| self.why_not(main, aim, score, has_motif));
        // Past its point, a line is told only as far as a move that is easy to get wrong.
        let mut plies = aim.point(main).max(why_not.as_ref().map_or(0, |(ply, _)| ply + 1));
        while plies + 1 < main.len() && self.is_test(&main.first(plies + 1)) {
            plies += 2;
        }
        let is_long_mate = brief.claim.gain().is_none() && brief.claim != Claim::Draw && plies > LONG_MATE;
        let told =
            main.first(if is_long_mate && brief.detail == Detail::Chief { TOLD_OF_LONG_MATE } else { plies });
        let told = if aim.target.is_some() { self.with_better_recapture(told, aim) } else { told };
        let differs = lesser_line(main, &sides, aim).is_some();
        sides.retain(|side| side.ply < told.len().max(2));
        let body = self.body(&told, aim, (comment, &sides), brief.reasons, differs);
        let is_plain = main.board_at(0).profit(play) > 0 && aim.is_reached(main, 1);
        let mark = if is_plain || takes_back || brief.claim == (Claim::Mate { moves: 1 }) { "" } else { "!" };
        let words = words![main.marked(0, mark), " ", outcome.as_str()];
        let mut statements =
            vec![Statement::new(StatementKind::Outcome, words, &main.first(1), aim.side).proved(is_proved)];
        let caveat = aim.target.and_then(|_| self.caveat(&settled(main, aim.side), aim));
        let is_unwinnable = caveat.is_some();
        statements.extend(caveat.into_iter().chain(body.statements));
        let is_won_ending = aim.target.is_some() && !is_unwinnable && is_ending(told.board());
        statements.extend(is_won_ending.then(|| self.outlook(&told, aim.side)).flatten());
        statements.extend(why_not.map(|(_, statement)| statement));
        let most = if brief.detail == Detail::EveryLine { usize::MAX } else { CHIEF_TRIES };
        statements.extend(brief.tries.iter().take(most).map(|&it| problem_try(&self.root, it)));
        // No lesson is better than one from an idea that is not the point.
        let is_point = |idea: &&Idea| {
            let is_on_main = idea.line.get(1) == main.get(1);
            is_on_main
                && !takes_back
                && idea.weight >= if idea.ply == 0 { INSTRUCTIVE } else { BLOW }
                && idea.ply <= 2 + 2 * usize::from(idea.weight > 50)
        };
        let chief = body.ideas.iter().rev().max_by_key(|idea| idea.weight).filter(is_point);
        statements.extend(chief.and_then(|idea| {
            let lesson = Statement::new(
                StatementKind::Lesson,
                idea.also(&patterns.book, Label::Lesson)?,
                &self.root,
                aim.side,
            );
            Some(Statement { idea: Some(idea.name.clone()), ..lesson })
        }));
        if brief.detail == Detail::Chief && brief.tries.is_empty() {
            let has_motif = body.ideas.iter().any(|idea| idea.weight >= INSTRUCTIVE);
            self.shorten(&mut statements, has_motif);
        }
        Story {
            explanation: statements.into_iter().collect(),
            outcome,
            gist,
            lines: [whole.moves_from(0)].into_iter().chain(sides.iter().flat_map(SideLine::lines)).collect(),
            hints: Hints::of(&patterns.book, &body.ideas, body.first_ideas),
            plan: Vec::new(),
            is_unwinnable,
            goes_through_every_line: brief.detail == Detail::EveryLine,
        }
    }

    /// Drops the least needed statements of a long explanation: a second side line, and then, where a motif
    /// gives the reason, the move that fails.
    fn shorten(&mut self, statements: &mut Vec<Statement>, has_motif: bool) {
        for (kind, kept) in [(StatementKind::Defence, 1), (StatementKind::WhyNot, usize::from(!has_motif))] {
            let words: usize = statements.iter().map(|it| it.text().split(' ').count()).sum();
            let last = statements.iter().enumerate().filter(|(_, it)| it.kind == kind).skip(kept).last();
            if let Some(index) = last.map(|(index, _)| index).filter(|_| words > MOST_WORDS) {
                let dropped = statements.remove(index);
                self.note(|| format!("For length, this is dropped: {}", dropped.text()));
            }
        }
    }

    /// What there is to say of the first move of `aim`, and the defences to it that are off the main line.
    pub(super) fn first_move(
        &mut self,
        main: &Line,
        aim: &Aim<'_>,
        reasons: &[Reason],
        detail: Detail,
    ) -> (Comment, Vec<SideLine>) {
        let from = aim.from;
        let mut comment = self.comment_with_threat(main, from, aim, reasons, &[]);
        let threat = comment.threat.as_ref().map(|it| it.play());
        let is_exact = aim.proof.as_ref().is_some_and(|turn| turn.seeks_draw());
        let mut sides = if is_exact { Vec::new() } else { self.chief_defences(main, aim, threat) };
        // Where an offer is declined, its point shows only in the line that takes it.
        if let Some(side) = sides.iter().find(|side| goes_first(side, main, from)) {
            let other = self.comment(Subject::first(&side.line, from), reasons, &comment.ideas).ideas;
            let weight = |ideas: &[Idea]| ideas.iter().map(|idea| idea.weight).max().unwrap_or(0);
            if weight(&other) >= MOTIF.max(weight(&comment.ideas)).min(INSTRUCTIVE) {
                comment.ideas.retain(|idea| idea.weight >= INSTRUCTIVE);
                comment.ideas.splice(..0, other);
            }
        }
        // A move that wins one pawn is seldom played for the pawn alone.
        let is_slight = aim.target.is_some()
            && Trade::settled(main, from, aim.side).net <= 1
            && main.at(from).gain() == 0;
        let has_words = !comment.ideas.is_empty() || comment.threat.is_some();
        let is_sharp = comment.threat.is_some()
            || comment.ideas.iter().any(|idea| idea.weight >= MOTIF)
            || [from, from + 1].into_iter().any(|ply| main.board_at(ply).in_check())
            || is_attack(main);
        let is_ending = is_ending(main.board_at(from));
        if !has_words && is_ending || is_slight && !is_sharp && !is_ending {
            let subject = Subject::first(main, from);
            let mut purposes = self.suggestions(subject, Label::Purpose);
            purposes.retain(|it| it.weight >= STRONG_PURPOSE && (is_ending || it.weight < URGENT));
            comment
                .ideas
                .extend(self.first_sound(subject, purposes).map(|idea| Idea { weight: SLIGHT + 2, ..idea }));
        }
        if detail == Detail::EveryLine {
            self.other_defences(main, aim, &mut sides);
        }
        (comment, sides)
    }

    /// Why the first move of `aim` works, what it threatens, and how the defences fare.
    pub(super) fn body(
        &mut self,
        main: &Line,
        aim: &Aim<'_>,
        (mut comment, sides): (Comment, &[SideLine]),
        reasons: &[Vec<Reason>],
        tells_result: bool,
    ) -> Body {
        let (from, is_proved) = (aim.from, aim.proof.is_some());
        let (mut later, mut course): (Vec<_>, _) =
            (comment.ideas.iter().chain(&comment.aside).cloned().collect(), Vec::new());
        let (known, threat) = (later.len(), comment.threat.as_ref().map(|it| it.play()));
        if main.len() > from + 1 {
            let whole = Course { reasons, ..Course::main(main, from + 1, tells_result) };
            course = self.course(&whole, aim, &mut later, threat);
        }
        let has_words = comment.threat.is_some()
            || comment.aside.is_some()
            || later.len() > known
            || course.iter().any(|it| it.kind == StatementKind::Threat);
        let subjects = ["It"].into_iter().chain(std::iter::repeat("It also"));
        let least = match &comment.threat {
            Some(threat)
                if threat.is_attack() || !threat.is_plain() || threat.play().promotion().is_some() =>
            {
                SECONDARY
            }
            _ if later[known..].iter().any(|idea| idea.weight >= BLOW) => FILLER,
            _ => SLIGHT,
        };
        comment.ideas.retain(|idea| idea.weight > least || !has_words);
        let mut statements: Vec<_> = comment
            .ideas
            .iter()
            .zip(subjects)
            .map(|(idea, it)| idea.statement(it).proved(is_proved))
            .collect();
        if let Some(threat) = &comment.threat {
            let subject =
                if comment.ideas.iter().any(|idea| idea.phrase.is_about_move) { "It also " } else { "It " };
            // Where the line goes on to play it, its point is told there.
            let is_played = |idea: &Idea| idea.line.at(idea.ply).goes_like(threat.play());
            let words = match later[known..].iter().any(is_played) && !threat.is_attack() {
                true => words!["threatens ", threat.line.san(threat.ply)],
                false => self.threat_words(threat),
            };
            let statement = threat.as_idea(words![subject, words]).proved(threat.mates && threat.is_plain());
            statements.push(match statements.is_empty() {
                true => statement,
                false => Statement { kind: StatementKind::Threat, idea: None, ..statement },
            });
        }
        statements.extend(comment.aside.iter().map(|aside| aside.statement("It").proved(is_proved)));

        let mut ideas: Vec<_> = comment.ideas.into_iter().chain(comment.aside).collect();
        let first_ideas = ideas.len();
        ideas.extend(later.split_off(known));
        // What is offered must be seen to be poisoned before a line that declines it makes sense.
        let (early, mut late): (Vec<_>, Vec<_>) = sides.iter().partition(|side| goes_first(side, main, from));
        late.sort_by_key(|side| std::cmp::Reverse(side.ply));
        let mut tell = |sides: Vec<&SideLine>, is_late_told| {
            let each = |(index, SideLine { line, ply, alike }): (usize, &SideLine)| {
                let is_late = is_late_told && index == 0;
                let is_first = sides.iter().position(|side| side.ply == *ply) == Some(index);
                let concedes = is_late_told && is_first && *ply < main.len() && is_concession(main, *ply);
                let side = Course {
                    conceded: concedes.then(|| main.at(*ply).role()).filter(|&role| role > Role::Pawn),
                    line,
                    ply: *ply,
                    alike,
                    reasons: &[],
                    is_main: false,
                    is_late,
                    tells_result: true,
                };
                self.course(&side, aim, &mut ideas[..first_ideas].to_vec(), threat)
            };
            sides.iter().copied().enumerate().flat_map(each).collect::<Vec<_>>()
        };
        let (early, late) = (tell(early, false), tell(late, !course.is_empty()));
        statements.extend([early, course, late].concat());
        Body { statements, ideas, first_ideas }
    }

    /// Why the position at the end of a line cannot be won, if the patterns know it.
    fn caveat(&mut self, line: &Line, aim: &Aim<'_>) -> Option<Statement> {
        let end = if line.turn() == aim.side { line.pass()? } else { line.clone() };
        let (pattern, matcher) = (self.planner.patterns.0.unbeatable?, &mut self.planner.matcher);
        matcher.keep_brief_record();
        matcher.visit(end.scene_at(end.len()), Question::open(end.board()));
        let instances = matcher.instances_of(pattern);
        matcher.keep_record(false);
        let suggestions =
            instances.into_iter().map(|instance| Suggestion { instance, weight: 0, label: Label::Idea });
        let idea = self.first_sound(Subject::first(&end, end.len()), suggestions)?;
        Some(Statement { side: aim.side, ..idea.statement(side_name(!aim.side)) })
    }
}

/// Up to this weight an idea only fills a gap, and gives way to a threat or an aside.
const SLIGHT: i64 = 5;
/// Up to this one it gives way to a later blow, and up to the next to a threat that is more than a capture.
const FILLER: i64 = 9;
const SECONDARY: i64 = 25;

/// Whether a side line has the natural reply where the main line has not: it takes what is offered, or gives nothing up.
fn goes_first(side: &SideLine, main: &Line, from: usize) -> bool {
    let takes = |line: &Line| {
        line.get(from + 1).is_some_and(|reply| {
            reply.to() == main.at(from).to() || line.board_at(from + 1).profit(reply) > 2
        })
    };
    side.ply == from + 1
        && (takes(&side.line) && !takes(main) || main.len() > from + 1 && is_concession(main, from + 1))
}

/// The side line that wins least, if that is much less than the main one or is simply said.
fn lesser_line<'s>(main: &Line, sides: &'s [SideLine], aim: &Aim<'_>) -> Option<&'s Line> {
    let net = |line: &Line| Trade::settled(line, aim.from, aim.side).net;
    let is_simple = |line: &Line| Trade::settled(line, aim.from, aim.side).is_one_sided();
    let is_less = |line: &&Line| {
        !line.board().is_checkmate()
            && aim.is_reached(line, line.len())
            && (net(line) + 2 < net(main) || net(line) < net(main) && is_simple(line))
    };
    let queens = main.moves_from(aim.from).iter().any(|play| play.promotion().is_some());
    sides.iter().map(|side| &side.line).filter(is_less).min_by_key(|line| net(line)).filter(|_| !queens)
}
