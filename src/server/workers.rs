//! The async threads. Each runs a runtime of its own, and a connection stays on one of them.
//!
//! The threads of a shared runtime keep waking each other to pass tasks about. That pays when a
//! task can run long, but here all long work is in the lanes.

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::oneshot;

/// The most threads by default, as each takes file descriptors from the connections.
const MOST_THREADS: NonZero<usize> = NonZero::new(8).unwrap();

/// When dropped, ends the connections that are left.
pub(super) struct Workers(Vec<Worker>);

pub(super) struct Worker {
    runtime: Handle,
    /// Each of its connections holds a clone.
    load: Arc<()>,
    /// The thread ends when this is dropped.
    running: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

/// One for each core, unless tokio's usual variable says otherwise.
pub(super) fn count() -> Result<NonZero<usize>, String> {
    let Some(given) = std::env::var_os("TOKIO_WORKER_THREADS") else {
        let cores = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        return Ok(cores.min(MOST_THREADS));
    };
    (given.to_string_lossy().parse())
        .map_err(|_| "TOKIO_WORKER_THREADS cannot be read; give a whole number above 0".into())
}

/// A runtime that runs on the thread that calls its `block_on`.
pub(super) fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

impl Workers {
    pub fn start(count: NonZero<usize>) -> io::Result<Self> {
        let workers = (0..count.get()).map(|_| Worker::start());
        workers.collect::<io::Result<_>>().map(Self)
    }

    pub fn least_busy(&self) -> &Worker {
        let load = |worker: &&Worker| Arc::strong_count(&worker.load);
        self.0.iter().min_by_key(load).expect("there is a worker")
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        for worker in self.0.drain(..) {
            drop(worker.running);
            // After a panic, the hook has logged the cause.
            let _ = worker.thread.join();
        }
    }
}

impl Worker {
    fn start() -> io::Result<Self> {
        let runtime = runtime()?;
        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("async".into());
        Ok(Self {
            runtime: runtime.handle().clone(),
            load: Arc::default(),
            running,
            thread: thread.spawn(move || drop(runtime.block_on(stopped)))?,
        })
    }

    /// Has this thread watch `stream`, in place of the one that accepted it.
    pub fn adopt(&self, stream: TcpStream) -> io::Result<TcpStream> {
        let _inside = self.runtime.enter();
        TcpStream::from_std(stream.into_std()?)
    }

    pub fn spawn(&self, connection: impl Future<Output = ()> + Send + 'static) {
        let counted = Arc::clone(&self.load);
        self.runtime.spawn(async move {
            connection.await;
            drop(counted);
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn connections_are_spread_evenly_and_end_with_the_workers() {
        let workers = Workers::start(NonZero::new(3).unwrap()).unwrap();
        let (sender, threads) = mpsc::channel();
        for _ in 0..6 {
            let sender = sender.clone();
            workers.least_busy().spawn(async move {
                sender.send(thread::current().id()).unwrap();
                std::future::pending::<()>().await;
            });
        }
        let used: Vec<_> = threads.iter().take(6).collect();
        for thread in &used {
            assert_eq!(used.iter().filter(|&other| other == thread).count(), 2);
        }

        drop((sender, workers));
        assert_eq!(threads.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
}
