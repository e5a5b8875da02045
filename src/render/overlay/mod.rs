//! The prediction overlay. An enemy aims ahead of a player by two vectors laid end to end: one
//! along the player's velocity, and one along the player's stick (the "intent").

mod label_layout;

use super::{Camera, Ink, Painter};
use crate::ai::Aim;
use crate::grid::{Vec2, unit};
use crate::round::{BallView, View};
use crate::sim::{BallId, Strike};
use crate::tuning::LeadIntensities;
use label_layout::LabelLayout;

/// With more enemies than this, only the nearest get their vectors.
const MAX_DRAWN: usize = 60;
/// Fewer still get a label.
const MAX_LABELLED: usize = 6;
/// Tiles between a target and its goal from which the goal gets a marker of its own.
const MIN_GOAL_OFFSET: f32 = 0.1;
/// Markers are sized as if the zoom were within these points to a tile, so that they are never too
/// small to see.
const MIN_MARKER_ZOOM: f32 = 30.0;
const MAX_MARKER_ZOOM: f32 = 56.0;
/// Points by which a line's dark casing is wider than the line.
const CASING: f32 = 3.0;

/// Draws the prediction overlay: each enemy's route and where it expects its prey to go, each
/// player's own velocity and stick vectors, and labels on top. `route` gives the corners of an
/// enemy's path to its goal, or an empty list if they are unknown.
pub fn draw(
    painter: &mut Painter,
    camera: &Camera,
    view: &View,
    mut route: impl FnMut(BallId) -> Vec<Vec2>,
) {
    let enemies = nearest_enemies(view, camera);
    let mut labels = LabelLayout::new(camera);

    painter.new_layer();
    for enemy in &enemies {
        let Some(aiming) = enemy.aim else { continue };
        let corners = route(enemy.id);
        draw_prediction(painter, camera, enemy, &aiming.aim, aiming.goal, &corners);
        labels.keep_clear_of_rings(&aiming.aim);
    }
    for player in view.players() {
        let aim = player_aim(view, player);
        draw_vectors(painter, camera, &aim, VectorStyle::PLAYER);
        labels.keep_clear_of_rings(&aim);
    }

    painter.new_layer();
    for ball in view.players().chain(enemies.iter().copied()) {
        labels.keep_clear_of_ball(ball);
    }
    if let Some(player) = view.players().next() {
        label_vectors(painter, &mut labels, view, player);
    }
    for enemy in enemies.iter().take(MAX_LABELLED) {
        label_enemy(painter, &mut labels, enemy);
    }
}

/// Draws a dashed white path from `ball` through the board positions `corners`.
pub fn draw_route(painter: &mut Painter, camera: &Camera, ball: &BallView, corners: &[Vec2]) {
    draw_coloured_route(painter, camera, ball, corners, Ink::WHITE);
}

/// Up to `MAX_DRAWN` enemies (here, any ball that no player drives), nearest first. Each is
/// measured from its prey, or from the middle of the view if it has none.
fn nearest_enemies<'a>(view: &'a View, camera: &Camera) -> Vec<&'a BallView> {
    let mut enemies: Vec<&BallView> = view.computer_balls().collect();
    enemies.sort_by(|a, b| {
        squared_distance_to_focus(a, camera).total_cmp(&squared_distance_to_focus(b, camera))
    });
    enemies.truncate(MAX_DRAWN);
    enemies
}

/// The squared distance from `enemy` to its prey, or to the middle of the view if it has none.
fn squared_distance_to_focus(enemy: &BallView, camera: &Camera) -> f32 {
    let focus = enemy.aim.map_or(camera.centre, |aiming| aiming.aim.origin);
    (enemy.pos - focus).norm_squared()
}

/// The two vectors that predict where `player` is going: its velocity and its stick (the intent),
/// each multiplied by its tuned intensity.
fn player_aim(view: &View, player: &BallView) -> Aim {
    let LeadIntensities {
        velocity_intensity,
        intent_intensity,
    } = view.intensities;
    Aim {
        origin: player.pos,
        velocity: player.vel * velocity_intensity,
        intent: player.stick * intent_intensity,
    }
}

/// Where the velocity vector ends and the intent vector starts.
fn velocity_tip(aim: &Aim) -> Vec2 {
    aim.origin + aim.velocity
}

/// Converts a length in `tiles` to points, with the zoom clamped so that a marker is never tiny or
/// huge.
fn marker_size(camera: &Camera, tiles: f32) -> f32 {
    tiles * camera.zoom.clamp(MIN_MARKER_ZOOM, MAX_MARKER_ZOOM)
}

/// Draws where `enemy` expects its prey to go (`aim`), and its route through `corners` to `goal`.
/// With no `corners`, the route is a straight line. A goal that is not the predicted point, because
/// that lies in a wall or the void, gets a marker of its own.
fn draw_prediction(
    painter: &mut Painter,
    camera: &Camera,
    enemy: &BallView,
    aim: &Aim,
    goal: Vec2,
    corners: &[Vec2],
) {
    let ink = Ink::from(enemy.look.colour).mix(Ink::WHITE, 0.45);
    let corners = if corners.is_empty() { &[goal] } else { corners };
    draw_coloured_route(painter, camera, enemy, corners, ink);
    draw_vectors(painter, camera, aim, VectorStyle::enemy(ink));
    if (goal - aim.target()).norm() > MIN_GOAL_OFFSET {
        draw_moved_goal(painter, camera, aim.target(), goal, ink);
    }
}

/// Draws a dashed line from an enemy's predicted `target`, which lies in a wall or the void, to a
/// diamond at the `goal` that it heads for instead.
fn draw_moved_goal(painter: &mut Painter, camera: &Camera, target: Vec2, goal: Vec2, ink: Ink) {
    let goal = camera.to_screen(goal);
    let size = marker_size(camera, 0.26);
    painter.dashes(camera.to_screen(target), goal, 1.5, ink.with_opacity(0.7));
    // A larger, dark diamond underneath gives it an outline.
    painter.diamond(goal, size + 4.0, 2.0, Ink::PANEL);
    painter.diamond(goal, size, 1.0, ink);
}

/// Draws a dashed path, over a dark line, from the edge of `ball` through the board positions
/// `corners`.
fn draw_coloured_route(
    painter: &mut Painter,
    camera: &Camera,
    ball: &BallView,
    corners: &[Vec2],
    ink: Ink,
) {
    let Some(first) = corners.first() else { return };
    let ball_edge = ball.pos + unit(first - ball.pos) * ball.radius;
    let mut from = camera.to_screen(ball_edge);
    for &corner in corners {
        let to = camera.to_screen(corner);
        painter.line(from, to, 4.0, Ink::PANEL.with_opacity(0.4));
        painter.dashes(from, to, 2.0, ink);
        from = to;
    }
}

#[derive(Clone, Copy)]
struct VectorStyle {
    velocity_ink: Ink,
    intent_ink: Ink,
    /// The lines' width, as a share of a player's.
    weight: f32,
    /// In tiles.
    ring_radius: f32,
    /// Points added to the width of every line and ring.
    extra_width: f32,
}

impl VectorStyle {
    const PLAYER: VectorStyle = VectorStyle {
        velocity_ink: Ink::VELOCITY,
        intent_ink: Ink::INTENT,
        weight: 1.0,
        ring_radius: 0.22,
        extra_width: 0.0,
    };

    /// The style of an enemy's vectors. Its lines are thinner than a player's and its rings larger,
    /// so that both show where they coincide.
    fn enemy(ink: Ink) -> VectorStyle {
        VectorStyle {
            velocity_ink: Ink::VELOCITY.mix(ink, 0.6),
            intent_ink: ink,
            weight: 0.6,
            ring_radius: 0.34,
            extra_width: 0.0,
        }
    }

    /// A darker, wider version of this style, to draw underneath as an outline.
    fn casing(self) -> VectorStyle {
        VectorStyle {
            velocity_ink: Ink::PANEL,
            intent_ink: Ink::PANEL,
            extra_width: CASING,
            ..self
        }
    }
}

/// Draws `aim`'s two vectors end to end, each as a line that ends in a ring: the prey's velocity,
/// and then its stick (the intent), which ends at the target.
fn draw_vectors(painter: &mut Painter, camera: &Camera, aim: &Aim, style: VectorStyle) {
    let origin = camera.to_screen(aim.origin);
    let tip = camera.to_screen(velocity_tip(aim));
    let target = camera.to_screen(aim.target());
    let width = marker_size(camera, 0.075) * style.weight;
    let radius = marker_size(camera, style.ring_radius);
    // A dark casing first, so that the lines show on any paint.
    for pass in [style.casing(), style] {
        let line_width = width + pass.extra_width;
        let ring_width = width * 0.75 + pass.extra_width;
        painter.line(origin, tip, line_width, pass.velocity_ink);
        painter.line(tip, target, line_width, pass.intent_ink);
        // The rings differ in size, so both show when a resting stick puts them in one place.
        painter.ring(tip, radius * 0.8, ring_width, pass.velocity_ink);
        painter.ring(target, radius * 1.15, ring_width, pass.intent_ink);
    }
}

/// Labels `player`'s velocity vector and stick (intent) vector with the factors that scale them.
/// Each label sits beside its line, a fixed share of the way along it.
fn label_vectors(painter: &mut Painter, labels: &mut LabelLayout, view: &View, player: &BallView) {
    let LeadIntensities {
        velocity_intensity,
        intent_intensity,
    } = view.intensities;
    let aim = player_aim(view, player);
    let tip = velocity_tip(&aim);

    let text = format!("velocity × {velocity_intensity:.2}");
    let along_velocity = aim.origin.lerp(&tip, 0.6);
    labels.draw(painter, &text, along_velocity, aim.velocity, Ink::VELOCITY);

    let text = format!("intent × {intent_intensity:.2}");
    let along_intent = tip.lerp(&aim.target(), 0.8);
    // Reversing the direction makes this label prefer the other side of the line.
    labels.draw(painter, &text, along_intent, -aim.intent, Ink::INTENT);
}

/// Labels `enemy` with its kind and what it is doing. One that is doing nothing gets no label.
fn label_enemy(painter: &mut Painter, labels: &mut LabelLayout, enemy: &BallView) {
    let activity = if enemy.strike == Strike::WindingUp {
        "winding up".into()
    } else if let Some(action) = enemy.action {
        action.in_words()
    } else {
        return;
    };
    let text = format!("{} · {activity}", enemy.look.kind);
    let ink = Ink::from(enemy.look.colour).mix(Ink::WHITE, 0.5);
    // A label goes beside a line. A horizontal line puts it above or below the enemy.
    let horizontal = Vec2::x();
    labels.draw(painter, &text, enemy.pos, horizontal, ink);
}
