//! How hard the draft is, as the autopilot finds it, worked out while the editor goes on.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use crate::grid::{Grid, Vec2, vec2};
use crate::level::{Draft, Level};
use crate::mode::{GameData, Setup};
use crate::render::{Area, Camera, Ink, TextStyle, heat};
use crate::round::{Survey, SurveyPlan};
use crate::tuning::NamedSkill;
use crate::ui::{Ui, format_time};

const RUNS_PER_SKILL: usize = 30;

const NOTE_STYLE: TextStyle = TextStyle::plain(16.0, Ink::DIM);

pub struct Rating {
    draft_version: u64,
    /// The worker holds this only weakly, and so stops once the rating is dropped.
    runs_begun: Arc<AtomicUsize>,
    total_runs: usize,
    /// The thread that plays the runs, until its results have been collected.
    worker: Option<JoinHandle<Vec<SkillSurvey>>>,
    surveys: Vec<SkillSurvey>,
    heat_map: Option<PlayerHeat>,
}

/// How the autopilot did at one skill.
struct SkillSurvey {
    skill_name: String,
    survey: Survey,
}

/// Where the players went and where they were lost, over all skills.
struct PlayerHeat {
    /// How much each tile was visited, from 0 to 1.
    visits: Grid<f32>,
    deaths: Vec<Vec2>,
}

impl Rating {
    /// Starts a thread in which the autopilot plays the draft at each skill, to measure its
    /// difficulty.
    pub fn start(draft: &Draft, data: Arc<GameData>) -> Rating {
        let level = draft.parsed().level.clone();
        let total_runs = data.tuning.skills.len() * RUNS_PER_SKILL;
        let runs_begun = Arc::new(AtomicUsize::new(0));
        // The thread holds the counter only weakly, so dropping the rating cancels its runs.
        let counter = Arc::downgrade(&runs_begun);
        let worker = thread::spawn(move || survey_each_skill(&level, &data, &counter));
        Rating {
            draft_version: draft.version(),
            runs_begun,
            total_runs,
            worker: Some(worker),
            surveys: Vec::new(),
            heat_map: None,
        }
    }

    /// Whether `draft` is unchanged since this rating began.
    pub fn is_current_for(&self, draft: &Draft) -> bool {
        self.draft_version == draft.version()
    }

    /// Takes the worker thread's results, if it has just finished. A worker that panicked gives
    /// none.
    pub fn collect_results(&mut self) {
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) {
            self.surveys = worker.join().unwrap_or_default();
            self.heat_map = PlayerHeat::merged_from(&self.surveys);
        }
    }

    /// Draws where the autopilot went and lost lives over the board, once the results are in.
    pub fn draw_heat(&self, ui: &mut Ui, camera: &Camera) {
        if let Some(PlayerHeat { visits, deaths }) = &self.heat_map {
            heat::draw(ui, camera, visits, deaths);
        }
    }

    /// Draws the results for each skill, or a progress bar while the autopilot is still playing.
    pub fn draw_report(&self, ui: &mut Ui, mut area: Area) {
        if self.worker.is_some() {
            self.draw_progress(ui, area);
            return;
        }
        for survey in &self.surveys {
            survey.draw(ui, &mut area);
        }
        let explanation = format!(
            "{RUNS_PER_SKILL} runs each. Brighter tiles are where the ball spends its time, \
             and a cross is a life lost."
        );
        ui.paragraph(&explanation, &mut area, NOTE_STYLE);
    }

    fn draw_progress(&self, ui: &mut Ui, mut area: Area) {
        ui.paragraph("The autopilot is playing…", &mut area, NOTE_STYLE);
        let share = self.runs_begun.load(Ordering::Relaxed) as f32 / self.total_runs as f32;
        ui.bar(area.cut_top(40.0).inset(0.0, 12.0), share, Ink::ACCENT);
    }
}

impl SkillSurvey {
    /// Draws this skill's win rate, median time and lives lost at the top of `area`, and cuts that
    /// much off it.
    fn draw(&self, ui: &mut Ui, area: &mut Area) {
        let win_rate = self.survey.win_rate();
        let heading = area.cut_top(30.0);
        let style = TextStyle::bold(20.0, Ink::TEXT);
        ui.text(&self.skill_name, heading.at(0.0, 0.5), style);
        let wins = format!("wins {:.0}%", win_rate * 100.0);
        ui.text(&wins, heading.at(1.0, 0.5), style.right_aligned());

        let bar_ink = Ink::BAD.mix(Ink::GOOD, win_rate);
        ui.bar(area.cut_top(10.0), win_rate, bar_ink);

        let time = match self.survey.win_seconds_at_percentile(0.5) {
            Some(median) => format!("median {}", format_time(median)),
            None => "no wins".into(),
        };
        let details = format!(
            "{time}, {:.1} lives lost a run",
            self.survey.mean_lives_lost()
        );
        let details_at = area.cut_top(40.0).top_left() + vec2(0.0, 16.0);
        ui.text(&details, details_at, NOTE_STYLE);
    }
}

impl PlayerHeat {
    /// Merges the players' visits and deaths from every skill's survey. `None` if there are no
    /// surveys.
    fn merged_from(surveys: &[SkillSurvey]) -> Option<PlayerHeat> {
        let joined = surveys
            .iter()
            .map(|skill| skill.survey.clone())
            .reduce(Survey::joined)?;
        let players = joined.heat.players;
        Some(PlayerHeat {
            visits: players.relative_heat(),
            deaths: players.deaths,
        })
    }
}

/// Has the autopilot play `level` many times at each skill, on the same seeds for all, and returns
/// a survey (the statistics of those runs) for each. Counts the runs in `runs_begun`, and stops
/// playing once that counter has been dropped.
fn survey_each_skill(
    level: &Level,
    data: &GameData,
    runs_begun: &Weak<AtomicUsize>,
) -> Vec<SkillSurvey> {
    /// Seconds of play after which a run is given up.
    const MAX_RUN_SECONDS: f32 = 600.0;

    let first_seed = u64::from(level.seed);
    let seeds: Vec<u64> = (first_seed..).take(RUNS_PER_SKILL).collect();
    let setup = Setup {
        players: level.fewest_players,
        ..Setup::default()
    };
    let mut surveys = Vec::new();
    for NamedSkill { name, skill } in &data.tuning.skills {
        let plan = SurveyPlan {
            level,
            data,
            setup: &setup,
            skill: *skill,
            seeds: &seeds,
            seconds: MAX_RUN_SECONDS,
        };
        let survey = Survey::take(&plan, || begin_run(runs_begun));
        surveys.push(SkillSurvey {
            skill_name: name.clone(),
            survey,
        });
    }
    surveys
}

/// Counts a run that is about to begin, and returns whether to play it. The counter is gone once
/// the rating has been closed, which cancels the remaining runs.
fn begin_run(runs_begun: &Weak<AtomicUsize>) -> bool {
    let Some(runs_begun) = runs_begun.upgrade() else {
        return false;
    };
    runs_begun.fetch_add(1, Ordering::Relaxed);
    true
}
