const TAU: f32 = 6.2831853;

// Shading is done on sRGB values, which is how the palettes are written.
fn to_linear(c: vec3<f32>) -> vec3<f32> {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// Signed distance to a rounded box centred on the origin.
fn box(p: vec2<f32>, half: vec2<f32>, radius: f32) -> f32 {
    let q = abs(p) - half + radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - radius;
}

// How much of a pixel lies inside a shape, given its distance and `sharp`, the pixels to a unit.
fn cover(distance: f32, sharp: f32) -> f32 {
    return saturate(0.5 - distance * sharp);
}

// From 0 to 1, with no pattern.
fn noise(p: vec2<f32>) -> f32 {
    var q = fract(p.xyx * vec3(0.1031, 0.1137, 0.0973));
    q += dot(q, q.yzx + 31.7);
    return fract((q.x + q.y) * q.z);
}

// From 0 up to 1 and back, once for each unit of x.
fn zigzag(x: f32) -> f32 {
    return abs(fract(x) - 0.5) * 2.0;
}
