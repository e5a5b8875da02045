//! Running a replay's inputs again, to see whether they give the game that it shows.

use std::hash::Hasher;

use super::{Recorder, Replay};
use crate::level::Level;
use crate::round::{MAX_PLAYERS, Round, StickScript};
use crate::sim::{Tick, World};
use crate::text::Source;
use crate::tuning::{RESOURCES, Tuning};

/// Raise this with any change to the code that makes the same inputs play differently. A pinned
/// hash in the tests says when.
const REVISION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    DiffersAt(Tick),
    /// Every tick agrees, but the film shows something else.
    FilmDiffers,
    /// It does not come out the same, and was recorded under other rules.
    RulesChanged,
}

/// Names the rules of this release: its code's revision, and a digest of its data.
pub(super) fn rules() -> String {
    let mut hasher = fnv::FnvHasher::default();
    let files = RESOURCES.files().chain(
        RESOURCES
            .get_dir("brains")
            .into_iter()
            .flat_map(|brains| brains.files()),
    );
    files.for_each(|file| hasher.write(Source::decode("", file.contents()).text.as_bytes()));
    format!("{REVISION}-{:016x}", hasher.finish())
}

pub(super) fn digest(world: &World) -> u16 {
    (world.hash() >> 24) as u16
}

impl Replay {
    pub fn verify(&self) -> Verdict {
        match self.rerun().unwrap_or(Verdict::DiffersAt(0)) {
            Verdict::Same => Verdict::Same,
            _ if self.recipe.rules != rules() => Verdict::RulesChanged,
            verdict => verdict,
        }
    }

    /// `None` if the game cannot even be set up.
    fn rerun(&self) -> Option<Verdict> {
        let recipe = &self.recipe;
        let resources = recipe
            .resources
            .iter()
            .map(|(name, text)| (name.clone(), Source::new(name, text)));
        let tuning = Tuning::load(&resources.collect())
            .ok()
            .filter(|_| recipe.setup.players <= MAX_PLAYERS)?;
        let source = Source::new("", &recipe.level);
        let level = Level::parse(&source, &tuning, &|name| {
            Some(Ok(Source::new(name, recipe.brains.get(name)?)))
        })
        .ok()?;
        let scripts: Vec<StickScript> = recipe.inputs.iter().cloned().map(StickScript).collect();

        let mut round = Round::with(&level, &tuning, recipe.setup.clone());
        let mut recorder = Recorder::new(&source, &level, &tuning, &round);
        for &recorded in &recipe.hashes {
            let controls: Vec<_> = scripts
                .iter()
                .map(|script| script.at(round.world.tick))
                .collect();
            round.tick(&controls);
            recorder.record(&round, &controls);
            if digest(&round.world) != recorded {
                return Some(Verdict::DiffersAt(round.world.tick));
            }
        }
        Some(if recorder.finish(&round)?.film == self.film {
            Verdict::Same
        } else {
            Verdict::FilmDiffers
        })
    }
}
