//! What the player has earned: best times, each with its replay.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::store::Stored;
use super::{Folders, LoadedLevel, read_bytes};
use crate::level::ModeKind;
use crate::replay::{self, Replay};
use crate::sim::{Tick, seconds};
use crate::text::Problems;
use crate::tuning::{Difficulty, Tuning};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// By [`RecordKey`].
    records: BTreeMap<String, Record>,
    /// Tenths of haul carried out of raids.
    #[serde(default)]
    banked: u32,
    /// The modes that have been played to an end.
    #[serde(default)]
    played: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    /// Whether the game's speed was turned down. Any run at full speed is better than any such run.
    pub slowed: bool,
    pub ticks: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// Silver's time, as a multiple of gold's.
    pub const SILVER: f32 = 1.4;
}

impl Record {
    pub fn medal(self, gold: Option<f32>) -> Medal {
        match gold.map(|gold| seconds(self.ticks) / gold) {
            Some(..=1.0) => Medal::Gold,
            Some(..=Medal::SILVER) => Medal::Silver,
            _ => Medal::Bronze,
        }
    }
}

/// What a record is for: a level as it plays, whatever its file, name or colours, under the
/// player's own rules if there are any, at one difficulty, for one number of players.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordKey(String);

impl RecordKey {
    pub fn new(
        loaded: &LoadedLevel,
        tuning: &Tuning,
        difficulty: Difficulty,
        players: usize,
    ) -> RecordKey {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(loaded.level.gameplay_summary(&loaded.source).as_bytes());
        tuning
            .own_rules()
            .for_each(|file| hasher.write(file.text.as_bytes()));
        RecordKey(format!("{:016x}-{difficulty}-{players}", hasher.finish()))
    }

    pub fn replay_path(&self, record: Record, folders: &Folders) -> PathBuf {
        folders
            .data
            .join(format!("replays/{}-{}.rolly", self.0, record.ticks))
    }
}

impl Progress {
    pub fn best(&self, key: &RecordKey) -> Option<Record> {
        self.records.get(&key.0).copied()
    }

    pub fn banked(&self) -> f32 {
        self.banked as f32 / 10.0
    }

    pub fn has_played(&self, mode: ModeKind) -> bool {
        self.played.contains(&mode.to_string())
    }

    pub fn note_game(&mut self, mode: ModeKind, haul: f32) {
        self.played.insert(mode.to_string());
        self.banked = self.banked.saturating_add((haul * 10.0).round() as u32);
    }

    /// Keeps `record` if it is the best, and returns the best there was before.
    pub fn offer(&mut self, key: &RecordKey, record: Record) -> Option<Record> {
        let before = self.best(key);
        self.records.insert(
            key.0.clone(),
            before.map_or(record, |best| best.min(record)),
        );
        before
    }
}

impl Stored for Progress {
    const FORMAT: u32 = 1;

    fn merge(&mut self, saved: Progress) {
        self.banked = self.banked.max(saved.banked);
        self.played.extend(saved.played);
        saved
            .records
            .into_iter()
            .for_each(|(key, record)| _ = self.offer(&RecordKey(key), record));
    }
}

pub fn read_replay(path: &std::path::Path) -> Result<Replay, Problems> {
    Replay::from_bytes(&read_bytes(path, replay::MAX_BYTES)?)
        .map_err(|why| Problems::of_file(path.display(), why))
}
