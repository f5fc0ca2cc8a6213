//! The accept loop. axum's own has no cap on connections and no time-outs, and at shutdown waits
//! for ever on a half-sent request.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Duration;

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::connection;
use super::half_sent::HalfSent;
use super::peer::{Peer, Timeouts};
use super::settings::Settings;
use super::workers::Workers;
use crate::http::Api;

const BACKLOG: u32 = 1024;
/// The wait before an accept that failed, or a search for an idle connection, is tried again.
const PAUSE: Duration = Duration::from_millis(100);
/// A connection that has been idle for less is likely to have a request on its way.
const EVICTABLE_AFTER: Duration = Duration::from_millis(250);

/// `[::]` stands for every address: those of IPv4 too, and those alone where IPv6 is off.
pub(super) fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    or_without_ipv6(address, listen_on)
}

fn or_without_ipv6<T>(
    address: SocketAddr,
    listen_on: impl Fn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    match listen_on(address) {
        Err(error)
            if address.ip() == Ipv6Addr::UNSPECIFIED
                && error.kind() != io::ErrorKind::AddrInUse =>
        {
            listen_on((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        outcome => outcome,
    }
}

fn listen_on(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        let socket = TcpSocket::new_v6()?;
        SockRef::from(&socket).set_only_v6(false)?;
        socket
    };
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, bound))
}

/// `wanted`, or as many connections as the hard limit on open files has room for. Past that limit,
/// accepting would fail before the cap makes an idle connection give way.
#[cfg(unix)]
pub(super) fn connections_that_fit(wanted: usize, threads: usize) -> usize {
    /// The standard streams, the port, signals, the connection that waits, and some to spare.
    const OTHER_FILES: usize = 32;
    const FILES_PER_THREAD: usize = 4;
    let reserved = OTHER_FILES + FILES_PER_THREAD * threads;
    // Containers start with a soft limit of 1024, and a hard one far above it.
    let limit = rlimit::increase_nofile_limit(wanted.saturating_add(reserved) as u64)
        .or_else(|_| rlimit::Resource::NOFILE.get_soft())
        .unwrap_or(u64::MAX);
    let room = (usize::try_from(limit)
        .unwrap_or(usize::MAX)
        .saturating_sub(reserved))
    .max(1);
    if room < wanted {
        tracing::warn!(
            "--max-connections is lowered from {wanted} to {room}, to fit the limit of {limit} \
             open files; raise `ulimit -Hn` to {} for all of them",
            wanted + reserved
        );
    }
    room.min(wanted)
}

#[cfg(not(unix))]
pub(super) fn connections_that_fit(wanted: usize, _: usize) -> usize {
    wanted
}

pub(super) struct Server {
    api: Api,
    timeouts: Timeouts,
    slots: Arc<Semaphore>,
    half_sent: Arc<HalfSent>,
    /// Every open connection, and some that have ended.
    peers: Vec<Weak<Peer>>,
    /// Each connection that can still serve a request holds a receiver.
    closing: watch::Sender<()>,
}

impl Server {
    pub fn new(api: Api, settings: &Settings) -> Self {
        Self {
            api,
            timeouts: Timeouts {
                client: settings.client_timeout,
                idle: settings.idle_timeout,
            },
            slots: Arc::new(Semaphore::new(settings.max_connections)),
            half_sent: HalfSent::new(settings.max_connections),
            peers: Vec::new(),
            closing: watch::Sender::new(()),
        }
    }

    pub fn api(&self) -> Api {
        self.api.clone()
    }

    /// Accepts connections until dropped, which closes the one that waits for a slot, if any.
    pub async fn accept(&mut self, listener: &TcpListener, workers: &Workers) {
        loop {
            if let Err(error) = self.accept_one(listener, workers).await {
                tracing::warn!(%error, "cannot accept a connection");
                // The cause is mostly a want of file descriptors.
                self.evict_longest_idle();
                tokio::time::sleep(PAUSE).await;
            }
        }
    }

    /// Closes idle connections, and waits for the others to finish their request.
    pub async fn finish(self) {
        self.closing.send_replace(());
        self.closing.closed().await;
    }

    async fn acquire_slot(&self) -> OwnedSemaphorePermit {
        loop {
            if self.slots.available_permits() == 0 {
                self.evict_longest_idle();
            }
            let slot = Arc::clone(&self.slots).acquire_owned();
            if let Ok(Ok(slot)) = tokio::time::timeout(PAUSE, slot).await {
                return slot;
            }
        }
    }

    fn evict_longest_idle(&self) {
        let peers = self.peers.iter().filter_map(Weak::upgrade);
        let idle = peers.filter_map(|peer| Some((peer.idle_since()?, peer)));
        if let Some((since, peer)) = idle.min_by_key(|&(since, _)| since)
            && since.elapsed() >= EVICTABLE_AFTER
        {
            peer.evicted.notify_one();
        }
    }

    async fn accept_one(&mut self, listener: &TcpListener, workers: &Workers) -> io::Result<()> {
        let (stream, _) = listener.accept().await?;
        let slot = self.acquire_slot().await;
        let worker = workers.least_busy();
        let peer = Arc::new(Peer::new(
            worker.adopt(stream)?,
            Arc::clone(&self.half_sent),
        ));
        if self.peers.len() == self.peers.capacity() {
            self.peers.retain(|peer| peer.strong_count() > 0);
            self.peers.reserve(self.peers.len());
        }
        self.peers.push(Arc::downgrade(&peer));
        let (api, closing) = (self.api.clone(), self.closing.subscribe());
        let serving = connection::serve(peer, api, self.timeouts, closing);
        worker.spawn(async move {
            serving.await;
            drop(slot);
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use clap::Parser;
    use prometheus_client::metrics::counter::Counter;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;

    use super::*;

    async fn post(address: SocketAddr, path: &str, body: &str) -> String {
        let length = body.len();
        let request = format!(
            "POST {path} HTTP/1.1\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let mut stream = TcpStream::connect(address).await.unwrap();
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await.unwrap();
        answer
    }

    #[test]
    fn only_the_address_for_all_falls_back_on_ipv4_and_not_from_a_taken_port() {
        let listening = |address: &str, ipv6_error: io::ErrorKind| {
            let listen_on = |address: SocketAddr| match address {
                SocketAddr::V4(_) => Ok(address.to_string()),
                SocketAddr::V6(_) => Err(ipv6_error.into()),
            };
            or_without_ipv6(address.parse().unwrap(), listen_on).ok()
        };
        let off = io::ErrorKind::Unsupported;
        assert_eq!(listening("[::]:80", off).unwrap(), "0.0.0.0:80");
        assert_eq!(listening("[::1]:80", off), None);
        assert_eq!(listening("[::]:80", io::ErrorKind::AddrInUse), None);
    }

    #[tokio::test]
    async fn a_panic_is_a_problem_without_internals_and_frees_its_thread() {
        let settings = Settings::parse_from(["test", "--large-searches=1", "--large-queue=0"]);
        let mut server = Server::new(
            Api::with_panicking_routes(settings.api(Counter::default())).unwrap(),
            &settings,
        );
        let (listener, address) = bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let workers = Workers::start(NonZero::<usize>::MIN).unwrap();
        tokio::spawn(async move { server.accept(&listener, &workers).await });

        for path in ["/in-search", "/in-search", "/in-handler"] {
            let answer = post(address, path, "{}").await;
            assert!(answer.starts_with("HTTP/1.1 500"), "{answer}");
            for part in [
                "application/problem+json",
                r#""code":"internal""#,
                "x-request-id",
            ] {
                assert!(answer.contains(part), "{answer}");
            }
            assert!(!answer.contains("secret"), "{answer}");
        }
        let large = post(address, "/tour", r#"{"board": 300}"#).await;
        assert!(large.starts_with("HTTP/1.1 200"));
    }
}
