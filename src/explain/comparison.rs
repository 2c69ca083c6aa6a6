//! Why one move is worse than another. A thing that is true of a move is told only if it makes the difference.

use super::course::Course;
use super::explainer::Explainer;
use super::fact::bearing_on;
use super::hint::Hints;
use super::idea::{Idea, MOTIF, STRONG_PURPOSE, Subject, URGENT, Weight};
use super::line::Line;
use super::opinion::{Merits, QUOTED_PLIES, TRUSTED_PLIES, sequel, stated};
use super::outcome::Trade;
use super::statement::{Statement, StatementKind};
use super::variation::{Aim, lasting, lost_along};
use super::words::{Words, words};
use crate::board::{Move, Points};
use crate::lang::saying::Label;
use crate::search::Look;

/// The least difference in the chance that a line must show for its cause to be named.
const VISIBLE: f64 = 0.06;
/// Below this difference, only a tactic or a threat is named.
const CLEAR: f64 = 0.13;
/// A move that scores within this of the best one may as well be played.
const PLAYABLE: f64 = 0.1;

/// The point of a move that stands out: a clause that starts with its verb, and the statement that is to hold it.
struct Point {
    clause: Words,
    statement: Statement,
    ideas: Vec<Idea>,
}

impl Explainer<'_, '_> {
    /// What is wrong with a move, and what is right with a better one. The grade may rest on a longer search than
    /// ours, and a line that shows under a quarter of the `loss` cannot show its cause.
    pub(crate) fn compare(&mut self, play: Move, better: Move, loss: f64) -> [Merits; 2] {
        let root = self.root.clone();
        match self.look_long(&root, &[play]).zip(self.look_long(&root, &[better])) {
            Some((own, best)) if best.chance() - own.chance() >= VISIBLE.max(loss / 4.0) => {
                let (faults, mut merits) = (self.faults(&own, &best), self.advantages(&best, &own));
                merits.is_reason &= !faults.is_reason;
                [faults, merits]
            }
            _ => Default::default(),
        }
    }

    /// Whether a reply that is proved to win `loss` after `play` is what makes it worse than `better`. It is not
    /// where as much is lost anyway, or where it wins a pawn and another reply is far stronger.
    pub(crate) fn is_cause(&mut self, [play, better]: [Move; 2], reply: Move, loss: Points) -> bool {
        let (root, other) = (self.root.clone(), self.root.then(better));
        let costs = |look: &Look| {
            let line = [&[better], &look.line[..]].concat();
            lost_along(root.board(), &line).is_some_and(|lost| lost >= loss)
        };
        if let Some(best) = self.look_closer(&other, &[]) {
            let same = other.board().adopt(reply).and_then(|reply| self.look_closer(&other, &[reply]));
            if costs(&best)
                || same.is_some_and(|it| {
                    (costs(&it)
                        || it.play().gain() > 2
                            && it.play().gain() == reply.gain()
                            && reply.to() != play.to())
                        && best.chance() - it.chance() < PLAYABLE
                })
            {
                return false;
            }
        }
        let after = root.then(play);
        let strongest = (loss <= 1).then(|| self.look_closer(&after, &[])).flatten();
        strongest.filter(|it| it.play() != reply).is_none_or(|strongest| {
            self.look_closer(&after, &[reply]).is_none_or(|it| strongest.chance() - it.chance() < PLAYABLE)
        })
    }

    /// Why the move of a look is bad beside `better`: the opponent's tactic, a reply that stands out, or else what
    /// it concedes.
    pub(crate) fn faults(&mut self, look: &Look, better: &Look) -> Merits {
        let (patterns, after, play) =
            (self.planner.patterns.0.clone(), self.root.then(look.play()), look.play());
        let reply = Look { score: -look.score, line: look.line[1..].to_vec() };
        if reply.line.is_empty() {
            return Merits::default();
        }
        // What is lost after the better move too is not the fault of this one.
        let unavoidable = lost_along(self.root.board(), &better.line).unwrap_or(0);
        if let Some((main, aim)) = self.tactic(&after, &reply, play.gain() + unavoidable.max(0)) {
            let (main, mut ideas) = (main.first(aim.point(&main)), Vec::new());
            let statements = self.course(&Course::main(&main, 0, true), &aim, &mut ideas, None);
            let hints = Hints::of(&patterns.book, &ideas, 0);
            return Merits { statements, has_line: true, is_reason: true, hints, plan: Vec::new() };
        }
        let loss = better.chance() - look.chance();
        let comes_anyway = better.line.get(1).is_some_and(|other| other.goes_like(reply.play()));
        let point = (!comes_anyway).then(|| self.point(&after, &reply, loss, -unavoidable)).flatten();
        let is_sharp = |point: &Point| point.ideas.iter().all(|idea| idea.label == Label::Idea);
        let ideas = match &point {
            Some(point) if is_sharp(point) => Vec::new(),
            _ if loss < CLEAR => return Merits::default(),
            _ => self.distinct(look, Some(better), Label::Concession, Move::NONE),
        };
        if let Some(Point { clause, statement, ideas }) = point.filter(|_| ideas.is_empty()) {
            let line = after.along(&reply.line).first(QUOTED_PLIES);
            let words = words!["It allows ", line.numbered(1), ". That ", clause, "."];
            let hints = Hints::of(&patterns.book, &ideas, 0);
            let fault = hints.name.is_none().then(|| "Overlooking the opponent's best reply".to_owned());
            let statements =
                [Statement { words, ..statement }].into_iter().chain(sequel(&line, !play.side()));
            let hints = Hints { fault, ..hints };
            return Merits {
                statements: statements.collect(),
                has_line: true,
                is_reason: true,
                hints,
                plan: Vec::new(),
            };
        }
        let blamed =
            stated(&ideas).into_iter().map(|statement| Statement { side: !play.side(), ..statement });
        let line = sequel(&self.root.along(&look.line), !play.side()).filter(|_| !ideas.is_empty());
        let (has_line, hints) = (line.is_some(), Hints::of(&patterns.book, &ideas, 0));
        Merits {
            statements: blamed.chain(line).collect(),
            has_line,
            is_reason: has_line,
            hints,
            plan: Vec::new(),
        }
    }

    /// Why the move of a look is better than `other`: its tactic, the point that sets it above every move, or
    /// else its purpose.
    fn advantages(&mut self, look: &Look, other: &Look) -> Merits {
        let (merits, root) = (self.merits(look, Some(other), Move::NONE), self.root.clone());
        let held =
            lasting(root.board(), &other.line, root.turn()).map(|it| it - root.board().balance(root.turn()));
        let point = (!merits.has_line)
            .then(|| self.point(&root, look, look.chance() - other.chance(), -held.unwrap_or(0)))
            .flatten()
            .filter(|point| point.ideas.iter().all(|idea| idea.label == Label::Idea));
        let Some(Point { clause, statement, ideas }) = point else { return merits };
        let line = sequel(&root.along(&look.line), root.turn());
        Merits {
            statements: [Statement { words: words!["It ", clause, "."], ..statement }]
                .into_iter()
                .chain(line)
                .collect(),
            has_line: true,
            is_reason: true,
            hints: Hints::of(&self.planner.patterns.0.book, &ideas, ideas.len()),
            plan: Vec::new(),
        }
    }

    /// What the move of a look at the end of `lead` does, if any other move would give back half of the `loss`.
    /// Without it, its side would lose `unavoidable` along the whole line.
    fn point(&mut self, lead: &Line, look: &Look, loss: f64, unavoidable: Points) -> Option<Point> {
        let (ply, side, mut others) = (lead.len(), lead.turn(), lead.board().legal_moves());
        others.retain(|&other| other != look.play());
        let second = (!others.is_empty()).then(|| self.look_closer(lead, &others))??;
        if look.chance() - second.chance() < VISIBLE.max(loss / 2.0) {
            return None;
        }
        let line = lead.along(&look.line[..look.line.len().min(TRUSTED_PLIES)]);
        let aim = Aim { side, from: ply, proof: None, target: None, given: &[] };
        let comment = self.comment_with_threat(&line, ply, &aim, &[], &[]);
        let of_idea = |idea: Idea| Point {
            clause: idea.phrase.words.clone(),
            statement: idea.statement("It"),
            ideas: vec![idea],
        };
        let motif = comment.ideas.into_iter().find(|idea| idea.weight >= MOTIF && idea.phrase.is_about_move);
        let threat = comment.threat.filter(|it| motif.is_none() || it.is_attack());
        let plain = |clause: Words, line: &Line, name: &str, facts| {
            let statement = Statement::new(StatementKind::Idea, clause.clone(), line, side);
            Point {
                clause,
                statement: Statement { idea: Some(name.to_owned()), facts, ..statement },
                ideas: Vec::new(),
            }
        };
        let (start, first) = (self.root.board(), line.first(ply + 1));
        let won = lasting(start, &line.moves_from(0), side).map_or(0, |held| held - start.balance(side));
        let trade = Trade::settled(&first, 0, side);
        if let Some(clause) =
            trade.words().filter(|_| motif.is_none() && won >= trade.net && won + unavoidable > 0)
        {
            return Some(plain(clause.into(), &first, "capture", bearing_on(&line, ply)));
        }
        if let Some(threat) = threat {
            return Some(plain(self.threat_words(&threat), &threat.line, "threat", threat.facts()));
        } else if let Some(idea) = motif {
            return Some(of_idea(idea));
        }
        let subject = Subject::first(&line, ply);
        let mut purposes = self.suggestions(subject, Label::Purpose);
        // To take back or to save a piece punishes nothing.
        let most = if lead.board().profit(look.play()) < 0 { Weight::MAX } else { URGENT };
        purposes.retain(|it| (STRONG_PURPOSE..most).contains(&it.weight));
        self.first_sound(subject, purposes).map(of_idea)
    }
}
