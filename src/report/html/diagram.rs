//! A still board as SVG, 100 units to a square, for paper and for a page that has not been touched yet.
//! assets/board.js draws the same shapes.

use maud::{Markup, html};
use shakmaty::{Color, Position as _, Square};

use super::view::Frame;
use crate::report::overlay::{Arrow, Overlay, Ring, Tint};

const SQUARE: u32 = 100;
/// An arrow starts this far from the middle of its square, to leave the piece in view.
const ARROW_GAP: f64 = 32.0;
const ARROW_HEAD: f64 = 40.0;
/// The room for coordinates beside a board on a worksheet.
const MARGIN: u32 = 48;

/// A board seen from one side's end.
#[derive(Clone, Copy)]
pub(super) struct Diagram(pub(super) Color);

impl Diagram {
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

    pub(super) fn draw(self, frame: &Frame, overlay: &Overlay) -> Markup {
        let shade = |square: Square| if square.is_dark() { "on-dark" } else { "on-light" };
        html! {
            div.board {
                svg viewBox="0 0 800 800" role="img" aria-label={ "Chess position " (frame.fen) } {
                    rect width="800" height="800" fill="url(#chequer)" {}
                    (self.last_move(frame))
                    @for line in 0..8 {
                        @let (left, bottom) = (self.square(8 * line), self.square(56 + line));
                        text class=(shade(left)) x="4" y=(line * SQUARE + 19) { (left.rank()) }
                        text class=(shade(bottom)) x=(line * SQUARE + 86) y="795" { (bottom.file()) }
                    }
                    (self.pieces(frame))
                    g.shapes {
                        @for &Ring { square, tint } in &overlay.marks {
                            @let (x, y) = self.middle(square);
                            circle class=(class(tint)) cx=(x) cy=(y) r="46" {}
                        }
                        // The move to play is drawn last, on top.
                        @for &arrow in overlay.arrows.iter().rev() { (self.arrow(arrow)) }
                    }
                }
            }
        }
    }

    /// As a book prints an exercise: White at the bottom, the coordinates outside, and a dot at the mover's end.
    pub(super) fn for_worksheet(frame: &Frame) -> Markup {
        let (diagram, turn, side) = (Self(Color::White), frame.chess.turn(), 8 * SQUARE);
        let view = format!("-{MARGIN} -2 {} {}", side + 2 * MARGIN, side + MARGIN + 2);
        html! {
            div.board {
                svg viewBox=(view) role="img" aria-label={ "Chess position " (frame.fen) } {
                    rect.frame width=(side) height=(side) fill="url(#chequer)" {}
                    (diagram.last_move(frame))
                    @for line in 0..8 {
                        text.outside x="-24" y=(line * SQUARE + 64) { (diagram.square(8 * line).rank()) }
                        text.outside x=(line * SQUARE + 50) y=(side + 38) { (diagram.square(line).file()) }
                    }
                    circle.frame.(turn) cx=(side + MARGIN / 2 + 2) cy=(turn.fold_wb(side - 20, 20)) r="17" {}
                    (diagram.pieces(frame))
                }
            }
        }
    }

    fn last_move(self, frame: &Frame) -> Markup {
        let moved = frame.uci.iter().flat_map(|uci| [&uci[..2], &uci[2..4]]);
        html! {
            @for square in moved.filter_map(|name| name.parse().ok()) {
                @let (x, y) = self.corner(square);
                rect.moved x=(x) y=(y) width=(SQUARE) height=(SQUARE) {}
            }
        }
    }

    fn pieces(self, frame: &Frame) -> Markup {
        html! {
            g.pieces {
                @for (square, piece) in frame.chess.board() {
                    @let (x, y) = self.corner(square);
                    use href={ "#" (piece.role.char()) } class=(piece.color) x=(x) y=(y) {}
                }
            }
        }
    }

    fn arrow(self, Arrow { from, to, tint }: Arrow) -> Markup {
        let ((x, y), (end_x, end_y)) = (self.middle(from), self.middle(to));
        let (neck, angle) = ((end_x - x).hypot(end_y - y) - ARROW_HEAD, (end_y - y).atan2(end_x - x));
        let shaft: f64 = if matches!(tint, Tint::Key | Tint::Played) { 10.0 } else { 6.0 };
        let head = shaft + 15.0;
        let outline = format!(
            "M{ARROW_GAP} -{shaft}H{neck:.0}V-{head}l{ARROW_HEAD} {head}l-{ARROW_HEAD} {head}V{shaft}H{ARROW_GAP}z"
        );
        let placement = format!("translate({x} {y}) rotate({:.1})", angle.to_degrees());
        html! { path class=(class(tint)) d=(outline) transform=(placement) {} }
    }
}

fn class(tint: Tint) -> &'static str {
    match tint {
        Tint::Key => "key",
        Tint::Ours => "ours",
        Tint::Theirs => "theirs",
        Tint::Played => "played",
    }
}
