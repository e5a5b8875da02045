//! The window's icon: a ball over four tiles. Its lengths are those of `packaging/rolly.svg`.

use ggez::winit::window::Icon;

use crate::grid::{Vec2, vec2};
use crate::render::Ink;

/// Pixels across and down.
const SIDE: u32 = 128;
const GROUND: Ink = Ink::hex(0x181336);
const BARE_TILE: Ink = Ink::hex(0x434b7c);
const BALL: Ink = Ink::hex(0xf6f4ff);
const STRIPE: Ink = Ink::hex(0xff9d1c);

/// The middle of each tile, and its colour.
const TILES: [(Vec2, Ink); 4] = [
    (vec2(36.5, 36.5), Ink::ACCENT),
    (vec2(91.5, 36.5), BARE_TILE),
    (vec2(36.5, 91.5), Ink::ACCENT),
    (vec2(91.5, 91.5), Ink::ACCENT),
];
const BALL_CENTRE: Vec2 = vec2(64.0, 62.0);
const BALL_RADIUS: f32 = 36.0;

pub fn draw() -> Option<Icon> {
    let mut bytes = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let middle_of_pixel = vec2(x as f32 + 0.5, y as f32 + 0.5);
            let channels = ink_at(middle_of_pixel).rgba();
            bytes.extend(channels.map(|share| (share * f32::from(u8::MAX)).round() as u8));
        }
    }
    Icon::from_rgba(bytes, SIDE, SIDE).ok()
}

fn ink_at(point: Vec2) -> Ink {
    let mut ink = GROUND;
    for (centre, tile) in TILES {
        ink = ink.mix(tile, square_cover(point - centre, 24.5, 7.0));
    }
    let shadow_centre = BALL_CENTRE + vec2(6.0, 10.0);
    ink = ink.mix(GROUND, 0.5 * ball_cover(point - shadow_centre));
    ink = ink.mix(ball_ink_at(point), ball_cover(point - BALL_CENTRE));

    let half_side = SIDE as f32 / 2.0;
    ink.with_opacity(square_cover(point.add_scalar(-half_side), half_side, 26.0))
}

/// The ball's surface: a curved stripe, and shade that deepens away from the light.
fn ball_ink_at(point: Vec2) -> Ink {
    /// The stripe is part of a ring.
    const RING_CENTRE: Vec2 = vec2(2.0, 98.0);
    const RING_RADIUS: f32 = 82.0;
    const HALF_STRIPE: f32 = 8.0;
    const HIGHLIGHT: Vec2 = vec2(54.0, 48.0);

    let off_ring = ((point - RING_CENTRE).norm() - RING_RADIUS).abs();
    let from_light = (point - HIGHLIGHT).norm() / (2.0 * BALL_RADIUS);
    BALL.mix(STRIPE, cover(off_ring - HALF_STRIPE))
        .mix(GROUND, from_light * from_light)
}

/// How much of the pixel at `offset` from a rounded square's middle the square covers.
fn square_cover(offset: Vec2, half_side: f32, corner_radius: f32) -> f32 {
    let past_inner_square = offset.map(|along| (along.abs() - half_side + corner_radius).max(0.0));
    cover(past_inner_square.norm() - corner_radius)
}

fn ball_cover(offset: Vec2) -> f32 {
    cover(offset.norm() - BALL_RADIUS)
}

/// How much of a pixel a shape covers, if the pixel's middle lies `distance` outside its edge.
fn cover(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}
