//! Long replays of four players: their size, and the time and memory to record, open and seek.

use std::path::Path;
use std::sync::Arc;

use rolly::replay::Playback;
use rolly::storage::read_replay;

use crate::boards::Square;
use crate::headless::{peak_memory_of, rolly_command};
use crate::measure::{MICROS_PER_MILLI, MICROS_PER_SECOND, percentile, time_in_micros};

/// Legend lines that keep the game going: nothing breaks, and `toggle` is never finished.
const ENDLESS_BALLS: &str = "toughness = 1000\nfragile = false\nmight = 0.01";

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("endless.toml");
    let mut text = format!(
        "paint = 'toggle'\n{}might = 0.01\n",
        Square::mixed_maze(32, 12).text()
    );
    for glyph in ['H', 'B', 'C', 'D'] {
        text += &format!("[legend.{glyph}]\n{ENDLESS_BALLS}\n");
    }
    std::fs::write(&level, text).unwrap();

    println!(
        "| Minutes | File, MB | `sim`, s | With `--record`, s | Recording, MB | Verifying, MB | Opening, ms | Worst seek, ms |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|");
    for minutes in [6, 60] {
        print_row(minutes, &level, &folder.path().join("endless.rolly"));
    }
}

fn print_row(minutes: u32, level: &Path, replay: &Path) {
    let sim = || {
        let mut command = rolly_command(&["sim", "--skill", "human", "--players", "4"]);
        command
            .arg(level)
            .arg(format!("--seconds={}", minutes * 60));
        command
    };
    let plain_micros = time_in_micros(|| peak_memory_of(&mut sim()));
    let mut recording = None;
    let recorded_micros =
        time_in_micros(|| recording = peak_memory_of(sim().arg("--record").arg(replay)));
    let verifying = peak_memory_of(rolly_command(&["replay", "--verify"]).arg(replay));

    let mut opened = None;
    let opening_micros = time_in_micros(|| opened = read_replay(replay).ok());
    let mut playback = Playback::new(Arc::new(opened.unwrap()));
    assert_eq!(playback.length(), minutes as f32 * 60.0);
    println!(
        "| {minutes} | {:.1} | {:.1} | {:.1} | {:.0} | {:.0} | {:.0} | {:.0} |",
        replay.metadata().unwrap().len() as f64 / 1e6,
        plain_micros / MICROS_PER_SECOND,
        recorded_micros / MICROS_PER_SECOND,
        recording.map_or(f64::NAN, |peak| peak.at_end),
        verifying.map_or(f64::NAN, |peak| peak.at_end),
        opening_micros / MICROS_PER_MILLI,
        worst_seek_micros(&mut playback) / MICROS_PER_MILLI,
    );
}

/// The longest of a jump straight to the end, and then of jumps back through the whole replay.
fn worst_seek_micros(playback: &mut Playback) -> f64 {
    const JUMPS: u32 = 50;
    let mut times = Vec::new();
    for jump in (0..=JUMPS).rev() {
        let time = playback.length() * jump as f32 / JUMPS as f32;
        times.push(time_in_micros(|| {
            playback.jump_to(time);
            playback.view(time)
        }));
    }
    percentile(&times, 1.0)
}
