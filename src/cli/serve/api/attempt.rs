//! One move of someone who is solving a puzzle: whether it will do, and the defence that follows.

use serde::Serialize;
use shakmaty::{Chess, Move, Position as _};

use super::{Reply, Search};
use crate::board::Board;
use crate::board::text::read_move;
use crate::cli::serve::problem::Problem;
use crate::explain::numbered;
use crate::report::html::{Better, View};
use crate::report::json::{Version, uci};
use crate::{Claim, Error, Judgement, Options, Position, Reasoner, Solution, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Outcome {
    /// The key gives it, or it is proved to do as much.
    Right,
    /// The task was to avoid a move, and nothing was proved against this one.
    Unrefuted,
    /// It is not refuted, but nor is it proved to do as much as the answer.
    Short,
    /// It is refuted, or the key rejects it.
    Wrong,
}

/// What a move achieves, in rising order. Every forced mate is as good as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Draw,
    Gain(i16),
    Mate,
}

impl Worth {
    fn of(claim: Claim) -> Option<Self> {
        match claim {
            Claim::Mate { .. } => Some(Self::Mate),
            Claim::Material { gain, .. } | Claim::Save { gain, .. } => Some(Self::Gain(gain)),
            Claim::Draw => Some(Self::Draw),
            Claim::Tablebase { .. } => None,
        }
    }

    /// What the side to move has in hand after its last move of a line, if that is more than at the start.
    fn of_line(start: &Chess, line: &[Move]) -> Option<Self> {
        let mut end = start.clone().play(*line.first()?).ok()?;
        rest_of(line).into_iter().for_each(|play| end.play_unchecked(play));
        let gain = Board::from(&end).in_hand() - Board::from(start).balance(start.turn());
        if end.is_checkmate() { Some(Self::Mate) } else { (gain > 0).then_some(Self::Gain(gain)) }
    }
}

/// What the puzzle says of its answer. Any part may be empty.
struct Key {
    line: Vec<Move>,
    best: Vec<Move>,
    avoid: Vec<Move>,
}

struct Attempt {
    outcome: Outcome,
    /// The defence, and the rest of the solution. Empty when the puzzle is over, or the move will not do.
    rest: Vec<Move>,
    judgement: Option<Judgement>,
}

/// The moves after the first, as far as the solver's last.
fn rest_of(line: &[Move]) -> Vec<Move> {
    line.get(1..).unwrap_or_default().as_chunks::<2>().0.concat()
}

/// What one move achieves.
fn prove(
    reasoner: &mut Reasoner,
    position: &Position,
    play: Move,
    options: &Options,
) -> Result<Option<Solution>, Error> {
    let options = Options { root_moves: vec![play], why_not: false, ..options.clone() };
    Ok(reasoner.reason(position, &options)?.solution)
}

impl Key {
    fn weigh(
        &self,
        reasoner: &mut Reasoner,
        position: &Position,
        play: Move,
        options: &Options,
    ) -> Result<Attempt, Error> {
        if self.line.first() == Some(&play) {
            return Ok(Attempt { outcome: Outcome::Right, rest: rest_of(&self.line), judgement: None });
        }
        let judgement = reasoner.judge(position, play, options)?;
        // A move that only takes back has no verdict, but it may be all that is left to do.
        let takes_back = judgement.verdict == Verdict::Unknown && position.owed() > 0 && play.is_capture();
        let own = if takes_back { prove(reasoner, position, play, options)? } else { judgement.own.clone() };
        let worth = own.as_ref().map_or(judgement.claim, Solution::claim).and_then(Worth::of);
        let outcome = if self.best.contains(&play) {
            Outcome::Right
        } else if self.avoid.contains(&play) || judgement.verdict == Verdict::Fails {
            Outcome::Wrong
        } else {
            match self.target(reasoner, position, &judgement, options)? {
                target if worth.is_some() && worth >= target => Outcome::Right,
                None if !self.avoid.is_empty() => Outcome::Unrefuted,
                _ => Outcome::Short,
            }
        };
        let own = own.filter(|_| outcome == Outcome::Right);
        Ok(Attempt {
            outcome,
            rest: own.map(|own| rest_of(&own.pv)).unwrap_or_default(),
            judgement: Some(judgement),
        })
    }

    /// What the answer achieves: by proof, or by the end of its line where that shows more.
    fn target(
        &self,
        reasoner: &mut Reasoner,
        position: &Position,
        judgement: &Judgement,
        options: &Options,
    ) -> Result<Option<Worth>, Error> {
        let by_line = Worth::of_line(position.chess(), &self.line);
        let proved = match self.line.first().or(self.best.first()) {
            _ if by_line == Some(Worth::Mate) => None,
            None => judgement.better.as_ref().and_then(|better| better.claim),
            Some(&answer) => prove(reasoner, position, answer, options)?.and_then(|solution| solution.claim),
        };
        let is_given = self.avoid.is_empty() && !(self.line.is_empty() && self.best.is_empty());
        Ok(match proved.and_then(Worth::of).max(by_line) {
            // An answer that shows a pawn at most has some other point, which winning a pawn does not match.
            None | Some(Worth::Gain(1)) if is_given => Some(Worth::Gain(2)),
            shown => shown,
        })
    }
}

pub(super) fn answer(search: &mut Search<'_>) -> Reply {
    #[derive(Serialize)]
    struct Fields {
        format: Version,
        outcome: Outcome,
        line: Vec<String>,
        explanation: Option<String>,
    }
    let (request, options) = (&search.request, search.options(Options::default()));
    let position = &request.record()?.position;
    let chess = position.chess();
    let each = |moves: &[String]| {
        moves.iter().map(|text| read_move(chess, text)).collect::<Result<_, _>>().map_err(Problem::unusable)
    };
    let key = Key { line: request.line(chess)?, best: each(&request.bm)?, avoid: each(&request.am)? };
    let play = request.play(chess)?;
    let Attempt { outcome, rest, judgement } =
        search.run(|reasoner| key.weigh(reasoner, position, play, &options))?;
    let line = rest.iter().map(|&play| uci(chess, play)).collect();
    let named = numbered(chess, [play]);
    // The lines of a move that wins less often hold the answer's idea, so they are kept back.
    let (explanation, judgement) = match judgement {
        Some(short) if outcome == Outcome::Short => {
            let gain = short.claim.map(|claim| format!(" {claim}, but")).unwrap_or_default();
            (Some(format!("{named}{gain} is not proved to do as much as the answer.")), None)
        }
        other => (other.as_ref().map(|judgement| judgement.grounds.clone()), other),
    };
    search.reply(&Fields { format: Version, outcome, line, explanation }, || match &judgement {
        Some(judgement) => View::of_judgement(position, judgement, Better::Withheld),
        None => View::new(position, named),
    })
}
