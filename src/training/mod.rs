//! Grading a pupil's moves, and setting exercises.

mod drills;
mod hunt;
mod plan;
mod pool;
mod review;

pub use drills::{Drill, drills};
pub use plan::DrillPlan;
pub use review::{Graded, Hint, Move, Review, Status, Verdict, review};
