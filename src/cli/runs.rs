//! `rolly sim --runs`: a table of how each skill fares, and a picture of where.

use std::io::{self, Cursor};
use std::path::PathBuf;

use anyhow::Context;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::output::cannot_write;
use crate::level::Level;
use crate::mode::{GameData, Setup};
use crate::render::heat;
use crate::round::{Survey, SurveyPlan};
use crate::storage::write_atomically;
use crate::terminal::{plain_line, print, print_json};
use crate::tuning::NamedSkill;

// The winning times that are reported, each as the share of the wins that beat it.
const FAST_QUANTILE: f32 = 0.1;
const MEDIAN_QUANTILE: f32 = 0.5;
const SLOW_QUANTILE: f32 = 0.9;

const HEATMAP_LEGEND: &str = "Players are on the left and enemies on the right. \
    Brighter is busier; a cross is a ball lost.";

#[derive(Clone, Copy)]
pub enum ReportFormat {
    Text,
    Json,
}

/// The games to play: every seed at every skill.
pub struct Runs {
    pub skills: Vec<NamedSkill>,
    pub seeds: Vec<u64>,
    pub setup: Setup,
    /// When to stop a game that has not ended.
    pub max_seconds: f32,
    pub heatmap_path: PathBuf,
    pub format: ReportFormat,
}

impl Runs {
    /// Plays the games, writes the heat map and prints the figures.
    pub fn report(&self, level: &Level, data: &GameData) -> anyhow::Result<()> {
        let rows = self.play(level, data);
        let png = heatmap_png(level, &rows)?;
        // The games are slow to play, so print the figures before reporting a failure to save.
        let saved = write_atomically(&self.heatmap_path, &png);
        match self.format {
            ReportFormat::Text => self.print_table(level, &rows)?,
            ReportFormat::Json => self.print_json(&rows)?,
        }
        saved.with_context(|| cannot_write(&self.heatmap_path))
    }

    /// Has the autopilot play every seed at every skill, with a progress bar. Returns one row of
    /// results for each skill.
    fn play(&self, level: &Level, data: &GameData) -> Vec<SkillRow> {
        let progress = ProgressBar::new((self.skills.len() * self.seeds.len()) as u64);
        // Called before each run. Returning false would cancel the run.
        let count_and_proceed = || {
            progress.inc(1);
            true
        };
        let mut rows = Vec::new();
        for NamedSkill { name, skill } in &self.skills {
            let plan = SurveyPlan {
                level,
                data,
                setup: &self.setup,
                skill: *skill,
                seeds: &self.seeds,
                seconds: self.max_seconds,
            };
            let survey = Survey::take(&plan, count_and_proceed);
            rows.push(SkillRow {
                skill_name: name.clone(),
                survey,
            });
        }
        progress.finish_and_clear();
        rows
    }

    /// Prints the report as text: a row for each skill, how many runs had no ending, who won if
    /// the mode ranks its sides, and where the heat map was saved.
    fn print_table(&self, level: &Level, rows: &[SkillRow]) -> io::Result<()> {
        let runs = self.seeds.len();
        print(format!("{}: {runs} runs at each skill\n", level.name))?;
        print(SkillRow::TABLE_HEADING)?;
        for row in rows {
            print(row.table_line())?;
        }
        let cut_off = format!("cut off after {} s (see --seconds)", self.max_seconds);
        print_counts(&cut_off, rows, |survey| survey.cut_off)?;
        print_counts("given up as stuck", rows, |survey| survey.given_up)?;
        for row in rows {
            if let Some(line) = row.first_places_line() {
                print(line)?;
            }
        }
        let heatmap = plain_line(self.heatmap_path.display());
        print(format!("\nHeat map: {heatmap}"))?;
        print(HEATMAP_LEGEND)
    }

    fn print_json(&self, rows: &[SkillRow]) -> io::Result<()> {
        let skills: Vec<Value> = rows.iter().map(SkillRow::to_json).collect();
        let report = json!({
            "skills": skills,
            "heatmap": self.heatmap_path.to_string_lossy(),
        });
        print_json(&report)
    }
}

/// Prints how many runs at each skill met the fate that `count` counts, such as
/// `given up as stuck: novice 3, human 1`. Prints nothing if none did.
fn print_counts(fate: &str, rows: &[SkillRow], count: fn(&Survey) -> usize) -> io::Result<()> {
    let entries: Vec<String> = rows
        .iter()
        .filter(|row| count(&row.survey) > 0)
        .map(|row| format!("{} {}", row.skill_name, count(&row.survey)))
        .collect();
    if entries.is_empty() {
        return Ok(());
    }
    print(format!("{fate}: {}", entries.join(", ")))
}

/// Encodes a PNG heat map of where the balls went, over the games at all skills together.
fn heatmap_png(level: &Level, rows: &[SkillRow]) -> anyhow::Result<Vec<u8>> {
    let combined = rows
        .iter()
        .map(|row| row.survey.clone())
        .reduce(Survey::joined)
        .context("there are no skills")?;
    let mut png = Cursor::new(Vec::new());
    heat::image(level, &combined.heat).write_to(&mut png, image::ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// How the autopilot fared at one skill.
struct SkillRow {
    skill_name: String,
    survey: Survey,
}

impl SkillRow {
    const TABLE_HEADING: &str = "skill       won  lives lost    fast  median    slow";

    /// This skill's line of the table, in the columns of [`Self::TABLE_HEADING`]. The last three
    /// are the times of a fast, a median and a slow win.
    fn table_line(&self) -> String {
        let skill = &self.skill_name;
        let percent_won = self.survey.win_rate() * 100.0;
        let lives_lost = self.survey.mean_lives_lost();
        let fast = self.time_cell(FAST_QUANTILE);
        let median = self.time_cell(MEDIAN_QUANTILE);
        let slow = self.time_cell(SLOW_QUANTILE);
        format!("{skill:<10}{percent_won:>4.0}%{lives_lost:>12.2}{fast:>8}{median:>8}{slow:>8}")
    }

    /// A table cell with the winning time at `quantile` (0.5 is the median), or a dash if no
    /// run was won.
    fn time_cell(&self, quantile: f32) -> String {
        match self.survey.win_seconds_at_percentile(quantile) {
            Some(seconds) => format!("{seconds:.1} s"),
            None => "-".into(),
        }
    }

    /// A line of the report that gives the percentage of runs that each competitor won outright,
    /// and that were drawn, such as `first place, expert: Ann 60%, Bob 35%, drawn 5%`. `None` if
    /// there is neither, as in a mode without standings.
    fn first_places_line(&self) -> Option<String> {
        let survey = &self.survey;
        let entry = |name: &str, count: usize| format!("{name} {}%", count * 100 / survey.runs);
        let mut entries = Vec::new();
        for (name, &wins) in &survey.winners {
            entries.push(entry(name, wins));
        }
        if survey.draws > 0 {
            entries.push(entry("drawn", survey.draws));
        }
        if entries.is_empty() {
            return None;
        }
        let list = entries.join(", ");
        Some(format!("first place, {}: {list}", self.skill_name))
    }

    /// This skill's entry in the `--json` report. The times are of wins only, and are null if no
    /// run was won.
    fn to_json(&self) -> Value {
        let survey = &self.survey;
        json!({
            "skill": self.skill_name,
            "runs": survey.runs,
            "wins": survey.wins.len(),
            "draws": survey.draws,
            "cut_off": survey.cut_off,
            "given_up": survey.given_up,
            "win_rate": survey.win_rate(),
            "lives_lost": survey.mean_lives_lost(),
            "winners": survey.winners,
            "fast_seconds": survey.win_seconds_at_percentile(FAST_QUANTILE),
            "median_seconds": survey.win_seconds_at_percentile(MEDIAN_QUANTILE),
            "slow_seconds": survey.win_seconds_at_percentile(SLOW_QUANTILE),
        })
    }
}
