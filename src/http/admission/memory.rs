//! A bound on the bytes that all bodies, or all unsent answers, hold at once.

use std::sync::Arc;

use axum::body::Bytes;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Semaphore;

use crate::http::metrics::Metrics;
use crate::wire::Problem;

/// So many bytes are always granted, so that large requests cannot shut small ones out. The cap
/// on connections bounds those.
pub(in crate::http) const ALWAYS_GRANTED: usize = 32 << 10;

#[derive(Clone)]
pub(in crate::http) struct Memory {
    room: Arc<Semaphore>,
    total: usize,
    held: Gauge,
    shed: Counter,
}

impl Memory {
    pub fn new(name: &'static str, total: usize, metrics: &Metrics) -> Self {
        Self {
            room: Arc::new(Semaphore::new(total)),
            total,
            held: metrics.buffered(name),
            shed: metrics.shed(name),
        }
    }

    pub fn lease(&self) -> Lease {
        Lease {
            memory: self.clone(),
            bytes: 0,
        }
    }

    /// Counts `bytes` against the bound until the last of them is dropped, if there is room.
    pub fn hold(&self, bytes: Bytes) -> Result<Bytes, Problem> {
        struct Held {
            bytes: Bytes,
            _lease: Lease,
        }

        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }

        if bytes.len() <= ALWAYS_GRANTED {
            return Ok(bytes);
        }
        let mut lease = self.lease();
        lease.grow_to(bytes.len())?;
        Ok(Bytes::from_owner(Held {
            bytes,
            _lease: lease,
        }))
    }
}

/// Room that is given back when dropped.
pub(in crate::http) struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Lease {
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Problem> {
        let Memory {
            room,
            total,
            held,
            shed,
        } = &self.memory;
        // A body or answer larger than the whole bound takes all of it, or it could never be served.
        let more = bytes.min(*total) - self.bytes;
        let Ok(room) = room.try_acquire_many(more as u32) else {
            shed.inc();
            return Err(Problem::overloaded());
        };
        room.forget();
        held.inc_by(more as i64);
        self.bytes += more;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.held.dec_by(self.bytes as i64);
        self.memory.room.add_permits(self.bytes);
    }
}
