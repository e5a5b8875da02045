//! One level as a card: its picture, its name, and what has been earned on it.

use crate::grid::vec2;
use crate::level::Level;
use crate::mode::GameData;
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle, draw_sites};
use crate::screen::Shell;
use crate::sim::{Board, seconds};
use crate::storage::{LevelFile, LoadedLevel, Medal, Record, RecordKey};
use crate::text::Problems;
use crate::tuning::Difficulty;
use crate::ui::{Ui, format_time};

/// The most balls drawn on a card, so that a crowded level does not slow the menu.
const MAX_BALLS: usize = 200;
/// How far down the label its text lies, as a share of its height.
const LABEL_TEXT_Y: f32 = 0.55;

pub struct Card {
    pub file: LevelFile,
    /// Read when it is first needed.
    preview: Option<Result<Preview, Problems>>,
    cached_key: Option<CachedKey>,
}

/// The best run on a level, at one difficulty and for one number of players.
pub struct BestRun {
    pub key: RecordKey,
    pub record: Record,
    pub medal: Medal,
}

/// A record's key, cached because making one hashes the whole level, and what it is valid for.
struct CachedKey {
    difficulty: Difficulty,
    players: usize,
    key: RecordKey,
}

impl Card {
    pub fn new(file: LevelFile) -> Card {
        Card {
            file,
            preview: None,
            cached_key: None,
        }
    }

    /// The level, which is read from its file on first use. `None` if the file has a problem.
    pub fn level(&mut self, shell: &Shell) -> Option<&Level> {
        let preview = self.preview(shell).as_ref().ok()?;
        Some(&preview.loaded_level.level)
    }

    /// The best run on this level for that many `players`, at the difficulty now set. Reads the
    /// level on first use.
    pub fn best_run(&mut self, shell: &Shell, players: usize) -> Option<BestRun> {
        let key = self.record_key(shell, players)?;
        let record = shell.progress.best(&key)?;
        let medal = record.medal(self.level(shell)?.gold);
        Some(BestRun { key, record, medal })
    }

    /// Draws the card: a picture of the level, over its number, name, medal and best time. A broken
    /// level shows its first problem and its file name instead.
    pub fn draw(&mut self, shell: &Shell, ui: &mut Ui, mut area: Area, players: usize) {
        let best_run = self.best_run(shell, players);
        let number = self.file.number();
        let file_name = self.file.stem();
        let mut label = area.cut_bottom(50.0).inset(14.0, 0.0);
        let picture_area = area.inset(6.0, 0.0).moved(vec2(0.0, 6.0));

        match self.preview(shell) {
            Ok(preview) => {
                preview.draw(ui, picture_area);
                let level = &preview.loaded_level.level;
                draw_earnings(ui, &mut label, level, best_run.as_ref());
                if let Some(number) = number {
                    draw_number(ui, &mut label, &number);
                }
                draw_name(ui, label, &level.name, Ink::TEXT);
            }
            Err(problems) => {
                draw_first_problem(ui, picture_area, problems);
                draw_name(ui, label, &file_name, Ink::DIM);
            }
        }
    }

    /// The level and its picture, or its problems. They are loaded on first use, and then kept.
    fn preview(&mut self, shell: &Shell) -> &mut Result<Preview, Problems> {
        self.preview
            .get_or_insert_with(|| Preview::load(&self.file, &shell.resources.data))
    }

    /// The key that this level's record is stored under, for that many `players` at the difficulty
    /// now set. It is cached, since making it hashes the level. `None` if the level is broken.
    fn record_key(&mut self, shell: &Shell, players: usize) -> Option<RecordKey> {
        let difficulty = shell.settings.difficulty;
        if let Some(cached) = &self.cached_key
            && cached.difficulty == difficulty
            && cached.players == players
        {
            return Some(cached.key.clone());
        }
        let loaded_level = &self.preview(shell).as_ref().ok()?.loaded_level;
        let key = RecordKey::new(
            loaded_level,
            &shell.resources.data.tuning,
            difficulty,
            players,
        );
        self.cached_key = Some(CachedKey {
            difficulty,
            players,
            key: key.clone(),
        });
        Some(key)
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
        let prefix = if best.record.slowed { "slowed " } else { "" };
        let time = format!("{prefix}{}", format_time(seconds(best.record.ticks)));
        let style = TextStyle::bold(16.0, Ink::DIM).right_aligned();
        let width = ui.text(&time, label.at(1.0, LABEL_TEXT_Y), style);
        label.cut_right(width + 8.0);
    }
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
