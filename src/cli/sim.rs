//! `rolly sim`

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::exit_with_usage_error;
use super::headless::{ControlSource, HeadlessGame};
use super::output::{OutputOption, Outputs, cannot_write};
use super::runs::{ReportFormat, Runs};
use super::summary::Summary;
use super::trace_file::{is_standard_output, open_trace, report_cut_trace};
use crate::level::Level;
use crate::mode::{GameData, Setup};
use crate::replay::Recorder;
use crate::round::{Round, StickScript};
use crate::storage::{Folders, LevelFile, LoadedLevel, Resources, read_source, write_replay};
use crate::terminal;
use crate::text::{NO_PLACE, pick};
use crate::tuning::{Difficulty, MAX_PLAYERS, NamedSkill};

/// The autopilot's skill when `--skill` names none.
const DEFAULT_SKILL: &str = "expert";
/// The limit of `--runs`.
const MAX_RUNS: i64 = 100_000;
/// The limits of `--power`.
const POWER_RANGE: RangeInclusive<f32> = 1.0..=100.0;

const EXAMPLES: &str = "\
Examples:
  rolly sim mine.toml --stick moves.csv --json
  rolly sim 1-6 --autopilot --record run.rolly
  rolly sim mine.toml --runs 100 --heatmap heat.png
  rolly sim shamrock --players 0 --runs 200";

/// Play a level without a window, as fast as possible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SimArgs {
    /// A level file, or a built-in name such as first-coat or 1-1
    level: PathBuf,
    /// Roll by this CSV file, with the columns seconds,x,y and optionally dash and brake
    #[arg(long, value_name = "FILE")]
    stick: Option<PathBuf>,
    /// Let the computer play
    #[arg(long, conflicts_with = "stick")]
    autopilot: bool,
    /// The autopilot's skill: novice, human or expert [default: expert, or each in turn with
    /// --runs]
    #[arg(long, value_name = "NAME", conflicts_with = "stick")]
    skill: Option<String>,
    /// Have the autopilot play this many seeds on all cores, and report how it fares
    #[arg(long, value_name = "N", value_parser = 1..=MAX_RUNS)]
    #[arg(conflicts_with_all = ["stick", "trace"])]
    runs: Option<i64>,
    /// Where --runs writes its heat map, a PNG [default: in the cache folder]
    #[arg(long, value_name = "FILE", requires = "runs")]
    heatmap: Option<PathBuf>,
    /// Stop after this many seconds of play, if the level has not ended
    #[arg(long, value_name = "S", default_value = "600")]
    #[arg(value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: f32,
    /// Seed the enemies' choices with this, in place of the level's own seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write one line of JSON for each tick to this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    record: Option<PathBuf>,
    /// How many people play, all by the same input; with 0, a match is between computers
    #[arg(long, value_name = "N", default_value = "1", value_parser = 0..=MAX_PLAYERS as i64)]
    players: i64,
    /// In a raid, the player's power
    #[arg(long, value_name = "P", default_value = "1", value_parser = parse_power)]
    power: f32,
    /// Each side's gun in a raid or class in Conquest, such as: --pick striker,mender
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pick: Vec<String>,
    /// Play at easy, normal or hard
    #[arg(long, value_name = "LEVEL", default_value = "normal")]
    difficulty: Difficulty,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// Parses the value of `--seconds`, the longest that a game may run.
fn parse_seconds(text: &str) -> Result<f32, String> {
    parse_number_in(0.0..=StickScript::MAX_SECONDS, text)
}

/// Parses the value of `--power`, the player's strength in a raid.
fn parse_power(text: &str) -> Result<f32, String> {
    parse_number_in(POWER_RANGE, text)
}

fn parse_number_in(range: RangeInclusive<f32>, text: &str) -> Result<f32, String> {
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!(
            "use a number from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

impl SimArgs {
    /// Plays the level once without a window or, with `--runs`, many times with consecutive seeds,
    /// and prints the result.
    pub fn run(self, folders: &Folders) -> anyhow::Result<()> {
        let data = Resources::load_data(folders)?;
        let file = LevelFile::find(&self.level, folders)?;
        let loaded_level = file.load(&data)?;
        let setup = self.setup(&loaded_level.level, &data);
        self.check_outputs(&file, folders)?;
        if loaded_level.level.needs_more_than(setup.players) {
            let needed = loaded_level.level.fewest_players;
            terminal::print_error(format!(
                "warning: the level needs {needed} players; add --players {needed}"
            ));
        }
        let Some(count) = self.runs else {
            return self.play_once(&loaded_level, &data, setup);
        };
        let runs = Runs {
            skills: self.skills_to_survey(&data),
            seeds: (0..count as u64)
                .map(|run| setup.seed.wrapping_add(run))
                .collect(),
            setup,
            max_seconds: self.seconds,
            heatmap_path: self.heatmap_path(&file, folders),
            format: self.report_format(),
        };
        runs.report(&loaded_level.level, &data)
    }

    /// Plays one game, writes any trace and replay of it, and prints how it went.
    fn play_once(
        &self,
        loaded_level: &LoadedLevel,
        data: &GameData,
        setup: Setup,
    ) -> anyhow::Result<()> {
        let skill = self.chosen_skill(data).skill;
        let script = self.read_script()?;
        let trace = self.trace.as_deref().map(open_trace).transpose()?;

        let seed = setup.seed;
        let round = Round::with_setup(&loaded_level.level, data, setup);
        let mut recorder = None;
        if self.record.is_some() {
            recorder = Some(Recorder::new(
                &loaded_level.source,
                &loaded_level.level,
                data,
                &round,
            ));
        }
        // `--skill` implies `--autopilot`.
        let control_source = if self.autopilot || self.skill.is_some() {
            ControlSource::Autopilots(round.autopilots(skill, seed))
        } else {
            ControlSource::Script(script)
        };
        let mut game = HeadlessGame {
            round,
            control_source,
            recorder,
            trace,
        };
        let traced = game.play(self.seconds);
        if let Err(error) = &traced {
            if self.only_reader_has_left(error) {
                return Ok(());
            }
            // The replay and the result must be whole, whatever has become of the trace.
            game.play(self.seconds)?;
        }

        if let Some(path) = &self.record
            && let Some(recorder) = game.recorder
        {
            save_replay(recorder, &game.round, path)?;
        }
        self.print_summary(&game.round)?;
        match (&self.trace, traced) {
            (Some(path), Err(error)) => report_cut_trace(path, error),
            _ => Ok(()),
        }
    }

    /// Whether the trace's `error` means that nobody is left to see anything of this game.
    fn only_reader_has_left(&self, error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::BrokenPipe
            && self.trace.as_deref().is_some_and(is_standard_output)
            && self.record.is_none()
    }

    fn print_summary(&self, round: &Round) -> anyhow::Result<()> {
        let summary = Summary::of(round);
        match self.report_format() {
            ReportFormat::Json => terminal::print_json(&summary)?,
            ReportFormat::Text => terminal::print(summary.in_words())?,
        }
        Ok(())
    }

    /// The round's setup, from the arguments. `--players` is capped at the most that the mode
    /// allows. Exits with a usage error if `--pick` has an unknown name.
    fn setup(&self, level: &Level, data: &GameData) -> Setup {
        Setup {
            players: (self.players as usize).min(level.mode.info().seats),
            seed: self.seed.unwrap_or(level.seed.into()),
            difficulty: self.difficulty,
            picks: self.picks(level, data),
            power: self.power,
            // No hints that teach the mode.
            first_time: false,
        }
    }

    /// Looks up each name in `--pick` among the mode's guns or classes, and returns their indices.
    /// Exits with a usage error on an unknown name.
    fn picks(&self, level: &Level, data: &GameData) -> Vec<usize> {
        let choices = level.mode.picks(data);
        let mut picks = Vec::new();
        for wanted in &self.pick {
            let numbered_names = choices.iter().map(|choice| &choice.name).zip(0..);
            // `NO_PLACE`: the name has no position in a file for an error to point at.
            match pick(wanted, NO_PLACE, "choice", numbered_names) {
                Ok(index) => picks.push(index),
                Err(problem) => exit_with_usage_error(&problem),
            }
        }
        picks
    }

    /// The autopilot skill that `--skill` names, or else the default. Exits with a usage error on
    /// an unknown name.
    fn chosen_skill(&self, data: &GameData) -> NamedSkill {
        let name = self.skill.as_deref().unwrap_or(DEFAULT_SKILL);
        match data.tuning.skill(name) {
            Ok(skill) => NamedSkill {
                name: name.into(),
                skill,
            },
            Err(problem) => exit_with_usage_error(&problem),
        }
    }

    /// The autopilot skills at which `--runs` plays: all of them, or just one if `--skill` names it
    /// or there are no players for the autopilot to steer.
    fn skills_to_survey(&self, data: &GameData) -> Vec<NamedSkill> {
        let chosen = self.chosen_skill(data);
        if self.skill.is_some() || self.players == 0 {
            return vec![chosen];
        }
        data.tuning.skills.clone()
    }

    /// Reads the scripted stick movements from the `--stick` file. Without that option, returns a
    /// script that leaves the stick at rest.
    fn read_script(&self) -> anyhow::Result<StickScript> {
        match &self.stick {
            Some(path) => Ok(StickScript::parse(&read_source(path)?)?),
            None => Ok(StickScript::default()),
        }
    }

    /// Fails if any of the files to be written cannot be, or would replace something of value.
    fn check_outputs(&self, file: &LevelFile, folders: &Folders) -> anyhow::Result<()> {
        let mut inputs = file.files_in_reach();
        inputs.extend(self.stick.clone());
        let mut outputs = Outputs::new(folders, inputs);
        if let Some(path) = &self.trace {
            outputs.claim(OutputOption::Trace, path)?;
        }
        if let Some(path) = &self.record {
            outputs.claim(OutputOption::Record, path)?;
        }
        if self.runs.is_some() {
            outputs.claim(OutputOption::Heatmap, &self.heatmap_path(file, folders))?;
        }
        Ok(())
    }

    /// Where `--runs` saves its heat map: at `--heatmap`, or else in the cache folder, named after
    /// the level.
    fn heatmap_path(&self, file: &LevelFile, folders: &Folders) -> PathBuf {
        /// Most systems allow 255 bytes in a file's name, and the ending needs some of them.
        const MAX_STEM_BYTES: usize = 200;

        if let Some(path) = &self.heatmap {
            return path.clone();
        }
        let stem = file.stem();
        let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
        folders.cache.join(format!("{stem}-heat.png"))
    }

    fn report_format(&self) -> ReportFormat {
        if self.json {
            ReportFormat::Json
        } else {
            ReportFormat::Text
        }
    }
}

/// Finishes the recording of `round` and writes it to `path`. Fails if it is too big for a replay.
fn save_replay(recorder: Recorder, round: &Round, path: &Path) -> anyhow::Result<()> {
    let replay = recorder.finish(round)?;
    write_replay(path, &replay).with_context(|| cannot_write(path))
}
