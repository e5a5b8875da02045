//! How the player likes things.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::store::Stored;
use crate::input::{Bindings, Response};
use crate::tuning::Difficulty;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub difficulty: Difficulty,
    /// Seconds of play to a second of real time.
    pub speed: f32,
    pub ghost: bool,
    pub fullscreen: bool,
    pub dead_zone: f32,
    pub curve: f32,
    pub rumble: f32,
    pub shake: f32,
    pub flashes: f32,
    pub sounds: f32,
    pub music: f32,
    pub bindings: Bindings,
}

/// A setting that is a number.
pub struct Slider {
    pub label: &'static str,
    pub range: RangeInclusive<f32>,
    pub step: f32,
    pub of: fn(&mut Settings) -> &mut f32,
}

impl Settings {
    pub const SLIDERS: [Slider; 8] = [
        Slider {
            label: "Sounds",
            range: 0.0..=1.0,
            step: 0.1,
            of: |it| &mut it.sounds,
        },
        Slider {
            label: "Music",
            range: 0.0..=1.0,
            step: 0.1,
            of: |it| &mut it.music,
        },
        Slider {
            label: "Game speed",
            range: 0.5..=1.0,
            step: 0.1,
            of: |it| &mut it.speed,
        },
        Slider {
            label: "Screen shake",
            range: 0.0..=1.0,
            step: 0.25,
            of: |it| &mut it.shake,
        },
        Slider {
            label: "Flashes",
            range: 0.0..=1.0,
            step: 0.25,
            of: |it| &mut it.flashes,
        },
        Slider {
            label: "Rumble",
            range: 0.0..=1.0,
            step: 0.25,
            of: |it| &mut it.rumble,
        },
        Slider {
            label: "Dead zone",
            range: 0.0..=0.5,
            step: 0.02,
            of: |it| &mut it.dead_zone,
        },
        Slider {
            label: "Response curve",
            range: 0.5..=3.0,
            step: 0.25,
            of: |it| &mut it.curve,
        },
    ];

    pub fn response(&self) -> Response {
        Response {
            dead_zone: self.dead_zone,
            curve: self.curve,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let Response { dead_zone, curve } = Response::default();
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
        }
    }
}

impl Stored for Settings {
    const FORMAT: u32 = 1;

    fn tidy(&mut self) {
        for Slider { range, of, .. } in &Self::SLIDERS {
            *of(self) = of(self).clamp(*range.start(), *range.end());
        }
    }
}
