//! Positions and directions, measured in tiles.

pub type Vec2 = nalgebra::Vector2<f32>;

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// From a tile's centre to its edge.
pub const HALF_TILE: f32 = 0.5;

pub const ZERO: Vec2 = vec2(0.0, 0.0);

/// `vector` scaled to length 1, or zero if it is too short to have a direction.
pub fn unit(vector: Vec2) -> Vec2 {
    /// A vector no longer than this has no direction worth trusting.
    const NEGLIGIBLE_LENGTH: f32 = 1e-6;
    vector.try_normalize(NEGLIGIBLE_LENGTH).unwrap_or(ZERO)
}

/// `vector` turned 90° clockwise on screen.
pub fn perpendicular(vector: Vec2) -> Vec2 {
    vec2(-vector.y, vector.x)
}

/// The unit vector at `angle` radians, bit for bit the same on every platform.
pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    vec2(cos, sin)
}

/// `vector` turned by the angle of `by`, and scaled by its length, which is usually 1.
pub fn rotated(vector: Vec2, by: Vec2) -> Vec2 {
    vector * by.x + perpendicular(vector) * by.y
}
