//! The pieces as outlines on a 40 x 40 square, so that a diagram needs no chess font.

use super::canvas::{CELL, Canvas, INK};
use crate::board::{Color, Piece, Role, Square};

const BASE: &str = "M10 35h20v-3l-2-2H12l-2 2z";

fn outline(role: Role) -> &'static str {
    match role {
        Role::Pawn => {
            "M20 10a4.5 4.5 0 0 0-2.6 8.2L15 21h2.5L14 30h12l-3.5-9H25l-2.4-2.8A4.5 4.5 0 0 0 20 10z"
        }
        Role::Knight => {
            "M13 30c0-6 6-8 7-13-2 2-5 2-7 4.5-1.5 1.5-5.5 0-5-2.5L13.5 10l1-5 4 3C27 8 30 17 28 30zM16 12.5v1"
        }
        Role::Bishop => {
            "M14 30l3-5.5c-7-4-3-10.5 3-15.5 6 5 10 11.5 3 15.5l3 5.5zM20 4.5a2.2 2.2 0 1 0 .01 0zM22.5 14l-3 5"
        }
        Role::Rook => "M13 30l1.5-14L11 13V7h4v3h3V7h4v3h3V7h4v6l-3.5 3L27 30z",
        Role::Queen => "M13 30L6 12l8 8-1-12 5 10.5L20 5l2 13.5L27 8l-1 12 8-8-7 18z",
        Role::King => {
            "M13 30C3 19 13 12 20 19c7-7 17 0 7 11zM18.5 17.5v-6H15v-3h3.5V5h3v3.5H25v3h-3.5v6L20 19z"
        }
        Role::Fairy => "M16 30l2-5-8-8L20 5l10 12-8 8 2 5z",
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, class: &str, square: Square, color: Color, role: Role) {
    let (x, y) = canvas.corner(square);
    let name = role
        .piece()
        .map_or("leaper".into(), |piece| piece.to_string());
    let meaning = canvas.meaning(format_args!("{color} {name}"), [square]);
    canvas.mention(&format!("{color} {name}"), square);
    let shape = shape(color, role);
    canvas.add(format_args!(
        r#"<path class="{class}" {meaning} transform="translate({x} {y})" {shape}/>"#
    ));
}

/// What a pawn became, at half size in the bottom left corner of the square where it did.
pub(super) fn draw_promotion(canvas: &mut Canvas<'_>, square: Square, color: Color, piece: Piece) {
    let ((x, y), shape) = (canvas.corner(square), shape(color, Role::of(piece)));
    let meaning = canvas.meaning(format_args!("promotion to {piece}"), [square]);
    canvas.add(format_args!(
        r##"<g class="promotion" {meaning} transform="translate({x} {}) scale(.5)"><circle cx="20" cy="20" r="20" fill="#fff" stroke="{INK}"/><path {shape}/></g>"##,
        y + CELL / 2
    ));
}

/// The attributes of a piece's path.
fn shape(color: Color, role: Role) -> String {
    let (fill, stroke, width) = match color {
        Color::White => ("#fff", INK, 1.4),
        Color::Black => (INK, "#fff", 0.7),
    };
    let outline = outline(role);
    format!(
        r#"d="{outline}{BASE}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round""#
    )
}
