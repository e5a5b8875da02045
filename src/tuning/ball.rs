//! Kinds of ball.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::brain::Knobs;
use super::{Ability, AbilityPlace, Aiming, Brain, Brains, Colour, Tunables, tunables};
use crate::text::{Table, excerpt};

tunables! {
    /// How a ball moves, fights and thinks.
    Stats {
        /// Tiles.
        radius: 0.1..=1.5, 0.02;
        /// Tiles a second squared at full stick.
        thrust: 0.0..=500.0, 0.6;
        /// Share of its speed lost a second. Top speed is thrust over damping.
        damping: 0.0..=20.0, 0.1;
        /// Damping that the brake adds.
        brake: 0.0..=30.0, 1.0;
        /// Weight in a collision; the player's is 1.
        mass: 0.05..=100.0, 0.1;
        /// Share of its speed that it keeps in a collision.
        bounce: 0.0..=1.0, 0.05;
        /// Cracks that break it.
        toughness: 1.0..=1000.0, 1.0;
        /// Whether one dash breaks it.
        fragile: 0.0..=1.0, 1.0, true = 1.0;
        /// Age in seconds of the stick value that it knows.
        reaction: 0.0..=5.0, 0.02;
        /// Seconds between its decisions; 0 is every tick.
        think: 0.0..=5.0, 0.05;
        /// What the harm that it does is multiplied by.
        might: 0.01..=100.0, 0.1;
        /// Tiles that it sees, walls permitting; with 0 it knows where everyone is.
        sight: 0.0..=100.0, 0.5;
        /// Degrees that it sees, about the way that it faces.
        view: 1.0..=360.0, 10.0;
        /// Seconds for which it must have a foe in sight before it shoots.
        track: 0.0..=10.0, 0.1;
        /// Seconds for which it remembers a foe or a threat that it has lost.
        memory: 0.0..=60.0, 0.25;
        /// How many times its own size a ball must be to seem a danger.
        danger_threshold: 0.0..=10.0, 0.05;
        /// How much it cares for loot's value, against 2.5 for each tile of the way.
        value_bias: 0.0..=100.0, 0.1;
        /// Tiles within which it attacks.
        range: 0.0..=50.0, 0.25;
        /// Tiles a second at which it closes in when about to attack, which leaves time to react.
        stalk: 0.5..=60.0, 0.5;
        /// Seconds of warning before an attack.
        windup: 0.0..=5.0, 0.05;
        /// Seconds that an attack or a dash lasts; an enemy with 0 never locks or attacks.
        commit: 0.0..=10.0, 0.05;
        /// Tiles a second that an attack or a dash adds at once.
        burst: 0.0..=60.0, 0.5;
        /// Seconds from the end of an attack or a dash until the next.
        cooldown: 0.0..=60.0, 0.1;
        /// Tiles a second that the pulse after an attack adds to a player; 0 is no pulse.
        pulse: 0.0..=60.0, 0.5;
        /// Tiles that the pulse reaches.
        pulse_radius: 0.0..=20.0, 0.25;
        /// Least seconds between tiles that it returns to bare; `true` is 1.5, `false` or 0 never.
        unpaints: 0.0..=60.0, 0.1, true = 1.5;
        /// Whether it plays, eats, breeds and ages.
        needs: 0.0..=1.0, 1.0, true = 1.0;
    }
}

/// How a ball picks the point that it steers for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum AimKind {
    #[default]
    Direct,
    Lead,
    Intercept,
}

/// The pattern on a ball, so that kinds differ by more than colour. The ball shader takes these in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Marking {
    #[default]
    Stripe,
    Dots,
    Bands,
    Eye,
    Spikes,
    Checks,
}

/// All that a picture needs to know of a kind of ball.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub kind: String,
    /// What it goes by, if it is somebody.
    #[serde(default)]
    pub name: String,
    pub colour: Colour,
    pub trim: Colour,
    pub marking: Marking,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BallSpec {
    pub look: Arc<Look>,
    pub stats: Stats,
    /// Its first and second, and the name of its strike.
    pub abilities: [Option<Ability>; 2],
    pub strike: String,
    pub aim: AimKind,
    pub aiming: Aiming,
    /// The name of its brain. A ball without one is a player's.
    pub brain_name: Option<String>,
    pub personality: Option<String>,
    /// Numbers of its own that its brain and the mode can read.
    pub knobs: Knobs,
    pub brain: Option<Arc<Brain>>,
}

impl Look {
    pub(super) fn read(&mut self, table: &mut Table) {
        self.colour = table
            .get("colour")
            .and_then(Colour::read)
            .unwrap_or(self.colour);
        self.trim = table
            .get("trim")
            .and_then(Colour::read)
            .unwrap_or(self.trim);
        self.marking = table
            .get("marking")
            .and_then(|entry| entry.variant())
            .unwrap_or(self.marking);
    }
}

impl BallSpec {
    /// Gives it an ability. The numbers of a strike and its pulse become the ball's own keys, for a level to tune.
    pub fn equip(&mut self, place: AbilityPlace, ability: &Ability) {
        let (stats, it) = (&mut self.stats, ability.effect);
        match place {
            AbilityPlace::Strike => {
                (stats.windup, stats.commit, stats.burst, stats.cooldown) =
                    (it.windup, it.lasts, it.power, it.cooldown);
                self.strike.clone_from(&ability.name);
            }
            AbilityPlace::After => (stats.pulse, stats.pulse_radius) = (it.power, it.reach),
            AbilityPlace::First => self.abilities[0] = Some(ability.clone()),
            AbilityPlace::Second => self.abilities[1] = Some(ability.clone()),
        }
    }

    pub fn is_armed(&self) -> bool {
        self.abilities.iter().any(Option::is_some)
    }

    pub fn knob(&self, name: &str) -> Option<f32> {
        self.knobs
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| *value)
    }

    /// A knob with the name of a tunable sets that tunable.
    pub fn set_knobs(&mut self, knobs: &[(String, f32)]) {
        for (name, value) in knobs {
            match Stats::FIELDS.iter().find(|field| field.name == name) {
                Some(field) => (field.set)(&mut self.stats, *value),
                None => self.knobs.insert(0, (name.clone(), *value)),
            }
        }
    }

    pub fn is_player(&self) -> bool {
        self.brain_name.is_none()
    }

    /// Takes what `table` says of the ball, and leaves the rest as it is.
    pub fn read(&mut self, table: &mut Table, brains: &mut Brains) {
        let personalities = brains.library.personalities.all().map(|it| (&it.name, it));
        table
            .get("personality")
            .and_then(|entry| entry.pick(personalities))
            .into_iter()
            .for_each(|it| it.apply(self));
        for (place, key) in AbilityPlace::iter().zip(["strike", "after", "first", "second"]) {
            let ability = table
                .get(key)
                .and_then(|entry| entry.pick(place.options(&brains.library.abilities)));
            ability
                .into_iter()
                .for_each(|ability| self.equip(place, ability));
        }
        self.stats.read(table);
        self.aiming.read(table);
        self.aim = table
            .get("aim")
            .and_then(|entry| entry.variant())
            .unwrap_or(self.aim);

        Arc::make_mut(&mut self.look).read(table);

        if let Some(entry) = table.get("brain")
            && let Some(name) = entry.text()
        {
            match brains.find(name) {
                Ok(name) => self.brain_name = Some(name),
                Err(fix) => {
                    entry.reject::<()>(format!("unknown brain `{}`", excerpt(name)), fix);
                }
            }
        }
        self.brain = brains.build(self);
    }
}
