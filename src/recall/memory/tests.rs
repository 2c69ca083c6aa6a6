use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread};

use shakmaty::{CastlingMode, EnPassantMode};
use tempfile::TempDir;

use super::*;
use crate::search::testing::{chess, legal, random_positions, san};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const SMALL: usize = 64;

/// The contents of the format 1 fixture: position, move and effort.
const FIXTURE: [(&str, &str, u64); 4] = [
    ("2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1", "Qg6", 16),
    ("r3k3/1R6/8/8/8/8/8/3K4 b q - 0 40", "O-O-O", 1000),
    ("8/8/6pp/6pk/6Pp/7P/7K/8 b - g3 0 5", "hxg3", 31),
    ("8/5P1k/5K2/8/8/8/8/8 w - - 0 60", "f8=R", 100_000),
];

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("memory");
    (folder, path)
}

fn noted(notes: &[(&str, &str, u64)]) -> Mementos {
    let mut mementos = Mementos::default();
    for &(fen, best, effort) in notes {
        mementos.note(&chess(fen), legal(&chess(fen), best), effort);
    }
    mementos
}

fn memory_of(mementos: Mementos) -> Memory {
    let mut slots = Slots::free(SMALL);
    mementos.0.into_iter().for_each(|memento| slots.insert(memento));
    Memory { path: Default::default(), slots }
}

fn recalled(memory: &Memory, fen: &str) -> Option<String> {
    memory.recall(&chess(fen)).map(|best| san(&chess(fen), best))
}

fn with_key(key: u64) -> Mementos {
    Mementos(vec![Memento { key, best: PackedMove(1), level: 9, depth: 0 }])
}

#[test]
fn a_missing_file_is_empty_and_the_first_save_makes_48_mebibytes() {
    let (folder, path) = scratch();
    let before = Memory::open(&path).unwrap();
    noted(&[(BACK_RANK, "Ra8", 16)]).save(&path).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().len(), 16 + (48 << 20));
    assert_eq!(recalled(&before, BACK_RANK), None);
    assert_eq!(recalled(&Memory::open(&path).unwrap(), BACK_RANK).unwrap(), "Ra8");
    assert!(matches!(Memory::open(folder.path().join("no/memory")).unwrap_err().trouble, Trouble::NoFolder));
}

#[test]
fn cheap_moves_are_not_kept_and_illegal_ones_not_recalled() {
    assert_eq!(recalled(&memory_of(noted(&[(BACK_RANK, "Ra8", 15)])), BACK_RANK), None);
    let mut wrong = Mementos::default();
    wrong.note(&chess(BACK_RANK), legal(&Chess::default(), "e4"), 99);
    assert_eq!(recalled(&memory_of(wrong), BACK_RANK), None);
}

#[test]
fn files_mirror_only_without_castling_rights() {
    let memory = memory_of(noted(&[FIXTURE[2], ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "Ra7", 99)]));
    assert_eq!(recalled(&memory, "8/8/pp6/kp6/pP6/P7/K7/8 b - b3 0 5").unwrap(), "axb3");
    assert_eq!(recalled(&memory, "8/k7/p7/Pp6/KP6/PP6/8/8 w - b6 0 5").unwrap(), "axb6");
    assert_eq!(recalled(&memory, "r3k3/8/8/8/8/8/8/4K3 b q - 0 1").unwrap(), "Ra2");
    assert_eq!(recalled(&memory, "3k4/8/8/8/8/8/8/3K3R w H - 0 1"), None);
    assert_eq!(recalled(&memory, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"), None);
}

#[test]
fn every_move_survives_the_exchange_of_colours() {
    for position in random_positions().take(50) {
        let setup = position.chess().to_setup(EnPassantMode::Legal);
        let exchanged: Chess = setup.into_mirrored().position(CastlingMode::Standard).unwrap();
        for best in position.chess().legal_moves() {
            let mut mementos = Mementos::default();
            mementos.note(position.chess(), best, 99);
            let memory = memory_of(mementos);
            assert_eq!(memory.recall(position.chess()), Some(best));
            assert_eq!(memory.recall(&exchanged), Some(best.to_mirrored()));
        }
    }
}

#[test]
fn the_order_of_notes_makes_no_difference_to_the_file() {
    let mut forwards = noted(&[(BACK_RANK, "Ra8", 1 << 20), (BACK_RANK, "Ra7", 1 << 20)]);
    for (position, effort) in random_positions().zip(16..200) {
        forwards.note(position.chess(), position.chess().legal_moves()[0], effort);
    }
    let backwards = Mementos(forwards.0.iter().rev().copied().collect());
    let [first, second] = [forwards, backwards].map(|mementos| {
        let (_folder, path) = scratch();
        mementos.save_sized(&path, SMALL).unwrap();
        fs::read(path).unwrap()
    });
    assert_eq!(first, second);
}

#[test]
fn a_file_that_is_not_ours_or_not_whole_is_refused_and_untouched() {
    let ours = fs::read(fixture_path()).unwrap();
    let later_format = [&ours[..8], &[2], &ours[9..]].concat();
    let cases: [(&[u8], &str); 4] = [
        (b"", "was not written by wherefore"),
        (b"1. e4 e5 2. Nf3 Nc6 3. Bb5 *", "was not written by wherefore"),
        (&later_format, "has format 2"),
        (&ours[..100], "is damaged"),
    ];
    for (bytes, complaint) in cases {
        let (folder, path) = scratch();
        fs::write(&path, bytes).unwrap();
        assert!(Memory::open(&path).unwrap_err().to_string().contains(complaint));
        assert!(with_key(1).save(&path).unwrap_err().to_string().contains(complaint));
        assert_eq!(fs::read(&path).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

fn fixture_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/memory-format-1.bin")
}

/// Users have files like the fixture. If this fails, mend the code and leave the fixture alone.
#[test]
fn a_file_of_format_1_still_opens() {
    let memory = Memory::open(fixture_path()).unwrap();
    for (fen, best, _) in FIXTURE {
        assert_eq!(recalled(&memory, fen).as_deref(), Some(best));
    }
    let (_folder, path) = scratch();
    noted(&FIXTURE).save_sized(&path, SMALL).unwrap();
    assert_eq!(fs::read(path).unwrap(), fs::read(fixture_path()).unwrap());
}

const WRITER_FILE: &str = "WHEREFORE_TEST_WRITER_FILE";
const WRITER_FIRST_KEY: &str = "WHEREFORE_TEST_WRITER_FIRST_KEY";
const SAVES: u64 = 25;

/// Runs the current test again in a new process, where it [acts as a writer](acted_as_writer).
fn spawn_writer(path: &Path, first_key: u64) -> Child {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env(WRITER_FILE, path)
        .env(WRITER_FIRST_KEY, first_key.to_string())
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

/// In a spawned process, saves one new key after another.
fn acted_as_writer() -> bool {
    let Some(path) = env::var_os(WRITER_FILE) else { return false };
    let first: u64 = env::var(WRITER_FIRST_KEY).unwrap().parse().unwrap();
    (first..first + SAVES).for_each(|key| with_key(key).save_sized(Path::new(&path), SMALL).unwrap());
    true
}

fn keys(path: &Path) -> Vec<u64> {
    Memory::open(path).unwrap().slots.mementos().map(|memento| memento.key).collect()
}

#[test]
fn two_processes_lose_none_of_each_others_work() {
    if acted_as_writer() {
        return;
    }
    let (_folder, path) = scratch();
    for mut writer in [spawn_writer(&path, 0), spawn_writer(&path, SAVES)] {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(keys(&path), Vec::from_iter(0..2 * SAVES));
}

#[test]
fn a_kill_during_a_save_loses_nothing_and_blocks_nobody() {
    if acted_as_writer() {
        return;
    }
    let (_folder, path) = scratch();
    let draft = file::beside(&path, file::DRAFT_SUFFIX);
    with_key(0).save_sized(&path, 1 << 19).unwrap();
    // A kill can come just after the rename, so go on until one has left a draft behind.
    let interrupted = (1..50).any(|round| {
        let before = keys(&path);
        let mut writer = spawn_writer(&path, round * SAVES);
        while !draft.exists() && writer.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        writer.kill().unwrap();
        writer.wait().unwrap();
        assert!(keys(&path).starts_with(&before));
        draft.exists()
    });
    assert!(interrupted);
    let survivors = keys(&path);
    with_key(9999).save(&path).unwrap();
    assert_eq!(keys(&path), [survivors, vec![9999]].concat());
    assert!(!draft.exists());
}
