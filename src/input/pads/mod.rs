//! The one module that speaks to gilrs. It keeps the list of pads as they come and go.

mod layout;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other_systems;
mod pad;
mod reader;
mod rumble;

use std::sync::mpsc::Receiver;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use other_systems as system;
pub use pad::{Pad, PadEvent, PadId};
use reader::Report;

/// By default there are none, and none is looked for.
#[derive(Default)]
pub struct Pads {
    /// `None` where the system has no way to read pads. The keyboard still plays.
    reports: Option<Receiver<Report>>,
    pads: Vec<Pad>,
}

impl Pads {
    /// Starts reading pads, and lists those that are already plugged in. Another thread calls
    /// `wake` whenever [`Pads::poll`] has something new.
    pub fn open(wake: impl Fn() + Send + 'static) -> Pads {
        let mut pads = Pads {
            reports: reader::start(wake),
            pads: Vec::new(),
        };
        // Pads that are there from the start do not count as newly plugged in.
        pads.poll();
        pads
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().map(|pad| pad.id)
    }

    pub fn get(&self, id: PadId) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.id == id)
    }

    pub fn get_mut(&mut self, id: PadId) -> Option<&mut Pad> {
        self.pads.iter_mut().find(|pad| pad.id == id)
    }

    /// Updates each pad's state, and returns the pad events since the last call.
    pub fn poll(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        while let Some(report) = self.next_report() {
            match report {
                Report::Plugged(id, motors) => {
                    self.pads.push(Pad::new(id, motors));
                    events.push((id, PadEvent::Plugged));
                }
                Report::Unplugged(id) => {
                    self.pads.retain(|pad| pad.id != id);
                    events.push((id, PadEvent::Unplugged));
                }
                Report::Changed(id, reading) => {
                    if let Some(pad) = self.get_mut(id) {
                        events.extend(pad.apply(reading).into_iter().map(|event| (id, event)));
                    }
                }
            }
        }
        events
    }

    fn next_report(&self) -> Option<Report> {
        self.reports.as_ref()?.try_recv().ok()
    }
}
