//! Hatching, eating, breeding and dying.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BallId, DT, Event, World, ticks};
use crate::grid::{Vec2, heading};
use crate::level::Side;
use crate::tuning::{BallSpec, NeedRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Play,
    Food,
    Breeding,
}

/// Each from 0, which kills, to [`Needs::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Needs {
    pub play: f32,
    pub food: f32,
    pub breeding: f32,
    /// Food gained so far in a meal that is not over.
    pub eaten: f32,
}

impl Needs {
    pub const FULL: f32 = 100.0;

    pub(super) fn at_birth(life: &NeedRules) -> Needs {
        Needs {
            play: life.play,
            food: life.food,
            breeding: life.breeding,
            eaten: 0.0,
        }
    }

    /// The lowest need.
    pub fn pressing(&self) -> (Need, f32) {
        let all = [
            (Need::Food, self.food),
            (Need::Play, self.play),
            (Need::Breeding, self.breeding),
        ];
        all.into_iter().fold(
            all[0],
            |lowest, need| if need.1 < lowest.1 { need } else { lowest },
        )
    }
}

impl World {
    /// One tick of a ball's appetite and age.
    pub(super) fn live(&mut self, id: BallId, tend: Option<Need>) {
        let (ball, life) = (&mut self.balls[id], &self.life);
        if !ball.on_board() {
            return;
        }
        let eats = ball.stats.unpaints > 0.0 && (ball.needs.is_none() || tend == Some(Need::Food));
        if let Some(needs) = &mut ball.needs {
            let fun = if tend == Some(Need::Play) {
                life.fun
            } else {
                0.0
            };
            needs.play = (needs.play + (fun - life.decay) * DT).min(Needs::FULL);
            needs.food -= life.decay * DT;
            needs.breeding -= life.decay * DT;
            if needs.pressing().1 <= 0.0 || self.tick - ball.born >= ticks(life.lifespan) {
                let pos = ball.pos;
                return self.remove(id, Event::Died { ball: id, pos });
            }
        }
        if eats {
            self.unpaint(id);
        }
    }

    /// Gives a ball the food in one tile of paint.
    pub(super) fn feed(&mut self, id: BallId) {
        if let Some(needs) = &mut self.balls[id].needs {
            needs.food = (needs.food + self.life.bite).min(Needs::FULL);
            needs.eaten += self.life.bite;
            if needs.eaten >= self.life.meal {
                needs.eaten = 0.0;
            }
        }
    }

    /// Whether the population leaves room for a birth.
    pub fn has_room(&self) -> bool {
        let cap = self.life.cap as usize;
        self.on_board()
            .filter(|ball| ball.needs.is_some())
            .take(cap)
            .count()
            < cap
    }

    /// One baby, if `mate` is of the seeker's kind and there is room.
    pub(super) fn breed(&mut self, seeker: BallId, mate: BallId) {
        let (parent, mate) = (&self.balls[seeker], &self.balls[mate]);
        // A brain may go on asking for some ticks after its need was filled.
        let wants = parent
            .needs
            .is_some_and(|needs| needs.breeding < 0.9 * Needs::FULL);
        if wants
            && mate.needs.is_some()
            && parent.spec.look.kind == mate.spec.look.kind
            && self.has_room()
        {
            let (spec, pos) = (parent.spec.clone(), parent.cell().centre());
            self.balls[seeker]
                .needs
                .iter_mut()
                .for_each(|needs| needs.breeding = Needs::FULL);
            self.bear(spec, Side::Wild, pos);
        }
    }

    /// Releases a ball from each nest whose time has come.
    pub(super) fn hatch(&mut self) {
        for index in 0..self.nests.len() {
            let nest = &mut self.nests[index];
            if nest.count > 0 && self.tick.is_multiple_of(ticks(nest.every)) {
                nest.count -= 1;
                let (spec, pos) = (nest.ball.clone(), nest.cell.centre());
                self.bear(spec, Side::Wild, pos);
            }
        }
    }

    /// Brings a new ball into a game in progress.
    pub fn bear(&mut self, spec: Arc<BallSpec>, side: Side, near: Vec2) {
        // Off centre, since two balls on the very same point have no way to part.
        let pos = near + heading(self.balls.len() as f32) * 0.05;
        let ball = self.spawn(spec, side, pos);
        self.events.push(Event::Born { ball, pos });
    }
}
