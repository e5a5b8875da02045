//! How the player likes things.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::store::Stored;
use crate::input::{Bindings, StickResponse};
use crate::tuning::Difficulty;

/// `settings.json` stores these fields, so no stored name may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub difficulty: Difficulty,
    /// Seconds of play to a second of real time.
    pub speed: f32,
    /// Whether to show the best run's ball beside the player's.
    pub ghost: bool,
    pub fullscreen: bool,
    /// See [`StickResponse::dead_zone`].
    pub dead_zone: f32,
    /// See [`StickResponse::curve`].
    pub curve: f32,
    /// The strength of a pad's rumble, from 0 to 1.
    pub rumble: f32,
    /// The strength of screen shake, from 0 to 1.
    pub shake: f32,
    /// The strength of flashes, from 0 to 1.
    pub flashes: f32,
    /// The volume of sound effects, from 0 to 1.
    pub sounds: f32,
    /// The volume of music, from 0 to 1.
    pub music: f32,
    pub bindings: Bindings,
    /// Keys that were mistyped, or are a later release's. Saving keeps them.
    #[serde(flatten)]
    unknown_keys: Map<String, Value>,
}

/// A setting that is a number.
pub struct Slider {
    pub label: &'static str,
    pub range: RangeInclusive<f32>,
    /// How far one press moves it.
    pub step: f32,
    /// Reads the setting.
    pub value: fn(&Settings) -> f32,
    /// Finds the field that it sets.
    pub field: fn(&mut Settings) -> &mut f32,
}

impl Settings {
    /// In the order that the settings screen shows them.
    pub const SLIDERS: [Slider; 8] = [
        Slider {
            label: "Sounds",
            range: 0.0..=1.0,
            step: 0.1,
            value: |settings| settings.sounds,
            field: |settings| &mut settings.sounds,
        },
        Slider {
            label: "Music",
            range: 0.0..=1.0,
            step: 0.1,
            value: |settings| settings.music,
            field: |settings| &mut settings.music,
        },
        Slider {
            label: "Game speed",
            range: 0.5..=1.0,
            step: 0.1,
            value: |settings| settings.speed,
            field: |settings| &mut settings.speed,
        },
        Slider {
            label: "Screen shake",
            range: 0.0..=1.0,
            step: 0.25,
            value: |settings| settings.shake,
            field: |settings| &mut settings.shake,
        },
        Slider {
            label: "Flashes",
            range: 0.0..=1.0,
            step: 0.25,
            value: |settings| settings.flashes,
            field: |settings| &mut settings.flashes,
        },
        Slider {
            label: "Rumble",
            range: 0.0..=1.0,
            step: 0.25,
            value: |settings| settings.rumble,
            field: |settings| &mut settings.rumble,
        },
        Slider {
            label: "Dead zone",
            range: 0.0..=0.5,
            step: 0.02,
            value: |settings| settings.dead_zone,
            field: |settings| &mut settings.dead_zone,
        },
        Slider {
            label: "Response curve",
            range: 0.5..=3.0,
            step: 0.25,
            value: |settings| settings.curve,
            field: |settings| &mut settings.curve,
        },
    ];

    pub fn stick_response(&self) -> StickResponse {
        StickResponse {
            dead_zone: self.dead_zone,
            curve: self.curve,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let StickResponse { dead_zone, curve } = StickResponse::default();
        Settings {
            difficulty: Difficulty::Normal,
            speed: 1.0,
            ghost: true,
            fullscreen: false,
            dead_zone,
            curve,
            rumble: 1.0,
            shake: 1.0,
            flashes: 1.0,
            sounds: 0.9,
            music: 0.7,
            bindings: Bindings::default(),
            unknown_keys: Map::new(),
        }
    }
}

impl Stored for Settings {
    const NEWEST_FORMAT: u32 = 1;

    /// Takes the saved value of each setting, and of each command's buttons, unless it has been
    /// changed here and not yet saved.
    fn merge(&mut self, base: &Settings, saved: &Settings) {
        let mut merged = json!(saved);
        copy_changes(&json!(base), &json!(self), &mut merged);
        // Every part comes from good settings, so the whole is good too.
        if let Ok(settings) = serde_json::from_value(merged) {
            *self = settings;
        }
    }

    /// Brings each number within the range of its slider on the settings screen, in case the file
    /// was edited by hand.
    fn clamp_to_range(&mut self) {
        for slider in &Self::SLIDERS {
            let value = (slider.field)(self);
            *value = value.clamp(*slider.range.start(), *slider.range.end());
        }
    }
}

/// Makes to `target` the changes that turned `before` into `after`, key by key within objects.
fn copy_changes(before: &Value, after: &Value, target: &mut Value) {
    match (before, after, target) {
        (Value::Object(old_keys), Value::Object(new_keys), Value::Object(target)) => {
            target.retain(|key, _| new_keys.contains_key(key) || !old_keys.contains_key(key));
            for (key, value) in new_keys {
                if before[key] != *value {
                    let slot = target.entry(key).or_insert(Value::Null);
                    copy_changes(&before[key], value, slot);
                }
            }
        }
        (_, _, target) => *target = after.clone(),
    }
}
