//! One level as a card: its picture, its name, and what has been earned on it.

use crate::grid::vec2;
use crate::level::Level;
use crate::mode::{GameData, Saves};
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle, draw_sites};
use crate::screen::{Shell, hud};
use crate::sim::{Board, seconds};
use crate::storage::{LevelFile, LoadedLevel, Medal, Record, RecordKey};
use crate::text::Problems;
use crate::tuning::Difficulty;
use crate::ui::{Ui, format_time};

/// The most balls drawn on a card, so that a crowded level does not slow the menu.
const MAX_BALLS: usize = 200;
/// How far down the label its text lies, as a share of its height.
const LABEL_TEXT_Y: f32 = 0.55;
/// In points.
const PILL_HEIGHT: f32 = 26.0;

pub struct Card {
    pub file: LevelFile,
    /// Read when it is first needed.
    preview: Option<Box<Result<Preview, Problems>>>,
    cached_keys: Option<CachedKeys>,
}

/// The best run on a level, at one difficulty and for one number of players.
pub struct BestRun {
    pub key: RecordKey,
    pub record: Record,
    pub medal: Medal,
}

/// The best runs on a level under each set of rules.
#[derive(Default)]
pub struct BestRuns {
    pub standard: Option<BestRun>,
    /// Only while the player's own rules are in force.
    pub own_rules: Option<BestRun>,
}

/// The keys of a level's records, cached because making one hashes the whole level, and what they
/// are valid for.
struct CachedKeys {
    difficulty: Difficulty,
    players: usize,
    /// `None` if the level needs the player's own rules.
    standard: Option<RecordKey>,
    own_rules: Option<RecordKey>,
}

impl Card {
    pub fn new(file: LevelFile) -> Card {
        Card {
            file,
            preview: None,
            cached_keys: None,
        }
    }

    /// Frees the level and its picture, until they are next needed.
    pub fn unload(&mut self) {
        self.preview = None;
        self.cached_keys = None;
    }

    /// The level, which is read from its file on first use. `None` if the file has a problem.
    pub fn level(&mut self, shell: &Shell) -> Option<&Level> {
        let preview = self.preview(shell).as_ref().ok()?;
        Some(&preview.loaded_level.level)
    }

    /// The best runs on this level for that many `players`, at the difficulty now set. Reads the
    /// level on first use.
    pub fn best_runs(&mut self, shell: &Shell, players: usize) -> BestRuns {
        let gold = self.level(shell).and_then(|level| level.gold);
        let Some(keys) = self.record_keys(shell, players) else {
            return BestRuns::default();
        };
        let best_under = |key: &RecordKey| {
            let record = shell.progress.best(key)?;
            Some(BestRun {
                key: key.clone(),
                record,
                medal: record.medal(gold),
            })
        };
        BestRuns {
            standard: keys.standard.as_ref().and_then(best_under),
            own_rules: keys.own_rules.as_ref().and_then(best_under),
        }
    }

    /// Draws the card: a picture of the level, over its number, name, medal and best time. A broken
    /// level shows its first problem and its file name instead.
    pub fn draw(&mut self, shell: &Shell, ui: &mut Ui, mut area: Area, players: usize) {
        let best_runs = self.best_runs(shell, players);
        let number = self.file.number();
        let file_name = self.file.stem();
        let mut label = area.cut_bottom(50.0).inset(14.0, 0.0);
        let picture_area = area.inset(6.0, 0.0).moved(vec2(0.0, 6.0));

        match self.preview(shell) {
            Ok(preview) => {
                preview.draw(ui, picture_area);
                let level = &preview.loaded_level.level;
                draw_earnings(ui, &mut label, level, best_runs.standard.as_ref());
                if let Some(number) = number {
                    draw_number(ui, &mut label, &number);
                }
                draw_name(ui, label, &level.name, Ink::TEXT);
                if level.needs_more_than(players) {
                    draw_players_needed(ui, picture_area, level.fewest_players);
                } else if let Some(best) = &best_runs.own_rules {
                    draw_own_rules_badge(ui, picture_area, best);
                }
            }
            Err(problems) => {
                draw_first_problem(ui, picture_area, problems);
                draw_name(ui, label, &file_name, Ink::DIM);
            }
        }
    }

    /// The level and its picture, or its problems. They are loaded on first use, and then kept.
    fn preview(&mut self, shell: &Shell) -> &Result<Preview, Problems> {
        self.preview
            .get_or_insert_with(|| Box::new(Preview::load(&self.file, &shell.resources.data)))
    }

    /// The keys that this level's records are stored under, for that many `players` at the
    /// difficulty now set. `None` if the level is broken, or its mode keeps no times.
    fn record_keys(&mut self, shell: &Shell, players: usize) -> Option<&CachedKeys> {
        let difficulty = shell.settings.difficulty;
        let is_valid = |keys: &CachedKeys| keys.difficulty == difficulty && keys.players == players;
        if !self.cached_keys.as_ref().is_some_and(is_valid) {
            self.cached_keys = self.make_keys(shell, players);
        }
        self.cached_keys.as_ref()
    }

    fn make_keys(&mut self, shell: &Shell, players: usize) -> Option<CachedKeys> {
        let file = self.file.clone();
        let loaded = &self.preview(shell).as_ref().ok()?.loaded_level;
        if loaded.level.mode.info().saves != Saves::BestTime {
            return None;
        }
        let difficulty = shell.settings.difficulty;
        let in_force = RecordKey::new(loaded, &shell.resources.data.tuning, difficulty, players);
        let mut keys = CachedKeys {
            difficulty,
            players,
            standard: None,
            own_rules: None,
        };
        let Some(own_rules) = &shell.resources.own_rules else {
            keys.standard = Some(in_force);
            return Some(keys);
        };
        keys.own_rules = Some(in_force);
        // The rules can change what a map's glyphs stand for, so the level must be read again.
        let data = &own_rules.standard_data;
        if let Ok(standard) = file.load_from(loaded.source.clone(), data) {
            keys.standard = Some(RecordKey::new(&standard, &data.tuning, difficulty, players));
        }
        Some(keys)
    }
}

impl BestRun {
    fn time_text(&self) -> String {
        let prefix = if self.record.slowed { "slowed " } else { "" };
        format!("{prefix}{}", format_time(seconds(self.record.ticks)))
    }
}

/// A level, with a picture of its board.
struct Preview {
    loaded_level: LoadedLevel,
    picture: BoardPicture,
}

impl Preview {
    fn load(file: &LevelFile, data: &GameData) -> Result<Preview, Problems> {
        let loaded_level = file.load(data)?;
        let no_teleporter_pairs = Vec::new();
        let board = Board::new(loaded_level.level.tiles.clone(), no_teleporter_pairs);
        let picture = BoardPicture::new(&board, &loaded_level.level.theme);
        Ok(Preview {
            loaded_level,
            picture,
        })
    }

    /// Draws the whole board in `picture_area`, with its balls where they start.
    fn draw(&self, ui: &mut Ui, picture_area: Area) {
        let level = &self.loaded_level.level;
        let camera = Camera::fitting(level.tiles.size(), picture_area.inset(10.0, 8.0));
        ui.new_layer();
        self.picture.draw(ui, picture_area, &camera);
        draw_sites(ui, &camera, level);
        for start in level.starts.iter().take(MAX_BALLS) {
            // Draw balls slightly oversized, and never too small to see.
            let radius = (start.ball.stats.radius * camera.zoom * 1.15).max(1.5);
            let centre = camera.to_screen(start.cell.centre());
            Sphere::new(&start.ball.look, centre, radius).draw(ui);
        }
    }
}

/// Draws the medal, or an empty place for one, and the best time, at the right of `label`. Shrinks
/// `label` by the room used.
fn draw_earnings(ui: &mut Ui, label: &mut Area, level: &Level, best_run: Option<&BestRun>) {
    // A level with no gold time shows no empty place, but finishing it still earns bronze.
    if level.gold.is_some() || best_run.is_some() {
        let centre = label.cut_right(36.0).at(0.6, LABEL_TEXT_Y);
        ui.medal(centre, 15.0, best_run.map(|best| best.medal));
    }
    if let Some(best) = best_run {
        let style = TextStyle::bold(16.0, Ink::DIM).right_aligned();
        let width = ui.text(&best.time_text(), label.at(1.0, LABEL_TEXT_Y), style);
        label.cut_right(width + 8.0);
    }
}

/// Draws `text` on a pill at the foot of the picture, with `extra_width` points to spare on its
/// right, and returns the pill's area.
fn draw_pill(ui: &mut Ui, picture_area: Area, text: &str, ink: Ink, extra_width: f32) -> Area {
    const PADDING: f32 = 10.0;
    let style = TextStyle::bold(15.0, ink);
    let width = ui.text_width(text, style) + 2.0 * PADDING + extra_width;
    let corner = picture_area.at(1.0, 1.0) - vec2(width + 4.0, PILL_HEIGHT + 4.0);
    let pill = Area::new(corner.x, corner.y, width, PILL_HEIGHT);
    ui.new_layer();
    ui.rect(pill, PILL_HEIGHT / 2.0, Ink::PANEL);
    ui.text(text, pill.at(0.0, 0.5) + vec2(PADDING, 0.0), style);
    pill
}

fn draw_players_needed(ui: &mut Ui, picture_area: Area, players: usize) {
    let text = format!("needs {players} players");
    draw_pill(ui, picture_area, &text, Ink::ACCENT, 0.0);
}

/// Draws the best run under the player's own rules, with its medal.
fn draw_own_rules_badge(ui: &mut Ui, picture_area: Area, best: &BestRun) {
    const MEDAL_ROOM: f32 = 20.0;
    let text = format!("own rules {}", best.time_text());
    let pill = draw_pill(ui, picture_area, &text, hud::OWN_RULES, MEDAL_ROOM);
    let medal_centre = pill.at(1.0, 0.5) - vec2(PILL_HEIGHT / 2.0, 0.0);
    ui.medal(medal_centre, 9.0, Some(best.medal));
}

/// Draws the level's number, and cuts its room off the left of `label`.
fn draw_number(ui: &mut Ui, label: &mut Area, number: &str) {
    let style = TextStyle::bold(16.0, Ink::DIM);
    let width = ui.text(number, label.at(0.0, LABEL_TEXT_Y), style);
    label.cut_left(width + 9.0);
}

fn draw_name(ui: &mut Ui, label: Area, name: &str, ink: Ink) {
    let style = TextStyle::bold(21.0, ink);
    ui.text_within(name, label.at(0.0, LABEL_TEXT_Y), label.w, style);
}

fn draw_first_problem(ui: &mut Ui, picture_area: Area, problems: &Problems) {
    let cause = &problems.list[0].problem.cause;
    let style = TextStyle::bold(17.0, Ink::BAD).centred();
    ui.paragraph(cause, &mut picture_area.inset(16.0, 30.0), style);
}
