//! The leaderboard and the gauges, down the left of the board.

use crate::grid::{Vec2, vec2};
use crate::input::{Button, Command, Input};
use crate::mode::{AbilityButton, Gauge, Standing};
use crate::render::{Area, Ink, TextStyle};
use crate::ui::Ui;

/// Draws the leaderboard and then the gauges down `column`, squeezing the gauges to fit. No gauge
/// shows one of the `lent` buttons.
pub fn draw(
    ui: &mut Ui,
    mut column: Area,
    leaderboard: &[Standing],
    gauges: &[Gauge],
    lent: &[Button],
) {
    /// Points that a gauge takes when there is room. Many gauges are squeezed to fit.
    const MAX_GAUGE_HEIGHT: f32 = 36.0;

    for standing in leaderboard {
        draw_standing(ui, column.cut_top(32.0).inset(0.0, 2.0), standing);
    }
    column.cut_top(6.0);
    let gauge_height = (column.h / gauges.len().max(1) as f32).min(MAX_GAUGE_HEIGHT);
    for gauge in gauges {
        draw_gauge(ui, column.cut_top(gauge_height), gauge, lent);
    }
}

/// Draws a small square in the colour of the player on a leaderboard line (`standing`), with the
/// symbol for the pattern that they paint.
pub fn draw_swatch(ui: &mut Ui, centre: Vec2, standing: &Standing) {
    /// A symbol for the pattern of each side's paint, which tells sides apart without their
    /// colours.
    const PATTERN_SYMBOLS: [&str; 4] = ["◆", "○", "+", "="];
    const SIDE_LENGTH: f32 = 20.0;
    const CORNER_RADIUS: f32 = 4.0;
    let square = Area::square(centre, SIDE_LENGTH);
    ui.rect(square, CORNER_RADIUS, standing.colour.into());
    let symbol = PATTERN_SYMBOLS[usize::from(standing.side.paint_style())];
    let style = TextStyle::bold(17.0, Ink::BLACK.with_opacity(0.8)).centred();
    ui.text(symbol, centre, style);
}

/// Draws one row of the leaderboard: colour, name and score. A human's row is highlighted.
fn draw_standing(ui: &mut Ui, row: Area, standing: &Standing) {
    let fill = if standing.human {
        Ink::INSET
    } else {
        Ink::PANEL
    };
    ui.rect(row, 8.0, fill);
    let left = row.at(0.0, 0.5);
    draw_swatch(ui, left + vec2(16.0, 0.0), standing);

    let score_at = row.at(1.0, 0.5) - vec2(8.0, 0.0);
    let score_style = TextStyle::bold(17.0, Ink::TEXT).right_aligned();
    let score_width = ui.text(&standing.score.to_string(), score_at, score_style);

    // The name starts 32 points in, and ends 4 short of the score, which has a margin of 8.
    let room = row.w - score_width - 44.0;
    let name_style = TextStyle::plain(16.0, Ink::TEXT);
    ui.text_within(&standing.name, left + vec2(32.0, 0.0), room, name_style);
}

/// Draws a gauge (one line of the side column) with its label and value. An ability's gauge starts
/// with its button, and a gauge with a fill level has a bar underneath. The text and the button
/// shrink with a squeezed `slot`.
fn draw_gauge(ui: &mut Ui, slot: Area, gauge: &Gauge, lent: &[Button]) {
    let panel = slot.inset(0.0, 1.5);
    ui.rect(panel, 8.0, Ink::PANEL);
    let mut row = panel.inset(8.0, 0.0);
    if let Some(button) = ability_button(gauge, ui.input, lent) {
        let cap_width = ui.button_cap(button, row.at(0.0, 0.5), (slot.h * 0.6).min(20.0));
        row.cut_left(cap_width + 6.0);
    }

    let text_y_share = if gauge.share.is_some() { 0.36 } else { 0.5 };
    let text_size = (slot.h * 0.55).min(15.0);
    let figure_style = TextStyle::bold(text_size, Ink::TEXT).right_aligned();
    let figure_width = ui.text(&gauge.value_text, row.at(1.0, text_y_share), figure_style);
    let room = row.w - figure_width - 4.0;
    let label_style = TextStyle::plain(text_size, Ink::DIM);
    ui.text_within(&gauge.label, row.at(0.0, text_y_share), room, label_style);

    if let Some(share) = gauge.share {
        // A bar with no colour of its own lights up once it is full.
        let ink = match gauge.colour {
            Some(colour) => Ink::from(colour),
            None if share < 1.0 => Ink::DIM,
            None => Ink::GOOD,
        };
        let bar = Area::around(row.at(0.5, 0.77), row.w, slot.h * 0.15);
        ui.bar(bar, share, ink);
    }
}

/// The button for a gauge's ability, on the device last used, other than the `lent` ones.
fn ability_button(gauge: &Gauge, input: &Input, lent: &[Button]) -> Option<Button> {
    let command = match gauge.button? {
        AbilityButton::Dash => Command::Dash,
        AbilityButton::First => Command::FirstAbility,
        AbilityButton::Second => Command::SecondAbility,
    };
    let mut buttons = input.bindings.buttons(command);
    buttons
        .find(|button| button.device_kind() == input.last_device.kind() && !lent.contains(button))
}
