//! The pattern language, for someone who is writing in it: its words, the rules in force, and what may be typed next.

use serde::{Deserialize, Serialize};

use crate::api::search::RULES_FILE;
use crate::api::{Api, Limits, Problem, Request};
use crate::authoring::completion::{Completion, Site};
use crate::authoring::excerpt::{Excerpt, excerpts};
use crate::authoring::reference::{WORDS, Word};
use crate::lang::outline::cursor;
use crate::report::json::Version;

/// More would not be read.
const MOST_COMPLETIONS: usize = 30;

/// The answer of [`Api::reference`].
#[derive(Debug, Serialize)]
pub struct Reference {
    format: Version,
    words: &'static [Word],
    rules: Vec<Excerpt>,
}

/// The request of [`Api::complete`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Caret {
    /// The text of a pattern file up to the caret.
    pub before: String,
    /// The rest of it.
    pub after: String,
}

/// The answer of [`Api::complete`].
#[derive(Debug, Serialize)]
pub struct Completions {
    format: Version,
    typed: String,
    completions: Vec<Completion>,
}

impl Api {
    /// The language's own words, and each rule and definition in force with its source.
    pub fn reference(&self, _: &Request) -> Result<Reference, Problem> {
        Ok(Reference { format: Version, words: &WORDS, rules: excerpts(&self.files.sources) })
    }

    /// The names that fit at a caret, and start with what has been typed there. The nearest is first.
    pub fn complete(&self, Caret { before, after }: &Caret) -> Result<Completions, Problem> {
        let text = [before.as_str(), after].concat();
        if text.len() > Limits::RULES_BYTES {
            return Err(Problem::unusable(format_args!(
                "the rules are over {} KiB",
                Limits::RULES_BYTES >> 10
            )));
        }
        let (files, cursor) = ((*self.files).clone().file(RULES_FILE, &text), cursor(&text, before.len()));
        let typed = before[cursor.word.start..].to_owned();
        let site = Site { sources: &files.sources, own: files.sources.len() - 1, text: &text, cursor };
        let mut completions = if site.cursor.is_prose { Vec::new() } else { site.completions() };
        completions.retain(|it| it.name.get(..typed.len()).is_some_and(|it| it.eq_ignore_ascii_case(&typed)));
        completions.sort_by_key(|it| (it.name != typed, !it.name.starts_with(&typed)));
        completions.truncate(MOST_COMPLETIONS);
        Ok(Completions { format: Version, typed, completions })
    }
}
