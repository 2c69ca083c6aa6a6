//! `wherefore patterns weigh`.

use std::path::PathBuf;

use crate::Options;
use crate::authoring::Scales;
use crate::cli::batch::{Batch, BatchArgs};
use crate::cli::failure::{Failure, Status};
use crate::cli::knowledge::{LimitArgs, PatternArgs, clock, pattern_files};
use crate::cli::output::TextOrJson;
use crate::input::{Record, Refusal};
use crate::report::{Refused, json};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  wherefore patterns weigh mine.pat puzzles.csv --nodes 10000
  wherefore patterns weigh KingHunt puzzles.csv --each     what each rule of a built-in group is worth")]
pub(in crate::cli) struct Args {
    /// The pattern file or folder to weigh; or the name of a group or a rule, or several with commas between
    #[arg(value_name = "PATH")]
    subject: PathBuf,
    #[command(flatten)]
    batch: BatchArgs,
    /// Also weigh each plan, toll and defence by itself, for one more run each
    #[arg(long)]
    each: bool,
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

impl Args {
    /// The scales, and every pattern file that was read for them.
    fn scales(&self) -> Result<(Scales, Vec<PathBuf>), Failure> {
        let is_name = |text: &&str| text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | ','));
        let mut patterns = self.patterns.clone();
        let scales = match self.subject.to_str().filter(is_name).filter(|_| !self.subject.exists()) {
            Some(names) => Scales::of_rules(&patterns.builder()?, &Vec::from_iter(names.split(','))),
            None => {
                // A file that --patterns loads too must keep the name that it has there.
                let (loaded, mut names) = (patterns.files()?, Vec::new());
                for file in pattern_files(&self.subject)? {
                    let twin =
                        loaded.iter().find(|known| same_file::is_same_file(known, &file).unwrap_or(false));
                    names.push(twin.unwrap_or(&file).display().to_string());
                    patterns.patterns.extend(twin.is_none().then_some(file));
                }
                Scales::of_files(&patterns.builder()?, &Vec::from_iter(names.iter().map(String::as_str)))
            }
        };
        let scales = if self.each { scales.and_then(Scales::each) } else { scales };
        Ok((scales.map_err(Failure::unusable)?, patterns.files()?))
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let ((scales, files), options) = (args.scales()?, args.limits.options(Options::default()));
    let mut batch = Batch::open(&args.batch, files)?;
    let is_json = args.format == TextOrJson::Json;
    let (mut worth, mut has_rows, mut runaway) = (scales.worth(), false, None);
    batch.run(
        || (),
        |(), record: Result<Record, Refusal>, out| {
            let outcome = record.as_ref().map(|record| (record, scales.weigh(record, &options, clock)));
            match &outcome {
                Ok((_, Ok(weighing))) if is_json => json::line(out, weighing),
                Ok((_, Ok(weighing))) => out.extend(weighing.row().unwrap_or_default().bytes()),
                Ok((record, Err(error))) if is_json => json::line(out, &Refused::new(record, error)),
                Err(refusal) if is_json => json::line(out, &Refused::from(*refusal)),
                _ => {}
            }
            outcome.ok().map(|(_, weighing)| weighing)
        },
        |outcome, out| {
            has_rows |= !out.is_empty();
            match outcome {
                Some(Ok(weighing)) => worth.add(&weighing),
                Some(Err(error)) => drop(runaway.get_or_insert(error)),
                None => {}
            }
        },
    )?;
    let mut summary = Vec::new();
    match args.format {
        TextOrJson::Json => json::line(&mut summary, &worth),
        TextOrJson::Text => summary.extend(has_rows.then_some(b'\n').into_iter().chain(worth.text().bytes())),
    }
    batch.write(&summary)?;
    let status = batch.finish()?;
    runaway.map_or(Ok(status), |error| Err(Failure::unusable(error)))
}
