//! A commented pattern file to start from.

use crate::{PatternError, Patterns};

const TEMPLATE: &str = include_str!("template.pat");

/// A commented pattern file to start from, which compiles and passes its examples.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Template {
    /// Such as `greek-gift.pat`.
    pub file_name: String,
    /// The content.
    pub text: String,
}

/// Why a name will not do for a new pattern.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TemplateError {
    /// It has other characters than a name may have.
    #[error("`{0}` cannot name a pattern; use the letters A to Z and digits, such as GreekGift")]
    BadName(String),
    /// The built-in files use it.
    #[error(transparent)]
    Taken(#[from] PatternError),
}

impl Template {
    /// The file for a pattern called `name`, such as `GreekGift` or `greek gift`.
    ///
    /// # Errors
    /// When that cannot name a pattern, or is taken.
    pub fn new(name: &str) -> Result<Self, TemplateError> {
        let words = words(name);
        let joined = words.concat();
        if !joined.starts_with(|c: char| c.is_ascii_alphabetic())
            || !joined.chars().all(|c| c.is_ascii_alphanumeric())
        {
            return Err(TemplateError::BadName(name.to_owned()));
        }
        let (file_name, text) = (words.join("-").to_lowercase() + ".pat", TEMPLATE.replace("NAME", &joined));
        Patterns::builder().file(&file_name, &text).build()?;
        Ok(Self { file_name, text })
    }
}

/// The words of `GreekGift`, `greek-gift`, `greek gift` or `greek_gift.pat`, each with a capital.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in name.trim_end_matches(".pat").chars() {
        let is_gap = |c| matches!(c, ' ' | '-' | '_');
        match words.last_mut() {
            _ if is_gap(letter) => {}
            Some(word) if !(is_gap(previous) || previous.is_lowercase() && letter.is_uppercase()) => {
                word.push(letter)
            }
            _ => words.push(letter.to_ascii_uppercase().to_string()),
        }
        previous = letter;
    }
    words
}
