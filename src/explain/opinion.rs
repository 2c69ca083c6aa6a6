//! What is said where nothing is proved: who stands better, what a move is for, and what it concedes.
//! The critic says how good a move is. Every reason comes from a rule that its line bears out.

use shakmaty::Color;

use super::course::Course;
use super::explainer::Explainer;
use super::fact::Relation;
use super::hint::Hints;
use super::idea::{Idea, MOTIF, Subject, Suggestion, URGENT, Weight};
use super::line::Line;
use super::statement::{Statement, StatementKind};
use super::story::{Detail, Story};
use super::variation::{Aim, is_ending, won_along};
use super::words::{STANDINGS, Words, role_name, standing, words};
use crate::board::{Move, Points};
use crate::lang::saying::Label;
use crate::search::Look;

/// The most plies of the critic's line that are quoted, and that rules may look along. It has looked least at the last.
pub(crate) const QUOTED_PLIES: usize = 4;
pub(super) const TRUSTED_PLIES: usize = 9;
/// The difference in the chance from which only a concession of this weight or more can be the cause. A move is
/// preferred only for a purpose of the next.
pub(super) const GRAVE: (f64, Weight) = (0.3, 40);
const TELLING_PURPOSE: Weight = 30;
/// Beside a heavier purpose than this, such as the method of an ending, a second is only noise.
const DECISIVE_PURPOSE: Weight = 50;
/// An unproved tactic is told only if it takes at most so many plies, or is in an ending.
const LONGEST_TACTIC: usize = 9;
/// A line that wins so much is told as a tactic.
const TACTIC: Points = 2;

/// What the rules say for a move that nothing is proved of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Merits {
    pub(crate) statements: Vec<Statement>,
    /// Whether they already say how play goes on.
    pub(crate) has_line: bool,
    /// Whether they account for a difference in the chances, and do not just describe the move.
    pub(crate) is_reason: bool,
    /// Our moves of the plan that they tell of, if any.
    pub(crate) plan: Vec<String>,
    pub(crate) hints: Hints,
}

impl Merits {
    /// Statements that account for a difference in the chances, and say how play goes on.
    pub(super) fn reason(statements: impl IntoIterator<Item = Statement>, hints: Hints) -> Self {
        Self {
            statements: Vec::from_iter(statements),
            has_line: true,
            is_reason: true,
            plan: Vec::new(),
            hints,
        }
    }
}

impl Explainer<'_, '_> {
    /// Any proved threat, who stands better and why, a good move and its purpose, and how the game may go on.
    pub(crate) fn opinion(&mut self, best: &Look, threat: Option<Statement>, feared: Move) -> Story {
        let (root, side) = (self.root.clone(), best.play().side());
        let line = root.along(&best.line[..best.line.len().min(TRUSTED_PLIES)]);
        let opening = if threat.is_some() { "The rest" } else { "Nothing was proved, so this" };
        let words = format!("{opening} is an opinion: {}", standing(side, best.score.into()));
        let mut statements = Vec::from_iter(threat);
        statements.push(Statement::new(StatementKind::Outcome, words, &root, side));
        let merits = self.merits(best, None, feared);
        // The leader is the side to move in a rule.
        let ply = usize::from(best.chance() < 0.0);
        if best.chance().abs() >= STANDINGS[0] && !merits.has_line && ply < line.len() {
            let assets = self.suggestions(Subject::first(&line, ply), Label::Standing);
            let asset = self.first_sound(Subject::first(&line, ply), assets);
            statements
                .extend(asset.map(|idea| idea.stated(StatementKind::Idea, idea.phrase.of("It"), &root)));
        }
        let outcome = match root.board().legal_moves().len() {
            1 => "is the only legal move",
            _ if best.chance() <= -STANDINGS[2] => "looks the best try",
            _ => "looks best",
        };
        statements.push(Statement::new(
            StatementKind::Advice,
            words![line.numbered(0), " ", outcome],
            &root,
            side,
        ));
        statements.extend(merits.statements);
        statements.extend(sequel(&line, side).filter(|_| !merits.has_line));
        Story {
            explanation: statements.into_iter().collect(),
            outcome: outcome.to_owned(),
            lines: vec![line.first(QUOTED_PLIES).moves_from(0)],
            hints: merits.hints,
            plan: merits.plan,
            ..Story::default()
        }
    }

    /// Why the move of a look is good: its tactic, or else one or two purposes that `rival` lacks.
    /// `feared` is what the opponent was proved to threaten.
    pub(crate) fn merits(&mut self, look: &Look, rival: Option<&Look>, feared: Move) -> Merits {
        let (patterns, root) = (self.planner.patterns.0.clone(), self.root.clone());
        // What the other move wins too does not set this one apart.
        let shared = rival.map_or(0, |rival| won_along(root.board(), &rival.line));
        let owed = root.scene_at(0).last.gain().max(shared);
        if let Some((main, aim)) = self.tactic(&root, look, owed).filter(|_| look.chance() > -STANDINGS[1]) {
            let (comment, sides) = self.first_move(&main, &aim, &[], Detail::Chief);
            let body = self.body(&main.first(aim.point(&main)), &aim, (comment, &sides), &[], true);
            if body.statements.iter().any(|it| it.kind == StatementKind::Idea) {
                let hints = Hints::of(&patterns.book, &body.ideas, body.first_ideas);
                return Merits::reason(body.statements, hints);
            }
        }
        let line = root.then(look.play());
        let attack = (rival.is_none() && look.chance() > 0.0).then(|| self.threat(&line, &[])).flatten();
        if let Some(threat) = attack.filter(|it| it.mates) {
            let statement = threat.as_idea(words!["It ", self.threat_words(&threat)]);
            return Merits { statements: vec![statement], ..Merits::default() };
        }
        let parry = feared.is_some().then(|| self.parry(&line, feared)).flatten();
        let mut ideas = self.distinct(look, rival, Label::Purpose, feared);
        // A piece that the other move takes away too is saved by both.
        let moved = rival.map(|rival| rival.play().from());
        let is_saved_too = |idea: &Idea| {
            idea.facts
                .iter()
                .any(|fact| matches!(fact.relation, Relation::Attacks([_, to]) if Some(to) == moved))
        };
        ideas.retain(|idea| idea.weight < URGENT || !is_saved_too(idea));
        // What a rule for defences says is vaguer than a purpose that deals with an attack.
        if let Some(parry) =
            parry.filter(|_| ideas.first().is_none_or(|idea| idea.weight < URGENT && look.play().gain() == 0))
        {
            ideas = [parry].into_iter().chain(ideas.into_iter().take(1)).collect();
        }
        let whole = root.along(&look.line[..look.line.len().min(TRUSTED_PLIES)]);
        let is_quiet = rival.is_none() && ideas.first().is_none_or(|idea| idea.weight < URGENT);
        let plans =
            if is_quiet { self.suggestions(Subject::first(&whole, 0), Label::Plan) } else { Vec::new() };
        let plan = self.first_sound(Subject::first(&whole, 0), plans);
        Merits {
            statements: stated(&ideas).into_iter().chain(plan.iter().map(|it| it.statement("It"))).collect(),
            plan: plan.as_ref().map(Idea::steps).unwrap_or_default(),
            has_line: false,
            is_reason: ideas.first().is_some_and(|idea| idea.weight >= URGENT),
            hints: Hints::of(&patterns.book, &ideas, ideas.len()),
        }
    }

    /// How the most tempting capture after a move fares, where the move offers material.
    pub(crate) fn acceptance(&mut self, play: Move) -> Option<Statement> {
        let after = self.root.then(play);
        let board = after.board();
        let take = board
            .legal_moves()
            .into_iter()
            .max_by_key(|&take| board.profit(take))
            .filter(|&take| board.profit(take) > 0)?;
        let taken = after.then(take);
        let (look, _) = self.best_answer(&taken, true)?;
        let line = taken.along(&look.line[..look.line.len().min(1)]);
        let clause = match self.blow(&taken.along(&look.line), 2) {
            Some(blow) => Some(blow),
            None => self.threat(&line, &[]).map(|threat| self.threat_words(&threat)),
        };
        let clause = clause.map(|clause| words![" ", clause]).unwrap_or(" follows".into());
        let result = match line.board().is_checkmate() {
            true => Words::default(),
            false => words![clause, ", and ", standing(play.side(), look.score.into())],
        };
        let victim = role_name(take.victim()?);
        let words =
            words!["If ", line.numbered(1), " takes the ", victim, ", then ", line.numbered(2), result];
        Some(Statement::new(StatementKind::Defence, words, &line, play.side()))
    }

    /// Tells a given line, of which nothing is proved.
    pub(crate) fn description(&mut self, given: &[Move]) -> Story {
        let (line, side) = (self.root.along(given), given[0].side());
        let outcome = "is the given move, and is unproved".to_owned();
        let words = words![line.numbered(0), " ", outcome.as_str()];
        let mut statements = vec![Statement::new(StatementKind::Outcome, words, &line.first(1), side)];
        let comment = self.comment(Subject::first(&line, 0), &[], &[]);
        let mut ideas: Vec<_> =
            comment.ideas.into_iter().filter(|idea| idea.weight >= MOTIF).chain(comment.aside).collect();
        statements.extend(stated(&ideas));
        let aim = Aim { side, from: 0, proof: None, target: None, given };
        if line.len() > 1 {
            let course = Course::main(&line, 1, false);
            statements.extend(self.course(&course, &aim, &mut ideas, None));
        }
        Story {
            explanation: statements.into_iter().collect(),
            outcome,
            lines: vec![given.to_vec()],
            ..Story::default()
        }
    }

    /// The main line of a look from the end of `lead`, if it mates, or wins enough beyond what is `owed`.
    pub(super) fn tactic(&mut self, lead: &Line, look: &Look, owed: Points) -> Option<(Line, Aim<'static>)> {
        let least = lead.board().balance(lead.turn()) + owed + TACTIC;
        let promised =
            Aim::promised(lead, look).filter(|aim| aim.target.is_none_or(|target| target >= least));
        // A look that sees far more than the material may have a gain just beyond its line.
        let hoped = Aim { side: lead.turn(), from: lead.len(), proof: None, target: Some(least), given: &[] };
        let is_rich = look.score.0 >= 100 * i32::from(least) && look.chance() >= STANDINGS[1];
        let aim = promised.or(is_rich.then_some(hoped))?;
        let main = self.main_line(lead.then(look.play()), &aim);
        let is_shown =
            main.board().is_checkmate() || main.turn() != aim.side && main.board().in_hand() >= least;
        (is_shown && (aim.point(&main) - lead.len() <= LONGEST_TACTIC || is_ending(lead.board())))
            .then_some((main, aim))
    }

    /// The two heaviest ideas of a move under a label, or the heaviest that `rival` does not share.
    pub(super) fn distinct(
        &mut self,
        look: &Look,
        rival: Option<&Look>,
        label: Label,
        feared: Move,
    ) -> Vec<Idea> {
        let (patterns, root) = (self.planner.patterns.0.clone(), self.root.clone());
        let along = |look: &Look| root.along(&look.line[..look.line.len().min(TRUSTED_PLIES)]);
        let name = |it: &Suggestion| &patterns.book.rule(it.instance.rule).name;
        let subject = |line| Subject { threat: feared, ..Subject::first(line, 0) };
        let (line, other) = (along(look), rival.map(along));
        let shared = other.as_ref().map(|line| self.suggestions(subject(line), label)).unwrap_or_default();
        let mut own = self.suggestions(subject(&line), label);
        let least = match rival.map(|rival| rival.chance() - look.chance()) {
            Some(loss) if loss >= GRAVE.0 => GRAVE.1,
            Some(..0.0) => TELLING_PURPOSE,
            _ => 0,
        };
        own.retain(|it| it.weight >= least && shared.iter().all(|other| name(other) != name(it)));
        let Some(first) = self.first_sound(subject(&line), own.clone()) else { return Vec::new() };
        // Two ideas of one file are two ways to say one thing.
        let file = |it: &Suggestion| patterns.book.rule(it.instance.rule).span.source;
        let told = own.iter().find(|it| *name(it) == first.name).map(file);
        own.retain(|it| {
            rival.is_none()
                && first.weight <= DECISIVE_PURPOSE
                && (MOTIF..=first.weight).contains(&it.weight)
                && Some(file(it)) != told
        });
        [first].into_iter().chain(self.first_sound(subject(&line), own)).collect()
    }
}

pub(super) fn stated(ideas: &[Idea]) -> Vec<Statement> {
    let subject = |index: usize| if index > 0 && ideas[0].phrase.is_about_move { "It also" } else { "It" };
    ideas.iter().enumerate().map(|(index, idea)| idea.statement(subject(index))).collect()
}

/// How the critic's line goes on, where it has more than one move. It recommends the moves of `side`.
pub(crate) fn sequel(line: &Line, side: Color) -> Option<Statement> {
    let line = line.first(QUOTED_PLIES);
    (line.len() > 1)
        .then(|| Statement::new(StatementKind::Line, words!["Play might go ", line.rest(0)], &line, side))
}
