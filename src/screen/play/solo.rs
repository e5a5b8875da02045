//! Which devices a lone player is using. The keyboard always counts, and one pad at most.

use crate::grid::ZERO;
use crate::input::{Command, Device, DeviceKind, Input};
use crate::sim::Control;

/// Seconds for which a spare pad's stick must be held over to take the ball from another pad.
const TAKEOVER_SECONDS: f32 = 1.0;
/// How far over, as a share of full tilt. A worn stick does not drift this far.
const TAKEOVER_TILT: f32 = 0.5;

#[derive(Clone)]
pub struct SoloDevices {
    pad: PlayersPad,
    /// Whether the keyboard has the ball, although the player has a pad too.
    keyboard_steers: bool,
    /// Seconds for which a spare pad's stick has been held over.
    takeover_for: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum PlayersPad {
    /// Nobody has played yet, so the first pad to be touched is the player's.
    Undecided,
    InUse(Device),
    /// The player has used only the keyboard. A pad joins in by steering.
    NotUsed,
    /// The player's pad has gone. Another takes its place by steering or resuming.
    Unplugged,
}

impl SoloDevices {
    /// `chosen_with` is the device with which the player chose the level, if that is known.
    pub fn new(chosen_with: Option<Device>) -> SoloDevices {
        let pad = match chosen_with {
            Some(device) if device.kind() == DeviceKind::Pad => PlayersPad::InUse(device),
            Some(_) | None => PlayersPad::Undecided,
        };
        SoloDevices {
            pad,
            keyboard_steers: false,
            takeover_for: 0.0,
        }
    }

    /// Whether `device` is the player's, and not a spare.
    pub fn includes(&self, device: Device) -> bool {
        device == Device::Keyboard
            || self.pad == PlayersPad::Undecided
            || self.pad == PlayersPad::InUse(device)
    }

    /// The device that has the ball.
    pub fn steering(&self, input: &Input) -> Device {
        match self.pad {
            PlayersPad::Undecided => input.last_device,
            PlayersPad::InUse(pad) if !self.keyboard_steers => pad,
            PlayersPad::InUse(_) | PlayersPad::NotUsed | PlayersPad::Unplugged => Device::Keyboard,
        }
    }

    /// Notes a pad that has gone or has taken over, `dt` seconds after the last call. Returns
    /// whether the pad that had the ball has just been unplugged.
    pub fn track(&mut self, input: &Input, dt: f32) -> bool {
        let is_gone = |device| !input.devices().any(|connected| connected == device);
        let lost_the_ball = is_gone(self.steering(input));
        if lost_the_ball || matches!(self.pad, PlayersPad::InUse(pad) if is_gone(pad)) {
            self.pad = PlayersPad::Unplugged;
        }
        if let Some(pad) = self.pad_taking_over(input, dt) {
            self.pad = PlayersPad::InUse(pad);
            self.takeover_for = 0.0;
        }
        lost_the_ball
    }

    /// Passes the ball between the keyboard and the player's pad. Each keeps it for as long as it
    /// is being operated.
    pub fn follow_hands(&mut self, input: &Input) {
        let keyboard_is_operated = is_being_operated(Device::Keyboard, input);
        match self.pad {
            PlayersPad::InUse(pad) => {
                if is_being_operated(pad, input) != keyboard_is_operated {
                    self.keyboard_steers = keyboard_is_operated;
                }
            }
            PlayersPad::Undecided | PlayersPad::NotUsed | PlayersPad::Unplugged => {
                self.keyboard_steers = keyboard_is_operated;
                if input.control(Device::Keyboard).stick != ZERO {
                    self.pad = PlayersPad::NotUsed;
                }
            }
        }
    }

    /// The pad, if any, that has just done what it takes to become the player's.
    fn pad_taking_over(&mut self, input: &Input, dt: f32) -> Option<Device> {
        let is_steering = |pad| input.control(pad).stick != ZERO;
        let mut pads = input
            .devices()
            .filter(|device| device.kind() == DeviceKind::Pad);
        match self.pad {
            PlayersPad::Undecided => pads.find(|&pad| {
                let presses = &input.events.presses;
                is_being_operated(pad, input) || presses.iter().any(|press| press.device == pad)
            }),
            PlayersPad::NotUsed => pads.find(|&pad| is_steering(pad)),
            PlayersPad::Unplugged => pads.find(|&pad| is_steering(pad) || is_resuming(pad, input)),
            PlayersPad::InUse(own) => {
                let spare = pads.find(|&pad| input.control(pad).stick.norm() > TAKEOVER_TILT);
                if spare.is_none() || is_being_operated(own, input) {
                    self.takeover_for = 0.0;
                    return None;
                }
                self.takeover_for += dt;
                if self.takeover_for < TAKEOVER_SECONDS {
                    return None;
                }
                spare
            }
        }
    }
}

/// Whether the player is steering, braking, dashing or firing with `device` right now.
fn is_being_operated(device: Device, input: &Input) -> bool {
    // `control` leaves out the abilities, so ask about those separately.
    input.control(device) != Control::default()
        || input.held_on(device, Command::FirstAbility)
        || input.held_on(device, Command::SecondAbility)
}

/// Whether `pad` has just been plugged in, or has pressed a button that ends a pause.
fn is_resuming(pad: Device, input: &Input) -> bool {
    let has_pressed = |command| input.pressed_on(command).any(|device| device == pad);
    input.events.plugged.contains(&pad)
        || has_pressed(Command::Confirm)
        || has_pressed(Command::Pause)
}
