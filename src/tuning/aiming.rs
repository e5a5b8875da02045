//! How a ball weighs a player's velocity and stick as it picks a target.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::ResourceFiles;
use super::tunable::{Tunables, tunables};
use crate::text::{Problems, Source, Table, document};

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
    /// The names of the keys in a ball's TOML table that only this kind of aim uses.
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

/// The settings of both predicting aims. `aim.toml` gives the defaults, which any kind of ball or
/// legend entry may override.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aiming {
    pub lead: LeadIntensities,
    pub intercept: InterceptScales,
}

/// The steps by which the debug overlay has raised or lowered the weight that every ball's aim
/// gives to a player's velocity, and to a player's stick (the intent).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct AimOffset {
    pub velocity: i32,
    pub intent: i32,
}

impl Aiming {
    /// The resource that holds these settings.
    pub const FILE_NAME: &str = "aim.toml";

    pub(super) fn load(files: ResourceFiles) -> Result<Aiming, Problems> {
        let mut aiming = Aiming::default();
        files.read_toml(Self::FILE_NAME, |table| aiming.read(table))?;
        Ok(aiming)
    }

    /// Reads the keys of both predicting aims from one table. A missing key changes nothing; a bad
    /// one is reported through `table`.
    pub(super) fn read(&mut self, table: &mut Table) {
        self.lead.read(table);
        self.intercept.read(table);
    }

    /// Returns the text of `old` with these values written into it and its comments kept. Fails if
    /// `old` is not TOML.
    pub fn write_over(&self, old: &Source) -> Result<String, Problems> {
        let mut document = document(old)?.into_mut();
        self.lead.write(&mut document);
        self.intercept.write(&mut document);
        Ok(document.to_string())
    }

    /// These settings with the debug overlay's `offset` applied: each weight for a player's
    /// velocity or stick (intent) moves by that many of its steps, and stays within its range.
    pub fn offset_by(mut self, offset: AimOffset) -> Aiming {
        // Stepping rounds a value even for zero steps, so skip it when there is no offset.
        if offset != AimOffset::default() {
            step_key(&mut self.lead, "velocity_intensity", offset.velocity);
            step_key(&mut self.lead, "intent_intensity", offset.intent);
            step_key(&mut self.intercept, "velocity_scale", offset.velocity);
            step_key(&mut self.intercept, "intent_scale", offset.intent);
        }
        self
    }

    /// Limits `offset`, the debug overlay's count of presses up or down on each aim weight, to the
    /// presses that take the `lead` aim's weights to the ends of their ranges. Otherwise presses
    /// past an end would pile up, and have to be undone one by one.
    pub fn clamp_offset(&self, offset: AimOffset) -> AimOffset {
        AimOffset {
            velocity: clamp_steps(&self.lead, "velocity_intensity", offset.velocity),
            intent: clamp_steps(&self.lead, "intent_intensity", offset.intent),
        }
    }
}

/// Moves the field of `settings` called `name` by `steps` of its step size, within its range.
fn step_key<T: Tunables>(settings: &mut T, name: &str, steps: i32) {
    let key = T::key(name).expect("the settings declare this key");
    let stepped = key.limits.stepped((key.get)(settings), steps);
    (key.set)(settings, stepped);
}

/// Clamps `steps` to the number that takes the field of `settings` called `name` from its present
/// value to either end of its range. A last partial step counts as a whole one.
fn clamp_steps<T: Tunables>(settings: &T, name: &str, steps: i32) -> i32 {
    let key = T::key(name).expect("the settings declare this key");
    let value = (key.get)(settings);
    let steps_to_least = (key.limits.least - value) / key.limits.step;
    let steps_to_most = (key.limits.most - value) / key.limits.step;
    steps.clamp(steps_to_least.floor() as i32, steps_to_most.ceil() as i32)
}
