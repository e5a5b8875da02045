//! The prediction overlay: the two vectors, and what each enemy makes of them.

use super::{Area, Camera, Ink, Painter, TextStyle};
use crate::ai::Aim;
use crate::grid::{Vec2, across, unit, vec2};
use crate::round::{BallView, View};
use crate::sim::{BallId, Strike};

/// With more enemies than this in view, only the nearest get their vectors...
const MOST_DRAWN: usize = 60;
/// ...and fewer still a label.
const MOST_LABELLED: usize = 6;

/// `route` gives the corners of an enemy's way to its goal, where they are known.
pub fn draw(
    painter: &mut Painter,
    camera: &Camera,
    view: &View,
    mut route: impl FnMut(BallId) -> Vec<Vec2>,
) {
    painter.layer();
    let mut pen = Pen {
        painter,
        camera,
        taken: Vec::new(),
    };
    let mut enemies: Vec<&BallView> = view
        .balls
        .iter()
        .filter(|ball| ball.seat.is_none())
        .collect();
    let distance = |ball: &BallView| {
        (ball.pos - ball.aim.map_or(camera.centre, |it| it.aim.origin)).norm_squared()
    };
    enemies.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    enemies.truncate(MOST_DRAWN);

    for ball in &enemies {
        let Some(seen) = ball.aim else { continue };
        let ink = Ink::from(ball.look.colour).mix(Ink::WHITE, 0.45);
        let corners = route(ball.id);
        pen.route(
            ball,
            if corners.is_empty() {
                std::slice::from_ref(&seen.goal)
            } else {
                &corners
            },
            ink,
        );
        pen.vectors(&seen.aim, [Ink::VELOCITY.mix(ink, 0.6), ink], 0.6, 0.34);
        if (seen.goal - seen.aim.target()).norm() > 0.1 {
            let (goal, size) = (camera.to_screen(seen.goal), pen.size(0.26));
            pen.painter.dashes(
                camera.to_screen(seen.aim.target()),
                goal,
                1.5,
                ink.faded(0.7),
            );
            pen.painter.slab(
                Area::around(goal, size + 4.0, size + 4.0),
                unit(vec2(1.0, 1.0)),
                2.0,
                Ink::PANEL,
            );
            pen.painter.slab(
                Area::around(goal, size, size),
                unit(vec2(1.0, 1.0)),
                1.0,
                ink,
            );
        }
    }
    let [velocity, intent] = view.intensities;
    let own = |ball: &BallView| Aim {
        origin: ball.pos,
        velocity: ball.vel * velocity,
        intent: ball.stick * intent,
    };
    for ball in view.players() {
        pen.vectors(&own(ball), [Ink::VELOCITY, Ink::INTENT], 1.0, 0.22);
    }

    pen.painter.layer();
    for ball in view.players().chain(enemies.iter().copied()) {
        pen.keep_clear(ball.pos, ball.radius * 1.2);
    }
    if let Some(aim) = view.players().next().map(own) {
        let knee = aim.origin + aim.velocity;
        pen.label(
            &format!("velocity × {velocity:.2}"),
            aim.origin.lerp(&knee, 0.6),
            aim.velocity,
            Ink::VELOCITY,
        );
        pen.label(
            &format!("intent × {intent:.2}"),
            knee.lerp(&aim.target(), 0.8),
            -aim.intent,
            Ink::INTENT,
        );
    }
    for ball in enemies.iter().take(MOST_LABELLED) {
        let doing = if ball.strike == Strike::WindingUp {
            "winding up".into()
        } else {
            ball.doing.replace('_', " ")
        };
        let ink = Ink::from(ball.look.colour).mix(Ink::WHITE, 0.5);
        pen.label(
            &format!("{} · {doing}", ball.look.kind),
            ball.pos,
            Vec2::x(),
            ink,
        );
    }
}

/// Draws the dashed way from a ball through `corners`.
pub fn draw_route(painter: &mut Painter, camera: &Camera, ball: &BallView, corners: &[Vec2]) {
    Pen {
        painter,
        camera,
        taken: Vec::new(),
    }
    .route(ball, corners, Ink::WHITE);
}

struct Pen<'a, 'b> {
    painter: &'a mut Painter<'b>,
    camera: &'a Camera,
    /// Parts of the screen that a label should not cover.
    taken: Vec<Area>,
}

impl Pen<'_, '_> {
    /// `tiles` in points, but never too small to see.
    fn size(&self, tiles: f32) -> f32 {
        tiles * self.camera.zoom.clamp(30.0, 56.0)
    }

    fn route(&mut self, ball: &BallView, corners: &[Vec2], ink: Ink) {
        let mut from = ball.pos
            + corners
                .first()
                .map_or(Vec2::zeros(), |next| unit(next - ball.pos) * ball.radius);
        for &to in corners {
            let ends = [from, to].map(|end| self.camera.to_screen(end));
            self.painter
                .line(ends[0], ends[1], 4.0, Ink::PANEL.faded(0.4));
            self.painter.dashes(ends[0], ends[1], 2.0, ink);
            from = to;
        }
    }

    /// A line to a ring at the end of the velocity vector, and one from there to the target's ring.
    fn vectors(&mut self, aim: &Aim, inks: [Ink; 2], weight: f32, ring: f32) {
        let [origin, knee, target] =
            [aim.origin, aim.origin + aim.velocity, aim.target()].map(|p| self.camera.to_screen(p));
        let (width, ring) = (self.size(0.075) * weight, self.size(ring));
        // A dark casing first, so that the lines show on any paint.
        for (extra, inks) in [(3.0, [Ink::PANEL; 2]), (0.0, inks)] {
            self.painter.line(origin, knee, width + extra, inks[0]);
            self.painter.line(knee, target, width + extra, inks[1]);
            self.painter
                .ring(knee, ring * 0.8, width * 0.75 + extra, inks[0]);
            self.painter
                .ring(target, ring * 1.15, width * 0.75 + extra, inks[1]);
        }
        self.keep_clear(aim.origin + aim.velocity, 0.25);
        self.keep_clear(aim.target(), 0.3);
    }

    fn keep_clear(&mut self, point: Vec2, radius: f32) {
        let size = 2.0 * radius * self.camera.zoom;
        self.taken
            .push(Area::around(self.camera.to_screen(point), size, size));
    }

    /// Puts a label near `point`, to one side of the line `along` if there is room.
    fn label(&mut self, text: &str, point: Vec2, along: Vec2, ink: Ink) {
        let (at, style) = (
            self.camera.to_screen(point),
            TextStyle::bold(16.0, ink).centred(),
        );
        if !self.painter.screen.contains(at) {
            return;
        }
        let (size, gap) = (
            vec2(self.painter.width(text, style) + 16.0, 24.0),
            self.camera.zoom * 0.55,
        );
        let side = across(along.try_normalize(0.2).unwrap_or(Vec2::x()));
        let place = |(way, far): (Vec2, f32)| {
            let centre = at + way * gap * far + way.component_mul(&size) / 2.0 / way.amax();
            Area::around(
                self.camera
                    .frame
                    .inset(size.x / 2.0, size.y / 2.0)
                    .clamp(centre),
                size.x,
                size.y,
            )
        };
        let ways = [side, -side, across(side), -across(side)];
        let mut places = [1.0, 2.2]
            .into_iter()
            .flat_map(|far| ways.map(|way| (way, far)))
            .map(place);
        let area = places
            .find(|area| !self.taken.iter().any(|taken| taken.overlaps(*area)))
            .unwrap_or(place((side, 1.0)));
        self.painter.rect(area, 7.0, Ink::PANEL.faded(0.93));
        self.painter.text(text, area.centre(), style);
        self.taken.push(area);
    }
}
