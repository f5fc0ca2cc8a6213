//! A bound on the connections that have sent much of a request, and now keep the rest waiting.
//!
//! Each holds some 100 KiB of buffers that nothing else counts. Past the bound, the one that has been
//! silent for longest is closed. Refusing the newest instead would let a few stalled clients shut out every
//! long request.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

/// So much of a request fits the buffer that every connection has anyway.
pub(super) const UNCOUNTED_BYTES: usize = 8 << 10;
/// One in this many connections may be counted here, and at least `LEAST_ROOM`.
const SHARE_OF_CONNECTIONS: usize = 8;
const LEAST_ROOM: usize = 128;

pub(super) struct HalfSent {
    room: usize,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    /// How to tell each connection that it must close, by the order in which they fell silent.
    waiting: BTreeMap<u64, Arc<Notify>>,
    next_number: u64,
}

/// A connection's place among them, which it gives up by dropping this.
pub(super) struct Place {
    half_sent: Arc<HalfSent>,
    number: u64,
}

impl HalfSent {
    pub fn new(max_connections: usize) -> Arc<Self> {
        Arc::new(Self {
            room: (max_connections / SHARE_OF_CONNECTIONS).max(LEAST_ROOM),
            queue: Mutex::default(),
        })
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a connection, which is told through `evicted` if it loses its place.
    pub fn join(self: &Arc<Self>, evicted: Arc<Notify>) -> Place {
        let mut queue = self.queue();
        let number = queue.next_number;
        queue.next_number += 1;
        queue.waiting.insert(number, evicted);
        if queue.waiting.len() > self.room
            && let Some((_, longest_silent)) = queue.waiting.pop_first()
        {
            longest_silent.notify_one();
        }
        Place {
            half_sent: Arc::clone(self),
            number,
        }
    }
}

impl Place {
    pub fn is_lost(&self) -> bool {
        !self.half_sent.queue().waiting.contains_key(&self.number)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.half_sent.queue().waiting.remove(&self.number);
    }
}
