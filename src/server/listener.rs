//! The accept loop. axum's own has no cap on connections and no time-outs, and at shutdown waits
//! for ever on a half-sent request.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::connection::{Phase, Timed};
use super::settings::Settings;
use crate::api::Api;

const BACKLOG: u32 = 1024;
/// Bounds what one connection buffers.
const BUFFER: usize = 64 << 10;
const LARGEST_HEAD: usize = 32 << 10;
/// Out of file descriptors, `accept` fails at once, so the loop would spin without a pause.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Boxed, or the compiler cannot prove that a connection's task is `Send`.
type Responding = Pin<Box<dyn Future<Output = Result<Response, Infallible>> + Send>>;

pub(super) fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()
    } else {
        TcpSocket::new_v6()
    }?;
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, bound))
}

pub(super) struct Server {
    api: Arc<Api>,
    http: http1::Builder,
    slots: Arc<Semaphore>,
    /// Each open connection holds a receiver.
    closing: watch::Sender<()>,
    client_timeout: Duration,
}

impl Server {
    pub fn new(api: Api, settings: &Settings) -> Self {
        let mut http = http1::Builder::new();
        // hyper starts this timer as soon as a connection is idle, so it is the idle time-out.
        http.timer(TokioTimer::new())
            .header_read_timeout(settings.idle_timeout);
        http.max_buf_size(BUFFER).max_header_size(LARGEST_HEAD);
        Self {
            api: Arc::new(api),
            http,
            slots: Arc::new(Semaphore::new(settings.max_connections)),
            closing: watch::Sender::new(()),
            client_timeout: settings.client_timeout,
        }
    }

    pub fn api(&self) -> &Api {
        &self.api
    }

    /// Accepts connections until dropped.
    pub async fn accept(&self, listener: &TcpListener) {
        while let Ok(slot) = Arc::clone(&self.slots).acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => self.spawn(stream, slot),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }

    /// Closes idle connections, and waits for the others to finish their request.
    pub async fn finish(self) {
        self.closing.send_replace(());
        self.closing.closed().await;
    }

    fn spawn(&self, stream: TcpStream, slot: OwnedSemaphorePermit) {
        // It fails only on a connection that is gone, which the first read reports.
        let _ = stream.set_nodelay(true);
        let phase = Arc::new(Phase::default());
        let io = TokioIo::new(Timed::new(stream, Arc::clone(&phase), self.client_timeout));
        let api = Arc::clone(&self.api);
        let service = service_fn(move |request: hyper::Request<Incoming>| -> Responding {
            let (api, phase) = (Arc::clone(&api), Arc::clone(&phase));
            phase.begin_request();
            Box::pin(async move {
                let response = api.respond(request.map(Body::new)).await;
                phase.end_request();
                Ok(response)
            })
        });

        let mut connection = self.http.serve_connection(io, service);
        let mut closing = self.closing.subscribe();
        tokio::spawn(async move {
            let outcome = tokio::select! {
                biased;
                outcome = &mut connection => outcome,
                _ = closing.changed() => {
                    Pin::new(&mut connection).graceful_shutdown();
                    (&mut connection).await
                }
            };
            drop(closing);
            let io = connection.into_parts().io.into_inner();
            match outcome {
                Ok(()) => io.linger().await,
                Err(error) => tracing::debug!(%error, "a connection failed"),
            }
            drop(slot);
        });
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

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

    #[tokio::test]
    async fn a_panic_is_a_problem_without_internals_and_frees_its_thread() {
        let settings = Settings::parse_from(["test", "--large-searches=1", "--large-queue=0"]);
        let server = Server::new(
            Api::with_panicking_routes(settings.api()).unwrap(),
            &settings,
        );
        let (listener, address) = bind("127.0.0.1:0".parse().unwrap()).unwrap();
        tokio::spawn(async move { server.accept(&listener).await });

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
