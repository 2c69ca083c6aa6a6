//! `--theme` and `--rating`: the flags that choose puzzles.

use std::ops::RangeInclusive;

use super::batch::Sieve;
use super::failure::Severity;
use super::headers::parse_ratings;
use crate::collection::{Puzzle, stated, tag};
use crate::input::{Item as _, Raw, Record};
use crate::{Error, Options, Patterns, Reasoner};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct SieveArgs {
    /// Keep only the puzzles with this theme, such as fork; may repeat, and any will do
    #[arg(long, value_name = "NAME", help_heading = "Choosing puzzles")]
    theme: Vec<String>,
    /// Keep only the puzzles with such a rating, given or else estimated: 1200-1600, or 2000- for at least that
    #[arg(long, value_name = "LOW-HIGH", value_parser = parse_ratings, allow_hyphen_values = true, help_heading = "Choosing puzzles")]
    rating: Option<RangeInclusive<u16>>,
}

impl SieveArgs {
    /// What keeps the chosen records of the input, if either flag was given. A bad record is kept, to be reported.
    pub(super) fn sieve(&self, patterns: &Patterns, options: &Options) -> Option<Sieve> {
        if self.theme.is_empty() && self.rating.is_none() {
            return None;
        }
        self.warn_of_unknown_themes(patterns);
        let (args, options, mut reasoner) = (self.clone(), options.clone(), Reasoner::new(patterns));
        Some(Box::new(move |raw: &Raw| match Record::parse(raw.clone()) {
            Ok(record) => args.chooses(&mut reasoner, &record, &options).unwrap_or(true),
            Err(_) => true,
        }))
    }

    pub(super) fn keeps(&self, puzzle: &Puzzle) -> bool {
        self.has_themes(puzzle.solution().themes()) && self.has_rating(Some(puzzle.rating()))
    }

    /// A file may have themes of its own, such as `master`, so an unknown name is no error.
    pub(super) fn warn_of_unknown_themes(&self, patterns: &Patterns) {
        let known = || patterns.0.themes.iter().map(|&rule| patterns.0.book.rule(rule).name.as_str());
        for theme in self.theme.iter().filter(|theme| !known().any(|name| name.eq_ignore_ascii_case(theme))) {
            let near = known().min_by_key(|name| strsim::levenshtein(name, theme));
            let near = near.filter(|name| strsim::levenshtein(name, theme) <= 2);
            let advice = near.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            Severity::Warning.print(format_args!(
                "no rule gives the theme `{theme}`, so only a file's own themes can match{advice}"
            ));
        }
    }

    /// What a record says of itself is believed, and the rest is worked out.
    fn chooses(&self, reasoner: &mut Reasoner, record: &Record, options: &Options) -> Result<bool, Error> {
        let themes = stated(record, "Themes").map(|themes| themes.split_whitespace().collect::<Vec<_>>());
        let rating = self.rating.as_ref().and_then(|_| given_rating(record));
        if themes.as_ref().is_some_and(|themes| !self.has_themes(themes))
            || rating.is_some() && !self.has_rating(rating)
        {
            return Ok(false);
        }
        let (needs_themes, needs_rating) =
            (themes.is_none() && !self.theme.is_empty(), rating.is_none() && self.rating.is_some());
        if !needs_themes && !needs_rating {
            return Ok(true);
        }
        let tagging = tag(reasoner, record, options)?;
        Ok((!needs_themes || self.has_themes(tagging.themes()))
            && (!needs_rating || self.has_rating(tagging.rated(reasoner)?.rating())))
    }

    fn has_themes(&self, themes: &[impl AsRef<str>]) -> bool {
        self.theme.is_empty()
            || self
                .theme
                .iter()
                .any(|wanted| themes.iter().any(|theme| theme.as_ref().eq_ignore_ascii_case(wanted)))
    }

    fn has_rating(&self, rating: Option<u16>) -> bool {
        self.rating.as_ref().is_none_or(|range| rating.is_some_and(|rating| range.contains(&rating)))
    }
}

/// The record may be left out, and its own warnings with it, so a rating that cannot be read is told of here.
fn given_rating(record: &Record) -> Option<u16> {
    record.rating().unwrap_or_else(|warning| {
        Severity::Warning
            .print(format_args!("{}: {warning}; the rating is estimated instead", record.origin));
        None
    })
}
