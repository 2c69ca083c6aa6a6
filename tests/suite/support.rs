//! What the tests share: running the command, and reading its JSON.

use std::io::{BufRead as _, BufReader, Write as _};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// Ra8 is mate.
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
/// Win at Chess, 1: Qg6 mates in two.
pub const WAC_001: &str = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/// Nc7+ wins the rook.
pub const KNIGHT_FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const CHECKMATED: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";

pub fn wherefore(arguments: &[&str]) -> Command {
    let mut command = cargo_bin_cmd!("wherefore");
    command.args(arguments);
    command
}

pub fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

pub fn objects(run: &Assert) -> Vec<Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The JSON result of `solve` for one position.
pub fn solved(fen: &str, flags: &[&str]) -> Value {
    objects(&wherefore(&["solve", fen, "--format", "json"]).args(flags).assert().success()).remove(0)
}

/// The position after some moves from the initial one.
pub fn after(moves: &str) -> wherefore::Position {
    let mut position = wherefore::Position::default();
    moves.split_whitespace().for_each(|san| position.play(san).unwrap());
    position
}

/// A file of the test data, which only ignored tests may use.
pub fn shared(name: &str) -> String {
    utf8(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name))
}

pub fn utf8(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}

/// A folder for a test's own files, which goes when it is dropped.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and gives its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        utf8(&self.path(name))
    }
}

#[track_caller]
pub fn assert_contains(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

/// The running command, to talk to a line at a time. It is ended when dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// Far longer than any answer takes: it only turns a hang into a failure.
    const PATIENCE: Duration = Duration::from_secs(120);

    pub fn start(arguments: &[&str]) -> Self {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wherefore"));
        command.args(arguments);
        Self::spawn(command)
    }

    pub fn spawn(mut command: std::process::Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The most memory that it has held so far.
    #[cfg(target_os = "linux")]
    pub fn peak_mebibytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kibibytes.unwrap().trim().parse::<u64>().unwrap() >> 10
    }

    /// Sends a signal such as `INT`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).assert().success();
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(Self::PATIENCE).expect("another line of output")
    }

    /// Waits for it to end by itself, with its input still open and no further output.
    pub fn exit_status(&mut self) -> Option<i32> {
        assert_eq!(self.lines.recv_timeout(Self::PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
        self.child.wait().unwrap().code()
    }

    /// The output up to and including the next line that starts with `last`.
    pub fn until(&mut self, last: &str) -> String {
        let mut text = String::new();
        loop {
            let line = self.line();
            text = text + &line + "\n";
            if line.starts_with(last) {
                return text;
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
