//! Deadlines and cancellation.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::error::{Error, ErrorKind, Result};

/// Work between two looks at the clock. A unit of work is some ten nanoseconds.
const POLL_INTERVAL: u64 = 1 << 14;

/// Says when a search must give up: at a deadline, or once another thread sets a flag.
///
/// A budget serves one thread at a time; clone it for another.
///
/// ```
/// use std::time::Instant;
/// use knight_steps::{Board, Budget, ErrorKind, Rules, Setup, Size, Square, distances};
///
/// let board = Board::open(Size::new(1000, 1000)?);
/// let setup = Setup::new(&board, Square::new(0, 0), Rules::default())?;
/// let late = Budget::unlimited().with_deadline(Instant::now());
/// assert_eq!(distances(&setup, &late).unwrap_err().kind(), ErrorKind::DeadlineExceeded);
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    allowance: u64,
    spent: Cell<u64>,
    next_poll: Cell<u64>,
    expired: Cell<bool>,
}

impl Budget {
    /// A budget that never runs out.
    #[must_use]
    pub fn unlimited() -> Self {
        Self {
            deadline: None,
            cancelled: None,
            allowance: u64::MAX,
            spent: Cell::new(0),
            next_poll: Cell::new(0),
            expired: Cell::new(false),
        }
    }

    /// Gives up with [`ErrorKind::DeadlineExceeded`] soon after `deadline`.
    #[must_use]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self.next_poll.set(0);
        self
    }

    /// Gives up with [`ErrorKind::Cancelled`] soon after `flag` is set.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancelled = Some(flag);
        self.next_poll.set(0);
        self
    }

    /// Gives up, as if cancelled, rather than do more than `work` units.
    pub(crate) fn with_allowance(mut self, work: u64) -> Self {
        self.allowance = work;
        self
    }

    /// The same allowance and flag, for finishing what is done.
    pub(crate) fn without_deadline(&self) -> Self {
        Self {
            deadline: None,
            ..self.clone()
        }
    }

    /// Gives up at once if `work` more units are sure to be needed and cannot be afforded.
    pub(crate) fn foresee(&self, work: u64) -> Result<()> {
        if self.spent().saturating_add(work) > self.allowance {
            return self.spend(work);
        }
        Ok(())
    }

    pub(crate) fn is_overdrawn(&self) -> bool {
        self.spent() > self.allowance
    }

    /// Whether nobody wants what is done on this budget any more.
    pub(crate) fn is_withdrawn(&self) -> bool {
        let cancelled = self.cancelled.as_ref();
        self.is_overdrawn() || cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Whether the deadline has stopped any work.
    pub(crate) fn has_expired(&self) -> bool {
        self.expired.get()
    }

    /// The work done so far. It depends on the question alone, never on the machine.
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Books work that is about to be done, so that what cannot be afforded is never allocated.
    #[inline]
    pub(crate) fn spend(&self, work: u64) -> Result<()> {
        let spent = self.spent().saturating_add(work);
        self.spent.set(spent);
        if spent < self.next_poll.get() && spent <= self.allowance {
            return Ok(());
        }
        self.poll()
    }

    #[cold]
    fn poll(&self) -> Result<()> {
        if self.is_withdrawn() {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            self.expired.set(true);
            return Err(Error::new(
                ErrorKind::DeadlineExceeded,
                "the deadline passed and the work was stopped; ask a smaller question or try later",
            ));
        }
        self.next_poll
            .set(self.spent().saturating_add(POLL_INTERVAL));
        Ok(())
    }
}
