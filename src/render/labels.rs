//! Words and bars on the board: over balls, on gates, and in chips.

use super::marks::DASH_RING;
use super::{Area, Camera, Ink, Painter, TextStyle};
use crate::grid::{Vec2, vec2};
use crate::mode::NameTags;
use crate::round::{BallView, View};
use crate::sim::Board;
use crate::tuning::{Action, Tile};

/// Draws a word or a number on a pill of the colour `backing`.
pub fn draw_chip(painter: &mut Painter, centre: Vec2, text: &str, ink: Ink, backing: Ink) {
    /// Points either side of the text.
    const PADDING: f32 = 6.0;
    /// In points.
    const HEIGHT: f32 = 18.0;
    let style = TextStyle::bold(14.0, ink).centred();
    let width = painter.text_width(text, style) + 2.0 * PADDING;
    painter.rect(Area::around(centre, width, HEIGHT), HEIGHT / 2.0, backing);
    painter.text(text, centre, style);
}

/// Draws a health bar over each damaged ball that has one, and a name tag over each ball that has a
/// name. Balls outside the camera's frame are skipped.
pub fn label_balls(painter: &mut Painter, camera: &Camera, view: &View) {
    /// Points by which a name tag is lifted clear of the ball, and again of a health bar.
    const LIFT: f32 = 7.0;
    for ball in &view.balls {
        let centre = camera.to_screen(ball.pos);
        if !camera.frame.contains(centre) {
            continue;
        }
        // Clear of the ring that shows a dash by 6 points.
        let mut above = centre - vec2(0.0, ball.radius * camera.zoom * DASH_RING + 6.0);
        if let Some(health) = ball.health
            && health < 1.0
        {
            draw_health_bar(painter, above, health);
            above.y -= LIFT;
        }
        if let Some(name) = &ball.look.name {
            let text = name_tag(name, ball, view.hud.name_tags);
            draw_name_tag(painter, above - vec2(0.0, LIFT), &text, ball);
        }
    }
}

/// Draws a bar filled to `health`, which runs from 0 (red) to 1 (green).
fn draw_health_bar(painter: &mut Painter, centre: Vec2, health: f32) {
    let bar = Area::around(centre, 36.0, 5.0);
    let filled = Area {
        w: bar.w * health,
        ..bar
    };
    painter.rect(bar.grown(1.5), 4.0, Ink::PANEL);
    painter.rect(filled, 2.5, Ink::BAD.mix(Ink::GOOD, health));
}

/// The text over a ball: its name; then, if `tags` asks for it, what a computer ball is doing and
/// how much treasure it carries; then whether it has the key.
fn name_tag(name: &str, ball: &BallView, tags: NameTags) -> String {
    let mut text = name.to_owned();
    if tags == NameTags::NameAndErrand
        && let Some(action) = ball.action
    {
        text += &format!(" · {} · {:.1}", activity_label(action), ball.cargo.haul);
    }
    if ball.cargo.has_key {
        text += " · KEY";
    }
    text
}

/// Draws `text` in a pale shade of `ball`'s colour on a dark pill. The pill is solid for a player's
/// ball, and slightly see-through for any other.
fn draw_name_tag(painter: &mut Painter, centre: Vec2, text: &str, ball: &BallView) {
    let ink = Ink::from(ball.look.colour).mix(Ink::WHITE, 0.45);
    let is_player = ball.is_player();
    let opacity = if is_player { 1.0 } else { 0.97 };
    draw_chip(painter, centre, text, ink, Ink::PANEL.with_opacity(opacity));
}

/// The words on a computer ball's name tag for what it is doing.
fn activity_label(action: Action) -> &'static str {
    match action {
        Action::Fight => "fighting",
        Action::BackOff => "backing off",
        Action::Flee => "fleeing",
        Action::Exit => "leaving",
        Action::Unlock => "opening the vault",
        Action::Claim | Action::Collect => "looting",
        Action::Rest
        | Action::Meander
        | Action::Wander
        | Action::Hunt
        | Action::CutOff
        | Action::Attack
        | Action::Guard
        | Action::Forage
        | Action::Mate
        | Action::Paint
        | Action::Shelter
        | Action::UseFirst
        | Action::UseSecond => "roaming",
    }
}

/// Writes on each gate the share of paint that opens it.
pub fn label_gates(painter: &mut Painter, camera: &Camera, board: &Board) {
    /// Points to a tile below which the figures on a gate could not be read.
    const MIN_GATE_LABEL_ZOOM: f32 = 20.0;
    if camera.zoom < MIN_GATE_LABEL_ZOOM {
        return;
    }
    // The font size is 0.36 of a tile, rounded to an even number of points.
    let size = (camera.zoom * 0.18).round() * 2.0;
    let style = TextStyle::bold(size, Ink::TEXT).centred();
    for at in camera.cells_in(painter.screen, board.tiles().size()) {
        if let Tile::Gate(share) = board.tile(at) {
            // Rounded up, so that painting the share shown is always enough.
            let text = format!("{}%", share.percent().ceil());
            painter.text(&text, camera.area_of(at).at(0.5, 0.4), style);
        }
    }
}
