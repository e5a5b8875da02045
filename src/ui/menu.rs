//! A column of choices and settings.

use super::{DIALOG_DIMMING, Ui, cycled_index, scrolled_to_show};
use crate::audio::Sound;
use crate::grid::{Vec2, vec2};
use crate::input::Command;
use crate::render::{Area, Ink, TextStyle};

/// Points left empty under each row.
const ROW_GAP: f32 = 5.0;
/// The radius of a row's corners, in points.
const ROW_RADIUS: f32 = 10.0;
/// Points between a row's ends and its text.
const ROW_PADDING: f32 = 16.0;
/// Points across the inside of a dialog.
const DIALOG_WIDTH: f32 = 400.0;

pub struct Item<T> {
    id: T,
    label: String,
    kind: ItemKind,
}

enum ItemKind {
    /// A label alone.
    Plain,
    /// With a value on the right.
    WithValue(String),
    /// With a value that left and right change.
    Stepper(String),
}

impl<T> Item<T> {
    pub fn new(id: T, label: impl Into<String>) -> Item<T> {
        Item {
            id,
            label: label.into(),
            kind: ItemKind::Plain,
        }
    }

    /// This item with a read-only `value` shown on the right.
    pub fn showing(self, value: impl ToString) -> Item<T> {
        Item {
            kind: ItemKind::WithValue(value.to_string()),
            ..self
        }
    }

    /// This item as a setting: `value` is shown between two arrows, and left and right change it.
    pub fn stepping(self, value: impl ToString) -> Item<T> {
        Item {
            kind: ItemKind::Stepper(value.to_string()),
            ..self
        }
    }

    fn is_stepper(&self) -> bool {
        matches!(self.kind, ItemKind::Stepper(_))
    }
}

/// An item that the player acted on.
pub struct Picked<T> {
    pub id: T,
    /// How far to move a setting: negative for back. Choosing an item counts as 1.
    pub steps: i32,
}

#[derive(Default)]
pub struct Menu {
    /// The index of the item that is lit.
    pub focus: usize,
    /// The index of the first item shown, when they do not all fit.
    top_row: usize,
}

/// The heading of a [`Menu::dialog`].
#[derive(Clone, Copy)]
pub struct DialogTitle<'a> {
    pub text: &'a str,
    pub ink: Ink,
}

impl DialogTitle<'_> {
    /// A title in the usual text colour.
    pub fn plain(text: &str) -> DialogTitle<'_> {
        DialogTitle {
            text,
            ink: Ink::TEXT,
        }
    }
}

/// An item's place on the screen.
struct ItemRow {
    index: usize,
    area: Area,
}

impl Menu {
    /// Points from one row to the next.
    pub const ROW_HEIGHT: f32 = 44.0;

    /// Draws `items` as a column in `area` and handles this frame's input. Returns the item that
    /// the player chose or adjusted, if any.
    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        area: Area,
        items: &[Item<T>],
    ) -> Option<Picked<T>> {
        self.show_rows(ui, area, items, Self::ROW_HEIGHT)
    }

    /// Draws `items` in `area`, `row_height` points apart and scrolling if they do not fit, and
    /// handles this frame's input. Returns the item that the player chose or adjusted, if any.
    pub fn show_rows<T: Copy>(
        &mut self,
        ui: &mut Ui,
        area: Area,
        items: &[Item<T>],
        row_height: f32,
    ) -> Option<Picked<T>> {
        if items.is_empty() {
            return None;
        }
        let old_focus = self.focus;
        self.move_focus(ui, items.len());
        let rows = self.lay_out(area, row_height, items.len());
        if let Some(row) = rows.iter().find(|row| ui.points_at(row.area)) {
            self.focus = row.index;
        }
        if self.focus != old_focus {
            ui.cues.push(Sound::MenuMove.into());
        }

        let mut picked = None;
        for row in &rows {
            let item = &items[row.index];
            if row.index == self.focus {
                draw_item(ui, row.area, item, Highlight::Focused);
                picked = pick(ui, row.area, item);
            } else {
                draw_item(ui, row.area, item, Highlight::Unfocused);
            }
        }
        if rows.len() < items.len() {
            let height = rows.len() as f32 * row_height - ROW_GAP;
            let track = Area::new(area.right() + 6.0, area.y, 4.0, height);
            self.draw_scroll_bar(ui, track, rows.len(), items.len());
        }
        picked
    }

    /// Shows the menu in a panel over a dimmed screen, under a title and a message. Returns the id
    /// of the item that the player chose, if any.
    pub fn dialog<T: Copy>(
        &mut self,
        ui: &mut Ui,
        title: DialogTitle,
        message: &str,
        items: &[Item<T>],
    ) -> Option<T> {
        const TITLE_HEIGHT: f32 = 54.0;
        const GAP_ABOVE_ITEMS: f32 = 16.0;
        /// The fewest points above and below the contents. Items that do not fit scroll.
        const SCREEN_MARGIN: f32 = 35.0;
        let message_style = TextStyle::plain(17.0, Ink::DIM).centred();
        let message_height = ui.paragraph_height(message, DIALOG_WIDTH, message_style);
        let items_height = items.len() as f32 * Self::ROW_HEIGHT;
        let height = TITLE_HEIGHT + GAP_ABOVE_ITEMS + message_height + items_height;
        let height = height.min(ui.screen.h - 2.0 * SCREEN_MARGIN);
        let mut area = Area::around(ui.screen.centre(), DIALOG_WIDTH, height);

        ui.dim(DIALOG_DIMMING);
        ui.panel(area.inset(-26.0, -20.0));
        let title_at = area.cut_top(TITLE_HEIGHT).at(0.5, 0.45);
        let title_style = TextStyle::bold(38.0, title.ink).centred();
        ui.text_within(title.text, title_at, DIALOG_WIDTH, title_style);
        ui.paragraph(message, &mut area, message_style);
        area.cut_top(GAP_ABOVE_ITEMS);
        self.show(ui, area, items).map(|picked| picked.id)
    }

    /// Moves the focus among `count` items by this frame's input. The mouse wheel stops at the ends
    /// of the list, while up and down wrap round.
    fn move_focus(&mut self, ui: &Ui, count: usize) {
        // Turning the wheel up counts as positive, and moves towards the first item.
        let wheeled = self.focus as i32 - ui.input.pointer.wheel as i32;
        let wheeled = wheeled.clamp(0, count as i32 - 1) as usize;
        self.focus = cycled_index(wheeled, ui.input.menu_steps().y, count);
    }

    /// Scrolls to keep the focus in view, and places as many of `count` items as fit in `area`.
    fn lay_out(&mut self, area: Area, row_height: f32, count: usize) -> Vec<ItemRow> {
        /// The share of a row that may overflow, so that rounding cannot hide a row that just fits.
        const ROW_OVERFLOW: f32 = 0.01;
        let visible = ((area.h / row_height + ROW_OVERFLOW) as usize).clamp(1, count);
        self.top_row = scrolled_to_show(self.focus, self.top_row, visible).min(count - visible);
        let mut rows = Vec::with_capacity(visible);
        for place in 0..visible {
            let y = area.y + place as f32 * row_height;
            rows.push(ItemRow {
                index: self.top_row + place,
                area: Area::new(area.x, y, area.w, row_height - ROW_GAP),
            });
        }
        rows
    }

    /// Draws a scroll bar that fills `track`. Its bright part (the thumb) shows where the `visible`
    /// items lie among all `count`.
    fn draw_scroll_bar(&self, ui: &mut Ui, track: Area, visible: usize, count: usize) {
        let points_per_item = track.h / count as f32;
        let thumb = Area {
            y: track.y + self.top_row as f32 * points_per_item,
            h: visible as f32 * points_per_item,
            ..track
        };
        ui.rect(track, 2.0, Ink::INSET);
        ui.rect(thumb, 2.0, Ink::DIM);
    }
}

/// Returns the focused `item` if the player has just clicked, confirmed or adjusted it, and plays
/// its sound. A stepper is a setting shown between two arrows. `steps` is negative for left or a
/// click on its back arrow, and otherwise positive.
fn pick<T: Copy>(ui: &mut Ui, row: Area, item: &Item<T>) -> Option<Picked<T>> {
    /// Points either side of a stepper's back arrow within which a click steps back.
    const BACK_ARROW_REACH: f32 = 30.0;
    let sideways = ui.input.menu_steps().x;
    let steps = if ui.clicked(row) {
        let clicked_at = ui.input.pointer.pressed_at;
        let from_back_arrow = (clicked_at.x - Arrows::in_row(row).back.x).abs();
        if item.is_stepper() && from_back_arrow < BACK_ARROW_REACH {
            -1
        } else {
            1
        }
    } else if item.is_stepper() && sideways != 0 {
        sideways
    } else if ui.input.pressed(Command::Confirm) {
        1
    } else {
        return None;
    };
    let sound = if item.is_stepper() {
        Sound::MenuMove
    } else {
        Sound::MenuConfirm
    };
    ui.cues.push(sound.into());
    Some(Picked { id: item.id, steps })
}

/// Where a stepper's two arrows are.
struct Arrows {
    back: Vec2,
    forward: Vec2,
}

impl Arrows {
    const SIZE: f32 = 11.0;

    /// Places a setting's back and forward arrows at the right of `row`, with room for its value
    /// between them.
    fn in_row(row: Area) -> Arrows {
        /// Points from the row's right end to the forward arrow.
        const RIGHT_MARGIN: f32 = 18.0;
        /// The value gets this share of the row, up to `MAX_APART` points. The label has the rest.
        const VALUE_SHARE: f32 = 0.42;
        const MAX_APART: f32 = 170.0;
        let forward = row.at(1.0, 0.5) - vec2(RIGHT_MARGIN, 0.0);
        let apart = (row.w * VALUE_SHARE).min(MAX_APART);
        Arrows {
            back: forward - vec2(apart, 0.0),
            forward,
        }
    }
}

/// The look of a row.
#[derive(Clone, Copy)]
enum Highlight {
    Focused,
    Unfocused,
}

impl Highlight {
    fn draw_background(self, ui: &mut Ui, row: Area) {
        match self {
            Highlight::Focused => {
                let shadow = row.moved(vec2(0.0, 3.0));
                ui.rect(shadow, ROW_RADIUS, Ink::ACCENT.mix(Ink::BLACK, 0.4));
                ui.rect(row, ROW_RADIUS, Ink::ACCENT);
            }
            Highlight::Unfocused => ui.rect(row, ROW_RADIUS, Ink::INSET.with_opacity(0.75)),
        }
    }

    fn label_ink(self) -> Ink {
        match self {
            Highlight::Focused => Ink::PANEL,
            Highlight::Unfocused => Ink::TEXT,
        }
    }

    fn value_ink(self) -> Ink {
        match self {
            Highlight::Focused => Ink::PANEL,
            Highlight::Unfocused => Ink::DIM,
        }
    }
}

/// Draws one row of a menu: its background, its label, and any value or arrows.
fn draw_item<T>(ui: &mut Ui, row: Area, item: &Item<T>, highlight: Highlight) {
    /// Text is this share of the row's height, up to `MAX_TEXT_SIZE` points.
    const TEXT_SHARE: f32 = 0.54;
    const MAX_TEXT_SIZE: f32 = 21.0;
    /// The most of the width that a label may take from a value beside it.
    const LABEL_SHARE: f32 = 0.7;
    /// Points kept clear between a label and the middle of the back arrow.
    const ARROW_GAP: f32 = 12.0;

    highlight.draw_background(ui, row);
    let text_size = (row.h * TEXT_SHARE).min(MAX_TEXT_SIZE);
    let label_style = TextStyle::bold(text_size, highlight.label_ink());
    let value_style = TextStyle::plain(text_size, highlight.value_ink());
    let inside = row.inset(ROW_PADDING, 0.0);
    let left = inside.at(0.0, 0.5);
    match &item.kind {
        ItemKind::Plain => {
            ui.text_within(&item.label, row.centre(), inside.w, label_style.centred());
        }
        ItemKind::WithValue(value) => {
            let label_width =
                ui.text_within(&item.label, left, inside.w * LABEL_SHARE, label_style);
            let room = inside.w - label_width - ROW_PADDING;
            ui.text_within(
                value,
                inside.at(1.0, 0.5),
                room,
                value_style.right_aligned(),
            );
        }
        ItemKind::Stepper(value) => {
            let Arrows { back, forward } = Arrows::in_row(row);
            ui.text_within(
                &item.label,
                left,
                back.x - inside.x - ARROW_GAP,
                label_style,
            );
            let room = forward.x - back.x - 2.0 * Arrows::SIZE;
            ui.text_within(value, (back + forward) / 2.0, room, value_style.centred());
            ui.arrow(back, -Vec2::x(), Arrows::SIZE, value_style.ink);
            ui.arrow(forward, Vec2::x(), Arrows::SIZE, value_style.ink);
        }
    }
}
