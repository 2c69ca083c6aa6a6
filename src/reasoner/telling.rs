//! Step 10 for a proved move: choose its main line, make the proof hold that line, and explain it.

use shakmaty::Position as _;

use super::Options;
use crate::board::{Move, Points, Position};
use crate::explain::{Aim, Brief, Explainer, Line, Story, Turn};
use crate::matcher::Question;
use crate::search::Score;
use crate::tree::Claim;
use crate::verify::{Committed, Finding, RootSearch, Steps, Verifier};

/// One look gets a node for so many that the search took, within these bounds. A claim that took long is the
/// likelier to need a long look.
/// The second of the least is for a small gain, whose line is the least clear.
const LOOK_SHARE: u64 = 3;
const LEAST_LOOK: [u64; 2] = [1_000, 4_000];
const MOST_LOOK: u64 = 16_000;
const SMALL_GAIN: Points = 2;
/// The critic's nodes that are left should last for so many looks.
const LOOKS: u64 = 50;
/// Up to this ply, the plans for our moves are asked for their words.
const LAST_SURVEY: usize = 4;
/// A principal variation shows a reply and its answer, even where the first move has won all there is.
const LEAST_PLIES: usize = 3;

/// The story of a committed move, and its principal variation.
pub(super) fn tell(
    search: &mut RootSearch<'_>,
    position: &Position,
    committed: &mut Committed,
    score: Option<Score>,
    options: &Options,
    notes: &mut Option<Vec<String>>,
) -> (Story, Vec<Move>) {
    let (root, side) = (Line::new(position), position.chess().turn());
    let sides = [side, !side].into_iter().cycle();
    let given: Vec<_> = sides.zip(&options.given).map(|(side, &play)| Move::from_chess(side, play)).collect();
    let spare = search.verifier.critic.as_mut().map_or(0, |critic| critic.extend(options.telling_nodes));
    let least =
        LEAST_LOOK[usize::from(committed.finding.claim.gain().is_some_and(|gain| gain <= SMALL_GAIN))];
    let look =
        (search.verifier.nodes / LOOK_SHARE).max(least).min(spare / LOOKS).clamp(LEAST_LOOK[0], MOST_LOOK);
    let (mut explainer, steps) = instruments(&mut search.verifier, position, options, look);
    let main = explainer
        .main_line(root.then(committed.finding.play), &aim(steps, &root, &committed.finding, &given));
    let plies = fit(search, position, committed, &main, &given);

    let tries = if options.why_not && options.is_for_problem() {
        search.tries(committed.finding.claim)
    } else {
        Vec::new()
    };
    let (work, survey) = (&mut *search.verifier.work, &committed.finding.survey);
    let mut reasons = vec![survey.reasons(&work.planner.patterns.0.book, main.at(0))];
    for ply in (2..plies.min(LAST_SURVEY + 1)).step_by(2).take_while(|&ply| main.board_at(ply + 1).can_move())
    {
        let goal = committed.finding.claim.goal(root.board().balance(side)).unwrap_or(survey.goal);
        let question = Question { goal, ply, ..Question::open(main.board_at(ply)) };
        reasons.push(work.reasons(main.scene_at(ply), question, main.at(ply)));
    }
    let (mut explainer, steps) = instruments(&mut search.verifier, position, options, look);
    explainer.notes = notes.take();
    let story = match &committed.save {
        Some((save, _)) => explainer.rescue(&main, steps, save, score, options.detail),
        None => {
            let brief = Brief {
                claim: committed.finding.claim,
                reasons: &reasons,
                score,
                owed: position.owed_to(main.at(0)),
                detail: options.detail,
                asks_why_not: options.why_not && !options.is_for_problem(),
                tries: &tries,
            };
            explainer.story(&main, &aim(steps, &root, &committed.finding, &[]), &brief)
        }
    };
    *notes = explainer.notes;
    (story, main.first(plies).moves_from(0))
}

fn instruments<'a, 'c>(
    verifier: &'a mut Verifier<'c>,
    position: &Position,
    options: &Options,
    look: u64,
) -> (Explainer<'a, 'c>, &'a Steps) {
    let critic = verifier.critic.as_mut().filter(|_| options.why_not || options.shows_line);
    (Explainer::new(&mut verifier.work.planner, critic, position, look), &verifier.work.steps)
}

fn aim<'t>(steps: &'t Steps, root: &Line, finding: &Finding, given: &'t [Move]) -> Aim<'t> {
    Aim::proved(Turn::of_claim(steps, root.board(), finding.step, finding.claim), 0, given)
}

/// Has the verifier prove each move of the main line that the proof lacks, as far as the claim needs them.
/// Gives the number of plies that then agree with the proof.
fn fit(
    search: &mut RootSearch<'_>,
    position: &Position,
    committed: &mut Committed,
    main: &Line,
    given: &[Move],
) -> usize {
    let (mut finding, root) = (committed.finding.clone(), main.first(0));
    let (mut plies, mut first_change) = (main.len(), None);
    for ply in (2..main.len()).step_by(2) {
        let aim = aim(search.steps(), &root, &finding, &[]);
        let is_over = ply >= LEAST_PLIES.max(given.len()) && aim.is_reached(main, ply - 1);
        match aim.due_move(main, ply) {
            Some(due) if due == main.at(ply) => {}
            _ if is_over => plies = ply - 1,
            // The claim holds already, whatever is played.
            None if !matches!(finding.claim, Claim::Mate { .. }) && aim.is_reached(main, ply - 1) => {}
            _ => match search.amend(&finding, &main.first(ply).moves_from(0), main.at(ply)) {
                Some(step) => (finding.step, first_change) = (step, first_change.or(Some(ply))),
                None => plies = ply,
            },
        }
        if plies <= ply {
            break;
        }
    }
    if search.recommit(position, committed, finding.step) { plies } else { first_change.unwrap_or(plies) }
}
