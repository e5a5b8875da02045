//! What a player does. Each of these returns once the game has acted on it and shown the result,
//! so that no two inputs fall in one frame.

use super::Rig;
use super::pad::{Pad, PadButton, PadModel, Trigger};

/// As xdotool numbers it.
const LEFT_MOUSE_BUTTON: u8 = 1;

impl Rig {
    /// Plugs in an emulated pad before the game is launched, so that the game finds it at start-up.
    #[track_caller]
    pub fn plug_pad_before_start(&mut self, pad: Pad) {
        self.driver_step(&format!("plug {pad}"));
    }

    /// Plugs Xbox 360 pads into a running game all at once, as a hub would.
    #[track_caller]
    pub fn plug(&mut self, pads: &[Pad]) {
        self.plug_model(pads, PadModel::Xbox360);
    }

    /// Plugs emulated pads of one model into a running game all at once, and waits until the game
    /// has opened them all.
    #[track_caller]
    pub fn plug_model(&mut self, pads: &[Pad], model: PadModel) {
        for pad in pads {
            self.driver_step(&format!("plug {pad} {model}"));
        }
        for pad in pads {
            self.driver_step(&format!("opened {pad}"));
        }
        self.let_game_catch_up();
    }

    #[track_caller]
    pub fn unplug(&mut self, pad: Pad) {
        self.step_and_catch_up(&format!("unplug {pad}"));
    }

    /// Presses and releases buttons of pad one, one after another.
    #[track_caller]
    pub fn tap_buttons(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.tap_button_on(Pad::One, button);
        }
    }

    #[track_caller]
    pub fn tap_button_on(&mut self, pad: Pad, button: PadButton) {
        self.step_and_catch_up(&format!("tap {pad} {button}"));
    }

    /// Holds a pad's left stick at `x`, `y`, each from −1 to 1. Positive `y` is up here, although
    /// it is down in the game.
    #[track_caller]
    pub fn push_stick(&mut self, pad: Pad, x: f32, y: f32) {
        self.step_and_catch_up(&format!("stick {pad} {x} {y}"));
    }

    #[track_caller]
    pub fn release_stick(&mut self, pad: Pad) {
        self.push_stick(pad, 0.0, 0.0);
    }

    /// As [`Rig::push_stick`], for the right stick.
    #[track_caller]
    pub fn push_right_stick(&mut self, pad: Pad, x: f32, y: f32) {
        self.step_and_catch_up(&format!("rstick {pad} {x} {y}"));
    }

    /// Holds a pad's trigger at `fraction` of its travel, from 0 to 1.
    #[track_caller]
    pub fn pull_trigger(&mut self, pad: Pad, trigger: Trigger, fraction: f32) {
        self.step_and_catch_up(&format!("trigger {pad} {trigger} {fraction}"));
    }

    /// Presses and releases keys, one after another. `keys` is xdotool's names for them, separated
    /// by spaces.
    #[track_caller]
    pub fn press_keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            // Release with no delay: a key still down at the start of a slow frame would repeat.
            self.xdotool(&format!("key --delay 0 {key}"));
        }
    }

    #[track_caller]
    pub fn hold_key(&mut self, key: &str) {
        self.xdotool(&format!("keydown {key}"));
    }

    #[track_caller]
    pub fn release_key(&mut self, key: &str) {
        self.xdotool(&format!("keyup {key}"));
    }

    /// Moves the mouse to `x`, `y`, in pixels from the top left of the window.
    #[track_caller]
    pub fn move_mouse(&mut self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove {x} {y}"));
    }

    /// Moves the mouse and clicks its left button, with no pause in between.
    #[track_caller]
    pub fn click_at(&mut self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove {x} {y} click {LEFT_MOUSE_BUTTON}"));
    }

    /// Moves the mouse with its left button held.
    #[track_caller]
    pub fn drag_to(&mut self, x: u32, y: u32) {
        self.xdotool(&format!("mousedown {LEFT_MOUSE_BUTTON}"));
        self.move_mouse(x, y);
        self.xdotool(&format!("mouseup {LEFT_MOUSE_BUTTON}"));
    }

    /// Resizes the game's window, without waiting for the game to react.
    #[track_caller]
    pub fn resize_window(&mut self, width: u32, height: u32) {
        self.driver_step(&format!("resize {width} {height}"));
    }

    /// Takes the keyboard focus from the game, by giving it to the X server's root window.
    #[track_caller]
    pub fn take_focus_away(&mut self) {
        // The search matches any name, and at depth 0 finds only a root window.
        self.step_and_catch_up(
            "sh xdotool windowfocus $(xdotool search --maxdepth 0 '' | head -n 1)",
        );
    }

    #[track_caller]
    pub fn give_focus_back(&mut self) {
        self.step_and_catch_up("focus");
    }

    /// Has the driver run `xdotool` with these arguments, and waits for the game to react.
    #[track_caller]
    fn xdotool(&mut self, arguments: &str) {
        self.step_and_catch_up(&format!("x {arguments}"));
    }

    /// Runs one step of `playtest.py`, and waits until the window shows its result.
    #[track_caller]
    fn step_and_catch_up(&mut self, step: &str) {
        self.driver_step(step);
        self.let_game_catch_up();
    }
}
