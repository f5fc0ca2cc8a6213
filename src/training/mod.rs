//! Grading a pupil's moves, and setting exercises.

mod drills;
mod review;

pub use drills::{Drill, DrillPlan, drills};
pub use review::{Graded, Hint, Review, Status, Verdict, legal_moves, review};
