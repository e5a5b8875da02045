// What every shader uses. Shapes are signed distances: negative inside, and positive outside.

const TAU: f32 = 6.2831853;
// Turns a distance measured as x + y into a true one.
const SQRT_HALF: f32 = 0.707;
const WHITE: vec3<f32> = vec3(1.0);

// Converts an sRGB colour to linear light, with a cubic that is near enough to the true curve.
// Shading is done on sRGB values, which is how the palettes are written.
fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

// Signed distance to a rounded box centred on the origin.
fn box(p: vec2<f32>, half_size: vec2<f32>, corner_radius: f32) -> f32 {
    let q = abs(p) - half_size + corner_radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - corner_radius;
}

// Turns the signed `distance` to a shape into the signed distance to a line along the shape's edge.
fn outline(distance: f32, half_width: f32) -> f32 {
    return abs(distance) - half_width;
}

// How much of a pixel a shape covers, from 0 to 1, given the pixel's signed `distance` to its edge.
fn coverage(distance: f32, pixels_per_unit: f32) -> f32 {
    return saturate(0.5 - distance * pixels_per_unit);
}

// A pseudo-random number from 0 to 1, always the same for the same `p`. The factors are arbitrary.
fn noise(p: vec2<f32>) -> f32 {
    var q = fract(p.xyx * vec3(0.1031, 0.1137, 0.0973));
    q += dot(q, q.yzx + 31.7);
    return fract((q.x + q.y) * q.z);
}

// A triangle wave: it goes from 1 down to 0 and back, once for each unit of x.
fn zigzag(x: f32) -> f32 {
    return abs(fract(x) - 0.5) * 2.0;
}
