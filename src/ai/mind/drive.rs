//! From a mind's goal to this tick's control.

use super::Mind;
use crate::ai::{Routes, Way, steer};
use crate::grid::{Cell, Vec2, unit};
use crate::sim::{Ball, Control, Need, World};
use crate::tuning::{Action, Tile};

impl Mind {
    /// Drives at the locked target, and on along the same line once past it.
    pub(super) fn lunge(&self, ball: &Ball, line: Vec2) -> Control {
        let left = self.goal - ball.pos;
        Control::push(if left.dot(&line) > ball.stats.radius {
            unit(left)
        } else {
            line
        })
    }

    pub(super) fn steer(&self, ball: &Ball, world: &World, routes: &Routes) -> Control {
        let mut control = match (self.way, self.action) {
            (Way::Via(point), _) => steer::along(ball, point),
            (
                Way::Straight,
                Action::Guard | Action::Forage | Action::Exit | Action::Unlock | Action::Shelter,
            ) => steer::onto(ball, self.goal),
            (Way::Straight, _) if self.aim.is_none() => steer::along(ball, self.goal),
            // With no route to the player, it comes as near as the board lets it.
            (_, _) if self.aim.is_some() => steer::at(ball, self.goal, self.drift),
            (_, _) => Control {
                brake: 0.3,
                ..steer::onto(ball, ball.cell().centre())
            },
        };
        if let Some(player) = self
            .hunts()
            .map(|player| &world.balls[player])
            .filter(|_| self.menace(ball) > 0.0)
        {
            let closing = (ball.vel - player.vel).dot(&unit(player.pos - ball.pos));
            control.brake =
                f32::from(closing > ball.stats.stalk && ball.vel.dot(&control.stick) > 1.0);
        }
        control.tend = match self.action {
            Action::Wander => Some(Need::Play),
            Action::Forage => Some(Need::Food),
            Action::Mate => Some(Need::Breeding),
            _ => None,
        };

        if !routes.terrain.is_risky(ball) {
            return control;
        }
        let on_crumble = world.board.tile(ball.cell()) == Tile::Crumble;
        let drop = |at: Cell| match world.board.tile(at) {
            Tile::Crumble => !on_crumble || world.board.is_open(at),
            tile => matches!(tile, Tile::Void | Tile::Bumper),
        };
        steer::short_of(drop, ball, control, world)
    }

    pub(in crate::ai) fn route(&self, ball: &Ball, routes: &mut Routes) -> Vec<Vec2> {
        match self.way {
            Way::Straight => vec![self.goal],
            Way::Via(_) => routes.corners(ball, self.goal, self.hunts()),
            Way::Lost => Vec::new(),
        }
    }
}
