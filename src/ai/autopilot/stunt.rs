//! Getting over hard ground: back off for a run-up if need be, wait for the dash, and charge.

use super::charge::{Charge, Dashing, Style};
use super::hard_steps::{is_corner, is_restful};
use super::trial::Trial;
use crate::ai::motion::{Motion, surface_at};
use crate::ai::steer;
use crate::ai::terrain::{Passage, Terrain};
use crate::grid::{Cell, unit};
use crate::sim::{Ball, Control, Footing, Tick, World, ticks};

pub struct Stunt {
    charge: Charge,
    /// How long the charge took in its trial.
    expected: Tick,
    phase: Phase,
    phase_began: Tick,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Rolling to the cell where the run-up starts.
    BackingOff(Cell),
    /// Coming to rest in the middle of that cell.
    Settling(Cell),
    Charging,
}

/// What a stunt is planned from.
pub struct Obstacle<'a> {
    /// The ball's cell, the hard ground, and the cell to land on.
    pub course: Vec<Cell>,
    pub ball: &'a Ball,
    pub world: &'a World,
    pub terrain: &'a Terrain,
}

impl Obstacle<'_> {
    /// Every stunt that works in a trial, from the least trouble to the most. They are tried only
    /// as they are asked for. `pace` is the share of the safe speed that the autopilot dares.
    pub fn stunts(&self, pace: f32) -> impl DoubleEndedIterator<Item = Stunt> {
        let mut options = Vec::new();
        for phase in self.openings() {
            for style in styles(pace) {
                if style.dashing == Dashing::Never || self.ball.stats.has_strike() {
                    options.push((phase, style));
                }
            }
        }
        let options = options.into_iter();
        options.filter_map(|(phase, style)| self.try_out(phase, style))
    }

    /// The ways to begin: at once, or from rest after ever longer run-ups.
    fn openings(&self) -> Vec<Phase> {
        /// Tiles in which any ball comes close to its top speed.
        const LONGEST_RUN_UP: usize = 12;
        let board = self.world.board();
        let take_off = self.course[0];
        let mut openings = Vec::new();
        // A corner is too narrow to hit without lining up.
        if !is_corner(take_off, self.course[1]) && self.is_course_firm() {
            openings.push(Phase::Charging);
        }
        if !is_restful(take_off, board) {
            return openings;
        }
        openings.push(Phase::BackingOff(take_off));
        // A run-up through a teleporter would end somewhere else.
        if self.terrain.passage(take_off) == Passage::Teleporter {
            return openings;
        }
        let back = take_off - self.course[1];
        let mut start = take_off;
        for _ in 0..LONGEST_RUN_UP {
            start = start + back;
            let is_usable = is_restful(start, board)
                && self.terrain.passage(start) == Passage::Free
                && self
                    .terrain
                    .is_clear(start.centre(), take_off.centre(), self.ball.stats.radius);
            if !is_usable {
                break;
            }
            openings.push(Phase::BackingOff(start));
        }
        openings
    }

    fn is_course_firm(&self) -> bool {
        is_firm(&self.course[1..], self.world)
    }

    /// The stunt that begins with `phase` and charges in `style`, if it works in a trial.
    fn try_out(&self, phase: Phase, style: Style) -> Option<Stunt> {
        let charge = Charge::new(self.course.clone(), style);
        let trial = match phase {
            Phase::BackingOff(start) | Phase::Settling(start) => {
                Trial::from_rest(&charge, start, self.ball, self.world)
            }
            Phase::Charging => Trial::at_once(&charge, self.ball, self.world),
        };
        Some(Stunt {
            expected: trial.run()?,
            charge,
            phase,
            phase_began: self.world.now(),
        })
    }
}

/// The styles of charge to try, from the gentlest.
fn styles(pace: f32) -> Vec<Style> {
    /// Tiles a second: a speed that leaves room to stop, and one that no ball passes.
    const STEADY: f32 = 5.0;
    const FLAT_OUT: f32 = 100.0;
    /// Shares of the stick: nearly all for keeping the line, or as much for driving on.
    const STEERING: [f32; 2] = [0.98, 0.7];
    /// Seconds.
    const LEADS: [f32; 2] = [0.0, 0.2];
    let mut styles = Vec::new();
    for dashing in [Dashing::Never, Dashing::WhenStalled, Dashing::WhenReady] {
        for speed in [STEADY * pace, FLAT_OUT] {
            for steering in STEERING {
                styles.extend(LEADS.map(|lead| Style {
                    speed,
                    steering,
                    lead,
                    dashing,
                }));
            }
        }
    }
    styles
}

/// Whether none of `cells` is shaking or has crumbled.
fn is_firm(cells: &[Cell], world: &World) -> bool {
    let mut spots = cells.iter().map(|&at| world.board().spot(at));
    spots.all(|spot| spot.footing == Footing::Firm)
}

impl Stunt {
    /// Whether the ball has got across.
    pub fn has_succeeded(&self, ball: &Ball, world: &World) -> bool {
        let has_teleported = self.charge.course().last().is_some_and(|&landing| {
            let exit = world.board().teleport_destination(landing);
            exit != landing && ball.cell() == exit
        });
        self.is_charging() && (has_teleported || self.charge.is_done(Motion::of(ball)))
    }

    /// Whether the stunt has taken so long that something must have gone wrong.
    pub fn has_failed(&self, ball: &Ball, now: Tick) -> bool {
        /// Seconds in which to get ready, besides waiting for the dash.
        const READYING: f32 = 15.0;
        /// Seconds by which a charge may outlast its trial.
        const OVERRUN: f32 = 1.5;
        let allowed = match self.phase {
            Phase::BackingOff(_) | Phase::Settling(_) => ticks(READYING + ball.stats.cooldown),
            Phase::Charging => self.expected + ticks(OVERRUN),
        };
        now - self.phase_began > allowed
    }

    pub fn is_charging(&self) -> bool {
        matches!(self.phase, Phase::Charging)
    }

    /// The ideal control, before human error.
    pub fn control(&mut self, ball: &Ball, world: &World) -> Control {
        if let Some(phase) = self.next_phase(ball, world) {
            self.phase = phase;
            self.phase_began = world.now();
        }
        match self.phase {
            Phase::BackingOff(start) | Phase::Settling(start) => park(ball, start, world),
            Phase::Charging => {
                let motion = Motion::of(ball);
                let control = self.charge.control(motion, &ball.stats, world);
                match self.charge.dash(motion) {
                    Some(dash) if ball.can_dash() => dash,
                    Some(_) | None => control,
                }
            }
        }
    }

    /// The phase to move on to, if this one is complete.
    fn next_phase(&self, ball: &Ball, world: &World) -> Option<Phase> {
        /// Tiles from the middle of the cell, and tiles a second, within which a ball is parked.
        const NEAR: f32 = 0.2;
        const SLOW: f32 = 0.8;
        /// Seconds of settling that line a ball up to a thousandth of a tile.
        const SETTLING_FOR_CORNER: f32 = 1.5;
        let course = self.charge.course();
        let is_parked_on =
            |start: Cell| ball.distance_to(start.centre()) < NEAR && ball.vel.norm() < SLOW;
        match self.phase {
            Phase::BackingOff(start) if is_parked_on(start) => Some(Phase::Settling(start)),
            Phase::Settling(start) if is_parked_on(start) => {
                let is_lined_up = !is_corner(course[0], course[1])
                    || world.now() - self.phase_began >= ticks(SETTLING_FOR_CORNER);
                let has_dash = self.charge.style.dashing == Dashing::Never || ball.can_dash();
                let is_ready = is_lined_up && has_dash && is_firm(course, world);
                is_ready.then_some(Phase::Charging)
            }
            Phase::BackingOff(_) | Phase::Settling(_) | Phase::Charging => None,
        }
    }
}

/// The control that brings the ball to rest in the middle of `cell`.
fn park(ball: &Ball, cell: Cell, world: &World) -> Control {
    /// Tiles a second for each tile still to go.
    const APPROACH: f32 = 4.0;
    let ground = surface_at(ball.cell(), world);
    let distance = ball.distance_to(cell.centre());
    // By v² = 2as, the speed from which half of the thrust can stop the ball in time.
    let stoppable = (ball.stats.thrust * ground.grip * distance).sqrt();
    let wanted = unit(cell.centre() - ball.pos) * stoppable.min(distance * APPROACH);
    steer::at_velocity(ball, ground, wanted)
}
