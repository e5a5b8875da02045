//! Which device rolls which ball.

use crate::grid::ZERO;
use crate::input::{Command, Device, Input};
use crate::render::Camera;
use crate::round::Round;
use crate::screen::lobby::PartyMember;
use crate::sim::{BallId, Control, Event};

#[derive(Clone)]
pub struct Seats {
    /// Each seat's device, or `None` while it has none.
    devices: Vec<Option<Device>>,
    /// A lone player may pick up any device at any time.
    roaming: bool,
    controls: Vec<Control>,
}

impl Seats {
    /// With nobody in `party`, one seat for whoever picks up a device.
    pub fn new(party: &[PartyMember]) -> Seats {
        let roaming = party.len() < 2;
        let devices: Vec<_> = if roaming {
            vec![None]
        } else {
            party.iter().map(|guest| Some(guest.device)).collect()
        };
        Seats {
            controls: vec![Control::default(); devices.len()],
            devices,
            roaming,
        }
    }

    pub fn count(&self) -> usize {
        self.devices.len()
    }

    /// Follows pads as they come and go, and says whether one in use has just gone. Pads of one model
    /// cannot be told apart, so with several seats empty, each is claimed in turn by a press of A.
    pub fn tend(&mut self, input: &mut Input) -> bool {
        let gone = |device: &mut Device| input.devices().all(|it| it != *device);
        let dropped = self
            .devices
            .iter_mut()
            .filter_map(|seat| seat.take_if(gone))
            .count()
            > 0;
        if self.roaming {
            return dropped || input.now.unplugged.contains(&input.last);
        }
        let sole = self.devices.iter().filter(|seat| seat.is_none()).count() == 1;
        let claims = input
            .now
            .plugged
            .iter()
            .copied()
            .filter(|_| sole)
            .chain(input.pressed_on(Command::Confirm));
        let newcomer = claims
            .into_iter()
            .find(|device| !self.devices.contains(&Some(*device)));
        if let Some((seat, device)) = self.vacancy().zip(newcomer) {
            self.devices[seat] = Some(device);
            // The press has done its work, and must not also choose from the pause menu.
            input.now.presses.retain(|press| press.device != device);
            input.rumble(device, 0.6);
        }
        dropped
    }

    /// The first seat of a party that has lost its device.
    pub fn vacancy(&self) -> Option<usize> {
        self.devices
            .iter()
            .position(Option::is_none)
            .filter(|_| !self.roaming)
    }

    /// Reads the devices. A dash is kept until a tick takes it, since a frame may run no tick at all.
    pub fn read(&mut self, input: &Input, round: &Round, camera: &Camera) {
        if self.roaming {
            let (in_use, current) = (
                |device: &Device| {
                    input.control(*device) != Control::default()
                        || input.held_on(*device, Command::First)
                },
                self.devices[0],
            );
            self.devices[0] = current
                .filter(in_use)
                .or(input.devices().find(in_use))
                .or(current)
                .or(Some(input.last));
        }
        for ((control, device), &ball) in self
            .controls
            .iter_mut()
            .zip(&self.devices)
            .zip(&round.seats)
        {
            let ball = &round.world.balls[ball];
            let read = |device| {
                if ball.spec.is_armed() {
                    input.armed_control(device, camera.to_screen(ball.pos))
                } else {
                    input.control(device)
                }
            };
            let fresh = device.map(read).unwrap_or_default();
            *control = Control {
                dash: fresh.dash || control.dash,
                ..fresh
            };
        }
    }

    /// The controls for one tick.
    pub fn take(&mut self) -> Vec<Control> {
        let controls = self.controls.clone();
        self.controls
            .iter_mut()
            .for_each(|control| control.dash = false);
        controls
    }

    /// Whether every player is pushing a stick.
    pub fn are_eager(&self) -> bool {
        self.controls.iter().all(|control| control.stick != ZERO)
    }

    /// Shakes each seat's pad by the hardest thing that happened to its ball.
    pub fn rumble(&self, input: &mut Input, balls: &[BallId], events: &[Event]) {
        for (device, &ball) in self.devices.iter().zip(balls) {
            let felt = events
                .iter()
                .filter(|event| event.balls().any(|id| id == ball))
                .map(Event::force)
                .fold(0.0, f32::max);
            device.iter().for_each(|&device| input.rumble(device, felt));
        }
    }
}
