//! The one assessment of a move. The critic says how good it is, and proofs say what it achieves or allows.

use shakmaty::Position as _;

use super::critique::wins_material;
use super::grade::{Grade, Grading, by_the_rules};
use super::verdict::Case;
use super::{Error, Judgement, Options, Session, Solution};
use crate::board::{Move, Position};
use crate::matcher::Scene;
use crate::plan::Standing;
use crate::search::{FIFTY_MOVES, Look, Score, king_and_pawn};
use crate::tree::{Claim, Outcome};

/// The first look at a move, as a percentage of the node limit.
const LOOK_PERCENT: u64 = 100;
/// The most for the look at a move that is proved to do better.
const RIVAL_NODES: u64 = 100_000;
/// The critic's nodes for the reasons of a move that nothing is proved of, as a multiple of the node limit.
const EXPLAINING: u64 = 70;
/// Its nodes for the explanation of a proof: the same, and the most.
const TELLING: (u64, u64) = (15, 200_000);
/// The most pieces of a small ending, and the chance at which it is surely won.
const SMALL_ENDING: (usize, f64) = (5, 0.9);
/// A gambit is sound if the chances before and after it are both within this of level.
const LEVEL: f64 = 0.17;
/// The percentages of the limits for a proof: of the best move or a good one whose line promises it, of any other
/// that is promised, of a move that the critic dislikes, and of the rest.
const PROMISED: u32 = 85;
const LIKELY: u32 = 36;
const DISPUTED: u32 = 10;
const UNLIKELY: u32 = 3;

impl Session<'_> {
    /// Assesses a legal move. The node limit covers all the proofs together.
    pub(crate) fn assess(
        &mut self,
        position: &Position,
        play: Move,
        options: &Options,
    ) -> Result<Judgement, Error> {
        let grading =
            self.grade(position, play, options.effort() * LOOK_PERCENT / 100, &options.clone().percent(15))?;
        self.substantiate(position, grading, options)
    }

    /// Seeks the proofs behind a grading. They correct it where they have seen further.
    pub(crate) fn substantiate(
        &mut self,
        position: &Position,
        mut grading: Grading,
        options: &Options,
    ) -> Result<Judgement, Error> {
        let (play, is_error, mut nodes) = (grading.own.play(), grading.grade().is_error(), 0);
        let (after, is_over) = (position.after(play), position.is_over());
        let has_ended = is_over || by_the_rules(&after) == Some(Score::DRAW);
        let telling_nodes = (TELLING.0 * options.effort()).min(TELLING.1);
        let mut prove = |session: &mut Self, position: &Position, wanted: Options, percent: u32| {
            let wanted = Options { telling_nodes, ..wanted.for_proof().percent(percent) };
            let analysis =
                session.reason(position, &wanted.clone().nodes(wanted.nodes.min(options.nodes - nodes)))?;
            nodes += analysis.nodes;
            Ok::<_, Error>(analysis.solution.filter(Solution::is_trusted))
        };
        let (mut ours, mut theirs, mut best, mut threat) = Default::default();
        let theirs_options = options.clone().mate_only(false).for_opponent();

        // 1. What the move achieves.
        if !has_ended {
            // `solve` may prove the best move to win a pawn that the critic's line does not show.
            let is_likely = promises(position, &grading.own)
                || grading.better().is_none()
                || !is_error && grading.own.score == Score::DRAW;
            let percent = if !is_error && is_likely {
                PROMISED
            } else if is_likely {
                LIKELY
            } else if is_error {
                DISPUTED
            } else {
                UNLIKELY
            };
            let own = Options { root_moves: vec![play.to_chess()], seeks_save: !is_error, ..options.clone() };
            ours = prove(self, position, own, percent)?;
        }

        // 2. What it allows.
        if !has_ended && !is_mate(&ours) {
            let reply = Look { score: -grading.own.score, line: grading.own.line[1..].to_vec() };
            let is_likely = reply.score > Score::WON
                || is_error && (promises(&after, &reply) || reply.score == Score::DRAW);
            theirs = prove(self, &after, theirs_options.clone(), if is_likely { LIKELY } else { UNLIKELY })?;
        }

        // 3. What it misses.
        if !is_over && !is_mate(&ours) {
            let is_likely = grading.better().is_some() && promises(position, &grading.best);
            best = prove(self, position, options.clone(), if is_likely { LIKELY } else { UNLIKELY })?;
        }

        // 4. The critic has now been shown each proof. Where one is news to it, it looks again.
        let loses = |it: &Solution| it.claim.and_then(Claim::gain).is_some_and(|gain| gain > play.gain() + 1);
        let is_other = |it: &Solution| ![play, grading.best.play()].map(Move::to_chess).contains(&it.play());
        let is_news = match is_error {
            true => {
                ours.as_ref().is_some_and(|it: &Solution| !promises(position, &grading.own) && !it.takes_back)
            }
            false => theirs.as_ref().is_some_and(loses) || best.as_ref().is_some_and(is_other),
        };
        if is_news && !grading.is_given {
            grading = self.grade(
                position,
                play,
                options.effort() * LOOK_PERCENT / 100,
                &options.clone().percent(5),
            )?;
        }
        // A gain by a move that is not the critic's choice is offered only if that is a good move too.
        let is_gain = |it: &&Solution| it.claim.and_then(Claim::gain).is_some();
        let rival = best.as_ref().filter(is_gain).map(|it| Move::from_chess(play.side(), it.play()));
        if let Some(rival) = rival.filter(|rival| ![play, grading.best.play()].contains(rival)) {
            let look = self.look_at(
                position,
                rival,
                RIVAL_NODES.min(5 * options.effort()),
                &options.clone().percent(5),
            )?;
            best.take_if(|_| Grade::of(grading.best.score, look.score).is_error());
        }
        let mut grading = corrected(grading, [&ours, &theirs, &best]);
        let given_up = theirs.as_ref().and_then(|it| it.claim?.gain()).map_or(0, |gain| gain - play.gain());
        grading.is_excused = grading.grade() == Grade::Inaccuracy
            && grading.chances().iter().all(|chance| chance.abs() < LEVEL)
            && (1..=Standing::of(&mut self.work.planner.matcher, &Scene::from(position)).venture)
                .contains(&given_up);
        // With so few pieces a win is a forced mate too, though it may be out of sight.
        grading.is_excused |= position.chess().board().occupied().count() <= SMALL_ENDING.0
            && grading.own.chance() >= SMALL_ENDING.1;

        // 5. What was threatened.
        if let Some(passed) =
            position.pass().filter(|_| !has_ended && (ours.is_none() || grading.grade().is_error()))
        {
            threat = prove(self, &passed, theirs_options.explanation(true), UNLIKELY)?;
        }
        let results = self.result(position).zip(self.result(&after).filter(|_| !has_ended));
        let (case, is_spent) =
            (Case { position, grading, ours, theirs, best, threat, results }, options.stopwatch());
        let (effort, stop) = (EXPLAINING * options.effort(), || is_spent(0.05));
        let (judgement, _) =
            self.explaining(position, (effort, &stop), &mut None, |it| case.judgement(it, nodes))?;
        self.check(options).map(|()| judgement)
    }

    /// The result for the side to move, where it is known exactly.
    fn result(&self, position: &Position) -> Option<Outcome> {
        let (chess, tables) = (position.chess(), self.recall.results());
        let known = king_and_pawn(&chess.into()).or_else(|| tables?.0(chess));
        known.filter(|_| chess.halfmoves() < FIFTY_MOVES / 2)
    }
}

/// Whether a look leads one to expect a proof.
fn promises(position: &Position, look: &Look) -> bool {
    look.score > Score::WON || wins_material(position, &look.line)
}

fn is_mate(solution: &Option<Solution>) -> bool {
    matches!(solution.as_ref().and_then(Solution::claim), Some(Claim::Mate { .. }))
}

/// Mates and draws are exact, so they overrule the critic.
fn corrected(
    Grading { mut best, mut own, is_given, .. }: Grading,
    [ours, theirs, other]: [&Option<Solution>; 3],
) -> Grading {
    let least = |solution: &Solution| match solution.claim? {
        Claim::Mate { moves } => {
            Some(Look { score: Score::mating_in(moves.into()), line: solution.own_moves() })
        }
        Claim::Draw => Some(Look { score: Score::DRAW, line: solution.own_moves() }),
        _ => None,
    };
    let raise = |look: &mut Look, proof: &Option<Solution>| {
        if let Some(proved) = proof.as_ref().and_then(least).filter(|proved| proved.score > look.score) {
            *look = proved;
        }
    };
    raise(&mut own, ours);
    raise(&mut best, other);
    if let Some(answer) = theirs.as_ref().and_then(least).filter(|it| it.score.before_move() < own.score) {
        own = Look { score: answer.score.before_move(), line: [vec![own.play()], answer.line].concat() };
    }
    Grading { is_given, ..Grading::new(best, own) }
}
