//! Answers as pictures. The one text of a request that reaches a picture is its caption, escaped.

mod arrows;
mod canvas;
mod caption;
mod heat;
mod picture;
mod pieces;
mod scene;
mod subjects;

pub(crate) use canvas::Style;
pub(crate) use picture::Picture;
pub(crate) use subjects::{draw_heat_map, draw_review, draw_route, draw_tour};
