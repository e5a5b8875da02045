//! The appetites of a ball that plays, eats and breeds.

use super::time::DT;
use crate::tuning::NeedRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Play,
    Food,
    Breeding,
}

/// Each from 0, which kills, to [`Needs::FULL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Needs {
    pub play: f32,
    pub food: f32,
    pub breeding: f32,
    /// Food gained so far in a meal that is not over.
    pub eaten: f32,
}

impl Needs {
    pub const FULL: f32 = 100.0;

    pub(super) fn at_birth(rules: &NeedRules) -> Needs {
        Needs {
            play: rules.play,
            food: rules.food,
            breeding: rules.breeding,
            eaten: 0.0,
        }
    }

    pub fn level(&self, need: Need) -> f32 {
        match need {
            Need::Play => self.play,
            Need::Food => self.food,
            Need::Breeding => self.breeding,
        }
    }

    /// The lowest need. Food wins a tie, and then play.
    pub fn most_pressing(&self) -> Need {
        let mut lowest = Need::Food;
        for need in [Need::Play, Need::Breeding] {
            if self.level(need) < self.level(lowest) {
                lowest = need;
            }
        }
        lowest
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.level(self.most_pressing()) <= 0.0
    }

    /// Every need falls for one tick, but play rises if the ball is seeing to it.
    pub(super) fn pass_tick(&mut self, tending: Option<Need>, rules: &NeedRules) {
        let fun = if tending == Some(Need::Play) {
            rules.fun
        } else {
            0.0
        };
        self.play = (self.play + (fun - rules.decay) * DT).min(Needs::FULL);
        self.food -= rules.decay * DT;
        self.breeding -= rules.decay * DT;
    }

    /// Gains the food in one tile of paint.
    pub(super) fn eat(&mut self, rules: &NeedRules) {
        self.food = (self.food + rules.bite).min(Needs::FULL);
        self.eaten += rules.bite;
        if self.eaten >= rules.meal {
            self.eaten = 0.0;
        }
    }

    /// Whether breeding is far enough from full for a birth. A brain may go on asking for a mate
    /// for some ticks after one.
    pub(super) fn can_breed(&self) -> bool {
        const NEARLY_FULL: f32 = 0.9 * Needs::FULL;
        self.breeding < NEARLY_FULL
    }
}
