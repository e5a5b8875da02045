//! Running a replay's inputs again, to see whether they give the game that it shows.

use super::Replay;
use super::chunk::Chunk;
use super::film::{FilmMaker, TICKS_PER_FRAME, snapshot};
use super::recipe::Recipe;
use super::setting::Setting;
use crate::level::Level;
use crate::mode::GameData;
use crate::round::Round;
use crate::sim::Tick;
use crate::text::Source;
use crate::tuning::{MAX_PLAYERS, Overrides};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    DiffersAt(Tick),
    /// The name or the paint rule that it shows is not its level's.
    Mislabelled,
    /// Every tick agrees, but a viewer is shown other frames, events, colours or tiles.
    ShowsSomethingElse,
    /// It does not come out the same, and was recorded under other rules.
    RulesChanged,
}

impl Replay {
    /// Plays the recorded inputs again, and says whether they give the recorded game. A mismatch in
    /// a replay from another version of the rules is put down to that, if it could be the cause.
    pub fn verify(&self) -> Verdict {
        // A game that cannot even be set up differs from the start.
        let verdict = self.rerun().unwrap_or(Verdict::DiffersAt(0));
        match verdict {
            Verdict::DiffersAt(_) | Verdict::ShowsSomethingElse
                if !self.recipe.is_by_current_rules() =>
            {
                Verdict::RulesChanged
            }
            _ => verdict,
        }
    }

    /// Plays the recorded inputs again, comparing each tick and all that a viewer is shown. `None`
    /// if the game cannot be set up.
    fn rerun(&self) -> Option<Verdict> {
        let recipe = &self.recipe;
        if recipe.setup.players > MAX_PLAYERS {
            return None;
        }
        let data = data_of(recipe)?;
        let level = level_of(recipe, &self.setting.name, &data)?;
        if level.name != self.setting.name || level.paint != self.setting.rule {
            return Some(Verdict::Mislabelled);
        }
        let mut round = Round::with_setup(&level, &data, recipe.setup.clone());

        let mut verdict = Verdict::Same;
        if Setting::of(&level) != self.setting {
            verdict = Verdict::ShowsSomethingElse;
        }
        for chunk in &self.chunks {
            match rerun_chunk(chunk, recipe, &mut round) {
                Verdict::Same => {}
                // Go on, since a tick that differs later is the more telling.
                Verdict::ShowsSomethingElse => verdict = Verdict::ShowsSomethingElse,
                other => return Some(other),
            }
        }
        Some(verdict)
    }
}

/// Plays one chunk's inputs in `round`, which stands at the chunk's start, and compares.
fn rerun_chunk(chunk: &Chunk, recipe: &Recipe, round: &mut Round) -> Verdict {
    let inputs = chunk.inputs();
    let mut events = Vec::new();
    let mut maker = FilmMaker::new(chunk.start);
    maker.add_frame(snapshot(round));

    for &checksum in &inputs.checksums {
        retune_as_recorded(recipe, round);
        round.tick(&inputs.controls_after(round.world.now()));

        let now = round.world.now();
        if recipe.checksum_kind.of(&round.world) != checksum {
            return Verdict::DiffersAt(now);
        }
        for event in round.world.events() {
            events.push((now, event.clone()));
        }
        if now.is_multiple_of(TICKS_PER_FRAME) || now == chunk.end {
            maker.add_frame(snapshot(round));
        }
    }
    if events == chunk.events() && maker.film == chunk.film() {
        Verdict::Same
    } else {
        Verdict::ShowsSomethingElse
    }
}

/// Repeats any changes that the debug overlay made to the enemies' aim at this point of the game.
fn retune_as_recorded(recipe: &Recipe, round: &mut Round) {
    while let Some(next) = recipe.retunings.get(round.retunings().len())
        && next.ticks_before == round.world.now()
    {
        round.retune(next.offset);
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

/// Parses the recorded level. Brain files that lay beside it are taken from `recipe`, not from
/// disk. A level with no `name` key is named after its file, which is taken to be `shown_name`.
/// `None` if the level cannot run.
fn level_of(recipe: &Recipe, shown_name: &str, data: &GameData) -> Option<Level> {
    let source = Source::new(format!("{shown_name}.toml"), &recipe.level);
    let siblings = |name: &str| {
        let text = recipe.brains.get(name)?;
        Some(Ok(Source::new(name, text)))
    };
    data.testable_level(&source, &siblings).ok()
}
