//! What lies on the floor under a ball: its wake, and the marks that tell what it is about to do.

use super::{Area, Camera, Ink, Painter};
use crate::grid::{Vec2, unit, vec2};
use crate::level::Side;
use crate::round::BallView;
use crate::sim::Strike;
use crate::tuning::Cone;

/// The size of the ring that shows a player's dash, in radii of the ball.
pub const DASH_RING: f32 = 1.3;

/// The directions of a crosshair's four strokes.
const DIAGONALS: [Vec2; 4] = [
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
];

/// Draws what lies on the floor under `ball`: its trail, the way it faces, and the state of its
/// dash or attack. `paint` is the colour of the ball's side.
pub fn draw(painter: &mut Painter, camera: &Camera, ball: &BallView, paint: Ink) {
    let marks = Marks {
        ball,
        camera,
        centre: camera.to_screen(ball.pos),
        radius: ball.radius * camera.zoom,
    };
    marks.draw_wake(painter, paint);
    let leaves_paint = ball.side != Side::Wild;
    if leaves_paint {
        marks.draw_dark_rim(painter);
    }
    marks.draw_facing(painter);
    if ball.anchored {
        marks.draw_anchor(painter);
    }
    if marks.ball.is_player() {
        marks.draw_dash(painter);
    } else {
        marks.draw_attack(painter);
    }
    if let Some(aiming) = ball.aim
        && aiming.locked
    {
        marks.draw_crosshair(painter, aiming.aim.target());
    }
}

/// A ball, and where it is on the screen.
struct Marks<'a> {
    ball: &'a BallView,
    camera: &'a Camera,
    /// In points.
    centre: Vec2,
    /// In points.
    radius: f32,
}

impl Marks<'_> {
    /// Whether the ball is in the middle of a dash or an attack.
    fn is_striking(&self) -> bool {
        self.ball.strike == Strike::Striking
    }

    /// Converts a length on the board to one on the screen.
    fn to_points(&self, tiles: f32) -> f32 {
        tiles * self.camera.zoom
    }

    /// Draws a trail behind a fast ball, longer and stronger the faster it goes, and nearly solid
    /// in a dash or an attack. A player's trail is a pale `paint`, and any other ball's is its own
    /// colour.
    fn draw_wake(&self, painter: &mut Painter, paint: Ink) {
        /// Tiles a second above which a ball leaves a wake.
        const WAKE_MIN_SPEED: f32 = 3.0;
        /// Tiles a second above that for each unit of strength. Strength has no upper limit.
        const WAKE_SPEED_RANGE: f32 = 9.0;
        /// Tiles a second beyond which the wake grows no longer.
        const WAKE_MAX_SPEED: f32 = 16.0;
        /// Seconds of travel that the wake covers.
        const WAKE_SECONDS: f32 = 0.2;
        const WAKE_WIDTH_IN_RADII: f32 = 1.8;

        let ball = self.ball;
        let strength = (ball.vel.norm() - WAKE_MIN_SPEED) / WAKE_SPEED_RANGE;
        if strength <= 0.0 {
            return;
        }
        let ink = if self.ball.is_player() {
            paint.mix(Ink::WHITE, 0.7)
        } else {
            Ink::from(ball.look.colour)
        };
        let opacity = if self.is_striking() {
            0.9
        } else {
            strength * 0.6
        };
        let tail = ball.pos - ball.vel.cap_magnitude(WAKE_MAX_SPEED) * WAKE_SECONDS;
        let tail = self.camera.to_screen(tail);
        painter.streak(
            tail,
            self.centre,
            self.radius * WAKE_WIDTH_IN_RADII,
            ink.with_opacity(opacity),
        );
    }

    /// Draws a dark rim round the ball, so that it stands out on paint of its own colour.
    fn draw_dark_rim(&self, painter: &mut Painter) {
        painter.disc(self.centre, self.radius + self.to_points(0.07), Ink::PANEL);
    }

    /// Shows which way the ball faces: as its vision cone if it has one, or else as an arrow.
    fn draw_facing(&self, painter: &mut Painter) {
        let Some(facing) = self.ball.facing else {
            return;
        };
        match self.ball.cone {
            Some(cone) => self.draw_vision_cone(painter, unit(facing), cone),
            None => self.draw_aim_arrow(painter, unit(facing)),
        }
    }

    /// Draws the cone that the ball can see in: faint white, or red once it has a target.
    fn draw_vision_cone(&self, painter: &mut Painter, direction: Vec2, cone: Cone) {
        let ink = if self.ball.aim.is_some() {
            Ink::BAD.with_opacity(0.1)
        } else {
            Ink::WHITE.with_opacity(0.035)
        };
        let angle = cone.degrees.to_radians();
        painter.fan(
            self.centre,
            self.to_points(cone.range),
            direction,
            angle,
            ink,
        );
    }

    /// Draws a small, pale arrow just outside the ball, along the unit vector `direction`.
    fn draw_aim_arrow(&self, painter: &mut Painter, direction: Vec2) {
        let at = self.centre + direction * self.radius * 1.85;
        let ink = Ink::from(self.ball.look.colour).mix(Ink::WHITE, 0.6);
        painter.arrow(at, direction, self.to_points(0.27), ink);
    }

    /// Draws a square round the ball, to show that it has anchored itself in place.
    fn draw_anchor(&self, painter: &mut Painter) {
        let area = Area::square(self.centre, self.radius * 3.0);
        painter.outline(area, self.radius * 0.4, self.to_points(0.12), Ink::WHITE);
    }

    /// Shows the state of a player's dash. A ring round the ball fills as the dash recharges, and
    /// stays whole while it is ready.
    fn draw_dash(&self, painter: &mut Painter) {
        let centre = self.centre;
        let radius = self.radius * DASH_RING;
        match self.ball.strike {
            Strike::Ready => {
                // A wider, dark ring under the white one outlines it.
                painter.ring(
                    centre,
                    radius,
                    self.to_points(0.09),
                    Ink::BLACK.with_opacity(0.45),
                );
                painter.ring(
                    centre,
                    radius,
                    self.to_points(0.045),
                    Ink::WHITE.with_opacity(0.9),
                );
            }
            Strike::WindingUp => self.draw_windup(painter),
            Strike::Striking => self.draw_strike_glow(painter, Ink::WHITE),
            Strike::Recovering => {
                let ink = Ink::WHITE.with_opacity(0.3);
                painter.arc(
                    centre,
                    radius,
                    self.to_points(0.05),
                    self.ball.progress,
                    ink,
                );
            }
        }
    }

    /// Shows the state of an enemy's attack. A red ring fills as the enemy gets nearer to
    /// attacking, and then gives way to the wind-up and the glow of the strike.
    fn draw_attack(&self, painter: &mut Painter) {
        let progress = self.ball.progress;
        match self.ball.strike {
            Strike::Ready if progress > 0.0 => {
                let radius = self.radius * 1.35;
                painter.arc(
                    self.centre,
                    radius,
                    self.to_points(0.08),
                    progress,
                    Ink::BAD,
                );
            }
            Strike::WindingUp => self.draw_windup(painter),
            Strike::Striking => self.draw_strike_glow(painter, Ink::BAD),
            Strike::Ready | Strike::Recovering => {}
        }
    }

    /// Warns of a coming dash or attack with a red glow that swells inside a ring that closes in.
    fn draw_windup(&self, painter: &mut Painter) {
        // As this goes from 0 to 1, the glow grows from 1.2 to 1.7 radii of the ball, and the ring
        // shrinks from 3 to 1.3.
        let progress = self.ball.progress;
        let glow_radius = self.radius * (1.2 + progress * 0.5);
        painter.glow(
            self.centre,
            glow_radius,
            self.radius * 0.6,
            Ink::BAD.with_opacity(0.5),
        );

        let ring_radius = self.radius * (3.0 - 1.7 * progress);
        let ring_ink = Ink::BAD.with_opacity(0.3 + progress);
        painter.ring(self.centre, ring_radius, self.to_points(0.06), ring_ink);
    }

    /// Draws the halo of a ball that is in the middle of a dash or an attack.
    fn draw_strike_glow(&self, painter: &mut Painter, ink: Ink) {
        let blur = self.radius * 0.45;
        painter.glow(self.centre, self.radius * 1.35, blur, ink.with_opacity(0.6));
    }

    /// Draws a crosshair at `target`, the board position that the ball's attack is locked on to,
    /// with a streak from the ball. The crosshair tightens as the attack nears.
    fn draw_crosshair(&self, painter: &mut Painter, target: Vec2) {
        let target = self.camera.to_screen(target);
        let looseness = if self.is_striking() {
            0.0
        } else {
            1.0 - self.ball.progress
        };
        let radius = self.to_points(0.36 + 0.25 * looseness);
        let width = self.to_points(0.07);
        painter.streak(
            target,
            self.centre,
            self.radius * 1.5,
            Ink::BAD.with_opacity(0.4),
        );
        painter.disc(target, radius, Ink::hex(0x30000c).with_opacity(0.6));
        painter.ring(target, radius, width, Ink::BAD);
        for diagonal in DIAGONALS {
            let spoke = unit(diagonal) * radius;
            // Each stroke starts clear of the middle, and ends just outside the ring.
            painter.line(target + spoke * 0.35, target + spoke * 1.3, width, Ink::BAD);
        }
    }
}
