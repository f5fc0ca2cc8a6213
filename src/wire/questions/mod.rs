//! The questions. Each file holds the fields of one, its answer and what the spec says of it.

mod batch;
mod distances;
mod drills;
mod min_steps;
mod review;
mod tour;
mod walks;

use super::endpoint::Endpoint;

/// The one list, from which the router, the spec and the fuzz target are made.
pub(crate) static ENDPOINTS: [&Endpoint; 7] = [
    &min_steps::ENDPOINT,
    &batch::ENDPOINT,
    &distances::ENDPOINT,
    &walks::ENDPOINT,
    &tour::ENDPOINT,
    &review::ENDPOINT,
    &drills::ENDPOINT,
];
