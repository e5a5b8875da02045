//! Balls: lit spheres that roll, and the marks that tell what each is about to do.

use nalgebra::{UnitQuaternion, Vector3};

use super::painter::Instance;
use super::{Area, Camera, Ink, Painter};
use crate::grid::{Cell, Vec2, unit, vec2};
use crate::level::Side;
use crate::round::BallView;
use crate::sim::Strike;
use crate::tuning::Look;

/// One ball, ready to draw.
#[derive(Clone, Copy)]
pub struct Sphere<'a> {
    pub look: &'a Look,
    /// In points.
    pub centre: Vec2,
    pub radius: f32,
    pub spin: UnitQuaternion<f32>,
    pub cracks: u32,
    /// From 0 to 1: how far it has flashed white.
    pub flash: f32,
    pub opacity: f32,
}

impl<'a> Sphere<'a> {
    /// At rest, turned so that its marking shows.
    pub fn new(look: &'a Look, centre: Vec2, radius: f32) -> Sphere<'a> {
        Sphere {
            look,
            centre,
            radius,
            spin: Sphere::at_rest(),
            cracks: 0,
            flash: 0.0,
            opacity: 1.0,
        }
    }

    pub fn at_rest() -> UnitQuaternion<f32> {
        UnitQuaternion::from_euler_angles(-0.35, 0.3, 0.5)
    }

    /// `spin` after rolling `by`, measured in the ball's own radius.
    pub fn rolled(spin: UnitQuaternion<f32>, by: Vec2) -> UnitQuaternion<f32> {
        let mut spin = UnitQuaternion::from_scaled_axis(Vector3::new(-by.y, by.x, 0.0)) * spin;
        spin.renormalize_fast();
        spin
    }

    pub fn draw(self, painter: &mut Painter) {
        let (centre, radius) = (self.centre * painter.scale, self.radius * painter.scale);
        let data = [
            [centre.x, centre.y, radius, radius],
            [self.look.marking as u8 as f32, self.cracks as f32, 0.0, 0.0],
            [1.0, 0.0, self.look.trim.0 as f32, self.flash],
            self.spin.coords.into(),
        ];
        painter.top().balls.push(Instance {
            ink: Ink::from(self.look.colour).faded(self.opacity),
            data,
        });
    }

    pub fn draw_on_floor(self, painter: &mut Painter) {
        let (centre, radius) = (self.centre + vec2(0.2, 0.38) * self.radius, self.radius);
        painter.glow(
            centre,
            radius * 0.95,
            radius * 0.4,
            Ink::BLACK.faded(0.72 * self.opacity),
        );
        self.draw(painter);
    }
}

/// What lies on the floor under a ball: its wake, and any warning that it gives.
pub fn draw_marks(painter: &mut Painter, camera: &Camera, ball: &BallView, paint: Ink) {
    let (centre, zoom) = (camera.to_screen(ball.pos), camera.zoom);
    let (radius, own) = (ball.radius * zoom, Ink::from(ball.look.colour));
    let striking = ball.strike == Strike::Striking;
    let pace = (ball.vel.norm() - 3.0) / 9.0;
    if pace > 0.0 {
        let ink = if ball.seat.is_some() {
            paint.mix(Ink::WHITE, 0.7)
        } else {
            own
        };
        let tail = camera.to_screen(ball.pos - ball.vel.cap_magnitude(16.0) * 0.2);
        painter.streak(
            tail,
            centre,
            radius * 1.8,
            ink.faded(if striking { 0.9 } else { pace * 0.6 }),
        );
    }

    // A ball on its own paint would otherwise be lost in it.
    painter.disc(
        centre,
        radius + zoom * 0.07,
        Ink::PANEL.faded(f32::from(ball.side != Side::Wild)),
    );
    let [reach, degrees] = ball.cone;
    if reach > 0.0 {
        let ink = if ball.aim.is_some() {
            Ink::BAD.faded(0.1)
        } else {
            Ink::WHITE.faded(0.035)
        };
        painter.fan(
            centre,
            reach * zoom,
            unit(ball.facing),
            degrees.to_radians(),
            ink,
        );
    } else if ball.facing != Vec2::zeros() {
        painter.arrow(
            centre + unit(ball.facing) * radius * 1.85,
            unit(ball.facing),
            zoom * 0.27,
            own.mix(Ink::WHITE, 0.6),
        );
    }
    if ball.anchored {
        painter.outline(
            Area::around(centre, radius * 3.0, radius * 3.0),
            radius * 0.4,
            zoom * 0.12,
            Ink::WHITE,
        );
    }

    match ball.strike {
        Strike::WindingUp => {
            painter.glow(
                centre,
                radius * (1.2 + ball.progress * 0.5),
                radius * 0.6,
                Ink::BAD.faded(0.5),
            );
            painter.ring(
                centre,
                radius * (3.0 - 1.7 * ball.progress),
                zoom * 0.06,
                Ink::BAD.faded(0.3 + ball.progress),
            );
        }
        Strike::Striking => {
            let ink = if ball.seat.is_some() {
                Ink::WHITE
            } else {
                Ink::BAD
            };
            painter.glow(centre, radius * 1.35, radius * 0.45, ink.faded(0.6));
        }
        // A player's ring fills as the dash comes back, and stays while it is ready.
        Strike::Recovering if ball.seat.is_some() => {
            painter.arc(
                centre,
                radius * 1.3,
                zoom * 0.05,
                ball.progress,
                Ink::WHITE.faded(0.3),
            );
        }
        Strike::Ready if ball.seat.is_some() => {
            painter.ring(centre, radius * 1.3, zoom * 0.09, Ink::BLACK.faded(0.45));
            painter.ring(centre, radius * 1.3, zoom * 0.045, Ink::WHITE.faded(0.9));
        }
        // An enemy's fills as it comes into range: when the ring closes, it strikes.
        Strike::Ready if ball.progress > 0.0 => {
            painter.arc(centre, radius * 1.35, zoom * 0.08, ball.progress, Ink::BAD);
        }
        _ => {}
    }

    if let Some(locked) = ball.aim.filter(|aim| aim.locked) {
        let target = camera.to_screen(locked.aim.target());
        let closing = if striking { 0.0 } else { 1.0 - ball.progress };
        let size = zoom * (0.36 + 0.25 * closing);
        painter.streak(target, centre, radius * 1.5, Ink::BAD.faded(0.4));
        painter.disc(target, size, Ink::hex(0x30000c).faded(0.6));
        painter.ring(target, size, zoom * 0.07, Ink::BAD);
        for corner in &Cell::AROUND[4..] {
            let way = unit(corner.corner());
            painter.line(
                target + way * size * 0.35,
                target + way * size * 1.3,
                zoom * 0.07,
                Ink::BAD,
            );
        }
    }
}
