//! A bare axum server: the yardstick for ours.

use axum::extract::{self, DefaultBodyLimit};
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use knight_steps::Piece;
use serde::{Deserialize, Serialize};

use crate::peers::Flat;

#[derive(Deserialize)]
struct Query {
    from: String,
    to: String,
    fen: Option<String>,
    safety: Option<String>,
    path: Option<bool>,
}

#[derive(Deserialize)]
struct GridQuery {
    grid: Vec<String>,
}

#[derive(Serialize, Default)]
struct Answer {
    distance: i64,
    reachable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<[&'static str; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<[&'static str; 4]>,
}

/// Reads and writes JSON like ours, and searches nothing.
async fn echo(Json(query): Json<Query>) -> Json<Answer> {
    std::hint::black_box((query.from, query.to, query.fen, query.safety));
    Json(Answer {
        distance: 4,
        reachable: true,
        path: query.path.map(|_| ["b1", "d2", "f1", "e3", "f5"]),
        moves: query.path.map(|_| ["b1d2", "d2f1", "f1e3", "e3f5"]),
    })
}

async fn textbook(Json(query): Json<GridQuery>) -> Json<Answer> {
    let distance = Flat::new(&query.grid, Piece::Knight).textbook();
    Json(Answer {
        distance: distance.map_or(-1, i64::from),
        reachable: distance.is_some(),
        ..Answer::default()
    })
}

#[tokio::main]
pub async fn serve() {
    let grid = post(textbook).layer(DefaultBodyLimit::disable());
    let router = Router::new()
        .route(
            "/min-steps",
            post(echo).get(async |extract::Query(query)| echo(Json(query)).await),
        )
        .route("/grid", grid);
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("listening on http://{}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    axum::serve(listener, router).await.unwrap();
}
