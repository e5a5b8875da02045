//! What a player does. Each of these returns once the game has acted on it and shown the result,
//! so that no two inputs fall in one frame.

use super::Rig;

impl Rig {
    /// Plugs in a pad that the game will find as it starts.
    #[track_caller]
    pub fn plug_before_start(&mut self, pad: u8) {
        self.step(&format!("plug {pad}"));
    }

    /// Plugs Xbox 360 pads into a running game all at once, as a hub would.
    #[track_caller]
    pub fn plug(&mut self, pads: &[u8]) {
        self.plug_model(pads, "360");
    }

    #[track_caller]
    pub fn plug_model(&mut self, pads: &[u8], model: &str) {
        for pad in pads {
            self.step(&format!("plug {pad} {model}"));
        }
        for pad in pads {
            self.step(&format!("opened {pad}"));
        }
        self.let_game_catch_up();
    }

    #[track_caller]
    pub fn unplug(&mut self, pad: u8) {
        self.act(&format!("unplug {pad}"));
    }

    /// Taps buttons of the first pad, one after another.
    #[track_caller]
    pub fn tap(&mut self, buttons: &str) {
        for button in buttons.split(' ') {
            self.tap_on(1, button);
        }
    }

    #[track_caller]
    pub fn tap_on(&mut self, pad: u8, button: &str) {
        self.act(&format!("tap {pad} {button}"));
    }

    /// Holds a pad's left stick. `y` is up, as on the pad, where the game has it down.
    #[track_caller]
    pub fn push_stick(&mut self, pad: u8, x: f32, y: f32) {
        self.act(&format!("stick {pad} {x} {y}"));
    }

    #[track_caller]
    pub fn release_stick(&mut self, pad: u8) {
        self.push_stick(pad, 0.0, 0.0);
    }

    #[track_caller]
    pub fn pull_trigger(&mut self, pad: u8, trigger: &str, fraction: f32) {
        self.act(&format!("trigger {pad} {trigger} {fraction}"));
    }

    /// Presses and releases keys, one after another. They go by xdotool's names.
    #[track_caller]
    pub fn press_keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            // A key that is still down at the start of a slow frame would repeat.
            self.act(&format!("x key --delay 0 {key}"));
        }
    }

    #[track_caller]
    pub fn hold_key(&mut self, key: &str) {
        self.act(&format!("x keydown {key}"));
    }

    #[track_caller]
    pub fn release_key(&mut self, key: &str) {
        self.act(&format!("x keyup {key}"));
    }

    /// In pixels from the top left of the window.
    #[track_caller]
    pub fn move_mouse(&mut self, x: u32, y: u32) {
        self.act(&format!("x mousemove {x} {y}"));
    }

    /// Moves the mouse and clicks in one go, as a quick hand does.
    #[track_caller]
    pub fn click_at(&mut self, x: u32, y: u32) {
        self.act(&format!("x mousemove {x} {y} click 1"));
    }

    /// Moves the mouse with its left button held.
    #[track_caller]
    pub fn drag_to(&mut self, x: u32, y: u32) {
        self.act("x mousedown 1");
        self.move_mouse(x, y);
        self.act("x mouseup 1");
    }

    /// Gives the focus to the root window.
    #[track_caller]
    pub fn take_focus_away(&mut self) {
        self.act("sh xdotool windowfocus $(xdotool search --maxdepth 0 '' | head -n 1)");
    }

    #[track_caller]
    fn act(&mut self, step: &str) {
        self.step(step);
        self.let_game_catch_up();
    }
}
