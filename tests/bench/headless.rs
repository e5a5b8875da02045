//! `rolly sim` as a user runs it: its speed, its use of cores, and its memory.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rolly::level::ModeKind;
use rolly::storage::LevelFile;
use serde_json::Value;

use crate::boards::Square;
use crate::measure::{MICROS_PER_SECOND, median, peak_megabytes, percentile, time_in_micros};

/// Prints a table of the speed, the use of cores and the memory of the `rolly sim` command.
pub fn run() {
    let output_dir = tempfile::tempdir().unwrap();
    println!("| `rolly sim` | Figure |");
    println!("|---|--:|");
    print_pace();
    print_use_of_cores(output_dir.path());
    print_memory(output_dir.path());
}

/// The command `rolly ARGUMENTS`, ready to run.
pub fn rolly_command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rolly"));
    command.args(arguments);
    command
}

/// The command `rolly sim ARGUMENTS --json`, ready to run.
fn sim_command(arguments: &[&str]) -> Command {
    let mut command = rolly_command(&["sim", "--json"]);
    command.args(arguments);
    command
}

/// Prints how many times faster than real time the autopilot plays the campaign's levels.
fn print_pace() {
    let levels = LevelFile::built_in(ModeKind::Campaign);
    let paces: Vec<f64> = levels.iter().map(autopilot_pace).collect();
    let slowest = percentile(&paces, 0.0);
    println!(
        "| `--autopilot` on the campaign, start-up included: slowest, median \
         | {slowest:.0}×, {:.0}× real time |",
        median(&paces)
    );
}

/// Runs `rolly sim --autopilot` on a level, and returns the seconds simulated per real second.
fn autopilot_pace(file: &LevelFile) -> f64 {
    let mut stdout = Vec::new();
    let micros_taken = time_in_micros(|| {
        let output = sim_command(&[&file.stem(), "--autopilot"])
            .output()
            .unwrap();
        stdout = output.stdout;
    });
    let report: Value = serde_json::from_slice(&stdout).unwrap();
    let seconds_played = report["seconds"].as_f64().unwrap();
    seconds_played * MICROS_PER_SECOND / micros_taken
}

/// Prints how many times faster a batch of runs is on all cores than on one.
fn print_use_of_cores(output_dir: &Path) {
    let cores = rayon::current_num_threads();
    let on_one = batch_micros(1, output_dir);
    let on_all = batch_micros(cores, output_dir);
    let speed_up = on_one / on_all;
    println!("| `--runs` on {cores} cores against one | {speed_up:.2}× |");
}

/// The microseconds that `rolly sim` takes on `threads` threads to play level 4-6 twenty times and
/// write a heat map into `output_dir`.
fn batch_micros(threads: usize, output_dir: &Path) -> f64 {
    let heat_map = output_dir.join("heat.png").display().to_string();
    let mut command = sim_command(&["4-6", "--runs", "20", "--heatmap", &heat_map]);
    command.env("RAYON_NUM_THREADS", threads.to_string());
    time_in_micros(|| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    })
}

/// Prints the peak memory of `rolly sim` with a very large crowd, and over an hour of play. Prints
/// nothing on a system where memory cannot be measured.
fn print_memory(output_dir: &Path) {
    const CROWD_SECONDS: u32 = 10;
    const HOUR_SECONDS: u32 = 3600;
    // The player makes it 4,000 balls.
    let crowded = Square::mixed_maze(256, 3999);
    // A small maze with the four basic enemies, and nibblers (`N`), which undo paint.
    let with_nibblers = Square {
        enemy_glyphs: "HBCDNN",
        ..Square::mixed_maze(20, 12)
    };
    let crowd = memory_in_play(&crowded, CROWD_SECONDS, &output_dir.join("crowd.toml"));
    let hour = memory_in_play(&with_nibblers, HOUR_SECONDS, &output_dir.join("hour.toml"));
    if let Some(crowd) = crowd
        && let Some(hour) = hour
    {
        println!(
            "| Memory with 4,000 balls on 256² | {:.0} MB |",
            crowd.at_end
        );
        println!(
            "| Memory after half an hour of play, and an hour | {:.1} MB, {:.1} MB |",
            hour.halfway, hour.at_end
        );
    }
}

/// The most that a process had held by each point, in MB.
pub struct PeakMemory {
    halfway: f64,
    pub at_end: f64,
}

/// Writes `board` to `path`, and has `rolly sim` play it for `seconds` of game time.
fn memory_in_play(board: &Square, seconds: u32, path: &Path) -> Option<PeakMemory> {
    fs::write(path, board.text()).unwrap();
    peak_memory_of(sim_command(&["--seconds", &seconds.to_string()]).arg(path))
}

/// Runs `command`, which must succeed, and samples its peak memory as it goes. `None` on systems
/// other than Linux.
pub fn peak_memory_of(command: &mut Command) -> Option<PeakMemory> {
    /// Between looks at a process's memory.
    const SAMPLE_INTERVAL: Duration = Duration::from_millis(5);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peaks = Vec::new();
    while child.try_wait().unwrap().is_none() {
        if let Some(peak) = peak_megabytes(child.id()) {
            peaks.push(peak);
        }
        sleep(SAMPLE_INTERVAL);
    }
    assert!(child.wait().unwrap().success());
    Some(PeakMemory {
        // Halfway through the samples, which are evenly spaced in real time.
        halfway: *peaks.get(peaks.len() / 2)?,
        at_end: *peaks.last()?,
    })
}
