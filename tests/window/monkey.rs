//! Random presses, plugs, resizes and file edits. `ROLLY_MONKEY` sets the seconds, and seeds the
//! run.

use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rolly::ai::GameRng;

use crate::rig::Rig;
use crate::rig::pad::PadButton::{
    A, B, Back, Down, Left, LeftBumper, LeftStickClick, Right, RightBumper, RightStickClick, Start,
    Up, X, Y,
};
use crate::rig::pad::{Pad, PadButton, Trigger};

const DEFAULT_SECONDS: u64 = 25;

/// Some are listed more than once, to be pressed more often.
const BUTTONS: &[PadButton] = &[
    A,
    A,
    A,
    A,
    B,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    Back,
    Start,
    LeftStickClick,
    RightStickClick,
    Up,
    Down,
    Down,
    Left,
    Right,
];
/// xdotool's names for them, separated by spaces.
const KEYS: &str = "Return Escape Tab space Up Down Left Right r F3 F4 q e g h i l m t v x \
                    1 3 5 6 7 9 minus equal ctrl+z ctrl+s Delete";
/// Good and bad texts for one of the player's own levels.
const LEVEL_TEXTS: [&str; 5] = [
    "map = 'P.'",
    "map = '''\n#P?#'''",
    "mode = 'turf'\nmap = 'P..H'",
    "",
    "map = '''\nP.1~>\n&N1:O'''",
];

/// The window's usual size, in pixels. A small one draws more frames in the time.
const WINDOW_WIDTH: u32 = 640;
const WINDOW_HEIGHT: u32 = 400;
/// Frames for which a stick, a trigger or an odd size is held, so that one whole frame sees it.
const HOLD_FRAMES: u32 = 2;

/// Feeds the game random input for a while, and then checks that it never panicked and that a pad
/// can still quit from whatever screen it has reached.
#[test]
fn a_monkey_causes_no_panic_and_finds_no_dead_end() {
    let seconds = std::env::var("ROLLY_MONKEY")
        .ok()
        .and_then(|seconds| seconds.parse().ok())
        .unwrap_or(DEFAULT_SECONDS);
    let mut rig = Rig::new();
    // Short matches, so that results screens come up.
    for mode in ["raid", "conquest", "turf"] {
        rig.write_file(&format!("data/rolly/resources/{mode}.toml"), "seconds = 3");
    }
    rig.plug_pad_before_start(Pad::One);
    rig.driver_step("start");
    rig.resize_window(WINDOW_WIDTH, WINDOW_HEIGHT);

    // The duration doubles as the seed, so that a different length is a different run.
    let mut monkey = Monkey::new(seconds);
    let deadline = Instant::now() + Duration::from_secs(seconds);
    while Instant::now() < deadline {
        // Random presses may quit the game, which is no fault. Launch it again if so.
        rig.driver_step("revive");
        rig.wait_for_frames(1);
        monkey.act(&mut rig);
    }

    // In a game, the first pad may be a spare. Left alone, it takes over by steering or with A.
    if monkey.has_second_pad {
        rig.unplug(Pad::Two);
    }
    flick_stick(&mut rig, Pad::One, 0.3, 0.0);
    let has_quit = try_to_quit(&mut rig);
    let stderr = rig.stderr();
    assert!(!stderr.contains("panicked"), "{stderr}");
    assert!(has_quit, "a pad found no way out of the game\n{stderr}");
}

/// Tries to quit the game from any screen with a pad alone, and returns whether it worked. Cycles
/// through button sequences, each of which leaves some kind of screen.
fn try_to_quit(rig: &mut Rig) -> bool {
    // A menu's way out is its last item, which Up wraps round to from the first.
    const WAYS_OUT: [&[PadButton]; 5] = [
        // Most screens.
        &[B],
        // A screen on which B opens a menu.
        &[B, Up, A],
        // A game, by way of its pause menu.
        &[Start, Up, A],
        // A question whose second answer leaves.
        &[Down, A],
        // As the second, with a popup to close first.
        &[B, B, Up, A],
    ];
    /// Twelve rounds of all five, since leaving one screen may only lead to another.
    const TRIES: usize = 60;
    for buttons in WAYS_OUT.iter().cycle().take(TRIES) {
        rig.tap_buttons(buttons);
        if rig.has_quit() {
            return true;
        }
    }
    false
}

struct Monkey {
    rng: GameRng,
    has_second_pad: bool,
    /// How often the second pad has come or gone.
    plug_changes: u32,
}

impl Monkey {
    fn new(seed: u64) -> Monkey {
        Monkey {
            rng: GameRng::seed_from_u64(seed),
            has_second_pad: false,
            plug_changes: 0,
        }
    }

    /// Does one random thing: a button, a key, a click, a stick, a resize, a plug or a file edit.
    fn act(&mut self, rig: &mut Rig) {
        /// The emulator has room for only so many devices in one run.
        const MAX_PLUG_CHANGES: u32 = 40;
        let button = self.pick(BUTTONS);
        let keys: Vec<&str> = KEYS.split(' ').collect();
        let key = self.pick(&keys);
        let pad = if self.has_second_pad {
            self.pick(&[Pad::One, Pad::Two])
        } else {
            self.pick(&[Pad::One])
        };
        // Each is from 0 to 1, and is scaled below to a stick's range or a size in pixels.
        let (x, y): (f32, f32) = self.rng.random();
        // The width of each range is that action's chance in 100.
        let percent = self.rng.random_range(0..100);
        match percent {
            0..45 => press_button(rig, pad, button),
            45..70 => rig.driver_step(&format!("x key {key}")),
            70..83 => self.click(rig, x, y),
            83..88 => flick_stick(rig, pad, 2.0 * x - 1.0, 2.0 * y - 1.0),
            88..92 => aim_and_fire(rig, pad, x, y),
            // Any size from 1 × 1 to 900 × 700 pixels.
            92..94 => resize_briefly(rig, 1 + (x * 900.0) as u32, 1 + (y * 700.0) as u32),
            94 if self.plug_changes < MAX_PLUG_CHANGES => self.plug_or_unplug(rig),
            _ => self.edit_level(rig),
        }
    }

    /// One of `choices`, at random.
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    /// Clicks a random mouse button at `x`, `y`, which are shares of the window's width and height.
    /// X11's buttons 4 and 5 turn the wheel.
    fn click(&mut self, rig: &mut Rig, x: f32, y: f32) {
        let column = (x * WINDOW_WIDTH as f32) as u32;
        let row = (y * WINDOW_HEIGHT as f32) as u32;
        let button = self.rng.random_range(1..=5);
        rig.driver_step(&format!("x mousemove {column} {row} click {button}"));
    }

    /// Unplugs the second pad if it is plugged in, and otherwise plugs it in.
    fn plug_or_unplug(&mut self, rig: &mut Rig) {
        if self.has_second_pad {
            rig.unplug(Pad::Two);
        } else {
            rig.plug(&[Pad::Two]);
        }
        self.has_second_pad = !self.has_second_pad;
        self.plug_changes += 1;
    }

    /// Overwrites one of the player's own level files with a random text, which may be invalid.
    fn edit_level(&mut self, rig: &Rig) {
        let text = self.pick(&LEVEL_TEXTS);
        rig.write_file("data/rolly/levels/level-1.toml", text);
    }
}

/// Holds a pad's button for one frame, and releases it.
fn press_button(rig: &mut Rig, pad: Pad, button: PadButton) {
    rig.driver_step(&format!("hold {pad} {button}"));
    rig.wait_for_frames(1);
    rig.driver_step(&format!("release {pad} {button}"));
}

/// Pushes a pad's left stick to `x`, `y` for a few frames, and lets it go.
fn flick_stick(rig: &mut Rig, pad: Pad, x: f32, y: f32) {
    rig.driver_step(&format!("stick {pad} {x} {y}"));
    rig.wait_for_frames(HOLD_FRAMES);
    rig.driver_step(&format!("stick {pad} 0 0"));
}

/// Aims with the right stick and pulls the right trigger for a few frames, then lets both go. `x`
/// is also how far the trigger is pulled.
fn aim_and_fire(rig: &mut Rig, pad: Pad, x: f32, y: f32) {
    let trigger = Trigger::Right;
    rig.driver_step(&format!("rstick {pad} {x} {y}"));
    rig.driver_step(&format!("trigger {pad} {trigger} {x}"));
    rig.wait_for_frames(HOLD_FRAMES);
    rig.driver_step(&format!("rstick {pad} 0 0"));
    rig.driver_step(&format!("trigger {pad} {trigger} 0"));
}

/// Gives the window this size for a few frames, and then restores its usual size.
fn resize_briefly(rig: &mut Rig, width: u32, height: u32) {
    rig.resize_window(width, height);
    rig.wait_for_frames(HOLD_FRAMES);
    rig.resize_window(WINDOW_WIDTH, WINDOW_HEIGHT);
}
