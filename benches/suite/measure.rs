//! Time and memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

const SAMPLES: usize = 7;
const LEAST_SAMPLE: Duration = Duration::from_millis(5);

/// The median time of a call, in seconds.
pub fn seconds<T>(mut call: impl FnMut() -> T) -> f64 {
    let mut time = |calls: u32| {
        let began = Instant::now();
        for _ in 0..calls {
            black_box(call());
        }
        began.elapsed()
    };
    let mut calls = 1;
    while time(calls) < LEAST_SAMPLE {
        calls *= 2;
    }
    median((0..SAMPLES).map(|_| time(calls).as_secs_f64() / f64::from(calls)))
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn shown(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

/// A figure of `/proc/<process>/status` in MiB: `VmHWM` is the peak of resident memory.
pub fn mebibytes(process: u32, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))
        .expect("memory is measured on Linux");
    let line = status
        .lines()
        .find(|line| line.starts_with(figure))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

pub fn table(title: &str, columns: &[&str]) {
    println!(
        "\n{title}\n\n| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}
