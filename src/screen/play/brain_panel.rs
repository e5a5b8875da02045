//! A look inside one ball's brain: its action, each of its scores as a bar, and its needs.

use crate::ai::Mind;
use crate::grid::vec2;
use crate::render::{Area, Ink, TextStyle};
use crate::round::Round;
use crate::sim::{Ball, BallId, Needs};
use crate::tuning::Choice;
use crate::ui::Ui;

/// The panel's width, in points.
pub const WIDTH: f32 = 290.0;

/// Points of the panel's height that its margins and headings take.
const FIXED_HEIGHT: f32 = 150.0;
/// Points that the heading over a group of bars takes.
const HEADING_HEIGHT: f32 = 34.0;
/// Points that a bar's row takes when there is room. Many rows are squeezed to fit.
const MAX_ROW_HEIGHT: f32 = 26.0;
const NOTE_STYLE: TextStyle = TextStyle::plain(14.0, Ink::DIM);

/// One row of the panel.
struct Meter {
    label: String,
    /// How full its bar is, from 0 to 1.
    share: f32,
    figure: String,
    ink: Ink,
}

/// Draws a panel at the top of `room` with the action scores and the needs (such as food) of ball
/// `id`. Draws nothing for a ball without a brain. `round` is mutable only to fill its route
/// caches.
pub fn draw(ui: &mut Ui, room: Area, round: &mut Round, id: BallId) {
    let scores = round.minds.scores(&round.world, id);
    let Some(mind) = round.minds.get(id) else {
        return;
    };
    let ball = round.world.ball(id);
    let score_meters = score_meters(&scores, mind);
    let need_meters = need_meters(ball);

    let rows = (score_meters.len() + need_meters.len()) as f32;
    let row_height = ((room.h - FIXED_HEIGHT) / rows).min(MAX_ROW_HEIGHT);
    let panel = Area {
        h: FIXED_HEIGHT + row_height * rows,
        ..room
    };
    ui.panel(panel);
    let mut inside = panel.inset(18.0, 14.0);
    draw_title(ui, &mut inside, ball, mind);

    let heading_at = inside.cut_top(HEADING_HEIGHT).at(0.0, 0.7);
    ui.text("rank, action and score", heading_at, NOTE_STYLE);
    for meter in &score_meters {
        draw_meter(ui, inside.cut_top(row_height), meter);
    }

    let heading = if ball.needs.is_some() {
        "needs"
    } else {
        "no needs"
    };
    let heading_at = inside.cut_top(HEADING_HEIGHT).at(0.0, 0.5) + vec2(0.0, 7.0);
    ui.text(heading, heading_at, NOTE_STYLE);
    for meter in &need_meters {
        draw_meter(ui, inside.cut_top(row_height), meter);
    }
}

/// A meter for the score of each action that a brain can choose, labelled with its rank (the
/// highest rank that scores wins). The chosen action is highlighted, and those that score nothing
/// are dimmed.
fn score_meters(scores: &[(Choice, f32)], mind: &Mind) -> Vec<Meter> {
    // A full bar is a score of 1, or the top score if that is higher.
    let full_score = scores.iter().map(|(_, score)| *score).fold(1.0, f32::max);
    let mut meters = Vec::new();
    for (index, (choice, score)) in scores.iter().enumerate() {
        let ink = if mind.choice == Some(index) {
            Ink::ACCENT
        } else if *score > 0.0 {
            Ink::TEXT
        } else {
            Ink::DIM.with_opacity(0.5)
        };
        meters.push(Meter {
            label: format!("{}  {}", choice.rank, choice.action.in_words()),
            share: score / full_score,
            figure: format!("{score:.2}"),
            ink,
        });
    }
    meters
}

/// A meter for each of a ball's needs, if it has them, and one for its health.
fn need_meters(ball: &Ball) -> Vec<Meter> {
    let mut meters = Vec::new();
    if let Some(needs) = &ball.needs {
        meters.push(need_meter("play", needs.play));
        meters.push(need_meter("food", needs.food));
        meters.push(need_meter("breeding", needs.breeding));
    }
    // Health is shown from 0 to 1, as a brain's rows give it.
    meters.push(Meter {
        figure: format!("{:.2}", ball.health()),
        ..need_meter("health", ball.health() * Needs::FULL)
    });
    meters
}

/// A meter for a `level` out of [`Needs::FULL`], in the warning colour when it is low.
fn need_meter(label: &str, level: f32) -> Meter {
    /// The level, out of [`Needs::FULL`], under which a need or health is shown as a danger.
    const LOW_LEVEL: f32 = 35.0;

    Meter {
        label: label.into(),
        share: level / Needs::FULL,
        figure: format!("{level:.0}"),
        ink: if level < LOW_LEVEL {
            Ink::BAD
        } else {
            Ink::GOOD
        },
    }
}

/// Says which ball this is and what it is doing, at the top of `area`, and cuts that much off it.
fn draw_title(ui: &mut Ui, area: &mut Area, ball: &Ball, mind: &Mind) {
    let spec = &ball.spec;
    let action = mind.action.in_words();
    let title = format!("{} {} · {action}", spec.look.kind, ball.id);
    let ink = Ink::from(spec.look.colour).mix(Ink::WHITE, 0.4);
    let row = area.cut_top(30.0);
    ui.text_within(&title, row.at(0.0, 0.5), row.w, TextStyle::bold(22.0, ink));

    let subtitle = format!("brain {}, aim {}", mind.brain_name(), spec.aim);
    let row = area.cut_top(22.0);
    ui.text_within(&subtitle, row.at(0.0, 0.5), row.w, NOTE_STYLE);
}

/// Draws a meter in `row`: its label on the left, its figure on the right, and its bar between.
fn draw_meter(ui: &mut Ui, mut row: Area, meter: &Meter) {
    let text_size = (row.h * 0.62).max(4.0);
    let label_at = row.cut_left(100.0).at(0.0, 0.5);
    let label_style = TextStyle::bold(text_size, meter.ink);
    ui.text(&meter.label, label_at, label_style);

    let figure_at = row.cut_right(44.0).at(1.0, 0.5);
    let figure_style = TextStyle::plain(text_size, meter.ink).right_aligned();
    ui.text(&meter.figure, figure_at, figure_style);

    ui.bar(row.inset(0.0, row.h * 0.3), meter.share, meter.ink);
}
