//! Pads, keyboard and mouse, gathered once a frame and asked about by [`Command`].
//!
//! This file keeps track of what is down. `keyboard` and `pads` feed it, `queries` answers the
//! screens' questions, and `control` turns it into what a ball is told.

mod bindings;
mod button;
mod command;
mod control;
mod defaults;
mod keyboard;
mod pads;
mod queries;
mod stick;

pub use bindings::Bindings;
pub use button::Button;
pub use command::Command;
use pads::{PadEvent, PadId, Pads};
pub use stick::StickResponse;

use crate::grid::{Cell, Vec2, ZERO};

/// Seconds until a held button first repeats.
const REPEAT_DELAY: f32 = 0.35;
/// Seconds between its later repeats.
const REPEAT_INTERVAL: f32 = 0.08;

/// The mouse counts as part of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pad(PadId),
}

impl Device {
    pub fn kind(self) -> DeviceKind {
        match self {
            Device::Keyboard => DeviceKind::Keyboard,
            Device::Pad(_) => DeviceKind::Pad,
        }
    }
}

/// Which set of buttons a device has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Keyboard,
    Pad,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub device: Device,
    pub button: Button,
    /// Whether this is an automatic repeat of a held button.
    pub repeat: bool,
}

struct HeldButton {
    device: Device,
    button: Button,
    /// Seconds until it repeats; `None` if it has been told not to.
    repeats_in: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// In points, like everything that is drawn.
    pub pos: Vec2,
    /// Where a button last went down. The mouse may have moved on before the frame runs.
    pub pressed_at: Vec2,
    /// Points travelled since the last frame.
    pub moved: Vec2,
    /// Notches turned since the last frame.
    pub wheel: f32,
}

impl Pointer {
    /// Records the mouse's new position, and adds the step to this frame's movement.
    pub fn move_to(&mut self, pos: Vec2) {
        // The first report is not a movement: there is no earlier position to measure from.
        if self.has_been_seen() {
            self.moved += pos - self.pos;
        }
        self.pos = pos;
    }

    /// Adds one scroll event to this frame's wheel movement.
    pub fn scroll(&mut self, amount: f32) {
        // A wheel reports notches but a touchpad reports pixels, so cap each event at one notch.
        self.wheel += amount.clamp(-1.0, 1.0);
    }

    /// Whether the system has reported the mouse's position yet. Until then `pos` is zero.
    fn has_been_seen(&self) -> bool {
        self.pos != ZERO
    }
}

/// What happened since the last frame.
#[derive(Default)]
pub struct FrameEvents {
    pub presses: Vec<Press>,
    pub typed: String,
    pub plugged: Vec<Device>,
    pub unplugged: Vec<Device>,
    pub lost_focus: bool,
    /// Where a mouse button came up. The mouse may have moved on before the frame runs.
    pub mouse_released_at: Option<Vec2>,
}

pub struct Input {
    pub events: FrameEvents,
    pub pointer: Pointer,
    /// The device last touched, which prompts follow.
    pub last_device: Device,
    pub bindings: Bindings,
    pub stick_response: StickResponse,
    /// The share of each rumble that the player wants.
    pub rumble: f32,
    held: Vec<HeldButton>,
    /// Presses for the next frame to begin with.
    queued: Vec<Press>,
    pads: Pads,
}

impl Input {
    /// Starts reading input, with the default settings. Prompts begin by showing a pad's buttons if
    /// one is plugged in, and otherwise the keyboard's.
    pub fn open() -> Input {
        let pads = Pads::open();
        let first_pad = pads.connected().next();
        Input {
            events: FrameEvents::default(),
            pointer: Pointer::default(),
            last_device: first_pad.map_or(Device::Keyboard, Device::Pad),
            bindings: Bindings::default(),
            stick_response: StickResponse::default(),
            rumble: 1.0,
            held: Vec::new(),
            queued: Vec::new(),
            pads,
        }
    }

    /// Repeats held buttons and reads the pads, `dt` seconds after the last call.
    pub fn begin_frame(&mut self, dt: f32) {
        self.repeat_held_buttons(dt);
        self.read_pads();
    }

    /// Clears this frame's events and mouse movement, and starts the next frame with any queued
    /// presses. If the last-used pad was unplugged, prompts go back to the keyboard.
    pub fn finish_frame(&mut self) {
        if self.events.unplugged.contains(&self.last_device) {
            self.last_device = Device::Keyboard;
        }
        self.events = FrameEvents::default();
        self.events.presses.append(&mut self.queued);
        self.pointer.moved = ZERO;
        self.pointer.wheel = 0.0;
    }

    /// Queues a press of `command` for the next frame, as when its on-screen prompt is clicked.
    /// The mouse counts as part of the keyboard player's device.
    pub fn press_next_frame(&mut self, command: Command) {
        self.queued.push(Press {
            device: Device::Keyboard,
            button: Button::OnScreen(command),
            repeat: false,
        });
    }

    /// Stops the held buttons that `should_stop` picks from repeating until they are pressed again.
    /// Otherwise a button still held from play would scroll through the menu that opens next.
    pub fn stop_repeats(&mut self, should_stop: impl Fn(Button) -> bool) {
        for held in &mut self.held {
            if should_stop(held.button) {
                held.repeats_in = None;
            }
        }
    }

    /// Records that the window lost the focus, and releases every key and mouse button, since an
    /// unfocused window is not told of releases.
    pub fn lose_focus(&mut self) {
        self.events.lost_focus = true;
        self.release_all(Device::Keyboard);
    }

    /// Shakes `device` if it is a pad. `strength`, from 0 to 1, is scaled by the player's rumble
    /// setting.
    pub fn rumble(&mut self, device: Device, strength: f32) {
        if let Device::Pad(id) = device {
            self.pads.rumble(id, strength * self.rumble);
        }
    }

    /// The pads in the order that they were plugged in, and then the keyboard.
    pub fn devices(&self) -> impl Iterator<Item = Device> {
        let pads = self.pads.connected().map(Device::Pad);
        pads.chain([Device::Keyboard])
    }

    pub fn is_down(&self, device: Device, button: Button) -> bool {
        self.held_index(device, button).is_some()
    }

    fn held_index(&self, device: Device, button: Button) -> Option<usize> {
        self.held
            .iter()
            .position(|held| held.device == device && held.button == button)
    }

    /// Counts down each held button's repeat timer by `dt` seconds, and adds a repeated press for
    /// each timer that runs out.
    fn repeat_held_buttons(&mut self, dt: f32) {
        for held in &mut self.held {
            let Some(repeats_in) = &mut held.repeats_in else {
                continue;
            };
            *repeats_in -= dt;
            if *repeats_in <= 0.0 {
                *repeats_in = REPEAT_INTERVAL;
                self.events.presses.push(Press {
                    device: held.device,
                    button: held.button,
                    repeat: true,
                });
            }
        }
    }

    /// Turns the pads' events since the last frame into presses, releases and plug events.
    fn read_pads(&mut self) {
        for (id, event) in self.pads.poll() {
            let device = Device::Pad(id);
            match event {
                PadEvent::Pressed(button) => self.press(device, Button::Pad(button)),
                PadEvent::Released(button) => self.release(device, Button::Pad(button)),
                PadEvent::Moved { left_stick } => self.update_flicks(device, left_stick),
                PadEvent::Plugged => self.events.plugged.push(device),
                PadEvent::Unplugged => {
                    self.release_all(device);
                    self.events.unplugged.push(device);
                }
            }
        }
    }

    /// Treats the left stick as four direction buttons (flicks), for menus. A flick is released at
    /// a lower threshold than it is pressed, so that it does not flutter. Any push past the dead
    /// zone also makes `device` the last used, whose buttons the prompts show.
    fn update_flicks(&mut self, device: Device, stick: Vec2) {
        /// The share of its travel past which a stick counts as a pressed button.
        const FLICK_PRESS: f32 = 0.6;
        /// The share that it must spring back to before it can be pressed again.
        const FLICK_RELEASE: f32 = 0.35;

        let is_past_dead_zone = self.stick_response.shape(stick) != ZERO;
        if is_past_dead_zone {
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

    /// Records a new press and starts the button's repeat timer, unless the button is already down.
    /// It also makes `device` the last used, whose buttons the prompts show.
    fn press(&mut self, device: Device, button: Button) {
        if self.is_down(device, button) {
            return;
        }
        self.held.push(HeldButton {
            device,
            button,
            repeats_in: Some(REPEAT_DELAY),
        });
        self.events.presses.push(Press {
            device,
            button,
            repeat: false,
        });
        self.last_device = device;
    }

    /// Counts `button` as up until it is next pressed.
    pub fn release(&mut self, device: Device, button: Button) {
        if let Some(index) = self.held_index(device, button) {
            self.held.swap_remove(index);
        }
    }

    fn release_all(&mut self, device: Device) {
        self.held.retain(|held| held.device != device);
    }
}
