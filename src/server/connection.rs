//! The time-outs that hyper lacks: for a head once it has begun, and for reading an answer.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Sleep;

const LINGER: Duration = Duration::from_secs(2);

/// Where a connection is between requests. A new one owes a head at once.
#[derive(Default)]
pub(super) struct Phase(AtomicU8);

impl Phase {
    const HEAD_DUE: u8 = 0;
    const SERVING: u8 = 1;
    const IDLE: u8 = 2;

    pub fn begin_request(&self) {
        self.set(Self::SERVING);
    }

    pub fn end_request(&self) {
        self.set(Self::IDLE);
    }

    fn set(&self, phase: u8) {
        self.0.store(phase, Ordering::Relaxed);
    }

    fn is(&self, phase: u8) -> bool {
        self.0.load(Ordering::Relaxed) == phase
    }
}

/// A timer that starts at the first wait, so a client that never makes us wait costs none.
#[derive(Default)]
struct Patience(Option<Pin<Box<Sleep>>>);

impl Patience {
    fn wait<T>(&mut self, limit: Duration, cx: &mut Context<'_>) -> Poll<io::Result<T>> {
        let timer = self
            .0
            .get_or_insert_with(|| Box::pin(tokio::time::sleep(limit)));
        timer
            .as_mut()
            .poll(cx)
            .map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

pub(super) struct Timed {
    stream: TcpStream,
    phase: Arc<Phase>,
    limit: Duration,
    for_head: Patience,
    for_answer: Patience,
}

impl Timed {
    pub fn new(stream: TcpStream, phase: Arc<Phase>, limit: Duration) -> Self {
        Self {
            stream,
            phase,
            limit,
            for_head: Patience::default(),
            for_answer: Patience::default(),
        }
    }

    /// Reads and drops what the client is still sending. Closing with unread bytes would reset the
    /// connection, and the client would lose the answer that says why its body was refused.
    pub async fn linger(mut self) {
        let mut nowhere = tokio::io::sink();
        let _ = tokio::time::timeout(LINGER, tokio::io::copy(&mut self.stream, &mut nowhere)).await;
    }
}

impl AsyncRead for Timed {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if !this.phase.is(Phase::HEAD_DUE) {
            this.for_head = Patience::default();
        }
        let read = Pin::new(&mut this.stream).poll_read(cx, buffer);
        if read.is_pending() && this.phase.is(Phase::HEAD_DUE) {
            return this.for_head.wait(this.limit, cx);
        }
        if read.is_ready() && this.phase.is(Phase::IDLE) {
            this.phase.set(Phase::HEAD_DUE);
        }
        read
    }
}

impl AsyncWrite for Timed {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let this = self.get_mut();
        match Pin::new(&mut this.stream).poll_write_vectored(cx, slices) {
            Poll::Pending => this.for_answer.wait(this.limit, cx),
            written @ Poll::Ready(_) => written,
        }
    }

    /// With vectored writes hyper sends an answer from its own buffer, and does not copy it. So
    /// the answer counts against the bound on memory until it is gone.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes when all that it holds is written, so a trickle does not reset the timer.
    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        this.for_answer = Patience::default();
        Pin::new(&mut this.stream).poll_flush(cx)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.get_mut().stream).poll_shutdown(cx)
    }
}
