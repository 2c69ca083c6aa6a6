//! Bounds on the input, each well above real use. They keep memory flat and the stack shallow.

/// Bytes in a line. Some programs write a whole annotated game on one.
pub(super) const LINE_BYTES: usize = 1 << 20;
/// NUL bytes in a row. They count towards no line, so a device such as /dev/zero would be read for ever.
pub(super) const PADDING_BYTES: usize = 1 << 20;
/// Bytes in one game.
pub(super) const GAME_BYTES: usize = 4 << 20;
/// Half-moves in one line of play. The rules allow no game longer than 17,697.
pub(super) const PLIES: usize = 20_000;
/// Variations inside one another.
pub(super) const VARIATION_DEPTH: usize = 100;
/// Lines of text above the first record.
pub(super) const TITLE_LINES: usize = 100;
/// The base-two logarithm of a zstd window's size: 128 MiB, as `zstd --long` writes.
#[cfg(feature = "zstd")]
pub(super) const ZSTD_WINDOW_LOG: u32 = 27;
