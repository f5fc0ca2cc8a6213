//! A fixed number of threads with a bounded queue before them.

use std::io;
use std::sync::{Arc, Mutex};

use prometheus_client::metrics::gauge::Gauge;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;
use tracing::Span;

use crate::http::metrics::{LaneMetrics, Metrics};
use crate::wire::Problem;

#[derive(Debug, Clone, Copy)]
pub(crate) struct LaneSize {
    pub threads: usize,
    pub queue: usize,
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

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let Ok(place) = Arc::clone(&self.places).try_acquire_owned() else {
            self.metrics.shed.inc();
            return Err(Problem::overloaded());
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
        let task = self.pool.spawn_blocking(move || {
            let job = ticket.upgrade()?.lock().ok()?.take()?;
            Some(job())
        });
        // After a panic, the hook has logged the cause.
        task.await.ok().flatten().ok_or_else(Problem::internal)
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
