//! Which device rolls which ball.

use crate::grid::ZERO;
use crate::input::{Device, Input};
use crate::sim::{BallId, Control, Event};

/// A lone player may pick up any device at any time.
pub struct Seats {
    /// Each seat's device: for a lone player, the one last used.
    devices: Vec<Device>,
    controls: Vec<Control>,
}

impl Seats {
    pub fn solo() -> Seats {
        Seats { devices: Vec::new(), controls: vec![Control::default()] }
    }

    pub fn count(&self) -> usize {
        self.controls.len()
    }

    /// Reads the devices. A dash is kept until a tick takes it, since a frame may run no tick at all.
    pub fn read(&mut self, input: &Input) {
        let in_use = |device: &Device| input.control(*device) != Control::default();
        let current = self.devices.first().copied();
        let device =
            current.filter(in_use).or(input.devices().find(in_use)).or(current).unwrap_or(input.last);
        self.devices = vec![device];
        for (control, &device) in self.controls.iter_mut().zip(&self.devices) {
            let fresh = input.control(device);
            *control = Control { dash: fresh.dash || control.dash, ..fresh };
        }
    }

    /// The controls for one tick.
    pub fn take(&mut self) -> Vec<Control> {
        let controls = self.controls.clone();
        self.controls.iter_mut().for_each(|control| control.dash = false);
        controls
    }

    pub fn is_pushing(&self) -> bool {
        self.controls.iter().any(|control| control.stick != ZERO)
    }

    /// Whether a pad in use has just been unplugged.
    pub fn dropped(&self, input: &Input) -> bool {
        input.now.unplugged.iter().any(|device| self.devices.contains(device) || *device == input.last)
    }

    /// Shakes each seat's pad by the hardest thing that happened to its ball.
    pub fn rumble(&self, input: &mut Input, balls: &[BallId], events: &[Event]) {
        for (&device, &ball) in self.devices.iter().zip(balls) {
            let felt = events.iter().filter(|event| event.balls().any(|id| id == ball));
            input.rumble(device, felt.map(Event::force).fold(0.0, f32::max));
        }
    }
}
