//! `wherefore lsp`, through the protocol and through an editor.

use std::fs;
use std::io::BufReader;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_contains, stderr, wherefore};

const FILE: &str = "file:///nowhere/mine.pat";
const RULES: &str = "group bootstrap
/// Their men that [nothing] defends.
define strays = them - attacks(them)
pattern Prey(man: ManSq) {
    man in strays
    some { near in around(man) & us, near.rank > 1 }
}
plan Hunt cost 9 { Prey(near), m in captures to near, play m, otherwise: TryToWin(Hunt) }
";

/// The running server, which is ended when dropped.
struct Server {
    child: Child,
    messages: Receiver<Message>,
    version: i32,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wherefore"));
        let mut child =
            command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).unwrap())
                .try_for_each(|message| sender.send(message))
        });
        let mut server = Self { child, messages, version: 0 };
        server.ask("initialize", json!({"capabilities": {}})).unwrap();
        server.tell("initialized", json!({}));
        server
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.child.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn next(&self) -> Message {
        self.messages.recv_timeout(Duration::from_secs(120)).expect("another message")
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.child.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            if let Message::Response(response) = self.next() {
                return response.response_result;
            }
        }
    }

    /// Opens a file afresh, and gives its faults.
    fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.version += 1;
        let document = json!({"uri": uri, "languageId": "wherefore", "version": self.version, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
        loop {
            if let Message::Notification(told) = self.next()
                && told.params["version"] == self.version
            {
                return told.params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    fn at(&mut self, method: &str, line: usize, character: usize) -> Value {
        let params =
            json!({"textDocument": {"uri": FILE}, "position": {"line": line, "character": character}});
        self.ask(&format!("textDocument/{method}"), params).unwrap()
    }

    /// Asks at the start of the last `word` of a line of [`RULES`].
    fn at_word(&mut self, method: &str, line: usize, word: &str) -> Value {
        self.at(method, line, RULES.lines().nth(line).unwrap().rfind(word).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn errors_warnings_and_failed_examples_have_their_places() {
    let mut server = Server::start(&["--no-built-in"]);
    assert_eq!(server.open(FILE, RULES), [Value::Null; 0]);
    let mut fault = |old, new| {
        let found = server.open(FILE, &RULES.replace(old, new)).remove(0);
        (
            found["range"]["start"]["line"].as_u64().unwrap(),
            found["severity"].as_u64().unwrap(),
            found["message"].to_string(),
        )
    };
    let (line, severity, message) = fault("in strays", "in stray");
    assert_eq!((line, severity), (4, 1));
    assert_contains(&message, "help: did you mean `strays`?");
    assert!(matches!(fault("in strays", "in strays, let idle = 1"), (4, 2, _)));
    let (line, _, message) = fault("> 1 }", "> 1 }\nexample \"4k3/8/8/8/8/8/8/4K3 w - -\" matches (e8)");
    assert_eq!(line, 6);
    assert_contains(&message, "Prey");
}

#[test]
fn a_name_leads_to_what_it_means_in_its_own_scope() {
    let mut server = Server::start(&["--no-built-in"]);
    server.open(FILE, RULES);
    let places = [(4, "strays"), (5, "man"), (5, "near"), (7, "near"), (7, "Prey"), (7, "Hunt")];
    let starts = places.map(|(line, word)| {
        let start = &server.at_word("definition", line, word)[0]["range"]["start"];
        (start["line"].as_u64().unwrap(), start["character"].as_u64().unwrap())
    });
    assert_eq!(starts, [(2, 7), (3, 13), (5, 11), (7, 24), (3, 8), (7, 5)]);

    let mut hover =
        |line, word| server.at_word("hover", line, word)["contents"]["value"].as_str().map(str::to_owned);
    assert_eq!(
        hover(4, "strays").unwrap(),
        "```wherefore\ndefine strays\n```\n\nTheir men that \\[nothing] defends."
    );
    assert_contains(&hover(2, "attacks").unwrap(), "The squares that those pieces attack");
    assert_contains(&hover(5, "rank").unwrap(), "Square.rank: Number");
    assert_contains(&hover(5, "some").unwrap(), "Whether the conditions can be met");
    assert_eq!(hover(1, "men"), None);
}

#[test]
fn completion_works_in_a_rule_that_does_not_parse() {
    let mut server = Server::start(&["--no-built-in"]);
    let mut labels = |typed: &str| {
        server.open(FILE, &format!("{RULES}{typed}"));
        let items = server.at("completion", 8, typed.len()).as_array().cloned().unwrap_or_default();
        Vec::from_iter(items.iter().map(|item| item["label"].as_str().unwrap().to_owned()))
    };
    let all = labels("plan Chase cost 5 { Prey(quarry), any(qu");
    assert_eq!(all[0], "quarry");
    assert!(
        ["strays", "Prey", "queens", "after"].iter().all(|name| all.contains(&name.to_string())),
        "{all:?}"
    );
    assert!(!["near", "Hunt", "victim"].iter().any(|name| all.contains(&name.to_string())), "{all:?}");
    assert_eq!(labels("pattern P(a: ")[0], "Truth");
    assert_eq!(labels("weights "), ["Hunt"]);
    assert_eq!(labels("// any"), [""; 0]);
}

#[test]
fn files_of_the_flags_are_read_from_the_editor_where_they_are_open() {
    let scratch = Scratch::new();
    let words = scratch.file("words.pat", "define prize = queens");
    let (uri, user) = (format!("file:///{}", words.trim_start_matches('/')), "define best = prize & them");
    let mut server = Server::start(&["--no-built-in", "--patterns", &words]);
    assert_eq!(server.open(FILE, user), [Value::Null; 0]);
    assert!(server.at("definition", 0, 15)[0]["uri"].as_str().unwrap().ends_with("/words.pat"));
    server.open(&uri, "define prize = queen(");
    assert_contains(server.open(FILE, user)[0]["message"].as_str().unwrap(), "words.pat:1: ");
    server.tell("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    assert_eq!(server.open(FILE, user), [Value::Null; 0]);
}

#[test]
fn nothing_that_an_editor_may_send_ends_the_server() {
    let mut server = Server::start(&["--no-built-in"]);
    assert_eq!(server.at("hover", 0, 0), Value::Null);
    assert_eq!(server.ask("textDocument/hover", json!(3)).unwrap_err().code, -32602);
    assert_eq!(server.ask("textDocument/rename", json!({})).unwrap_err().code, -32601);
    server.tell("textDocument/didChange", json!({"textDocument": 1}));
    for text in
        ["", "\u{feff}define a = b", "extend\rplan \"𝕏\r\n.é{ ///", "group G\npattern P(a: Mov) { a in"]
    {
        server.open(FILE, text);
        for (line, column) in (0..4).flat_map(|line| (0..26).map(move |column| (line, column))) {
            for method in ["hover", "completion", "definition"] {
                server.at(method, line, column);
            }
        }
    }
    let formatting = json!({"textDocument": {"uri": FILE}, "options": {"tabSize": 4, "insertSpaces": true}});
    assert_eq!(server.ask("textDocument/formatting", formatting).unwrap(), Value::Null);
    server.ask("shutdown", Value::Null).unwrap();
    server.tell("exit", Value::Null);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_file_is_one_file_however_its_uri_is_written() {
    let scratch = Scratch::new();
    let (text, path) = ("define prize = queens", scratch.file("words.pat", "define prize = queens"));
    let mut server = Server::start(&["--no-built-in", "--patterns", &path]);
    for start in ["file:/", "file:///", "FILE://localhost/"] {
        let uri = format!("{start}{}", path.trim_start_matches('/'));
        assert_eq!(server.open(&uri, text), [Value::Null; 0], "{uri}");
    }
}

#[test]
fn a_request_after_shutdown_is_refused_and_the_exit_is_clean() {
    let mut server = Server::start(&["--no-built-in"]);
    server.ask("shutdown", Value::Null).unwrap();
    server.tell("textDocument/didSave", json!({}));
    assert_eq!(server.ask("textDocument/hover", json!({})).unwrap_err().code, -32600);
    server.tell("exit", Value::Null);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_message_past_a_limit_is_an_error_that_names_it() {
    for (input, limit) in
        [("Content-Length: 99999999999\r\n\r\n".into(), "64 MiB"), ("x".repeat(5000), "4 KiB")]
    {
        assert_contains(&stderr(&wherefore(&["lsp"]).write_stdin(input).assert().code(2)), limit);
    }
}

#[test]
fn a_call_that_is_not_an_editors_is_refused() {
    assert_contains(
        &stderr(&wherefore(&["lsp"]).write_stdin("hello\n").assert().code(2)),
        "for an editor to start",
    );
    assert_contains(&stderr(&wherefore(&["lsp", "--patterns=gone"]).assert().code(2)), "cannot read gone");
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_drives_the_server() {
    let scratch = Scratch::new();
    let file = scratch.file("my rules.pat", "");
    fs::copy("tests/edit_in_neovim.lua", scratch.path("edit.lua")).unwrap();
    assert_cmd::Command::new("nvim")
        .args(["--headless", "--clean", "-n", "-c", "luafile edit.lua", &file])
        .current_dir(scratch.path(""))
        .env("WHEREFORE", env!("CARGO_BIN_EXE_wherefore"))
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, scratch.path("cache"))))
        .assert()
        .success();
    let edited = fs::read_to_string(file).unwrap();
    assert_contains(
        &edited,
        "{\n    Fork(leap, _, _)\n    say \"𝕏\", leap.from in knights\n    play leap\n}\n",
    );
}
