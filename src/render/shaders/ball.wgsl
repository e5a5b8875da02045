// A lit sphere whose markings turn with it. `a.x` is the marking and `a.y` the cracks; `b.z` is
// the trim colour as 0xRRGGBB and `b.w` how far it has flashed white; `c` is its rotation.

const STRIPE: i32 = 0;
const DOTS: i32 = 1;
const BANDS: i32 = 2;
const EYE: i32 = 3;
const SPIKES: i32 = 4;

const LIGHT: vec3<f32> = vec3(-0.42, -0.56, 0.714);
const HALFWAY: vec3<f32> = vec3(-0.227, -0.302, 0.926);

// Signed distance on the unit sphere to the part that takes the trim colour.
fn marking(kind: i32, p: vec3<f32>) -> f32 {
    let q = abs(p);
    let axis = max(q.x, max(q.y, q.z));
    switch kind {
        case STRIPE: { return min(q.x - 0.27, (0.965 - q.x) * 3.0); }
        case DOTS: { return min(0.968 - axis, 0.975 - (q.x + q.y + q.z) * 0.57735) * 4.0; }
        case BANDS: { return min(abs(q.x - 0.45), abs(q.y)) - 0.11; }
        case EYE: { return max((0.76 - q.z) * 1.5, (q.z - 0.935) * 3.0); }
        case SPIKES: { return min(q.x, min(q.y, q.z)) * 0.9 + (0.93 - axis) * 1.3; }
        default: { return p.x * p.y * p.z * 3.0; }
    }
}

// Signed distance to a jagged line round most of the sphere.
fn crack(p: vec3<f32>) -> f32 {
    let jag = zigzag(p.x * 2.3 + p.z * 1.1) * 0.22 + zigzag(p.z * 3.7 - p.x) * 0.1;
    return abs(p.y + jag - 0.2) - 0.055 * saturate(p.x + p.z + 1.2);
}

@fragment
fn fs_main(in: Pixel) -> @location(0) vec4<f32> {
    let flat = in.local / in.half;
    let normal = normalize(vec3(flat, sqrt(max(1.0 - dot(flat, flat), 0.0))));
    // The point of the ball's own surface that has turned to face this way.
    let p = normal + 2.0 * cross(-in.c.xyz, cross(-in.c.xyz, normal) + in.c.w * normal);
    let sharp = in.half.x * (0.35 + 0.65 * normal.z);

    let packed = u32(in.b.z);
    let trim = to_linear(vec3(f32(packed >> 16u), f32((packed >> 8u) & 255u), f32(packed & 255u)) / 255.0);
    var colour = mix(in.colour.rgb, trim, cover(marking(i32(in.a.x), p), sharp));
    let cracked = max(step(0.5, in.a.y) * cover(crack(p), sharp), step(1.5, in.a.y) * cover(crack(p.yzx), sharp));
    colour *= 1.0 - 0.97 * cracked;

    let lit = saturate(dot(normal, LIGHT) * 0.85 + 0.2);
    let rim = 1.0 - normal.z;
    colour *= vec3(0.075, 0.07, 0.13) + lit * lit * 0.98;
    colour += in.colour.rgb * rim * rim * rim * 0.3 * saturate(dot(flat, vec2(0.6, 0.8)));
    let shine = saturate(dot(normal, HALFWAY));
    colour += pow(shine, 70.0) * 0.85 + pow(shine, 9.0) * 0.05;
    return vec4(mix(colour, vec3(1.0), in.b.w), in.colour.a * cover(length(flat) - 1.0, in.half.x));
}
