//! What it takes to run a recorded game again.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::inputs::ChecksumKind;
use crate::level::Level;
use crate::mode::{GameData, Setup};
use crate::round::{Retuning, Round};
use crate::text::Source;
use crate::tuning::RESOURCES;

/// Raise this with any change to the code that makes the same inputs play differently. The pinned
/// games in the tests say when.
const REVISION: u32 = 3;

/// The files and choices that a game was played from. The players' controls are in the chunks.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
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
    /// In order of time.
    #[serde(default)]
    pub retunings: Vec<Retuning>,
    #[serde(default)]
    pub checksum_kind: ChecksumKind,
}

impl Recipe {
    /// Captures the files and setup needed to play `round` again. `source` is the level's file.
    pub fn new(source: &Source, level: &Level, data: &GameData, round: &Round) -> Recipe {
        Recipe {
            rules_version: current_rules_version(),
            level: source.text.clone(),
            brains: texts_of(&level.brains),
            resources: texts_of(&data.tuning.overrides),
            setup: round.setup.clone(),
            retunings: Vec::new(),
            checksum_kind: ChecksumKind::Motion,
        }
    }

    /// Whether the game was recorded with the same gameplay code and built-in data as this release.
    pub fn is_by_current_rules(&self) -> bool {
        self.rules_version == current_rules_version()
    }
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
