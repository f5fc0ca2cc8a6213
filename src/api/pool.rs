//! The one wrapper round `spawn_blocking`: admission, the deadline and cancellation.
//!
//! Nobody estimates how large a job is. It is tried with a small allowance of work, and moves on
//! to the next lane if it asks for more. Searches book their memory before they take it, so a
//! plainly large job leaves a lane at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Semaphore;
use tracing::Span;

use super::Config;
use super::metrics::{LaneMetrics, Metrics};
use super::problem::Problem;
use crate::budget::Budget;

/// A body this short is read on the async thread, and answered there if that takes no search.
const INLINE_BODY: usize = 1 << 10;
const SMALL_BODY: usize = 64 << 10;
/// About a millisecond.
const SMALL_WORK: u64 = 60_000;

pub(super) struct Pool {
    small: Lane,
    large: Lane,
    cancelled: Counter,
}

impl Pool {
    pub fn new(config: &Config, metrics: &Metrics) -> Self {
        Self {
            small: Lane::new(
                config.small_searches,
                config.small_queue,
                metrics.lane("small"),
            ),
            large: Lane::new(
                config.large_searches,
                config.large_queue,
                metrics.lane("large"),
            ),
            cancelled: metrics.cancelled.clone(),
        }
    }

    /// Runs `job`, which reads a body of `body_length` bytes, in the first lane that it fits.
    ///
    /// Waiting needs no timer: lanes are first come, first served, so whatever is ahead of a job
    /// has an earlier deadline.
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
        if body_length <= SMALL_BODY {
            let (job, budget) = (Arc::clone(&job), budget.clone().with_allowance(SMALL_WORK));
            if let Some(outcome) = self.small.run(move || attempt(&*job, &budget)).await? {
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

struct Lane {
    threads: Arc<Semaphore>,
    queue: Semaphore,
    metrics: LaneMetrics,
}

impl Lane {
    fn new(threads: usize, queue: usize, metrics: LaneMetrics) -> Self {
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            queue: Semaphore::new(queue),
            metrics,
        }
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let thread = if let Ok(thread) = Arc::clone(&self.threads).try_acquire_owned() {
            thread
        } else {
            let Ok(_place) = self.queue.try_acquire() else {
                self.metrics.shed.inc();
                return Err(Problem::overloaded());
            };
            let _waiting = Counted::new(&self.metrics.waiting);
            let thread = Arc::clone(&self.threads).acquire_owned().await;
            thread.map_err(|_| Problem::internal())?
        };
        let (running, span) = (Counted::new(&self.metrics.running), Span::current());
        let task = tokio::task::spawn_blocking(move || {
            // Held by the closure, which may outlive this future.
            let _held = (running, thread);
            span.in_scope(work)
        });
        // The panic hook has logged the cause.
        task.await.map_err(|_| Problem::internal())
    }
}

/// Counts one in a gauge while it lives.
struct Counted(Gauge);

impl Counted {
    fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
