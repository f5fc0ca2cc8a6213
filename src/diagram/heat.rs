//! Distances as colours and numbers.

use super::arrows::{self, Pen};
use super::canvas::{Canvas, INK};
use crate::board::Square;
use crate::search::Distances;

/// Pale yellow to deep blue. Lightness falls all the way, so the order shows without hue.
const RAMP: [[f64; 3]; 4] = [
    [255.0, 247.0, 188.0],
    [140.0, 208.0, 186.0],
    [44.0, 140.0, 190.0],
    [30.0, 52.0, 140.0],
];
/// From this far along the ramp, white is easier to read than ink.
const DARK_FROM: f64 = 0.7;

fn share(map: &Distances, distance: u32) -> f64 {
    f64::from(distance) / f64::from(map.max().max(1))
}

fn colour(share: f64) -> String {
    let along = share * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    let (from, to, part) = (RAMP[stop], RAMP[stop + 1], along - stop as f64);
    let [red, green, blue] =
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * part) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn colours(canvas: &mut Canvas<'_>, map: &Distances) {
    let mut squares: Vec<(Option<u32>, Square)> = canvas
        .size
        .squares()
        .map(|square| (map.get(square), square))
        .collect();
    squares.sort_unstable();
    for ring in squares.chunk_by(|a, b| a.0 == b.0) {
        let paint = ring[0]
            .0
            .map_or("#e3e3e3".into(), |distance| colour(share(map, distance)));
        let squares = ring.iter().map(|&(_, square)| square);
        let what = ring[0].0.map_or("out of reach".into(), |distance| {
            format!("distance {distance}")
        });
        let attributes = format!(
            r##"fill="{paint}" stroke="#fff" {}"##,
            canvas.meaning(what, squares.clone())
        );
        canvas.fill_with("heat", &attributes, squares);
    }
}

pub(super) fn numbers(
    canvas: &mut Canvas<'_>,
    map: &Distances,
    has_piece: impl Fn(Square) -> bool,
) {
    let font = match map.max() {
        0..100 => 20,
        100..1000 => 18,
        _ => 14,
    };
    for square in canvas.size.squares() {
        let Some(distance @ 1..) = map.get(square) else {
            continue;
        };
        if has_piece(square) {
            canvas.add(arrows::badge(
                canvas,
                square,
                &[&distance.to_string()],
                Pen::ROUTE.colour,
                true,
            ));
        } else {
            let paint = if share(map, distance) >= DARK_FROM {
                "#fff"
            } else {
                INK
            };
            let (x, y) = canvas.centre(square);
            canvas.add(Canvas::text((x as i32, y as i32), font, paint, distance));
        }
    }
}
