// A lit sphere whose markings turn with it.

// `marking_code` in `instance.rs`.
const MARKING_STRIPE: i32 = 0;
const MARKING_DOTS: i32 = 1;
const MARKING_BANDS: i32 = 2;
const MARKING_EYE: i32 = 3;
const MARKING_SPIKES: i32 = 4;
const MARKING_CHECKS: i32 = 5;

// The direction to the light, and the one halfway between that and the eye.
const LIGHT: vec3<f32> = vec3(-0.42, -0.56, 0.714);
const HALFWAY: vec3<f32> = vec3(-0.227, -0.302, 0.926);
const AMBIENT: vec3<f32> = vec3(0.075, 0.07, 0.13);
// The side, away from the light, on which the floor throws some of it back.
const BOUNCE_SIDE: vec2<f32> = vec2(0.6, 0.8);
// The share of the colour that a crack takes away.
const CRACK_DARKNESS: f32 = 0.97;

// `BallInstance` in `instance.rs`, which says what each field means. Lengths are in pixels.
struct Instance {
    colour: vec4<f32>,
    unused_source: vec4<f32>,
    centre: vec2<f32>,
    radius: f32,
    flash: f32,
    marking: f32,
    // As 0xRRGGBB.
    trim: f32,
    cracks: f32,
    unused_number: f32,
    // A unit quaternion.
    rotation: vec4<f32>,
    unused: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // Pixels from the centre.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    @location(2) @interpolate(flat) radius: f32,
    @location(3) @interpolate(flat) flash: f32,
    @location(4) @interpolate(flat) marking: i32,
    @location(5) @interpolate(flat) trim: u32,
    @location(6) @interpolate(flat) cracks: u32,
    @location(7) @interpolate(flat) rotation: vec4<f32>,
}

// Places one corner of a ball's quad, and passes the ball's fields on.
@vertex
fn vs_main(@builtin(instance_index) index: u32, @location(0) corner: vec2<f32>) -> Fragment {
    let ball = instances[index];
    let local = corner_offset(corner, vec2(ball.radius));

    var out: Fragment;
    out.position = to_clip_space(ball.centre + local);
    out.local = local;
    out.colour = ball.colour;
    out.radius = ball.radius;
    out.flash = ball.flash;
    out.marking = i32(ball.marking);
    out.trim = u32(ball.trim);
    out.cracks = u32(ball.cracks);
    out.rotation = ball.rotation;
    return out;
}

// 0xRRGGBB as sRGB values from 0 to 1.
fn unpack_colour(rgb: u32) -> vec3<f32> {
    let bytes = vec3(rgb >> 16u, (rgb >> 8u) & 0xffu, rgb & 0xffu);
    return vec3<f32>(bytes) / 255.0;
}

// `v` turned by the inverse of the unit quaternion `rotation`.
fn unrotate(v: vec3<f32>, rotation: vec4<f32>) -> vec3<f32> {
    let axis = -rotation.xyz;
    return v + 2.0 * cross(axis, cross(axis, v) + rotation.w * v);
}

// Signed distance from `p`, a point on the unit sphere, to the ball's pattern (its marking). It is
// negative where the ball takes its second colour.
fn marking_distance(marking: i32, p: vec3<f32>) -> f32 {
    const INVERSE_SQRT_3: f32 = 0.57735;
    // Each marking but the checks is mirrored in all three planes.
    let q = abs(p);
    // Each is 1 at its poles: the ends of the three axes, and of the four diagonals.
    let near_axis = max(q.x, max(q.y, q.z));
    let near_diagonal = (q.x + q.y + q.z) * INVERSE_SQRT_3;
    switch marking {
        case MARKING_STRIPE: {
            let belt = q.x - 0.27;
            let caps = (0.965 - q.x) * 3.0;
            return min(belt, caps);
        }
        case MARKING_DOTS: {
            return min(0.968 - near_axis, 0.975 - near_diagonal) * 4.0;
        }
        case MARKING_BANDS: {
            return min(abs(q.x - 0.45), q.y) - 0.11;
        }
        case MARKING_EYE: {
            let iris = (0.76 - q.z) * 1.5;
            let outside_pupil = (q.z - 0.935) * 3.0;
            return max(iris, outside_pupil);
        }
        case MARKING_SPIKES: {
            let from_planes = min(q.x, min(q.y, q.z));
            return from_planes * 0.9 + (0.93 - near_axis) * 1.3;
        }
        case MARKING_CHECKS, default: {
            return p.x * p.y * p.z * 3.0;
        }
    }
}

// Signed distance from `p`, a point on the unit sphere, to a crack: a jagged line round most of it.
fn crack_distance(p: vec3<f32>) -> f32 {
    let jag = zigzag(p.x * 2.3 + p.z * 1.1) * 0.22 + zigzag(p.z * 3.7 - p.x) * 0.1;
    let half_width = 0.055 * saturate(p.x + p.z + 1.2);
    return outline(p.y + jag - 0.2, half_width);
}

// How much of the pixel at `p` on the unit sphere is covered by cracks, from 0 to 1. At most two
// show: the second is the first with its axes swapped.
fn crack_coverage(cracks: u32, p: vec3<f32>, pixels_per_unit: f32) -> f32 {
    var cracked = 0.0;
    if cracks >= 1u {
        cracked = coverage(crack_distance(p), pixels_per_unit);
    }
    if cracks >= 2u {
        cracked = max(cracked, coverage(crack_distance(p.yzx), pixels_per_unit));
    }
    return cracked;
}

// The unlit colour of the part of the ball that faces along `normal`.
fn surface_colour(in: Fragment, normal: vec3<f32>) -> vec3<f32> {
    let p = unrotate(normal, in.rotation);
    // The surface is foreshortened towards the rim.
    let pixels_per_unit = in.radius * (0.35 + 0.65 * normal.z);
    let trim = to_linear(unpack_colour(in.trim));
    let marked = coverage(marking_distance(in.marking, p), pixels_per_unit);
    let cracked = crack_coverage(in.cracks, p, pixels_per_unit);
    return mix(in.colour.rgb, trim, marked) * (1.0 - CRACK_DARKNESS * cracked);
}

// The brightness of the specular highlight: a small bright spot inside a broad faint one.
fn highlight(normal: vec3<f32>) -> f32 {
    let alignment = saturate(dot(normal, HALFWAY));
    return pow(alignment, 70.0) * 0.85 + pow(alignment, 9.0) * 0.05;
}

// The colour of one pixel of a ball: its surface under diffuse light, plus light bounced off the
// floor and a highlight, whitened by any hit flash.
@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let on_disc = in.local / in.radius;
    let height = sqrt(max(1.0 - dot(on_disc, on_disc), 0.0));
    let normal = normalize(vec3(on_disc, height));

    let diffuse = saturate(dot(normal, LIGHT) * 0.85 + 0.2);
    let rim = 1.0 - normal.z;
    let bounce = in.colour.rgb * rim * rim * rim * 0.3 * saturate(dot(on_disc, BOUNCE_SIDE));
    var colour = surface_colour(in, normal) * (AMBIENT + diffuse * diffuse * 0.98);
    colour += bounce;
    colour += highlight(normal);

    let inside = coverage(length(on_disc) - 1.0, in.radius);
    return vec4(mix(colour, WHITE, in.flash), in.colour.a * inside);
}
