//! The one module that speaks to gilrs. It keeps the list of pads as they come and go.

mod pad;
mod rumble;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Button, Event, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use pad::Pad;
pub use pad::{PadEvent, PadId};
use rumble::Rumble;

use crate::grid::{Vec2, ZERO};

/// How long after one pad comes or goes to look for others that did so with it.
const RECOUNT_DELAY: Duration = Duration::from_millis(150);

pub struct Pads {
    /// `None` where the system has no way to read pads. The keyboard still plays.
    gilrs: Option<Gilrs>,
    pads: Vec<Pad>,
    /// How often a pad has been plugged in, which gives each its [`PadId`].
    plug_count: usize,
    /// When to make sure that no pad came or went unannounced.
    recount_at: Option<Instant>,
    /// The [`system_devices`] at the last count.
    known_devices: BTreeSet<String>,
    rumbles: Vec<Rumble>,
}

impl Pads {
    pub fn open() -> Pads {
        let mut pads = Pads {
            gilrs: open_gilrs(),
            pads: Vec::new(),
            plug_count: 0,
            recount_at: None,
            known_devices: system_devices(),
            rumbles: Vec::new(),
        };
        // Pads that are there from the start are not announced.
        pads.sync_with_gilrs(&mut Vec::new());
        pads
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().map(|pad| pad.id)
    }

    /// All that has happened since the last call.
    pub fn poll(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        while let Some(raw) = self.next_gilrs_event() {
            if matches!(raw.event, EventType::Connected | EventType::Disconnected) {
                self.sync_with_gilrs(&mut events);
                if cfg!(target_os = "linux") {
                    self.recount_at = Some(Instant::now() + RECOUNT_DELAY);
                }
            } else if let Some(pad) = self.pads.iter_mut().find(|pad| pad.slot == raw.id)
                && let Some(event) = pad.apply(raw.event)
            {
                events.push((pad.id, event));
            }
        }
        if self.recount_at.is_some_and(|due| due <= Instant::now()) {
            self.recount_at = None;
            self.recount(&mut events);
        }
        events
    }

    /// With y down.
    pub fn left_stick(&self, id: PadId) -> Vec2 {
        self.pad(id).map_or(ZERO, |pad| pad.left_stick)
    }

    /// With y down.
    pub fn right_stick(&self, id: PadId) -> Vec2 {
        self.pad(id).map_or(ZERO, |pad| pad.right_stick)
    }

    /// How far a button is pressed, from 0 to 1.
    pub fn pressure(&self, id: PadId, button: Button) -> f32 {
        self.pad(id).map_or(0.0, |pad| pad.pressure(button))
    }

    /// Shakes a pad, with a `strength` from 0 to 1. A pad without motors is left be.
    pub fn rumble(&mut self, id: PadId, strength: f32) {
        if strength > 0.0
            && let Some(slot) = self.pad(id).map(|pad| pad.slot)
            && let Some(gilrs) = &mut self.gilrs
        {
            self.rumbles.retain(|rumble| !rumble.is_over());
            if let Some(rumble) = Rumble::start(gilrs, slot, strength.min(1.0)) {
                self.rumbles.push(rumble);
            }
        }
    }

    fn pad(&self, id: PadId) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.id == id)
    }

    fn next_gilrs_event(&mut self) -> Option<Event> {
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        gilrs.update(&event);
        Some(event)
    }

    /// On Linux, gilrs announces only the first of several pads that come or go together, as on a
    /// hub. A fresh one sees what is really there, but its threads never end, so it is opened only
    /// on evidence.
    fn recount(&mut self, events: &mut Vec<(PadId, PadEvent)>) {
        let devices = system_devices();
        let pad_went = self.pads.iter().any(|pad| !devices.contains(&pad.address));
        let device_came = devices
            .difference(&self.known_devices)
            .any(|new| self.pads.iter().all(|pad| pad.address != *new));
        self.known_devices = devices;
        if pad_went || device_came {
            self.gilrs = open_gilrs();
            self.sync_with_gilrs(events);
        }
    }

    /// Brings the list of pads into line with gilrs's.
    fn sync_with_gilrs(&mut self, events: &mut Vec<(PadId, PadEvent)>) {
        let present = self.gilrs.as_ref().map(connections).unwrap_or_default();
        let gone = self.pads.extract_if(.., |pad| {
            present
                .iter()
                .all(|connection| connection.address != pad.address)
        });
        for pad in gone {
            events.push((pad.id, PadEvent::Unplugged));
        }
        for Connection { slot, address } in present {
            if let Some(known) = self.pads.iter_mut().find(|pad| pad.address == address) {
                known.slot = slot;
            } else {
                self.plug_count += 1;
                let id = PadId(self.plug_count);
                self.pads.push(Pad::new(id, slot, address));
                events.push((id, PadEvent::Plugged));
            }
        }
    }
}

fn open_gilrs() -> Option<Gilrs> {
    // The default filters have a dead zone of their own, which differs by platform.
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .build()
        .ok()
}

/// The address of every pad, keyboard and mouse, on Linux.
fn system_devices() -> BTreeSet<String> {
    let Ok(entries) = std::fs::read_dir("/dev/input") else {
        return BTreeSet::new();
    };
    entries
        .filter_map(Result::ok)
        .map(|entry| entry.path().display().to_string())
        .filter(|path| path.contains("/event"))
        .collect()
}

/// A pad that gilrs says is plugged in.
struct Connection {
    slot: GamepadId,
    address: String,
}

fn connections(gilrs: &Gilrs) -> Vec<Connection> {
    gilrs
        .gamepads()
        .map(|(slot, pad)| Connection {
            slot,
            address: address_of(&pad),
        })
        .collect()
}

#[cfg(target_os = "linux")]
fn address_of(pad: &Gamepad) -> String {
    gilrs::LinuxGamepadExt::devpath(pad).display().to_string()
}

#[cfg(not(target_os = "linux"))]
fn address_of(pad: &Gamepad) -> String {
    pad.id().to_string()
}
