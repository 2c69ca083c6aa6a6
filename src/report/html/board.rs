//! The board as SVG, 100 units to a square. The men are drawn in pieces.svg.

use maud::{Markup, html};
use shakmaty::{Chess, Color, Move, Piece, Position as _, Square};

use crate::board::{self, Position};
use crate::report::overlay::{Arrow, Overlay, Tint};

const SQUARE: u32 = 100;
/// An arrow starts this far from the middle of its square, to leave the man in view.
const ARROW_GAP: f64 = 32.0;
const ARROW_HEAD: f64 = 40.0;

/// A board seen from one side's end.
#[derive(Clone, Copy)]
pub(super) struct View(pub(super) Color);

impl View {
    /// Squares are numbered as they are drawn, from the top left.
    fn number(self, square: Square) -> u32 {
        self.0.fold_wb(square.flip_vertical(), square.flip_horizontal()).to_u32()
    }

    /// Each flip undoes itself.
    fn square(self, number: u32) -> Square {
        Square::new(self.number(Square::new(number)))
    }

    fn corner(self, square: Square) -> (u32, u32) {
        (self.number(square) % 8 * SQUARE, self.number(square) / 8 * SQUARE)
    }

    fn middle(self, square: Square) -> (f64, f64) {
        let (x, y) = self.corner(square);
        (f64::from(x + SQUARE / 2), f64::from(y + SQUARE / 2))
    }

    /// For page.js: a letter or a dot for each square.
    pub(super) fn men(self, position: &Chess) -> String {
        (0..64)
            .map(|number| position.board().piece_at(self.square(number)).map_or('.', Piece::char))
            .collect()
    }

    /// For page.js: the numbers of the squares that `side`'s move left and reached.
    pub(super) fn moved(self, side: Color, play: Move) -> String {
        ends(side, play).map(|square| self.number(square).to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The position, with an overlay for each of our turns. The first is shown.
    pub(super) fn diagram(self, position: &Position, overlays: &[Overlay]) -> Markup {
        let (chess, last) = (position.chess(), position.last_move());
        html! {
            svg.board viewBox="0 0 800 800" role="img" aria-label={ "Chess position " (position) }
                data-men=(self.men(chess)) data-turn="0"
                data-moved=[last.map(|last| self.moved(!chess.turn(), last))]
            {
                rect width="800" height="800" fill="url(#chequer)" {}
                g.moved {
                    @for square in last.into_iter().flat_map(|last| ends(!chess.turn(), last)) {
                        @let (x, y) = self.corner(square);
                        rect x=(x) y=(y) width=(SQUARE) height=(SQUARE) {}
                    }
                }
                @for line in 0..8 {
                    text x="4" y=(line * SQUARE + 20) { (self.square(8 * line).rank()) }
                    text x=(line * SQUARE + 86) y="794" { (self.square(line).file()) }
                }
                g.men {
                    @for (square, piece) in chess.board() {
                        @let (x, y) = self.corner(square);
                        use href={ "#" (piece.role.char()) } class=(piece.color) x=(x) y=(y) {}
                    }
                }
                @for (turn, overlay) in overlays.iter().enumerate() {
                    g.overlay.shown[turn == 0] { (self.overlay(overlay)) }
                }
            }
        }
    }

    fn overlay(self, overlay: &Overlay) -> Markup {
        html! {
            @for &(square, tint) in &overlay.marks {
                @let (x, y) = self.middle(square);
                circle class=(class(tint)) cx=(x) cy=(y) r="46" {}
            }
            // The move to play is drawn last, on top.
            @for &arrow in overlay.arrows.iter().rev() { (self.arrow(arrow)) }
        }
    }

    fn arrow(self, Arrow { from, to, tint }: Arrow) -> Markup {
        let ((x, y), (end_x, end_y)) = (self.middle(from), self.middle(to));
        let (neck, angle) = ((end_x - x).hypot(end_y - y) - ARROW_HEAD, (end_y - y).atan2(end_x - x));
        let shaft: f64 = if tint == Tint::Key { 10.0 } else { 6.0 };
        let head = shaft + 15.0;
        let outline = format!(
            "M{ARROW_GAP} -{shaft}H{neck:.0}V-{head}l{ARROW_HEAD} {head}l-{ARROW_HEAD} {head}V{shaft}H{ARROW_GAP}z"
        );
        let placement = format!("translate({x} {y}) rotate({:.1})", angle.to_degrees());
        html! { path class=(class(tint)) d=(outline) transform=(placement) {} }
    }
}

fn ends(side: Color, play: Move) -> impl Iterator<Item = Square> {
    let play = board::Move::from_chess(side, play);
    (play.origin() | play.landing()).into_iter()
}

fn class(tint: Tint) -> &'static str {
    match tint {
        Tint::Key => "key",
        Tint::Ours => "ours",
        Tint::Theirs => "theirs",
    }
}
