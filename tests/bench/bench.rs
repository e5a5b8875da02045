//! Measures speed, each figure beside its baseline from the same run. Name parts to run only those.

mod boards;
mod conquest;
mod frame;
mod headless;
mod launch;
mod levels;
mod pursuit;
mod raid;
mod tick;
mod turf;

fn main() {
    if let Ok(which) = std::env::var(launch::CHILD) {
        return launch::open(&which);
    }
    let asked: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    // `frame` comes last, since a process can open only one window.
    let parts: [(&str, fn()); _] = [
        ("tick", tick::run),
        ("levels", levels::run),
        ("pursuit", pursuit::run),
        ("turf", turf::run),
        ("raid", raid::run),
        ("conquest", conquest::run),
        ("headless", headless::run),
        ("launch", launch::run),
        ("frame", frame::run),
    ];
    for (name, run) in parts {
        if asked.is_empty() || asked.iter().any(|part| part == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}

/// The value that `share` of the samples lie under.
fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// Runs `work`, and returns the microseconds that it took.
fn micros<T>(work: impl FnOnce() -> T) -> f64 {
    let start = std::time::Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

/// How many seeded games a report on a mode plays of each kind. `ROLLY_RUNS` asks for another number.
fn runs() -> u64 {
    std::env::var("ROLLY_RUNS")
        .ok()
        .and_then(|runs| runs.parse().ok())
        .unwrap_or(200)
}
