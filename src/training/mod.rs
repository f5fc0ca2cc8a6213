//! Putting a puzzle into words, grading a pupil's moves, and setting exercises.

mod description;
mod drills;
mod review;

pub use description::Description;
pub use drills::{Drill, DrillPlan, Exercise, drills};
pub(crate) use review::Replay;
pub use review::{Graded, Hint, Review, Status, Verdict, legal_moves, playable_moves, review};
