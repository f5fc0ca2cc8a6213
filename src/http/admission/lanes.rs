//! The one way to run a search: its lane, its deadline and its cancellation.
//!
//! Nobody estimates how large a job is. It is tried with a small allowance of work, and moves on
//! to the next lane if it asks for more. Searches charge for their memory before they take it, so a
//! plainly large job leaves a lane at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;

use super::lane::{Lane, LaneError, LaneSize};
use crate::budget::{Budget, deadline_exceeded};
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

/// What is known of a job before its request is parsed.
#[derive(Clone, Copy, Default)]
pub(in crate::http) struct JobTraits {
    /// The bytes of its request.
    pub length: usize,
    pub is_picture: bool,
    /// Whether it has an answer even after its deadline, as a batch has.
    pub answers_when_late: bool,
}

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

    /// Runs `job` in the first lane that it fits. It waits for a thread only until `deadline`.
    pub async fn run<T, F>(
        &self,
        traits: JobTraits,
        deadline: Instant,
        job: F,
    ) -> Result<T, Problem>
    where
        T: Send + 'static,
        F: Fn(&Budget) -> Result<T, Failure> + Send + Sync + 'static,
    {
        let budget = Budget::unlimited().with_deadline(deadline);
        if traits.length <= INLINE_BYTES
            && let Some(outcome) = settled(job(&budget.clone().with_allowance(0)))
        {
            return outcome;
        }
        // Boxed, so that an answer that needs no lane does not carry this large future about.
        Box::pin(self.run_in_lanes(traits, deadline, budget, job)).await
    }

    async fn run_in_lanes<T, F>(
        &self,
        traits: JobTraits,
        deadline: Instant,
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
        let job = Arc::new(job);
        let budget = budget.with_cancel_flag(Arc::clone(&guard.flag));
        let attempt = |allowance: u64| {
            let job = Arc::clone(&job);
            let budget = budget.clone().with_allowance(allowance);
            move || {
                let outcome = job(&budget);
                tracing::debug!(target: "knight_steps::work", work = budget.spent(), "charged");
                settled(outcome)
            }
        };
        let mut outcome = None;
        for (lane, allowance) in self.lanes_for(traits) {
            let mut ended = lane.run(Some(deadline), attempt(allowance)).await;
            if traits.answers_when_late && matches!(ended, Err(LaneError::WaitedTooLong)) {
                // With its deadline behind it, the job searches nothing, and so fits a small lane.
                ended = self.small[1].run(None, attempt(u64::MAX)).await;
            }
            outcome = match ended {
                Ok(outcome) => outcome,
                Err(LaneError::QueueFull) => Some(Err(Problem::overloaded())),
                Err(LaneError::WaitedTooLong) => settled(Err(deadline_exceeded().into())),
                // The hook has logged the cause.
                Err(LaneError::Panicked) => Some(Err(Problem::internal())),
            };
            if outcome.is_some() {
                break;
            }
        }
        guard.counter = None;
        outcome.unwrap_or_else(|| Err(Problem::internal()))
    }

    /// The lanes to try in turn, each with its allowance.
    fn lanes_for(&self, traits: JobTraits) -> impl Iterator<Item = (&Lane, u64)> {
        let small = self.small.iter().zip(SMALL_WORK);
        let picture = traits.is_picture.then_some((&self.picture, PICTURE_WORK));
        let all = small.chain(picture).chain([(&self.large, u64::MAX)]);
        // Reading a byte is a unit of work at most, so a long request skips the lanes too small for it.
        all.filter(move |&(_, allowance)| traits.length as u64 <= allowance)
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

#[cfg(test)]
mod tests {
    use std::sync::{Mutex, mpsc};
    use std::time::Duration;

    use super::*;
    use crate::wire::Code;

    #[test]
    fn a_job_waits_only_until_its_deadline_even_behind_one_with_a_later_deadline() {
        let size = LaneSize {
            threads: 1,
            queue: 9,
        };
        let lanes = Lanes::new(size, size, &Metrics::new(Counter::default())).unwrap();
        let large = JobTraits {
            length: 1 << 20,
            ..JobTraits::default()
        };
        let (release, released) = mpsc::channel::<()>();
        let released = Mutex::new(released);
        // It fails if nothing releases it, as happens if the jobs behind it go on waiting.
        let blocking = move |_: &Budget| {
            Ok(released
                .lock()
                .unwrap()
                .recv_timeout(Duration::from_secs(30)))
        };
        let first = lanes.run(large, Instant::now() + Duration::from_hours(1), blocking);
        let behind = async {
            let soon = Instant::now() + Duration::from_millis(10);
            let single = lanes.run(large, soon, |_: &Budget| Ok(())).await;
            assert_eq!(single.unwrap_err().code, Code::DeadlineExceeded);
            let batch = JobTraits {
                answers_when_late: true,
                ..large
            };
            assert!(lanes.run(batch, soon, |_: &Budget| Ok(())).await.is_ok());
            release.send(()).unwrap();
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
            .unwrap();
        let (first, ()) = runtime.block_on(async { tokio::join!(biased; first, behind) });
        assert!(first.unwrap().is_ok());
    }
}
