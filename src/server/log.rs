//! The log. A thread of its own writes it, so that an unread output holds nothing up.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::settings::LogFormat;

/// The bytes that may wait to be written. Further lines are dropped.
const BACKLOG: usize = 1 << 20;
/// Lets lines gather, so that a busy service makes few writes.
const PAUSE: Duration = Duration::from_millis(2);
const WAIT_AT_EXIT: Duration = Duration::from_millis(500);

/// When dropped, gives the last lines a moment to be written.
pub(super) struct Log(Arc<Outbox>);

#[derive(Default)]
struct Outbox {
    backlog: Mutex<Backlog>,
    changed: Condvar,
    dropped_lines: Counter,
}

#[derive(Default)]
struct Backlog {
    lines: Vec<u8>,
    is_being_written: bool,
}

pub(super) fn start(format: LogFormat) -> Result<Log, String> {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    let filter = filter.from_env().map_err(|error| {
        format!("RUST_LOG cannot be read ({error}); give a filter such as info or warn")
    })?;
    let directives = filter.to_string();
    let outbox = Arc::<Outbox>::default();
    let writer = Arc::clone(&outbox);
    let thread = std::thread::Builder::new().name("log".into());
    thread
        .spawn(move || writer.write_for_ever())
        .map_err(|error| format!("cannot start: {error}"))?;

    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(Arc::clone(&outbox));
    match format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        let at = panic.location().map(ToString::to_string);
        tracing::error!(cause = panic.payload_as_str(), at, "panic");
    }));
    warn_if_silent(&directives);
    Ok(Log(outbox))
}

/// A misspelt level is a valid filter: it is taken for the name of a module.
fn warn_if_silent(directives: &str) {
    let is_heard = tracing::enabled!(Level::ERROR)
        || tracing::enabled!(target: "knight_steps::request", Level::ERROR);
    let is_meant = (directives.split(',')).any(|one| one == "off" || one == "knight_steps=off");
    if !is_heard && !is_meant {
        eprintln!(
            "knight-steps: warning: RUST_LOG is read as {directives:?}, which silences the log; \
             give a level such as info or warn, or off"
        );
    }
}

impl Log {
    pub fn dropped_lines(&self) -> Counter {
        self.0.dropped_lines.clone()
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let is_busy = |backlog: &mut Backlog| backlog.is_being_written;
        drop((self.0.changed).wait_timeout_while(self.0.backlog(), WAIT_AT_EXIT, is_busy));
    }
}

impl Outbox {
    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_for_ever(&self) {
        let mut lines = Vec::new();
        loop {
            let mut backlog = self.backlog();
            while backlog.lines.is_empty() {
                backlog.is_being_written = false;
                self.changed.notify_all();
                backlog = (self.changed.wait(backlog)).unwrap_or_else(PoisonError::into_inner);
            }
            std::mem::swap(&mut lines, &mut backlog.lines);
            drop(backlog);
            if io::stdout().write_all(&lines).is_err() {
                let lost = memchr::memchr_iter(b'\n', &lines).count();
                self.dropped_lines.inc_by(lost as u64);
            }
            lines.clear();
            std::thread::sleep(PAUSE);
        }
    }
}

/// The subscriber writes each line whole, in one call.
impl Write for &Outbox {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut backlog = self.backlog();
        if backlog.lines.len() + line.len() > BACKLOG {
            self.dropped_lines.inc();
            return Ok(line.len());
        }
        backlog.lines.extend_from_slice(line);
        if !std::mem::replace(&mut backlog.is_being_written, true) {
            self.changed.notify_all();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
