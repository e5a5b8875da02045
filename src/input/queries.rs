//! What a screen can ask about this frame's buttons and sticks.

use super::{Button, Command, Device, Input, Press};
use crate::grid::{Cell, Vec2, ZERO, cell};

impl Input {
    /// Whether `button` went down since the last frame.
    pub fn went_down(&self, button: Button) -> bool {
        self.events
            .presses
            .iter()
            .any(|press| press.button == button && !press.repeat)
    }

    /// The presses of `command` since the last frame, repeats included.
    fn presses(&self, command: Command) -> impl Iterator<Item = &Press> {
        self.events
            .presses
            .iter()
            .filter(move |press| self.bindings.triggers(press.button, command))
    }

    /// The devices on which `command` went down since the last frame.
    pub fn pressed_on(&self, command: Command) -> impl Iterator<Item = Device> {
        self.presses(command)
            .filter(|press| !press.repeat)
            .map(|press| press.device)
    }

    /// Whether `command` went down on any device since the last frame.
    pub fn pressed(&self, command: Command) -> bool {
        self.pressed_on(command).next().is_some()
    }

    /// Whether `command` went down since the last frame, and no menu command did. A button that the
    /// player has bound to both then acts only on the menu.
    pub fn pressed_unless_menu_button(&self, command: Command) -> bool {
        self.pressed(command)
            && Command::MENU
                .iter()
                .all(|&menu| self.press_count(menu) == 0)
    }

    /// How often `command` was pressed since the last frame, counting repeats while it is held.
    pub fn press_count(&self, command: Command) -> i32 {
        self.presses(command).count() as i32
    }

    pub fn held_on(&self, device: Device, command: Command) -> bool {
        self.held
            .iter()
            .any(|held| held.device == device && self.bindings.triggers(held.button, command))
    }

    /// Whether `command` is held on any device.
    pub fn held(&self, command: Command) -> bool {
        self.devices().any(|device| self.held_on(device, command))
    }

    /// Whether a letter has just been pressed with Ctrl or Cmd.
    pub fn ctrl_shortcut_pressed(&self) -> bool {
        self.events
            .presses
            .iter()
            .any(|press| matches!(press.button, Button::Shortcut(_)))
    }

    /// How many steps right (x) and down (y) the player asked a menu to move since the last frame.
    pub fn menu_steps(&self) -> Cell {
        // W, A, S and D move through menus, but the S of Ctrl+S must not.
        if self.ctrl_shortcut_pressed() {
            return Cell::default();
        }
        let x = self.press_count(Command::MenuRight) - self.press_count(Command::MenuLeft);
        let y = self.press_count(Command::MenuDown) - self.press_count(Command::MenuUp);
        cell(x, y)
    }

    /// A pad's left stick as it reports it, with no dead zone and with y down.
    pub fn raw_stick(&self, device: Device) -> Vec2 {
        self.pad(device).map_or(ZERO, |pad| pad.left_stick)
    }

    /// A pad's right stick with the player's dead zone and response curve applied, and y down.
    pub fn right_stick(&self, device: Device) -> Vec2 {
        let raw = self.pad(device).map_or(ZERO, |pad| pad.right_stick);
        self.stick_response.shape(raw)
    }

    /// How far the button for `command` is pressed, from 0 to 1. Only a pad's triggers and axes
    /// give values in between. If several are bound, the one pressed furthest counts.
    pub fn pressure(&self, device: Device, command: Command) -> f32 {
        /// The share of a trigger's travel that does nothing, so a resting finger does not brake.
        const TRIGGER_DEAD_ZONE: f32 = 0.06;
        let Some(pad) = self.pad(device) else {
            return if self.held_on(device, command) {
                1.0
            } else {
                0.0
            };
        };
        let mut deepest: f32 = 0.0;
        for button in self.bindings.buttons(command) {
            deepest = deepest.max(pad.pressure(button));
        }
        // Stretch the rest of the travel back over 0 to 1.
        ((deepest - TRIGGER_DEAD_ZONE) / (1.0 - TRIGGER_DEAD_ZONE)).max(0.0)
    }
}
