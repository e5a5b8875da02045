// What the shaders that draw one quad an instance share. The bindings are ggez's. Each shader
// declares its own `Instance`: ggez's colour and source rectangle, and then sixteen numbers in the
// place of ggez's transform, which `instance.rs` packs.

// Pixels by which a quad is larger than what it shows, for the soft edge.
const EDGE_MARGIN: f32 = 1.0;

struct Frame {
    projection: mat4x4<f32>,
    colour: vec4<f32>,
    scale: vec2<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(2) @binding(0) var<storage, read> instances: array<Instance>;

// Pixels from a quad's centre to one of its corners, with a margin for the soft edge. ggez gives
// `corner` as 0 or 1 on each axis.
fn corner_offset(corner: vec2<f32>, half_size: vec2<f32>) -> vec2<f32> {
    return (corner * 2.0 - 1.0) * (half_size + EDGE_MARGIN);
}

fn to_clip_space(pixel: vec2<f32>) -> vec4<f32> {
    return frame.projection * vec4(pixel, 0.0, 1.0);
}
