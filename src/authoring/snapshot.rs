//! The stored plans of one puzzle file, and how two sets of them differ.
//!
//! A file is an insta header, the line `format 3`, the recipe, then a paragraph for each puzzle. Nothing in a
//! paragraph counts nodes or is ordered by cost, so tuning changes it only by changing the answer or its words.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::num::NonZeroU64;

use crate::board::text::{Excerpt, printable};
use crate::input::Record;
use crate::lang::rules::Rulebook;
use crate::lang::syntax::Kind;
use crate::reasoner::{Analysis, Error, Options, Reasoner, Stop};
use crate::report::{Mark, Report};

const HEADER: &str = "---\nsource: wherefore plans update\n---\n";
const FORMAT: &str = "format 3";
/// These have no statements, and the first has no recipe.
const EARLIER_FORMATS: [&str; 2] = ["format 1", "format 2"];
/// The label of a statement's line.
const SAYS: &str = "says";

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
    /// A line of its recipe cannot be read.
    #[error(
        "at line {line}, {text} is not `nodes N`, `patterns PATH`, `without NAME` or `no-built-in`; mend or delete it"
    )]
    #[non_exhaustive]
    Recipe {
        /// Its number, from 1.
        line: usize,
        /// Its start, in backquotes.
        text: String,
    },
}

/// The limit and the patterns that a snapshot was taken with. No text in it may have a line end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The most nodes for each puzzle, where that is known.
    pub nodes: Option<NonZeroU64>,
    /// The pattern files and folders that were added, relative to the snapshot's folder, with `/` between names.
    pub patterns: Vec<String>,
    /// The groups and rules that were switched off.
    pub without: Vec<String>,
    /// Whether the built-in pattern files were left out.
    pub no_built_in: bool,
}

impl Recipe {
    fn read_line(&mut self, line: &str) -> Option<()> {
        match line.split_once(' ') {
            Some(("nodes", number)) => self.nodes = Some(number.parse().ok()?),
            Some(("patterns", path)) => self.patterns.push(path.to_owned()),
            Some(("without", name)) => self.without.push(name.to_owned()),
            None if line == "no-built-in" => self.no_built_in = true,
            _ => return None,
        }
        Some(())
    }

    /// Each is a flag without its dashes.
    pub(crate) fn lines(&self) -> Vec<String> {
        let nodes = self.nodes.iter().map(|nodes| format!("nodes {nodes}"));
        let patterns = self.patterns.iter().map(|path| format!("patterns {path}"));
        let without = self.without.iter().map(|name| format!("without {name}"));
        nodes
            .chain(patterns)
            .chain(without)
            .chain(self.no_built_in.then(|| "no-built-in".to_owned()))
            .collect()
    }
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
                let plans = || solution.reasons.iter().map(|reason| &reason.plan);
                // A plan that waits for a subgoal is among the foundations of the one that achieves it.
                let rules = plans().flat_map(|plan| plan.foundations().into_iter().chain([plan]));
                let rules = rules.map(|it| book.rule(it.rule)).filter(|rule| rule.kind == Kind::Plan);
                let rules: BTreeSet<_> = rules.map(|rule| rule.name.as_str()).collect();
                let instances = plans().flat_map(|plan| &plan.supports);
                let instances: BTreeSet<_> =
                    instances.map(|key| key.notation(book, &solution.position)).collect();
                fields.push(("move", solution.san()));
                fields.extend(solution.claim.map(|claim| ("claim", claim.to_string())));
                fields.push(("rules", Vec::from_iter(rules).join(" ")));
                fields.extend(instances.into_iter().map(|instance| ("instance", instance)));
                fields.push(("plan", solution.plan.clone()));
                fields
                    .extend(solution.statements().iter().map(|it| (SAYS, printable(it.text()).to_string())));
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
pub struct Snapshot {
    /// How it was taken. It is empty unless the caller fills it in, and in a file of format 1.
    pub recipe: Recipe,
    paragraphs: Vec<Paragraph>,
    /// Whether it was read from an earlier format, so that its words cannot have changed.
    lacks_statements: bool,
}

impl Snapshot {
    /// Solves one puzzle. Gives the snapshot of its plan, and how the move stands against its key.
    ///
    /// # Errors
    /// When a rule of a pattern file would not stop matching, or the caller interrupts.
    pub fn take(reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<(Self, Mark), Error> {
        let analysis = reasoner.reason(&record.position, options)?;
        let paragraph = Paragraph::new(&reasoner.patterns().0.book, record, &analysis);
        Ok((Self { paragraphs: vec![paragraph], ..Self::default() }, Report::new(record, &analysis).mark()))
    }

    /// Adds the puzzles of another snapshot after its own.
    pub fn append(&mut self, other: Self) {
        self.paragraphs.extend(other.paragraphs);
    }

    /// How many puzzles it has.
    pub fn puzzles(&self) -> usize {
        self.paragraphs.len()
    }

    /// Reads what [`text`](Self::text) wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// When the text is anything else.
    pub fn read(text: &str) -> Result<Self, SnapshotError> {
        let lines = (1..).zip(text.lines().map(str::trim_end));
        let mut lines = lines.skip(1).skip_while(|(_, line)| *line != "---").skip(1);
        let lacks_statements = match lines.next() {
            Some((_, FORMAT)) => false,
            Some((_, earlier)) if EARLIER_FORMATS.contains(&earlier) => true,
            Some((_, other)) if other.starts_with("format ") => {
                return Err(SnapshotError::Newer(other.to_owned()));
            }
            _ => return Err(SnapshotError::Foreign),
        };
        let mut recipe = Recipe::default();
        for (line, text) in lines.by_ref().take_while(|(_, text)| !text.is_empty()) {
            let unreadable = || SnapshotError::Recipe { line, text: Excerpt::from(text).to_string() };
            recipe.read_line(text).ok_or_else(unreadable)?;
        }
        let lines: Vec<_> = lines.map(|(_, line)| line.to_owned()).collect();
        let paragraphs = lines.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
        Ok(Self {
            recipe,
            lacks_statements,
            paragraphs: paragraphs.map(|lines| Paragraph(lines.to_vec())).collect(),
        })
    }

    /// The content of a `.snap` file.
    pub fn text(&self) -> String {
        let format = if self.lacks_statements { EARLIER_FORMATS[1] } else { FORMAT };
        let top =
            self.recipe.lines().iter().fold(format!("{HEADER}{format}\n"), |text, line| text + line + "\n");
        self.paragraphs.iter().fold(top, |text, paragraph| text + "\n" + &paragraph.0.join("\n") + "\n")
    }

    /// A few lines for each puzzle that is changed, new or gone. Their order does not matter.
    pub fn differences(&self, new: &Self) -> Vec<String> {
        let mut stored = HashMap::<_, VecDeque<_>>::new();
        for (index, paragraph) in self.paragraphs.iter().enumerate() {
            stored.entry(paragraph.name()).or_default().push_back(index);
        }
        let mut differences = Vec::new();
        for Paragraph(lines) in &new.paragraphs {
            let is_kept = |line: &&String| !(self.lacks_statements && line.starts_with(SAYS));
            let paragraph = &Paragraph(lines.iter().filter(is_kept).cloned().collect());
            let (news, lines) = match stored.get_mut(paragraph.name()).and_then(VecDeque::pop_front) {
                Some(index) if self.paragraphs[index] == *paragraph => continue,
                Some(index) => ("has changed", self.paragraphs[index].against(paragraph)),
                None => ("is new", Paragraph(paragraph.0[..1].to_vec()).against(paragraph)),
            };
            differences.push([vec![format!("{} {news}", paragraph.name())], lines].concat().join("\n"));
        }
        let gone: BTreeSet<_> = stored.into_values().flatten().collect();
        differences
            .extend(gone.into_iter().map(|index| format!("{} is gone", self.paragraphs[index].name())));
        differences
    }
}
