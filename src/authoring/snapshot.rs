//! The stored plans of one puzzle file, and how two sets of them differ.
//!
//! A file is an insta header, the line `format 1`, then a paragraph for each puzzle. Nothing in a paragraph
//! counts nodes or is ordered by cost, so tuning changes it only by changing the answer.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::board::text::printable;
use crate::input::Record;
use crate::lang::rules::Rulebook;
use crate::reasoner::{Analysis, Error, Options, Reasoner, Stop};
use crate::report::{Mark, Report};

const HEADER: &str = "---\nsource: wherefore plans update\n---\n";
const FORMAT: &str = "format 1";

/// Why a text cannot be read as a snapshot.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It is some other kind of file.
    #[error("it is not a snapshot of plans; move it away, and run `wherefore plans update`")]
    Foreign,
    /// A later release wrote it, in this format.
    #[error("it is in {0}, and this release reads {FORMAT}; upgrade wherefore")]
    Newer(String),
}

/// The lines for one puzzle. The first names it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Paragraph(Vec<String>);

impl Paragraph {
    fn new(book: &Rulebook, record: &Record, analysis: &Analysis) -> Self {
        let fen = record.position.to_string();
        let name = record.id.as_deref().map(printable).filter(|id| !id.trim().is_empty());
        let mut fields =
            vec![("puzzle", name.map_or(fen.clone(), |name| name.trim().to_owned())), ("position", fen)];
        match analysis.solution() {
            Some(solution) => {
                let plans =
                    || solution.line.iter().take(1).flat_map(|root| &root.reasons).map(|reason| &reason.plan);
                let rules: BTreeSet<_> = plans().map(|plan| book.rule(plan.rule).name.as_str()).collect();
                let instances = plans().flat_map(|plan| &plan.supports);
                let instances: BTreeSet<_> =
                    instances.map(|key| key.notation(book, &solution.position)).collect();
                fields.push(("move", solution.san()));
                fields.extend(solution.claim.map(|claim| ("claim", claim.to_string())));
                fields.push(("rules", Vec::from_iter(rules).join(" ")));
                fields.extend(instances.into_iter().map(|instance| ("instance", instance)));
                fields.push(("plan", solution.plan.clone()));
            }
            None if analysis.stop == Stop::GameOver => fields.push(("claim", "game over".to_owned())),
            None => fields.push(("claim", "unknown".to_owned())),
        }
        Self(
            fields
                .into_iter()
                .map(|(label, value)| format!("{label:<9}{value}").trim_end().to_owned())
                .collect(),
        )
    }

    /// Its name, then the lines that only it has after `-`, and those that only `new` has after `+`.
    fn against(&self, new: &Self) -> Vec<String> {
        let label = |line: &String| line.split(' ').next().map(str::to_owned);
        let only = |sign: char, one: &Self, other: &Self| {
            let lines = one.0.iter().filter(|line| !other.0.contains(line));
            lines.map(|line| (label(line), format!("  {sign} {line}"))).collect::<Vec<_>>()
        };
        let mut lines = [only('-', self, new), only('+', new, self)].concat();
        lines.sort_by_key(|(own, _)| self.0.iter().chain(&new.0).position(|line| label(line) == *own));
        lines.into_iter().map(|(_, line)| line).collect()
    }

    fn name(&self) -> &str {
        self.0[0].trim_start_matches("puzzle").trim_start()
    }
}

/// The plans of some puzzles, to keep under test.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot(Vec<Paragraph>);

impl Snapshot {
    /// Solves one puzzle. Gives the snapshot of its plan, and how the move stands against its key.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn take(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<(Self, Mark), Error> {
        let analysis = reasoner.reason(&record.position, options)?;
        let paragraph = Paragraph::new(&reasoner.patterns().0.book, record, &analysis);
        Ok((Self(vec![paragraph]), Report::new(record, &analysis).mark()))
    }

    /// Adds the puzzles of another snapshot after its own.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// How many puzzles it has.
    pub fn puzzles(&self) -> usize {
        self.0.len()
    }

    /// Reads what [`text`](Self::text) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// When the text is anything else.
    pub fn read(text: &str) -> Result<Self, SnapshotError> {
        let mut lines = text.lines().map(str::trim_end).skip(1).skip_while(|line| *line != "---").skip(1);
        match lines.next() {
            Some(FORMAT) => {}
            Some(other) if other.starts_with("format ") => {
                return Err(SnapshotError::Newer(other.to_owned()));
            }
            _ => return Err(SnapshotError::Foreign),
        }
        let lines: Vec<_> = lines.map(str::to_owned).collect();
        let paragraphs = lines.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
        Ok(Self(paragraphs.map(|lines| Paragraph(lines.to_vec())).collect()))
    }

    /// The content of a `.snap` file.
    pub fn text(&self) -> String {
        self.0.iter().fold(format!("{HEADER}{FORMAT}\n"), |text, paragraph| {
            text + "\n" + &paragraph.0.join("\n") + "\n"
        })
    }

    /// A few lines for each puzzle that is changed, new or gone. Their order does not matter.
    pub fn differences(&self, new: &Self) -> Vec<String> {
        let mut stored = HashMap::<_, VecDeque<_>>::new();
        for (index, paragraph) in self.0.iter().enumerate() {
            stored.entry(paragraph.name()).or_default().push_back(index);
        }
        let mut differences = Vec::new();
        for paragraph in &new.0 {
            let (news, lines) = match stored.get_mut(paragraph.name()).and_then(VecDeque::pop_front) {
                Some(index) if self.0[index] == *paragraph => continue,
                Some(index) => ("has changed", self.0[index].against(paragraph)),
                None => ("is new", Paragraph(paragraph.0[..1].to_vec()).against(paragraph)),
            };
            differences.push([vec![format!("{} {news}", paragraph.name())], lines].concat().join("\n"));
        }
        let gone: BTreeSet<_> = stored.into_values().flatten().collect();
        differences.extend(gone.into_iter().map(|index| format!("{} is gone", self.0[index].name())));
        differences
    }
}
