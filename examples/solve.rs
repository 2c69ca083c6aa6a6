//! Solves one position with the library: `cargo run --example solve -- "FEN"`.

use std::error::Error;

use wherefore::{Options, Patterns, Position, Reasoner};

/// The first position of Fred Reinfeld's Win at Chess.
const DEFAULT_FEN: &str = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = std::env::args().nth(1).as_deref().unwrap_or(DEFAULT_FEN).parse()?;

    // Make one reasoner for each thread, and keep it from one position to the next.
    let mut reasoner = Reasoner::new(&Patterns::built_in());
    let analysis = reasoner.solve(&position, &Options::default().nodes(50_000))?;

    let Some(solution) = analysis.solution() else {
        println!("Nothing was proved in {} nodes ({:?}).", analysis.nodes(), analysis.stop());
        return Ok(());
    };
    println!("{}", solution.explanation());
    println!("Plan: {}", solution.plan());

    // The proof needs no trust in the patterns: it is replayed against every legal defence.
    if let (Some(claim), Some(proof)) = (solution.claim(), solution.proof()) {
        proof.check(&position, claim)?;
        println!("{}: {claim}, proved in {} nodes.", solution.san(), analysis.nodes());
    }
    Ok(())
}
