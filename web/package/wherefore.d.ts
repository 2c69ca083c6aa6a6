/** A move in UCI notation, such as `e2e4`. `0000` is a pass. */
export type Uci = string;
export type Square = string;
export type Side = "white" | "black";
/** A winning chance, from -1 to 1. It is an opinion. */
export type Chance = number;
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
export type Praise = "only-move" | "sacrifice" | "combination";

export interface Effort {
  /** The most nodes for each position: 100,000 by default, and 10,000 in a review. At most 5,000,000. */
  nodes?: number;
  /** The most time for each position. */
  millis?: number;
  goal?: "best" | "mate";
  /** The text of a pattern file, in force for this request. */
  rules?: string;
}

/** A position. Moves may be in SAN or UCI notation. */
export type Place = (
  | { fen: string }
  | {
      pgn: string;
      /** `12` is before White's twelfth move, and `"12..."` before Black's. By default it is `"end"`. */
      at?: number | string;
    }
) & {
  /** Played on from there. */
  moves?: readonly string[];
};

export type Game = { pgn: string } | { fen: string; moves: readonly string[] };

/** What is known of a puzzle's answer: its line, and other first moves to accept and to reject. */
export interface Key {
  line?: readonly string[];
  bm?: readonly string[];
  am?: readonly string[];
}

/** What a move is proved to achieve against every legal defence. */
export type Claim =
  | { kind: "mate"; moves: number }
  | { kind: "material" | "save"; gain: number; horizon: number }
  | { kind: "draw" };

/** Something that holds on the board `after` some moves. It has one of the other fields. */
export interface Fact {
  after: Uci[];
  attacks?: [from: Square, to: Square];
  aligned?: [from: Square, front: Square, back: Square];
  undefended?: Square;
  stands?: [piece: string, square: Square];
}

export interface Statement {
  /** Such as `outcome`, `idea`, `threat`, `defence`, `why-not` or `lesson`. */
  kind: string;
  /** The rule that speaks. */
  idea?: string;
  /** Whether it rests on a proof or on the board alone. If not, it is an opinion. */
  proved: boolean;
  /** Whose moves it recommends. */
  side: Side;
  text: string;
  line: Uci[];
  facts: Fact[];
}

export interface Explained {
  /** The statements' texts, joined by spaces. */
  explanation: string;
  statements: Statement[];
}

/** The critic's best move. None of it is proved. */
export interface Opinion {
  move: Uci;
  san: string;
  pv: Uci[];
  chance: Chance;
}

export interface ProvedLine extends Explained {
  move: Uci;
  san: string;
  claim: Claim;
  pv: Uci[];
  themes: string[];
}

/** Our move, and the step that answers each reply. `see` is an index into the result's `steps`. */
export interface ProofStep {
  play?: Uci;
  replies?: Record<Uci, ProofStep>;
  otherwise?: ProofStep;
  see?: number;
}

export interface Answer {
  format: number;
  fen: string;
  /** What was dropped or repaired in the position. */
  warnings: string[];
}

interface Searched extends Answer {
  /** Why the search ended, such as `settled`, `quiet` or `nodes`. */
  stop: string;
  opinion?: Opinion;
  nodes: number;
  critic_nodes: number;
  micros: number;
}

export interface Solved extends Searched, ProvedLine {
  status: "solved";
  source: string;
  plan: string;
  /** These three come with `proof: true`. */
  proof?: ProofStep;
  steps?: ProofStep[];
  others?: Record<Uci, { claim: Claim; proof: ProofStep }>;
}

export interface Unsolved extends Searched, Partial<Explained> {
  status: "unknown" | "game-over";
  move?: undefined;
  san?: undefined;
  claim?: undefined;
}

export interface Judgement extends Answer, Explained {
  move: Uci;
  san: string;
  /** An opinion. */
  grade: Grade;
  /** What was proved. */
  verdict: "wins" | "draws" | "saves" | "fails" | "unknown";
  /** The mover's, with the best move and with this one. */
  chances: [Chance, Chance];
  opinion: Opinion;
  claim?: Claim;
  refutation?: Uci[];
  better?: { move: Uci; san: string; claim: Claim };
  threat?: { move: Uci; san: string; met: boolean };
}

export interface Threat extends Answer, Explained {
  /** Proved in the position after a pass. Null where none was found. */
  threat: ProvedLine | null;
  /** The moves that look good against it, the best first. */
  defences: Uci[];
}

export interface Hint extends Answer {
  status: "solved" | "unknown" | "game-over";
  level: number;
  hint: string;
}

/** A place in a game. `ply` counts the half-moves before it. */
interface Moment {
  ply: number;
  fen: string;
}

export interface Misplay extends Moment, Explained {
  side: Side;
  played: Uci;
  san: string;
  better: Uci | null;
  grade: Grade;
  cause: string;
  /** In plain words, such as "Allowing forks". */
  kind: string | null;
  motif: string | null;
  phase: "opening" | "middlegame" | "endgame";
  chances: [before: Chance, after: Chance];
  refutation: ProvedLine | null;
  missed: ProvedLine | null;
  /** The later plies at which the same chance was left lying. */
  again: number[];
}

export interface Tactic extends Moment, ProvedLine {
  side: Side;
  status: "played" | "missed" | "open";
  played: Uci | null;
}

export interface Review {
  format: number;
  white: string | null;
  black: string | null;
  story: string;
  /** From 0 to 100. */
  accuracy: Record<Side, number | null>;
  moves: { ply: number; grade: Grade; chance: Chance; praise: Praise | null }[];
  errors: Misplay[];
  tactics: Tactic[];
  praised: (Moment & Explained & { praise: Praise })[];
}

export interface Attempt {
  outcome: "right" | "wrong" | "short" | "unrefuted";
  /** After `right`, the defence and the rest of the solution. */
  line: Uci[];
  explanation: string | null;
  statements: Statement[];
}

/** A position, with the move that led to it. */
export interface Frame {
  fen: string;
  move: Uci | null;
  san: string;
  /** Such as `1...Bf5`. */
  label: string;
  /** Of a king that is in check. */
  check: Square | null;
}

/** A position of a game or of its variations. */
export interface TreeNode extends Frame {
  /** An index into `nodes`; null at the start. A node's first child goes on with its line. */
  parent: number | null;
  comments: string[];
  /** Numeric annotation glyphs, such as 1 for `!`. */
  glyphs: number[];
}

/** A name in the pattern language. */
export interface Word {
  name: string;
  kind: "constant" | "function" | "field" | "type" | "keyword" | "group" | "rule" | "variable";
  /** A line for each way to use it. */
  signature: string;
  doc: string;
}

/** A rule or definition that is in force. */
export interface Rule {
  /** Such as `define` or `plan`. */
  kind: string;
  name: string;
  doc: string;
  file: string;
  source: string;
  /** A whole pattern file that has a copy of it under another name. */
  starter: string;
}

export interface Puzzle extends Required<Key> {
  fen: string;
  moves: Uci[];
  id: string | null;
  themes: string[];
  rating: number | null;
}

/** What a file holds. */
export interface Contents {
  /** `at` is the line of the file on which each starts. */
  games: { title: string; pgn: string; at: number }[];
  puzzles: (Puzzle & { at: number })[];
  /** What to call each theme. */
  themes: Record<string, string>;
  refused: { line: number; error: string }[];
  /** Whether the file goes on past the limit. */
  more: boolean;
}

export interface Calls {
  solve: { request: Place & Effort & Pick<Key, "line"> & { proof?: boolean }; answer: Solved | Unsolved };
  why: { request: Place & Effort & { move?: string }; answer: Judgement };
  threat: { request: Place & Effort; answer: Threat };
  hint: { request: Place & Effort & Pick<Key, "line"> & { level?: 1 | 2 | 3 | 4 }; answer: Hint };
  annotate: { request: Game & Effort; answer: Review };
  attempt: { request: Place & Effort & Key & { move: string }; answer: Attempt };
  position: { request: Place; answer: { frame: Frame; legal: Frame[] } };
  line: { request: Game; answer: { frames: Frame[] } };
  tree: { request: { pgn: string }; answer: { headers: [name: string, value: string][]; nodes: TreeNode[] } };
  reference: { request: null; answer: { words: Word[]; rules: Rule[] } };
  /** The request is the text of a pattern file on each side of a caret. */
  complete: { request: { before: string; after?: string }; answer: { typed: string; completions: Word[] } };
  read: { request: Blob | Uint8Array; answer: Contents };
  status: { request: null; answer: { version: string; limits: { bytes: number; nodes: number } } };
}

export interface Watch {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Is told how much of a review is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Such calls go last, and leave one worker free for the others. */
  background?: boolean;
}

export interface Settings {
  /** How many searches run at once. By default one a core, from 2 to 4. */
  workers?: number;
  /** Where wherefore.wasm is, if it has been moved. */
  wasm?: string | URL;
}

type Call<Name extends keyof Calls> = (
  request: Calls[Name]["request"],
  watch?: Watch,
) => Promise<Calls[Name]["answer"]>;

/** Answers calls in workers, which start when they are needed. Idle ones do not keep Node running. */
export class Wherefore {
  constructor(settings?: Settings);
  /** Finds a move, and says why it works. */
  solve: Call<"solve">;
  /** Tells what a move achieves, or how it fails. */
  why: Call<"why">;
  /** Tells what the opponent threatens. */
  threat: Call<"threat">;
  /** Gives the weakness, the idea, the piece or the move. */
  hint: Call<"hint">;
  /** Reviews a game. */
  annotate: Call<"annotate">;
  /** Makes any call by its name. */
  ask<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name]["request"],
    watch?: Watch,
  ): Promise<Calls[Name]["answer"]>;
  /** Cancels every call, and frees the workers. A later call starts new ones. */
  close(): void;
}

/** A call has no answer, as for an illegal move. The message can be shown to a user. */
export class Refusal extends Error {}
