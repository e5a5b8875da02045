//! One attempt at a level, and what it earns.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use super::PlayOptions;
use crate::level::ModeKind;
use crate::mode::Outcome;
use crate::replay::{Playback, Recorder, Replay};
use crate::round::{Clock, Round, Setup};
use crate::screen::Shell;
use crate::screen::presenter::Presenter;
use crate::sim::Control;
use crate::storage::{LoadedLevel, Record, RecordKey, read_replay, write_atomically};

pub struct Run {
    pub round: Round,
    pub clock: Clock,
    pub show: Presenter,
    /// Seconds until it starts by itself. A push of the stick starts it sooner.
    pub waiting: f32,
    /// Seconds since it ended.
    pub over_for: f32,
    /// What it can set a record for, unless it is a test or has been tampered with.
    pub key: Option<RecordKey>,
    /// The mode that finishing it counts as having played, unless it is a test or has been tampered with.
    pub earnest: Option<ModeKind>,
    pub slowed: bool,
    /// The best run before this one, and that run's ball to race.
    pub best: Option<Record>,
    pub ghost: Option<Playback>,
    recorder: Option<Recorder>,
    /// This run, once it is over.
    pub replay: Option<Arc<Replay>>,
}

impl Run {
    pub fn new(
        loaded: &LoadedLevel,
        options: &PlayOptions,
        players: usize,
        waiting: f32,
        shell: &Shell,
    ) -> Run {
        let (level, tuning, difficulty) = (
            &loaded.level,
            &shell.resources.tuning,
            shell.settings.difficulty,
        );
        // A campaign level is always the same, so that times compare. No two matches are.
        let fresh = || {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .map_or(0, |since| since.as_micros() as u64)
        };
        let seed = options.seed.unwrap_or_else(|| {
            if level.mode.has_sides() {
                fresh()
            } else {
                level.seed.into()
            }
        });
        let (picks, first_time) = (
            options.party.iter().map(|guest| guest.pick).collect(),
            !shell.progress.has_played(level.mode),
        );
        let power = tuning.raid.power(shell.progress.banked());
        let round = Round::with(
            level,
            tuning,
            Setup {
                players,
                seed,
                difficulty,
                picks,
                power,
                first_time,
            },
        );
        let counts =
            options.draft.is_none() && !level.mode.has_sides() && seed == u64::from(level.seed);
        let key = counts.then(|| RecordKey::new(loaded, tuning, difficulty, players));
        let best = key.as_ref().and_then(|key| shell.progress.best(key));
        let haunts = key.as_ref().zip(best).filter(|_| shell.settings.ghost);
        let ghost =
            haunts.and_then(|(key, best)| read_replay(&key.replay_path(best, &shell.folders)).ok());
        Run {
            show: Presenter::new(&round.world.board, &level.theme, shell),
            recorder: Some(Recorder::new(&loaded.source, level, tuning, &round)),
            ghost: ghost.map(|replay| Playback::new(Arc::new(replay))),
            round,
            clock: Clock::default(),
            waiting,
            over_for: 0.0,
            key,
            earnest: options.draft.is_none().then_some(level.mode),
            slowed: false,
            best,
            replay: None,
        }
    }

    pub fn record(&self) -> Record {
        Record {
            slowed: self.slowed,
            ticks: self.round.world.tick,
        }
    }

    pub fn tick(&mut self, controls: &[Control], shell: &mut Shell) {
        self.round.tick(controls);
        self.show.events.extend_from_slice(&self.round.world.events);
        self.recorder
            .iter_mut()
            .for_each(|recorder| recorder.record(&self.round, controls));
        if self.round.is_over() {
            self.replay = self
                .recorder
                .take()
                .and_then(|recorder| recorder.finish(&self.round))
                .map(Arc::new);
            self.save(shell);
        }
    }

    /// Saves a win at once, before anything is shown of it.
    fn save(&mut self, shell: &mut Shell) {
        if let Some(Ok(bytes)) = self
            .replay
            .as_ref()
            .filter(|_| self.key.is_none())
            .map(|replay| replay.to_bytes())
        {
            // A game that sets no record is kept until the next, for anyone who wants to share it.
            _ = write_atomically(&shell.folders.data.join("replays/last.rolly"), &bytes);
        }
        if let Some(mode) = self.earnest.filter(|mode| mode.has_sides()) {
            shell
                .progress
                .change(|progress| progress.note_game(mode, self.round.status().banked));
        }
        let Some(key) = self
            .key
            .as_ref()
            .filter(|_| self.round.outcome == Outcome::Won)
        else {
            return;
        };
        let (record, path) = (self.record(), |record| {
            key.replay_path(record, &shell.folders)
        });
        let mut failure = None;
        self.best = shell.progress.change(|progress| {
            let before = progress.offer(key, record);
            if before.is_none_or(|before| record < before) {
                let bytes = self
                    .replay
                    .as_ref()
                    .and_then(|replay| replay.to_bytes().ok());
                failure = bytes.and_then(|bytes| write_atomically(&path(record), &bytes).err());
            }
            before
        });
        let beaten = self
            .best
            .filter(|&before| record < before && before.ticks != record.ticks);
        match (failure, beaten) {
            (Some(error), _) => shell
                .notices
                .warn(format!("Could not save the replay: {error}")),
            // The old replay goes only once the new record is safe.
            (None, Some(before)) if shell.progress.messages.is_empty() => {
                _ = fs::remove_file(path(before))
            }
            _ => {}
        }
    }
}
