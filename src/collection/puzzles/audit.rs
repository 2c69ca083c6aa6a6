//! Checks the answer key of a puzzle or test position against what can be proved.
//!
//! Unlike `solve`, this shows the key to the reasoner, since the key is what is on trial.

use shakmaty::{Move, Position as _};

use super::faults::{Audit, Fault, FaultKind};
use crate::board::Points;
use crate::collection::course::check_key;
use crate::collection::solver::{Found, after};
use crate::collection::{Course, Solver};
use crate::explain::numbered;
use crate::input::{Record, Warning};
use crate::search::Engine;
use crate::tree::Goal;
use crate::{Error, Grade, Options, Position, Reasoner, Solution, Verdict};

/// A move that neither gains so much nor leaves its side so far ahead is no solution.
const DECISIVE: Points = 2;
/// The usual limit for each question. What is mined passes an audit with this.
pub(crate) const AUDIT_NODES: u64 = 10_000;
/// The look that tells whether a move deserves an assessment, as a multiple of the node limit.
const SCREENING: f64 = 0.5;
/// A move that leaves this chance is no failure. Rivals that leave less get a percentage of the limits.
const WINNING: f64 = 0.3;
const BRIEF_PERCENT: u32 = 20;

/// Looks for faults in a record's answer key. The limits hold for each question about it.
///
/// # Errors
/// When a rule of a pattern file would not stop matching, or the caller interrupts.
pub fn audit(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<Audit, Error> {
    audit_with(reasoner, None, record, options)
}

/// The same, where an engine may stand in for the critic. Each fault must still be proved.
///
/// # Errors
/// Also when the engine fails.
pub fn audit_with(
    reasoner: &mut Reasoner,
    engine: Option<&mut dyn Engine>,
    record: &Record,
    options: &Options,
) -> Result<Audit, Error> {
    check_key(record)?;
    let record = &*record.for_winner();
    // A problem states its length and at most its key. Its cooks and short mates are sought among all moves.
    let length = record.key.mate.and_then(|moves| u8::try_from(moves).ok());
    let options = &Options {
        mate_in: length.filter(|&moves| moves > 1 && record.key.line.len() <= 1),
        ..options.clone()
    };
    let mut faults: Vec<_> = record.warnings.iter().filter_map(illegal_key).collect();
    let (key, position) = (&record.key, &record.position);
    let keys = if key.best.is_empty() { &key.line[..key.line.len().min(1)] } else { &key.best };
    let mut audit = Auditor {
        solver: Solver::new(reasoner, engine, options),
        record,
        course: Course::new(position.chess(), key.line.iter().copied().map(Some)),
    };
    // What the least of the keys is known to reach.
    let mut bar = None;
    for &play in keys {
        let own = audit.solver.prove(position, play)?;
        let goal = own.as_ref().and_then(Solution::goal);
        bar = bar.into_iter().chain(goal).min();
        faults.extend(match own {
            Some(own) => audit.shorter_mate(own),
            None => audit.refuted(&[play])?,
        });
    }
    // A key that was only read in part says nothing of other moves or of its own end.
    if faults.iter().all(|fault| fault.kind != FaultKind::IllegalKey) {
        let is_refuted = |faults: &[Fault]| faults.iter().any(|fault| fault.kind == FaultKind::RefutedKey);
        if !is_refuted(&faults) {
            faults.extend(audit.lost_afterwards()?);
        }
        faults.extend(audit.other_solution(keys, bar)?);
        faults.extend(if is_refuted(&faults) { None } else { audit.early_stop()? });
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
        (found.goal() > Some(promised)).then(|| self.fault(FaultKind::ShorterMate, &[], found, &remark))
    }

    /// The last move of `lead`, which is the solver's, is a mistake or is mated, and that is proved.
    fn refuted(&mut self, lead: &[Move]) -> Result<Option<Fault>, Error> {
        let Some((&play, before)) = lead.split_last() else { return Ok(None) };
        let here = after(&self.record.position, before);
        if self.solver.look_at(&here, play, SCREENING)?.chance() >= WINNING {
            return Ok(None);
        }
        let judgement = self.solver.assess(&here, play)?;
        let is_mated = judgement.refutation().and_then(Solution::goal) >= Some(Goal::Mate);
        // Taking a sacrifice looks like a gain to whoever cannot see to the end of it.
        let next = self.record.key.line.strip_prefix(lead).filter(|rest| rest.len() > 1).map(|rest| rest[0]);
        let is_foreseen = judgement.refutation().is_some_and(|answer| Some(answer.play()) == next);
        let is_refuted = judgement.verdict() == Verdict::Fails
            && (is_mated || judgement.grade() >= Grade::Mistake && !is_foreseen);
        Ok(is_refuted.then(|| match judgement.refutation {
            Some(refutation) => self.fault(FaultKind::RefutedKey, lead, refutation, ""),
            None => Fault {
                kind: FaultKind::RefutedKey,
                message: judgement.explanation().to_owned(),
                evidence: None,
            },
        }))
    }

    /// The first of the solver's later moves that is refuted.
    fn lost_afterwards(&mut self) -> Result<Option<Fault>, Error> {
        let line = &self.record.key.line;
        (3..=line.len()).step_by(2).find_map(|end| self.refuted(&line[..end]).transpose()).transpose()
    }

    /// The most that a move which is not `known` is proved to achieve, unless it is an error.
    fn rival(&mut self, position: &Position, known: &[Move], mate_only: bool) -> Found {
        let is_bleak = !mate_only
            && self.solver.look_at_others(position, known, SCREENING)?.is_none_or(|it| it.chance() < WINNING);
        let found =
            self.solver.rival(position, known, mate_only, if is_bleak { BRIEF_PERCENT } else { 100 })?;
        let Some(rival) = found.as_ref().filter(|it| it.goal() < Some(Goal::Mate)) else { return Ok(found) };
        let is_error = self.solver.assess(position, rival.play())?.grade().is_error();
        Ok(found.filter(|_| !is_error))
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
            let Some(rival) = self.rival(&here, &twins, bar.is_mate())? else { continue };
            let lead = &key.line[..ply];
            if promised.is_some() && rival.goal() > promised {
                return Ok(Some(self.fault(
                    FaultKind::ShorterMate,
                    lead,
                    rival,
                    &format!("; the key gives {bar}"),
                )));
            } else if rival.goal() >= Some(bar) && !known.is_empty() {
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
        let start = self.course.balance(0, position.chess().turn());
        let has_gained = self.course.in_hand(end - 1 + end % 2) > start;
        if has_gained && key.mate.is_none() {
            return Ok(None);
        }
        // Our last move, or the one that is missing after a last reply.
        let ply = end - end % 2;
        let (lead, here) = (&key.line[..ply], after(position, &key.line[..ply]));
        let rest = match key.line.get(ply) {
            Some(&last) => self.solver.prove(&here, last)?.filter(|rest| rest.pv.len() > 2),
            None => self.solver.solve(&here)?,
        };
        let is_the_point = |rest: &Solution| match rest.goal() {
            Some(Goal::Material(balance)) => !has_gained && balance > start,
            goal => goal >= Some(Goal::Mate),
        };
        let remark =
            format!("; the given line ends at {}", numbered(self.course.chess(end - 1), [key.line[end - 1]]));
        Ok(rest.filter(is_the_point).map(|rest| self.fault(FaultKind::StopsEarly, lead, rest, &remark)))
    }
}
