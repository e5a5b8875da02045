//! Random presses, plugs, resizes and file edits. `ROLLY_MONKEY` sets the seconds, and seeds the run.

use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rolly::ai::GameRng;

use crate::rig::Rig;

const BUTTONS: &str = "A A A A B B X Y LB RB BACK START LS RS UP DOWN DOWN LEFT RIGHT";
const KEYS: &str = "Return Escape Tab space Up Down Left Right r F3 F4 q e g h i l m t v x 1 3 5 6 7 9 minus equal ctrl+z ctrl+s Delete";
const LEVELS: [&str; 5] = [
    "map = 'P.'",
    "map = '''\n#P?#'''",
    "mode = 'turf'\nmap = 'P..H'",
    "",
    "map = '''\nP.1~>\n&N1:O'''",
];
/// Short matches, so that results screens come up.
const FILES: [(&str, &str); 3] = [
    ("data/rolly/resources/raid.toml", "seconds = 3"),
    ("data/rolly/resources/conquest.toml", "seconds = 3"),
    ("data/rolly/resources/turf.toml", "seconds = 3"),
];

#[test]
fn a_monkey_causes_no_panic_and_finds_no_dead_end() {
    let seconds = std::env::var("ROLLY_MONKEY")
        .ok()
        .and_then(|seconds| seconds.parse().ok())
        .unwrap_or(25);
    let (mut rig, mut dice, started) = (
        Rig::new("", &FILES),
        GameRng::seed_from_u64(seconds),
        Instant::now(),
    );
    let (mut second_pad, mut plugs) = (false, 0);
    rig.run("plug 1; start; resize 640 400");
    while started.elapsed().as_secs() < seconds {
        let mut any = |words: &str| {
            words
                .split(' ')
                .collect::<Vec<_>>()
                .choose(&mut dice)
                .unwrap()
                .to_string()
        };
        let (button, key, pad) = (
            any(BUTTONS),
            any(KEYS),
            any(if second_pad { "1 2" } else { "1" }),
        );
        let (x, y): (f32, f32) = dice.random();
        let step = match dice.random_range(0..100) {
            0..45 => format!("hold {pad} {button}; wait 0.03; release {pad} {button}"),
            45..70 => format!("x key {key}"),
            70..83 => format!(
                "x mousemove {} {} click {}",
                (x * 640.0) as u32,
                (y * 400.0) as u32,
                dice.random_range(1..=5)
            ),
            83..88 => format!(
                "stick {pad} {} {}; wait 0.2; stick {pad} 0 0",
                2.0 * x - 1.0,
                2.0 * y - 1.0
            ),
            88..92 => format!(
                "rstick {pad} {x} {y}; trigger {pad} RT {x}; wait 0.1; rstick {pad} 0 0; trigger {pad} RT 0"
            ),
            92..94 => format!(
                "resize {} {}; wait 0.2; resize 640 400",
                1 + (x * 900.0) as u32,
                1 + (y * 700.0) as u32
            ),
            // The emulator has room for only so many devices in one run.
            94 if plugs < 40 => {
                (second_pad, plugs) = (!second_pad, plugs + 1);
                format!("{}plug 2; wait 0.3", if second_pad { "" } else { "un" })
            }
            _ => {
                rig.write(
                    "data/rolly/levels/level-1.toml",
                    LEVELS.choose(&mut dice).unwrap(),
                );
                continue;
            }
        };
        // The monkey may well quit, which is no fault.
        rig.run(&format!("revive; {step}; wait 0.03"));
    }

    // From wherever that has led, a pad alone can leave the game: B backs out, and the way out of
    // any menu that B only closes is its last item or the one before.
    let ways_out = ["B", "B UP A", "START UP A", "DOWN A", "B B UP A"];
    let left = ways_out
        .iter()
        .cycle()
        .take(60)
        .any(|buttons| rig.taps(buttons).run("ended gone").path("gone").exists());
    assert!(
        left && !rig.read("stderr").contains("panicked"),
        "{}",
        rig.read("stderr")
    );
}
