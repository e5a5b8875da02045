//! The scripted players that pursuers are measured against.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rolly::ai::{GameRng, Routes, Way};
use rolly::grid::{Cell, Vec2, ZERO, across, heading, unit, vec2};
use rolly::sim::{World, seconds, ticks};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// Rolls to one random point after another.
    Waypoints,
    /// Turns the stick steadily, at 1 to 2.5 radians a second.
    Circles,
    /// Throws the stick a new way every 0.4 to 1.2 s.
    Jinks,
    /// Watches the pursuer, 0.2 s late, and runs for open floor.
    Dodger,
    /// Swings the stick from side to side as it crosses the board. Nothing was tuned on this one.
    Weaves,
    /// Mows the board row by row at two-thirds stick, as a painter would. Nor on this.
    Mows,
}

pub struct Player {
    style: Style,
    dice: GameRng,
    routes: Routes,
    goal: Vec2,
    angle: f32,
    rate: f32,
    changes_at: f32,
    /// Where the pursuer has lately been, and how fast.
    seen: VecDeque<(Vec2, Vec2)>,
}

impl Player {
    pub fn new(style: Style, seed: u64, world: &World) -> Player {
        let mut dice = GameRng::seed_from_u64(seed);
        let (angle, rate) = (
            dice.random_range(0.0..TAU),
            dice.random_range(1.0..2.5) * if dice.random() { 1.0 } else { -1.0 },
        );
        let (routes, goal) = (Routes::new(&world.board), world.balls[0].pos);
        Player {
            style,
            dice,
            routes,
            goal,
            angle,
            rate,
            changes_at: 0.0,
            seen: VecDeque::new(),
        }
    }

    pub fn stick(&mut self, world: &World) -> Vec2 {
        let (ball, now) = (&world.balls[0], seconds(world.tick));
        let due = now >= self.changes_at;
        match self.style {
            Style::Circles => heading(self.angle + self.rate * now),
            Style::Jinks => {
                if due {
                    (self.angle, self.changes_at) = (
                        self.dice.random_range(0.0..TAU),
                        now + self.dice.random_range(0.4..1.2),
                    );
                }
                heading(self.angle)
            }
            Style::Dodger => {
                self.seen
                    .push_back((world.balls[1].pos, world.balls[1].vel));
                let late = self.seen.len() > ticks(0.2) as usize;
                let (pos, vel) = if late {
                    self.seen.pop_front()
                } else {
                    self.seen.front().copied()
                }
                .unwrap();
                if due {
                    let threat = pos + vel * 0.4;
                    let safety = |angle: f32| {
                        let (from, wish) =
                            (ball.pos, ball.pos + ball.vel * 0.25 + heading(angle) * 3.0);
                        let end = self.routes.clip(from, wish);
                        (end - threat).norm().min(7.0) - (wish - end).norm() * 0.8
                            + unit(end - from).dot(&unit(from - threat))
                    };
                    let first = self.dice.random_range(0.0..TAU);
                    self.angle = (0..12)
                        .map(|step| first + step as f32 * TAU / 12.0)
                        .max_by(|a, b| safety(*a).total_cmp(&safety(*b)))
                        .unwrap();
                    self.changes_at = now + self.dice.random_range(0.15..0.35);
                }
                heading(self.angle)
            }
            Style::Waypoints | Style::Weaves | Style::Mows => {
                while (self.goal - ball.pos).norm() < 1.0
                    || !world.board.tile(Cell::at(self.goal)).is_ground()
                {
                    self.goal = match self.style {
                        Style::Mows => vec2(
                            if ball.pos.x < 13.0 { 23.5 } else { 2.5 },
                            self.goal.y % 15.0 + 1.0,
                        ),
                        _ => vec2(
                            self.dice.random_range(2.0..24.0),
                            self.dice.random_range(2.0..16.0),
                        ),
                    };
                }
                let way = match self.routes.way(ball, self.goal, None) {
                    Way::Straight => unit(self.goal - ball.pos),
                    Way::Via(point) => unit(point - ball.pos),
                    Way::Lost => ZERO,
                };
                match self.style {
                    Style::Weaves => {
                        unit(way + across(way) * 1.2 * (self.angle + 2.5 * self.rate * now).sin())
                    }
                    Style::Mows => way * 0.67,
                    _ => way,
                }
            }
        }
    }
}
