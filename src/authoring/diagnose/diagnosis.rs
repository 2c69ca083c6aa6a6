//! What was found out about one puzzle, and how it reads.

use std::fmt::{self, Write as _};

use serde::Serialize;

use crate::input::Record;
use crate::report::json::Version;
use crate::report::text::{name, wrapped};
use crate::report::{Mark, counted};
use crate::{Analysis, Claim, Solution, Stop};

/// How many of the rules behind a move its text names.
const RULES_SHOWN: usize = 4;

/// The kind of a miss. "Given the key" means with its moves tried first, and at no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Miss {
    /// Given the key, it is proved. The dearest move that was held back has no rule behind it, or only those of the group Fallback.
    NoRule,
    /// Given the key, it is proved. The dearest move that was held back has a rule behind it, at too high a cost.
    TooDear,
    /// A defence that the key does not show has no answer.
    SideLine,
    /// The key is proved, but another move was proved to do at least as well.
    OtherClaim,
    /// The key's line ends with no mate and no gain, and nothing was proved beyond it.
    NothingToClaim,
}

impl Miss {
    pub(super) const ALL: [Self; 5] =
        [Self::NoRule, Self::TooDear, Self::SideLine, Self::OtherClaim, Self::NothingToClaim];

    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::NoRule => "no rule",
            Self::TooDear => "too dear",
            Self::SideLine => "side line",
            Self::OtherClaim => "other claim",
            Self::NothingToClaim => "no claim",
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoRule => "no rule proposes the move",
            Self::TooDear => "too dear",
            Self::SideLine => "a side line unanswered",
            Self::OtherClaim => "another claim preferred",
            Self::NothingToClaim => "nothing to claim",
        })
    }
}

/// What a search proved.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Claimed {
    r#move: String,
    san: String,
    claim: Option<Claim>,
    proved_at: u64,
}

impl Claimed {
    pub(super) fn of(solution: &Solution) -> Self {
        Self {
            r#move: solution.uci(),
            san: solution.san(),
            claim: solution.claim,
            proved_at: solution.proved_at,
        }
    }
}

impl fmt::Display for Claimed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.san)?;
        self.claim.iter().try_for_each(|claim| write!(f, " ({claim})"))
    }
}

/// A rule's best offer for a move, before tolls.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Offer {
    pub(super) rule: String,
    pub(super) cost: i16,
    /// Whether the rule foresaw it, as a follow-up of our move before.
    pub(super) follow_up: bool,
    pub(super) fallback: bool,
}

/// How a plan rule falls short of putting a move forward.
#[derive(Clone, Debug, Serialize)]
pub(super) struct NearMiss {
    pub(super) rule: String,
    /// The pattern that has the condition, where the plan takes its move from one.
    pub(super) pattern: Option<String>,
    /// Of the condition, or of the rule if all hold.
    pub(super) place: String,
    /// None if all hold, and only the Surveyor keeps the rule out.
    pub(super) condition: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Progress {
    NotReached,
    NotTried,
    Tried,
}

/// One of our moves in the key.
#[derive(Clone, Debug, Serialize)]
pub(super) struct KeyMove {
    pub(super) fen: String,
    pub(super) r#move: String,
    pub(super) san: String,
    pub(super) rules: Vec<Offer>,
    pub(super) cost: Option<i16>,
    pub(super) rank: Option<usize>,
    /// How many moves are put forward here.
    pub(super) of: usize,
    pub(super) search: Progress,
    pub(super) nodes: u64,
    pub(super) unanswered: Option<String>,
    pub(super) nearest: Vec<NearMiss>,
}

impl KeyMove {
    pub(super) fn has_idea(&self) -> bool {
        self.rules.iter().any(|offer| !offer.fallback)
    }

    fn text(&self) -> String {
        let price = match (self.cost, self.rank) {
            (Some(cost), Some(rank)) => format!("cost {cost}, rank {rank} of {}", self.of),
            _ => "never put forward".to_owned(),
        };
        let search = match (self.search, &self.unanswered) {
            (Progress::NotReached, _) => "not reached".to_owned(),
            (Progress::NotTried, _) => "not tried".to_owned(),
            (Progress::Tried, None) => format!("tried for {}", counted(self.nodes, "node")),
            (Progress::Tried, Some(reply)) => {
                format!("tried for {}, with no answer to {reply}", counted(self.nodes, "node"))
            }
        };
        let mut text = format!("  {:<11} {price}; {search}\n", self.san);
        let offer =
            |it: &Offer| format!("{}{} {}", it.rule, if it.follow_up { "'s follow-up" } else { "" }, it.cost);
        let mut rules: Vec<_> = self.rules.iter().take(RULES_SHOWN).map(offer).collect();
        rules.extend(
            (self.rules.len() > RULES_SHOWN).then(|| format!("{} more", self.rules.len() - RULES_SHOWN)),
        );
        if !rules.is_empty() {
            text += &wrapped(
                if self.has_idea() { "    rules     " } else { "    only      " },
                &rules.join(", "),
            );
        }
        if !self.has_idea() && self.nearest.is_empty() {
            text += "    nearest   none: no rule gets as far as choosing this move\n";
        }
        for (index, NearMiss { rule, pattern, place, condition }) in self.nearest.iter().enumerate() {
            let label = if index == 0 { "nearest" } else { "" };
            let within = pattern.as_ref().map(|pattern| format!(", in {pattern},")).unwrap_or_default();
            let _ = match condition {
                Some(condition) => {
                    write!(
                        text,
                        "    {label:<9} {rule}{within} fails at {place}\n{}",
                        wrapped(&" ".repeat(16), condition)
                    )
                }
                None => writeln!(
                    text,
                    "    {label:<9} {rule} would match, but the Surveyor leaves out a group it needs"
                ),
            };
        }
        text
    }
}

/// Where a search stood still.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Standstill {
    /// From the start, to the reply that has no answer.
    pub(super) line: String,
    pub(super) fen: String,
    /// The line that took most work from there.
    pub(super) main_try: Option<String>,
}

/// What came of solving a puzzle and, if it was missed, why.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    format: Version,
    id: Option<String>,
    fen: String,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    cause: &'static str,
    pub(super) mark: Mark,
    stop: Stop,
    nodes: u64,
    solution: Option<Claimed>,
    pub(super) key: Option<String>,
    pub(super) themes: Vec<String>,
    pub(super) miss: Option<Miss>,
    pub(super) moves: Vec<KeyMove>,
    /// An index into `moves`.
    pub(super) at_fault: Option<usize>,
    pub(super) guided: Option<Claimed>,
    #[serde(rename = "side_line")]
    pub(super) standstill: Option<Standstill>,
}

impl Diagnosis {
    pub(super) fn new(record: &Record, mark: Mark, analysis: &Analysis) -> Self {
        let chess = record.position.chess();
        Self {
            format: Version,
            id: record.id.clone(),
            fen: record.position.to_string(),
            name: name(record),
            cause: if analysis.stop == Stop::GameOver {
                "the game is over"
            } else {
                analysis.stop.cause(chess)
            },
            mark,
            stop: analysis.stop,
            nodes: analysis.nodes,
            solution: analysis.solution().map(Claimed::of),
            key: None,
            themes: Vec::new(),
            miss: None,
            moves: Vec::new(),
            at_fault: None,
            guided: None,
            standstill: None,
        }
    }

    /// The kind of miss. None if the puzzle was solved, or its key names no move to play.
    pub fn miss(&self) -> Option<Miss> {
        self.miss
    }

    /// For a miss: the result, each of our moves in the key, and the kind of miss with its grounds.
    /// Otherwise one line, which says why there is nothing to tell.
    pub fn text(&self) -> String {
        let result = match &self.solution {
            Some(solution) => format!("{solution} is {}", self.mark.word().replace("solved", "proved")),
            None => format!("unknown, as {}", self.cause),
        };
        let (Some(miss), Some(key)) = (self.miss, &self.key) else {
            let keyless = if self.key.is_none() && self.mark != Mark::GameOver {
                "; to diagnose a miss, add its key as `bm` or `pv`"
            } else {
                ""
            };
            return format!("{}: {result}{keyless}\n", self.name);
        };
        let mut text = format!("{}: {result}\n  FEN         {}\n", self.name, self.fen);
        text += &wrapped("  Key         ", key);
        text.extend(self.moves.iter().map(KeyMove::text));
        text += &wrapped("  Miss        ", &format!("{miss}: {}", self.grounds(miss)));
        let at_fault = self.at_fault.filter(|&index| index > 0).map(|index| &self.moves[index].fen);
        for fen in at_fault.into_iter().chain(self.standstill.as_ref().map(|it| &it.fen)) {
            let _ = writeln!(text, "  There       {fen}");
        }
        text + "\n"
    }

    fn grounds(&self, miss: Miss) -> String {
        let given = match &self.guided {
            Some(own) => format!("Given the key, the search proves {own}."),
            None => "Given the key, the search still proves nothing.".to_owned(),
        };
        let open = self.standstill.as_ref().map(|Standstill { line, main_try, .. }| {
            let main_try =
                main_try.as_ref().map(|line| format!(" Its main try there is {line}.")).unwrap_or_default();
            format!("It has no answer to {line}.{main_try}")
        });
        let open = open.unwrap_or_default();
        match (miss, self.at_fault.map(|index| &self.moves[index].san)) {
            (_, Some(san)) => format!("{san}. {given}"),
            (Miss::NothingToClaim, _) => format!("the key ends with no mate and no gain. {given} {open}"),
            (Miss::OtherClaim, _) => format!("the key is proved to do no better. {given}"),
            _ if open.is_empty() => {
                format!("the search ends among defences that the key leaves out. {given}")
            }
            _ => format!("the key leaves out a defence that holds up the search. {open} {given}"),
        }
    }
}
