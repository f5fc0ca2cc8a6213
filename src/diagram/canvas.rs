//! The board, its coordinates and its caption.
//!
//! The board's top left corner is the origin. Only presentation attributes are used, so a diagram
//! can be inlined in a page whose policy forbids inline styles.

use std::fmt::{self, Write};

use super::Labels;
use crate::board::{Size, Square};
use crate::budget::Budget;
use crate::error::Result;

/// The side of a square, in the diagram's units.
pub(super) const CELL: u32 = 40;
pub(super) const INK: &str = "#1f2430";
const LIGHT: &str = "#f4efe4";
const DARK: &str = "#cdbfa3";
/// Leaves a narrow board room for its caption.
const LEAST_WIDTH: u32 = 6 * CELL;

pub(super) struct Canvas {
    pub size: Size,
    labels: Labels,
    shapes: String,
}

impl Canvas {
    pub fn new(size: Size, labels: Labels, budget: &Budget) -> Result<Self> {
        budget.spend(32 * size.area())?;
        let shapes = String::new();
        let mut canvas = Self {
            size,
            labels,
            shapes,
        };
        let (width, height) = (size.width() * CELL, size.height() * CELL);
        canvas.add(format_args!(
            r#"<rect class="board" width="{width}" height="{height}" fill="{LIGHT}"/>"#
        ));
        canvas.fill(
            "dark",
            DARK,
            size.squares()
                .filter(|square| (square.x + square.y) % 2 == 0),
        );
        Ok(canvas)
    }

    pub fn add(&mut self, shape: impl fmt::Display) {
        // Writing to a String cannot fail.
        let _ = writeln!(self.shapes, "{shape}");
    }

    /// The top left corner of a square.
    pub fn corner(&self, square: Square) -> (u32, u32) {
        (square.x * CELL, (self.size.height() - 1 - square.y) * CELL)
    }

    pub fn centre(&self, square: Square) -> (u32, u32) {
        let (x, y) = self.corner(square);
        (x + CELL / 2, y + CELL / 2)
    }

    pub fn fill(&mut self, class: &str, paint: &str, squares: impl Iterator<Item = Square>) {
        let outline = |(x, y): (u32, u32)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        let outlines: String = squares.map(|square| outline(self.corner(square))).collect();
        if !outlines.is_empty() {
            self.add(format_args!(
                r#"<path class="{class}" fill="{paint}" d="{outlines}"/>"#
            ));
        }
    }

    pub fn walls(&mut self, squares: impl Iterator<Item = Square>) {
        self.fill("walls", "#3a3f4b", squares);
    }

    /// Hatches squares, which shows in black and white too. A `<pattern>` would need an id, and
    /// those collide when two diagrams are inlined in one page.
    pub fn shade(&mut self, squares: impl Iterator<Item = Square> + Clone) {
        self.fill("attacked", "#d55e0029", squares.clone());
        let mut lines = String::new();
        for (x, y) in squares.map(|square| self.corner(square)) {
            for along in (8..2 * CELL).step_by(8) {
                let (near, far) = (along.saturating_sub(CELL), along.min(CELL));
                let _ = write!(lines, "M{} {}L{} {}", x + near, y + far, x + far, y + near);
            }
        }
        self.add(format_args!(
            r##"<path d="{lines}" stroke="#b23c00" opacity=".45"/>"##
        ));
    }

    /// Whether the board is shown so small that its numbers must fill their squares.
    pub fn is_large(&self) -> bool {
        self.size.width().max(self.size.height()) > 16
    }

    pub fn target(&mut self, square: Square) {
        // There, a number hides most of the star.
        if self.is_large() {
            self.fill("target", "#ffc933", std::iter::once(square));
        }
        let (x, y) = self.corner(square);
        self.add(format_args!(
            r##"<path class="target" transform="translate({x} {y})" d="M20 1.5l5.9 11.2 12.4 2.1-8.8 9 1.8 12.5L20 30.7 8.7 36.3l1.8-12.5-8.8-9 12.4-2.1z" fill="#ffc933" stroke="#8a6400" stroke-linejoin="round"/>"##
        ));
    }

    /// Text centred on a point. The baseline is set by hand, as not every renderer can centre it.
    pub fn text(&mut self, (x, y): (u32, u32), size: u32, paint: &str, text: impl fmt::Display) {
        let baseline = f64::from(y * 100 + size * 35) / 100.0;
        self.add(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{paint}">{text}</text>"#
        ));
    }

    pub fn finish(mut self, caption: &str) -> String {
        let longer_side = self.size.width().max(self.size.height());
        let (width, height) = (self.size.width() * CELL, self.size.height() * CELL);
        // A large board is shown smaller, so its writing is drawn larger.
        let font = (10 + longer_side / 3).max(13);
        let (label, pad) = (font.min(22), font / 2 + 2);
        let margin = 2 * label + 2;
        self.add(format_args!(
            r#"<rect width="{width}" height="{height}" fill="none" stroke="{INK}"/>"#
        ));
        self.coordinates(label, margin);

        let span = width.max(LEAST_WIDTH).max(font * 18);
        let mut bottom = height + margin - pad;
        self.add(r#"<g class="caption">"#);
        for line in wrapped(caption, (span * 100 / (font * 54)) as usize) {
            bottom += font * 4 / 3;
            self.text((width / 2, bottom - font / 3), font, INK, line);
        }
        self.add("</g>");

        let left = margin + (span - width) / 2;
        let (across, down) = (span + 2 * margin, bottom + 3 * pad);
        let pixels_per_cell = (960 / longer_side).clamp(20, 56);
        let (shown_across, shown_down) = (
            across * pixels_per_cell / CELL,
            down * pixels_per_cell / CELL,
        );
        let shapes = self.shapes;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_across}" height="{shown_down}" viewBox="-{left} -{pad} {across} {down}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<title>{caption}</title>
<rect x="-{left}" y="-{pad}" width="{across}" height="{down}" fill="#fff"/>
{shapes}</svg>
"##
        )
    }

    fn coordinates(&mut self, font: u32, margin: u32) {
        const GREY: &str = "#555b68";
        let below = self.size.height() * CELL + font * 5 / 6;
        for x in 0..self.size.width() {
            self.text(
                (x * CELL + CELL / 2, below),
                font,
                GREY,
                self.labels.column(x),
            );
        }
        self.add(format_args!(
            r#"<g transform="translate(-{})">"#,
            margin * 2 / 5
        ));
        for y in 0..self.size.height() {
            let (_, level) = self.centre(Square::new(0, y));
            self.text((0, level), font, GREY, self.labels.row(y));
        }
        self.add("</g>");
    }
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // A pair such as [1, 2] and a size such as 3 x 5 stay on one line.
    let mut words: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let is_unfinished =
            |last: &str| last.ends_with(" x") || last.starts_with('[') && !last.contains(']');
        match words.last_mut() {
            Some(last) if word == "x" || is_unfinished(last) => last.extend([" ", word]),
            _ => words.push(word.into()),
        }
    }
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}
