//! `rolly sim`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;

use super::runs::Runs;
use super::{misuse, open_trace, spare};
use crate::mode::{Outcome, choices};
use crate::replay::{self, Recorder};
use crate::round::{Round, Setup, StickScript};
use crate::sim::{TICK_RATE, Tick, ticks};
use crate::storage::{Folders, LevelFile, LoadedLevel, Resources, read_source, write_atomically};
use crate::text::pick;
use crate::tuning::Difficulty;

/// Play a level without a window, as fast as possible
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rolly sim mine.toml --stick moves.csv --json\n  rolly sim 1-6 --autopilot --record run.rolly\n  rolly sim mine.toml --runs 100 --heatmap heat.png\n  rolly sim shamrock --players 0 --runs 200"
)]
pub struct Sim {
    /// A level file, or a built-in name such as first-coat or 1-1
    level: PathBuf,
    /// Roll by this CSV file, with the columns seconds,x,y and optionally dash and brake
    #[arg(long, value_name = "FILE")]
    stick: Option<PathBuf>,
    /// Let the computer play
    #[arg(long, conflicts_with = "stick")]
    autopilot: bool,
    /// The autopilot's skill: novice, human or expert [default: expert, or each in turn with --runs]
    #[arg(long, value_name = "NAME", conflicts_with = "stick")]
    skill: Option<String>,
    /// Have the autopilot play this many seeds on all cores, and report how it fares
    #[arg(long, value_name = "N", value_parser = 1..=100_000, conflicts_with_all = ["stick", "trace"])]
    runs: Option<i64>,
    /// Where --runs writes its heat map, a PNG [default: in the cache folder]
    #[arg(long, value_name = "FILE", requires = "runs")]
    heatmap: Option<PathBuf>,
    /// Stop after this many seconds of play, if the level has not ended
    #[arg(long, value_name = "S", default_value = "600", value_parser = |text: &str| within(text, 0.0, StickScript::MAX_SECONDS), allow_negative_numbers = true)]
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
    #[arg(long, value_name = "N", default_value = "1", value_parser = 0..=4)]
    players: i64,
    /// In a raid, the player's power
    #[arg(long, value_name = "P", default_value = "1", value_parser = |text: &str| within(text, 1.0, 100.0))]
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

fn within(text: &str, least: f32, most: f32) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("use a number from {least} to {most}"))
}

#[derive(Serialize)]
struct Summary {
    outcome: Outcome,
    seconds: f64,
    ticks: Tick,
    painted: usize,
    paintable: usize,
    lives: u32,
    first_contact: Option<f64>,
    state_hash: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standings: Vec<Score>,
}

#[derive(Serialize)]
struct Score {
    name: String,
    score: u32,
}

impl Sim {
    pub fn run(self, folders: &Folders) -> anyhow::Result<()> {
        let tuning = Resources::strictly(folders)?;
        let file = LevelFile::find(&self.level, folders)?;
        let LoadedLevel { source, level } = file.load(&tuning)?;
        let seed = self.seed.unwrap_or(level.seed.into());
        let choices = choices(level.mode, &tuning);
        let chosen = |name: &String| {
            pick(
                name,
                0..0,
                "choice",
                choices.iter().map(|(name, _)| name).zip(0..),
            )
            .unwrap_or_else(|it| misuse(&it))
        };
        let (players, picks) = (
            (self.players as usize).min(level.mode.seats()),
            self.pick.iter().map(chosen).collect(),
        );
        let setup = Setup {
            players,
            seed,
            difficulty: self.difficulty,
            picks,
            power: self.power,
            first_time: false,
        };
        let skill_name = self.skill.as_deref().unwrap_or("expert");
        let skill = tuning
            .skill(skill_name)
            .unwrap_or_else(|problem| misuse(&problem));
        if let Some(runs) = self.runs {
            let skills = if self.skill.is_some() || self.players == 0 {
                vec![(skill_name.into(), skill)]
            } else {
                tuning.skills.clone()
            };
            let picture = self
                .heatmap
                .unwrap_or_else(|| folders.cache.join(format!("{}-heat.png", file.stem())));
            spare(&picture, [self.level.as_path()])?;
            let seeds = (0..runs as u64).map(|run| seed.wrapping_add(run)).collect();
            return Runs {
                skills,
                setup,
                seeds,
                seconds: self.seconds,
                picture: &picture,
                json: self.json,
            }
            .report(&level, &tuning);
        }
        let script = self
            .stick
            .as_deref()
            .map(|path| StickScript::parse(&read_source(path)?))
            .transpose()?
            .unwrap_or_default();
        let inputs: Vec<&Path> = self
            .stick
            .iter()
            .chain([&self.level])
            .map(PathBuf::as_path)
            .collect();
        self.record
            .iter()
            .try_for_each(|path| spare(path, inputs.clone()))?;
        let mut trace = self
            .trace
            .as_deref()
            .map(|path| open_trace(path, inputs))
            .transpose()?;

        let mut round = Round::with(&level, &tuning, setup);
        let mut recorder = self
            .record
            .as_ref()
            .map(|_| Recorder::new(&source, &level, &tuning, &round));
        let mut pilots = if self.autopilot || self.skill.is_some() {
            round.pilots(skill, seed)
        } else {
            Vec::new()
        };
        while !round.is_over() && round.world.tick < ticks(self.seconds) {
            let controls = if pilots.is_empty() {
                vec![script.at(round.world.tick); round.seats.len()]
            } else {
                round.ask(&mut pilots)
            };
            round.tick(&controls);
            recorder
                .iter_mut()
                .for_each(|recorder| recorder.record(&round, &controls));
            trace
                .iter_mut()
                .try_for_each(|trace| trace.write(&round))
                .context("cannot write the trace")?;
        }
        trace
            .iter_mut()
            .try_for_each(|trace| trace.flush())
            .context("cannot write the trace")?;

        if let Some((recorder, path)) = recorder.zip(self.record) {
            let bytes = recorder
                .finish(&round)
                .and_then(|replay| replay.to_bytes().ok());
            let bytes = bytes.with_context(|| {
                format!(
                    "the game is too long for a replay, whose limit is {} MiB",
                    replay::MAX_BYTES >> 20
                )
            })?;
            write_atomically(&path, &bytes)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }

        let summary = Summary::of(&round);
        let report = if self.json {
            serde_json::to_string(&summary)?
        } else {
            summary.in_words()
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}

impl Summary {
    fn of(round: &Round) -> Summary {
        let (world, seconds) = (&round.world, |ticks: Tick| {
            f64::from(ticks) / f64::from(TICK_RATE)
        });
        Summary {
            outcome: round.outcome,
            seconds: seconds(world.tick),
            ticks: world.tick,
            painted: world.board.painted(),
            paintable: world.board.paintable(),
            lives: round.status().lives,
            first_contact: world.first_contact.map(seconds),
            standings: round
                .status()
                .standings
                .into_iter()
                .map(|it| Score {
                    name: it.name,
                    score: it.score,
                })
                .collect(),
            state_hash: format!("{:016x}", world.hash()),
        }
    }

    fn in_words(&self) -> String {
        let Summary {
            outcome,
            seconds,
            painted,
            paintable,
            lives,
            ..
        } = self;
        if !self.standings.is_empty() {
            let scores: Vec<_> = self
                .standings
                .iter()
                .map(|it| format!("{} {}", it.name, it.score))
                .collect();
            return format!("{outcome} after {seconds:.2} s: {}", scores.join(", "));
        }
        let contact = self.first_contact.map_or("no contact".into(), |at| {
            format!("first contact at {at:.2} s")
        });
        format!(
            "{outcome} after {seconds:.2} s: {painted} of {paintable} tiles painted, {lives} lives left, {contact}"
        )
    }
}
