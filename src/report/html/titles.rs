//! What a page calls a theme.

const TITLES: &str = include_str!("../../../patterns/themes/titles.txt");

/// The listed title, or else the name as words: `mateIn2` is "Mate in 2".
pub(crate) fn theme_title(name: &str) -> String {
    if let Some(title) = TITLES.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")) {
        return title.to_owned();
    }
    let mut letters = name.chars();
    let mut words: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let mut follows_lowercase = true;
    for letter in letters {
        if follows_lowercase && !letter.is_lowercase() {
            words.push(' ');
        }
        follows_lowercase = letter.is_lowercase();
        words.extend(letter.to_lowercase());
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Patterns;

    #[test]
    fn a_name_becomes_words_unless_it_has_a_title() {
        let titles = ["mateIn2", "backRankMate", "morphysMate", "mate"].map(theme_title);
        assert_eq!(titles, ["Mate in 2", "Back rank mate", "Morphy's mate", "Mate"]);
    }

    #[test]
    fn every_title_is_that_of_a_built_in_theme() {
        let patterns = Patterns::built_in();
        for (name, _) in TITLES.lines().filter_map(|line| line.split_once(": ")) {
            assert!(
                patterns.0.themes.iter().any(|&theme| patterns.0.book.rule(theme).name == name),
                "{name}"
            );
        }
    }
}
