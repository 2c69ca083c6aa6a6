use std::fs;
use std::io::Write as _;
use std::sync::atomic::AtomicUsize;
use std::sync::{Condvar, Mutex};

use clap::Parser;
use tempfile::TempDir;

use super::*;
use crate::input::Record;

#[derive(Parser)]
struct Call {
    #[command(flatten)]
    batch: BatchArgs,
}

/// A folder with the suite `in`, whose ids count from 0, and the output `out` of an earlier run.
struct Folder(TempDir);

impl Folder {
    fn with_records(count: usize) -> Self {
        let folder = Self(TempDir::new().unwrap());
        let suite: String = (0..count).map(|id| format!("k7/8/8/8/8/8/8/K7 w - - id {id};\n")).collect();
        fs::write(folder.path("in"), suite).unwrap();
        fs::write(folder.path("out"), "old").unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn open(&self, output: &str, flags: &str) -> Result<Batch, Failure> {
        let files = ["test".into(), self.path("in"), "--output".into(), self.path(output)];
        Batch::open(
            &Call::parse_from(files.into_iter().chain(flags.split_whitespace().map(PathBuf::from))).batch,
            Vec::new(),
        )
    }

    fn ids(&self, flags: &str) -> String {
        echo(self.open("out", flags).unwrap(), |_| {}).unwrap();
        self.read("out")
    }
}

/// Writes each record's id, after showing it to `visit`.
fn echo(mut batch: Batch, visit: impl Fn(&str) + Sync) -> Result<Status, Failure> {
    let work = |(): &mut (), record: Result<Record, Refusal>, bytes: &mut Vec<u8>| {
        let id = record.map_or("refused".into(), |record| record.id.unwrap());
        visit(&id);
        write!(bytes, "{id} ").unwrap();
    };
    batch.run(|| (), work, |(), _| {})?;
    batch.finish()
}

#[test]
fn results_and_tally_keep_input_order_and_state_is_reused() {
    let folder = Folder::with_records(5000);
    let ids: String = (0..5000).map(|id| format!("{id} ")).collect();
    for jobs in [1, 4] {
        let mut batch = folder.open("out", &format!("--jobs {jobs}")).unwrap();
        let states = AtomicUsize::new(0);
        batch.write(b"<").unwrap();
        let new_state = || states.fetch_add(1, Ordering::Relaxed);
        let work =
            |_: &mut usize, record: Result<Record, Refusal>, _: &mut Vec<u8>| record.unwrap().id.unwrap();
        batch.run(new_state, work, |id, bytes| write!(bytes, "{id} ").unwrap()).unwrap();
        batch.write(b">").unwrap();
        assert_eq!(batch.finish().unwrap(), Status::Success);
        assert_eq!(folder.read("out"), format!("<{ids}>"));
        assert!(states.into_inner() <= jobs);
    }
}

#[test]
fn a_slow_record_holds_up_no_other() {
    let folder = Folder::with_records(1000);
    let (last_done, changed) = (Mutex::new(false), Condvar::new());
    let first_waits_for_last = |id: &str| match id {
        "0" => {
            let waited =
                changed.wait_timeout_while(last_done.lock().unwrap(), Duration::from_secs(60), |done| !*done);
            assert!(*waited.unwrap().0, "the other worker stopped");
        }
        "999" => {
            *last_done.lock().unwrap() = true;
            changed.notify_all();
        }
        _ => {}
    };
    echo(folder.open("out", "--jobs 2").unwrap(), first_waits_for_last).unwrap();
    assert!(folder.read("out").starts_with("0 1 2 "));
}

#[test]
fn work_runs_only_so_far_ahead_of_the_output_and_ends_with_it() {
    let begun = AtomicUsize::new(0);
    let new_worker = || |_| begun.fetch_add(1, Ordering::Relaxed);
    let stall = |_unread| {
        while begun.load(Ordering::Relaxed) < 2 * ordered::AHEAD {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_millis(20));
        Err(Failure::ClosedPipe)
    };
    assert!(matches!(ordered::map(2, 0_u64.., new_worker, stall), Err(Failure::ClosedPipe)));
    assert_eq!(begun.into_inner(), 2 * ordered::AHEAD);
}

#[test]
fn shards_divide_what_skip_and_first_choose() {
    let folder = Folder::with_records(10);
    assert_eq!(folder.ids("--skip 3 --first 5"), "3 4 5 6 7 ");
    assert_eq!(folder.ids("--skip 3 --first 5 --shard 1/2"), "4 6 ");
    assert_eq!(folder.ids("--skip 3 --first 5 --shard 2/2"), "3 5 7 ");
    for shard in ["0/2", "3/2", "1/0", "2"] {
        assert!(Call::try_parse_from(["test", "--shard", shard]).is_err(), "{shard}");
    }
    assert!(!folder.open("out", "").unwrap().is_single());
    assert!(folder.open("out", "--skip 9").unwrap().is_single());
}

#[test]
fn a_refusal_sets_the_status_and_the_rest_run() {
    let folder = Folder::with_records(1);
    fs::write(folder.path("in"), format!("8/8/8/8/8/8/8/8 w - -\n{}", folder.read("in"))).unwrap();
    assert_eq!(echo(folder.open("out", "").unwrap(), |_| {}).unwrap(), Status::Faults);
    assert_eq!(folder.read("out"), "refused 0 ");
}

#[test]
fn an_interrupted_run_keeps_both_outputs_and_says_how_to_resume() {
    let folder = Folder::with_records(10);
    let mut batch = folder.open("out", "--jobs 2 --skip 1 --first 8").unwrap();
    let interrupted = batch.interrupted.clone();
    let work = |(): &mut (), record: Result<Record, Refusal>, _: &mut Vec<u8>| record.unwrap().id.unwrap();
    let tally = |id: String, bytes: &mut Vec<u8>| {
        write!(bytes, "{id} ").unwrap();
        interrupted.store(id == "3", Ordering::Relaxed);
    };
    batch.run(|| (), work, tally).unwrap();
    let failure = batch.finish().unwrap_err();
    assert_eq!(failure.to_string(), "interrupted; resume with `--skip 4 --first 5`");
    assert_eq!([folder.read("out"), folder.read("out.1.partial")], ["old", "1 2 3 "]);
    assert_eq!(folder.ids("--skip 4 --first 5"), "4 5 6 7 8 ");
    assert_eq!(folder.read("out.1.partial"), "1 2 3 ");
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = Folder::with_records(0);
    fs::write(folder.path("in"), "no chess here").unwrap();
    assert!(matches!(echo(folder.open("out", "").unwrap(), |_| {}), Err(Failure::Input(_))));
    assert_eq!((folder.read("out"), fs::read_dir(folder.path("")).unwrap().count()), ("old".into(), 2));
}

#[test]
fn the_output_is_never_an_input_under_any_name() {
    let folder = Folder::with_records(1);
    fs::hard_link(folder.path("in"), folder.path("link")).unwrap();
    for name in ["in", "./in", "link"] {
        assert!(matches!(folder.open(name, ""), Err(Failure::OutputIsInput(_))), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for flags in ["--jobs 1", "--jobs 2"] {
        let folder = Folder::with_records(10);
        let failure = echo(folder.open("/dev/full", flags).unwrap(), |_| {}).unwrap_err();
        assert!(failure.to_string().contains("No space left"), "{failure}");
    }
}

#[test]
#[should_panic = "left != right"]
fn a_panic_in_a_worker_ends_the_run() {
    let folder = Folder::with_records(100);
    let _ = echo(folder.open("out", "--jobs 2").unwrap(), |id| assert_ne!(id, "50"));
}

#[test]
fn an_argument_is_a_record_or_a_path() {
    let classify = |text: &str| Input::from_argument(text.as_ref());
    for record in
        ["k7/8/8/8/8/8/8/K7 w - -", "startpos", "8/8/8 w - -", "lichess.org/analysis/k7/8/8/8/8/8/8/K7_w"]
    {
        assert!(matches!(classify(record), Ok(Input::Text(_))), "{record}");
    }
    let complaint = |text| classify(text).unwrap_err().to_string();
    assert!(complaint("my/suites/of/2024/best/wac.epd").contains("neither a file nor a FEN"));
    assert!(complaint(env!("CARGO_MANIFEST_DIR")).contains("is a folder"));
}
