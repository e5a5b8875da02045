//! Levels and records to test with.

use rolly::level::{Level, ModeKind, Start};
use rolly::sim::Tick;
use rolly::storage::{LevelFile, Record, RecordKey};
use rolly::text::Source;
use rolly::tuning::{BallSpec, Brain, Difficulty, Driver};

use crate::scene::DATA;

/// A level typed in the plainest way. Tests of mistakes count its lines and columns.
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
pub fn levels(mode: ModeKind) -> Vec<Level> {
    LevelFile::built_in(mode)
        .iter()
        .map(|file| file.load(&DATA).unwrap().level)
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

/// What a computer ball decides by.
pub fn brain_of(spec: &BallSpec) -> &Brain {
    match spec.driver() {
        Driver::Brain(brain) => brain,
        Driver::Person => panic!("a {} has no brain", spec.look.kind),
    }
}

/// The key of one player's record on the level in `text`.
pub fn key_at(text: &str, difficulty: Difficulty) -> RecordKey {
    let loaded = LevelFile::Disk("a.toml".into())
        .load_from(Source::new("a.toml", text), &DATA)
        .unwrap();
    RecordKey::new(&loaded, &DATA.tuning, difficulty, 1)
}

/// A run at full speed.
pub fn took(ticks: Tick) -> Record {
    Record {
        slowed: false,
        ticks,
    }
}
