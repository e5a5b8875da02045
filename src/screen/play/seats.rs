//! Which device rolls which ball.

use super::options::PlayOptions;
use super::solo::SoloDevices;
use crate::grid::ZERO;
use crate::input::{Command, Device, Input};
use crate::level::Level;
use crate::render::Camera;
use crate::round::Round;
use crate::sim::{Ball, BallId, Control, Event};

#[derive(Clone)]
pub struct Seats {
    /// In the order of the round's players. There is always at least one.
    seats: Vec<Seat>,
    /// For a lone player, who may change devices. In a party, each seat keeps its own.
    solo: Option<SoloDevices>,
}

#[derive(Clone, Default)]
struct Seat {
    /// `None` while it has none.
    device: Option<Device>,
    /// What its ball will be asked to do in the next tick.
    control: Control,
}

impl Seats {
    /// A seat for each member of the party, with that member's device. A party of one or none gets
    /// a single seat.
    pub fn new(options: &PlayOptions) -> Seats {
        let party = &options.party;
        if party.len() < 2 {
            let joined_with = party.first().map(|member| member.device);
            let device = joined_with.or(options.chosen_with);
            return Seats {
                seats: vec![Seat {
                    device,
                    ..Seat::default()
                }],
                solo: Some(SoloDevices::new(device)),
            };
        }
        let seats = party.iter().map(|member| Seat {
            device: Some(member.device),
            control: Control::default(),
        });
        Seats {
            seats: seats.collect(),
            solo: None,
        }
    }

    /// Adds empty seats until there are enough for `level`. Returns whether any was needed.
    pub fn make_room_for(&mut self, level: &Level) -> bool {
        if !level.needs_more_than(self.count()) {
            return false;
        }
        self.seats.resize(level.fewest_players, Seat::default());
        self.solo = None;
        true
    }

    pub fn count(&self) -> usize {
        self.seats.len()
    }

    pub fn is_solo(&self) -> bool {
        self.solo.is_some()
    }

    /// The index of the first player whose device was unplugged. Always `None` for a solo player,
    /// who can carry on with any other.
    pub fn first_vacant(&self) -> Option<usize> {
        if self.is_solo() {
            return None;
        }
        self.seats.iter().position(|seat| seat.device.is_none())
    }

    /// Notes which devices have left or joined the game in the `dt` seconds since the last call,
    /// and removes the presses of all others from `input`. Returns whether a pad that was being
    /// played with has just been unplugged.
    pub fn track_devices(&mut self, input: &mut Input, dt: f32) -> bool {
        let lost_a_pad = match &mut self.solo {
            Some(solo) => solo.track(input, dt),
            None => self.track_party(input),
        };
        let presses = &mut input.events.presses;
        presses.retain(|press| self.is_in_use(press.device));
        // The prompts follow the last device, and must not follow one that has no ball.
        let has_a_ball = match &self.solo {
            Some(solo) => solo.includes(input.last_device),
            None => self.is_seated(input.last_device),
        };
        if !has_a_ball {
            let seated = match &self.solo {
                Some(solo) => Some(solo.steering(input)),
                None => self.seats.iter().find_map(|seat| seat.device),
            };
            input.last_device = seated.unwrap_or(Device::Keyboard);
        }
        lost_a_pad
    }

    /// Whether `device` has a say in the game. The keyboard always has, even with no ball.
    fn is_in_use(&self, device: Device) -> bool {
        match &self.solo {
            Some(solo) => solo.includes(device),
            None => device == Device::Keyboard || self.is_seated(device),
        }
    }

    /// Empties the seats (players' places) of unplugged pads, and gives an empty seat to a device
    /// that claims it. Returns whether any was emptied.
    fn track_party(&mut self, input: &mut Input) -> bool {
        /// The strength of the rumble that tells a pad it has taken a seat, from 0 to 1.
        const SEATED_RUMBLE: f32 = 0.6;

        let lost_a_pad = self.vacate_unplugged(input);
        if let Some(seat) = self.first_vacant()
            && let Some(device) = self.device_claiming_seat(input)
        {
            self.seats[seat].device = Some(device);
            // Consume the press that claimed the seat, so that the pause menu does not act on it.
            input.events.presses.retain(|press| press.device != device);
            input.rumble(device, SEATED_RUMBLE);
        }
        lost_a_pad
    }

    /// Empties each seat whose device is no longer connected. Returns whether any was emptied.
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

    /// A device without a seat that has just claimed one, by pressing Confirm. If only one seat is
    /// empty, being plugged in is enough; with several, there is no telling whose pad it is.
    fn device_claiming_seat(&self, input: &Input) -> Option<Device> {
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

    pub fn is_seated(&self, device: Device) -> bool {
        self.seat_of(device).is_some()
    }

    pub fn seat_of(&self, device: Device) -> Option<usize> {
        let mut seats = self.seats.iter();
        seats.position(|seat| seat.device == Some(device))
    }

    /// Updates each seat's control from its device. A dash press is kept until a tick uses it,
    /// since a frame may run no tick at all.
    pub fn read_devices(&mut self, input: &Input, round: &Round, camera: &Camera) {
        if let Some(solo) = &mut self.solo {
            solo.follow_hands(input);
            self.seats[0].device = Some(solo.steering(input));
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

    /// Returns each seat's control for one tick, and clears the dashes so that each fires once.
    pub fn take_controls(&mut self) -> Vec<Control> {
        let controls = self.seats.iter().map(|seat| seat.control).collect();
        self.clear_dashes();
        controls
    }

    /// Forgets any dash presses that are waiting for a tick.
    pub fn clear_dashes(&mut self) {
        for seat in &mut self.seats {
            seat.control.dash = false;
        }
    }

    /// Whether every player is pushing a stick.
    pub fn are_all_pushing(&self) -> bool {
        self.seats.iter().all(|seat| seat.control.stick != ZERO)
    }

    /// Rumbles each seat's pad as hard as the strongest of `events` that its ball felt. `balls`
    /// holds each seat's ball, in order.
    pub fn rumble(&self, input: &mut Input, balls: &[BallId], events: &[Event]) {
        for (seat, &ball) in self.seats.iter().zip(balls) {
            if let Some(device) = seat.device {
                input.rumble(device, hardest_force(events, ball));
            }
        }
    }
}

/// What `device` asks of `ball`. A ball with abilities also gets their buttons and an aim, which
/// for a mouse is measured from the ball's place on the screen.
fn read_control(input: &Input, device: Device, ball: &Ball, camera: &Camera) -> Control {
    if ball.spec.is_armed() {
        input.control_with_abilities(device, camera.to_screen(ball.pos))
    } else {
        input.control(device)
    }
}

/// The force of the strongest of `events` that `ball` felt, from 0 to 1.
fn hardest_force(events: &[Event], ball: BallId) -> f32 {
    events
        .iter()
        .filter(|event| event.felt_by().any(|involved| involved == ball))
        .map(Event::force)
        .fold(0.0, f32::max)
}
