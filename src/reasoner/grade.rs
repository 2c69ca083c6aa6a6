//! How good a move is: the one scale of grades, and the looks that put a move on it.

use serde::Serialize;
use shakmaty::Position as _;

use super::{Error, Options, Session};
use crate::board::{Board, Move, Position};
use crate::search::{Look, Score};

/// The chance at which a game counts as won. As far below zero it is lost.
pub(crate) const WON: f64 = 0.45;
/// Chances that differ by less than this are as good as each other.
pub(crate) const NOISE: f64 = 0.03;
/// The least that an error gives away, and the least that a mistake does.
pub(crate) const INACCURACY: f64 = 0.1;
const MISTAKE: f64 = 0.2;
/// From this loss on, an inaccuracy is beyond the critic's usual error.
pub(super) const PLAIN: f64 = 0.15;
/// A move that seems to give away this much of the chance is looked at again, so many times as long.
const DOUBTFUL: f64 = 0.06;
const CLOSER_LOOK: u64 = 4;
/// By Lichess's rule, losing or allowing a forced mate is a blunder, unless the lead on the other side of it is
/// more than the first of these; beyond the second it is only an inaccuracy.
const LARGE_LEADS: [Score; 2] = [Score(700), Score(999)];

/// How good a move is, by how much of the winning chance it gives away. That is an opinion, on Lichess's scale
/// from -1 to 1 and with its rules for mates. The better grades are the lesser values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// No move looks better.
    Best,
    /// It gives away less than 0.1.
    Good,
    /// At least 0.1.
    Inaccuracy,
    /// At least 0.2.
    Mistake,
    /// At least 0.3.
    Blunder,
}

impl Grade {
    /// The grade of a move that scores `own` where the best scores `best`.
    pub(crate) fn of(best: Score, own: Score) -> Self {
        let is_mate = |score: Score| score > Score::WON;
        let by_lead = |lead: Score| match LARGE_LEADS.iter().filter(|&&large| lead > large).count() {
            0 => Self::Blunder,
            1 => Self::Mistake,
            _ => Self::Inaccuracy,
        };
        match best.chance() - own.chance() {
            _ if own >= best => Self::Best,
            _ if is_mate(best) && !is_mate(own) => by_lead(own),
            _ if is_mate(-own) && !is_mate(-best) => by_lead(-best),
            0.3.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }

    /// Whether it is an inaccuracy or worse.
    pub fn is_error(self) -> bool {
        self > Self::Good
    }

    /// `?!`, `?` or `??`; nothing for a move that is no error.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Best | Self::Good => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// Its name, in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// The critic's opinion of a move, beside that of the best. `best` never scores less.
#[derive(Clone, Debug)]
pub(crate) struct Grading {
    pub(crate) best: Look,
    pub(crate) own: Look,
    /// Whether the scores came with a game, from a longer search than ours.
    pub(crate) is_given: bool,
    /// Whether the move is no error whatever the scores: a sound gambit, or a slower win in a small ending.
    pub(crate) is_excused: bool,
}

impl Grading {
    pub(crate) fn new(best: Look, own: Look) -> Self {
        let is_best = own.score >= best.score || own.play() == best.play();
        Self { best: if is_best { own.clone() } else { best }, own, is_given: false, is_excused: false }
    }

    pub(crate) fn grade(&self) -> Grade {
        let grade = Grade::of(self.best.score, self.own.score);
        if self.is_excused { grade.min(Grade::Good) } else { grade }
    }

    /// How much of the chance the move gives away.
    pub(crate) fn loss(&self) -> f64 {
        self.best.chance() - self.own.chance()
    }

    pub(crate) fn chances(&self) -> [f64; 2] {
        [self.best.chance(), self.own.chance()]
    }

    /// The best move, where it is another and the difference is worth telling.
    pub(crate) fn better(&self) -> Option<Move> {
        (self.best.play() != self.own.play() && (self.loss() >= NOISE || self.grade().is_error()))
            .then(|| self.best.play())
    }
}

impl Session<'_> {
    /// Grades a legal move by a look of so many nodes, and by a closer one if that leaves a doubt.
    pub(crate) fn grade(
        &mut self,
        position: &Position,
        play: Move,
        nodes: u64,
        options: &Options,
    ) -> Result<Grading, Error> {
        let first = self.grade_once(position, play, nodes, options)?;
        if first.loss() < DOUBTFUL && !first.grade().is_error() {
            return Ok(first);
        }
        // A slight error must show in both looks.
        let closer = self.grade_once(position, play, CLOSER_LOOK * nodes, options)?;
        Ok(if closer.grade() == Grade::Inaccuracy && !first.grade().is_error() && closer.loss() < PLAIN {
            first
        } else {
            closer
        })
    }

    pub(crate) fn grade_once(
        &mut self,
        position: &Position,
        play: Move,
        nodes: u64,
        options: &Options,
    ) -> Result<Grading, Error> {
        let best = self.look(position, &[], nodes, options)?.expect("the move is legal");
        let own = if best.play() == play {
            best.clone()
        } else {
            self.look_at(position, play, nodes / 2, options)?
        };
        Ok(Grading::new(best, own))
    }

    /// The look at one legal move.
    pub(crate) fn look_at(
        &mut self,
        position: &Position,
        play: Move,
        nodes: u64,
        options: &Options,
    ) -> Result<Look, Error> {
        let after = position.after(play);
        if let Some(score) = by_the_rules(&after) {
            return Ok(Look { score: score.before_move(), line: vec![play] });
        }
        Ok(self.look(position, &[play], nodes, options)?.expect("the move is legal"))
    }

    /// The look at the best legal move but those `known`, if there is one.
    pub(crate) fn look_at_others(
        &mut self,
        position: &Position,
        known: &[Move],
        nodes: u64,
        options: &Options,
    ) -> Result<Option<Look>, Error> {
        let others = Board::from(position.chess()).moves_but(known);
        if others.is_empty() { Ok(None) } else { self.look(position, &others, nodes, options) }
    }

    /// Every move that is no error, the best first, by looks of about so many nodes in all.
    pub(crate) fn good_moves(
        &mut self,
        position: &Position,
        nodes: u64,
        options: &Options,
    ) -> Result<Vec<Look>, Error> {
        let Some(first) = self.look(position, &[], nodes / 4, options)? else { return Ok(Vec::new()) };
        // A brief look at each move leaves the few that are worth a long one. Only those set the standard.
        let moves = Board::from(position.chess()).legal_moves();
        let brief = self.look_at_each(position, &moves, nodes / 4, options)?;
        let standard = first.chance().min(brief[0].chance()) - INACCURACY - DOUBTFUL;
        let kept = brief.iter().filter(|look| look.play() == first.play() || look.chance() > standard);
        let moves: Vec<_> = kept.map(Look::play).collect();
        let mut looks = self.look_at_each(position, &moves, nodes / 2, options)?;
        let best = looks[0].score;
        looks.retain(|look| !Grade::of(best, look.score).is_error());
        Ok(looks)
    }

    /// The looks at some legal moves, the best first, which share so many nodes.
    fn look_at_each(
        &mut self,
        position: &Position,
        moves: &[Move],
        nodes: u64,
        options: &Options,
    ) -> Result<Vec<Look>, Error> {
        let (each, share) =
            ((nodes / moves.len().max(4) as u64).max(1), options.clone().divided_by(moves.len() as u32));
        let mut looks: Vec<_> =
            moves.iter().map(|&play| self.look_at(position, play, each, &share)).collect::<Result<_, _>>()?;
        looks.sort_by_key(|look| std::cmp::Reverse(look.score));
        Ok(looks)
    }
}

/// The score for the side to move, where the rules end the game or let it be claimed drawn.
pub(crate) fn by_the_rules(position: &Position) -> Option<Score> {
    match position.chess().is_checkmate() {
        true => Some(Score::mating_in(0)),
        false => (position.is_over() || position.is_threefold()).then_some(Score::DRAW),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grades_follow_lichess_with_its_rules_for_mates() {
        let (mate, mated) = (Score::mating_in(5), Score::mating_in(-3));
        let cases = [
            (Score(30), Score(30), Grade::Best),
            (Score(30), Score(-10), Grade::Good),
            (Score(30), Score(-40), Grade::Inaccuracy),
            (Score(30), Score(-100), Grade::Mistake),
            (Score(30), Score(-160), Grade::Blunder),
            (mate, Score::mating_in(9), Grade::Good),
            (mate, Score(600), Grade::Blunder),
            (mate, Score(850), Grade::Mistake),
            (mate, Score(1200), Grade::Inaccuracy),
            (Score(-600), mated, Grade::Blunder),
            (Score(-850), mated, Grade::Mistake),
            (Score(-1200), mated, Grade::Inaccuracy),
            (mated, Score::mating_in(-1), Grade::Good),
        ];
        for (best, own, grade) in cases {
            assert_eq!(Grade::of(best, own), grade, "{own} beside {best}");
        }
    }
}
