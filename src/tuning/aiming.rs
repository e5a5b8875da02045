//! How a ball weighs a player's velocity and stick as it picks a target.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};
use toml_edit::DocumentMut;

use super::tunable::{TunableKey, Tunables, tunables};
use crate::text::Table;

/// How a ball picks the point that it steers for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum AimKind {
    /// Where the player is.
    #[default]
    Direct,
    /// Ahead of the player, by its [`LeadIntensities`].
    Lead,
    /// The earliest meeting that the physics allows.
    Intercept,
}

impl AimKind {
    /// The keys of a ball that only this aim uses.
    pub fn key_names(self) -> Vec<&'static str> {
        match self {
            AimKind::Direct => Vec::new(),
            AimKind::Lead => LeadIntensities::KEYS.iter().map(|key| key.name).collect(),
            AimKind::Intercept => InterceptScales::KEYS.iter().map(|key| key.name).collect(),
        }
    }
}

tunables! {
    /// The keys of [`AimKind::Lead`].
    LeadIntensities {
        /// Seconds of the player's velocity that `lead` adds to its target.
        velocity_intensity: f32 = 0 to 10, step 0.05;
        /// Tiles along the player's stick that `lead` adds to its target.
        intent_intensity: f32 = 0 to 50, step 0.25;
    }
}

tunables! {
    /// The keys of [`AimKind::Intercept`].
    InterceptScales {
        /// What `intercept` multiplies its velocity vector by.
        velocity_scale: f32 = 0 to 40, step 0.2;
        /// What `intercept` multiplies its intent vector by.
        intent_scale: f32 = 0 to 25, step 0.125;
    }
}

impl InterceptScales {
    /// Leaves both vectors as they were solved.
    pub const EXACT: InterceptScales = InterceptScales {
        velocity_scale: 1.0,
        intent_scale: 1.0,
    };
}

/// `aim.toml`, which any kind of ball or legend entry may depart from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aiming {
    pub lead: LeadIntensities,
    pub intercept: InterceptScales,
}

/// Steps by which the overlay has turned every ball's two vectors up or down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AimOffset {
    pub velocity: i32,
    pub intent: i32,
}

impl Aiming {
    pub(super) fn read(&mut self, table: &mut Table) {
        self.lead.read(table);
        self.intercept.read(table);
    }

    /// The TOML text `old` with these values in it, and its comments kept.
    pub fn write_over(&self, old: &str) -> String {
        let mut document: DocumentMut = old.parse().unwrap_or_default();
        self.lead.write(&mut document);
        self.intercept.write(&mut document);
        document.to_string()
    }

    pub fn offset_by(mut self, offset: AimOffset) -> Aiming {
        if offset != AimOffset::default() {
            step_both(&mut self.lead, offset);
            step_both(&mut self.intercept, offset);
        }
        self
    }

    /// `offset`, less any steps past the ends of `lead`'s ranges, which would only have to be taken
    /// back.
    pub fn bound(&self, offset: AimOffset) -> AimOffset {
        let (velocity_key, intent_key) = velocity_and_intent_keys();
        AimOffset {
            velocity: steps_in_range(&self.lead, velocity_key, offset.velocity),
            intent: steps_in_range(&self.lead, intent_key, offset.intent),
        }
    }
}

/// The two keys of an aim, each of which declares its velocity's before its intent's.
fn velocity_and_intent_keys<T: Tunables>() -> (&'static TunableKey<T>, &'static TunableKey<T>) {
    let [velocity, intent] = T::KEYS else {
        unreachable!("an aim has one key for each vector");
    };
    (velocity, intent)
}

fn step_both<T: Tunables>(aim: &mut T, offset: AimOffset) {
    let (velocity_key, intent_key) = velocity_and_intent_keys::<T>();
    for (key, steps) in [(velocity_key, offset.velocity), (intent_key, offset.intent)] {
        let stepped = key.limits.stepped((key.get)(aim), steps);
        (key.set)(aim, stepped);
    }
}

fn steps_in_range<T>(aim: &T, key: &TunableKey<T>, steps: i32) -> i32 {
    let value = (key.get)(aim);
    let to_least = (key.limits.least - value) / key.limits.step;
    let to_most = (key.limits.most - value) / key.limits.step;
    steps.clamp(to_least.floor() as i32, to_most.ceil() as i32)
}
