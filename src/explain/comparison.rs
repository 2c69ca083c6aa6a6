//! Why one move is worse than another. A thing that is true of a move is told only if it makes the difference.

use super::course::Course;
use super::explainer::Explainer;
use super::fact::bearing_on;
use super::hint::Hints;
use super::idea::{Idea, MOTIF, Subject, URGENT, Weight};
use super::line::Line;
use super::opinion::{GRAVE, Merits, TRUSTED_PLIES, sequel, stated};
use super::outcome::Trade;
use super::statement::{Statement, StatementKind};
use super::variation::{Aim, is_ending, lasting, lost_along, won_along};
use super::words::{Words, words};
use crate::board::{Move, Points};
use crate::lang::saying::Label;
use crate::search::Look;

/// The least difference in the chance that a line must show for its cause to be named.
const VISIBLE: f64 = 0.06;
/// Below this difference, only a tactic or a threat is named.
const CLEAR: f64 = 0.13;
/// From this weight up, the purpose of a move that stands out is concrete enough to be why it does.
const CONCRETE: Weight = 44;
/// With this chance, a reply would win after the better move as well.
const WINS_ANYWAY: f64 = 0.55;
/// A line of fewer plies has been cut short by the table.
const WHOLE_LINE: usize = 6;
/// A move that scores within this of the best one may as well be played.
const PLAYABLE: f64 = 0.1;

/// The point of a move that stands out. The clause starts with its verb, and the statement is to hold it.
struct Point {
    statement: Statement,
    clause: Words,
    idea: Option<Idea>,
    /// The move that it threatens, where that is the point.
    threat: Option<Move>,
}

impl Point {
    /// Whether it is a tactic, and not a purpose.
    fn is_sharp(&self) -> bool {
        self.idea.as_ref().is_none_or(|idea| idea.label == Label::Idea)
    }
}

impl Explainer<'_, '_> {
    /// What is wrong with the move of a look, and what is right with a better one. Their scores may be stored ones, and
    /// lines that show under a quarter of that loss cannot show its cause.
    pub(crate) fn compare(&mut self, own: &Look, best: &Look, is_stored: bool) -> [Merits; 2] {
        let (root, better, loss) = (self.root.clone(), best.play(), best.chance() - own.chance());
        let looks = match is_stored || own.line.len().min(best.line.len()) < WHOLE_LINE {
            true => self.look_long(&root, &[own.play()]).zip(self.look_long(&root, &[better])),
            false => Some((own.clone(), best.clone())),
        };
        let Some((own, best)) =
            looks.filter(|(own, best)| best.chance() - own.chance() >= VISIBLE.max(loss / 4.0))
        else {
            return Default::default();
        };
        let mut merits = self.advantages(&best, &own);
        let is_forcing = better.gain() > 0 || root.board().gives_check(better);
        let faults = match self.refuting_tactic(&own, &best) {
            Some(tactic) => tactic,
            // Where no other move does much better, the fault is in what was passed over.
            None if (merits.has_line || is_forcing)
                && self.stands_out(&root, &best, 1.5 * (best.chance() - own.chance())) =>
            {
                Merits::default()
            }
            None => self.concession(&own, &best),
        };
        merits.is_reason &= !faults.is_reason;
        [faults, merits]
    }

    /// Whether every other move at the end of `lead` gives back half of `loss`.
    fn stands_out(&mut self, lead: &Line, look: &Look, loss: f64) -> bool {
        let others = lead.board().moves_but(&[look.play()]);
        let second = (!others.is_empty()).then(|| self.look_closer(lead, &others)).flatten();
        second.is_some_and(|second| look.chance() - second.chance() >= VISIBLE.max(loss / 2.0))
    }

    /// Whether a reply that is proved to win `loss` after `play` is what makes it worse than `better`. It is not
    /// where as much is lost anyway, or where it wins a pawn and another reply is far stronger.
    pub(crate) fn is_cause(&mut self, [play, better]: [Move; 2], reply: Move, loss: Points) -> bool {
        let (root, other) = (self.root.clone(), self.root.then(better));
        let costs = |look: &Look| {
            let line = [&[better], &look.line[..]].concat();
            lost_along(root.board(), &line).is_some_and(|lost| lost >= loss)
        };
        let takes_as_much =
            |look: &Look| reply.gain() > 2 && look.play().gain() == reply.gain() && reply.to() != play.to();
        let is_won = |look: &Look| look.chance() >= WINS_ANYWAY && loss <= 2;
        if let Some(best) = self.look_closer(&other, &[]) {
            let same = other.board().adopt(reply).and_then(|reply| self.look_closer(&other, &[reply]));
            let same = same.filter(|it| best.chance() - it.chance() < PLAYABLE);
            if costs(&best) || same.is_some_and(|it| costs(&it) || takes_as_much(&it) || is_won(&it)) {
                return false;
            }
        }
        let after = root.then(play);
        let strongest = (loss <= 1).then(|| self.look_closer(&after, &[])).flatten();
        strongest.filter(|it| it.play() != reply).is_none_or(|strongest| {
            self.look_closer(&after, &[reply]).is_none_or(|it| strongest.chance() - it.chance() < PLAYABLE)
        })
    }

    /// Why the move of a look is bad beside `better`: the opponent's tactic, or else what it concedes.
    pub(crate) fn faults(&mut self, look: &Look, better: &Look) -> Merits {
        self.refuting_tactic(look, better).unwrap_or_else(|| self.concession(look, better))
    }

    fn refuting_tactic(&mut self, look: &Look, better: &Look) -> Option<Merits> {
        // What is lost after the better move too is not the fault of this one.
        let reply = look.reply()?;
        if reply.play().gain() > 2 && better.line.get(1) == Some(&reply.play()) {
            return None;
        }
        let unavoidable = lost_along(self.root.board(), &better.line).unwrap_or(0).max(0);
        let (main, aim) =
            self.tactic(&self.root.then(look.play()), &reply, look.play().gain() + unavoidable)?;
        let (main, mut ideas) = (main.first(aim.point(&main)), Vec::new());
        let statements = self.course(&Course::main(&main, 0, true), &aim, &mut ideas, None);
        Some(Merits::reason(statements, Hints::of(&self.planner.patterns.0.book, &ideas, 0)))
    }

    /// A reply that stands out after the move of a look, or else what the rules say that it gives up.
    fn concession(&mut self, look: &Look, better: &Look) -> Merits {
        let (patterns, after, side) =
            (self.planner.patterns.0.clone(), self.root.then(look.play()), !look.play().side());
        let Some(reply) = look.reply() else { return Merits::default() };
        let (loss, anyway) =
            (better.chance() - look.chance(), lost_along(self.root.board(), &better.line).unwrap_or(0));
        let comes_anyway = |play: Move| {
            better.line.iter().skip(1).step_by(2).take(2).any(|it| it.goes_like(play) && play.gain() == 0)
        };
        let is_new = better.line.get(1).is_none_or(|other| !other.goes_like(reply.play()));
        let point = is_new.then(|| self.point(&after, &reply, loss, anyway)).flatten();
        let point = point.filter(|it| it.is_sharp() || !comes_anyway(reply.play()));
        let mut ideas = match &point {
            Some(point) if point.is_sharp() => Vec::new(),
            _ if loss < CLEAR => return Merits::default(),
            _ => self.distinct(look, Some(better), Label::Concession, Move::NONE),
        };
        // A quiet move that follows the better one too is not conceded by this one.
        ideas.retain(|idea| {
            let is_shared =
                |ply: usize| comes_anyway(idea.line.at(ply)) && idea.quotes(&idea.line.first(ply + 1));
            !(1..idea.line.len()).step_by(2).any(is_shared)
        });
        let line = sequel(&self.root.along(&look.line), side);
        if !ideas.is_empty() {
            let blamed = stated(&ideas).into_iter().map(|statement| Statement { side, ..statement });
            return Merits::reason(blamed.chain(line), Hints::of(&patterns.book, &ideas, 0));
        }
        let Some(Point { clause, statement, idea, .. }) = point else { return Merits::default() };
        let words = words!["It allows ", after.then(reply.play()).numbered(1), ". That ", clause, "."];
        let hints = Hints::of(&patterns.book, idea.as_slice(), 0);
        let fault = hints.name.is_none().then(|| "Overlooking the opponent's best reply".to_owned());
        Merits::reason([Statement { words, ..statement }].into_iter().chain(line), Hints { fault, ..hints })
    }

    /// Why the move of a look is better than `other`: its tactic, the point that sets it above every move, or
    /// else its purpose.
    fn advantages(&mut self, look: &Look, other: &Look) -> Merits {
        let (merits, root) = (self.merits(look, Some(other), Move::NONE), self.root.clone());
        let (loss, anyway) =
            (look.chance() - other.chance(), won_along(root.board(), &other.line).max(other.play().gain()));
        let is_reason = |point: &Point| point.is_sharp() || loss >= CLEAR && !merits.is_reason;
        let point = (!merits.has_line).then(|| self.point(&root, look, loss, anyway)).flatten();
        // What the other move threatens too does not set this one apart.
        let point = point.filter(|point| {
            let Some(own) = point.threat else { return true };
            self.threat(&root.then(other.play()), &[]).is_none_or(|it| it.play().to() != own.to())
        });
        let Some(Point { clause, statement, idea, .. }) = point.filter(is_reason) else {
            return merits;
        };
        let statement = Statement { words: words!["It ", clause, "."], ..statement };
        let hints = Hints::of(&self.planner.patterns.0.book, idea.as_slice(), usize::from(idea.is_some()));
        Merits::reason([statement].into_iter().chain(sequel(&root.along(&look.line), root.turn())), hints)
    }

    /// What the move of a look at the end of `lead` does, if it wins more than the points that its side wins
    /// `anyway`, or if any other move would give back half of the `loss`.
    fn point(&mut self, lead: &Line, look: &Look, loss: f64, anyway: Points) -> Option<Point> {
        let (ply, side) = (lead.len(), lead.turn());
        let line = lead.along(&look.line[..look.line.len().min(TRUSTED_PLIES)]);
        let aim = Aim { side, from: ply, proof: None, target: None, given: &[] };
        let comment = self.comment_with_threat(&line, ply, &aim, &[], &[]);
        let of_idea = |idea: Idea| Point {
            clause: idea.phrase.words.clone(),
            statement: idea.statement("It"),
            idea: Some(idea),
            threat: None,
        };
        let motif = comment.ideas.into_iter().find(|idea| idea.weight >= MOTIF && idea.phrase.is_about_move);
        let (start, first) = (self.root.board(), line.first(ply + 1));
        let won = lasting(start, &line.moves_from(0), side).map_or(0, |held| held - start.balance(side));
        let (trade, is_trade) = (Trade::settled(&first, 0, side), lead.last().to() == look.play().to());
        let is_taken = line.get(ply + 1).is_some_and(|it| it.to() == look.play().to());
        if let Some(clause) = trade.words().filter(|_| motif.is_none() && won >= trade.net && won > anyway) {
            let statement = Statement::new(StatementKind::Idea, clause.as_str(), &first, side);
            let statement =
                Statement { idea: Some("capture".to_owned()), facts: bearing_on(&line, ply), ..statement };
            return Some(Point { statement, clause: clause.into(), idea: None, threat: None });
        } else if !self.stands_out(lead, look, loss) {
            return None;
        } else if let Some(threat) =
            comment.threat.filter(|it| motif.is_none() && !is_trade && !is_taken || it.is_attack())
        {
            let clause = self.threat_words(&threat);
            let statement = threat.as_idea(clause.clone());
            return Some(Point { statement, clause, idea: None, threat: Some(threat.play()) });
        } else if let Some(idea) = motif {
            return Some(of_idea(idea));
        } else if loss >= GRAVE.0 && !is_ending(lead.board()) {
            // So much is lost only to a tactic, though it may be out of sight.
            return None;
        }
        let subject = Subject::first(&line, ply);
        let mut purposes = self.suggestions(subject, Label::Purpose);
        // To take back or to save a piece punishes nothing.
        let most = if lead.board().profit(look.play()) < 0 { Weight::MAX } else { URGENT };
        purposes.retain(|it| (CONCRETE..most).contains(&it.weight));
        self.first_sound(subject, purposes).map(of_idea)
    }
}
