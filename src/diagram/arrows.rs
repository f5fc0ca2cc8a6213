//! Moves as arrows, and the numbers of their landings.

use std::collections::{BTreeMap, BTreeSet};

use super::canvas::Canvas;
use crate::board::Square;

/// How a move is drawn. Pens that must be told apart differ in grey too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen {
    pub class: &'static str,
    pub colour: &'static str,
    dashes: &'static str,
}

impl Pen {
    const fn new(class: &'static str, colour: &'static str, dashes: &'static str) -> Self {
        Self {
            class,
            colour,
            dashes,
        }
    }

    pub const ROUTE: Self = Self::new("route", "#0b5ea8", "none");
    pub const BEST: Self = Self::new("best", "#007a45", "none");
    pub const SLOW: Self = Self::new("slow", "#a85f00", "8 4");
    pub const DEAD_END: Self = Self::new("dead_end", "#7a2c8f", "8 3 2 3");
    pub const ILLEGAL: Self = Self::new("illegal", "#c41e1e", "3 3");
    pub const REPLY: Self = Self::new("reply", "#c41e1e", "none");
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrow {
    pub from: Square,
    pub to: Square,
    pub pen: Pen,
}

pub(super) fn lines(canvas: &mut Canvas<'_>, arrows: &[Arrow]) {
    let (width, head) = if arrows.len() > 40 {
        (1.6, 7.0)
    } else {
        (3.0, 11.0)
    };
    // The head ends at the edge of the landing's number.
    let clearance = if canvas.is_large() { 15.0 } else { 10.0 };
    for Arrow { from, to, pen } in BTreeSet::from_iter(arrows)
        .into_iter()
        .filter(|arrow| arrow.from != arrow.to)
    {
        let [(x0, y0), (x1, y1)] = [from, to]
            .map(|&square| canvas.centre(square))
            .map(|(x, y)| (f64::from(x), f64::from(y)));
        let length = (x1 - x0).hypot(y1 - y0);
        let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
        let point = |back: f64, aside: f64| {
            format!(
                "{:.1} {:.1}",
                x1 - dx * back - dy * aside,
                y1 - dy * back + dx * aside
            )
        };
        let (tip, neck) = (point(clearance, 0.0), point(clearance + head, 0.0));
        let (left, right) = (
            point(clearance + head, head / 2.0),
            point(clearance + head, -head / 2.0),
        );
        let Pen {
            class,
            colour,
            dashes,
        } = pen;
        canvas.add(format_args!(
            r#"<g class="{class}"><path d="M{x0} {y0}L{neck}" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}" stroke-opacity=".85"/><path class="head" d="M{tip}L{left}L{right}z" fill="{colour}"/></g>"#
        ));
    }
}

/// Numbers each landing. On a square that `has_piece`, the number moves into a corner.
pub(super) fn numbers(
    canvas: &mut Canvas<'_>,
    arrows: &[Arrow],
    has_piece: impl Fn(Square) -> bool,
) {
    let mut landings: BTreeMap<Square, (Vec<String>, Pen)> = BTreeMap::new();
    for (number, &Arrow { to, pen, .. }) in (1..).zip(arrows) {
        let landing = landings.entry(to).or_insert((Vec::new(), pen));
        landing.0.push(if pen == Pen::ILLEGAL {
            "×".into()
        } else {
            format!("{number}")
        });
        landing.1 = pen;
    }
    for (square, (all, pen)) in landings {
        let badge = list_badge(canvas, square, &all, pen.colour, has_piece(square));
        canvas.add(format_args!(
            r#"<g class="{}" font-weight="bold">{badge}</g>"#,
            pen.class
        ));
    }
}

/// A badge of the three lines that fit on a square, with a tooltip that has them all.
pub(super) fn list_badge(
    canvas: &Canvas<'_>,
    square: Square,
    all: &[String],
    colour: &str,
    in_corner: bool,
) -> String {
    let mut shown: Vec<&str> = all.iter().map(String::as_str).collect();
    if shown.len() > 3 {
        shown.splice(2.., ["…"]);
    }
    let badge = badge(canvas, square, &shown, colour, in_corner);
    format!("<title>{}</title>{badge}", all.join(", "))
}

/// Lines of white digits on a colour, in the middle of a square or in its top right corner.
pub(super) fn badge(
    canvas: &Canvas<'_>,
    square: Square,
    lines: &[&str],
    colour: &str,
    in_corner: bool,
) -> String {
    let digits = lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(1) as u32;
    let rows = lines.len() as u32;
    let font = match digits {
        _ if in_corner || rows > 1 => 9,
        1 | 2 if canvas.is_large() => 20,
        3 if canvas.is_large() => 16,
        _ => 12,
    };
    let (width, height) = ((digits * font * 2 / 3 + 6).max(font + 6), font * rows + 6);
    let (mut x, mut y) = canvas.centre(square);
    if in_corner {
        (x, y) = (x + 19 - width.min(38) / 2, y - 19 + height / 2);
    }
    let (left, top) = (
        f64::from(x) - f64::from(width) / 2.0,
        f64::from(y) - f64::from(height) / 2.0,
    );
    let radius = font / 2 + 3;
    let mut badge = format!(
        r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" fill="{colour}" stroke="#fff"/>"##
    );
    for (row, line) in (0..).zip(lines) {
        badge += &Canvas::text(
            (x as i32, (y + row * font - (rows - 1) * font / 2) as i32),
            font,
            "#fff",
            line,
        );
    }
    badge
}
