//! The appetites of a ball that plays, eats and breeds.

use super::time::DT;
use crate::tuning::NeedRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Play,
    Food,
    Breeding,
}

/// How well each need is met, from 0, which kills the ball, to [`Needs::FULL`].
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

    /// A new ball's needs, each at the starting level that `rules` gives it.
    pub(super) fn at_birth(rules: &NeedRules) -> Needs {
        Needs {
            play: rules.play,
            food: rules.food,
            breeding: rules.breeding,
            eaten: 0.0,
        }
    }

    /// How well `need` is met, from 0, which kills the ball, to [`Needs::FULL`].
    pub fn level(&self, need: Need) -> f32 {
        match need {
            Need::Play => self.play,
            Need::Food => self.food,
            Need::Breeding => self.breeding,
        }
    }

    /// The need with the lowest level. Food wins a tie, and then play.
    pub fn most_pressing(&self) -> Need {
        let mut lowest = Need::Food;
        for need in [Need::Play, Need::Breeding] {
            if self.level(need) < self.level(lowest) {
                lowest = need;
            }
        }
        lowest
    }

    /// Whether any need has fallen to zero, which kills the ball.
    pub(super) fn has_run_out(&self) -> bool {
        self.level(self.most_pressing()) <= 0.0
    }

    /// Lowers every need by one tick's decay. If the need that the ball is `tending` (trying to
    /// satisfy) is play, that also rises, by `rules.fun` a second.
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

    /// Gains the food in one tile of paint. Once `eaten` adds up to a whole meal it goes back to 0,
    /// which tells the ball's brain that the meal is over.
    pub(super) fn eat(&mut self, rules: &NeedRules) {
        self.food = (self.food + rules.bite).min(Needs::FULL);
        self.eaten += rules.bite;
        if self.eaten >= rules.meal {
            self.eaten = 0.0;
        }
    }

    /// Whether the breeding need has fallen far enough for another birth. A birth refills the need,
    /// but a brain may go on seeking a mate for some ticks, which must not cause a second birth.
    pub(super) fn can_breed(&self) -> bool {
        const NEARLY_FULL: f32 = 0.9 * Needs::FULL;
        self.breeding < NEARLY_FULL
    }
}
