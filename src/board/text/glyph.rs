//! The signs that judge a move or a position, as PGN's numeric annotation glyphs.

const SIGNS: [(u8, &[&str]); 15] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "+/−", "±"]),
    (17, &["-/+", "−/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
];

/// `text` without the longest sign that it ends in, and that sign's glyph.
pub(crate) fn split_sign(text: &str) -> (&str, Option<u8>) {
    // Nearly every move ends in a digit, and a large file has millions of them.
    if text.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return (text, None);
    }
    let splits = SIGNS.iter().flat_map(|&(glyph, signs)| {
        signs.iter().filter_map(move |sign| Some((text.strip_suffix(sign)?, Some(glyph))))
    });
    splits.min_by_key(|(rest, _)| rest.len()).unwrap_or((text, None))
}
