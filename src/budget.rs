//! Deadlines, cancellation and allowances of work.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::error::{Error, ErrorKind, Result, none_if_over_limit};

/// Work between two looks at the clock. A unit of work is some ten nanoseconds.
const POLL_INTERVAL: u64 = 1 << 14;

/// Says when a search must give up: at a deadline, once another thread sets a flag, or after so
/// much work.
///
/// Threads may share a budget by reference or in an `Arc`. All their work counts against it, and no
/// answer depends on the others' work. Each may pass the allowance by some 16,000 units before it
/// learns of theirs. A clone keeps the deadline and the flag, but counts its work apart.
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
#[derive(Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    allowance: u64,
    spent: AtomicU64,
    next_poll: AtomicU64,
}

impl Budget {
    /// A budget that never runs out.
    #[must_use]
    pub fn unlimited() -> Self {
        Self {
            deadline: None,
            cancelled: None,
            allowance: u64::MAX,
            spent: 0.into(),
            next_poll: 0.into(),
        }
    }

    /// Gives up with [`ErrorKind::DeadlineExceeded`] soon after `deadline`.
    #[must_use]
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        (self.deadline, self.next_poll) = (Some(deadline), 0.into());
        self
    }

    /// Gives up with [`ErrorKind::Cancelled`] soon after `flag` is set.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        (self.cancelled, self.next_poll) = (Some(flag), 0.into());
        self
    }

    /// Gives up with [`ErrorKind::AllowanceExceeded`] rather than spend more than `work` units.
    /// Work is counted before it is done, so a budget that has refused any refuses all that follows.
    #[must_use]
    pub fn with_allowance(mut self, work: u64) -> Self {
        (self.allowance, self.next_poll) = (work, 0.into());
        self
    }

    /// The work charged so far, in units of some ten nanoseconds. Within a release it depends on
    /// the questions alone, never on the machine.
    #[must_use]
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Gives up at once if `work` more units are sure to be needed and cannot be afforded.
    pub(crate) fn check_allowance(&self, work: u64) -> Result<()> {
        if self.spent().saturating_add(work) <= self.allowance {
            return Ok(());
        }
        let message = "the question needs more work than is allowed";
        Err(Error::new(ErrorKind::AllowanceExceeded, message))
    }

    /// Charges for work that is about to be done, so that what cannot be afforded is never allocated.
    #[inline]
    pub(crate) fn spend(&self, work: u64) -> Result<()> {
        let spent = self.spent.fetch_add(work, Relaxed) + work;
        if spent < self.next_poll.load(Relaxed) {
            return Ok(());
        }
        self.poll()
    }

    /// A meter for the work of one call.
    #[inline]
    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            spent: Cell::new(0),
            reported: Cell::new(0),
            ceiling: Cell::new(u64::MAX),
            next_report: Cell::new(self.work_until_poll()),
        }
    }

    #[inline]
    fn work_until_poll(&self) -> u64 {
        self.next_poll.load(Relaxed).saturating_sub(self.spent())
    }

    #[cold]
    fn poll(&self) -> Result<()> {
        if (self.cancelled.as_ref()).is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        self.check_allowance(0)?;
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return Err(deadline_exceeded());
        }
        let next_poll = self.spent().saturating_add(POLL_INTERVAL);
        (self.next_poll).store(next_poll.min(self.allowance), Relaxed);
        Ok(())
    }
}

pub(crate) fn deadline_exceeded() -> Error {
    let message =
        "the deadline passed and the work was stopped; ask a smaller question or try later";
    Error::new(ErrorKind::DeadlineExceeded, message)
}

impl Clone for Budget {
    fn clone(&self) -> Self {
        Self {
            deadline: self.deadline,
            cancelled: self.cancelled.clone(),
            allowance: self.allowance,
            spent: self.spent().into(),
            next_poll: 0.into(),
        }
    }
}

/// The work of one call, which is passed on to its budget now and then. An atomic addition for each
/// move would slow a search down, and a seeded random search must not see the work of other threads.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    spent: Cell<u64>,
    /// How much of `spent` the budget knows of.
    reported: Cell<u64>,
    next_report: Cell<u64>,
    /// The `spent` at which the step that is running is given up.
    ceiling: Cell<u64>,
}

impl Meter<'_> {
    /// The work of this call so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// As [`Budget::check_allowance`].
    pub fn check_allowance(&self, work: u64) -> Result<()> {
        let unreported = self.spent() - self.reported.get();
        self.budget.check_allowance(unreported.saturating_add(work))
    }

    /// As [`Budget::spend`].
    #[inline]
    pub fn spend(&self, work: u64) -> Result<()> {
        self.spent.set(self.spent() + work);
        if self.spent() < self.next_report.get() {
            return Ok(());
        }
        self.report()
    }

    /// Runs one `step` of a longer search. It gives `None` if it needs more than this much `work`, or meets
    /// another limit.
    pub fn within<T>(&self, work: u64, step: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer = self.ceiling.get();
        self.ceiling
            .set(outer.min(self.spent().saturating_add(work)));
        self.next_report
            .set(self.next_report.get().min(self.ceiling.get()));
        let outcome = step();
        self.ceiling.set(outer);
        none_if_over_limit(outcome)
    }

    #[cold]
    fn report(&self) -> Result<()> {
        let outcome = (self.budget).spend(self.spent() - self.reported.replace(self.spent()));
        let (next_poll, ceiling) = (
            self.spent() + self.budget.work_until_poll(),
            self.ceiling.get(),
        );
        self.next_report.set(next_poll.min(ceiling));
        if outcome.is_ok() && self.spent() >= ceiling {
            return Err(Error::new(
                ErrorKind::LimitExceeded,
                "one step needs too much work",
            ));
        }
        outcome
    }
}

impl Drop for Meter<'_> {
    #[inline]
    fn drop(&mut self) {
        let unreported = self.spent() - self.reported.get();
        if unreported > 0 {
            self.budget.spent.fetch_add(unreported, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_that_is_set_midway_is_noticed_within_one_interval() {
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::unlimited().with_cancel_flag(Arc::clone(&flag));
        let meter = budget.meter();
        meter.spend(5).unwrap();
        flag.store(true, Relaxed);
        let error = (0..POLL_INTERVAL).find_map(|_| meter.spend(1).err());
        assert_eq!(error.unwrap().kind(), ErrorKind::Cancelled);
    }
}
