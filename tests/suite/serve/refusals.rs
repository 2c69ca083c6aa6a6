//! What the server will not do, and how it says so.

use serde_json::json;

use super::{ENDLESS, Response, Server, send};
use crate::support::{MATE_IN_ONE, START, assert_contains, stderr, wherefore};

#[track_caller]
fn assert_refused(response: &Response, status: u16, words: &str) {
    assert_eq!((response.status, &response.json()["status"]), (status, &json!("error")), "{}", response.body);
    assert_contains(response.json()["error"].as_str().unwrap(), words);
}

#[test]
fn a_foreign_host_or_origin_is_refused_unless_it_was_allowed() {
    let server = Server::start(&["--allow-host=club.test", "--allow-origin=https://puzzles.test/"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let get = |headers: &str| server.call(&format!("GET / HTTP/1.1\r\n{headers}"), b"");
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", ""] {
        assert_refused(&get(&format!("Host: {host}")), 403, "--allow-host");
    }
    for origin in ["https://other.test", "null", "http://127.0.0.1:1", "http://puzzles.test"] {
        assert_refused(&get(&format!("Origin: {origin}")), 403, "--allow-origin");
    }
    for headers in ["Host: localhost:9\r\nOrigin: http://localhost:9", "Host: [::1]", "Host: CLUB.test:80"] {
        let response = get(headers);
        assert!(response.status == 200 && !response.head.contains("access-control"), "{headers}");
    }
    let preflight = server.call("OPTIONS /api/solve HTTP/1.1\r\nOrigin: https://puzzles.test", b"");
    assert_eq!(preflight.status, 200);
    assert_contains(&preflight.head, "access-control-allow-origin: https://puzzles.test\r\n");
}

#[test]
fn an_allowed_origin_may_name_its_default_port() {
    let origins = ["https://a.test:443", "HTTP://b.test:80", "https://c.test:80"];
    let flags = origins.map(|origin| format!("--allow-origin={origin}"));
    let server = Server::start(&flags.each_ref().map(String::as_str));
    let status = |origin| server.call(&format!("GET / HTTP/1.1\r\nOrigin: {origin}"), b"").status;
    let sent = ["https://a.test", "http://b.test", "https://c.test:80", "https://c.test"];
    assert_eq!(sent.map(status), [200, 200, 200, 403]);
}

#[test]
fn no_file_is_served_or_read() {
    let server = Server::start(&[]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/app/main.js", "/api/"] {
        assert_refused(&server.call(&format!("GET {path} HTTP/1.1"), b""), 404, "there is nothing at");
    }
    assert_refused(&server.post("solve", &json!({"fen": "plans/composed.epd"})), 400, "is not a position");
    for field in ["patterns", "engine"] {
        assert_refused(
            &server.post("solve", &json!({"fen": START, field: "patterns"})),
            400,
            "unknown field",
        );
    }
}

#[test]
fn a_bad_request_is_told_its_fault() {
    let server = Server::start(&["--max-nodes=1000"]);
    for (endpoint, request, words) in [
        ("solve", json!({}), "no `fen`"),
        ("solve", json!("text"), "expected an object"),
        ("solve", json!({"fen": "8/8/8/8/8/8/8/8 w - -"}), "king is missing"),
        ("solve", json!({"fen": START, "nodes": 1001}), "give 1 to 1000"),
        ("solve", json!({"fen": START, "millis": 30_001}), "give 1 to 30000"),
        ("solve", json!({"fen": START, "moves": vec!["e4"; 1001]}), "over 1000 half-moves"),
        ("solve", json!({"fen": START, "rules": " ".repeat(70_000)}), "over 64 KiB"),
        ("solve", json!({"fen": START, "rules": "plan {"}), "editor:1"),
        ("why", json!({"fen": START, "move": "e5"}), "not a legal move"),
        ("hint", json!({"fen": START, "level": 0}), "give 1 to 4"),
        ("solve", json!({"fen": START, "at": 1}), "send `pgn`"),
        ("solve", json!({"pgn": "1. e4 *", "at": 9}), "no move 9"),
        ("solve", json!({"pgn": "1. e4 *", "at": "soon"}), "write 12 for"),
        ("why", json!({"pgn": "1. e4 *"}), "no `move`"),
        ("annotate", json!({"fen": START}), "no game"),
        ("annotate", json!({"pgn": "1. e4 *\n\n1. d4 *"}), "several games"),
    ] {
        assert_refused(&server.post(endpoint, &request), 400, words);
    }
    assert_refused(&server.call("POST /api/read HTTP/1.1", &[0x28, 0xb5, 0x2f, 0xfd, 0]), 400, "unpack it");
    assert_refused(&server.call("GET /api/solve HTTP/1.1", b""), 405, "POST");
    assert_refused(&server.call("POST / HTTP/1.1", b""), 405, "GET");
}

#[test]
fn a_large_body_is_refused_whether_or_not_it_states_its_size() {
    let (server, body) = (Server::start(&[]), " ".repeat(3 << 20));
    assert_refused(&server.call("POST /api/solve HTTP/1.1", body.as_bytes()), 413, "over 2 MiB");
    let chunks = format!("{:x}\r\n{body}\r\n0\r\n\r\n", body.len());
    let head = "POST /api/solve HTTP/1.1\r\nTransfer-Encoding: chunked";
    assert_refused(&server.call(head, chunks.as_bytes()), 413, "over 2 MiB");
}

#[test]
fn a_request_that_is_slow_to_arrive_or_has_a_huge_head_is_ended() {
    use std::io::{Read as _, Write as _};

    let server = Server::start(&[]);
    let mut silent = std::net::TcpStream::connect(&server.address).unwrap();
    silent.set_read_timeout(Some(super::PATIENCE)).unwrap();
    silent.write_all(b"GET / HT").unwrap();
    let unfinished = send(&server.address, "POST /api/solve HTTP/1.1\r\nTransfer-Encoding: chunked", b"");
    assert_refused(&Response::read(&unfinished), 408, "did not arrive");
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
    assert_eq!(server.call(&format!("GET / HTTP/1.1\r\nCookie: {}", "x".repeat(70_000)), b"").status, 431);
}

#[test]
fn at_the_time_limit_solve_gives_what_it_has_and_a_verdict_is_withheld() {
    let server = Server::start(&["--max-time=0s"]);
    assert_eq!(server.answer("solve", &json!({"fen": ENDLESS}))["stop"], "interrupted");
    assert_refused(&server.post("why", &json!({"fen": START, "move": "e4"})), 422, "--max-time");
}

#[test]
fn a_full_server_refuses_until_a_client_goes_and_its_work_stops() {
    let limits = ["--jobs=1", "--max-requests=2", "--max-time=600m", "--max-nodes=1000000000000"];
    let server = Server::start(&limits);
    let request = json!({"fen": ENDLESS, "goal": "mate", "nodes": 1_000_000_000_000_u64}).to_string();
    let start = || send(&server.address, "POST /api/solve HTTP/1.1", request.as_bytes());

    let working = start();
    server.wait_for_requests(1);
    assert_eq!(server.post("position", &json!({"fen": START})).status, 200, "the board waits for no search");
    let waiting = start();
    server.wait_for_requests(2);
    let refused = server.post("solve", &json!({"fen": MATE_IN_ONE}));
    assert_refused(&refused, 503, "try again");
    assert_contains(&refused.head, "retry-after: 1");

    drop((working, waiting));
    server.wait_for_requests(0);
    assert_eq!(server.answer("solve", &json!({"fen": MATE_IN_ONE}))["san"], "Ra8#");
}

#[test]
fn what_is_told_of_a_rule_with_very_many_matches_is_capped() {
    let server = Server::start(&[]);
    let text = |rules: &str| {
        let answer = server.answer("patterns", &json!({"fen": START, "moves": ["Nf3"], "rules": rules}));
        answer["matches"][0]["text"].as_str().expect("a match").to_owned()
    };
    let many = |most| {
        text(&format!(
            "group bootstrap\npattern Many(a: Number, b: Number) {{ a in 1..900, b in 1..{most} }}"
        ))
    };
    assert_contains(&many(500), "holds in over 10000 ways");
    assert!(many(1).ends_with("(100, 1)\n  and 800 more"), "{}", many(1));
    let slow =
        "group Themes\ntheme slow weight 9 { a in 1..900, b in 1..1000, count(attackers(rank(a - b))) > 40 }";
    assert_contains(&text(slow), "of over 10000 ways");
    #[cfg(target_os = "linux")]
    assert!(server.process.peak_mebibytes() < 100, "{} MiB", server.process.peak_mebibytes());
}

#[test]
fn a_port_that_is_taken_is_an_error_with_advice() {
    let server = Server::start(&[]);
    let port = server.address.split(':').nth(1).unwrap();
    assert_contains(
        &stderr(&wherefore(&["serve", "--port", port]).assert().code(2)),
        "choose another with --port",
    );
}
