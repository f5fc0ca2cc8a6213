//! Who may use the threads and the memory, and who is refused.

mod lane;
mod lanes;
mod memory;

pub(crate) use lane::LaneSize;
pub(super) use lanes::{INLINE_BYTES, JobTraits, Lanes};
pub(super) use memory::{Lease, Memory};
