//! The thread that sleeps until a pad does something, and then reports it.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use gilrs::{Event, EventType, GamepadId, Gilrs, GilrsBuilder};

use super::layout::{Layout, Part, Reading};
use super::pad::PadId;
use super::system::{self, DeviceList, Motors};

/// How long after one pad comes or goes to look for others that did so with it.
const CHECK_DELAY: Duration = Duration::from_millis(150);
/// The share of its travel by which a resting stick may tremble. That wakes nothing.
const JITTER: f32 = 0.02;

pub enum Report {
    Plugged(PadId, Option<Motors>),
    Unplugged(PadId),
    Changed(PadId, Reading),
}

/// Reports the pads that are plugged in, and starts the thread that reports all that follows.
/// Returns `None` if the system cannot read pads.
pub fn start(wake: impl Fn() + Send + 'static) -> Option<Receiver<Report>> {
    let (reports, receiver) = mpsc::channel();
    let mut reader = Reader {
        devices: DeviceList::now(),
        gilrs: open_gilrs()?,
        connections: Vec::new(),
        plug_count: 0,
        check_at: None,
        reports,
        wake: Box::new(wake),
    };
    reader.sync_with_gilrs();
    std::thread::spawn(move || reader.run());
    Some(receiver)
}

struct Reader {
    gilrs: Gilrs,
    connections: Vec<Connection>,
    /// How often a pad has been plugged in, which gives each its [`PadId`].
    plug_count: usize,
    devices: DeviceList,
    /// When to make sure that no pad came or went unannounced.
    check_at: Option<Instant>,
    reports: Sender<Report>,
    wake: Box<dyn Fn() + Send>,
}

/// A pad that is plugged in.
struct Connection {
    id: PadId,
    /// gilrs's id for the pad, which can change when gilrs is reopened.
    slot: GamepadId,
    /// The system's name for the device, which cannot.
    address: String,
    layout: Layout,
    /// Where each part was when it last woke the game.
    noticed: HashMap<Part, f32>,
}

impl Reader {
    fn run(&mut self) {
        loop {
            let now = Instant::now();
            if self.check_at.take_if(|due| *due <= now).is_some() {
                self.catch_up_with_missed_pads();
                continue;
            }
            let timeout = self.check_at.map(|due| due - now);
            if let Some(event) = self.gilrs.next_event_blocking(timeout) {
                self.handle(event);
            }
        }
    }

    fn handle(&mut self, Event { id, event, .. }: Event) {
        if matches!(event, EventType::Connected | EventType::Disconnected) {
            self.sync_with_gilrs();
            self.check_at = Some(Instant::now() + CHECK_DELAY);
            return;
        }
        let Some(pad) = self.connections.iter_mut().find(|pad| pad.slot == id) else {
            return;
        };
        for reading in pad.layout.read(event) {
            // Sending fails only once the game has ended.
            let _ = self.reports.send(Report::Changed(pad.id, reading));
            let noticed = pad.noticed.entry(reading.part).or_default();
            if (reading.value - *noticed).abs() > JITTER {
                *noticed = reading.value;
                (self.wake)();
            }
        }
    }

    /// Reopens gilrs if it has missed a pad's coming or going, which is its only cure.
    fn catch_up_with_missed_pads(&mut self) {
        let addresses: Vec<&str> = self.connections.iter().map(|pad| &*pad.address).collect();
        if self.devices.disagrees_with(&addresses)
            && let Some(gilrs) = open_gilrs()
        {
            self.gilrs = gilrs;
            self.sync_with_gilrs();
            self.check_at = Some(Instant::now() + CHECK_DELAY);
        }
    }

    /// Updates the list of pads to match gilrs's, and reports each difference.
    fn sync_with_gilrs(&mut self) {
        let mut present = Vec::new();
        for (slot, pad) in self.gilrs.gamepads() {
            present.push((slot, system::address_of(&pad)));
        }
        let gone = self.connections.extract_if(.., |pad| {
            present.iter().all(|(_, address)| *address != pad.address)
        });
        for pad in gone {
            let _ = self.reports.send(Report::Unplugged(pad.id));
        }
        for (slot, address) in present {
            let mut connections = self.connections.iter_mut();
            match connections.find(|pad| pad.address == address) {
                Some(known) => known.slot = slot,
                None => self.connect(slot, address),
            }
        }
        (self.wake)();
    }

    fn connect(&mut self, slot: GamepadId, address: String) {
        self.plug_count += 1;
        let id = PadId(self.plug_count);
        self.connections.push(Connection {
            id,
            slot,
            address,
            layout: Layout::of(&self.gilrs.gamepad(slot)),
            noticed: HashMap::new(),
        });
        let motors = Motors::open(&mut self.gilrs, slot);
        let _ = self.reports.send(Report::Plugged(id, motors));
    }
}

fn open_gilrs() -> Option<Gilrs> {
    GilrsBuilder::new()
        // These have a dead zone of their own, which differs by platform.
        .with_default_filters(false)
        .with_force_feedback(system::RUMBLES_THROUGH_GILRS)
        .build()
        .ok()
}
