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

use super::Config;
use super::lane::Lane;
use super::metrics::Metrics;
use super::problem::Problem;
use crate::budget::Budget;

/// A body this short is read on the async thread, and answered there if that takes no search.
const INLINE_BODY: usize = 1 << 10;
/// The allowances of the small lanes: some 50 microseconds, and about a millisecond. With one
/// lane for both, a flood of jobs that use their millisecond would hold the briefest ones up.
const SMALL_WORK: [u64; 2] = [4000, 60_000];
/// A lane is skipped if it could not afford to read the body.
const BYTES_PER_WORK: usize = 1;

pub(super) struct Pool {
    small: [Lane; 2],
    large: Lane,
    cancelled: Counter,
}

impl Pool {
    pub fn new(config: &Config, metrics: &Metrics) -> io::Result<Self> {
        let small = || Lane::new("small", config.small_searches, config.small_queue, metrics);
        Ok(Self {
            small: [small()?, small()?],
            large: Lane::new("large", config.large_searches, config.large_queue, metrics)?,
            cancelled: metrics.cancelled.clone(),
        })
    }

    /// Runs `job`, which reads a body of `body_length` bytes, in the first lane that it fits.
    ///
    /// Waiting needs no timer: lanes are first come, first served, so whatever is ahead of a job
    /// has an earlier deadline, or one later by no more than the job's time in the small lane.
    pub async fn run<T, F>(
        &self,
        body_length: usize,
        deadline: Instant,
        job: F,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        F: Fn(&Budget) -> T + Send + Sync + 'static,
    {
        let budget = Budget::unlimited().with_deadline(deadline);
        if body_length <= INLINE_BODY
            && let Some(outcome) = attempt(&job, &budget.clone().with_allowance(0))
        {
            return Ok(outcome);
        }

        let mut guard = CancelOnDrop {
            flag: Arc::default(),
            counter: Some(&self.cancelled),
        };
        let budget = budget.with_cancel_flag(Arc::clone(&guard.flag));
        let outcome = self.run_in_lanes(body_length, budget, Arc::new(job)).await;
        guard.counter = None;
        outcome
    }

    async fn run_in_lanes<T, F>(
        &self,
        body_length: usize,
        budget: Budget,
        job: Arc<F>,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        F: Fn(&Budget) -> T + Send + Sync + 'static,
    {
        for (lane, allowance) in self.small.iter().zip(SMALL_WORK) {
            if (body_length / BYTES_PER_WORK) as u64 > allowance {
                continue;
            }
            let (job, budget) = (Arc::clone(&job), budget.clone().with_allowance(allowance));
            if let Some(outcome) = lane.run(move || attempt(&*job, &budget)).await? {
                return Ok(outcome);
            }
        }
        self.large.run(move || job(&budget)).await
    }
}

/// The outcome of `job`, unless it outgrows the allowance of `budget`.
fn attempt<T>(job: &impl Fn(&Budget) -> T, budget: &Budget) -> Option<T> {
    let outcome = job(budget);
    (!budget.is_overdrawn()).then_some(outcome)
}

/// hyper drops a handler when its client leaves, but nothing can drop a running closure.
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
