//! One client's socket, shared between hyper and the watchers of its time-outs and its leaving.

use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};

use super::half_sent::{HalfSent, Place, UNCOUNTED_BYTES};

/// Every answer starts so, whatever its version and status.
const ANSWER_START: &[u8] = b"HTTP/1.";
/// A new connection that sends nothing for so long counts as idle, and may have to make room.
const SILENT_BEFORE_IDLE: Duration = Duration::from_secs(1);
const PROBE_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub(super) struct Timeouts {
    /// For sending a head, and for reading an answer.
    pub client: Duration,
    pub idle: Duration,
}

/// What a connection is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The first head, of which nothing has come. A new connection owes one at once.
    Silent,
    /// The rest of a head.
    Head,
    /// The service, which has time-outs of its own.
    Serving,
    /// The client, to read the answer.
    Answering,
    /// The next request, whose start may lie unseen in hyper's buffer.
    Answered,
    /// The next request, of which nothing has come.
    Idle,
}

pub(super) struct Peer {
    state: Mutex<PeerState>,
    pub evicted: Arc<Notify>,
    half_sent: Arc<HalfSent>,
}

struct PeerState {
    stream: TcpStream,
    phase: Phase,
    since: Instant,
    /// When the oldest answer that is not wholly sent was ready. With pipelining, the next request
    /// can begin before that.
    unsent_since: Option<Instant>,
    /// The bytes of `ANSWER_START` that were sent before their answer was ready.
    sent_ahead: usize,
    /// The bytes that have come since the last answer.
    received: usize,
    /// While those are many, and more are awaited.
    place: Option<Place>,
}

impl PeerState {
    fn enter(&mut self, phase: Phase) {
        (self.phase, self.since) = (phase, Instant::now());
    }

    fn is_between_requests(&self) -> bool {
        matches!(self.phase, Phase::Answered | Phase::Idle)
    }

    fn due(&self, timeouts: Timeouts) -> Option<Instant> {
        let limit = match self.phase {
            Phase::Silent | Phase::Head => Some(timeouts.client),
            Phase::Serving | Phase::Answering => None,
            Phase::Answered => Some(timeouts.client.min(timeouts.idle)),
            Phase::Idle => Some(timeouts.idle),
        };
        let for_answer = self.unsent_since.map(|since| since + timeouts.client);
        for_answer.or(limit.map(|limit| self.since + limit))
    }

    /// Fails if the client has closed the connection.
    ///
    /// One that has only closed its sending side looks the same until it is sent something: then
    /// a closed socket answers with a reset. So the first bytes of the answer are sent early.
    fn probe(&mut self) -> io::Result<()> {
        if let Some(error) = self.stream.take_error()? {
            return Err(error);
        }
        let mut context = Context::from_waker(Waker::noop());
        let readiness = pin!(self.stream.ready(Interest::READABLE)).poll(&mut context);
        let has_closed = matches!(readiness, Poll::Ready(Ok(ready)) if ready.is_read_closed());
        if has_closed
            && self.unsent_since.is_none()
            && let Some(&byte) = ANSWER_START.get(self.sent_ahead)
        {
            self.sent_ahead += self.stream.try_write(&[byte]).unwrap_or(0);
        }
        Ok(())
    }
}

impl Peer {
    pub fn new(stream: TcpStream, half_sent: Arc<HalfSent>) -> Self {
        // It fails only on a connection that is gone, which the first read reports.
        let _ = stream.set_nodelay(true);
        let state = PeerState {
            stream,
            phase: Phase::Silent,
            since: Instant::now(),
            unsent_since: None,
            sent_ahead: 0,
            received: 0,
            place: None,
        };
        Self {
            state: Mutex::new(state),
            evicted: Arc::default(),
            half_sent,
        }
    }

    fn state(&self) -> MutexGuard<'_, PeerState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_request(&self) {
        self.state().phase = Phase::Serving;
    }

    pub fn end_request(&self) {
        let mut state = self.state();
        state.phase = Phase::Answering;
        (state.received, state.place) = (0, None);
        state.unsent_since.get_or_insert_with(Instant::now);
    }

    /// Notes that nothing of a next request has come.
    pub fn mark_idle(&self) {
        self.state().phase = Phase::Idle;
    }

    pub fn idle_since(&self) -> Option<Instant> {
        let state = self.state();
        match state.phase {
            Phase::Silent => Some(state.since + SILENT_BEFORE_IDLE),
            _ => state.is_between_requests().then_some(state.since),
        }
    }

    /// Whether it is idle, or has had to give way to other half-sent requests.
    pub fn may_be_evicted(&self) -> bool {
        self.idle_since().is_some() || self.state().place.as_ref().is_some_and(Place::is_lost)
    }

    /// Ends when a phase has lasted too long, and names it.
    pub async fn overdue(&self, timeouts: Timeouts) -> Phase {
        loop {
            let (phase, due) = {
                let state = self.state();
                (state.phase, state.due(timeouts))
            };
            let now = Instant::now();
            if due.is_some_and(|due| due <= now) {
                return phase;
            }
            // A phase that begins during this sleep cannot be overdue before `earliest`. Waking by then
            // saves setting a timer for each request.
            let earliest = now + timeouts.client.min(timeouts.idle);
            sleep_until(due.map_or(earliest, |due| due.min(earliest))).await;
        }
    }

    /// Ends when the client has gone, and says how that showed.
    pub async fn disconnected(&self) -> io::Error {
        loop {
            // Sleeps until the socket has bytes or a close to read. Until then the client is still there.
            let stirred = poll_fn(|context| {
                let state = self.state();
                state.stream.poll_peek(context, &mut ReadBuf::new(&mut [0]))
            });
            if let Err(error) = stirred.await.and_then(|_| self.state().probe()) {
                return error;
            }
            sleep(PROBE_INTERVAL).await;
        }
    }

    /// Reads and drops what the client is still sending. Closing with unread bytes would reset the
    /// connection, and the client would lose the answer that says why its body was refused.
    pub async fn discard_input(&self) {
        let mut nowhere = vec![0; 8 << 10];
        let mut read = |context: &mut Context<'_>| {
            let mut buffer = ReadBuf::new(&mut nowhere);
            let read = Pin::new(&mut self.state().stream).poll_read(context, &mut buffer);
            read.map_ok(|()| buffer.filled().len())
        };
        while let Ok(1..) = poll_fn(&mut read).await {}
    }
}

/// hyper's handle on a peer.
pub(super) struct Socket(pub Arc<Peer>);

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let (peer, filled) = (&self.0, buffer.filled().len());
        let mut state = peer.state();
        if Pin::new(&mut state.stream)
            .poll_read(context, buffer)?
            .is_pending()
        {
            // hyper reads only while a request is incomplete.
            if state.received > UNCOUNTED_BYTES && state.place.is_none() {
                state.place = Some(peer.half_sent.join(Arc::clone(&peer.evicted)));
            }
            return Poll::Pending;
        }
        state.received = (state.received).saturating_add(buffer.filled().len() - filled);
        state.place = None;
        if state.is_between_requests() {
            state.enter(Phase::Head);
        } else if state.phase == Phase::Silent {
            state.phase = Phase::Head;
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut state = self.0.state();
        if state.sent_ahead > 0 {
            return Poll::Ready(Ok(std::mem::take(&mut state.sent_ahead)));
        }
        Pin::new(&mut state.stream).poll_write_vectored(context, slices)
    }

    /// With vectored writes hyper sends a long answer from its own buffer, and does not copy it.
    /// So the answer counts against the bound on memory until it is gone.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes when all that it holds is written, and every answer is handed to it whole.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut state = self.0.state();
        state.unsent_since = None;
        if state.phase == Phase::Answering {
            state.enter(Phase::Answered);
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.state().stream).poll_shutdown(context)
    }
}
