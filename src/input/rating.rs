//! The rating that a record gives itself, also after a spreadsheet has formatted it.

use super::game::header;
use super::record::{Original, Record};
use super::warning::{Oddity, Warning};

const RATING: &str = "Rating";

impl Record {
    /// None if it gives none, and a warning if what it gives cannot be read.
    pub(crate) fn rating(&self) -> Result<Option<u16>, Warning> {
        let (text, has_extra_fields) = match &self.original {
            Original::Row(row) => (row.get(RATING), row.fields.len() > row.header().len()),
            Original::Headers(pairs) | Original::Operations(pairs) => (header(pairs, RATING), false),
        };
        // PGN writes `?` or `-` for what is not known.
        let Some(text) = text.map(str::trim).filter(|text| !matches!(*text, "" | "?" | "-")) else {
            return Ok(None);
        };
        match read(text) {
            Some(..10) if has_extra_fields => Err(Oddity::SplitRating(text.into()).into()),
            Some(rating) => Ok(Some(rating)),
            None => Err(Oddity::NotANumber { field: RATING, found: text.into() }.into()),
        }
    }
}

/// No rating is near 1, so both `1,084` and `1.084` are a thousand and more.
fn read(text: &str) -> Option<u16> {
    let groups: Vec<_> = text.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let (whole, fraction) = match groups[..] {
        [thousands, rest, ref fraction @ ..] if thousands.len() == 1 && rest.len() == 3 => {
            (format!("{thousands}{rest}"), fraction)
        }
        _ => (groups[0].to_owned(), &groups[1..]),
    };
    let rounds_up = match fraction {
        [] => false,
        [digits] if text.contains(['.', ',']) && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            *digits >= "5"
        }
        _ => return None,
    };
    whole.parse::<u16>().ok()?.checked_add(rounds_up.into())
}
