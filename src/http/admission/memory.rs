//! A bound on the bytes that all bodies, or all answers that are being written or sent, hold at once.

use axum::body::Bytes;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Semaphore;

use crate::http::metrics::Metrics;
use crate::wire::Problem;

/// This many bytes are always granted, so that large requests cannot shut small ones out. The cap
/// on connections bounds those.
const ALWAYS_GRANTED: usize = 32 << 10;

pub(in crate::http) struct Memory {
    room: Semaphore,
    total: usize,
    held: Gauge,
    shed: Counter,
}

impl Memory {
    pub fn new(name: &'static str, total: usize, metrics: &Metrics) -> Self {
        Self {
            room: Semaphore::new(total),
            total,
            held: metrics.buffered(name),
            shed: metrics.shed(name),
        }
    }

    pub fn lease(&'static self) -> Lease {
        Lease {
            memory: self,
            bytes: 0,
        }
    }
}

/// Room that is given back when dropped.
pub(in crate::http) struct Lease {
    memory: &'static Memory,
    bytes: usize,
}

impl Lease {
    /// Makes it room for this many `bytes`, or fails if the others hold too much.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Problem> {
        let wanted = match bytes {
            ..=ALWAYS_GRANTED => 0,
            // A body or answer larger than the whole bound takes all of it, or it could never be served.
            _ => bytes.min(self.memory.total),
        };
        if wanted <= self.bytes {
            self.shrink_to(wanted);
            return Ok(());
        }
        let more = wanted - self.bytes;
        let Ok(room) = self.memory.room.try_acquire_many(more as u32) else {
            self.memory.shed.inc();
            return Err(Problem::overloaded());
        };
        room.forget();
        self.memory.held.inc_by(more as i64);
        self.bytes = wanted;
        Ok(())
    }

    fn shrink_to(&mut self, bytes: usize) {
        if bytes < self.bytes {
            self.memory.held.dec_by((self.bytes - bytes) as i64);
            self.memory.room.add_permits(self.bytes - bytes);
            self.bytes = bytes;
        }
    }

    /// Counts `bytes` against the bound until the last of them is dropped, if there is room.
    pub fn hold(mut self, bytes: Bytes) -> Result<Bytes, Problem> {
        struct Held {
            bytes: Bytes,
            _lease: Lease,
        }

        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }

        self.resize(bytes.len())?;
        if self.bytes == 0 {
            return Ok(bytes);
        }
        Ok(Bytes::from_owner(Held {
            bytes,
            _lease: self,
        }))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
