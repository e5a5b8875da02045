//! What it takes to run a recorded game again.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::mode::{GameData, Setup};
use crate::round::Round;
use crate::sim::{Control, Tick, World};
use crate::text::Source;
use crate::tuning::RESOURCES;

/// Raise this with any change to the code that makes the same inputs play differently. The pinned
/// games in the tests say when.
const REVISION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// Which release's rules it was played by.
    #[serde(rename = "rules")]
    rules_version: String,
    /// The level's text.
    pub level: String,
    /// The texts of the brain files beside the level, by file name.
    pub brains: BTreeMap<String, String>,
    /// The texts of the player's own resources, by path.
    pub resources: BTreeMap<String, String>,
    pub setup: Setup,
    /// For each seat, a (ticks passed, new control) pair for every change of its control.
    pub inputs: Vec<Vec<(Tick, Control)>>,
    /// The [`short_hash`] of the world after each tick.
    pub hashes: Vec<u16>,
}

impl Recipe {
    /// Captures the files and setup needed to play `round` again, with no inputs yet. `source` is
    /// the level's file, and `round` must not have run a tick.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recipe {
        Recipe {
            rules_version: current_rules_version(),
            level: source.text.clone(),
            brains: texts_of(&level.brains),
            resources: texts_of(&data.tuning.overrides),
            setup: round.setup.clone(),
            inputs: vec![Vec::new(); round.seats.len()],
            hashes: Vec::new(),
        }
    }

    /// Records the tick that `world` has just run: each player's control (stick and buttons) if it
    /// has changed, and the world's hash.
    pub fn note_tick(&mut self, world: &World, controls: &[Control]) {
        // There is one hash for each tick recorded so far.
        let ticks_before = self.hashes.len() as Tick;
        for (inputs, &control) in self.inputs.iter_mut().zip(controls) {
            let last = inputs.last().map(|(_, last)| *last).unwrap_or_default();
            if control != last {
                inputs.push((ticks_before, control));
            }
        }
        self.hashes.push(short_hash(world));
    }

    /// Whether the game was recorded with the same gameplay code and built-in data as this release.
    pub fn is_by_current_rules(&self) -> bool {
        self.rules_version == current_rules_version()
    }
}

/// Bits 24 to 39 of the world's hash. A replay stores these for every tick, so that a rerun can
/// find where it first differs. Choosing other bits would make every stored replay differ.
pub fn short_hash(world: &World) -> u16 {
    (world.hash() >> 24) as u16
}

/// A string that identifies this release's rules: `REVISION`, and a hash of the built-in resource
/// files and brains.
fn current_rules_version() -> String {
    let mut files: Vec<_> = RESOURCES.files().collect();
    if let Some(brains) = RESOURCES.get_dir("brains") {
        files.extend(brains.files());
    }
    let mut hasher = fnv::FnvHasher::default();
    for file in files {
        // Decoding normalises line endings, so CRLF and LF checkouts give the same hash.
        hasher.write(Source::decode("", file.contents()).text.as_bytes());
    }
    format!("{REVISION}-{:016x}", hasher.finish())
}

fn texts_of(files: &BTreeMap<String, Source>) -> BTreeMap<String, String> {
    files
        .iter()
        .map(|(name, source)| (name.clone(), source.text.clone()))
        .collect()
}
