//! `wherefore check`.

use std::fmt;
use std::path::PathBuf;

use super::batch::STACK_BYTES;
use super::failure::{Failure, Status};
use super::knowledge::{LimitArgs, PatternArgs};
use super::output::Output;
use super::recall::TablebaseArgs;
use super::saved;
use crate::collection::Shown;
use crate::report::counted;
use crate::{Options, Reasoner};

#[derive(Debug, clap::Args)]
#[command(after_help = "The limits and the pattern flags apply to --audit; the replay uses neither.

Examples:
  wherefore solve suite.epd --format json --proof > results.jsonl
  wherefore check results.jsonl
  wherefore check results.jsonl --audit --nodes 1000000")]
pub(super) struct Args {
    /// Results saved by `solve --format json --proof`, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Also look again for counterplay against each gain, which no proof holds
    #[arg(long)]
    audit: bool,
    /// In the audit, look tablebase claims up again in a folder of Syzygy tables; may repeat
    #[arg(long, value_name = "DIR", requires = "audit")]
    syzygy: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    patterns: PatternArgs,
}

/// How many results were shown to hold, and how far.
#[derive(Default)]
struct Tally {
    is_audit: bool,
    mates: u64,
    draws: u64,
    gains: u64,
    saves: u64,
    /// The gains whose whole horizon was audited again.
    audited: u64,
    verdicts: u64,
    /// The verdicts that the tables gave again.
    confirmed: u64,
    book_moves: u64,
    unsolved: u64,
    faulty: u64,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut auditor = args.audit.then(|| auditor(args)).transpose()?;
    let options = args.limits.options(Options::default());
    let mut tally = Tally { is_audit: args.audit, ..Tally::default() };
    tally.faulty = stacker::grow(STACK_BYTES, || {
        saved::read(&args.file, |result| {
            let shown = match &mut auditor {
                Some(reasoner) => result.audit(reasoner, &options)?,
                None => result.check()?,
            };
            Ok(tally.add(shown).filter(|_| args.audit))
        })
    })?;
    let mut output = Output::stdout();
    output.write(tally.to_string().as_bytes())?;
    output.commit()?;
    Ok(if tally.faulty == 0 { Status::Success } else { Status::Faults })
}

fn auditor(args: &Args) -> Result<Reasoner, Failure> {
    let recall = TablebaseArgs { syzygy: args.syzygy.clone() }.add_to(Default::default())?;
    Ok(Reasoner::new(&args.patterns.load()?).with_recall(&recall))
}

impl Tally {
    /// Counts a result, and gives what an audit of it has left in doubt.
    fn add(&mut self, shown: Shown) -> Option<String> {
        match shown {
            Shown::Mate => self.mates += 1,
            Shown::Draw => self.draws += 1,
            Shown::Save => self.saves += 1,
            Shown::BookMove => self.book_moves += 1,
            Shown::Unsolved => self.unsolved += 1,
            Shown::Tablebase { is_confirmed } => {
                self.verdicts += 1;
                self.confirmed += u64::from(is_confirmed);
            }
            Shown::Gain { horizon, audited } => {
                self.gains += 1;
                let reached = audited.unwrap_or(0);
                if reached < horizon {
                    return Some(format!(
                        "the audit found no refutation, but confirmed only {reached} of the horizon's {horizon} \
                         plies; more --nodes may settle it"
                    ));
                }
                self.audited += 1;
            }
        }
        None
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self { mates, draws, gains, audited, verdicts, confirmed, book_moves, unsolved, faulty, .. } =
            self;
        let (sound, unproved) = (mates + draws + gains + self.saves, verdicts + book_moves + unsolved);
        writeln!(f, "{sound} sound, {faulty} faulty, {unproved} with nothing to replay")?;
        let horizons = match self.is_audit {
            true => format!("the whole horizon was audited again for {audited}"),
            false => "the horizon is not replayed, and --audit tests it again".to_owned(),
        };
        let tables = match confirmed {
            0 => "not looked up, which --audit --syzygy does where it has the table".to_owned(),
            _ => format!("the tables confirm {confirmed}"),
        };
        let kinds = [
            (mates, "mate", "replayed in full; that none is shorter is not checked".to_owned()),
            (gains, "gain", format!("replayed until the material is won; {horizons}")),
            (
                self.saves,
                "save",
                "replayed, with the refutation of every other move; the horizons are not".to_owned(),
            ),
            (draws, "draw", "replayed in full; that no move does better is not checked".to_owned()),
            (verdicts, "tablebase claim", format!("possible, with a legal move; {tables}")),
            (book_moves, "book move", "legal; nothing is claimed".to_owned()),
            (unsolved, "unsolved record", "nothing is claimed".to_owned()),
        ];
        let mut kinds = kinds.into_iter().filter(|(count, ..)| *count > 0);
        kinds.try_for_each(|(count, noun, shown)| writeln!(f, "  {}: {shown}", counted(count, noun)))
    }
}
