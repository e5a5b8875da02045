//! `rolly sim` as a user runs it: its speed, its use of cores, and its memory.

use std::process::{Command, Stdio};

use rolly::level::ModeKind;
use rolly::storage::LevelFile;

use crate::{boards, micros, percentile};

fn sim(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rolly"));
    command.arg("sim").args(arguments).arg("--json");
    command
}

/// The most memory that a command held in its first half and in all, in MB. Only Linux says.
fn memory(mut command: Command) -> Option<[f64; 2]> {
    let (mut child, mut peaks) = (command.stdout(Stdio::null()).spawn().unwrap(), Vec::new());
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peaks.extend(status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse::<f64>()
                .ok()
        }));
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Some([*peaks.get(peaks.len() / 2)?, *peaks.last()?].map(|kilobytes| kilobytes / 1e3))
}

pub fn run() {
    println!("| `rolly sim` | Figure |\n|---|--:|");
    let pace = |file: &LevelFile| {
        let mut output = Vec::new();
        let took = micros(|| output = sim(&[&file.stem(), "--autopilot"]).output().unwrap().stdout);
        serde_json::from_slice::<serde_json::Value>(&output).unwrap()["seconds"]
            .as_f64()
            .unwrap()
            * 1e6
            / took
    };
    let paces: Vec<f64> = LevelFile::built_in(ModeKind::Campaign)
        .iter()
        .map(pace)
        .collect();
    let [slowest, median] = [0.0, 0.5].map(|share| percentile(&paces, share));
    println!(
        "| `--autopilot` on the campaign, start-up included: slowest, median | {slowest:.0}×, {median:.0}× real time |"
    );

    let (home, cores) = (tempfile::tempdir().unwrap(), rayon::current_num_threads());
    let path = |name: &str| home.path().join(name).display().to_string();
    let batch = |threads: usize| {
        micros(|| {
            sim(&["4-6", "--runs", "20", "--heatmap", &path("heat.png")])
                .env("RAYON_NUM_THREADS", threads.to_string())
                .output()
        })
    };
    println!(
        "| `--runs` on {cores} cores against one | {:.2}× |",
        batch(1) / batch(cores)
    );

    std::fs::write(path("crowd.toml"), boards::text(256, true, "HBCD", 3999)).unwrap();
    std::fs::write(path("hour.toml"), boards::text(20, true, "HBCDNN", 12)).unwrap();
    if let Some(([_, crowd], [half, hour])) = memory(sim(&[&path("crowd.toml"), "--seconds", "10"]))
        .zip(memory(sim(&[&path("hour.toml"), "--seconds", "3600"])))
    {
        println!(
            "| Memory with 4,000 balls on 256² | {crowd:.0} MB |\n| Memory after half an hour of play, and an hour | {half:.1} MB, {hour:.1} MB |"
        );
    }
}
