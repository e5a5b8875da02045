//! From a mind's goal to this tick's control.

use super::Mind;
use crate::ai::actions::Arrival;
use crate::ai::awareness::Observer;
use crate::ai::blackboard::Blackboard;
use crate::ai::drops::{Caution, stop_short};
use crate::ai::routes::Way;
use crate::ai::steer;
use crate::grid::{Vec2, unit};
use crate::sim::{Ball, Control, Strike, Tick, World};

impl Mind {
    /// The control for a tick outside an attack: it steers for the goal, brakes before an attack or
    /// a drop, dashes out of a jam, and works the ball's abilities.
    pub(super) fn drive(
        &mut self,
        ball: &Ball,
        world: &World,
        blackboard: &mut Blackboard,
    ) -> Control {
        self.follow_target(world, blackboard);
        let style = self.style();
        let mut control = self.steer(ball, style.arrival);
        // The need, such as food, that the current action satisfies.
        control.tend = style.tends;
        if self.is_closing_too_fast(ball, control.stick, world) {
            control.brake = 1.0;
        }
        if blackboard.routes.terrain().is_risky(ball) {
            control = stop_short(control, ball, Caution::Wary, world);
        } else if self.jam.is_breaking_out(world.now()) && control.brake == 0.0 {
            control.dash = true;
        }
        // An armed ball is one with any ability, whether or not that is a gun.
        if ball.spec.is_armed() {
            let shooter = Observer {
                ball,
                wits: &self.wits,
                world,
            };
            self.triggers.operate(
                &mut control,
                style.firing,
                shooter,
                &self.awareness,
                blackboard,
            );
        }
        control
    }

    /// The stick and brake that take the ball along its route: to the next waypoint, or straight to
    /// the goal. With no route and nobody to chase, it settles on its tile.
    fn steer(&self, ball: &Ball, arrival: Arrival) -> Control {
        /// A light brake, for settling.
        const IDLE_BRAKE: f32 = 0.3;
        match self.way {
            Way::Via(waypoint) => steer::along(ball, waypoint),
            Way::Straight if arrival == Arrival::Stop => steer::onto(ball, self.goal),
            // A hunter heads for its target even with no route, to get as near as it can.
            Way::Straight | Way::Lost if self.aim.is_some() => {
                steer::at(ball, self.goal, self.drift)
            }
            Way::Straight => steer::along(ball, self.goal),
            Way::Lost => Control {
                brake: IDLE_BRAKE,
                ..steer::onto(ball, ball.cell().centre())
            },
        }
    }

    /// Whether a ball that is about to attack must slow down, to leave the player time to react.
    /// `wits.stalk` is the fastest that it may close in, in tiles a second.
    fn is_closing_too_fast(&self, ball: &Ball, stick: Vec2, world: &World) -> bool {
        /// The ball's own least speed along `stick`, in tiles a second. Any slower, and it is the
        /// player who is closing the gap.
        const UNDER_WAY: f32 = 1.0;
        let Some(player) = self.hunted_player() else {
            return false;
        };
        // A warning of zero means that no attack is imminent.
        if self.attack_warning(ball) <= 0.0 {
            return false;
        }
        let player = world.ball(player);
        let closing_speed = (ball.vel - player.vel).dot(&unit(player.pos - ball.pos));
        closing_speed > self.wits.stalk && ball.vel.dot(&stick) > UNDER_WAY
    }

    /// The control that starts an attack along `line`: it presses dash, and brakes if the attack
    /// has a wind-up, or else lunges at once.
    pub(super) fn begin_attack(&self, ball: &Ball, line: Vec2) -> Control {
        let mut control = if ball.stats.windup > 0.0 {
            Control::stop()
        } else {
            self.lunge(ball, line)
        };
        control.dash = true;
        control
    }

    /// The control for an attack that is under way, or `None` once it is over: the ball brakes
    /// through the wind-up, and then lunges. `line` is the direction locked when the attack began.
    pub(super) fn continue_attack(&self, ball: &Ball, line: Vec2, now: Tick) -> Option<Control> {
        match ball.strike {
            // Not on the wind-up's last tick, whose stick sets the direction of the lunge.
            Strike::WindingUp if now + 1 < ball.strike_until => Some(Control::stop()),
            Strike::WindingUp | Strike::Striking => Some(self.lunge(ball, line)),
            Strike::Ready | Strike::Recovering => None,
        }
    }

    /// Full stick at the attack's target (`self.goal`). Once the ball has reached or passed it,
    /// full stick along `line`, the attack's original direction, so that the ball does not turn
    /// back.
    fn lunge(&self, ball: &Ball, line: Vec2) -> Control {
        let to_target = self.goal - ball.pos;
        if to_target.dot(&line) > ball.stats.radius {
            Control::push(unit(to_target))
        } else {
            Control::push(line)
        }
    }
}
