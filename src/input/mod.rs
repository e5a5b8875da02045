//! Pads, keyboard and mouse, gathered once a frame and asked about by [`Command`].
//!
//! This file keeps track of what is down. `window_events` and `pad_events` feed it, `queries`
//! answers the screens' questions, and `control` turns it into what a ball is told.

mod attention;
mod bindings;
mod button;
mod command;
mod control;
mod defaults;
mod key_marks;
mod keyboard;
mod pad_events;
mod pads;
mod pointer;
mod queries;
mod stick;
mod system_layout;
mod window_events;

use attention::Focus;
pub use bindings::Bindings;
pub use button::{AxisEnd, Button, PadAxis};
pub use command::Command;
use ggez::input::keyboard::KeyCode;
use ggez::winit::keyboard::ModifiersState;
pub use key_marks::KeyMarks;
use pads::{PadId, Pads};
pub use pointer::Pointer;
pub use stick::StickResponse;
pub use window_events::WindowScale;

use crate::grid::{Vec2, ZERO};

/// Seconds until a held button first repeats.
const REPEAT_DELAY: f32 = 0.35;
/// Seconds between its later repeats.
const REPEAT_INTERVAL: f32 = 0.08;
/// The most seconds that one frame counts towards a repeat. After a slow frame, a button may have
/// been pressed only at its end, or released with the news still on its way.
const LONGEST_REPEAT_STEP: f32 = 0.1;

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

/// What happened since the last frame.
#[derive(Default)]
pub struct FrameEvents {
    pub presses: Vec<Press>,
    pub typed: String,
    pub plugged: Vec<Device>,
    pub unplugged: Vec<Device>,
    /// Whether the window lost the focus, or is out of sight.
    pub lost_focus: bool,
    /// Where a mouse button came up. The mouse may have moved on before the frame runs.
    pub mouse_released_at: Option<Vec2>,
    pub toggled_fullscreen: bool,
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
    pub key_marks: KeyMarks,
    held: Vec<HeldButton>,
    /// Presses for the next frame to begin with.
    queued: Vec<Press>,
    pads: Pads,
    modifiers: ModifiersState,
    /// Keys that are down, but were not meant for a screen. Each counts again once it is released.
    ignored_keys: Vec<KeyCode>,
    focus: Focus,
    is_hidden: bool,
    was_touched: bool,
    idle_seconds: f32,
}

impl Input {
    /// Input with the default settings, a US keyboard and no pads.
    pub fn open() -> Input {
        Input {
            events: FrameEvents::default(),
            pointer: Pointer::default(),
            last_device: Device::Keyboard,
            bindings: Bindings::default(),
            stick_response: StickResponse::default(),
            rumble: 1.0,
            key_marks: KeyMarks::default(),
            held: Vec::new(),
            queued: Vec::new(),
            pads: Pads::default(),
            modifiers: ModifiersState::default(),
            ignored_keys: Vec::new(),
            focus: Focus::Unknown,
            is_hidden: false,
            was_touched: false,
            idle_seconds: 0.0,
        }
    }

    /// Starts reading pads. Another thread calls `wake` whenever one does something. If one is
    /// plugged in already, prompts begin by showing its buttons.
    pub fn follow_pads(&mut self, wake: impl Fn() + Send + 'static) {
        self.pads = Pads::open(wake);
        if let Some(first_pad) = self.pads.connected().next() {
            self.last_device = Device::Pad(first_pad);
        }
    }

    /// Starts naming keys by the system's keyboard layout.
    pub fn follow_keyboard_layout(&mut self) {
        self.key_marks = KeyMarks::following_the_system();
    }

    /// Reads the pads and repeats held buttons, `dt` seconds after the last call.
    pub fn begin_frame(&mut self, dt: f32) {
        self.key_marks.refresh();
        // Read first, so that a button which has been released does not repeat.
        self.read_pads();
        self.repeat_held_buttons(dt.min(LONGEST_REPEAT_STEP));
        self.was_touched |= !self.events.presses.is_empty();
        if self.was_touched {
            self.idle_seconds = 0.0;
        } else {
            self.idle_seconds += dt;
        }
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
        self.was_touched = false;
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

    /// Shakes `device` if it is a pad. `strength`, from 0 to 1, is scaled by the player's rumble
    /// setting.
    pub fn rumble(&mut self, device: Device, strength: f32) {
        if let Device::Pad(id) = device
            && let Some(pad) = self.pads.get_mut(id)
        {
            pad.rumble(strength * self.rumble);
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

    /// Records a new press and starts the button's repeat timer, unless the button is already down.
    /// It also makes `device` the last used, whose buttons the prompts show.
    fn press(&mut self, device: Device, button: Button) {
        if self.is_down(device, button) {
            return;
        }
        // An axis may rest at one end for ever.
        let repeats_in = match button {
            Button::Axis(..) => None,
            _ => Some(REPEAT_DELAY),
        };
        self.held.push(HeldButton {
            device,
            button,
            repeats_in,
        });
        self.events.presses.push(Press {
            device,
            button,
            repeat: false,
        });
        self.last_device = device;
    }

    /// Records that a button is down, with no press and no repeats.
    fn hold(&mut self, device: Device, button: Button) {
        self.release(device, button);
        self.held.push(HeldButton {
            device,
            button,
            repeats_in: None,
        });
        self.last_device = device;
    }

    /// Counts each button that was pressed in this frame as up, until it is next pressed.
    pub fn release_presses(&mut self) {
        for press in self.events.presses.clone() {
            self.release(press.device, press.button);
        }
    }

    /// Counts `button` as up until it is next pressed.
    pub fn release(&mut self, device: Device, button: Button) {
        if let Some(index) = self.held_index(device, button) {
            self.held.swap_remove(index);
        }
    }
}
