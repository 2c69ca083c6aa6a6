//! Explanations, `wherefore why` and `wherefore hint`.

use std::collections::HashSet;

use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Color, Position as _, Square};

use crate::support::{
    CHECKMATED, KNIGHT_FORK, START, WAC_001, assert_contains, objects, shared, solved, stderr, stdout,
    wherefore,
};

const DEFLECTION: &str = "3r2k1/p4ppp/1q6/8/8/2R1P3/P3QPPP/6K1 b - - 0 29";
const POISONED_QUEEN: &str = "3r2k1/5ppp/8/8/q7/8/5PPP/R2R2K1 w - - 0 1";

/// Each position, how its explanation starts, and what else it must say.
const CLASSICS: [(&str, &str, &[&str]); 6] = [
    (WAC_001, "1.Qg6! mates in two.", &["threatens Qh7#", "1...fxg6, 2.Nxg6#", "the knight on f6 covers h7"]),
    (DEFLECTION, "29...Qb2! wins a rook.", &["deflects the queen", "30.Qxb2 allows 30...Rd1#"]),
    ("R7/P4k2/8/8/8/8/6K1/r7 w - - 0 1", "1.Rh8! wins a rook", &["a8=Q", "1...Rxa7", "2.Rh7+ skewers"]),
    (
        "r1bqkb1r/pppn1ppp/5n2/3N2B1/3P4/8/PP2PPPP/R2QKBNR b KQkq - 0 6",
        "6...Nxd5! wins a knight",
        &["7.Bxd8", "7...Bb4+ is an in-between move"],
    ),
    (
        "rnbqk1nr/ppp2ppp/8/4P3/1BP5/8/PP2KpPP/RN1Q1BNR b kq - 1 7",
        "7...fxg1=N+! wins",
        &["a knight arrives with check", "8...Bg4+ skewers"],
    ),
    ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "1.Ra6! mates in two.", &["zugzwang", "2.b7#", "2.Rxa7#"]),
];

fn explanation(result: &Value) -> &str {
    result["explanation"].as_str().unwrap()
}

fn why(fen: &str, play: &str) -> Value {
    objects(&wherefore(&["why", fen, play, "--format", "json", "--nodes", "8000"]).assert().success())
        .remove(0)
}

fn play(position: &Chess, word: &str) -> Option<Chess> {
    let san: SanPlus = word.parse().ok()?;
    let next = position.clone().play(san.san.to_move(position).ok()?).ok()?;
    let is_marked_right =
        word.ends_with('#') == next.is_checkmate() && (!word.ends_with('+') || next.is_check());
    is_marked_right.then_some(next)
}

fn successors(position: &Chess) -> Vec<Chess> {
    position.legal_moves().into_iter().map(|legal| position.clone().play(legal).unwrap()).collect()
}

/// Reads an explanation with a board at hand, as its reader would.
struct Proofreader {
    start: Chess,
    /// The position after the move that is being explained.
    after: Chess,
    /// Those that the moves of this sentence, or of a question before it, have led to.
    reached: Vec<Chess>,
    /// Moves without a number, which must be legal in some position of `seen`, or after a pass there.
    mentions: Vec<String>,
    seen: Vec<Chess>,
}

impl Proofreader {
    fn read(start: Chess, text: &str) -> Result<(), String> {
        let text = text.replace('\n', " ");
        let first = text.split([' ', '!']).next().and_then(|word| word.rsplit('.').next());
        let after = first.and_then(|word| play(&start, word)).ok_or("the first word is not a legal move")?;
        let seen = [vec![start.clone(), after.clone()], successors(&after)].concat();
        let mut reader = Self { start, after, reached: Vec::new(), mentions: Vec::new(), seen };
        let mut said = HashSet::new();
        for sentence in text.strip_suffix('.').ok_or("no full stop")?.split(". ") {
            if sentence.trim().is_empty() || sentence.contains(['{', '}']) || !said.insert(sentence) {
                return Err(format!("empty, unfilled or repeated: {sentence:?}"));
            }
            reader.sentence(sentence)?;
        }
        let passed = reader.seen.iter().filter_map(|position| position.clone().swap_turn().ok());
        let positions: Vec<_> = passed.chain(reader.seen.iter().cloned()).collect();
        match reader.mentions.iter().find(|word| positions.iter().all(|it| play(it, word).is_none())) {
            Some(word) => Err(format!("{word} is legal nowhere")),
            None => Ok(()),
        }
    }

    fn sentence(&mut self, sentence: &str) -> Result<(), String> {
        let is_of_any_reply =
            ["nything else", "ost other", "most replies", "Whatever"].iter().any(|it| sentence.contains(it));
        // A sentence may take up a line where the one before left it.
        let left = self.reached.last().cloned().filter(|_| sentence.starts_with("After "));
        if sentence.starts_with("The ") && !self.reached.is_empty() {
            // An aside is about the moves that have just been quoted.
            self.reached.push(self.start.clone());
        } else {
            self.reached = if is_of_any_reply { successors(&self.after) } else { left.into_iter().collect() };
        }
        let words: Vec<_> =
            sentence.split(' ').map(|word| word.trim_end_matches([',', ':', '!', '?'])).collect();
        // The positions after the word before, if that was a move of White's in a line.
        let mut line: Vec<Chess> = Vec::new();
        for (index, &word) in words.iter().enumerate() {
            let is_move = |word: &str| word.parse::<SanPlus>().is_ok();
            line = match word.split_once('.') {
                Some((number, rest)) => {
                    self.numbered(number, rest).ok_or(format!("{word} is not legal there"))?
                }
                None if is_move(word) && line.first().is_some_and(|it| it.turn() == Color::Black) => {
                    let next: Vec<_> = line.iter().filter_map(|position| play(position, word)).collect();
                    Some(next).filter(|next| !next.is_empty()).ok_or(format!("{word} does not follow"))?
                }
                None if index >= 2 && words[index - 1] == "on" => {
                    self.man(words[index - 2], word)?;
                    Vec::new()
                }
                None => {
                    self.mentions.extend((is_move(word) && word.len() > 2).then(|| word.to_owned()));
                    Vec::new()
                }
            };
            self.reached.extend(line.iter().cloned());
            self.seen.extend(line.iter().cloned());
        }
        Ok(())
    }

    fn numbered(&self, number: &str, rest: &str) -> Option<Vec<Chess>> {
        let (side, word) = rest.strip_prefix("..").map_or((Color::White, rest), |word| (Color::Black, word));
        let is_there = |it: &&Chess| it.turn() == side && it.fullmoves().to_string() == number;
        let positions = self.seen.iter().filter(is_there);
        Some(positions.filter_map(|position| play(position, word)).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    }

    fn man(&self, role: &str, square: &str) -> Result<(), String> {
        let is_role = ["pawn", "knight", "bishop", "rook", "queen", "king"].contains(&role);
        let Some(square) = square.parse::<Square>().ok().filter(|_| is_role) else { return Ok(()) };
        let is_there = |it: &Chess| {
            it.board().role_at(square).is_some_and(|found| format!("{found:?}").eq_ignore_ascii_case(role))
        };
        let is_true = if self.reached.is_empty() {
            is_there(&self.start) || is_there(&self.after)
        } else {
            self.reached.iter().any(is_there)
        };
        if is_true { Ok(()) } else { Err(format!("no {role} on {square}")) }
    }
}

fn proofread(fen: &str, text: &str) -> Result<(), String> {
    Proofreader::read(fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap(), text)
}

#[test]
fn the_proofreader_finds_faults() {
    assert_eq!(proofread(KNIGHT_FORK, "1.Nc7+! forks the rook on a8. If 1...Kd7, then 2.Nxa8 Kc6."), Ok(()));
    for faulty in [
        "1.Nc7+! forks the rook on b8.",
        "1.Nc7+! wins. If 1...Kd7, then 2.Nxa8 Ka1.",
        "1.Nc7+! wins. If 1...Kd7, then 3.Nxa8.",
        "1.Nc7+! wins. If 1...Kd7, then 2.Nxa8#.",
        "1.Nc7+! wins. It threatens Qh7#.",
        "1.Nc7+! wins. It wins. It wins.",
    ] {
        assert!(proofread(KNIGHT_FORK, faulty).is_err(), "{faulty}");
    }
}

#[test]
fn the_classics_name_their_ideas() {
    for (fen, opening, phrases) in CLASSICS {
        let result = solved(fen, &[]);
        let text = explanation(&result);
        assert!(text.starts_with(opening) && phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
        assert!(text.split(' ').count() <= 100, "{text}");
        assert_eq!(proofread(fen, text), Ok(()), "{text}");
    }
}

#[test]
#[ignore = "needs the puzzle files"]
fn explanations_of_puzzles_are_true_to_the_board() {
    let mut faults = Vec::new();
    for flags in [&["--first", "800"][..], &["--first", "800", "--skip", "800", "--verbose"]] {
        let mut command =
            wherefore(&["solve", &shared("puzzles/lichess.csv"), "--format", "json", "--nodes", "1500"]);
        let mut results = objects(&command.args(flags).assert().success());
        results.retain(|result| result["status"] == "solved");
        assert!(results.len() >= 500);
        for result in &results {
            let (fen, text) = (result["fen"].as_str().unwrap(), explanation(result));
            faults.extend(proofread(fen, text).err().map(|fault| format!("{fen}: {fault}: {text}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_motif_is_named_only_when_the_proof_depends_on_it() {
    assert!(explanation(&solved(KNIGHT_FORK, &[])).contains("forks the king and the rook on a8"));
    // Re8+ attacks the king and the loose rook at once, but it is the mate that counts.
    let result = solved("3r2k1/5ppp/8/8/7n/8/4RPPP/4R1K1 w - - 0 1", &[]);
    let text = explanation(&result);
    assert!(text.starts_with("1.Re8+! mates in two") && !text.contains("fork"), "{text}");
}

#[test]
fn no_man_is_said_to_fall_on_a_square_that_only_one_reply_puts_it_on() {
    // Lichess puzzle 0BBpL. Only after 34.a5+ does the king take a pawn on a5.
    let result = solved("8/p5pp/2k5/2p5/P1P5/4K1P1/7P/8 b - - 0 33", &[]);
    assert!(result["san"] == "Kb6" && !explanation(&result).contains("Kxa5 takes"), "{result}");
}

#[test]
fn material_is_won_back_only_by_a_side_that_is_behind() {
    let headline = |first_rank: &str| {
        let row =
            format!("PuzzleId,FEN,Moves\nx,r3k3/6pp/8/3N3R/8/8/4b1PP/{first_rank} b - - 0 1,e2h5 d5c7\n");
        let run = wherefore(&["solve", "-", "--format", "json", "--nodes", "5000"]).write_stdin(row).assert();
        explanation(&objects(&run.success())[0]).to_owned()
    };
    assert_contains(&headline("6K1"), "2.Nc7+ wins the material back.");
    assert_contains(&headline("2R3K1"), "2.Nc7+! wins a rook.");
}

#[test]
fn a_small_gain_in_a_winning_attack_is_told_as_a_start() {
    // Lichess puzzle 0Bb8r.
    let result = solved("1r4k1/1p3p2/1Rr1p1p1/p2pP1QK/q4P2/6R1/6PP/8 w - - 0 32", &[]);
    assert_contains(
        explanation(&result),
        "32.Kh6! should win by a direct attack. It threatens Qf6 and then Qg7#.",
    );
    let pawn = solved("r3k3/ppp2ppp/2n5/3p4/8/2N5/PPP2PPP/R3K3 w - - 0 1", &["--nodes", "30000"]);
    assert_contains(explanation(&pawn), "wins a pawn.");
}

#[test]
fn a_counterattack_is_followed_to_its_end() {
    // Lichess puzzle 0B2wJ. The queen is trapped, and only the counterattack shows why less is won.
    let puzzle = "r3k2r/pp1bq3/1bn2n1p/5pp1/2Q5/2NP1N2/PP1BBPPP/2R2RK1 b kq - fmvn 18; pv Na5 Nd5 Nxc4;";
    let result = objects(&wherefore(&["explain", puzzle, "--format=json"]).assert().success()).remove(0);
    assert_contains(explanation(&result), "19.Nd5 Nxc4 20.Nxe7");
}

#[test]
fn a_remark_and_a_plan_do_not_tell_one_idea_twice() {
    // Lichess puzzle 0B7j6.
    let result = solved("2r3rk/pp1q1p1p/8/3N1p2/4p2Q/1B6/Pb3PPP/3R2K1 w - - 2 24", &[]);
    assert_eq!(explanation(&result).matches("the rook on d1").count(), 1, "{result}");
}

#[test]
fn verbose_names_every_defence() {
    let result = solved(WAC_001, &["--verbose"]);
    let text = explanation(&result);
    assert_eq!(text.matches(" 1...").count() + text.matches("\n1...").count(), 34, "{text}");
    assert_eq!(proofread(WAC_001, text), Ok(()));
}

#[test]
fn a_side_line_quotes_a_good_answer_or_none() {
    // Lichess puzzles 02Xg7 and 02bpw. The proofs answer 34.Kc1 with Nxd2, and 54...Ra8 with b8=Q.
    let (mating, queening) =
        ("6k1/8/p4qp1/2p5/PpNnP3/1P1P4/1KPQ1P1r/5R2 b - - 2 33", "3r4/1P6/8/6p1/1R1K4/5k2/8/8 w - - 1 54");
    assert_contains(explanation(&solved(mating, &["--verbose"])), "34.Kc1 allows 34...Qa1#");
    let result = solved(queening, &["--verbose"]);
    assert_contains(explanation(&result), "55.bxa8=Q+");
    assert!(explanation(&result).matches("55.b8=Q").count() <= 3, "like replies share a sentence");
    let pgn = stdout(&wherefore(&["solve", mating, "--format", "pgn"]).assert().success());
    assert!(pgn.contains("34. e5") && !pgn.contains("Kc1"), "{pgn}");
}

#[test]
fn a_rule_with_only_a_plain_say_explains_its_move() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.pat");
    let rule = "group Material\nplan Pounce cost -200 {\n m in checks from knights\n prey in hits(m) & them & rooks\n \
        play m\n otherwise: TryToWin(move(m.to, prey))\n say \"It pounces on the {prey} before {them} is ready\"\n}";
    std::fs::write(&file, rule).unwrap();
    let result = solved(
        KNIGHT_FORK,
        &["--patterns", file.to_str().unwrap(), "--without", "DoubleAttack", "--without", "Commentary"],
    );
    assert!(explanation(&result).contains("It pounces on the rook on a8 before Black is ready."));
}

#[test]
fn faulty_sayings_are_refused() {
    for (saying, message) in [
        ("say moral \"Be good\"", "`moral` is not a label"),
        ("say \"{m:colour}\"", "`colour` is not a form"),
        ("say \"{n}\"", "is not a variable"),
        ("say \"{m\"", "is not closed"),
        ("say hint \"Play {m}\"", "would give a move away"),
    ] {
        let text = format!("group Material\nplan Mine cost 9 {{\n m in moves\n play m\n {saying}\n}}");
        let error = wherefore::Patterns::builder().file("mine.pat", text).build().unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn why_gives_each_verdict_with_its_grounds() {
    let fails = why(POISONED_QUEEN, "Rxa4");
    assert_eq!((&fails["verdict"], &fails["refutation"]), (&json!("fails"), &json!(["d8d1"])));
    assert_eq!(fails["better"]["san"], "Rxd8+");

    let wins = why(POISONED_QUEEN, "d1d8");
    assert_eq!((&wins["verdict"], &wins["claim"]), (&json!("wins"), &json!({"kind": "mate", "moves": 2})));
    assert!(wins.get("refutation").is_none() && wins.get("better").is_none());

    let lesser = why("6k1/5ppp/8/8/8/7n/6P1/R3K3 w - - 0 1", "gxh3");
    assert_eq!((&lesser["verdict"], &lesser["better"]["san"]), (&json!("wins"), &json!("Ra8#")));

    let stalemate = why("7k/5K2/6r1/8/8/8/8/6Q1 w - - 0 1", "Qxg6");
    assert_eq!((&stalemate["verdict"], &stalemate["refutation"]), (&json!("fails"), &json!([])));
    assert!(explanation(&stalemate).contains("stalemate"));

    assert_eq!(why("2r4k/8/6Q1/8/8/8/PP6/1K6 b - - 0 1", "Rc1+")["verdict"], "draws");

    let unknown = why(START, "e4");
    assert_eq!(unknown["verdict"], "unknown");
    assert!(explanation(&unknown).contains("That is an opinion") && unknown["nodes"].as_u64() <= Some(8000));
}

#[test]
fn an_even_trade_does_not_fail() {
    assert_eq!(
        why("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "exd5")["verdict"],
        "unknown"
    );
}

#[test]
fn why_refuses_bad_input() {
    assert!(stderr(&wherefore(&["why", START, "e5"]).assert().code(2)).contains("not a legal move"));
    let several = wherefore(&["why", "-", "e4"]).write_stdin(format!("{START}\n{START}\n")).assert().code(2);
    assert!(stderr(&several).contains("several positions"));
    let no_king = wherefore(&["why", "8/8/8/8/8/8/8/K7 w - -", "Ka2", "--format", "json"]).assert().code(1);
    assert_eq!(objects(&no_king)[0]["status"], "error");
}

#[test]
#[ignore = "needs the suites"]
fn why_sees_through_most_traps() {
    let suite = std::fs::read_to_string(shared("suites/traps.epd")).unwrap();
    let verdict = |record: &str| {
        let trap = record.split(" am ").nth(1).unwrap().split(';').next().unwrap();
        objects(&wherefore(&["why", record, trap, "--format", "json"]).assert().success())[0]["verdict"]
            .clone()
    };
    let verdicts: Vec<_> = suite.lines().map(verdict).collect();
    let count = |wanted: &str| verdicts.iter().filter(|verdict| *verdict == wanted).count();
    assert!(5 * count("fails") >= 4 * verdicts.len() && count("wins") <= 1, "{verdicts:?}");
}

#[test]
fn hints_give_more_away_at_each_level() {
    let hint = |fen, level| stdout(&wherefore(&["hint", fen, "--level", level]).assert().success());
    let hints = ["1", "2", "3", "4"].map(|level| hint(KNIGHT_FORK, level));
    assert!(hints[0].contains("rook on a8") && hints[1].contains("fork"), "{hints:?}");
    assert!(hints[..3].iter().all(|hint| !hint.contains("c7")), "{hints:?}");
    assert_eq!(hints[2..], ["Move the knight on d5.\n", "Play 1.Nc7+.\n"]);
    assert!(hint(CHECKMATED, "1").contains("checkmate"));
    let none = objects(&wherefore(&["hint", START, "--nodes", "200", "--format", "json"]).assert().success());
    assert_eq!((&none[0]["status"], &none[0]["level"]), (&json!("unknown"), &json!(1)));
}

#[test]
fn the_reason_is_the_point_and_not_a_side_effect() {
    // Lichess puzzles TxzP0, ZyxV0, a2Gox, TyUR1, gBgrM and gEhp3.
    for (fen, point, beside) in [
        ("1rb1rnk1/4qpb1/2p3p1/p3p1N1/P1B1P3/4P3/1PP3P1/2KRQ2R w - - 6 22", "the queen has to take", "forks"),
        ("5r1k/p5pp/1pb2p2/2p4r/2B1P3/5qP1/P1Q2P1P/2R2RK1 w - - 1 29", "skewers the queen", "It attacks"),
        ("3r1rk1/ppq3pp/4b3/4R3/P1pQ4/4P3/2B2PPP/5RK1 w - - 1 22", "double attack", "out of attack"),
        ("8/8/ppk3p1/6p1/P1P3P1/1K5P/8/8 b - - 4 42", "43...a5 leaves White in zugzwang", "It leaves White"),
        (
            "r2qrbk1/p2b1p2/4p3/1p1pP3/1P1PN2n/P3QN2/5PP1/R1R3K1 w - - 0 21",
            "cuts the queen off",
            "for a rook",
        ),
        ("r2qk1r1/1b1p1p1p/p3p2p/4P3/3Q4/3B4/PPPN1PPP/R4RK1 b q - 0 14", "double check", "windmill"),
    ] {
        let result = solved(fen, &[]);
        let text = explanation(&result);
        assert!(text.contains(point) && !text.contains(beside), "{text}");
    }
}
