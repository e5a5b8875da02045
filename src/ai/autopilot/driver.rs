//! Getting along the planned path: by steady rolling where that will do, and by a stunt where not.

use std::collections::BTreeSet;

use super::drive::follow;
use super::hard_steps::{HardSteps, is_restful};
use super::stunt::{Obstacle, Stunt};
use crate::ai::drops::{Caution, stop_short};
use crate::ai::terrain::Terrain;
use crate::grid::Cell;
use crate::sim::{Ball, Control, World};

/// The most cells of a path that steady rolling heeds, so that a long path costs no more a tick.
const HORIZON: usize = 64;

#[derive(Default)]
pub struct Driver {
    stunt: Option<Stunt>,
    /// Whether to try the boldest stunt first. Each failure changes its mind.
    is_bold: bool,
    /// Whether steady rolling has got nowhere, so that the next step is worth a stunt in any case.
    is_held_up: bool,
    /// Hard cells that no stunt would get over. Steady rolling is all that is left for them.
    hopeless: BTreeSet<Cell>,
}

/// A ball with a path to get along.
pub struct Journey<'a> {
    /// The cells to roll into, the next first.
    pub path: &'a [Cell],
    pub ball: &'a Ball,
    pub world: &'a World,
    pub terrain: &'a Terrain,
    /// The share of the safe speed to go at.
    pub pace: f32,
}

impl Driver {
    pub fn has_stunt(&self) -> bool {
        self.stunt.is_some()
    }

    /// Whether the ball is in the middle of hard ground, where it must not be distracted.
    pub fn is_charging(&self) -> bool {
        self.stunt.as_ref().is_some_and(Stunt::is_charging)
    }

    /// Has the first step of the next path tried as a stunt, however easy it looks.
    pub fn distrust_steady_rolling(&mut self) {
        self.is_held_up = true;
    }

    /// Gives up any stunt as a failure.
    pub fn abandon_stunt(&mut self) {
        if self.stunt.take().is_some() {
            self.is_bold = !self.is_bold;
        }
    }

    /// Ends a stunt that has succeeded or failed.
    pub fn review_stunt(&mut self, ball: &Ball, world: &World) {
        let Some(stunt) = &self.stunt else { return };
        if stunt.has_succeeded(ball, world) {
            self.stunt = None;
        } else if stunt.has_failed(ball, world.now()) {
            self.abandon_stunt();
        }
    }

    /// Begins a stunt if the journey's first step needs one. Returns that step's cell if the ball,
    /// though free to take any run-up, has just found that nothing would get it across.
    pub fn consider_stunt(&mut self, journey: &Journey) -> Option<Cell> {
        let Journey {
            path, ball, world, ..
        } = *journey;
        let is_held_up = std::mem::take(&mut self.is_held_up);
        if !is_held_up && self.first_hard_step(journey) != Some(0) {
            return None;
        }
        let landing = path.iter().position(|&at| is_restful(at, world.board()))?;
        let obstacle = Obstacle {
            course: [&[ball.cell()], &path[..=landing]].concat(),
            ball,
            world,
            terrain: journey.terrain,
        };
        let mut stunts = obstacle.stunts(journey.pace);
        self.stunt = if self.is_bold {
            stunts.next_back()
        } else {
            stunts.next()
        };
        // Crumbled floor fails every trial, but it will grow back.
        let is_passing = path[..landing].iter().any(|&at| world.board().is_hole(at));
        if self.stunt.is_some() || is_passing || !is_restful(ball.cell(), world.board()) {
            return None;
        }
        self.hopeless.insert(path[0]);
        Some(path[0])
    }

    /// The ideal control, before human error.
    pub fn control(&mut self, journey: &Journey) -> Control {
        let Journey {
            path,
            ball,
            world,
            terrain,
            pace,
        } = *journey;
        let control = match &mut self.stunt {
            Some(stunt) => stunt.control(ball, world),
            None => {
                // It slows down for hard ground as it does for the end of a path.
                let end = match self.first_hard_step(journey) {
                    Some(0) | None => path.len().min(HORIZON),
                    Some(index) => index,
                };
                follow(&path[..end], ball, world, terrain, pace)
            }
        };
        if terrain.is_risky(ball) && !self.is_charging() {
            stop_short(control, ball, Caution::Bold, world)
        } else {
            control
        }
    }

    /// The index in the path of the first cell that it would take a stunt to enter.
    fn first_hard_step(&self, journey: &Journey) -> Option<usize> {
        let board = journey.world.board();
        let hard_steps = HardSteps::new(&journey.ball.stats, journey.world.rules());
        let mut from = journey.ball.cell();
        for (index, &to) in journey.path.iter().take(HORIZON).enumerate() {
            if hard_steps.includes(from, to, board) && !self.hopeless.contains(&to) {
                return Some(index);
            }
            from = board.teleport_destination(to);
        }
        None
    }
}
