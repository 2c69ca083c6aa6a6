//! Makes a puzzle's line of a proved tactic: only moves for the solver, best defences, and an end at the point.

use shakmaty::{Move, Position as _};

use crate::board::Points;
use crate::collection::solver::after;
use crate::collection::{Course, Solver};
use crate::tree::Goal;
use crate::{Error, Position, Solution};

/// What a puzzle must win.
pub(super) const LEAST_GAIN: Points = 2;
/// A gain that takes more plies is too often one of several ways to win.
const LONGEST_GAIN: usize = 7;
/// The point is made with so much less than the proof promises.
const SLACK: Points = 1;
/// The proof's defence stays unless the search likes another by this much of the winning chance.
const BETTER_DEFENCE: f64 = 0.04;

/// Nearer to the point the search errs less, so a later move need not stand out by more than this.
const LATER_MARGIN: f64 = 0.35;

/// Beside a move that is worth the first, such as a mate, another first move may be worth the second.
const CRUSHING: (f64, f64) = (0.95, 0.62);

/// A rival that is so far behind after such a search is not given a longer one.
const BRIEF_EFFORT: f64 = 4.0;
const FAR_BEHIND: f64 = 0.3;

/// How far a move must stand above the others, in winning chance on Lichess's scale from -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Standard {
    /// Of the search, as a multiple of the node limit.
    effort: f64,
    /// The least that the move may be worth.
    won: f64,
    /// The most that another first move may be worth, or the game was won already.
    open: f64,
    margin: f64,
}

/// Each look is dearer than the one before it, and sees fewer positions.
pub(super) const SIFT: Standard = Standard { effort: 0.5, won: 0.15, open: 0.66, margin: 0.2 };
const FIRST_LOOK: Standard = Standard { effort: 2.0, won: 0.25, open: 0.65, margin: 0.2 };
const LAST_LOOK: Standard = Standard { effort: 45.0, won: 0.5, open: 0.34, margin: 0.44 };

impl Standard {
    /// Whether a move is the only good one. The search need not see a mate that is proved.
    pub(super) fn is_met(
        self,
        solver: &mut Solver<'_>,
        position: &Position,
        play: Move,
        turn: Turn,
    ) -> Result<bool, Error> {
        let own = if turn.mates { 1.0 } else { solver.look_at(position, play, self.effort / 3.0)?.chance() };
        if own < self.won {
            return Ok(false);
        }
        let most = match turn.is_first {
            true => (own - self.margin).min(if own >= CRUSHING.0 { CRUSHING.1 } else { self.open }),
            false => own - self.margin.min(LATER_MARGIN),
        };
        let mut rival =
            |effort| solver.look_at_others(position, &[play], effort).map(|it| it.map(|it| it.chance()));
        // Where one attack mates, another may take long to show that it wins too.
        let may_be_brief = self.effort > BRIEF_EFFORT && !turn.mates;
        if may_be_brief && rival(BRIEF_EFFORT)?.is_some_and(|rival| rival <= most - FAR_BEHIND) {
            return Ok(true);
        }
        Ok(rival(self.effort)?.map_or(!turn.is_first, |rival| rival <= most))
    }
}

/// One of the solver's turns.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) is_first: bool,
    /// Whether the move is proved to force mate.
    pub(super) mates: bool,
}

/// The puzzle's line, or none if it would be ambiguous before it had won anything. Only more than `due` is a gain.
pub(super) fn forced_line(
    solver: &mut Solver<'_>,
    position: &Position,
    solution: &Solution,
    due: Points,
) -> Result<Option<Vec<Move>>, Error> {
    let (least, mut line) = (due + LEAST_GAIN, solution.pv.clone());
    match solution.goal() {
        Some(Goal::Material(promised)) => {
            line = best_defended(solver, position, line, least.max(promised - SLACK))?
        }
        _ if has_other_mate(solver, position, &line)? => return Ok(None),
        _ => {}
    }
    let is_mating = solution.goal() >= Some(Goal::Mate);
    for standard in [FIRST_LOOK, LAST_LOOK] {
        let course = Course::new(position.chess(), line.iter().copied().map(Some));
        let mut end = 0;
        for ply in (0..line.len()).step_by(2) {
            let is_mate = course.chess(ply + 1).is_checkmate();
            let turn = Turn { is_first: ply == 0, mates: is_mating || is_mate };
            // Any mate in one may end a longer line.
            if !(is_mate && ply > 0
                || standard.is_met(solver, &after(position, &line[..ply]), line[ply], turn)?)
            {
                break;
            }
            if is_mate || !is_mating && course.in_hand(ply + 1) >= least {
                end = ply + 1;
            }
        }
        line.truncate(end);
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

/// Follows a line until `target` is in hand. Where the search has a better defence, its line takes over.
fn best_defended(
    solver: &mut Solver<'_>,
    position: &Position,
    mut line: Vec<Move>,
    target: Points,
) -> Result<Vec<Move>, Error> {
    for end in (1..=LONGEST_GAIN).step_by(2) {
        let is_made =
            Course::new(position.chess(), line[..end].iter().copied().map(Some)).in_hand(end) >= target;
        let here = after(position, &line[..end]);
        if !is_made && line.len() < end + 2 {
            line.truncate(end);
            line.extend(
                solver.look_at_others(&here, &[], FIRST_LOOK.effort)?.into_iter().flat_map(|it| it.moves()),
            );
        }
        if is_made || end == LONGEST_GAIN || line.len() < end + 2 {
            line.truncate(end);
            break;
        }
        let given = solver.look_at(&here, line[end], FIRST_LOOK.effort)?;
        let other = solver.look_at_others(&here, &line[end..=end], FIRST_LOOK.effort)?;
        if let Some(other) = other.filter(|other| other.chance() > given.chance() + BETTER_DEFENCE) {
            line.truncate(end);
            line.extend(other.moves());
            if line.len() < end + 2 {
                line.truncate(end);
                break;
            }
        }
    }
    Ok(line)
}

/// Whether another move mates at any of the solver's turns but the last of several.
fn has_other_mate(solver: &mut Solver<'_>, position: &Position, line: &[Move]) -> Result<bool, Error> {
    for ply in (0..(line.len() - 1).max(1)).step_by(2) {
        if solver.rival(&after(position, &line[..ply]), &line[ply..=ply], true, 100)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
