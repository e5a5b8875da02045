//! Making a replay as a round is played.

use std::collections::BTreeMap;

use super::film::{FRAME, Film, Measures, Track};
use super::{FORMAT, MAX_BYTES, Recipe, Replay, verify};
use crate::level::Level;
use crate::round::Round;
use crate::sim::{BallId, Control};
use crate::text::Source;
use crate::tuning::Tuning;

pub struct Recorder {
    /// `None` once the game has outgrown what a replay can hold.
    replay: Option<Replay>,
    /// For each ball in the last frame, its track and its measures there.
    rolling: BTreeMap<BallId, (usize, Measures)>,
    /// The least number of bytes that the JSON will take.
    bytes: usize,
}

impl Recorder {
    /// `round` has not yet run a tick.
    pub fn new(source: &Source, level: &Level, tuning: &Tuning, round: &Round) -> Recorder {
        let texts = |files: &BTreeMap<String, Source>| {
            files
                .iter()
                .map(|(name, it)| (name.clone(), it.text.clone()))
                .collect()
        };
        let recipe = Recipe {
            rules: verify::rules(),
            level: source.text.clone(),
            brains: texts(&level.brains),
            resources: texts(&tuning.overrides),
            setup: round.setup.clone(),
            inputs: vec![Vec::new(); round.seats.len()],
            hashes: Vec::new(),
        };
        let film = Film::new(&level.tiles, &round.view(1.0));
        let replay = Replay {
            format: FORMAT,
            name: level.name.clone(),
            rule: level.paint,
            theme: level.theme.clone(),
            ticks: 0,
            film,
            recipe,
        };
        let mut recorder = Recorder {
            replay: Some(replay),
            rolling: BTreeMap::new(),
            bytes: 0,
        };
        recorder.shoot(round);
        recorder
    }

    /// Notes the tick that `round` has just run with `controls`.
    pub fn record(&mut self, round: &Round, controls: &[Control]) {
        let (Some(replay), world) = (&mut self.replay, &round.world) else {
            return;
        };
        for (inputs, &control) in replay.recipe.inputs.iter_mut().zip(controls) {
            if inputs.last().map(|(_, last)| *last).unwrap_or_default() != control {
                inputs.push((replay.ticks, control));
            }
        }
        replay.ticks = world.tick;
        replay.recipe.hashes.push(verify::digest(world));
        replay
            .film
            .events
            .extend(world.events.iter().map(|event| (world.tick, event.clone())));
        self.bytes += 5 + 30 * world.events.len();
        if world.tick.is_multiple_of(FRAME) {
            self.shoot(round);
        }
    }

    fn shoot(&mut self, round: &Round) {
        let Some(Replay { film, ticks, .. }) = &mut self.replay else {
            return;
        };
        let (view, frame) = (round.view(1.0), ticks.div_ceil(FRAME) as usize);
        note_change(&mut film.statuses, frame, &view.status);
        note_change(&mut film.things, frame, &view.props);
        self.rolling.retain(|id, _| view.ball(*id).is_some());
        for ball in &view.balls {
            let doing = film
                .doings
                .iter()
                .position(|doing| *doing == ball.doing)
                .unwrap_or_else(|| {
                    film.doings.push(ball.doing.to_string());
                    film.doings.len() - 1
                });
            let (track, last) = self.rolling.entry(ball.id).or_insert_with(|| {
                film.tracks.push(Track::new(ball, frame));
                (film.tracks.len() - 1, Default::default())
            });
            let measures = Track::measure(ball, doing);
            for ((column, now), before) in film.tracks[*track]
                .columns
                .iter_mut()
                .zip(measures)
                .zip(*last)
            {
                column.push(now.wrapping_sub(before));
            }
            *last = measures;
        }
        self.bytes +=
            40 * view.props.len().saturating_sub(40) + 2 * Track::STEPS.len() * view.balls.len();
        self.replay.take_if(|_| self.bytes > MAX_BYTES);
    }

    /// `None` if the game was too long, or too crowded, to keep.
    pub fn finish(mut self, round: &Round) -> Option<Replay> {
        if !round.world.tick.is_multiple_of(FRAME) {
            self.shoot(round);
        }
        self.replay
    }
}

fn note_change<T: Clone + PartialEq>(changes: &mut Vec<(usize, T)>, frame: usize, now: &T) {
    if changes.last().is_none_or(|(_, last)| last != now) {
        changes.push((frame, now.clone()));
    }
}
