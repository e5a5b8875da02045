//! One level as a card: its picture, its name, and what has been earned on it.

use super::Shell;
use crate::grid::vec2;
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle, draw_sites};
use crate::sim::{Board, seconds};
use crate::storage::{LevelFile, LoadedLevel, Medal, Record, RecordKey};
use crate::text::Problems;
use crate::ui::{Ui, clock};

pub struct Card {
    pub file: LevelFile,
    /// Read when it is first needed.
    loaded: Option<Result<(LoadedLevel, BoardPicture), Problems>>,
    /// The key of its record, and the difficulty's and party's part in it.
    key: Option<(String, RecordKey)>,
}

impl Card {
    pub fn new(file: LevelFile) -> Card {
        Card {
            file,
            loaded: None,
            key: None,
        }
    }

    pub fn load(&mut self, shell: &Shell) -> Result<&mut (LoadedLevel, BoardPicture), &Problems> {
        let read = || {
            let loaded = self.file.load(&shell.resources.tuning)?;
            let picture = BoardPicture::new(
                &Board::new(loaded.level.tiles.clone(), Vec::new()),
                &loaded.level.theme,
            );
            Ok((loaded, picture))
        };
        self.loaded
            .get_or_insert_with(read)
            .as_mut()
            .map_err(|problems| &*problems)
    }

    pub fn best(&mut self, shell: &Shell, players: usize) -> Option<(RecordKey, Record, Medal)> {
        let wanted = format!("{}-{players}", shell.settings.difficulty);
        let known = self.key.take().filter(|(made_for, _)| *made_for == wanted);
        let (loaded, _) = self.load(shell).ok()?;
        let key = known.map_or_else(
            || {
                RecordKey::new(
                    loaded,
                    &shell.resources.tuning,
                    shell.settings.difficulty,
                    players,
                )
            },
            |it| it.1,
        );
        let best = shell
            .progress
            .best(&key)
            .map(|best| (key.clone(), best, best.medal(loaded.level.gold)));
        self.key = Some((wanted, key));
        best
    }

    pub fn draw(&mut self, shell: &Shell, ui: &mut Ui, mut area: Area, players: usize) {
        let (best, number, stem) = (
            self.best(shell, players),
            self.file.number(),
            self.file.stem(),
        );
        let mut label = area.cut_bottom(50.0).inset(14.0, 0.0);
        let window = area.inset(6.0, 0.0).moved(vec2(0.0, 6.0));
        let (LoadedLevel { level, .. }, picture) = match self.load(shell) {
            Ok(loaded) => loaded,
            Err(problems) => {
                ui.paragraph(
                    &problems.list[0].problem.cause,
                    &mut window.inset(16.0, 30.0),
                    TextStyle::bold(17.0, Ink::BAD).centred(),
                );
                ui.text_within(
                    &stem,
                    label.at(0.0, 0.55),
                    label.w,
                    TextStyle::bold(21.0, Ink::DIM),
                );
                return;
            }
        };
        ui.layer();
        let camera = Camera::fitting(level.tiles.size(), window.inset(10.0, 8.0));
        picture.draw(ui, window, &camera, true);
        draw_sites(ui, &camera, level);
        for start in level.starts.iter().take(200) {
            let radius = (start.ball.stats.radius * camera.zoom * 1.15).max(1.5);
            Sphere::new(
                &start.ball.look,
                camera.to_screen(start.cell.centre()),
                radius,
            )
            .draw(ui);
        }
        if level.gold.is_some() || best.is_some() {
            ui.medal(
                label.cut_right(36.0).at(0.6, 0.55),
                15.0,
                best.as_ref().map(|best| best.2),
            );
        }
        if let Some((_, record, _)) = best {
            let time = format!(
                "{}{}",
                if record.slowed { "slowed " } else { "" },
                clock(seconds(record.ticks))
            );
            let used = ui.text(
                &time,
                label.at(1.0, 0.55),
                TextStyle::bold(16.0, Ink::DIM).right(),
            );
            label.cut_right(used + 8.0);
        }
        let used = ui.text(
            &number,
            label.at(0.0, 0.55),
            TextStyle::bold(16.0, Ink::DIM),
        );
        label.cut_left(if number.is_empty() { 0.0 } else { used + 9.0 });
        ui.text_within(
            &level.name,
            label.at(0.0, 0.55),
            label.w,
            TextStyle::bold(21.0, Ink::TEXT),
        );
    }
}
