//! `wherefore compare`.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shakmaty::Move;

use super::failure::{Failure, Severity, Status};
use super::output::{Output, TextOrJson};
use super::saved;
use crate::collection::compare::{Comparison, Difference, Standing, Summary, Totals};
use crate::input::moves::read_move;
use crate::input::printable;
use crate::input::record::Key;
use crate::report::{Mark, counted, json};
use crate::{Claim, MoveError, Position, PositionError};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The exit status is 1 if a record was lost, became wrong, claims less, or was solved and is now missing.

Example:
  wherefore solve suite.epd --format json -o old.json
  wherefore solve suite.epd --format json --patterns mine.pat | wherefore compare old.json -")]
pub(super) struct Args {
    /// Results saved by `solve --format json` (plain or .zst), or - for standard input
    old: PathBuf,
    /// The results to hold against them
    new: PathBuf,
    /// How to write the comparison
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedStatus {
    Solved,
    Unknown,
    GameOver,
    Error,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Expected {
    bm: Vec<String>,
    am: Vec<String>,
    dm: Option<i32>,
}

#[derive(Deserialize)]
struct Saved {
    id: Option<String>,
    line: Option<u64>,
    fen: Option<String>,
    status: SavedStatus,
    #[serde(rename = "move")]
    play: Option<String>,
    san: Option<String>,
    claim: Option<Claim>,
    #[serde(default)]
    themes: Vec<String>,
    #[serde(default)]
    expected: Expected,
    #[serde(default)]
    nodes: u64,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Unreadable(#[from] saved::Unreadable),
    #[error("the result is solved, but has no `{0}`")]
    Missing(&'static str),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Move(#[from] MoveError),
}

#[derive(Debug, thiserror::Error)]
#[error("only one of the two runs can come from standard input; save the other in a file")]
struct BothPiped;

impl Saved {
    fn mark(&self) -> Result<Mark, Fault> {
        match self.status {
            SavedStatus::Solved => {}
            SavedStatus::Unknown => return Ok(Mark::Unknown),
            SavedStatus::GameOver => return Ok(Mark::GameOver),
            SavedStatus::Error => return Ok(Mark::Refused),
        }
        let position: Position = self.fen.as_deref().ok_or(Fault::Missing("fen"))?.parse()?;
        let read = |text: &String| read_move(position.chess(), text);
        let read_all = |texts: &[String]| texts.iter().map(read).collect::<Result<Vec<Move>, _>>();
        let Expected { bm, am, dm } = &self.expected;
        let key = Key { best: read_all(bm)?, avoid: read_all(am)?, mate: *dm, line: Vec::new() };
        let play = read(self.play.as_ref().ok_or(Fault::Missing("move"))?)?;
        Ok(Mark::of_move(&key, position.chess(), play, self.claim))
    }

    fn standing(self) -> Result<Standing, Fault> {
        let mark = self.mark()?;
        let name = self.id.or_else(|| self.fen.clone());
        Ok(Standing {
            name: name.unwrap_or_else(|| format!("line {}", self.line.unwrap_or_default())),
            fen: self.fen,
            mark,
            san: self.san.or(self.play),
            claim: self.claim,
            themes: self.themes,
            nodes: self.nodes,
        })
    }
}

/// Calls `visit` with each result of a run, and reports those that cannot be read.
fn read(path: &Path, mut visit: impl FnMut(Standing)) -> Result<Status, Failure> {
    let mut status = Status::Success;
    saved::read(path, |place, result: Result<Saved, _>| {
        match result.map_err(Fault::from).and_then(Saved::standing) {
            Ok(standing) => visit(standing),
            Err(fault) => {
                Severity::Error.print(format_args!("{place}: {fault}"));
                status = Status::Faults;
            }
        }
    })?;
    Ok(status)
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Part<'a> {
    Summary(&'a Summary),
    #[serde(untagged)]
    Difference(&'a Difference),
}

#[derive(Serialize)]
struct Line<'a> {
    format: u32,
    #[serde(flatten)]
    part: Part<'a>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if args.old == Path::new("-") && args.new == Path::new("-") {
        return Err(Failure::unusable(BothPiped));
    }
    let (mut comparison, mut output, mut written) = (Comparison::default(), Output::stdout(), Ok(()));
    let mut write = |part: Part<'_>| {
        let mut bytes = Vec::new();
        match (args.format, part) {
            (TextOrJson::Json, part) => json::line(&mut bytes, &Line { format: json::FORMAT, part }),
            (TextOrJson::Text, Part::Difference(difference)) => bytes.extend(row(difference).bytes()),
            (TextOrJson::Text, Part::Summary(summary)) => bytes.extend(tables(summary).bytes()),
        }
        if written.is_ok() {
            written = output.write(&bytes);
        }
    };
    let old = read(&args.old, |old| comparison.add_old(old))?;
    let new =
        read(&args.new, |new| comparison.add_new(new).iter().map(Part::Difference).for_each(&mut write))?;
    let (missing, summary) = comparison.finish();
    missing.iter().map(Part::Difference).for_each(&mut write);
    write(Part::Summary(&summary));
    match written.and_then(|()| output.commit()) {
        // The verdict stands even if its reader has left.
        Ok(()) | Err(Failure::ClosedPipe) if summary.regressions > 0 => Ok(Status::Faults),
        written => written.map(|()| old.max(new)),
    }
}

fn row(Difference { id, change, old, new }: &Difference) -> String {
    let describe = |standing: &Standing| match (&standing.san, standing.claim) {
        (Some(san), claim) => {
            let claim = claim.map(|claim| format!(", {claim}")).unwrap_or_default();
            format!("{san}{claim}{}", if standing.mark == Mark::Wrong { " (wrong)" } else { "" })
        }
        (None, _) => standing.mark.word().to_owned(),
    };
    let sides: Vec<_> = old.iter().chain(new).map(describe).collect();
    printable(&format!("{:<9} {id:<12} {}", change.word(), sides.join(" -> "))).into_owned() + "\n"
}

fn tables(Summary { all, changes, regressions, themes }: &Summary) -> String {
    let mut text = if changes.is_empty() { String::new() } else { "\n".to_owned() };
    let mut row = |cells: [&dyn std::fmt::Display; 7]| {
        let [name, records, solved, gained, lost, nodes, growth] = cells;
        let _ = writeln!(
            text,
            "{name:<22} {records:>7} {solved:>14} {gained:>6} {lost:>5} {nodes:>22} {growth:>7}"
        );
    };
    row([&"theme", &"records", &"solved", &"gained", &"lost", &"nodes", &"change"]);
    let changed = themes.iter().filter(|(_, totals)| totals.gained + totals.lost > 0);
    for (name, Totals { records, solved, gained, lost, nodes }) in
        changed.map(|(name, totals)| (name.as_str(), totals)).chain([("all", all)])
    {
        let growth =
            format!("{:+.1}%", 100.0 * (nodes.new as f64 - nodes.old as f64) / nodes.old.max(1) as f64);
        let [solved, nodes] = [solved, nodes].map(|pair| format!("{} -> {}", pair.old, pair.new));
        row([&printable(name), records, &solved, gained, lost, &nodes, &growth]);
    }
    let counts = changes.iter().map(|(change, count)| format!("{count} {}", change.word()));
    let counts = if changes.is_empty() {
        "no result changed".to_owned()
    } else {
        counts.collect::<Vec<_>>().join(", ")
    };
    format!("{text}\n{counts}; {}\n", counted(*regressions, "regression"))
}
