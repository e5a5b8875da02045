// Flat shapes. `a` is the shape, corner radius, stroke and blur; `b.z` is a dash's period or an arc's share.

const DASHES: i32 = 1;
const ARC: i32 = 2;
const STREAK: i32 = 3;
const ARROW: i32 = 4;

@fragment
fn fs_main(in: Pixel) -> @location(0) vec4<f32> {
    let p = in.local;
    var distance = box(p, in.half, in.a.y);
    distance = select(distance, abs(distance) - in.a.z * 0.5, in.a.z > 0.0);
    var opacity = in.colour.a;
    switch i32(in.a.x) {
        case DASHES: {
            distance = max(distance, (0.42 - zigzag((p.x + in.half.x) / in.b.z - 0.25)) * in.b.z * 0.5);
        }
        case ARC: {
            let turn = atan2(-p.x, p.y) / TAU + 0.5;
            distance = max(distance, (turn - in.b.z) * TAU * in.half.x);
        }
        case STREAK: {
            let along = saturate(p.x / in.half.x * 0.5 + 0.5);
            distance = max(distance, abs(p.y) - in.half.y * (0.3 + 0.7 * along));
            opacity *= along * along;
        }
        case ARROW: {
            distance = max(-p.x - in.half.x * 0.7, (abs(p.y) * 1.7 + p.x - in.half.x) * 0.507);
        }
        default: {}
    }
    let inside = cover(distance, 1.0 / max(in.a.w * 2.0, 1.0));
    return vec4(in.colour.rgb, opacity * select(inside, inside * inside * (3.0 - 2.0 * inside), in.a.w > 0.0));
}
