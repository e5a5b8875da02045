//! How hard the draft is, as the autopilot finds it, worked out while the editor goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use crate::grid::{Grid, Vec2, vec2};
use crate::level::Draft;
use crate::render::{Area, Camera, Ink, TextStyle, heat};
use crate::round::{Setup, Survey};
use crate::tuning::Tuning;
use crate::ui::{Ui, clock};

pub struct Rating {
    /// The version of the draft that it is about.
    pub version: u64,
    /// Runs begun, out of `total`. Once nobody else holds this, the worker stops.
    begun: Arc<AtomicUsize>,
    total: usize,
    worker: Option<JoinHandle<Vec<(String, Survey)>>>,
    surveys: Vec<(String, Survey)>,
    /// The players' heat over all skills, and where they were lost.
    heat: Option<(Grid<f32>, Vec<Vec2>)>,
}

impl Rating {
    const RUNS: u64 = 30;
    const SECONDS: f32 = 600.0;

    pub fn start(draft: &Draft, tuning: Arc<Tuning>) -> Rating {
        let (level, begun) = (draft.reading().level.clone(), Arc::new(AtomicUsize::new(0)));
        let (counter, total) = (
            Arc::downgrade(&begun),
            tuning.skills.len() * Self::RUNS as usize,
        );
        let worker = thread::spawn(move || {
            let seeds: Vec<u64> = (level.seed.into()..).take(Self::RUNS as usize).collect();
            let proceed = || {
                counter
                    .upgrade()
                    .map(|begun| begun.fetch_add(1, Ordering::Relaxed))
                    .is_some()
            };
            let survey = |skill| {
                Survey::take(
                    &level,
                    &tuning,
                    &Setup::default(),
                    skill,
                    &seeds,
                    Self::SECONDS,
                    proceed,
                )
            };
            tuning
                .skills
                .iter()
                .map(|(name, skill)| (name.clone(), survey(*skill)))
                .collect()
        });
        Rating {
            version: draft.version(),
            begun,
            total,
            worker: Some(worker),
            surveys: Vec::new(),
            heat: None,
        }
    }

    pub fn draw_heat(&mut self, ui: &mut Ui, camera: &Camera) {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) {
            self.surveys = worker.join().unwrap_or_default();
            let all = self
                .surveys
                .iter()
                .map(|(_, survey)| survey.clone())
                .reduce(Survey::joined);
            self.heat = all.map(
                |Survey {
                     heat: [players, _], ..
                 }| (players.shares(), players.deaths),
            );
        }
        if let Some((shares, deaths)) = &self.heat {
            heat::draw(ui, camera, shares, deaths);
        }
    }

    pub fn draw_table(&self, ui: &mut Ui, mut area: Area) {
        let note = TextStyle::plain(16.0, Ink::DIM);
        if self.worker.is_some() {
            ui.paragraph("The autopilot is playing…", &mut area, note);
            let share = self.begun.load(Ordering::Relaxed) as f32 / self.total as f32;
            return ui.bar(area.cut_top(40.0).inset(0.0, 12.0), share, Ink::ACCENT);
        }
        for (skill, survey) in &self.surveys {
            let (row, style) = (area.cut_top(30.0), TextStyle::bold(20.0, Ink::TEXT));
            ui.text(skill, row.at(0.0, 0.5), style);
            ui.text(
                &format!("wins {:.0}%", survey.win_rate() * 100.0),
                row.at(1.0, 0.5),
                style.right(),
            );
            ui.bar(
                area.cut_top(10.0),
                survey.win_rate(),
                Ink::BAD.mix(Ink::GOOD, survey.win_rate()),
            );
            let time = survey.time(0.5).map_or("no wins".into(), |median| {
                format!("median {}", clock(median))
            });
            let words = format!("{time}, {:.1} lives lost a run", survey.lives_lost());
            ui.text(
                &words,
                area.cut_top(40.0).at(0.0, 0.0) + vec2(0.0, 16.0),
                note,
            );
        }
        let key = format!(
            "{} runs each. Brighter tiles are where the ball spends its time, and a cross is a life lost.",
            Self::RUNS
        );
        ui.paragraph(&key, &mut area, note);
    }
}
