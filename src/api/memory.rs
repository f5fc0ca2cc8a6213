//! A bound on the bytes that all bodies, or all unsent answers, hold at once.

use std::sync::Arc;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Semaphore;

use super::metrics::Metrics;
use super::problem::Problem;

/// So many bytes are always granted, so that large requests cannot shut small ones out. The cap
/// on connections bounds those.
const ALWAYS_GRANTED: usize = 32 << 10;

#[derive(Clone)]
pub(super) struct Memory {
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

    /// Counts `bytes` against the bound, if there is room.
    pub fn hold(&self, mut bytes: Vec<u8>) -> Result<Buffer, Problem> {
        if bytes.len() > ALWAYS_GRANTED {
            bytes.shrink_to_fit();
        }
        let mut buffer = Buffer { bytes, lease: None };
        self.cover(&mut buffer.lease, buffer.bytes.len())?;
        Ok(buffer)
    }

    /// Appends to `buffer`, which will have at most `most` bytes in the end, if there is room.
    /// Room is taken as bytes arrive, so that a silent client holds none.
    pub fn append(&self, buffer: &mut Buffer, more: &[u8], most: usize) -> Result<(), Problem> {
        let length = buffer.bytes.len() + more.len();
        if length > buffer.bytes.capacity() {
            let capacity = length.saturating_mul(4).min(most).max(length);
            self.cover(&mut buffer.lease, capacity)?;
            buffer.bytes.reserve_exact(capacity - buffer.bytes.len());
        }
        buffer.bytes.extend_from_slice(more);
        Ok(())
    }

    fn cover(&self, lease: &mut Option<Lease>, bytes: usize) -> Result<(), Problem> {
        if bytes <= ALWAYS_GRANTED {
            return Ok(());
        }
        let lease = lease.get_or_insert_with(|| Lease {
            memory: self.clone(),
            bytes: 0,
        });
        // What is larger than the whole may go through alone.
        let more = bytes.min(self.total) - lease.bytes;
        let Ok(room) = self.room.try_acquire_many(more as u32) else {
            self.shed.inc();
            return Err(Problem::overloaded());
        };
        room.forget();
        self.held.inc_by(more as i64);
        lease.bytes += more;
        Ok(())
    }
}

/// Bytes that give their room back when dropped.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    lease: Option<Lease>,
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Lease {
    memory: Memory,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.held.dec_by(self.bytes as i64);
        self.memory.room.add_permits(self.bytes);
    }
}
