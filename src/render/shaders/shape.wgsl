// Flat shapes. Each is cut from a rounded box, apart from the arrow.

// `ShapeKind` in `instance.rs`.
const SHAPE_BOX: i32 = 0;
const SHAPE_DASHES: i32 = 1;
const SHAPE_ARC: i32 = 2;
const SHAPE_STREAK: i32 = 3;
const SHAPE_ARROW: i32 = 4;

// `ShapeInstance` in `instance.rs`, which says what each field means. Lengths are in pixels.
struct Instance {
    colour: vec4<f32>,
    unused_source: vec4<f32>,
    centre: vec2<f32>,
    half_size: vec2<f32>,
    kind: f32,
    corner_radius: f32,
    stroke: f32,
    blur: f32,
    axis: vec2<f32>,
    dash_period: f32,
    arc_share: f32,
    unused: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // Pixels from the centre, along the shape's own axes.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    @location(2) @interpolate(flat) half_size: vec2<f32>,
    @location(3) @interpolate(flat) kind: i32,
    @location(4) @interpolate(flat) corner_radius: f32,
    @location(5) @interpolate(flat) stroke: f32,
    @location(6) @interpolate(flat) blur: f32,
    @location(7) @interpolate(flat) dash_period: f32,
    @location(8) @interpolate(flat) arc_share: f32,
}

// Places one corner of a shape's quad, turned to the shape's axis and enlarged to hold its outline
// and blur, and passes the shape's fields on.
@vertex
fn vs_main(@builtin(instance_index) index: u32, @location(0) corner: vec2<f32>) -> Fragment {
    let shape = instances[index];
    let local = corner_offset(corner, shape.half_size + shape.stroke + shape.blur);
    let across = vec2(-shape.axis.y, shape.axis.x);

    var out: Fragment;
    out.position = to_clip_space(shape.centre + shape.axis * local.x + across * local.y);
    out.local = local;
    out.colour = shape.colour;
    out.half_size = shape.half_size;
    out.kind = i32(shape.kind);
    out.corner_radius = shape.corner_radius;
    out.stroke = shape.stroke;
    out.blur = shape.blur;
    out.dash_period = shape.dash_period;
    out.arc_share = shape.arc_share;
    return out;
}

// Signed distance to the dashes of a dashed line, measured along it: negative in a dash, and
// positive in a gap. The first dash begins near the line's start.
fn dash_bands(in: Fragment) -> f32 {
    // The share of each period that is left empty.
    const GAP: f32 = 0.42;
    let periods = (in.local.x + in.half_size.x) / in.dash_period;
    return (GAP - zigzag(periods - 0.25)) * in.dash_period * 0.5;
}

// Signed distance, along the rim, to a pie slice that covers `arc_share` of a turn, clockwise from
// the top. It cuts an arc out of a ring or a disc.
fn wedge(in: Fragment) -> f32 {
    let turn = atan2(-in.local.x, in.local.y) / TAU + 0.5;
    return (turn - in.arc_share) * TAU * in.half_size.x;
}

// Signed distance to a triangle that points along x.
fn arrow(p: vec2<f32>, half_size: f32) -> f32 {
    // Its sides run back this far for each unit outwards.
    const SLOPE: f32 = 1.7;
    // 1 / sqrt(1 + SLOPE²), which makes the distance to a side a true one.
    const NORMALISE: f32 = 0.507;
    let back = -p.x - half_size * 0.7;
    let sides = (abs(p.y) * SLOPE + p.x - half_size) * NORMALISE;
    return max(back, sides);
}

// Like `coverage`, but easing out over `blur` pixels on each side of the edge.
fn blurred_coverage(distance: f32, blur: f32) -> f32 {
    let inside = coverage(distance, 1.0 / max(blur * 2.0, 1.0));
    if blur > 0.0 {
        return inside * inside * (3.0 - 2.0 * inside);
    }
    return inside;
}

// The colour of one pixel of a shape: it finds the signed distance to the shape's edge, and turns
// that into opacity.
@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    // A streak's width at its tail, and what it gains by its head, as shares of its full width.
    const TAIL_WIDTH: f32 = 0.3;
    const WIDENING: f32 = 0.7;

    var distance = box(in.local, in.half_size, in.corner_radius);
    if in.stroke > 0.0 {
        distance = outline(distance, in.stroke * 0.5);
    }
    var opacity = in.colour.a;
    switch in.kind {
        case SHAPE_DASHES: {
            distance = max(distance, dash_bands(in));
        }
        case SHAPE_ARC: {
            distance = max(distance, wedge(in));
        }
        case SHAPE_STREAK: {
            // From 0 at the tail to 1 at the head.
            let along = saturate(in.local.x / in.half_size.x * 0.5 + 0.5);
            let half_width = in.half_size.y * (TAIL_WIDTH + WIDENING * along);
            distance = max(distance, abs(in.local.y) - half_width);
            opacity *= along * along;
        }
        case SHAPE_ARROW: {
            distance = arrow(in.local, in.half_size.x);
        }
        case SHAPE_BOX, default: {}
    }
    return vec4(in.colour.rgb, opacity * blurred_coverage(distance, in.blur));
}
