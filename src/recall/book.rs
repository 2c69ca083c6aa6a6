//! Polyglot opening books.
//!
//! A book is a list of 16-byte big-endian entries, sorted by key: the position's key (8 bytes), a
//! move (2), its weight (2), and learning data (4) that we ignore.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position as _};

use crate::recall::packed_move::PackedMove;

const ENTRY_BYTES: usize = 16;
/// The most that is read of a book that is not a plain file.
const STREAM_BYTES: u64 = 256 << 20;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BookError(Trouble);

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error("cannot read the book {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("the book {} goes on past {} MiB; give a plain file", .0.display(), STREAM_BYTES >> 20)]
    Endless(PathBuf),
    #[error("{name} is not a Polyglot book, or is damaged: {damage}; give an intact .bin book")]
    Damaged { name: String, damage: Damage },
}

/// The format has no magic number, so these are all the signs of a wrong file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Damage {
    #[error("it is empty")]
    Empty,
    #[error("its {0} bytes are not a whole number of {ENTRY_BYTES}-byte entries")]
    PartialEntry(usize),
    #[error("entry {0} is out of order")]
    Unsorted(usize),
}

/// An opening book, held in memory.
#[derive(Debug)]
pub struct Book {
    bytes: Vec<u8>,
}

impl Book {
    /// Reads a Polyglot `.bin` file.
    ///
    /// # Errors
    /// When the file cannot be read, or is not an intact book.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        let unreadable = |cause| BookError(Trouble::Unreadable { path: path.into(), cause });
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(unreadable)?;
        // A device or a pipe tells no size, and may have no end.
        let size = file.metadata().map_err(unreadable)?.len();
        file.take(size.max(STREAM_BYTES) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > size.max(STREAM_BYTES) {
            return Err(BookError(Trouble::Endless(path.into())));
        }
        Self::new(&path.display().to_string(), bytes)
    }

    /// Takes the content of such a file. An error calls it `name`.
    ///
    /// # Errors
    /// When it is not an intact book.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::from_bytes(bytes)
            .map_err(|damage| BookError(Trouble::Damaged { name: name.to_owned(), damage }))
    }

    fn from_bytes(bytes: Vec<u8>) -> Result<Self, Damage> {
        let (entries, rest) = bytes.as_chunks();
        if !rest.is_empty() {
            return Err(Damage::PartialEntry(bytes.len()));
        }
        if entries.is_empty() {
            return Err(Damage::Empty);
        }
        match entries.windows(2).position(|pair| entry_key(&pair[0]) > entry_key(&pair[1])) {
            Some(index) => Err(Damage::Unsorted(index + 2)),
            None => Ok(Self { bytes }),
        }
    }

    /// The legal move of greatest weight, the first among equals. Weight zero means "do not play".
    pub(crate) fn best_move(&self, chess: &Chess) -> Option<Move> {
        let (entries, key) = (self.bytes.as_chunks().0, position_key(chess));
        let first = entries.partition_point(|entry| entry_key(entry) < key);
        entries[first..]
            .iter()
            .take_while(|entry| entry_key(entry) == key)
            .filter_map(|entry| {
                let packed = PackedMove(u16::from_be_bytes([entry[8], entry[9]]));
                Some((packed.legal_in(chess)?, u16::from_be_bytes([entry[10], entry[11]])))
            })
            .filter(|&(_, weight)| weight > 0)
            .min_by_key(|&(_, weight)| Reverse(weight))
            .map(|(legal, _)| legal)
    }
}

fn entry_key(entry: &[u8; ENTRY_BYTES]) -> u64 {
    (u128::from_be_bytes(*entry) >> u64::BITS) as u64
}

/// Polyglot counts an en passant square whenever a pawn stands ready, even if it is pinned.
fn position_key(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

#[cfg(test)]
mod tests {
    use shakmaty::Square;

    use super::*;
    use crate::search::testing::{chess, game, san};

    const START_KEY: u64 = 0x463b_9618_1691_fc9c;

    fn entry(key: u64, from: Square, to: Square, promotion: u16, weight: u16) -> Vec<u8> {
        let packed = promotion << 12 | u16::from(from) << 6 | u16::from(to);
        [&key.to_be_bytes()[..], &packed.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    }

    fn choice(entries: &[Vec<u8>], chess: &Chess) -> Option<String> {
        Book::from_bytes(entries.concat()).unwrap().best_move(chess).map(|legal| san(chess, legal))
    }

    #[test]
    fn the_heaviest_legal_move_is_played() {
        let entries = [
            entry(1, Square::A2, Square::A3, 0, 99),
            entry(START_KEY, Square::E2, Square::E5, 0, 90),
            entry(START_KEY, Square::E2, Square::E4, 7, 80),
            entry(START_KEY, Square::C2, Square::C4, 0, 5),
            entry(START_KEY, Square::D2, Square::D4, 0, 7),
            entry(u64::MAX, Square::H2, Square::H3, 0, 99),
        ];
        assert_eq!(choice(&entries, &Chess::default()).unwrap(), "d4");
        assert_eq!(choice(&[entry(START_KEY, Square::G2, Square::G4, 0, 0)], &Chess::default()), None);
    }

    #[test]
    fn castling_and_promotion_are_decoded() {
        let chess = chess("4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1");
        let read =
            |from, to, role| choice(&[entry(position_key(&chess), from, to, role, 1)], &chess).unwrap();
        assert_eq!(read(Square::E1, Square::H1, 0), "O-O");
        assert_eq!(read(Square::E1, Square::C1, 0), "O-O-O");
        assert_eq!(read(Square::B7, Square::B8, 1), "b8=N");
    }

    #[test]
    fn the_key_counts_an_unplayable_en_passant() {
        let position = game("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1", "d5");
        assert_eq!(position_key(position.chess()), 0xa2c0_9172_c783_e34a);
        assert_eq!(position_key(&chess(&position.to_string())), 0xbe59_4fa1_fb3b_73eb);
    }

    #[test]
    fn a_missing_or_damaged_book_is_refused() {
        let damage = |bytes| Book::from_bytes(bytes).unwrap_err();
        let with_key = |key| entry(key, Square::E2, Square::E4, 0, 1);
        assert_eq!(damage(Vec::new()), Damage::Empty);
        assert_eq!(damage(vec![0; 17]), Damage::PartialEntry(17));
        assert_eq!(damage([with_key(2), with_key(1)].concat()), Damage::Unsorted(2));
        let error = Book::open(Path::new("absent.bin")).unwrap_err().to_string();
        assert!(error.starts_with("cannot read the book absent.bin: "), "{error}");
    }

    #[test]
    #[ignore = "needs ../shared/data/books"]
    fn a_published_book_is_read() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/books/performance.bin");
        let start = Chess::default();
        assert_eq!(san(&start, Book::open(&path).unwrap().best_move(&start).unwrap()), "e4");
    }
}
