//! Taking in what the pads have done.

use super::pads::{Pad, PadEvent};
use super::{Button, Device, Input};
use crate::grid::{Cell, Vec2, ZERO};

/// The share of its travel past which a stick counts as a pressed button.
const FLICK_PRESS: f32 = 0.6;
/// The share that it must spring back to before it can be pressed again.
const FLICK_RELEASE: f32 = 0.35;

impl Input {
    /// The state of `device`, if it is a pad that is plugged in and is to be heeded.
    pub(super) fn pad(&self, device: Device) -> Option<&Pad> {
        match device {
            Device::Pad(id) if self.is_attended() => self.pads.get(id),
            Device::Pad(_) | Device::Keyboard => None,
        }
    }

    /// Turns the pads' events since the last frame into presses, releases and plug events.
    pub(super) fn read_pads(&mut self) {
        for (id, event) in self.pads.poll() {
            let device = Device::Pad(id);
            match event {
                PadEvent::Plugged => self.events.plugged.push(device),
                PadEvent::Unplugged => {
                    self.held.retain(|held| held.device != device);
                    self.events.unplugged.push(device);
                }
                _ if !self.is_attended() => {}
                PadEvent::Pressed(button) => self.press(device, button),
                PadEvent::Released(button) => self.release(device, button),
                PadEvent::Moved {
                    left_stick,
                    right_stick,
                } => {
                    self.was_touched |= self.is_pushed(left_stick) || self.is_pushed(right_stick);
                    self.update_flicks(device, left_stick);
                }
            }
        }
    }

    fn is_pushed(&self, stick: Vec2) -> bool {
        self.stick_response.shape(stick) != ZERO
    }

    /// Treats the left stick as four direction buttons (flicks), for menus. A flick is released at
    /// a lower threshold than it is pressed, so that it does not flutter. Any push past the dead
    /// zone also makes `device` the last used, whose buttons the prompts show.
    fn update_flicks(&mut self, device: Device, stick: Vec2) {
        if self.is_pushed(stick) {
            self.last_device = device;
        }
        for side in Cell::SIDES {
            let button = Button::Flick(side);
            let threshold = if self.is_down(device, button) {
                FLICK_RELEASE
            } else {
                FLICK_PRESS
            };
            // `side` is a step of one cell, so as a vector it has length 1.
            let direction: Vec2 = side.corner();
            let push = stick.dot(&direction);
            let is_main_direction = push >= stick.amax();
            if push > threshold && is_main_direction {
                self.press(device, button);
            } else {
                self.release(device, button);
            }
        }
    }
}
