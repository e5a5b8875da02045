//! What the player has earned: best times, each with its replay.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::Stored;
use super::{Folders, LoadedLevel};
use crate::level::ModeKind;
use crate::sim::{Tick, seconds};
use crate::text::Source;
use crate::tuning::{Difficulty, Tuning};

/// Haul is stored as a whole number of tenths.
const TENTHS_PER_HAUL: f32 = 10.0;

/// `progress.json` stores these fields, so no stored name may change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// By [`RecordKey`].
    records: BTreeMap<String, Record>,
    /// Tenths of haul carried out of raids.
    #[serde(default, rename = "banked")]
    banked_tenths: u32,
    /// The names of the modes that have been played to an end.
    #[serde(default)]
    played: BTreeSet<String>,
}

impl Progress {
    /// The best run so far for the level, difficulty and number of players that `key` stands for.
    pub fn best(&self, key: &RecordKey) -> Option<Record> {
        let records = key.texts().filter_map(|text| self.records.get(text));
        records.min().copied()
    }

    /// The total haul (treasure) that the player has carried out of raids.
    pub fn banked(&self) -> f32 {
        self.banked_tenths as f32 / TENTHS_PER_HAUL
    }

    pub fn has_played(&self, mode: ModeKind) -> bool {
        self.played.contains(&mode.to_string())
    }

    /// Records that a game of `mode` was played to its end, and adds its `haul` (treasure carried
    /// out of a raid) to the banked total.
    pub fn note_game(&mut self, mode: ModeKind, haul: f32) {
        self.played.insert(mode.to_string());
        let tenths = (haul * TENTHS_PER_HAUL).round() as u32;
        self.banked_tenths = self.banked_tenths.saturating_add(tenths);
    }

    /// Stores `record` if it beats the best under `key`, or is the first. Returns the previous best
    /// either way.
    pub fn keep_if_best(&mut self, key: &RecordKey, record: Record) -> Option<Record> {
        let previous_best = self.best(key);
        // Records are ordered so that the lesser is the better.
        if previous_best.is_none_or(|best| record < best) {
            self.records.insert(key.text.clone(), record);
        }
        previous_best
    }
}

impl Stored for Progress {
    const NEWEST_FORMAT: u32 = 1;

    /// Adds the haul that has been banked from elsewhere, and keeps every mode played and the best
    /// record for each level.
    fn merge(&mut self, base: &Progress, saved: &Progress) {
        let banked_elsewhere = saved.banked_tenths.saturating_sub(base.banked_tenths);
        self.banked_tenths = self.banked_tenths.saturating_add(banked_elsewhere);
        self.played.extend(saved.played.iter().cloned());
        for (text, &record) in &saved.records {
            let best = self.records.entry(text.clone()).or_insert(record);
            *best = record.min(*best);
        }
    }
}

/// A finished run. Of two records the lesser is the better, so the order of the fields matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    /// Whether the game's speed was turned down. Any run at full speed is better than any such run.
    pub slowed: bool,
    pub ticks: Tick,
}

impl Record {
    /// The medal that this run's time earns against the level's gold time. Any finished run earns
    /// at least bronze, which is the only medal on a level with no gold time.
    pub fn medal(self, gold_seconds: Option<f32>) -> Medal {
        let Some(gold_seconds) = gold_seconds else {
            return Medal::Bronze;
        };
        let multiple_of_gold = seconds(self.ticks) / gold_seconds;
        if multiple_of_gold <= 1.0 {
            Medal::Gold
        } else if multiple_of_gold <= Medal::SILVER_TIME_RATIO {
            Medal::Silver
        } else {
            Medal::Bronze
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// Silver's time, as a multiple of gold's.
    pub const SILVER_TIME_RATIO: f32 = 1.4;
}

/// What a record is for: a level as it plays, whatever its file, name or colours, under the
/// player's own rules if there are any, at one difficulty, for one number of players.
///
/// Saved records are found by this text, so the way that it is made must not change.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordKey {
    text: String,
    /// The same, but counting also the rule files that change nothing, if there are any. Format 1
    /// saves may hold a record under this too.
    alias: Option<String>,
}

impl RecordKey {
    /// The key that a level's record is saved under: a hash of the level and of any of the player's
    /// files that change the rules, then the difficulty and the number of players. Changing how it
    /// is made would lose players' records.
    pub fn new(
        loaded: &LoadedLevel,
        tuning: &Tuning,
        difficulty: Difficulty,
        players: usize,
    ) -> RecordKey {
        let summary = loaded.level.gameplay_summary(&loaded.source);
        let text_for = |hash: u64| format!("{hash:016x}-{difficulty}-{players}");
        let hash = hash_of(&summary, tuning.changed_rule_files());
        let alias_hash = hash_of(&summary, tuning.rule_files());
        RecordKey {
            text: text_for(hash),
            alias: (alias_hash != hash).then(|| text_for(alias_hash)),
        }
    }

    /// Where the replay of `record` is kept. The name holds the key and the run's time, so a new
    /// best run does not overwrite the replay of the old.
    pub fn replay_path(&self, record: Record, folders: &Folders) -> PathBuf {
        let path_for = |text: &String| {
            let name = format!("replays/{text}-{}.rolly", record.ticks);
            folders.data.join(name)
        };
        let existing = self.texts().map(path_for).find(|path| path.exists());
        existing.unwrap_or_else(|| path_for(&self.text))
    }

    /// Whether a file is named as [`RecordKey::replay_path`] names one, starting with a hash.
    /// Players may record others into the same folder.
    pub(super) fn names_a_replay(path: &Path) -> bool {
        const HASH_DIGITS: usize = 16;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split_once('-').is_some_and(|(hash, _)| {
            hash.len() == HASH_DIGITS && hash.chars().all(|digit| digit.is_ascii_hexdigit())
        })
    }

    /// Each text that a record may be stored under.
    fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.text].into_iter().chain(&self.alias)
    }
}

/// Hashes a level's `summary`, and then the text of each of the player's `rule_files`.
fn hash_of<'a>(summary: &str, rule_files: impl Iterator<Item = (&'a String, &'a Source)>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(summary.as_bytes());
    for (_path, source) in rule_files {
        hasher.write(source.text.as_bytes());
    }
    hasher.finish()
}
