//! Which device rolls which ball.

use crate::grid::ZERO;
use crate::input::{Command, Device, Input};
use crate::render::Camera;
use crate::round::Round;
use crate::screen::party::PartyMember;
use crate::sim::{Ball, BallId, Control, Event};

/// The strength of the rumble that tells a pad it has taken a seat, from 0 to 1.
const SEATED_RUMBLE: f32 = 0.6;

#[derive(Clone)]
pub struct Seats {
    /// In the order of the round's players. There is always at least one.
    seats: Vec<Seat>,
}

#[derive(Clone, Default)]
struct Seat {
    /// `None` while it has none.
    device: Option<Device>,
    /// What its ball will be asked to do in the next tick.
    control: Control,
}

impl Seats {
    /// With fewer than two in `party`, one seat for whoever picks up a device.
    pub fn new(party: &[PartyMember]) -> Seats {
        if party.len() < 2 {
            return Seats {
                seats: vec![Seat::default()],
            };
        }
        let seats = party.iter().map(|member| Seat {
            device: Some(member.device),
            control: Control::default(),
        });
        Seats {
            seats: seats.collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.seats.len()
    }

    /// A lone player may pick up any device at any time.
    fn is_solo(&self) -> bool {
        self.count() == 1
    }

    /// The first seat of a party that has lost its device.
    pub fn first_vacant(&self) -> Option<usize> {
        if self.is_solo() {
            return None;
        }
        self.seats.iter().position(|seat| seat.device.is_none())
    }

    /// Follows pads as they come and go, and says whether one in use has just gone.
    pub fn track_devices(&mut self, input: &mut Input) -> bool {
        let lost_a_pad = self.vacate_unplugged(input);
        if self.is_solo() {
            return lost_a_pad || input.events.unplugged.contains(&input.last_device);
        }
        if let Some(seat) = self.first_vacant()
            && let Some(device) = self.newcomer(input)
        {
            self.seats[seat].device = Some(device);
            // The press has done its work, and must not also choose from the pause menu.
            input.events.presses.retain(|press| press.device != device);
            input.rumble(device, SEATED_RUMBLE);
        }
        lost_a_pad
    }

    /// Empties each seat whose device has gone, and says whether there was one.
    fn vacate_unplugged(&mut self, input: &Input) -> bool {
        let mut vacated = false;
        for seat in &mut self.seats {
            if let Some(device) = seat.device
                && !input.devices().any(|connected| connected == device)
            {
                seat.device = None;
                vacated = true;
            }
        }
        vacated
    }

    /// A device without a seat that claims one. Plugging in is enough for the only empty seat. Pads
    /// of one model cannot be told apart, so of several, each is claimed in turn by a press of A.
    fn newcomer(&self, input: &Input) -> Option<Device> {
        let vacant = self.seats.iter().filter(|seat| seat.device.is_none());
        let mut claimants = Vec::new();
        if vacant.count() == 1 {
            claimants.extend_from_slice(&input.events.plugged);
        }
        claimants.extend(input.pressed_on(Command::Confirm));
        claimants
            .into_iter()
            .find(|&device| !self.is_seated(device))
    }

    fn is_seated(&self, device: Device) -> bool {
        self.seats.iter().any(|seat| seat.device == Some(device))
    }

    /// Reads the devices. A dash is kept until a tick takes it, since a frame may run no tick at
    /// all.
    pub fn read_devices(&mut self, input: &Input, round: &Round, camera: &Camera) {
        if self.is_solo() {
            let seat = &mut self.seats[0];
            seat.device = Some(solo_device(seat.device, input));
        }
        for (seat, &ball) in self.seats.iter_mut().zip(&round.seats) {
            let dash_is_pending = seat.control.dash;
            seat.control = match seat.device {
                Some(device) => read_control(input, device, round.world.ball(ball), camera),
                None => Control::default(),
            };
            seat.control.dash |= dash_is_pending;
        }
    }

    /// The controls for one tick, which uses up any dashes.
    pub fn take_controls(&mut self) -> Vec<Control> {
        let controls = self.seats.iter().map(|seat| seat.control).collect();
        self.clear_dashes();
        controls
    }

    pub fn clear_dashes(&mut self) {
        for seat in &mut self.seats {
            seat.control.dash = false;
        }
    }

    /// Whether every player is pushing a stick.
    pub fn are_all_pushing(&self) -> bool {
        self.seats.iter().all(|seat| seat.control.stick != ZERO)
    }

    /// Shakes each seat's pad by the hardest thing that happened to its ball.
    pub fn rumble(&self, input: &mut Input, balls: &[BallId], events: &[Event]) {
        for (seat, &ball) in self.seats.iter().zip(balls) {
            if let Some(device) = seat.device {
                input.rumble(device, hardest_force(events, ball));
            }
        }
    }
}

/// A lone player keeps the `current` device until it rests and another is in use.
fn solo_device(current: Option<Device>, input: &Input) -> Device {
    if let Some(device) = current
        && is_in_use(device, input)
    {
        return device;
    }
    let other = input.devices().find(|&device| is_in_use(device, input));
    other.or(current).unwrap_or(input.last_device)
}

fn is_in_use(device: Device, input: &Input) -> bool {
    input.control(device) != Control::default() || input.held_on(device, Command::First)
}

fn read_control(input: &Input, device: Device, ball: &Ball, camera: &Camera) -> Control {
    if ball.spec.is_armed() {
        input.control_with_abilities(device, camera.to_screen(ball.pos))
    } else {
        input.control(device)
    }
}

fn hardest_force(events: &[Event], ball: BallId) -> f32 {
    events
        .iter()
        .filter(|event| event.felt_by().any(|involved| involved == ball))
        .map(Event::force)
        .fold(0.0, f32::max)
}
