//! All of the game's data: what the modes share, and each one's own.

use super::conquest::ConquestTuning;
use super::level_check;
use super::raid::RaidTuning;
use super::turf::TurfTuning;
use crate::level::{Level, ModeKind, ParsedLevel};
use crate::text::{Problems, Source};
use crate::tuning::{BallSpec, Overrides, SiblingFiles, Tuning};

#[derive(Clone, Debug, PartialEq)]
pub struct GameData {
    pub tuning: Tuning,
    pub turf: TurfTuning,
    pub raid: RaidTuning,
    pub conquest: ConquestTuning,
}

impl GameData {
    pub fn built_in() -> GameData {
        GameData::load(&Overrides::new()).expect("the built-in resources are valid")
    }

    /// Loads the built-in data files, with the designer's `overrides` applied on top.
    pub fn load(overrides: &Overrides) -> Result<GameData, Problems> {
        let tuning = Tuning::load(overrides)?;
        Ok(GameData {
            turf: TurfTuning::load(&tuning)?,
            raid: RaidTuning::load(&tuning)?,
            conquest: ConquestTuning::load(&tuning)?,
            tuning,
        })
    }

    /// Parses a level file. Its problems, including anything that makes it unfit for its mode, are
    /// kept in the result: this fails only if there is no map to show. `siblings` reads any files
    /// that lie beside the level.
    pub fn parse_level(
        &self,
        source: &Source,
        siblings: SiblingFiles,
    ) -> Result<ParsedLevel, Problems> {
        let mut parsed = self.parse_and_judge(source, siblings)?;
        let mode_kinds = self.kinds_of(parsed.level.mode);
        let brain_warnings =
            level_check::brain_warnings(&parsed.level, &mode_kinds, &self.tuning.library);
        parsed.warnings.append(brain_warnings);
        Ok(parsed)
    }

    /// The kinds of ball that `mode` brings on, or has the autopilot think as.
    fn kinds_of(&self, mode: ModeKind) -> Vec<&BallSpec> {
        match mode {
            ModeKind::Campaign => Vec::new(),
            ModeKind::Turf => vec![&self.turf.rival],
            ModeKind::Raid => vec![&self.raid.raider, &self.raid.keybearer, &self.raid.looter],
            ModeKind::Conquest => vec![&self.conquest.commander, &self.conquest.follower],
        }
    }

    /// As [`GameData::parse_level`], less the brains' warnings, which take reading each sheet again
    /// and which play does not show.
    fn parse_and_judge(
        &self,
        source: &Source,
        siblings: SiblingFiles,
    ) -> Result<ParsedLevel, Problems> {
        let judge = |parsed: &ParsedLevel| level_check::judge(parsed, &self.tuning, &self.raid);
        ParsedLevel::new(source, &self.tuning, siblings, judge)
    }

    /// Parses a level file, and fails if it has a problem that stops play. `siblings` reads any
    /// files that lie beside the level.
    pub fn playable_level(
        &self,
        source: &Source,
        siblings: SiblingFiles,
    ) -> Result<Level, Problems> {
        let parsed = self.parse_and_judge(source, siblings)?;
        parsed.problems.into_result(parsed.level)
    }

    /// Parses a level file that may be half built, and fails only if it cannot run at all: it has
    /// no map or no player, or is over a limit. `siblings` reads any files that lie beside it.
    pub fn testable_level(
        &self,
        source: &Source,
        siblings: SiblingFiles,
    ) -> Result<Level, Problems> {
        let parsed = self.parse_and_judge(source, siblings)?;
        parsed.obstacles_to_testing().into_result(parsed.level)
    }
}
