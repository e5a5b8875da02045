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
const RESCAN_DELAY: Duration = Duration::from_millis(150);

pub struct Pads {
    /// `None` where the system has no way to read pads. The keyboard still plays.
    gilrs: Option<Gilrs>,
    pads: Vec<Pad>,
    /// How often a pad has been plugged in, which gives each its [`PadId`].
    plug_count: usize,
    /// When to make sure that no pad came or went unannounced.
    rescan_at: Option<Instant>,
    /// The [`system_devices`] at the last scan.
    known_devices: BTreeSet<String>,
    rumbles: Vec<Rumble>,
}

impl Pads {
    /// Starts reading pads, and lists those that are already plugged in.
    pub fn open() -> Pads {
        let mut pads = Pads {
            gilrs: open_gilrs(),
            pads: Vec::new(),
            plug_count: 0,
            rescan_at: None,
            known_devices: system_devices(),
            rumbles: Vec::new(),
        };
        // Pads that are there from the start do not count as newly plugged in.
        let mut ignored_events = Vec::new();
        pads.sync_with_gilrs(&mut ignored_events);
        pads
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().map(|pad| pad.id)
    }

    /// Updates each pad's state, and returns the pad events since the last call.
    pub fn poll(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        while let Some(raw) = self.next_gilrs_event() {
            if matches!(raw.event, EventType::Connected | EventType::Disconnected) {
                self.sync_with_gilrs(&mut events);
                // On Linux, gilrs can miss other pads that came or went at the same moment, so look
                // again shortly.
                if cfg!(target_os = "linux") {
                    self.rescan_at = Some(Instant::now() + RESCAN_DELAY);
                }
            } else if let Some(pad) = self.pads.iter_mut().find(|pad| pad.slot == raw.id)
                && let Some(event) = pad.apply(raw.event)
            {
                events.push((pad.id, event));
            }
        }
        if self.rescan_at.is_some_and(|due| due <= Instant::now()) {
            self.rescan_at = None;
            self.rescan_devices(&mut events);
        }
        events
    }

    /// The left stick's position, with y down. Zero for an unplugged pad.
    pub fn left_stick(&self, id: PadId) -> Vec2 {
        self.pad(id).map_or(ZERO, |pad| pad.left_stick)
    }

    /// The right stick's position, with y down. Zero for an unplugged pad.
    pub fn right_stick(&self, id: PadId) -> Vec2 {
        self.pad(id).map_or(ZERO, |pad| pad.right_stick)
    }

    /// How far a button is pressed, from 0 to 1.
    pub fn pressure(&self, id: PadId, button: Button) -> f32 {
        self.pad(id).map_or(0.0, |pad| pad.pressure(button))
    }

    /// Shakes a pad, with a `strength` from 0 to 1. Does nothing if the pad has no motors.
    pub fn rumble(&mut self, id: PadId, strength: f32) {
        if strength > 0.0
            && let Some(slot) = self.pad(id).map(|pad| pad.slot)
            && let Some(gilrs) = &mut self.gilrs
        {
            // Dropping a rumble stops it, so each is kept until it is over.
            self.rumbles.retain(|rumble| !rumble.is_over());
            if let Some(rumble) = Rumble::start(gilrs, slot, strength.min(1.0)) {
                self.rumbles.push(rumble);
            }
        }
    }

    fn pad(&self, id: PadId) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.id == id)
    }

    /// Takes gilrs's next event, with a D-pad's axes translated into buttons. Also applies the
    /// event to gilrs's own state, whose automatic updates are turned off.
    fn next_gilrs_event(&mut self) -> Option<Event> {
        let gilrs = self.gilrs.as_mut()?;
        let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
        gilrs.update(&event);
        Some(event)
    }

    /// Finds pads that came or went without gilrs noticing, and adds their events to `events`. On
    /// Linux, gilrs reports only the first of several pads that change together, as on a hub.
    /// Reopening gilrs finds them all but leaks its threads, so it is reopened only if the system's
    /// device files disagree with the list of pads.
    fn rescan_devices(&mut self, events: &mut Vec<(PadId, PadEvent)>) {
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

    /// Updates the list of pads to match gilrs's, adding a `Plugged` or `Unplugged` event for each
    /// difference. Pads are matched by address (the system's name for the device), because
    /// reopening gilrs can renumber its slots (its own ids for them).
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

/// Opens the gamepad library for raw input, or returns `None` if the system cannot read pads.
fn open_gilrs() -> Option<Gilrs> {
    // The default filters have a dead zone of their own, which differs by platform.
    // `next_gilrs_event` updates gilrs's state itself, after filtering each event.
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .build()
        .ok()
}

/// The path of every input device file (pads, keyboards and mice). Empty except on Linux.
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

/// The pads that gilrs says are plugged in.
fn connections(gilrs: &Gilrs) -> Vec<Connection> {
    gilrs
        .gamepads()
        .map(|(slot, pad)| Connection {
            slot,
            address: address_of(&pad),
        })
        .collect()
}

/// What identifies a pad even after gilrs is reopened: the path of its device file.
#[cfg(target_os = "linux")]
fn address_of(pad: &Gamepad) -> String {
    gilrs::LinuxGamepadExt::devpath(pad).display().to_string()
}

/// What identifies a pad. gilrs's own id will do, since gilrs is reopened only on Linux.
#[cfg(not(target_os = "linux"))]
fn address_of(pad: &Gamepad) -> String {
    pad.id().to_string()
}
