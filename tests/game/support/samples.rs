//! Levels and records to test with.

use rolly::level::{Level, ModeKind, Start};
use rolly::sim::Tick;
use rolly::storage::{LevelFile, Record, RecordKey};
use rolly::text::Source;
use rolly::tuning::{BallSpec, Brain, Difficulty, Driver};

use crate::scene::GAME_DATA;

/// A valid level with nothing unusual in its typing. Tests of error reports depend on its line and
/// column numbers.
pub const CLEAN_LEVEL: &str = "format = 1
name = \"Ωμέγα 球\"
paint = \"twice-toggle\"
map = '''
  ######
###P..H#
#..v..#
#######
'''

[legend.H]
aim = \"lead\"
intent_intensity = 2.0
";

/// A mode's built-in levels, in the order of play.
pub fn built_in_levels(mode: ModeKind) -> Vec<Level> {
    LevelFile::built_in(mode)
        .iter()
        .map(|file| file.load(&GAME_DATA).unwrap().level)
        .collect()
}

/// A level's enemies, in reading order.
pub fn enemies(level: &Level) -> Vec<&Start> {
    level
        .starts
        .iter()
        .filter(|start| !start.ball.is_player())
        .collect()
}

/// The brain of a computer-controlled ball. Panics for a person's ball.
pub fn brain_of(spec: &BallSpec) -> &Brain {
    match spec.driver() {
        Driver::Brain(brain) => brain,
        Driver::Person => panic!("a {} has no brain", spec.look.kind),
    }
}

/// The key under which a one-player best time is saved for the level file in `text`.
pub fn record_key_for(text: &str, difficulty: Difficulty) -> RecordKey {
    let loaded = LevelFile::Disk("a.toml".into())
        .load_from(Source::new("a.toml", text), &GAME_DATA)
        .unwrap();
    let players = 1;
    RecordKey::new(&loaded, &GAME_DATA.tuning, difficulty, players)
}

/// The record of a run that took `ticks`, with the game's speed not turned down.
pub fn record_of(ticks: Tick) -> Record {
    Record {
        slowed: false,
        ticks,
    }
}
