//! What the handlers share, and its settings.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use axum::http::HeaderValue;
use prometheus_client::metrics::counter::Counter;

use super::admission::{LaneSize, Lanes, Memory};
use super::metrics::Metrics;

#[derive(Debug, Clone)]
pub(crate) struct Config {
    pub deadline: Duration,
    pub client_timeout: Duration,
    pub max_body: usize,
    pub body_memory: usize,
    pub answer_memory: usize,
    pub small_lane: LaneSize,
    pub large_lane: LaneSize,
    pub cors_origins: Vec<HeaderValue>,
    pub dropped_log_lines: Counter,
}

pub(super) struct App {
    pub config: Config,
    pub lanes: Lanes,
    pub bodies: Memory,
    pub answers: Memory,
    pub metrics: Metrics,
    pub draining: AtomicBool,
}

impl App {
    pub fn new(config: Config) -> io::Result<Self> {
        let metrics = Metrics::new(config.dropped_log_lines.clone());
        Ok(Self {
            lanes: Lanes::new(config.small_lane, config.large_lane, &metrics)?,
            bodies: Memory::new("bodies", config.body_memory, &metrics),
            answers: Memory::new("answers", config.answer_memory, &metrics),
            draining: AtomicBool::new(false),
            metrics,
            config,
        })
    }
}
