//! A game with its errors and tactics, and the ways to write it.

use serde::{Serialize, Serializer};
use shakmaty::{Color, Move};

use super::accuracy::Accuracy;
use super::misplay::Misplay;
use super::tactic::{Fate, Tactic};
use crate::collection::provenance::{self, Provenance};
use crate::explain::{Explanation, numbered};
use crate::input::{Game, Note, Variation};
use crate::report::json::Version;
use crate::report::{game, text};
use crate::{Grade, Position, Solution};

/// PGN's numbers for `!`, and for all six marks of a move's merit.
const GOOD: u8 = 1;
const MERITS: std::ops::RangeInclusive<u8> = 1..=6;

/// A game with the errors that were made in it, and the tactics that were played and missed.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) game: Game,
    pub(super) tactics: Vec<Tactic>,
    pub(super) errors: Vec<Misplay>,
    pub(super) praised: Vec<Praised>,
    /// White's winning chance at each ply.
    pub(crate) chances: Vec<f64>,
    pub(super) story: String,
    pub(super) accuracy: Accuracy,
    pub(super) moves: Vec<GradedMove>,
    pub(super) tells_every_tactic: bool,
}

/// The grade of one move of a game.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct GradedMove {
    /// How many moves of either side come before it.
    pub ply: usize,
    /// How good it is.
    pub grade: Grade,
    /// The mover's winning chance after it, from -1 to 1.
    #[serde(serialize_with = "to_three_places")]
    pub chance: f64,
    /// Why it deserves a `!`, if it does.
    pub praise: Option<Praise>,
    /// How much of the chance it gives away.
    #[serde(skip)]
    pub(super) loss: f64,
}

/// Why a move deserves a `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Praise {
    /// Every other move is a blunder, and this one is not the obvious one.
    OnlyMove,
    /// It gives up material, and is as good as any move.
    Sacrifice,
    /// It starts a proved tactic, and stands above the other moves.
    Combination,
}

/// An only move or a sacrifice, with the words for it.
#[derive(Clone, Debug)]
pub(crate) struct Praised {
    pub(super) ply: usize,
    pub(super) position: Position,
    pub(super) played: Move,
    pub(super) praise: Praise,
    pub(super) explanation: Explanation,
    /// What it is proved to achieve.
    pub(super) solution: Option<Solution>,
}

fn to_three_places<S: Serializer>(chance: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(crate::search::rounded(*chance))
}

/// What a reader is told of one move.
#[derive(Clone, Copy)]
pub(crate) enum Remark<'a> {
    Error(&'a Misplay),
    Tactic(&'a Tactic),
    Praise(&'a Praised),
}

impl Review {
    /// The game, as it was given.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its tactics, in their order.
    pub fn tactics(&self) -> &[Tactic] {
        &self.tactics
    }

    /// The grade of each of its moves but the null ones, in their order.
    pub fn moves(&self) -> &[GradedMove] {
        &self.moves
    }

    /// Its errors, in their order.
    pub fn errors(&self) -> &[Misplay] {
        &self.errors
    }

    /// How the opening went, the turning point, and how the game was decided, in two or three sentences.
    pub fn story(&self) -> &str {
        &self.story
    }

    /// How well each side played.
    pub fn accuracy(&self) -> Accuracy {
        self.accuracy
    }

    /// The story and the accuracy.
    pub(super) fn introduction(&self) -> String {
        let accuracy = self.accuracy.sentence().map(|sentence| format!(" {sentence}"));
        self.story.clone() + &accuracy.unwrap_or_default()
    }

    /// Whether text, PGN and the page also tell of the tactics that changed nothing.
    #[must_use]
    pub fn with_every_tactic(self, tells_every_tactic: bool) -> Self {
        Self { tells_every_tactic, ..self }
    }

    /// The errors, and the tactics worth telling of at other moves, in the game's order.
    pub(crate) fn remarks(&self) -> Vec<Remark<'_>> {
        let is_told = |tactic: &&Tactic| {
            (tactic.is_notable || self.tells_every_tactic)
                && self.errors.binary_search_by_key(&tactic.ply, Misplay::ply).is_err()
                && self.praised.iter().all(|it| it.ply != tactic.ply)
        };
        let tactics = self.tactics.iter().filter(is_told).map(Remark::Tactic);
        let mut remarks: Vec<_> = self.errors.iter().map(Remark::Error).chain(tactics).collect();
        remarks.extend(self.praised.iter().map(Remark::Praise));
        remarks.sort_by_key(|remark| match remark {
            Remark::Error(error) => error.ply,
            Remark::Tactic(tactic) => tactic.ply,
            Remark::Praise(praised) => praised.ply,
        });
        remarks
    }

    /// Only the outcome of a tactic, where the remark on the error before it has told how it works.
    fn words_for<'t>(&self, tactic: &'t Tactic) -> &'t str {
        let solution = &tactic.solution;
        match solution.statements().first() {
            Some(outcome) if self.errors.iter().any(|it| it.is_punished_by(tactic.ply, solution.play())) => {
                outcome.text()
            }
            _ => solution.explanation(),
        }
    }

    /// A heading, the story, and a paragraph for each error, each praised move and each tactic that changed the game.
    /// The inaccuracies with no proved cause share a line.
    pub fn text(&self) -> String {
        let paragraph = |remark: &Remark<'_>| {
            let (play, word, words) = match remark {
                Remark::Error(error) => (error.marked_move(), error.cause.word(), error.explanation()),
                Remark::Tactic(it) => (it.numbered_move(), it.fate.word(), self.words_for(it).to_owned()),
                Remark::Praise(it) => (
                    numbered(it.position.chess(), [it.played]) + "!",
                    "praised",
                    it.explanation.text().to_owned(),
                ),
            };
            text::wrapped(&format!("  {play:<13} {word:<9}"), &words)
        };
        let mut remarks = self.remarks();
        remarks.retain(|remark| !matches!(remark, Remark::Error(error) if error.is_slight()));
        let mut paragraphs: String = remarks.iter().map(paragraph).collect();
        let slight: Vec<_> =
            self.errors.iter().filter(|it| it.is_slight()).map(Misplay::marked_move).collect();
        if !slight.is_empty() {
            paragraphs +=
                &text::wrapped("  ", &format!("Only the evaluation objects to {}", slight.join(" ")));
        }
        let nothing = if paragraphs.is_empty() { "  No error or tactic found.\n" } else { "" };
        format!("{}\n{}{paragraphs}{nothing}\n", self.heading(), text::wrapped("  ", &self.introduction()))
    }

    /// The game as it was, with comments, marks, arrows and variations added.
    pub fn pgn(&self) -> String {
        let mut game = self.game.clone();
        if !self.story.is_empty() {
            game.main_line.comment(0, &self.introduction());
        }
        for remark in self.remarks() {
            match remark {
                Remark::Error(error) => add_error(&mut game.main_line, error),
                Remark::Tactic(tactic) => add_tactic(&mut game.main_line, tactic, self.words_for(tactic)),
                Remark::Praise(praised) => {
                    mark(&mut game.main_line, praised.ply, GOOD);
                    game.main_line.comment(praised.ply + 1, praised.explanation.text());
                }
            }
        }
        game::write(&game)
    }

    /// The errors that are worth trying again, of one side or both, as lines of a test suite.
    pub fn epd(&self, side: Option<Color>) -> String {
        self.lessons(side)
            .map(|error| error.epd(&format!("{}, {}", self.heading(), error.marked_move())))
            .collect()
    }

    /// The same as exercises for a [`Worksheet`](crate::report::html::Worksheet).
    #[cfg(feature = "html")]
    pub fn exercises(&self, side: Option<Color>) -> Vec<crate::report::html::Exercise> {
        let exercise = |error: &Misplay| {
            let goal = format!(" and improve on {}", error.marked_move());
            let (line, words) = (error.better_line(), error.explanation());
            crate::report::html::Exercise::of_line(&self.heading(), &error.position, &goal, &line, &words)
        };
        self.lessons(side).map(exercise).collect()
    }

    /// The mistakes and blunders that have a cause.
    fn lessons(&self, side: Option<Color>) -> impl Iterator<Item = &Misplay> {
        let is_clear = |error: &&Misplay| {
            error.grade > super::misplay::ErrorGrade::Inaccuracy
                && error.cause != super::misplay::ErrorCause::Unproved
        };
        self.errors.iter().filter(is_clear).filter(move |error| side.is_none_or(|side| side == error.side()))
    }

    pub(super) fn heading(&self) -> String {
        format!("Game {} ({})", self.game.origin.game.unwrap_or(1), provenance::title(&self.game))
    }
}

/// The mark and the words, a green arrow for the better move and a red one for the answer, and their lines.
fn add_error(line: &mut Variation, error: &Misplay) {
    let ply = error.ply;
    mark(line, ply, error.grade.glyph());
    line.comment(ply + 1, &error.explanation());
    let answer = error.refutation.as_ref().map(|refutation| refutation.play());
    let arrow = |(colour, play): (char, Option<Move>)| {
        let squares = play?.to_uci(shakmaty::CastlingMode::Standard);
        Some(format!("{colour}{}{}", squares.from()?, squares.to()?))
    };
    let arrows: Vec<_> = [('G', error.better), ('R', answer)].into_iter().filter_map(arrow).collect();
    if !arrows.is_empty() {
        line.comment(ply + 1, &format!("[%cal {}]", arrows.join(",")));
    }
    if error.better.is_some() {
        add_variation(line, ply, &error.better_line());
    }
    let Some(refutation) = &error.refutation else { return };
    let sequel = line.plies[ply + 1..].iter().map_while(|ply| ply.played);
    if sequel.take(refutation.pv.len()).ne(refutation.pv.iter().copied()) {
        add_variation(line, ply, &[&[error.played], &refutation.pv[..]].concat());
    }
}

fn add_tactic(line: &mut Variation, tactic: &Tactic, words: &str) {
    let &Tactic { ply, ref solution, .. } = tactic;
    if tactic.is_praised {
        mark(line, ply, GOOD);
    }
    match tactic.fate {
        Fate::Played => line.comment(ply + 1, words),
        Fate::Missed => {
            line.comment(ply + 1, &format!("Missed: {words}"));
            add_variation(line, ply, &solution.pv);
        }
        Fate::Open => line.comment(ply, words),
    }
}

/// Adds a line instead of a move, unless the game has it already.
fn add_variation(line: &mut Variation, ply: usize, moves: &[Move]) {
    let (notes, note) = (&mut line.plies[ply].notes, Note::Variation(Variation::plain(moves)));
    if !notes.contains(&note) {
        notes.push(note);
    }
}

/// Marks a move's merit, unless it already has such a mark.
fn mark(line: &mut Variation, ply: usize, glyph: u8) {
    let notes = &mut line.plies[ply].notes;
    if !notes.iter().any(|note| matches!(note, Note::Glyph(known) if MERITS.contains(known))) {
        notes.insert(0, Note::Glyph(glyph));
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            #[serde(flatten)]
            provenance: Provenance<'a>,
            tactics: &'a [Tactic],
            errors: &'a [Misplay],
            moves: &'a [GradedMove],
            story: &'a str,
            accuracy: Accuracy,
            praised: Vec<Praising<'a>>,
        }
        #[derive(Serialize)]
        struct Praising<'a> {
            ply: usize,
            praise: Praise,
            fen: String,
            #[serde(flatten)]
            explanation: &'a Explanation,
        }
        let praised = self.praised.iter().map(|it| Praising {
            ply: it.ply,
            praise: it.praise,
            fen: it.position.to_string(),
            explanation: &it.explanation,
        });
        Fields {
            format: Version,
            provenance: (&self.game).into(),
            tactics: &self.tactics,
            errors: &self.errors,
            moves: &self.moves,
            story: &self.story,
            accuracy: self.accuracy,
            praised: praised.collect(),
        }
        .serialize(serializer)
    }
}
