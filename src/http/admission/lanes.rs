//! The one way to run a search: its lane, its deadline and its cancellation.
//!
//! Nobody estimates how large a job is. It is tried with a small allowance of work, and moves on
//! to the next lane if it asks for more. Searches book their memory before they take it, so a
//! plainly large job leaves a lane at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;

use super::lane::{Lane, LaneSize};
use crate::budget::Budget;
use crate::http::metrics::Metrics;
use crate::wire::{Failure, Problem};

/// A request this short is first tried on the async thread, with an allowance of zero.
pub(in crate::http) const INLINE_BYTES: usize = 1 << 10;
/// The allowances of the small lanes: some 50 microseconds, and about a millisecond. With one
/// lane for both, a flood of jobs that use their millisecond would hold the briefest ones up.
const SMALL_WORK: [u64; 2] = [4000, 60_000];
/// The allowance of the lane for pictures, some 30 milliseconds. A page asks for many at once and
/// never asks again, so they need a long queue, and must not wait behind searches of seconds.
const PICTURE_WORK: u64 = 3_000_000;

pub(in crate::http) struct Lanes {
    small: [Lane; 2],
    picture: Lane,
    large: Lane,
    cancelled: Counter,
}

impl Lanes {
    pub fn new(small: LaneSize, large: LaneSize, metrics: &Metrics) -> io::Result<Self> {
        Ok(Self {
            small: [
                Lane::new("small", small, metrics)?,
                Lane::new("small", small, metrics)?,
            ],
            picture: Lane::new("picture", small, metrics)?,
            large: Lane::new("large", large, metrics)?,
            cancelled: metrics.cancelled.clone(),
        })
    }

    /// Runs `job`, whose request has `length` bytes, in the first lane that it fits.
    ///
    /// Waiting needs no timer: lanes are first come, first served, so whatever is ahead of a job
    /// has an earlier deadline, or one later by no more than the job's time in the small lanes.
    pub async fn run<T, F>(
        &self,
        length: usize,
        is_picture: bool,
        deadline: Instant,
        job: F,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        F: Fn(&Budget) -> Result<T, Failure> + Send + Sync + 'static,
    {
        let budget = Budget::unlimited().with_deadline(deadline);
        if length <= INLINE_BYTES
            && let Some(outcome) = settled(job(&budget.clone().with_allowance(0)))
        {
            return outcome;
        }
        // Boxed, so that an answer that needs no lane does not carry this large future about.
        Box::pin(self.run_in_lanes(length, is_picture, budget, job)).await
    }

    async fn run_in_lanes<T, F>(
        &self,
        length: usize,
        is_picture: bool,
        budget: Budget,
        job: F,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        F: Fn(&Budget) -> Result<T, Failure> + Send + Sync + 'static,
    {
        let mut guard = CancelOnDrop {
            flag: Arc::default(),
            counter: Some(&self.cancelled),
        };
        let (job, budget) = (
            Arc::new(job),
            budget.with_cancel_flag(Arc::clone(&guard.flag)),
        );
        let lanes = self
            .small
            .iter()
            .zip(SMALL_WORK)
            .chain(is_picture.then_some((&self.picture, PICTURE_WORK)))
            .chain([(&self.large, u64::MAX)]);
        let mut outcome = None;
        // Reading a byte is a unit of work at most, so a long request skips the lanes too small for it.
        for (lane, allowance) in lanes.filter(|&(_, allowance)| length as u64 <= allowance) {
            let (job, budget) = (Arc::clone(&job), budget.clone().with_allowance(allowance));
            outcome = lane
                .run(move || settled(job(&budget)))
                .await
                .unwrap_or_else(|refusal| Some(Err(refusal)));
            if outcome.is_some() {
                break;
            }
        }
        guard.counter = None;
        outcome.unwrap_or_else(|| Err(Problem::internal()))
    }
}

/// The outcome of a job, unless it has to move on or nobody waits for it.
fn settled<T>(outcome: Result<T, Failure>) -> Option<Result<T, Problem>> {
    match outcome {
        Ok(answer) => Some(Ok(answer)),
        Err(Failure::Problem(problem)) => Some(Err(problem)),
        Err(Failure::Outgrown | Failure::Abandoned) => None,
    }
}

/// A handler is dropped when its client leaves, but nothing can drop a running closure.
struct CancelOnDrop<'a> {
    flag: Arc<AtomicBool>,
    /// Taken away once the job has ended by itself.
    counter: Option<&'a Counter>,
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(counter) = self.counter {
            self.flag.store(true, Ordering::Relaxed);
            counter.inc();
        }
    }
}
