// Positions and games that several tests use.

/** Win at Chess, 1: Qg6 mates in two. */
export const WAC_001 = "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1";
/** Black allows a mate, and White misses it. */
export const OVERSIGHT =
  '[White "<img src=x>"]\n[Black "?"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 0-1\n\n';
/** A search for mate in a level middlegame, which outlasts any test. */
export const ENDLESS = {
  fen: "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
  goal: "mate",
  nodes: 5_000_000,
};
