//! Running a replay's inputs again, to see whether they give the game that it shows.

use super::Replay;
use super::recipe::{Recipe, short_hash};
use super::recorder::Recorder;
use crate::level::Level;
use crate::mode::GameData;
use crate::round::{Round, StickScript};
use crate::sim::{Control, Tick};
use crate::text::Source;
use crate::tuning::{MAX_PLAYERS, Overrides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    DiffersAt(Tick),
    /// Every tick agrees, but the film shows something else.
    FilmDiffers,
    /// It does not come out the same, and was recorded under other rules.
    RulesChanged,
}

impl Replay {
    /// Plays the recorded inputs again, and says whether they give the recorded game. A mismatch in
    /// a replay from another version of the rules is put down to that.
    pub fn verify(&self) -> Verdict {
        // A game that cannot even be set up differs from the start.
        let verdict = self.rerun().unwrap_or(Verdict::DiffersAt(0));
        if verdict != Verdict::Same && !self.recipe.is_by_current_rules() {
            return Verdict::RulesChanged;
        }
        verdict
    }

    /// Plays the recorded inputs again, comparing the world's hash after each tick and, at the end,
    /// the whole film (the frames and events that playback shows). `None` if the game cannot be set
    /// up, or is too large to record.
    fn rerun(&self) -> Option<Verdict> {
        let recipe = &self.recipe;
        if recipe.setup.players > MAX_PLAYERS {
            return None;
        }
        let data = data_of(recipe)?;
        let source = Source::new("", &recipe.level);
        let level = level_of(recipe, &source, &data)?;
        let scripts: Vec<StickScript> = recipe
            .inputs
            .iter()
            .map(|inputs| StickScript {
                changes: inputs.clone(),
            })
            .collect();

        let mut round = Round::with_setup(&level, &data, recipe.setup.clone());
        let mut recorder = Recorder::new(&source, &level, &data, &round);
        for &recorded_hash in &recipe.hashes {
            let controls: Vec<Control> = scripts
                .iter()
                .map(|script| script.at(round.world.now()))
                .collect();
            round.tick(&controls);
            recorder.record(&round, &controls);
            if short_hash(&round.world) != recorded_hash {
                return Some(Verdict::DiffersAt(round.world.now()));
            }
        }
        let is_same_film = recorder.finish(&round)?.film == self.film;
        Some(if is_same_film {
            Verdict::Same
        } else {
            Verdict::FilmDiffers
        })
    }
}

/// Loads the game's data as it was for the recorded game: the built-in files, overridden by the
/// player's own, whose texts `recipe` holds. `None` if they do not load.
fn data_of(recipe: &Recipe) -> Option<GameData> {
    let mut overrides = Overrides::new();
    for (path, text) in &recipe.resources {
        overrides.insert(path.clone(), Source::new(path, text));
    }
    GameData::load(&overrides).ok()
}

/// Parses the recorded level in `source`. Brain files that lay beside the level are taken from
/// `recipe`, not from disk. `None` if the level is not playable.
fn level_of(recipe: &Recipe, source: &Source, data: &GameData) -> Option<Level> {
    let siblings = |name: &str| {
        let text = recipe.brains.get(name)?;
        Some(Ok(Source::new(name, text)))
    };
    data.playable_level(source, &siblings).ok()
}
