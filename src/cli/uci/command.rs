//! Reads one line that the GUI sent.

use crate::board::text::Excerpt;
use std::time::Duration;

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];
const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The FEN may be the word `startpos`.
    Position {
        fen: String,
        moves: Vec<String>,
    },
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
}

/// The limits of one search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) searchmoves: Vec<String>,
    pub(super) ponder: bool,
    pub(super) infinite: bool,
    pub(super) time: shakmaty::ByColor<Option<Duration>>,
    pub(super) increment: shakmaty::ByColor<Option<Duration>>,
    pub(super) movestogo: Option<u32>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) mate: Option<u32>,
    pub(super) movetime: Option<Duration>,
}

/// A part of a line that was left out. The rest of the line still counts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Complaint {
    #[error("{0} is not a command; the commands are {list}", list = COMMANDS.join(", "))]
    Command(Excerpt),
    #[error("{0} is not a limit of `go`; the limits are {list}", list = GO_WORDS.join(", "))]
    Limit(Excerpt),
    #[error("{0} needs a whole number after it")]
    Number(Excerpt),
    #[error("write `setoption name NAME value VALUE`")]
    SetOption,
}

impl Command {
    /// As the protocol asks, unknown words before a command are passed over.
    pub(super) fn read(line: &str, complaints: &mut Vec<Complaint>) -> Option<Self> {
        let (mut word, mut rest) = first_word(line.trim_start_matches('\u{feff}'));
        if !word.is_empty() && !COMMANDS.contains(&word) {
            complaints.push(Complaint::Command(word.into()));
        }
        while !word.is_empty() && !COMMANDS.contains(&word) {
            (word, rest) = first_word(rest);
        }
        match word {
            "uci" => Some(Self::Uci),
            "isready" => Some(Self::IsReady),
            "ucinewgame" => Some(Self::NewGame),
            "stop" => Some(Self::Stop),
            "ponderhit" => Some(Self::PonderHit),
            "quit" => Some(Self::Quit),
            "go" => Some(Self::Go(Box::new(Go::read(rest, complaints)))),
            "position" => {
                let (fen, moves) = split_at_word(rest, "moves");
                Some(Self::Position { fen, moves: moves.split_whitespace().map(str::to_owned).collect() })
            }
            "setoption" if let ("name", rest) = first_word(rest) => {
                let (name, value) = split_at_word(rest, "value");
                Some(Self::SetOption { name, value: value.to_owned() })
            }
            "setoption" => {
                complaints.push(Complaint::SetOption);
                None
            }
            _ => None,
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The words before `keyword`, and the text after it with its spacing, which matters in a path.
fn split_at_word<'t>(mut text: &'t str, keyword: &str) -> (String, &'t str) {
    let mut before = Vec::new();
    loop {
        let (word, rest) = first_word(text);
        if word.is_empty() || word == keyword {
            return (before.join(" "), rest.trim());
        }
        before.push(word);
        text = rest;
    }
}

impl Go {
    fn read(text: &str, complaints: &mut Vec<Complaint>) -> Self {
        let (mut go, mut words) = (Self::default(), text.split_whitespace().peekable());
        while let Some(word) = words.next() {
            let mut operands = std::iter::from_fn(|| words.next_if(|next| !GO_WORDS.contains(next)));
            match word {
                "searchmoves" => go.searchmoves.extend(operands.map(str::to_owned)),
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                _ if !GO_WORDS.contains(&word) => complaints.push(Complaint::Limit(word.into())),
                // A GUI sends a negative time once a flag has fallen.
                _ => match operands.next().and_then(|number| number.parse::<i128>().ok()) {
                    Some(number) => go.set(word, number.clamp(0, u64::MAX.into()) as u64),
                    None => complaints.push(Complaint::Number(word.into())),
                },
            }
        }
        go
    }

    fn set(&mut self, limit: &str, number: u64) {
        let time = Some(Duration::from_millis(number));
        let count = Some(u32::try_from(number).unwrap_or(u32::MAX).max(1));
        match limit {
            "wtime" => self.time.white = time,
            "btime" => self.time.black = time,
            "winc" => self.increment.white = time,
            "binc" => self.increment.black = time,
            "movetime" => self.movetime = time,
            "movestogo" => self.movestogo = count.filter(|_| number > 0),
            "depth" => self.depth = count,
            "mate" => self.mate = count,
            _ => self.nodes = Some(number),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> (Option<Command>, usize) {
        let mut complaints = Vec::new();
        (Command::read(line, &mut complaints), complaints.len())
    }

    #[test]
    fn spacing_and_unknown_words_do_not_hide_a_command() {
        assert_eq!(read("\u{feff}\t uci \r\n"), (Some(Command::Uci), 0));
        assert_eq!(read("joho isready"), (Some(Command::IsReady), 1));
        assert_eq!(read("xyzzy plugh"), (None, 1));
        assert_eq!(read("  "), (None, 0));
        assert_eq!(read("debug on"), (None, 0));
    }

    #[test]
    fn an_option_keeps_the_spaces_of_its_value() {
        let expected = Command::SetOption { name: "Move Overhead".into(), value: "my  value.bin".into() };
        assert_eq!(read("setoption name Move  Overhead value my  value.bin "), (Some(expected), 0));
        assert_eq!(read("setoption Hash 4"), (None, 1));
    }

    #[test]
    fn a_bad_limit_leaves_the_others() {
        let searchmoves = vec!["e2e4".to_owned(), "d2d4".to_owned()];
        let mut expected = Go { searchmoves, nodes: Some(9), ..Go::default() };
        expected.time.white = Some(Duration::ZERO);
        let line = "go fast depth wtime -5 searchmoves e2e4 d2d4 mate x nodes 9";
        assert_eq!(read(line), (Some(Command::Go(Box::new(expected))), 3));
    }
}
