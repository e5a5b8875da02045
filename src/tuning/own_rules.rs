//! Which of a designer's files change the rules of play.

use super::{Aiming, Overrides, RESOURCES, ResourceFiles, Tuning};
use crate::text::Source;

/// Whether the resource at `path` can change how a level plays.
pub fn is_rule_file(path: &str) -> bool {
    /// The board's colours, the autopilot's skill levels and the players' looks.
    const NO_EFFECT_ON_PLAY: [&str; 3] = ["themes.toml", "skills.toml", "seats.toml"];
    !NO_EFFECT_ON_PLAY.contains(&path)
}

impl Tuning {
    /// The designer's files that can change how a level plays, by their paths.
    pub fn rule_files(&self) -> impl Iterator<Item = (&String, &Source)> {
        self.overrides.iter().filter(|(path, _)| is_rule_file(path))
    }

    /// The designer's rule files, less those that only repeat the standard rules.
    pub fn changed_rule_files(&self) -> impl Iterator<Item = (&String, &Source)> {
        self.rule_files()
            .filter(|(path, source)| !self.repeats_standard_rules(path, source))
    }

    /// Whether the designer's file at `path` is a copy of the built-in one. The overlay writes the
    /// aim settings in its own way, so those are compared by value.
    fn repeats_standard_rules(&self, path: &str, source: &Source) -> bool {
        if path == Aiming::FILE_NAME {
            let standard = Aiming::load(ResourceFiles(&Overrides::new()));
            return standard.is_ok_and(|standard| standard == self.aiming);
        }
        RESOURCES
            .get_file(path)
            .is_some_and(|file| Source::decode(path, file.contents()).text == source.text)
    }
}
