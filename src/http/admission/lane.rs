//! A fixed number of threads with a bounded queue before them.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use prometheus_client::metrics::gauge::Gauge;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tracing::Span;

use crate::http::metrics::{LaneMetrics, Metrics};

#[derive(Debug, Clone, Copy)]
pub(crate) struct LaneSize {
    pub threads: usize,
    pub queue: usize,
}

/// Why a lane has no outcome for a job.
pub(super) enum LaneError {
    QueueFull,
    /// No thread was free before the job's time was up.
    WaitedTooLong,
    Panicked,
}

pub(super) struct Lane {
    /// Only its blocking pool is used. With a pool of its own, a thread takes the next job from
    /// the queue at once; on a shared pool it would sleep until an async task handed it one.
    pool: Runtime,
    /// One for each thread and each place in the queue, as tokio's own queue has no bound.
    places: Arc<Semaphore>,
    metrics: LaneMetrics,
}

impl Lane {
    pub fn new(
        name: &'static str,
        LaneSize { threads, queue }: LaneSize,
        metrics: &Metrics,
    ) -> io::Result<Self> {
        let pool = Builder::new_current_thread()
            .max_blocking_threads(threads)
            .thread_name(name)
            .build()?;
        Ok(Self {
            pool,
            places: Arc::new(Semaphore::new(threads + queue)),
            metrics: metrics.lane(name),
        })
    }

    /// Runs `work` on one of the threads, unless none has started it by `start_by`.
    pub async fn run<T: Send + 'static>(
        &self,
        start_by: Option<Instant>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, LaneError> {
        let Ok(place) = Arc::clone(&self.places).try_acquire_owned() else {
            self.metrics.shed.inc();
            return Err(LaneError::QueueFull);
        };
        let (waiting, running) = (
            Counted::new(self.metrics.waiting.clone()),
            self.metrics.running.clone(),
        );
        let span = Span::current();
        let job = move || {
            // The job holds the place, because once begun it may outlive this future.
            let _held = (place, Counted::new(running));
            drop(waiting);
            span.in_scope(work)
        };
        // Until a thread starts the job, only this future owns it. So if the client leaves while it
        // waits, its place and its body are freed at once, and not when its turn comes.
        let job = Arc::new(Mutex::new(Some(job)));
        let ticket = Arc::downgrade(&job);
        let mut task = self.pool.spawn_blocking(move || {
            let job = ticket.upgrade()?.lock().ok()?.take()?;
            Some(job())
        });
        if let Some(start_by) = start_by {
            if let Ok(ended) = tokio::time::timeout_at(start_by.into(), &mut task).await {
                return ended.ok().flatten().ok_or(LaneError::Panicked);
            }
            // A job that has started stops by itself, at its budget's deadline.
            if job.lock().is_ok_and(|mut job| job.take().is_some()) {
                return Err(LaneError::WaitedTooLong);
            }
        }
        task.await.ok().flatten().ok_or(LaneError::Panicked)
    }
}

/// Counts one in a gauge while it lives.
struct Counted(Gauge);

impl Counted {
    fn new(gauge: Gauge) -> Self {
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
