//! Checks the answer key of a puzzle or test position against what can be proved.
//!
//! Unlike `solve`, this shows the key to the reasoner, since the key is what is on trial.

use shakmaty::{Move, Position as _};

use super::counsel::{Advised, Counsel};
use super::course::check_key;
use super::faults::{Audit, Fault, FaultKind};
use super::solver::{Found, after, reached};
use super::{Course, Solver};
use crate::board::Points;
use crate::explain::numbered;
use crate::input::{Record, Warning};
use crate::search::Engine;
use crate::tree::Goal;
use crate::{Error, Options, Position, Reasoner, Solution, Verdict};

/// A move that neither gains so much nor leaves its side so far ahead is no solution.
const DECISIVE: Points = 2;
/// The usual limit for each question. What is mined passes an audit with this.
pub(crate) const AUDIT_NODES: u64 = 10_000;
/// The search that suggests a refutation or a rival, as a multiple of the node limit.
const ADVICE_EFFORT: f64 = 0.2;
const ENGINE_ADVICE_EFFORT: f64 = 3.0;
/// A refutation is sought once the search gives the opponent at least this winning chance.
const SURVIVING: f64 = -0.1;
/// A key that the search gives this chance, or rivals that it gives less, get one part in so many of the limits.
const WINNING: f64 = 0.3;
const BRIEF_SHARE: u32 = 5;

/// Looks for faults in a record's answer key. The limits hold for each question about it.
///
/// # Errors
/// When a rule of a pattern file would not stop matching, or the caller interrupts.
pub fn audit(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<Audit, Error> {
    audit_with(reasoner, None, record, options)
}

/// The same, where an engine may suggest refutations and other solutions. Each must still be proved.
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
    let (solver, counsel) = (Solver::new(reasoner, options), Counsel::new(engine, options));
    let mut audit = Auditor {
        solver,
        counsel,
        options,
        record,
        course: Course::new(position.chess(), key.line.iter().copied().map(Some)),
    };
    // What the least of the keys is known to reach.
    let mut bar = None;
    for &play in keys {
        let own = match audit.plain_win(play)? {
            None => audit.solver.prove(position, play)?,
            brief => brief,
        };
        let goal = own.as_ref().and_then(reached);
        bar = bar.into_iter().chain(goal).min();
        faults.extend(match own {
            Some(own) => audit.shorter_mate(own),
            None => audit.refuted_key(play)?,
        });
    }
    // A key that was only read in part says nothing of other moves or of its own end.
    if faults.iter().all(|fault| fault.kind != FaultKind::IllegalKey) {
        let is_refuted = |faults: &[Fault]| faults.iter().any(|fault| fault.kind == FaultKind::RefutedKey);
        if !is_refuted(&faults) {
            faults.extend(audit.lost_afterwards(keys)?);
        }
        // A brief proof may understate a key, so a rival is held against all that the keys achieve.
        if audit.other_solution(keys, bar)?.is_some() {
            let mut goals = Vec::new();
            for &play in keys {
                goals.extend(audit.solver.prove(position, play)?.as_ref().and_then(reached));
            }
            faults.extend(audit.other_solution(keys, bar.max(goals.into_iter().min()))?);
        }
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
    counsel: Counsel<'a>,
    options: &'a Options,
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

    /// The first of the solver's moves after which the opponent mates, or else the last if it leaves nothing won.
    fn lost_afterwards(&mut self, keys: &[Move]) -> Result<Option<Fault>, Error> {
        let Record { position, key, .. } = self.record;
        let start = self.course.balance(0, position.chess().turn());
        let later = (3..=key.line.len()).step_by(2).map(|end| &key.line[..end]);
        for lead in keys.chunks(1).chain(later) {
            let here = after(position, lead);
            let Some(advice) = self.advice(&here, &[])?.filter(|it| it.chance() >= SURVIVING) else {
                continue;
            };
            let Some(answer) = self.solver.follow(&here, &advice.line, 1)? else { continue };
            let is_last = lead.len() > 1 && lead.len() + 1 >= key.line.len();
            let refutes = match reached(&answer) {
                Some(Goal::Material(theirs)) => {
                    is_last
                        && -theirs < start.min(0)
                        && !self.recovers(&after(&here, &answer.pv[..1]), start)?
                }
                Some(Goal::Draw) => is_last && self.course.in_hand(lead.len()) > start.max(0),
                goal => goal >= Some(Goal::Mate),
            };
            if refutes {
                return Ok(Some(self.fault(FaultKind::RefutedKey, lead, answer, "")));
            }
        }
        Ok(None)
    }

    /// A search's opinion of the best move but those `known`.
    fn advice(&mut self, position: &Position, known: &[Move]) -> Advised {
        let effort = if self.counsel.has_engine() { ENGINE_ADVICE_EFFORT } else { ADVICE_EFFORT };
        self.counsel.assess_others(position, known, effort)
    }

    /// The most that a move which is not `known` is proved to achieve, by our plans or on an engine's advice.
    fn rival(&mut self, position: &Position, known: &[Move], mate_only: bool) -> Found {
        let advice = self.advice(position, known)?;
        let is_bleak = !mate_only && advice.as_ref().is_some_and(|it| it.chance() < WINNING);
        let brief = self.options.clone().divided_by(if is_bleak { BRIEF_SHARE } else { 1 });
        let ours = Solver::new(self.solver.reasoner, &brief).rival(position, known, mate_only)?;
        let advice = advice.filter(|_| self.counsel.has_engine());
        let advised =
            advice.map(|advice| self.solver.follow(position, &advice.line, 1)).transpose()?.flatten();
        Ok(advised.into_iter().chain(ours).max_by_key(reached))
    }

    /// A brief proof of a key that promises no mate, and that the search finds winning too.
    fn plain_win(&mut self, play: Move) -> Found {
        let Record { position, key, .. } = self.record;
        let opinion = self.counsel.estimate(position, &[play], ADVICE_EFFORT)?;
        match opinion.filter(|it| key.mate.is_none() && it.chance() >= WINNING) {
            Some(opinion) => self.solver.follow(position, &opinion.line, BRIEF_SHARE),
            None => Ok(None),
        }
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
            let Some(rival) = self.rival(&here, &twins, bar.is_mate())? else { continue };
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
        let is_the_point = |rest: &Solution| match reached(rest) {
            Some(Goal::Material(balance)) => !has_gained && balance > start,
            goal => goal >= Some(Goal::Mate),
        };
        let remark =
            format!("; the given line ends at {}", numbered(self.course.chess(end - 1), [key.line[end - 1]]));
        Ok(rest.filter(is_the_point).map(|rest| self.fault(FaultKind::StopsEarly, lead, rest, &remark)))
    }
}
