//! The scores that a game's `%eval` comments hold, each read in its own program's units.

use shakmaty::Position as _;

use crate::collection::Course;
use crate::input::{Game, Note};
use crate::search::{Evaluation, Score};

/// ChessBase writes a mate as this many centipawns, less its length in plies.
const CHESSBASE_MATE: i32 = 32_767;
const LONGEST_MATE: i32 = 3_000;

/// The score of the side to move at each ply, where the game gives one.
pub(super) fn scores(game: &Game, course: &Course) -> Vec<Option<Score>> {
    let line = &game.main_line;
    let notes = [&line.opening_notes].into_iter().chain(line.plies.iter().map(|ply| &ply.notes));
    let texts: Vec<_> = notes.map(|notes| notes.iter().find_map(operands)).collect();
    // Lichess writes pawns, as `0.17` or `0.17,23`. ChessBase writes centipawns and always a depth, as `250,5`.
    let in_centipawns = texts.iter().flatten().all(|text| text.contains(',') && !text.contains('.'));
    let read = |(ply, text): (usize, &Option<&str>)| {
        let white = read((*text)?, in_centipawns)?;
        Some(course.chess(ply).turn().fold_wb(white, -white))
    };
    texts.iter().enumerate().map(read).collect()
}

fn operands(note: &Note) -> Option<&str> {
    let Note::Comment(text) = note else { return None };
    text.split_once("[%eval")?.1.split(']').next().filter(|text| text.starts_with(char::is_whitespace))
}

/// White's score.
fn read(operands: &str, in_centipawns: bool) -> Option<Score> {
    let score = operands.split(',').next()?.trim();
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().filter(|&moves| moves != 0).map(Score::mating_in);
    }
    let number = score.parse::<f64>().ok().filter(|number| number.is_finite())?;
    let centipawns = (if in_centipawns { number } else { 100.0 * number }).round() as i32;
    Some(match CHESSBASE_MATE.saturating_sub(centipawns.saturating_abs()) {
        plies @ 0..LONGEST_MATE if in_centipawns => Score::mating_in(centipawns.signum() * (plies / 2 + 1)),
        _ => Evaluation::Centipawns(centipawns).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Reader;

    /// White's scores after 1.e4 and 1...e5, with these comments.
    fn white(first: &str, second: &str) -> [Option<Score>; 2] {
        let pgn = format!("1. e4 {{{first}}} e5 {{{second}}} *");
        let game = Reader::new("", pgn.as_bytes()).games().next().unwrap().unwrap();
        let scores = scores(&game, &Course::of(&game).unwrap());
        [scores[1].map(|score| -score), scores[2]]
    }

    #[test]
    fn reads_each_program_in_its_own_units() {
        assert_eq!(
            white("[%clk 0:01:00] [%eval #-3]", "[%eval\n+3.00,22] good"),
            [Some(Score::mating_in(-3)), Some(Score(300))]
        );
        assert_eq!(white("[%eval 250,5]", "[%eval 32764,0]"), [Some(Score(250)), Some(Score::mating_in(2))]);
        assert_eq!(white("[%eval 0.17,23]", "[%eval 2,23]"), [Some(Score(17)), Some(Score(200))]);
        assert_eq!(white("[%eval 3]", ""), [Some(Score(300)), None]);
        for junk in ["[%eval]", "[%eval NaN]", "[%eval #0]", "[%eval #x]", "[%evalp 0,1]", "0.31"] {
            assert_eq!(white(junk, ""), [None, None], "{junk}");
        }
    }
}
