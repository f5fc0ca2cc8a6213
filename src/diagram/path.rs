//! A route or a tour: its lines and its numbered steps.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use crate::board::Square;

const BLUE: &str = "#0b5ea8";

pub(super) fn lines(canvas: &mut Canvas, path: &[Square]) {
    if path.len() < 2 {
        return;
    }
    let centres = path.iter().map(|&square| canvas.centre(square));
    let points: Vec<String> = centres.map(|(x, y)| format!("{x},{y}")).collect();
    let (points, width) = (points.join(" "), if path.len() > 40 { 2 } else { 3 });
    canvas.add(format_args!(
        r#"<polyline class="route" points="{points}" fill="none" stroke="{BLUE}" stroke-width="{width}" stroke-linejoin="round" opacity=".75"/>"#
    ));
}

/// Numbers each landing. On a square that `has_piece`, the number moves into a corner.
pub(super) fn numbers(canvas: &mut Canvas, path: &[Square], has_piece: impl Fn(Square) -> bool) {
    let mut landings: BTreeMap<Square, Vec<usize>> = BTreeMap::new();
    for (step, &square) in path.iter().enumerate().skip(1) {
        landings.entry(square).or_default().push(step);
    }
    canvas.add(r#"<g class="route" font-weight="bold">"#);
    for (square, steps) in landings {
        // Three lines fit on a square; the tooltip has them all.
        let all: Vec<String> = steps.iter().map(ToString::to_string).collect();
        let mut shown: Vec<&str> = all.iter().map(String::as_str).collect();
        if shown.len() > 3 {
            shown.splice(2.., ["…"]);
        }
        canvas.add(format_args!("<g><title>{}</title>", all.join(", ")));
        badge(canvas, square, &shown, has_piece(square));
        canvas.add("</g>");
    }
    canvas.add("</g>");
}

/// Lines of white digits on blue, in the middle of a square or in its top right corner.
pub(super) fn badge(canvas: &mut Canvas, square: Square, lines: &[&str], in_corner: bool) {
    let digits = lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(1) as u32;
    let rows = lines.len() as u32;
    let large_board = canvas.is_large();
    let font = match digits {
        _ if in_corner || rows > 1 => 9,
        1 | 2 if large_board => 20,
        3 if large_board => 16,
        _ => 12,
    };
    let height = font * rows + 6;
    let width = (digits * font * 3 / 5 + 6).max(font + 6);
    let (mut x, mut y) = canvas.centre(square);
    if in_corner {
        (x, y) = (x + 19 - width.min(38) / 2, y - 19 + height / 2);
    }
    let (left, top, radius) = (
        f64::from(x) - f64::from(width) / 2.0,
        f64::from(y) - f64::from(height) / 2.0,
        font / 2 + 3,
    );
    canvas.add(format_args!(
        r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" fill="{BLUE}" stroke="#fff"/>"##
    ));
    for (row, line) in (0..).zip(lines) {
        canvas.text(
            (x, y + row * font - (rows - 1) * font / 2),
            font,
            "#fff",
            line,
        );
    }
}
