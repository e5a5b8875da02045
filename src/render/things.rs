//! What lies on the board besides balls and tiles.

use super::{Area, Camera, Ink, Painter, Type};
use crate::grid::{unit, vec2};
use crate::round::{Thing, View};
use crate::sim::Sort;

/// `time` is in seconds, for whatever bobs or turns.
pub fn draw(painter: &mut Painter, camera: &Camera, things: &[Thing], time: f32) {
    for thing in things {
        match *thing {
            Thing::Loot { sort: Sort::Gem, pos, value } => {
                // A better gem is bigger, as well as another colour.
                let (size, ink) = match value {
                    ..25.0 => (0.36, Ink::hex(0xffffff)),
                    ..50.0 => (0.48, Ink::hex(0xffe45c)),
                    _ => (0.62, Ink::hex(0xff6ec7)),
                };
                let (ground, size, tilt) = (camera.to_screen(pos), size * camera.zoom, unit(vec2(1.0, 1.0)));
                let centre = ground - vec2(0.0, (0.12 + 0.06 * (time * 4.0 + pos.x).sin()) * camera.zoom);
                painter.glow(ground + vec2(0.0, size * 0.3), size * 0.6, size * 0.3, Ink::BLACK.faded(0.6));
                painter.slab(Area::around(centre, size + 5.0, size + 5.0), tilt, size * 0.2, Ink::PANEL);
                painter.slab(Area::around(centre, size, size), tilt, size * 0.12, ink.mix(Ink::PANEL, 0.25));
                painter.slab(
                    Area::around(centre - vec2(0.0, size * 0.2), size * 0.62, size * 0.62),
                    tilt,
                    size * 0.08,
                    ink,
                );
            }
        }
    }
}

/// Names over the balls that have one, so that everyone can find their own.
pub fn label(painter: &mut Painter, camera: &Camera, view: &View) {
    for ball in view.balls.iter().filter(|ball| !ball.look.name.is_empty()) {
        let style = Type::bold(14.0, Ink::from(ball.look.colour).mix(Ink::WHITE, 0.45)).centred();
        let at = camera.to_screen(ball.pos) - vec2(0.0, ball.radius * camera.zoom * 1.3 + 13.0);
        let tag = Area::around(at, painter.width(&ball.look.name, style) + 12.0, 18.0);
        painter.rect(tag, 9.0, Ink::PANEL.faded(if ball.seat.is_some() { 0.97 } else { 0.8 }));
        painter.text(&ball.look.name, at, style);
    }
}
