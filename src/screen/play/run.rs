//! One attempt at a level, and what it earns.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::options::PlayOptions;
use crate::level::{Level, ModeKind};
use crate::mode::{Outcome, Saves, Seeding, Setup};
use crate::replay::{Playback, Recorder, Replay};
use crate::round::{Clock, Round, View};
use crate::screen::Shell;
use crate::screen::presenter::Presenter;
use crate::sim::{Control, DT};
use crate::storage::{LoadedLevel, Record, RecordKey, read_replay, write_replay};
use crate::ui::Notices;

pub struct Run {
    pub round: Round,
    pub clock: Clock,
    pub presenter: Presenter,
    /// Seconds until it starts by itself. A push of the stick starts it sooner.
    pub starts_in: f32,
    /// Seconds since it ended.
    pub over_for: f32,
    /// Whether any of it was played with the game's speed turned down.
    pub slowed: bool,
    /// The best run before this one.
    pub previous_best: Option<Record>,
    /// This run, once it is over.
    pub replay: Option<Arc<Replay>>,
    mode: ModeKind,
    /// False for a test, and once the overlay has altered play. Such a run earns nothing.
    earns_progress: bool,
    /// What it can set a record for, if anything.
    record_key: Option<RecordKey>,
    /// The best run's replay, whose ball is there to race.
    ghost: Option<Playback>,
    /// Gone once the run is over.
    recorder: Option<Recorder>,
}

impl Run {
    /// Sets up an attempt at a level, to begin in `starts_in` seconds. It can set a record only in
    /// a timed mode, on the level's own seed, and outside the editor's test.
    pub fn new(
        loaded_level: &LoadedLevel,
        options: &PlayOptions,
        players: usize,
        starts_in: f32,
        shell: &Shell,
    ) -> Run {
        let level = &loaded_level.level;
        let data = &shell.resources.data;
        let setup = Setup {
            players,
            seed: options.seed.unwrap_or_else(|| default_seed(level)),
            difficulty: shell.settings.difficulty,
            picks: options.party.iter().map(|member| member.pick).collect(),
            power: level.mode.power(shell.progress.banked(), data),
            first_time: !shell.progress.has_played(level.mode),
        };
        let earns_progress = !options.is_test();
        let uses_level_seed = setup.seed == u64::from(level.seed);
        let record_key =
            if earns_progress && level.mode.info().saves == Saves::BestTime && uses_level_seed {
                Some(RecordKey::new(
                    loaded_level,
                    &data.tuning,
                    setup.difficulty,
                    players,
                ))
            } else {
                None
            };
        let round = Round::with_setup(level, data, setup);
        Run {
            presenter: Presenter::new(round.world.board(), &level.theme, shell),
            recorder: Some(Recorder::new(&loaded_level.source, level, data, &round)),
            round,
            clock: Clock::default(),
            starts_in,
            over_for: 0.0,
            slowed: false,
            previous_best: record_key.as_ref().and_then(|key| shell.progress.best(key)),
            replay: None,
            mode: level.mode,
            earns_progress,
            ghost: record_key.as_ref().and_then(|key| load_ghost(key, shell)),
            record_key,
        }
    }

    /// Whether this run is eligible for a best time, should it be won.
    pub fn sets_record(&self) -> bool {
        self.record_key.is_some()
    }

    /// Stops this run from earning a record or any other progress.
    pub fn disqualify(&mut self) {
        self.earns_progress = false;
        self.record_key = None;
    }

    /// The run's time so far, as a record to compare or save.
    pub fn record(&self) -> Record {
        Record {
            slowed: self.slowed,
            ticks: self.round.world.now(),
        }
    }

    /// The round as it is to be drawn now, between two ticks.
    pub fn view(&self) -> View {
        self.round.view(self.clock.blend())
    }

    /// Moves the ghost, the ball that replays the best run, to where it was `seconds` into that
    /// run. Shows none if there is no such replay.
    pub fn place_ghost(&mut self, seconds: f32) {
        // The live balls are drawn a fraction of a tick behind, so the ghost must be too.
        let lag = (1.0 - self.clock.blend()) * DT;
        let view = self.ghost.as_mut().map(|ghost| ghost.view(seconds - lag));
        let ball = view.as_ref().and_then(|view| view.players().next());
        self.presenter.stage.set_ghost(ball);
    }

    /// Runs one tick, queues its events for display, and records it for the replay. Saves the
    /// results if the round has ended.
    pub fn tick(&mut self, controls: &[Control], shell: &mut Shell) {
        self.round.tick(controls);
        let events = self.round.world.events();
        self.presenter.events.extend_from_slice(events);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.round, controls);
        }
        if self.round.is_over() {
            self.finish(shell);
        }
    }

    /// Completes the replay, and saves what the run has earned: its haul of treasure or its best
    /// time. If it cannot set a record, its replay goes to `LAST_REPLAY`. This happens as the round
    /// ends, so quitting before the results appear loses nothing.
    fn finish(&mut self, shell: &mut Shell) {
        /// Where a game that sets no record is kept until the next, for anyone who wants to share
        /// it.
        const LAST_REPLAY: &str = "replays/last.rolly";

        if let Some(recorder) = self.recorder.take() {
            match recorder.finish(&self.round) {
                Ok(replay) => self.replay = Some(Arc::new(replay)),
                Err(error) => shell
                    .notices
                    .warn(format!("This game has no replay: {error}")),
            }
        }
        if !self.sets_record() {
            self.save_replay(&shell.folders.data.join(LAST_REPLAY), &mut shell.notices);
        }
        if self.earns_progress && self.mode.info().saves == Saves::Experience {
            let haul = self.round.status().banked;
            shell
                .progress
                .change(|progress| progress.note_game(self.mode, haul));
        }
        if self.round.outcome == Outcome::Won
            && let Some(key) = &self.record_key
        {
            self.previous_best = self.save_record(key, shell);
        }
    }

    /// Saves this run's time and replay if it beats the best, and deletes the beaten replay once
    /// both are safe. Returns the previous best. Of two records the lesser is the better.
    fn save_record(&self, key: &RecordKey, shell: &mut Shell) -> Option<Record> {
        let record = self.record();
        let replay_path = key.replay_path(record, &shell.folders);
        let mut replay_was_saved = false;
        let previous = shell.progress.change(|progress| {
            let previous = progress.keep_if_best(key, record);
            // The replay is written before the record that points to it.
            if previous.is_none_or(|previous| record < previous) {
                replay_was_saved = self.save_replay(&replay_path, &mut shell.notices);
            }
            previous
        });

        // Equal times share one file, which now holds the new replay.
        if replay_was_saved
            && shell.progress.is_saved()
            && let Some(previous) = previous
            && previous.ticks != record.ticks
        {
            // A failure only leaves an unused file behind.
            let _ = fs::remove_file(key.replay_path(previous, &shell.folders));
        }
        previous
    }

    /// Writes this run's replay to `path`, if it has one, and warns of a failure. Returns whether
    /// the file was written.
    fn save_replay(&self, path: &Path, notices: &mut Notices) -> bool {
        let Some(replay) = &self.replay else {
            return false;
        };
        let written = write_replay(path, replay);
        if let Err(error) = &written {
            notices.warn(format!("Could not save {}: {error}", path.display()));
        }
        written.is_ok()
    }
}

/// The seed to use when the player gave none: the level's own, or one from the clock in a mode that
/// differs every game.
fn default_seed(level: &Level) -> u64 {
    match level.mode.info().seeding {
        Seeding::Level => level.seed.into(),
        Seeding::Fresh => {
            let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            since_epoch.as_micros() as u64
        }
    }
}

/// The replay of the best run, if the player wants to race it and it can be read.
fn load_ghost(key: &RecordKey, shell: &Shell) -> Option<Playback> {
    if !shell.settings.ghost {
        return None;
    }
    let best = shell.progress.best(key)?;
    let replay = read_replay(&key.replay_path(best, &shell.folders)).ok()?;
    Some(Playback::new(Arc::new(replay)))
}
