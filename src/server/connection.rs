//! The life of one connection: its requests, its time-outs and its end.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::sync::watch;

use super::peer::{Peer, Phase, Socket, Timeouts};
use crate::http::Api;

/// Bounds what one connection buffers.
const BUFFER: usize = 64 << 10;
const LARGEST_HEAD: usize = 32 << 10;

/// Serves `peer` until it ends or is evicted. A change of `closing` ends it after its request.
pub(super) async fn serve(
    peer: Arc<Peer>,
    api: Api,
    timeouts: Timeouts,
    closing: watch::Receiver<()>,
) {
    let whole_life = async {
        match answer_requests(&peer, &api, timeouts, closing).await {
            Ok(()) => drop(tokio::time::timeout(timeouts.client, peer.discard_input()).await),
            Err(error) => tracing::debug!(%error, "a connection failed"),
        }
    };
    let evicted = async {
        // More of a request may have come since this connection was chosen.
        peer.evicted.notified().await;
        while !peer.may_be_evicted() {
            peer.evicted.notified().await;
        }
    };
    tokio::select! {
        biased;
        () = whole_life => {}
        () = evicted => {}
    }
}

async fn answer_requests(
    peer: &Arc<Peer>,
    api: &Api,
    timeouts: Timeouts,
    mut closing: watch::Receiver<()>,
) -> io::Result<()> {
    let mut http = http1::Builder::new();
    // hyper misses a close that follows unread bytes, so `Peer::disconnected` watches in its place.
    http.half_close(true);
    http.max_buf_size(BUFFER).max_header_size(LARGEST_HEAD);
    loop {
        let service = service_fn(|request| respond(api, peer, request));
        let socket = TokioIo::new(Socket(Arc::clone(peer)));
        let mut connection = http.serve_connection(socket, service);
        let overdue = tokio::select! {
            biased;
            outcome = &mut connection => return outcome.map_err(io::Error::other),
            phase = peer.overdue(timeouts) => phase,
            _ = closing.changed() => {
                std::pin::Pin::new(&mut connection).graceful_shutdown();
                return connection.await.map_err(io::Error::other);
            }
        };
        // Only by taking hyper's connection apart can one tell an idle client from one that sent
        // half a head behind its last request.
        let unread = connection.into_parts().read_buf;
        if overdue != Phase::Answered || !unread.trim_ascii().is_empty() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        peer.mark_idle();
    }
}

async fn respond(
    api: &Api,
    peer: &Peer,
    request: hyper::Request<Incoming>,
) -> io::Result<Response> {
    peer.begin_request();
    let outcome = tokio::select! {
        biased;
        response = api.respond(request.map(Body::new)) => Ok(response),
        error = peer.disconnected() => Err(error),
    };
    peer.end_request();
    outcome
}
