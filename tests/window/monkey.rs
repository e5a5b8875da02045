//! Random presses, plugs, resizes and file edits. `ROLLY_MONKEY` sets the seconds, and seeds the
//! run.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rolly::ai::GameRng;

use crate::rig::Rig;

const DEFAULT_SECONDS: u64 = 25;

/// Some come more than once, to be pressed more often.
const BUTTONS: &str = "A A A A B B X Y LB RB BACK START LS RS UP DOWN DOWN LEFT RIGHT";
const KEYS: &str = "Return Escape Tab space Up Down Left Right r F3 F4 q e g h i l m t v x \
                    1 3 5 6 7 9 minus equal ctrl+z ctrl+s Delete";
/// Good and bad texts for one of the player's own levels.
const LEVELS: [&str; 5] = [
    "map = 'P.'",
    "map = '''\n#P?#'''",
    "mode = 'turf'\nmap = 'P..H'",
    "",
    "map = '''\nP.1~>\n&N1:O'''",
];

/// The window's usual size, in pixels. A small one draws more frames in the time.
const WIDTH: u32 = 640;
const HEIGHT: u32 = 400;
/// The emulator has room for only so many devices in one run.
const MOST_PLUGS: u32 = 40;
/// Frames for which a stick, a trigger or an odd size is held, so that one whole frame sees it.
const HOLD_FRAMES: u32 = 2;

#[test]
fn a_monkey_causes_no_panic_and_finds_no_dead_end() {
    let seconds = std::env::var("ROLLY_MONKEY")
        .ok()
        .and_then(|seconds| seconds.parse().ok())
        .unwrap_or(DEFAULT_SECONDS);
    let mut rig = Rig::new("");
    // Short matches, so that results screens come up.
    for mode in ["raid", "conquest", "turf"] {
        rig.write(&format!("data/rolly/resources/{mode}.toml"), "seconds = 3");
    }
    rig.plug_before_start(1);
    rig.step("start");
    resize(&mut rig, WIDTH, HEIGHT);

    let mut monkey = Monkey::new(seconds);
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while Instant::now() < deadline {
        // The monkey may well quit, which is no fault.
        rig.step("revive");
        rig.wait_for_frames(1);
        monkey.act(&mut rig);
    }

    let has_quit = try_to_quit(&mut rig);
    let stderr = rig.stderr();
    assert!(!stderr.contains("panicked"), "{stderr}");
    assert!(has_quit, "a pad found no way out of the game\n{stderr}");
}

/// Says whether a pad alone could leave the game. B backs out, and the way out of any menu that
/// B only closes is its last item or the one before.
fn try_to_quit(rig: &mut Rig) -> bool {
    const WAYS_OUT: [&str; 5] = ["B", "B UP A", "START UP A", "DOWN A", "B B UP A"];
    const TRIES: usize = 60;
    for buttons in WAYS_OUT.iter().cycle().take(TRIES) {
        rig.tap(buttons);
        if rig.has_quit() {
            return true;
        }
    }
    false
}

fn resize(rig: &mut Rig, width: u32, height: u32) {
    rig.step(&format!("resize {width} {height}"));
}

struct Monkey {
    rng: GameRng,
    has_second_pad: bool,
    /// How often the second pad has come or gone.
    plugs: u32,
}

impl Monkey {
    fn new(seed: u64) -> Monkey {
        Monkey {
            rng: GameRng::seed_from_u64(seed),
            has_second_pad: false,
            plugs: 0,
        }
    }

    /// Does one random thing.
    fn act(&mut self, rig: &mut Rig) {
        let button = self.any_of(BUTTONS);
        let key = self.any_of(KEYS);
        let pad = self.any_of(if self.has_second_pad { "1 2" } else { "1" });
        // Each from 0 to 1.
        let (x, y): (f32, f32) = self.rng.random();
        let percent = self.rng.random_range(0..100);
        match percent {
            0..45 => press_button(rig, pad, button),
            45..70 => rig.step(&format!("x key {key}")),
            70..83 => self.click(rig, x, y),
            83..88 => flick_stick(rig, pad, 2.0 * x - 1.0, 2.0 * y - 1.0),
            88..92 => aim_and_fire(rig, pad, x, y),
            92..94 => resize_briefly(rig, 1 + (x * 900.0) as u32, 1 + (y * 700.0) as u32),
            94 if self.plugs < MOST_PLUGS => self.plug_or_unplug(rig),
            _ => self.edit_level(rig),
        }
    }

    fn any_of(&mut self, words: &'static str) -> &'static str {
        let words: Vec<&str> = words.split(' ').collect();
        words.choose(&mut self.rng).unwrap()
    }

    /// `x` and `y` are shares of the window. Buttons 4 and 5 are the wheel.
    fn click(&mut self, rig: &mut Rig, x: f32, y: f32) {
        let column = (x * WIDTH as f32) as u32;
        let row = (y * HEIGHT as f32) as u32;
        let button = self.rng.random_range(1..=5);
        rig.step(&format!("x mousemove {column} {row} click {button}"));
    }

    fn plug_or_unplug(&mut self, rig: &mut Rig) {
        if self.has_second_pad {
            rig.unplug(2);
        } else {
            rig.plug(&[2]);
        }
        self.has_second_pad = !self.has_second_pad;
        self.plugs += 1;
    }

    fn edit_level(&mut self, rig: &Rig) {
        let text = LEVELS.choose(&mut self.rng).unwrap();
        rig.write("data/rolly/levels/level-1.toml", text);
    }
}

fn press_button(rig: &mut Rig, pad: &str, button: &str) {
    rig.step(&format!("hold {pad} {button}"));
    rig.wait_for_frames(1);
    rig.step(&format!("release {pad} {button}"));
}

fn flick_stick(rig: &mut Rig, pad: &str, x: f32, y: f32) {
    rig.step(&format!("stick {pad} {x} {y}"));
    rig.wait_for_frames(HOLD_FRAMES);
    rig.step(&format!("stick {pad} 0 0"));
}

fn aim_and_fire(rig: &mut Rig, pad: &str, x: f32, y: f32) {
    rig.step(&format!("rstick {pad} {x} {y}"));
    rig.step(&format!("trigger {pad} RT {x}"));
    rig.wait_for_frames(HOLD_FRAMES);
    rig.step(&format!("rstick {pad} 0 0"));
    rig.step(&format!("trigger {pad} RT 0"));
}

fn resize_briefly(rig: &mut Rig, width: u32, height: u32) {
    resize(rig, width, height);
    rig.wait_for_frames(HOLD_FRAMES);
    resize(rig, WIDTH, HEIGHT);
}
