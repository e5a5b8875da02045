//! Places that answer to a ball staying in them or painting them, and what balls can see.

use serde::{Deserialize, Serialize};

use super::{Ball, DT, Event, Tick, World, ticks};
use crate::grid::{Cell, Vec2, unit};
use crate::level::{Paint, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Claimed by painting all of its tiles.
    Patch,
    /// Channelled by staying in it.
    Exit,
    /// Channelled by staying in it with the key, while no foe is close.
    Lock,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub role: Role,
    pub pos: Vec2,
    pub radius: f32,
    pub tiles: Vec<Cell>,
    /// Seconds that it takes to channel.
    pub seconds: f32,
    pub owner: Option<Side>,
    /// Health a second for its owner inside it, who also takes only half of any harm.
    pub mending: f32,
    /// What it holds, as the mode counts it.
    pub value: f32,
    /// Whether it has nothing more to give for now.
    pub spent: bool,
}

impl Zone {
    /// Tiles within which a foe stops a lock from being channelled.
    pub const CONTEST: f32 = 2.5;

    pub fn channelled(role: Role, pos: Vec2, radius: f32, seconds: f32) -> Zone {
        Zone {
            role,
            pos,
            radius,
            tiles: Vec::new(),
            seconds,
            owner: None,
            mending: 0.0,
            value: 0.0,
            spent: false,
        }
    }

    pub fn patch(tiles: Vec<Cell>, value: f32) -> Zone {
        let pos = tiles.iter().map(|at| at.centre()).sum::<Vec2>() / tiles.len().max(1) as f32;
        let radius = tiles
            .iter()
            .map(|at| (at.centre() - pos).amax() + 0.5)
            .fold(0.5, f32::max);
        Zone {
            tiles,
            value,
            ..Zone::channelled(Role::Patch, pos, radius, 0.0)
        }
    }

    /// The cell that routes to it lead to.
    pub fn entrance(&self) -> Cell {
        self.tiles.first().copied().unwrap_or(Cell::at(self.pos))
    }

    pub fn holds(&self, ball: &Ball) -> bool {
        !self.spent && (ball.pos - self.pos).norm_squared() < self.radius * self.radius
    }

    pub fn shelters(&self, ball: &Ball) -> bool {
        self.mending > 0.0 && self.owner == Some(ball.side) && self.holds(ball)
    }
}

/// A ball's stay in a zone that it is channelling.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    pub zone: usize,
    pub ticks: Tick,
}

impl World {
    pub(super) fn work_zones(&mut self) {
        if self.zones.is_empty() {
            return;
        }
        for id in self
            .painters
            .clone()
            .into_iter()
            .filter(|&id| self.balls[id].on_board())
            .collect::<Vec<_>>()
        {
            let ball = &self.balls[id];
            let mending: f32 = self
                .zones
                .iter()
                .filter(|zone| zone.shelters(ball))
                .map(|zone| zone.mending)
                .sum();
            let answers = |zone: &Zone| {
                zone.holds(ball)
                    && (zone.role == Role::Exit || (zone.role == Role::Lock && ball.has_key))
            };
            let channel = self.zones.iter().position(answers).map(|zone| {
                let presses = |&foe: &usize| {
                    self.balls[foe].on_board()
                        && self.balls[foe].side != ball.side
                        && (self.balls[foe].pos - ball.pos).norm() < Zone::CONTEST
                };
                let held_up =
                    self.zones[zone].role == Role::Lock && self.painters.iter().any(presses);
                Channel {
                    zone,
                    ticks: ball
                        .channel
                        .filter(|it| it.zone == zone)
                        .map_or(0, |it| it.ticks)
                        + Tick::from(!held_up),
                }
            });
            let done = channel.filter(|it| it.ticks >= ticks(self.zones[it.zone].seconds));
            self.events.extend(done.map(|it| Event::Channelled {
                ball: id,
                zone: it.zone,
            }));
            self.balls[id].channel = channel.filter(|_| done.is_none());
            self.balls[id].mend(mending * DT);
        }

        for index in 0..self.events.len() {
            let Event::Painted {
                ball,
                cell,
                paint: paint @ Paint::Goal(side),
            } = self.events[index]
            else {
                continue;
            };
            for (number, zone) in self
                .zones
                .iter_mut()
                .enumerate()
                .filter(|(_, it)| !it.spent && it.owner != Some(side))
            {
                if zone.tiles.contains(&cell)
                    && zone
                        .tiles
                        .iter()
                        .all(|&at| self.board.spot(at).paint == paint)
                {
                    zone.owner = Some(side);
                    self.events.push(Event::Claimed {
                        ball,
                        zone: number,
                        pos: zone.pos,
                    });
                }
            }
        }
    }

    /// Whether `watcher` can see `other`. A ball with no `sight` knows where everything is.
    pub fn sees(&self, watcher: &Ball, other: &Ball) -> bool {
        /// Tiles within which a ball notices another even behind it, and ticks for which a blow makes it look round.
        const BESIDE: f32 = 1.2;
        const SMARTING: Tick = 120;
        let (stats, way) = (&watcher.stats, other.pos - watcher.pos);
        let all_round = way.norm_squared() < BESIDE * BESIDE
            || watcher.hurt_at.is_some_and(|at| self.tick < at + SMARTING);
        let in_view = || {
            all_round
                || stats.view >= 360.0
                || unit(way).dot(&watcher.facing) >= libm::cosf(stats.view.to_radians() / 2.0)
        };
        stats.sight == 0.0
            || (way.norm_squared() <= stats.sight * stats.sight
                && in_view()
                && self.in_sight(watcher.pos, other.pos))
    }
}
