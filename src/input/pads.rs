//! The one module that speaks to gilrs.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

use crate::grid::{Vec2, ZERO};

pub enum PadEvent {
    Button(Button, bool),
    /// With where the left stick then was.
    Moved(Vec2),
    Plugged,
    Unplugged,
}

/// One pad, for as long as it stays plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId(usize);

struct Pad {
    id: PadId,
    slot: GamepadId,
    /// Where the system has it, which outlasts its slot in any one [`Gilrs`].
    address: String,
    /// The left stick and the right, with y down.
    sticks: [Vec2; 2],
    pressures: Vec<(Button, f32)>,
}

pub struct Pads {
    /// `None` where the system has no way to read pads. The keyboard still plays.
    gilrs: Option<Gilrs>,
    pads: Vec<Pad>,
    plugs: usize,
    /// When to make sure that no pad came or went unannounced.
    recount_at: Option<Instant>,
    /// The [`input_devices`] at the last count.
    devices: BTreeSet<String>,
    /// A rumble stops when it is dropped, so each is kept until its time is up.
    rumbles: Vec<(Effect, Instant)>,
}

fn open() -> Option<Gilrs> {
    // The default filters have a dead zone of their own, which differs by platform.
    GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .build()
        .ok()
}

/// The address of every pad, keyboard and mouse, on Linux.
fn input_devices() -> BTreeSet<String> {
    let entries = std::fs::read_dir("/dev/input")
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.path().display().to_string())
        .filter(|path| path.contains("/event"))
        .collect()
}

fn addresses(gilrs: &Gilrs) -> Vec<(GamepadId, String)> {
    #[cfg(target_os = "linux")]
    let address = |pad: gilrs::Gamepad| gilrs::LinuxGamepadExt::devpath(&pad).display().to_string();
    #[cfg(not(target_os = "linux"))]
    let address = |pad: gilrs::Gamepad| pad.id().to_string();
    gilrs
        .gamepads()
        .map(|(slot, pad)| (slot, address(pad)))
        .collect()
}

impl Pads {
    pub fn open() -> Pads {
        let mut pads = Pads {
            gilrs: open(),
            pads: Vec::new(),
            plugs: 0,
            recount_at: None,
            devices: input_devices(),
            rumbles: Vec::new(),
        };
        pads.take_stock(&mut Vec::new());
        pads
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().map(|pad| pad.id)
    }

    /// All that has happened since the last call.
    pub fn events(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        while let Some(gilrs) = &mut self.gilrs
            && let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)
        {
            gilrs.update(&event);
            if matches!(event.event, EventType::Connected | EventType::Disconnected) {
                self.take_stock(&mut events);
                self.recount_at =
                    cfg!(target_os = "linux").then(|| Instant::now() + Duration::from_millis(150));
            } else if let Some(pad) = self.pads.iter_mut().find(|pad| pad.slot == event.id) {
                events.extend(pad.take(event.event).map(|meaning| (pad.id, meaning)));
            }
        }
        if self
            .recount_at
            .take_if(|at| *at <= Instant::now())
            .is_some()
        {
            self.recount(&mut events);
        }
        events
    }

    /// On Linux, gilrs announces only the first of several pads that come or go together, as on a hub.
    /// A fresh one sees what is really there, but its threads never end, so it is opened only on evidence.
    fn recount(&mut self, events: &mut Vec<(PadId, PadEvent)>) {
        let devices = input_devices();
        let went = self.pads.iter().any(|pad| !devices.contains(&pad.address));
        let came = devices
            .difference(&self.devices)
            .any(|new| self.pads.iter().all(|pad| pad.address != *new));
        self.devices = devices;
        if went || came {
            self.gilrs = open();
            self.take_stock(events);
        }
    }

    /// Brings the list of pads into line with gilrs's.
    fn take_stock(&mut self, events: &mut Vec<(PadId, PadEvent)>) {
        let present = self.gilrs.as_ref().map(addresses).unwrap_or_default();
        let gone = self.pads.extract_if(.., |pad| {
            present.iter().all(|(_, address)| *address != pad.address)
        });
        events.extend(gone.map(|pad| (pad.id, PadEvent::Unplugged)));
        for (slot, address) in present {
            match self.pads.iter_mut().find(|pad| pad.address == address) {
                Some(known) => known.slot = slot,
                None => {
                    self.plugs += 1;
                    self.pads.push(Pad {
                        id: PadId(self.plugs),
                        slot,
                        address,
                        sticks: [ZERO; 2],
                        pressures: Vec::new(),
                    });
                    events.push((PadId(self.plugs), PadEvent::Plugged));
                }
            }
        }
    }

    fn pad(&self, id: PadId) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.id == id)
    }

    /// With y down.
    pub fn stick(&self, id: PadId, right: bool) -> Vec2 {
        self.pad(id)
            .map_or(ZERO, |pad| pad.sticks[usize::from(right)])
    }

    pub fn pressure(&self, id: PadId, button: Button) -> f32 {
        self.pad(id)
            .and_then(|pad| pad.pressures.iter().find(|it| it.0 == button))
            .map_or(0.0, |it| it.1)
    }

    /// A stronger rumble also lasts longer, and leans on the heavy motor. A pad without motors is left be.
    pub fn rumble(&mut self, id: PadId, strength: f32) {
        let Some(slot) = self.pad(id).map(|pad| pad.slot) else {
            return;
        };
        let Some(gilrs) = self.gilrs.as_mut().filter(|_| strength > 0.0) else {
            return;
        };
        let (strength, now) = (strength.min(1.0), Instant::now());
        let millis = 100 + (strength * 250.0) as u32;
        let play_for = Ticks::from_ms(millis);
        let motor = |kind| BaseEffect {
            kind,
            scheduling: Replay {
                play_for,
                ..Replay::default()
            },
            ..Default::default()
        };
        let level = |share: f32| (share * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong {
                magnitude: level(strength * strength),
            }))
            .add_effect(motor(BaseEffectType::Weak {
                magnitude: level(strength),
            }))
            .repeat(Repeat::For(play_for))
            .gamepads(&[slot])
            .finish(gilrs);
        self.rumbles.retain(|(_, ends)| *ends > now);
        if let Ok(effect) = effect.and_then(|effect| effect.play().map(|()| effect)) {
            self.rumbles
                .push((effect, now + Duration::from_millis(u64::from(millis) + 100)));
        }
    }
}

impl Pad {
    fn take(&mut self, event: EventType) -> Option<PadEvent> {
        match event {
            EventType::ButtonPressed(button, _) => return Some(PadEvent::Button(button, true)),
            EventType::ButtonReleased(button, _) => return Some(PadEvent::Button(button, false)),
            EventType::ButtonChanged(button, pressure, _) => {
                self.pressures.retain(|it| it.0 != button);
                self.pressures.push((button, pressure));
                return None;
            }
            EventType::AxisChanged(Axis::LeftStickX, x, _) => self.sticks[0].x = x,
            EventType::AxisChanged(Axis::LeftStickY, y, _) => self.sticks[0].y = -y,
            EventType::AxisChanged(Axis::RightStickX, x, _) => self.sticks[1].x = x,
            EventType::AxisChanged(Axis::RightStickY, y, _) => self.sticks[1].y = -y,
            _ => return None,
        }
        Some(PadEvent::Moved(self.sticks[0]))
    }
}
