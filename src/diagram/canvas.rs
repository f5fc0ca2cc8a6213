//! The board, its coordinates and its caption.
//!
//! The board's top left corner is the origin. Only presentation attributes are used, and no ids, so
//! diagrams can be inlined side by side in a page whose policy forbids inline styles.

use std::fmt::{self, Write};

use super::caption::{escaped, wrapped};
use super::picture::{MOST_PIXELS, Picture};
use crate::board::{Color, Size, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::Result;
use crate::words::capitalised;

/// The side of a square, in the diagram's units.
pub(super) const CELL: u32 = 40;
pub(super) const INK: &str = "#1f2430";
const LIGHT: &str = "#f4efe4";
const DARK: &str = "#cdbfa3";
/// Leaves a narrow board room for its caption.
const LEAST_WIDTH: u32 = 6 * CELL;

/// How a picture is wanted.
#[derive(Debug, Clone)]
pub(crate) struct Style {
    pub shows_solution: bool,
    /// Whether attacked squares are hatched, where a rule of safety is on.
    pub shows_attacks: bool,
    /// The side at the bottom.
    pub bottom: Color,
    pub caption: Option<String>,
    /// In pixels.
    pub width: Option<u32>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            shows_solution: true,
            shows_attacks: true,
            bottom: Color::White,
            caption: None,
            width: None,
        }
    }
}

pub(super) struct Canvas<'a> {
    pub size: Size,
    coordinates: Coordinates,
    pub style: &'a Style,
    shapes: Vec<String>,
    /// For a screen reader: each kind of thing on the board, with its squares.
    contents: Vec<(String, Vec<Square>)>,
}

impl<'a> Canvas<'a> {
    pub fn new(coordinates: Coordinates, style: &'a Style, budget: &Budget) -> Result<Self> {
        let size = coordinates.size;
        budget.spend(2000 + 32 * size.area())?;
        let mut canvas = Self {
            size,
            coordinates,
            style,
            shapes: Vec::new(),
            contents: Vec::new(),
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

    /// Adds a whole element.
    pub fn add(&mut self, shape: impl fmt::Display) {
        self.shapes.push(shape.to_string());
    }

    /// Notes for a screen reader that `what` is on `square`.
    pub fn mention(&mut self, what: &str, square: Square) {
        match self.contents.iter_mut().find(|(known, _)| known == what) {
            Some((_, squares)) => squares.push(square),
            None => self.contents.push((what.into(), vec![square])),
        }
    }

    /// Such as "A board of 8 x 8. White knight: b1. Wall: c3, d2."
    fn description(&self) -> String {
        let mut sentences = vec![format!("A board of {}.", self.size)];
        for (what, squares) in &self.contents {
            let labels: Vec<String> = squares
                .iter()
                .map(|&at| self.coordinates.label(at))
                .collect();
            sentences.push(format!(
                "{}: {}.",
                capitalised(what.clone()),
                labels.join(", ")
            ));
        }
        sentences.join(" ")
    }

    /// The top left corner of a square.
    pub fn corner(&self, Square { x, y }: Square) -> (u32, u32) {
        match self.style.bottom {
            Color::White => (x * CELL, (self.size.height() - 1 - y) * CELL),
            Color::Black => ((self.size.width() - 1 - x) * CELL, y * CELL),
        }
    }

    pub fn centre(&self, square: Square) -> (u32, u32) {
        let (x, y) = self.corner(square);
        (x + CELL / 2, y + CELL / 2)
    }

    /// The attributes that tell a page's script what a shape is, and on which squares.
    pub fn meaning(
        &self,
        what: impl fmt::Display,
        squares: impl IntoIterator<Item = Square>,
    ) -> String {
        let labels = squares
            .into_iter()
            .map(|square| self.coordinates.label(square).replace(' ', ""));
        format!(
            r#"data-what="{what}" data-on="{}""#,
            labels.collect::<Vec<_>>().join(" ")
        )
    }

    pub fn fill(&mut self, class: &str, paint: &str, squares: impl Iterator<Item = Square>) {
        self.fill_with(class, &format!(r#"fill="{paint}""#), squares);
    }

    pub fn fill_with(
        &mut self,
        class: &str,
        attributes: &str,
        squares: impl Iterator<Item = Square>,
    ) {
        let outline = |(x, y): (u32, u32)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        let outlines: String = squares.map(|square| outline(self.corner(square))).collect();
        if !outlines.is_empty() {
            self.add(format_args!(
                r#"<path class="{class}" {attributes} d="{outlines}"/>"#
            ));
        }
    }

    pub fn walls(&mut self, squares: &[Square]) {
        let attributes = format!(
            r##"fill="#3a3f4b" {}"##,
            self.meaning("wall", squares.iter().copied())
        );
        self.fill_with("walls", &attributes, squares.iter().copied());
        for &square in squares {
            self.mention("wall", square);
        }
    }

    /// Hatches squares, which shows in black and white too.
    pub fn shade(&mut self, squares: &[Square]) {
        let attributes = format!(
            r##"fill="#d55e00" fill-opacity=".16" {}"##,
            self.meaning("attacked", squares.iter().copied())
        );
        self.fill_with("attacked", &attributes, squares.iter().copied());
        let mut lines = String::new();
        for (x, y) in squares.iter().map(|&square| self.corner(square)) {
            for along in (8..2 * CELL).step_by(8) {
                let (near, far) = (along.saturating_sub(CELL), along.min(CELL));
                // Writing to a String cannot fail.
                let _ = write!(lines, "M{} {}L{} {}", x + near, y + far, x + far, y + near);
            }
        }
        self.add(format_args!(
            r##"<path d="{lines}" stroke="#b23c00" stroke-opacity=".45"/>"##
        ));
    }

    /// Whether the board is shown so small that its numbers must fill their squares.
    pub fn is_large(&self) -> bool {
        self.size.width().max(self.size.height()) > 16
    }

    /// A star. Its outline is dark, since its yellow is as light as the board in grey.
    pub fn target(&mut self, square: Square) {
        self.mention("star", square);
        // On a large board a move's number hides most of the star, so the square is coloured too.
        if self.is_large() {
            self.fill("target-square", "#ffc933", std::iter::once(square));
        }
        let ((x, y), meaning) = (self.corner(square), self.meaning("target", [square]));
        self.add(format_args!(
            r##"<path class="target" {meaning} transform="translate({x} {y})" d="M20 2.5l5.6 10.6 11.8 2-8.4 8.6 1.7 11.8L20 30.2 9.3 35.5l1.7-11.8-8.4-8.6 11.8-2z" fill="#ffd84d" stroke="#3d2c00" stroke-width="1.8" stroke-linejoin="round"/>"##
        ));
    }

    /// Text centred on a point. The baseline is set by hand, as not every renderer can centre it.
    pub fn text((x, y): (i32, i32), size: u32, paint: &str, text: impl fmt::Display) -> String {
        let baseline = f64::from(y * 100 + size as i32 * 35) / 100.0;
        format!(r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{paint}">{text}</text>"#)
    }

    /// Adds the frame, the coordinates and the caption. A caption in the style replaces `caption`.
    pub fn finish(mut self, caption: &str) -> Picture {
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

        let caption = self.style.caption.as_deref().unwrap_or(caption);
        let span = if caption.is_empty() {
            width
        } else {
            width.max(LEAST_WIDTH).max(font * 18)
        };
        let (left, across) = (margin + (span - width) / 2, span + 2 * margin);
        let pixels_per_cell = (960 / longer_side).clamp(20, 56);
        let shown_across = self.style.width.unwrap_or(across * pixels_per_cell / CELL);
        let below_caption = if caption.is_empty() { pad } else { 3 * pad };

        // Our own caption is set smaller where it would push a PNG past its limit.
        let mut bottom = height + margin - pad;
        let lines = |font: u32| wrapped(caption, (span + margin) * 100 / font);
        let fits = |&font: &u32| {
            let down = bottom + lines(font).len() as u32 * (font * 4 / 3) + below_caption;
            u64::from((down * shown_across).div_ceil(across)) * u64::from(shown_across)
                <= MOST_PIXELS
        };
        let smaller = (1..=font)
            .rev()
            .filter(|_| self.style.caption.is_none())
            .find(fits);
        let font = smaller.unwrap_or(font);
        let lines = lines(font);
        // A long task is easier to read with a straight left edge.
        let (x, anchor) = match lines.len() {
            ..=3 => (width as i32 / 2, ""),
            _ => ((margin / 2) as i32 - left as i32, r#" text-anchor="start""#),
        };
        for line in lines {
            bottom += font * 4 / 3;
            let text = Self::text((x, (bottom - font / 3) as i32), font, INK, escaped(&line));
            self.add(format_args!(r#"<g class="caption"{anchor}>{text}</g>"#));
        }

        let down = bottom + below_caption;
        let shown_down = (down * shown_across).div_ceil(across);
        let title = escaped(if caption.is_empty() {
            "A board"
        } else {
            caption
        });
        let backdrop = [
            format!("<title>{title}</title>"),
            format!("<desc>{}</desc>", self.description()),
            format!(
                r##"<rect x="-{left}" y="-{pad}" width="{across}" height="{down}" fill="#fff"/>"##
            ),
        ];
        self.shapes.splice(..0, backdrop);
        Picture {
            head: format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_across}" height="{shown_down}" viewBox="-{left} -{pad} {across} {down}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
            ),
            shapes: self.shapes,
            width: shown_across,
            height: shown_down,
        }
    }

    fn coordinates(&mut self, font: u32, margin: u32) {
        const GREY: &str = "#555b68";
        let Coordinates { named, .. } = self.coordinates;
        let below = (self.size.height() * CELL + font * 5 / 6) as i32;
        for x in 0..self.size.width() {
            let letter = Square::column_letter(x).filter(|_| named);
            let label = letter.map_or_else(|| self.coordinates.column(x).to_string(), String::from);
            self.add(Self::text(
                (self.centre(Square::new(x, 0)).0 as i32, below),
                font,
                GREY,
                label,
            ));
        }
        for y in 0..self.size.height() {
            let label = if named {
                y as i32 + 1
            } else {
                self.coordinates.row(y)
            };
            let level = self.centre(Square::new(0, y)).1 as i32;
            self.add(Self::text(
                (-(margin as i32) * 2 / 5, level),
                font,
                GREY,
                label,
            ));
        }
    }
}
