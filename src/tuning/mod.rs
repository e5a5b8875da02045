//! The data that every mode shares, as read from `resources/`: rules, kinds of ball, glyphs, brains
//! and palettes.

#![warn(clippy::wildcard_enum_match_arm)]

mod ability;
mod aiming;
mod brain;
mod difficulty;
mod files;
mod legend;
mod library;
mod load;
mod look;
mod own_rules;
mod personality;
mod rules;
mod slots;
mod spec;
mod stats;
mod theme;
mod tile;
mod tunable;

use std::sync::Arc;

pub use ability::{Ability, AbilityPlace, Effect, Mechanism};
pub use aiming::{AimKind, AimOffset, Aiming, InterceptScales, LeadIntensities};
pub use brain::{Action, Brain, BrainFile, BrainInput, Choice, Curve, Knobs, Word};
pub use difficulty::{Difficulty, DifficultyScale, DifficultyScales};
pub use files::{Overrides, RESOURCES, ResourceFiles};
pub use legend::{Brood, Glyph, Kinds, Legend};
pub use library::{BrainFinder, Library, SiblingFiles};
pub use look::{Look, Marking};
pub use own_rules::is_rule_file;
pub use personality::{Personalities, Personality, Roster};
pub use rules::{NamedSkill, NeedRules, Rules, Skill};
pub use slots::{PerSlot, Slot};
pub use spec::{BallSpec, Driver};
pub use stats::{Cone, Stats, Vision, Wits};
pub use theme::{Colour, Theme};
pub use tile::{Direction, PaintShare, Tile, TileForm};
pub(crate) use tunable::tunables;
pub use tunable::{Limits, TunableKey, TunableValue, Tunables, ValueKind};

use crate::text::{NO_PLACE, Problem, Problems, pick};

/// The most people in one game, and so the most sides that paint.
pub const MAX_PLAYERS: usize = 4;

/// The one kind of ball that has no brain.
const PLAYER_KIND: &str = "player";

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub rules: Rules,
    pub needs: NeedRules,
    pub aiming: Aiming,
    pub kinds: Kinds,
    /// The look of each player's ball in a game of several players.
    pub seats: [Look; MAX_PLAYERS],
    pub legend: Legend,
    /// The first is the default.
    pub themes: Vec<Theme>,
    /// The autopilot's skill levels, from the weakest up.
    pub skills: Vec<NamedSkill>,
    pub difficulties: DifficultyScales,
    pub library: Library,
    /// The designer's files that were read on top of the built-in ones.
    pub overrides: Overrides,
}

impl Tuning {
    /// The kind of ball called `name`, or a problem if `balls.toml` lacks it.
    pub fn kind(&self, name: &str) -> Result<Arc<BallSpec>, Problems> {
        match self.kinds.get(name) {
            Some(kind) => Ok(kind.clone()),
            None => Err(Problems::of_file(
                "balls.toml",
                format!("there is no [{name}]"),
            )),
        }
    }

    /// The kind of ball called `name`, checked for use with `roster`, a file of personalities that
    /// a mode may later give it. Fails if the kind's brain file would not parse with the numbers of
    /// one of those personalities. The kind is returned with none of them applied.
    pub fn kind_for(&self, roster: Roster, name: &str) -> Result<Arc<BallSpec>, Problems> {
        let kind = self.kind(name)?;
        let mut problems = Problems::default();
        for personality in self.library.personalities.of(roster) {
            // The derived spec is thrown away: only the problems are wanted.
            kind.derive(&self.library, &mut problems, |spec| spec.adopt(personality));
        }
        problems.into_result(kind)
    }

    /// The player's ball, before any level changes it.
    pub fn player(&self) -> &Arc<BallSpec> {
        // A designer's file can add kinds and change them, but cannot take one away.
        &self.kinds[PLAYER_KIND]
    }

    /// Every knob that the brain of some ball could name, each with a usual value.
    pub fn all_knobs(&self) -> Knobs {
        let mut knobs = self.library.personalities.all_knobs();
        knobs.extend(self.player().knobs_for_brain(&self.library));
        knobs
    }

    /// Which tune to play with a theme: the theme's index in `themes`, or 0 if it is not there.
    pub fn tune_of(&self, theme: &Theme) -> usize {
        self.themes
            .iter()
            .position(|known| known.name == theme.name)
            .unwrap_or(0)
    }

    /// The autopilot's skill of this name.
    pub fn skill(&self, name: &str) -> Result<Skill, Problem> {
        let options = self.skills.iter().map(|named| (&named.name, named.skill));
        pick(name, NO_PLACE, "skill", options)
    }
}
