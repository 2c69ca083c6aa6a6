//! Checks the answer key of a puzzle or test position against what can be proved.
//!
//! Unlike `solve`, this shows the key to the reasoner, since the key is what is on trial.

use shakmaty::{Move, Position as _};

use super::course::check_key;
use super::faults::{Audit, Fault, FaultKind};
use super::solver::{after, reached};
use super::{Course, Solver};
use crate::board::Points;
use crate::explain::numbered;
use crate::input::{Record, Warning};
use crate::tree::Goal;
use crate::{Error, Options, Position, Reasoner, Solution, Verdict};

/// A move that neither gains so much nor leaves its side so far ahead is no solution.
const DECISIVE: Points = 2;

/// Looks for faults in a record's answer key. The limits hold for each question about it.
///
/// # Errors
/// When a rule of a pattern file would not stop matching, or the caller interrupts.
pub fn audit(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<Audit, Error> {
    check_key(record)?;
    let record = &*record.for_winner();
    let mut faults: Vec<_> = record.warnings.iter().filter_map(illegal_key).collect();
    let (key, position) = (&record.key, &record.position);
    let keys = if key.best.is_empty() { &key.line[..key.line.len().min(1)] } else { &key.best };
    let solver = Solver::new(reasoner, options);
    let mut audit =
        Auditor { solver, record, course: Course::new(position.chess(), key.line.iter().copied().map(Some)) };
    // What the least of the keys is known to reach.
    let mut bar = None;
    for &play in keys {
        let own = audit.solver.prove(position, play)?;
        let goal = own.as_ref().and_then(reached);
        bar = bar.into_iter().chain(goal).min();
        faults.extend(match own {
            Some(own) => audit.shorter_mate(own),
            None => audit.refuted_key(play)?,
        });
    }
    // A key that was only read in part says nothing of other moves or of its own end.
    if faults.iter().all(|fault| fault.kind != FaultKind::IllegalKey) {
        let is_refuted = faults.iter().any(|fault| fault.kind == FaultKind::RefutedKey);
        faults.extend(audit.other_solution(keys, bar)?);
        faults.extend(if is_refuted { None } else { audit.early_stop()? });
    }
    Ok(Audit::new(record, faults))
}

fn illegal_key(warning: &Warning) -> Option<Fault> {
    warning.spoils_key().then(|| Fault {
        kind: FaultKind::IllegalKey,
        message: warning.to_string(),
        evidence: None,
    })
}

struct Auditor<'a> {
    solver: Solver<'a>,
    record: &'a Record,
    /// Of the given line.
    course: Course,
}

impl Auditor<'_> {
    /// The mate that the key promises from a ply of its line.
    fn promised_mate(&self, ply: usize) -> Option<Goal> {
        let moves =
            usize::try_from(self.record.key.mate?).ok()?.checked_sub(ply / 2).filter(|&moves| moves > 0)?;
        Some(Goal::mate_within(moves.try_into().unwrap_or(u8::MAX)))
    }

    /// A fault whose evidence starts after `lead`.
    fn fault(&self, kind: FaultKind, lead: &[Move], evidence: Solution, remark: &str) -> Fault {
        let opening = match lead {
            [] => String::new(),
            _ => format!("after {}, ", numbered(self.record.position.chess(), lead.iter().copied())),
        };
        let claim = evidence.claim.map(|claim| claim.to_string()).unwrap_or_default();
        let line = numbered(&evidence.position, evidence.pv.iter().copied());
        Fault { kind, message: format!("{opening}{line} ({claim}){remark}"), evidence: Some(evidence) }
    }

    fn shorter_mate(&self, found: Solution) -> Option<Fault> {
        let promised = self.promised_mate(0)?;
        let remark = format!("; the key gives {promised}");
        (reached(&found) > Some(promised)).then(|| self.fault(FaultKind::ShorterMate, &[], found, &remark))
    }

    /// The key fails, and nothing wins for us after the opponent's reply.
    fn refuted_key(&mut self, play: Move) -> Result<Option<Fault>, Error> {
        let (position, line) = (&self.record.position, &self.record.key.line);
        let judgement = self.solver.judge(position, play)?;
        let refutation = match judgement.refutation {
            _ if judgement.verdict != Verdict::Fails => return Ok(None),
            Some(refutation) => refutation,
            None => {
                return Ok(Some(Fault {
                    kind: FaultKind::RefutedKey,
                    message: judgement.explanation,
                    evidence: None,
                }));
            }
        };
        if let Some(Goal::Material(theirs)) = reached(&refutation) {
            // Taking a sacrifice looks like a gain to whoever cannot see to the end of it.
            let (answered, ours) =
                ([play, refutation.pv[0]], self.course.balance(0, position.chess().turn()));
            let is_foreseen = line.len() > 2 && line[..2] == answered;
            if is_foreseen || theirs <= -DECISIVE || self.recovers(&after(position, &answered), ours)? {
                return Ok(None);
            }
        }
        Ok(Some(self.fault(FaultKind::RefutedKey, &[play], refutation, "")))
    }

    fn recovers(&mut self, position: &Position, balance: Points) -> Result<bool, Error> {
        let goal = self.solver.solve(position)?.as_ref().and_then(reached);
        Ok(goal == Some(Goal::Draw) || goal >= Some(Goal::Material(balance)))
    }

    /// The first move off the key, at any turn of the solver's, that does as well as the key.
    fn other_solution(&mut self, keys: &[Move], proved: Option<Goal>) -> Result<Option<Fault>, Error> {
        let Record { position, key, .. } = self.record;
        let side = position.chess().turn();
        let last_turn = self.course.plies().skip(1).step_by(2).next_back();
        let given = last_turn.map(|end| Goal::Material(self.course.in_hand(end)));
        for ply in (0..key.line.len().max(1)).step_by(2) {
            let (here, known) =
                (after(position, &key.line[..ply]), if ply == 0 { keys } else { &key.line[ply..=ply] });
            let least = Goal::Material((self.course.balance(ply, side) + DECISIVE).max(DECISIVE));
            let promised = self.promised_mate(ply);
            let bar = match (promised, proved) {
                (Some(mate), _) => mate,
                (None, Some(mate @ Goal::MateWithin(_))) => {
                    (0..ply / 2).fold(mate, |mate, _| mate.after_move())
                }
                (None, _) => least.max(proved.max(given).unwrap_or(least)),
            };
            // Every mate in one counts as right.
            if bar.moves_left().is_some_and(|moves| moves <= 1) || known.is_empty() && promised.is_none() {
                break;
            }
            // Promoting to another man on the key's square is the same idea.
            let is_twin =
                |legal: &Move| known.iter().any(|key| (key.from(), key.to()) == (legal.from(), legal.to()));
            let twins: Vec<_> = here.chess().legal_moves().into_iter().filter(is_twin).collect();
            let Some(rival) = self.solver.rival(&here, &twins, bar.is_mate())? else { continue };
            let lead = &key.line[..ply];
            if promised.is_some() && reached(&rival) > promised {
                return Ok(Some(self.fault(
                    FaultKind::ShorterMate,
                    lead,
                    rival,
                    &format!("; the key gives {bar}"),
                )));
            } else if reached(&rival) >= Some(bar) && !known.is_empty() {
                let remark = format!(", besides the key {}", numbered(here.chess(), [known[0]]));
                return Ok(Some(self.fault(FaultKind::SecondSolution, lead, rival, &remark)));
            }
        }
        Ok(None)
    }

    /// The line ends before a mate that it forces, or before it has anything to show.
    fn early_stop(&mut self) -> Result<Option<Fault>, Error> {
        let Record { position, key, .. } = self.record;
        let end = key.line.len();
        if end == 0 || self.course.chess(end).is_game_over() {
            return Ok(None);
        }
        // Our last move, or the one that is missing after a last reply.
        let ply = end - end % 2;
        let (lead, here) = (&key.line[..ply], after(position, &key.line[..ply]));
        let rest = match key.line.get(ply) {
            Some(&last) => self.solver.prove(&here, last)?.filter(|rest| rest.pv.len() > 2),
            None => self.solver.solve(&here)?,
        };
        let start = self.course.balance(0, position.chess().turn());
        let has_gained = self.course.in_hand(end - 1 + end % 2) > start;
        let is_the_point = |rest: &Solution| match reached(rest) {
            Some(Goal::Material(balance)) => !has_gained && balance > start,
            goal => goal >= Some(Goal::Mate) && (!has_gained || key.mate.is_some()),
        };
        let remark =
            format!("; the given line ends at {}", numbered(self.course.chess(end - 1), [key.line[end - 1]]));
        Ok(rest.filter(is_the_point).map(|rest| self.fault(FaultKind::StopsEarly, lead, rest, &remark)))
    }
}
