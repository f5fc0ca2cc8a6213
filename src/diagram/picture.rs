//! A finished picture, as SVG and as PNG.

use std::io::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};

/// Four bytes each, while a PNG is drawn.
pub(super) const MOST_PIXELS: u64 = 1 << 23;
/// resvg cannot be interrupted, and holds many times the size of a document. So it is given a few
/// shapes at a time.
const SHAPES_PER_BOOKING: usize = 32;
const WORK_PER_BYTE: u64 = 20;
const PIXELS_PER_WORK: u64 = 2;

pub(crate) struct Picture {
    /// The opening `<svg>` tag.
    pub(super) head: String,
    /// Whole elements, the lowest first.
    pub(super) shapes: Vec<String>,
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Picture {
    pub fn svg(&self) -> String {
        self.document(&self.shapes)
    }

    fn document(&self, shapes: &[String]) -> String {
        format!("{}\n{}\n</svg>\n", self.head, shapes.join("\n"))
    }

    pub fn png(&self, budget: &Budget) -> Result<Vec<u8>> {
        let pixels = u64::from(self.width) * u64::from(self.height);
        if pixels > MOST_PIXELS {
            let most = f64::from(self.width) * (MOST_PIXELS as f64 / pixels as f64).sqrt();
            let message = format!(
                "a PNG may have {MOST_PIXELS} pixels; for this board, give a `size` below {most:.0}"
            );
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        budget.check_allowance(pixels)?;
        budget.spend(pixels / PIXELS_PER_WORK)?;
        let mut pixmap = Pixmap::new(self.width, self.height).expect("a picture has pixels");
        let resolvers = Resolvers {
            font: &OneFont,
            ..Resolvers::default()
        };
        for shapes in self.shapes.chunks(SHAPES_PER_BOOKING) {
            let document = self.document(shapes);
            budget.spend(WORK_PER_BYTE * document.len() as u64)?;
            let tree = Tree::from_str(&document, &Options::default(), &resolvers)
                .expect("our SVG is well-formed");
            resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        }
        encoded(&pixmap, budget)
    }
}

/// Row by row, where `Pixmap::encode_png` would copy the whole and could not be stopped.
fn encoded(pixmap: &Pixmap, budget: &Budget) -> Result<Vec<u8>> {
    const INFALLIBLE: &str = "the rows fit the header, and a Vec takes any write";
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().expect(INFALLIBLE);
    let mut rows = writer.stream_writer().expect(INFALLIBLE);
    for row in pixmap.pixels().chunks(pixmap.width() as usize) {
        budget.spend(row.len() as u64 / PIXELS_PER_WORK)?;
        // The colours are premultiplied, so adding what is uncovered lays them on white.
        let on_white = row.iter().flat_map(|pixel| {
            [pixel.red(), pixel.green(), pixel.blue()]
                .map(|part| part.saturating_add(!pixel.alpha()))
        });
        rows.write_all(&on_white.collect::<Vec<u8>>())
            .expect(INFALLIBLE);
    }
    rows.finish().expect(INFALLIBLE);
    writer.finish().expect(INFALLIBLE);
    Ok(bytes)
}

/// Whatever font is named, the embedded one is used. No file is ever read.
struct OneFont;

impl FontResolver for OneFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
