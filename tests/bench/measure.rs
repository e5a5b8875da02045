//! Timing work, reading its memory, and summing up samples.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

pub const MICROS_PER_MILLI: f64 = 1e3;
pub const MICROS_PER_SECOND: f64 = 1e6;

/// Runs `work`, and returns the microseconds that it took.
pub fn time_in_micros<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * MICROS_PER_SECOND
}

/// The most resident memory that a process has held so far, from the "high water mark" line of
/// Linux's `/proc`. `None` if that cannot be read.
pub fn peak_megabytes(process_id: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes / 1e3)
}

/// The sample that the fraction `share` of the samples lie under: 0 gives the least, and 1 the
/// greatest.
pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let last = sorted.len() - 1;
    sorted[(last as f64 * share).round() as usize]
}

pub fn median(samples: &[f64]) -> f64 {
    percentile(samples, 0.5)
}

pub fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// The mean of `figure` over all the `items`.
pub fn mean_of<T>(items: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    let samples: Vec<f64> = items.iter().map(figure).collect();
    mean(&samples)
}

/// The fraction of `items` that pass `test`, from 0 to 1.
pub fn share_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    let passed = items.iter().filter(|item| test(item)).count();
    passed as f64 / items.len() as f64
}

pub fn geometric_mean(samples: &[f64]) -> f64 {
    mean_of(samples, |sample| sample.ln()).exp()
}
