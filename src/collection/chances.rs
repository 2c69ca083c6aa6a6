//! The winning chances along a game, on Lichess's scale from -1 to 1.

use shakmaty::{Chess, Color, Position as _};

use super::Course;
use super::counsel::Counsel;
use crate::Error;
use crate::input::{Game, Note};
use crate::search::Evaluation;

/// The search of every position, as a share of the node limit.
const GLANCE: f64 = 0.4;

/// What the mover's chances were before a move, and after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub(super) before: f64,
    pub(super) after: f64,
}

impl Swing {
    pub(super) fn drop(self) -> f64 {
        self.before - self.after
    }
}

/// For the side to move, at each ply.
pub(super) struct Chances {
    /// By the game's own `%eval` comments, or the rules.
    given: Vec<Option<f64>>,
    /// By a short search, around each move that is not between two given chances.
    guessed: Vec<Option<f64>>,
}

impl Chances {
    pub(super) fn of(
        game: &Game,
        course: &Course,
        counsel: &mut Counsel<'_>,
        step: &mut dyn FnMut(),
    ) -> Result<Self, Error> {
        let line = &game.main_line;
        let notes = [&line.opening_notes].into_iter().chain(line.plies.iter().map(|ply| &ply.notes));
        let read = |(ply, notes): (usize, &Vec<Note>)| {
            let chess = course.chess(ply);
            by_the_rules(chess).or_else(|| notes.iter().find_map(|note| stated(note, chess.turn())))
        };
        let given: Vec<_> = notes.enumerate().map(read).collect();
        let mut guessed = vec![None; given.len()];
        // From the end, so that the search of each position knows what came of the move played.
        for ply in course.plies().rev() {
            step();
            if given[ply.saturating_sub(1)..given.len().min(ply + 2)].contains(&None) {
                guessed[ply] = match by_the_rules(course.chess(ply)) {
                    None => counsel.assess_others(&course.position(ply), &[], GLANCE)?.map(|it| it.chance()),
                    ended => ended,
                };
            }
        }
        Ok(Self { given, guessed })
    }

    /// White's chance at each ply.
    pub(super) fn of_white(&self, course: &Course) -> Vec<Option<f64>> {
        let at = |ply: usize| {
            Some(course.chess(ply).turn().fold_wb(1.0, -1.0) * self.given[ply].or(self.guessed[ply])?)
        };
        course.plies().map(at).collect()
    }

    /// What the game itself says of the move at `ply`.
    pub(super) fn given(&self, ply: usize) -> Option<Swing> {
        swing(&self.given, ply)
    }

    /// The same, or else a guess.
    pub(super) fn swing(&self, ply: usize) -> Option<Swing> {
        self.given(ply).or_else(|| swing(&self.guessed, ply))
    }
}

fn swing(chances: &[Option<f64>], ply: usize) -> Option<Swing> {
    Some(Swing { before: chances[ply]?, after: -(*chances.get(ply + 1)?)? })
}

/// The chance of the side to move, where the game is over.
pub(super) fn by_the_rules(chess: &Chess) -> Option<f64> {
    chess.is_game_over().then(|| if chess.is_checkmate() { -1.0 } else { 0.0 })
}

/// The chance of `side` by `[%eval 0.31]`, `[%eval #-3]` or `[%eval 0.31,18]`, which are all White's scores.
fn stated(note: &Note, side: Color) -> Option<f64> {
    let Note::Comment(text) = note else { return None };
    let score = text.split_once("[%eval")?.1.split([']', ',']).next()?.trim();
    let evaluation = match score.strip_prefix('#') {
        Some(moves) => Evaluation::Mate(moves.parse().ok().filter(|&moves| moves != 0)?),
        None => {
            let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
            Evaluation::Centipawns((100.0 * pawns).round() as i32)
        }
    };
    Some(side.fold_wb(1.0, -1.0) * evaluation.chance())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_forms_of_eval_and_nothing_else() {
        let black = |text: &str| stated(&Note::Comment(text.into()), Color::Black);
        assert_eq!(black("[%clk 0:01:00] [%eval #-3]"), Some(1.0));
        assert_eq!(black("[%eval\n+3.00,22] good").map(|chance| (100.0 * chance).round()), Some(-50.0));
        for junk in ["[%eval]", "[%eval NaN]", "[%eval #0]", "[%eval #x]", "[%evalp 0,1]", "0.31"] {
            assert_eq!(black(junk), None, "{junk}");
        }
    }
}
