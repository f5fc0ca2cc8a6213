//! Prometheus metrics. Every label comes from a fixed set, never from a client's text.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

const LATENCY_BUCKETS: [f64; 12] = [
    0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0,
];

/// A rate needs a sample from before the first of these, so their series are there from the start.
const ALERTING_STATUSES: [u16; 3] = [500, 503, 504];

type Label = [(&'static str, &'static str); 1];

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

pub(super) struct LaneMetrics {
    pub running: Gauge,
    pub waiting: Gauge,
    pub shed: Counter,
}

pub(super) struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    running: Family<Label, Gauge>,
    waiting: Family<Label, Gauge>,
    shed: Family<Label, Counter>,
    buffered: Family<Label, Gauge>,
    pub timed_out: Counter,
    pub cancelled: Counter,
}

impl Metrics {
    pub fn new(dropped_log_lines: Counter) -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }

        let mut registry = Registry::with_prefix("knight_steps");
        let latency: Family<RequestLabels, Histogram> =
            Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS));
        let help = "Time from a request's head until its answer is ready";
        registry.register("request_duration_seconds", help, latency.clone());
        let help = "Lines that the log had no room for";
        registry.register("log_lines_dropped", help, dropped_log_lines);
        Self {
            latency,
            requests: add(&mut registry, "requests", "Requests ended"),
            running: add(&mut registry, "searches_running", "Searches on a thread"),
            waiting: add(&mut registry, "searches_waiting", "Searches in a queue"),
            shed: add(&mut registry, "shed", "Requests refused for want of room"),
            buffered: add(
                &mut registry,
                "buffered_bytes",
                "Bytes of large bodies and unsent answers",
            ),
            timed_out: add(
                &mut registry,
                "searches_timed_out",
                "Searches stopped by the deadline",
            ),
            cancelled: add(
                &mut registry,
                "searches_cancelled",
                "Searches stopped because the client left",
            ),
            registry,
        }
    }

    pub fn lane(&self, name: &'static str) -> LaneMetrics {
        LaneMetrics {
            running: self.running.get_or_create_owned(&[("lane", name)]),
            waiting: self.waiting.get_or_create_owned(&[("lane", name)]),
            shed: self.shed(name),
        }
    }

    /// The count of requests refused because the lane or buffer `full` had no room.
    pub fn shed(&self, full: &'static str) -> Counter {
        self.shed.get_or_create_owned(&[("full", full)])
    }

    pub fn buffered(&self, kind: &'static str) -> Gauge {
        self.buffered.get_or_create_owned(&[("kind", kind)])
    }

    pub fn add_route(&self, route: &'static str) {
        for status in ALERTING_STATUSES {
            (self.requests).get_or_create_owned(&RequestLabels { route, status });
        }
    }

    pub fn record(&self, route: &'static str, status: u16, took: Duration) {
        let labels = RequestLabels { route, status };
        self.requests.get_or_create(&labels).inc();
        self.latency
            .get_or_create(&labels)
            .observe(took.as_secs_f64());
    }

    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut out = String::new();
        text::encode(&mut out, &self.registry).map(|()| out)
    }
}
