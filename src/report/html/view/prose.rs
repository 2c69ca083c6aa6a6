//! Reads the moves in an explanation as a player would, to tell which position each leads to.
//!
//! Sentences come partly from pattern files, so nothing is assumed of their wording. A word is taken for a move only
//! where it is exactly the notation of a legal move, with its number, and claims no check or mate that is not so.

use std::collections::HashSet;

use shakmaty::san::{SanPlus, Suffix};
use shakmaty::{Chess, Color, Move, Position as _};

use super::span::Span;
use super::steps::Steps;
use crate::input::game::pass;

/// A word that has the form of a move.
struct Mention {
    number: Option<(u32, Color)>,
    san: SanPlus,
    /// Whether it could as well be the name of a square.
    is_square: bool,
}

impl Mention {
    fn read(word: &str) -> Option<Self> {
        let dotted = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let marked = dotted.trim_start_matches('.');
        let number = match (&word[..word.len() - dotted.len()], dotted.len() - marked.len()) {
            ("", 0 | 3) => None,
            (digits, 1) => Some((digits.parse().ok()?, Color::White)),
            (digits, 3) => Some((digits.parse().ok()?, Color::Black)),
            _ => return None,
        };
        let bare = marked.trim_end_matches(['!', '?']);
        Some(Self { number, san: bare.parse().ok()?, is_square: word.len() == 2 })
    }

    /// The move, if this is how it is written in `position`.
    fn move_in(&self, position: &Chess) -> Option<Move> {
        let is_due = self.number.is_none_or(|due| due == (position.fullmoves().get(), position.turn()));
        let play = self.san.san.to_move(position).ok().filter(|_| is_due)?;
        (SanPlus::from_move(position.clone(), play) == self.san).then_some(play)
    }
}

/// Where a mention may belong: at a step, or at a step if the side to move there passed.
#[derive(Clone, Copy)]
enum Place {
    At(usize),
    Passing(usize),
}

struct Reader<'s> {
    steps: &'s mut Steps,
    /// The last move of a line that was named. A move that is only spoken of, such as a threat, leaves it be.
    cursor: usize,
    is_in_this_sentence: bool,
    named: HashSet<usize>,
}

/// Splits `text` into words and moves, and adds the steps that are new. It speaks of the position at step `at`.
pub(super) fn read(steps: &mut Steps, at: usize, text: &str) -> Vec<Span> {
    let mut reader = Reader { steps, cursor: at, is_in_this_sentence: false, named: HashSet::new() };
    let (mut spans, mut plain, mut previous) = (Vec::new(), String::new(), None);
    for piece in text.split_inclusive(char::is_whitespace) {
        let unopened = piece.trim_start_matches(['(', '"', '“']);
        let word = unopened.trim_end().trim_end_matches(['.', ',', ':', ';', ')', '"', '”']);
        let (before, after) = (&piece[..piece.len() - unopened.len()], &unopened[word.len()..]);
        let step = Mention::read(word).and_then(|mention| reader.place(&mention, previous));
        match step {
            Some(step) => {
                plain += before;
                spans.extend((!plain.is_empty()).then(|| Span::plain(&plain)));
                spans.push(Span::of_move(word, step));
                plain = after.to_owned();
            }
            None => plain += piece,
        }
        previous = step.filter(|_| after.trim().is_empty());
        reader.is_in_this_sentence &= !(after.contains('.') || step.is_none() && word.ends_with(['?', '!']));
    }
    spans.extend((!plain.is_empty()).then(|| Span::plain(plain)));
    spans
}

/// The same for a sentence that names nothing but moves to choose among at step `at`.
pub(super) fn read_choices(steps: &mut Steps, at: usize, text: &str) -> Vec<Span> {
    let span = |word: &str| match Mention::read(word).and_then(|mention| mention.move_in(steps.chess(at))) {
        Some(play) => Span::of_move(word, steps.play(at, play)),
        None => Span::plain(word),
    };
    let pieces = text.split_inclusive([' ', ',', '.']);
    pieces
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches([' ', ',', '.']).len())))
        .map(span)
        .collect()
}

impl Reader<'_> {
    /// The step for a mention. `previous` is that of the word before, if it was a move.
    fn place(&mut self, mention: &Mention, previous: Option<usize>) -> Option<usize> {
        let next = previous.and_then(|previous| self.first_fit(mention, vec![Place::At(previous)]));
        let step = match next {
            Some(step) if previous != Some(self.cursor) => return Some(step),
            Some(step) => step,
            None if mention.number.is_some() => {
                // What answers many replies has no sign for check, if it checks after only some of them.
                let checking =
                    Mention { san: SanPlus { suffix: Some(Suffix::Check), ..mention.san }, ..*mention };
                let readings = [Some(mention), mention.san.suffix.is_none().then_some(&checking)];
                readings
                    .into_iter()
                    .flatten()
                    .find_map(|it| self.first_fit(it, self.places_of_numbered(it)))?
            }
            None if mention.is_square => return None,
            None => return self.first_fit(mention, self.places_of_spoken(mention)),
        };
        (self.cursor, self.is_in_this_sentence) = (step, true);
        self.named.insert(step);
        Some(step)
    }

    /// The line in hand goes on, or the sentence lists alternatives, or another line of the proof is meant.
    fn places_of_numbered(&self, mention: &Mention) -> Vec<Place> {
        let path = || self.steps.path(self.cursor);
        let mut known = self.parents_of_known(mention);
        // What answers "any other move" is shown after a move that has had no mention of its own.
        known.sort_by_key(|parent| self.named.contains(parent));
        let near = path().take(if self.is_in_this_sentence { usize::MAX } else { 1 });
        let played = near.chain(known).chain(path()).chain(self.steps.ids());
        played.map(Place::At).chain(path().map(Place::Passing)).collect()
    }

    /// A move with no number is a reply, a threat, or something that comes later in the line.
    fn places_of_spoken(&self, mention: &Mention) -> Vec<Place> {
        let known = self.parents_of_known(mention);
        let (later, elsewhere): (Vec<_>, Vec<_>) =
            known.iter().partition(|&&parent| self.steps.path(parent).any(|step| step == self.cursor));
        let mut places = Vec::from_iter(known.contains(&self.cursor).then_some(Place::At(self.cursor)));
        places.push(Place::Passing(self.cursor));
        places.extend(later.into_iter().chain([self.cursor]).chain(elsewhere).map(Place::At));
        places.extend(self.steps.path(self.cursor).flat_map(|step| [Place::At(step), Place::Passing(step)]));
        places.extend(self.steps.ids().map(Place::At));
        places
    }

    fn parents_of_known(&self, mention: &Mention) -> Vec<usize> {
        let san = mention.san.to_string();
        let alike = self.steps.ids().map(|step| &self.steps[step]).filter(|step| step.frame.san == san);
        alike.filter_map(|step| step.parent).collect()
    }

    fn first_fit(&mut self, mention: &Mention, places: Vec<Place>) -> Option<usize> {
        places.into_iter().find_map(|place| {
            let (parent, play) = match place {
                Place::At(step) => (step, mention.move_in(self.steps.chess(step))?),
                Place::Passing(step) => {
                    let play = mention.move_in(&pass(self.steps.chess(step))?)?;
                    (self.steps.pass(step)?, play)
                }
            };
            Some(self.steps.play(parent, play))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;
    use crate::board::text::read_move;

    const WAC_001: &str = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";

    /// The line that leads to each move of the text, given a proof of some lines.
    fn lines(fen: &str, proof: &[&str], text: &str) -> Vec<String> {
        let mut steps = Steps::new(&fen.parse::<Position>().unwrap());
        for line in proof {
            line.split(' ').fold(0, |at, word| steps.play(at, read_move(steps.chess(at), word).unwrap()));
        }
        let spans = read(&mut steps, 0, text);
        assert_eq!(spans.iter().map(|span| &*span.text).collect::<String>(), text);
        let line = |step| {
            let sans: Vec<_> = steps.path(step).map(|step| &*steps[step].frame.san).collect();
            sans.into_iter().rev().skip(1).collect::<Vec<_>>().join(" ")
        };
        spans.iter().filter_map(|span| span.step).map(line).collect()
    }

    #[test]
    fn threats_defences_and_a_failed_try_each_get_their_own_position() {
        let text = "1.Qg6! mates. It threatens Qh7#, and the pawn on f7 cannot stop Nxg6#. 1...Bf5 allows 2.Nxf7#. \
                    Anything else allows 2.Qh7#. Why not 1.Ng6+ first? Then 1...fxg6 wins (a knight).";
        let found = lines(WAC_001, &["Qg6 fxg6 Nxg6#", "Qg6 Bf5 Nxf7#", "Qg6 gxf6 Qh7#"], text);
        let wanted =
            "Qg6, Qg6 -- Qh7#, Qg6 fxg6 Nxg6#, Qg6 Bf5, Qg6 Bf5 Nxf7#, Qg6 gxf6 Qh7#, Ng6+, Ng6+ fxg6";
        assert_eq!(found.join(", "), wanted);
    }

    #[test]
    fn a_square_is_a_move_only_within_a_line() {
        let found = lines("startpos", &[], "The pawn on e4 follows 1.e4 e5 2.Nf3, or 2.d4, but e5 is taken.");
        assert_eq!(found, ["e4", "e4 e5", "e4 e5 Nf3", "e4 e5 d4"]);
    }

    #[test]
    fn a_check_is_found_without_its_sign() {
        assert_eq!(lines("startpos", &["e4 f5 Qh5+"], "Most moves allow 2.Qh5."), ["e4 f5 Qh5+"]);
    }

    #[test]
    fn what_is_not_so_on_the_board_stays_text() {
        assert_eq!(lines("startpos", &[], "1.e4# 7.d4 1.Qh5 99999999999.a3 1..a3 é. Nf3+ -- ..."), [""; 0]);
    }
}
