//! A column of choices and settings.

use super::Ui;
use crate::audio::{Cue, Sound};
use crate::grid::{Vec2, vec2};
use crate::input::Command;
use crate::render::{Area, Ink, TextStyle};

pub struct Item<T> {
    pub id: T,
    pub label: String,
    /// Shown on the right.
    pub value: Option<String>,
    /// Whether left and right change the value.
    pub steps: bool,
}

impl<T> Item<T> {
    pub fn new(id: T, label: impl Into<String>) -> Item<T> {
        Item {
            id,
            label: label.into(),
            value: None,
            steps: false,
        }
    }

    pub fn showing(self, value: impl ToString) -> Item<T> {
        Item {
            value: Some(value.to_string()),
            ..self
        }
    }

    pub fn stepping(self, value: impl ToString) -> Item<T> {
        Item {
            steps: true,
            ..self.showing(value)
        }
    }
}

/// An item that was acted on. Choosing one that steps moves it one step on.
pub struct Picked<T> {
    pub id: T,
    pub steps: i32,
}

#[derive(Default)]
pub struct Menu {
    pub focus: usize,
    /// The first row shown, when they do not all fit.
    top: usize,
}

impl Menu {
    /// Points from one row to the next.
    pub const ROW: f32 = 44.0;

    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        area: Area,
        items: &[Item<T>],
    ) -> Option<Picked<T>> {
        self.show_rows(ui, area, items, Self::ROW)
    }

    pub fn show_rows<T: Copy>(
        &mut self,
        ui: &mut Ui,
        area: Area,
        items: &[Item<T>],
        row: f32,
    ) -> Option<Picked<T>> {
        let (steps, count, before) = (ui.input.steps(), items.len(), self.focus);
        let fit = ((area.h / row + 0.01) as usize).clamp(1, count.max(1));
        let scrolled = (self.focus as i32 - ui.input.pointer.wheel as i32)
            .clamp(0, count.checked_sub(1)? as i32);
        self.focus = (scrolled + steps.y).rem_euclid(count as i32) as usize;
        self.top = self
            .top
            .clamp((self.focus + 1).saturating_sub(fit), self.focus)
            .min(count - fit);

        let rows = (self.top..self.top + fit).zip(0..);
        let rows = rows.map(|(index, place)| {
            (
                index,
                Area::new(area.x, area.y + place as f32 * row, area.w, row - 5.0),
            )
        });
        let mut picked = None;
        if let Some((index, row)) = rows.clone().find(|(_, row)| ui.points_at(*row)) {
            self.focus = index;
            let less =
                items[index].steps && (ui.input.pointer.pos.x - arrows(row)[0].x).abs() < 30.0;
            picked = ui.clicked(row).then_some(if less { -1 } else { 1 });
        }
        for (index, row) in rows {
            draw_item(ui, row, &items[index], index == self.focus);
        }
        if fit < count {
            let track = Area::new(area.right() + 6.0, area.y, 4.0, fit as f32 * row - 5.0);
            let share = track.h / count as f32;
            ui.rect(track, 2.0, Ink::INSET);
            ui.rect(
                Area {
                    y: track.y + self.top as f32 * share,
                    h: fit as f32 * share,
                    ..track
                },
                2.0,
                Ink::DIM,
            );
        }

        ui.cues
            .extend((self.focus != before).then_some(Cue::from(Sound::Move)));
        let item = &items[self.focus];
        let stepped = Some(steps.x).filter(|&steps| steps != 0 && item.steps);
        let steps = picked
            .or(stepped)
            .or(ui.input.pressed(Command::Confirm).then_some(1))?;
        ui.cues.push(
            if item.steps {
                Sound::Move
            } else {
                Sound::LevelSelect
            }
            .into(),
        );
        Some(Picked { id: item.id, steps })
    }

    /// The menu in a panel of its own over a dimmed screen, under a title and a few words.
    pub fn dialog<T: Copy>(
        &mut self,
        ui: &mut Ui,
        title: (&str, Ink),
        words: &str,
        items: &[Item<T>],
    ) -> Option<T> {
        const WIDTH: f32 = 400.0;
        let style = TextStyle::plain(17.0, Ink::DIM).centred();
        let lines = ui.wrap(words, WIDTH, style).len() as f32;
        let height = 70.0 + lines * style.size * 1.2 + items.len() as f32 * Self::ROW;
        let mut area = Area::around(ui.screen.centre(), WIDTH, height.min(ui.screen.h - 70.0));
        ui.dim(0.8);
        ui.panel(area.inset(-26.0, -20.0));
        ui.text_within(
            title.0,
            area.cut_top(54.0).at(0.5, 0.45),
            WIDTH,
            TextStyle::bold(38.0, title.1).centred(),
        );
        ui.paragraph(words, &mut area, style);
        area.cut_top(16.0);
        self.show(ui, area, items).map(|picked| picked.id)
    }
}

/// Where a stepping item's two arrows are.
fn arrows(row: Area) -> [Vec2; 2] {
    let right = row.at(1.0, 0.5) - vec2(18.0, 0.0);
    [right - vec2((row.w * 0.42).min(170.0), 0.0), right]
}

fn draw_item<T>(ui: &mut Ui, row: Area, item: &Item<T>, focused: bool) {
    let (fill, ink) = if focused {
        (Ink::ACCENT, Ink::PANEL)
    } else {
        (Ink::INSET.faded(0.75), Ink::TEXT)
    };
    if focused {
        ui.rect(
            row.moved(vec2(0.0, 3.0)),
            10.0,
            Ink::ACCENT.mix(Ink::BLACK, 0.4),
        );
    }
    ui.rect(row, 10.0, fill);
    let (style, inside) = (
        TextStyle::bold((row.h * 0.54).min(21.0), ink),
        row.inset(16.0, 0.0),
    );
    let Some(value) = &item.value else {
        ui.text_within(&item.label, row.centre(), inside.w, style.centred());
        return;
    };
    let quiet = TextStyle {
        bold: false,
        ink: if focused { ink } else { Ink::DIM },
        ..style
    };
    let [less, more] = arrows(row);
    if item.steps {
        ui.text_within(
            &item.label,
            inside.at(0.0, 0.5),
            less.x - inside.x - 12.0,
            style,
        );
        ui.text_within(
            value,
            (less + more) / 2.0,
            more.x - less.x - 22.0,
            quiet.centred(),
        );
        ui.arrow(less, -Vec2::x(), 11.0, quiet.ink);
        ui.arrow(more, Vec2::x(), 11.0, quiet.ink);
    } else {
        let used = ui.text_within(&item.label, inside.at(0.0, 0.5), inside.w * 0.7, style);
        ui.text_within(
            value,
            inside.at(1.0, 0.5),
            inside.w - used - 16.0,
            quiet.right(),
        );
    }
}
