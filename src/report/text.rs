//! Results for a terminal: a page for one position, or a line for each of many.

use std::fmt::Write as _;

use shakmaty::san::SanPlus;
use shakmaty::{Bitboard, Chess, Color, File, Move, Position as _, Rank, Square};

use super::{Mark, Report, counted};
use crate::board::text::printable;
use crate::explain::standing;
use crate::explain::{Statement, StatementKind, Story, numbered, side_name};
use crate::input::Record;
use crate::reasoner::{Solution, Stop};
use crate::tree::{Claim, Proof};

const WIDTH: usize = 88;

/// The board from the side to move's end.
fn diagram(position: &Chess) -> String {
    marked_diagram(position, Bitboard::EMPTY)
}

/// The same, with a star after each of the squares in `marks`.
pub(crate) fn marked_diagram(position: &Chess, marks: Bitboard) -> String {
    let (mut ranks, mut files) = (Rank::ALL, File::ALL);
    match position.turn() {
        Color::White => ranks.reverse(),
        Color::Black => files.reverse(),
    }
    let row = |label: char, cell: &dyn Fn(File) -> [char; 2]| {
        format!("  {label}  {}\n", String::from_iter(files.map(cell).as_flattened()).trim_end())
    };
    let man = |square| position.board().piece_at(square).map_or('.', shakmaty::Piece::char);
    let cell = |square| [man(square), if marks.contains(square) { '*' } else { ' ' }];
    let rows = ranks.map(|rank| row(rank.char(), &|file| cell(Square::from_coords(file, rank))));
    rows.concat() + &row(' ', &|file| [file.char(), ' '])
}

/// Breaks text at spaces, with `label` before the first line and the rest indented to match.
pub(crate) fn wrapped(label: &str, text: &str) -> String {
    let (mut lines, mut column) = (label.to_owned(), label.len());
    for word in text.split_whitespace() {
        if column > label.len() && column + 1 + word.len() > WIDTH {
            lines = lines + "\n" + &" ".repeat(label.len());
            column = label.len();
        } else if column > label.len() {
            lines.push(' ');
            column += 1;
        }
        lines += &printable(word);
        column += word.len();
    }
    lines + "\n"
}

/// An explanation, with each of its lines wrapped on its own.
pub(super) fn paragraphs(text: &str) -> String {
    text.lines().map(|line| wrapped("", line)).collect()
}

/// A line of a trace. A sentence under a step is wrapped, and anything else is kept whole, to copy or to search.
fn trace_line(line: &str) -> String {
    match line.strip_prefix("   ").filter(|text| text.ends_with(['.', '!', '?'])) {
        Some(sentence) => wrapped("     ", sentence).replacen("  ", "", 1),
        None => format!("{line}\n"),
    }
}

pub(crate) fn name(record: &Record) -> String {
    record
        .id
        .as_deref()
        .map_or_else(|| format!("line {}", record.origin.line), |id| printable(id).to_string())
}

fn why_unsolved(report: &Report<'_>) -> &'static str {
    match report.analysis.keys {
        Some(_) => "no mate in so few moves",
        None => report.analysis.stop.cause(report.record.position.chess()),
    }
}

/// The words for a position with no solution.
pub(super) fn unsolved(report: &Report<'_>) -> String {
    let (analysis, cause) = (report.analysis, why_unsolved(report));
    match &analysis.story {
        _ if analysis.stop == Stop::GameOver => format!("The game is over: {cause}."),
        _ if analysis.keys.is_some() => "There is no mate in so few moves.".to_owned(),
        Some(story) => story.explanation.text().to_owned(),
        None if let Some(opinion) = analysis.opinion() => {
            let position = report.record.position.chess();
            let best = numbered(position, opinion.moves().first().copied());
            format!(
                "Nothing was proved, so this is an opinion: {}. {best} looks best.",
                standing(position.turn(), opinion.evaluation())
            )
        }
        None => format!("Unknown: {cause} before any plan held."),
    }
}

/// An explanation. One that goes through every defence gives each a line of its own.
fn prose(story: &Story) -> String {
    let statements = story.explanation.statements();
    let is_apart = |it: &Statement| matches!(it.kind(), StatementKind::Defence | StatementKind::WhyNot);
    let lines =
        statements.chunk_by(|one, next| !story.goes_through_every_line || !is_apart(one) && !is_apart(next));
    lines
        .map(|line| line.iter().map(Statement::text).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The move of a result that has only an opinion.
pub(super) fn opined(report: &Report<'_>) -> Option<String> {
    let play = report.opinion()?.moves()[0];
    Some(SanPlus::from_move(report.record.position.chess().clone(), play).to_string())
}

fn key(record: &Record) -> String {
    let moves = |opcode: &str, moves: &[Move]| {
        let sans =
            moves.iter().map(|&play| SanPlus::from_move(record.position.chess().clone(), play).to_string());
        (!moves.is_empty()).then(|| format!("{opcode} {}", sans.collect::<Vec<_>>().join(" ")))
    };
    let parts = [
        moves("bm", &record.key.best),
        moves("am", &record.key.avoid),
        record.key.mate.map(|n| format!("dm {n}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// The id, the board and the side to move.
pub(super) fn heading(record: &Record) -> String {
    let (position, id) = (record.position.chess(), record.id.as_ref().map(|_| name(record) + "\n"));
    format!("{}{}\n{} to move\n\n", id.unwrap_or_default(), diagram(position), side_name(position.turn()))
}

impl Report<'_> {
    /// One line of text: the id, the mark, and the explained move.
    pub fn row(&self) -> String {
        let mark = self.mark();
        let mut outcome = match self.analysis.solution() {
            Some(solution) => {
                let idea = solution.story.explanation.find(StatementKind::Idea).map_or("", Statement::text);
                format!("{:<8} {:<15} {}", solution.san(), solution.claim_words(), printable(idea))
            }
            None => match self.opinion().zip(opined(self)) {
                Some((opinion, san)) => {
                    let standing = standing(self.record.position.chess().turn(), opinion.evaluation());
                    format!("{san:<8} {:<15} {standing}; {}", "opinion", why_unsolved(self))
                }
                None => why_unsolved(self).to_owned(),
            },
        };
        if mark == Mark::Wrong || self.opinion_mark() == Some(Mark::Wrong) {
            outcome = format!("{} (key: {})", outcome.trim_end(), key(self.record));
        }
        format!("{:<12} {:<9} {}\n", name(self.record), mark.word(), outcome.trim_end())
    }

    /// A page of text: the board, the move and claim, the explanation, the plan, the PV and the themes.
    pub fn text(&self) -> String {
        let (position, analysis) = (self.record.position.chess(), self.analysis);
        let mut page = heading(self.record);
        if !analysis.trace.is_empty() {
            page.extend(analysis.trace.iter().map(|line| trace_line(line)));
            page.push('\n');
        }
        match analysis.solution() {
            Some(solution) => {
                let horizon = match solution.claim {
                    Some(Claim::Material { horizon, .. } | Claim::Save { horizon, .. }) => {
                        format!(" (counterplay checked to ply {horizon})")
                    }
                    _ if solution.is_shortest => " (the shortest)".to_owned(),
                    _ => String::new(),
                };
                let _ = writeln!(page, "{}: {}{horizon}\n", solution.san(), solution.claim_words());
                if !solution.statements().is_empty() {
                    page = page + &paragraphs(&prose(&solution.story)) + "\n";
                }
                if !solution.plan.is_empty() {
                    page += &wrapped("Plan   ", &solution.plan);
                }
                page += &wrapped("PV     ", &numbered(position, solution.pv.iter().copied()));
                if let Some(keys) = analysis.keys() {
                    let keys =
                        keys.iter().map(|&play| SanPlus::from_move(position.clone(), play).to_string());
                    page += &wrapped("Keys   ", &keys.collect::<Vec<_>>().join(" "));
                }
                if !solution.themes.is_empty() {
                    page += &wrapped("Themes ", &solution.themes.join(" "));
                }
            }
            None if analysis.stop == Stop::GameOver => return page + &unsolved(self) + "\n",
            None => {
                page.extend(
                    opined(self).map(|san| format!("{san}: an opinion, since {}\n\n", why_unsolved(self))),
                );
                page = page + &paragraphs(&unsolved(self)) + "\n";
                page.extend(analysis.unproved_plan().map(|plan| wrapped("Plan   ", &plan)));
            }
        }
        let key = key(self.record);
        if !key.is_empty() {
            let opinion = self.opinion_mark().map(|mark| format!(", and the opinion is {}", mark.word()));
            let _ = writeln!(page, "Key    {key}: {}{}", self.mark().word(), opinion.unwrap_or_default());
        }
        let _ = writeln!(
            page,
            "Effort {}, {} expanded, {}, {}",
            counted(analysis.nodes, "node"),
            analysis.expanded,
            counted(analysis.probes, "probe"),
            counted(analysis.critic_nodes, "critic's node")
        );
        if let Some(proof) = analysis.solution().and_then(Solution::proof).filter(|_| self.has_proof) {
            page += "\nProof\n";
            if proof.is_large() {
                return page
                    + "  It is too large to print as a tree. `--format json` writes it with shared steps.\n";
            }
            outline(&mut page, position, proof, 1);
            for other in
                analysis.solution().map_or(&[][..], Solution::others).iter().filter(|it| !it.proof.is_large())
            {
                let _ = writeln!(page, "\nAgainst {}: {}", numbered(position, [other.play]), other.claim);
                let mut after = position.clone();
                after.play_unchecked(other.play);
                outline(&mut page, &after, &other.proof, 1);
            }
        }
        page
    }
}

/// Writes a step, then each listed reply under it. `otherwise` is shown with the first reply that it answers.
fn outline(page: &mut String, position: &Chess, step: &Proof, depth: usize) {
    let Some(play) = step.play.and_then(|play| play.0.to_move(position).ok()) else { return page.push('\n') };
    let _ = writeln!(page, "{}{}", if depth == 1 { "  " } else { " " }, numbered(position, [play]));
    let mut after = position.clone();
    after.play_unchecked(play);
    let listed = step
        .replies
        .iter()
        .filter_map(|(reply, answer)| Some((reply.0.to_move(&after).ok()?, &**answer, "")));
    let is_other = |reply: &Move| {
        step.replies.iter().all(|(listed, _)| listed.0 != reply.to_uci(after.castles().mode()))
    };
    let other = after.legal_moves().into_iter().find(is_other).zip(step.otherwise());
    for (reply, answer, label) in listed.chain(other.map(|(reply, answer)| (reply, answer, "any other, as ")))
    {
        let _ = write!(page, "{}{label}{}", "  ".repeat(depth + 1), numbered(&after, [reply]));
        let mut next = after.clone();
        next.play_unchecked(reply);
        outline(page, &next, answer, depth + 1);
    }
}
