//! What an audit found, and the ways to write it.

use serde::{Serialize, Serializer};

use crate::board::text::printable;
use crate::input::{Cause, Origin, Record, Refusal};
use crate::report::json::Version;
use crate::{Proof, Solution};

/// The faults in one record's answer key.
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    id: Option<String>,
    origin: Origin,
    fen: Option<String>,
    pub(crate) grade: Grade,
    faults: Vec<Fault>,
    has_proofs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grade {
    Passed,
    Faulty,
    NoKey,
}

/// Something wrong with a key.
#[derive(Clone, Debug)]
pub struct Fault {
    pub(super) kind: FaultKind,
    pub(super) message: String,
    pub(super) evidence: Option<Solution>,
}

/// The ways in which a key can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// A move of it cannot be played.
    IllegalKey,
    /// One of its moves is proved to fail.
    RefutedKey,
    /// There is a quicker mate than it gives.
    ShorterMate,
    /// Another move does as well.
    SecondSolution,
    /// Its line ends before the point is made.
    StopsEarly,
}

impl FaultKind {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::IllegalKey => "illegal key",
            Self::RefutedKey => "refuted key",
            Self::ShorterMate => "shorter mate",
            Self::SecondSolution => "second solution",
            Self::StopsEarly => "stops early",
        }
    }
}

impl Fault {
    /// Which way the key is wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The fault in words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The proved line that shows it, from the record's position or one further on.
    pub fn evidence(&self) -> Option<&Solution> {
        self.evidence.as_ref()
    }
}

impl Audit {
    pub(super) fn new(Record { id, origin, position, key, .. }: &Record, faults: Vec<Fault>) -> Self {
        let grade = if !faults.is_empty() {
            Grade::Faulty
        } else if key.best.is_empty() && key.line.is_empty() && key.mate.is_none() {
            Grade::NoKey
        } else {
            Grade::Passed
        };
        let (id, origin, fen) = (id.clone(), origin.clone(), Some(position.to_string()));
        Self { id, origin, fen, grade, faults, has_proofs: false }
    }

    /// The audit of a puzzle that was refused because its first move is illegal, which is a fault of its key.
    pub fn of_refusal(Refusal { id, origin, cause, .. }: &Refusal) -> Option<Self> {
        matches!(**cause, Cause::LeadingMove(_)).then(|| Self {
            id: id.clone(),
            origin: origin.clone(),
            fen: None,
            grade: Grade::Faulty,
            faults: vec![Fault { kind: FaultKind::IllegalKey, message: cause.to_string(), evidence: None }],
            has_proofs: false,
        })
    }

    /// Whether JSON includes the proof of each fault.
    pub fn with_proofs(self, has_proofs: bool) -> Self {
        Self { has_proofs, ..self }
    }

    /// The faults. That there is none does not prove the key right.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// A line for each fault.
    pub fn text(&self) -> String {
        let Origin { source, line, .. } = &self.origin;
        let id = self.id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        let row = |Fault { kind, message, .. }: &Fault| {
            printable(&format!("{source}:{line}{id}: {}: {message}", kind.words())).into_owned() + "\n"
        };
        self.faults.iter().map(row).collect()
    }
}

impl Serialize for Audit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            format: Version,
            id: Option<&'a str>,
            line: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            fen: Option<&'a str>,
            status: Grade,
            faults: Vec<Shown<'a>>,
        }
        #[derive(Serialize)]
        struct Shown<'a> {
            kind: FaultKind,
            message: &'a str,
            #[serde(flatten)]
            evidence: Option<&'a Solution>,
            #[serde(skip_serializing_if = "Option::is_none")]
            proof: Option<&'a Proof>,
        }
        let faults = self.faults.iter().map(|fault| Shown {
            kind: fault.kind,
            message: &fault.message,
            evidence: fault.evidence(),
            proof: fault.evidence().and_then(Solution::proof).filter(|_| self.has_proofs),
        });
        let (id, line, fen) = (self.id.as_deref(), self.origin.line, self.fen.as_deref());
        Fields { format: Version, id, line, fen, status: self.grade, faults: faults.collect() }
            .serialize(serializer)
    }
}
