//! `rolly sim --runs`: a table of how each skill fares, and a picture of where.

use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::Context;
use indicatif::ProgressBar;
use serde_json::json;

use crate::level::Level;
use crate::render::heat;
use crate::round::{Setup, Survey};
use crate::storage::write_atomically;
use crate::tuning::{Skill, Tuning};

pub struct Runs<'a> {
    pub skills: Vec<(String, Skill)>,
    pub setup: Setup,
    pub seeds: Vec<u64>,
    pub seconds: f32,
    pub picture: &'a Path,
    pub json: bool,
}

impl Runs<'_> {
    pub fn report(&self, level: &Level, tuning: &Tuning) -> anyhow::Result<()> {
        let bar = ProgressBar::new((self.skills.len() * self.seeds.len()) as u64);
        let proceed = || {
            bar.inc(1);
            true
        };
        let survey = |(name, skill): &(String, Skill)| {
            (
                name.clone(),
                Survey::take(
                    level,
                    tuning,
                    &self.setup,
                    *skill,
                    &self.seeds,
                    self.seconds,
                    proceed,
                ),
            )
        };
        let surveys: Vec<(String, Survey)> = self.skills.iter().map(survey).collect();
        bar.finish_and_clear();
        let all = surveys
            .iter()
            .map(|(_, survey)| survey.clone())
            .reduce(Survey::joined)
            .context("there are no skills")?;
        let mut png = Cursor::new(Vec::new());
        heat::picture(level, &all.heat).write_to(&mut png, image::ImageFormat::Png)?;
        let saved = write_atomically(self.picture, png.get_ref());

        let mut out = io::stdout();
        if self.json {
            let row = |(skill, it): &(String, Survey)| {
                json!({
                    "skill": skill, "runs": it.runs, "wins": it.wins.len(), "win_rate": it.win_rate(), "lives_lost": it.lives_lost(),
                    "winners": it.winners, "fast_seconds": it.time(0.1), "median_seconds": it.time(0.5), "slow_seconds": it.time(0.9),
                })
            };
            let skills: Vec<_> = surveys.iter().map(row).collect();
            writeln!(
                out,
                "{}",
                json!({ "skills": skills, "heatmap": self.picture.to_string_lossy() })
            )?;
        } else {
            writeln!(
                out,
                "{}: {} runs at each skill\n",
                level.name,
                self.seeds.len()
            )?;
            writeln!(out, "skill       won  lives lost    fast  median    slow")?;
            for (skill, it) in &surveys {
                let [fast, median, slow] = [0.1, 0.5, 0.9].map(|share| {
                    it.time(share)
                        .map_or("-".into(), |time| format!("{time:.1} s"))
                });
                writeln!(
                    out,
                    "{skill:<10}{:>4.0}%{:>12.2}{fast:>8}{median:>8}{slow:>8}",
                    it.win_rate() * 100.0,
                    it.lives_lost()
                )?;
            }
            for (skill, it) in surveys.iter().filter(|(_, it)| !it.winners.is_empty()) {
                let shares: Vec<_> = it
                    .winners
                    .iter()
                    .map(|(name, wins)| format!("{name} {}%", wins * 100 / it.runs))
                    .collect();
                writeln!(out, "first place, {skill}: {}", shares.join(", "))?;
            }
            writeln!(out, "\nHeat map: {}", self.picture.display())?;
            writeln!(
                out,
                "Players are on the left and enemies on the right. Brighter is busier; a cross is a ball lost."
            )?;
        }
        saved.with_context(|| format!("cannot write {}", self.picture.display()))
    }
}
