// The look of each kind of tile.

const VOID: u32 = 0u;
const WALL: u32 = 1u;
const FLOOR: u32 = 2u;
const ICE: u32 = 4u;
const TAR: u32 = 5u;
const CONVEYOR: u32 = 6u;
const BUMPER: u32 = 7u;
const CRUMBLE: u32 = 8u;
const TELEPORTER: u32 = 9u;
const GATE: u32 = 10u;
const NEST: u32 = 11u;
const PORTAL: u32 = 12u;
const DOOR: u32 = 13u;
const WELL: u32 = 14u;

// Bits of `Tile.walls`.
const EAST: u32 = 0u;
const SOUTH: u32 = 1u;
const WEST: u32 = 2u;
const NORTH: u32 = 3u;
const NORTH_WEST: u32 = 6u;

struct Tile {
    kind: u32,
    // A conveyor's direction, a teleporter's pair, or how far a crumbling tile has gone.
    variant: u32,
    // Three bits for the coat, three for the coat before, and one for a flicker.
    paint: u32,
    walls: u32,
    // From 1 as the tile changes down to 0.
    fresh: f32,
    // The position within the tile, and the tile's own.
    f: vec2<f32>,
    cell: vec2<f32>,
    // Pixels to a tile.
    sharp: f32,
    time: f32,
}

fn bit(bits: u32, index: u32) -> f32 {
    return f32((bits >> index) & 1u);
}

fn wall(tile: Tile, behind: vec3<f32>) -> vec3<f32> {
    const HEIGHT: f32 = 0.23;
    const ROUND: f32 = 0.17;
    // Tiles to each open side; a side that joins another wall is far away.
    let f = tile.f;
    let side = min(f.x + bit(tile.walls, WEST), 1.0 - f.x + bit(tile.walls, EAST));
    let north = f.y + bit(tile.walls, NORTH);
    let south = 1.0 - f.y + bit(tile.walls, SOUTH);
    let block = length(max(ROUND - vec2(side, min(north, south)), vec2(0.0))) - ROUND;
    let top = length(max(ROUND - vec2(side, min(north, south - HEIGHT)), vec2(0.0))) - ROUND;

    let bevel = saturate(1.0 + top * 14.0);
    let light = saturate(1.0 - north * 6.0) * 0.3 + select(-0.12, 0.14, f.x < 0.5) * saturate(1.0 - side * 8.0);
    let face = board.wall.rgb * (1.0 + bevel * light + saturate(1.0 - abs(south - HEIGHT) * 22.0) * 0.12);
    let front = board.wall.rgb * vec3(0.9, 0.88, 1.0) * (0.4 + south * 0.75);
    return mix(behind, mix(front, face, cover(top, tile.sharp)), cover(block, tile.sharp));
}

// A raised tile of the given colour, with a lit top edge, a lip below and grout all round.
fn raised(tile: Tile, colour: vec3<f32>) -> vec3<f32> {
    let p = tile.f - 0.5;
    let top = box(p + vec2(0.0, 0.032), vec2(0.472, 0.44), 0.11);
    let face = colour * (1.03 - tile.f.y * 0.07 + saturate(1.0 + top * 26.0) * saturate(-p.y * 3.0) * 0.2);
    let body = mix(colour * 0.66, face, cover(top, tile.sharp));
    // Seen from far off, grout would only shimmer.
    let detail = saturate(tile.sharp * 0.14 - 0.5);
    return mix(colour * 0.92, mix(board.floor.rgb * 0.36, body, cover(box(p, vec2(0.472), 0.11), tile.sharp)), detail);
}

// Coat 0 is bare, 1 primed, and 2 to 5 each side's paint, with a mark of its own.
fn coat(tile: Tile, index: u32) -> vec3<f32> {
    let p = tile.f - vec2(0.5, 0.47);
    let q = abs(p);
    let bare = board.floor.rgb * (1.0 - 0.2 * cover(length(p) - 0.05, tile.sharp));
    let paint = board.paints[max(index, 2u) - 2u].rgb;
    let stripes = cover((zigzag((p.x + p.y) * 3.0) - 0.42) / 8.5, tile.sharp);
    let marks = vec4(
        (q.x + q.y - 0.13) * 0.707,
        abs(length(p) - 0.2) - 0.05,
        max(min(q.x, q.y) - 0.05, max(q.x, q.y) - 0.25),
        max(abs(q.y - 0.11) - 0.05, q.x - 0.28),
    );
    let painted = paint * (1.0 - select(0.3, 0.2, index == 2u) * cover(marks[max(index, 2u) - 2u], tile.sharp));
    return select(select(painted, mix(board.floor.rgb, paint, 0.14 + stripes * 0.5), index == 1u), bare, index == 0u);
}

fn floor_tile(tile: Tile) -> vec3<f32> {
    let p = tile.f - 0.5;
    let seed = noise(tile.cell);
    let now = tile.paint & 7u;
    // A new coat spreads from the middle as a splat, and gleams while it is wet.
    let spread = (1.0 - tile.fresh) * 2.4;
    let edge = length(p) * (1.0 + 0.35 * zigzag((p.x - p.y * 0.6) * 4.0 + seed) * zigzag(p.y * 4.0 + seed)) - spread;
    var colour = coat(tile, select((tile.paint >> 3u) & 7u, now, edge < 0.0));
    colour = mix(colour, vec3(1.0), tile.fresh * tile.fresh * 0.75 * board.sky.a * f32(edge < 0.0 && now > 0u));
    colour = mix(colour, board.floor.rgb, bit(tile.paint, 6u) * (0.55 + 0.6 * board.sky.a * (zigzag(tile.time * 5.0) - 0.5)));

    let beacon = board.state.z * f32(now < 2u) * (0.45 + 0.55 * zigzag(tile.time * 1.2));
    colour = mix(colour, vec3(1.0), beacon * (0.12 + 0.7 * cover(abs(box(p + vec2(0.0, 0.03), vec2(0.36, 0.33), 0.08)) - 0.03, tile.sharp)));
    return raised(tile, colour * (0.975 + seed * 0.05));
}

// Flat, seamless and riveted, so that nobody takes it for floor that wants paint.
fn plain(tile: Tile) -> vec3<f32> {
    let q = abs(tile.f - 0.5);
    let steel = mix(board.floor.rgb, vec3(dot(board.floor.rgb, vec3(0.33))), 0.4) * 0.72;
    let rivet = cover(length(q - 0.36) - 0.035, tile.sharp);
    return steel * (1.0 + rivet * 0.45 - cover(0.492 - max(q.x, q.y), tile.sharp) * 0.16);
}

fn hue(turn: f32) -> vec3<f32> {
    return 0.68 + 0.32 * cos(TAU * (turn + vec3(0.0, 0.667, 0.333)));
}

// `hole` is what shows where the tile is missing.
fn special(tile: Tile, hole: vec3<f32>) -> vec3<f32> {
    let p = tile.f - 0.5;
    let r = length(p);
    let sharp = tile.sharp;
    let base = plain(tile);
    switch tile.kind {
        case ICE: {
            let along = vec2(p.x + p.y, p.x - p.y) * 0.707;
            let glints = min(box(along + vec2(0.09, 0.0), vec2(0.022, 0.24), 0.02), box(along - vec2(0.07, 0.03), vec2(0.022, 0.15), 0.02));
            let sheen = saturate(1.0 - zigzag((tile.cell.x + tile.cell.y + p.x + p.y) * 0.06 - tile.time * 0.12) * 12.0);
            return raised(tile, mix(vec3(0.56, 0.79, 0.91), vec3(0.95, 1.0, 1.0), max(cover(glints, sharp) * 0.85, sheen * 0.3)));
        }
        case TAR: {
            let life = tile.time * 0.45 + noise(tile.cell) * 7.0;
            let centre = (vec2(noise(tile.cell + floor(life)), noise(tile.cell.yx - floor(life))) - 0.5) * 0.5;
            let bubble = abs(length(p - centre) - fract(life) * 0.2) - 0.018;
            let ripple = zigzag(p.y * 3.0 + sin((tile.f.x + tile.time * 0.1) * TAU) * 0.14);
            return vec3(0.25, 0.15, 0.12) + vec3(0.12, 0.08, 0.04) * smoothstep(0.5, 1.0, ripple)
                + vec3(0.5, 0.42, 0.34) * cover(bubble, sharp) * (1.0 - fract(life));
        }
        case CONVEYOR: {
            let turned = select(p, p.yx, (tile.variant & 1u) == 1u);
            let q = vec2(turned.x * select(1.0, -1.0, tile.variant > 1u), abs(turned.y));
            let chevron = max((zigzag((q.x + q.y * 0.8 - tile.time * 1.2) * 2.0) - 0.3) * 0.2, q.y - 0.25);
            let belt = mix(vec3(0.12, 0.14, 0.2), vec3(0.42, 0.95, 0.76), cover(chevron, sharp));
            return mix(belt, vec3(0.36, 0.4, 0.5) * (1.9 - q.y * 2.0), cover(0.41 - q.y, sharp));
        }
        case BUMPER: {
            let size = 0.42 + tile.fresh * 0.07;
            let top = length(p + vec2(0.0, 0.04));
            var colour = base * (1.0 - 0.6 * saturate((size + 0.08 - length(p - vec2(0.03, 0.05))) * 10.0));
            colour = mix(colour, vec3(0.1, 0.42, 0.36), cover(r - size, sharp));
            let lamp = mix(vec3(0.42, 0.97, 0.76) * (1.0 - p.y * 0.4), vec3(1.0), tile.fresh);
            colour = mix(colour, mix(lamp, vec3(0.07, 0.28, 0.28), cover(abs(top - 0.2) - 0.07, sharp)), cover(top - size + 0.035, sharp));
            return mix(colour, vec3(0.92, 1.0, 0.97), cover(top - 0.13, sharp));
        }
        case CRUMBLE: {
            // It shakes, shrinks away to a faint outline, and swells back.
            let shaking = f32(tile.variant == 1u);
            let size = select(1.0 - tile.fresh * (1.0 - shaking), tile.fresh, tile.variant == 2u);
            var piece = tile;
            piece.f = (p + shaking * 0.025 * sin(tile.time * vec2(61.0, 47.0) + tile.cell)) / max(size, 0.01) + 0.5;
            let q = piece.f - 0.5;
            let split = min(abs(q.x + zigzag(q.y * 2.0 + noise(tile.cell)) * 0.2 - 0.1), abs(q.y + zigzag(q.x * 1.5 + 0.3) * 0.24 - 0.1));
            let stone = mix(vec3(0.62, 0.5, 0.42), vec3(0.85, 0.45, 0.32), shaking) * (1.0 - 0.7 * cover(split - 0.014 - shaking * 0.02, sharp));
            let ghost = hole + 0.1 * cover(abs(box(p, vec2(0.42), 0.1)) - 0.012, sharp);
            return mix(ghost, raised(piece, stone), cover(box(q, vec2(0.472), 0.11), sharp));
        }
        case TELEPORTER: {
            // Pairs differ by their number of arms, as well as by colour.
            let tint = hue(0.55 + f32(tile.variant) * 0.29);
            let arms = zigzag(atan2(p.y, p.x) / TAU * f32(2u + tile.variant % 6u) + r * 3.5 + tile.time * 1.1);
            let well = tint * (0.12 + smoothstep(0.35, 0.65, arms) * r * 2.0) + tile.fresh * 0.7;
            let colour = mix(base + tint * 0.3 * saturate((0.5 - r) * 9.0), well, cover(r - 0.4, sharp));
            return mix(colour, tint * 1.1, cover(abs(r - 0.4) - 0.03, sharp));
        }
        case GATE: {
            let paint = board.paints[0].rgb;
            let stripes = cover((zigzag((p.x + p.y) * 2.0) - 0.5) / 5.7, sharp);
            let face = mix(mix(vec3(0.1, 0.09, 0.16), paint * 0.9, stripes), vec3(0.1, 0.09, 0.16), cover(box(p + vec2(0.0, 0.1), vec2(0.39, 0.22), 0.1), sharp));
            let block = mix(paint * 0.3, face, cover(box(p + vec2(0.0, 0.1), vec2(0.49, 0.39), 0.08), sharp));
            return mix(base, block, cover(box(p, vec2(0.49), 0.08), sharp));
        }
        case NEST: {
            let teeth = 0.27 + zigzag(atan2(p.y, p.x) / TAU * 9.0 + tile.time * 0.2) * 0.08;
            let throat = vec3(0.9, 0.2, 0.35) * (saturate(0.3 - r) * (1.2 + zigzag(tile.time * 0.7) * 1.4) + tile.fresh);
            let lip = vec3(0.62, 0.3, 0.46) * (1.15 - abs(r - 0.37) * 4.0 - p.y * 0.4);
            return mix(mix(base, lip, cover(r - 0.44, sharp)), throat, cover(r - teeth, sharp));
        }
        case PORTAL: {
            let rings = smoothstep(0.3, 0.7, zigzag(r * 4.0 + tile.time * 0.9));
            return mix(base, vec3(0.25, 0.95, 0.6) * (0.3 + rings * 0.7) + saturate(0.2 - r) * 4.0, cover(r - 0.46, sharp));
        }
        case DOOR: {
            let keyhole = min(length(p + vec2(0.0, 0.19)) - 0.1, box(p + vec2(0.0, 0.02), vec2(0.045, 0.15), 0.02));
            let face = mix(vec3(1.0, 0.85, 0.35) * (0.9 - p.y * 0.3), vec3(0.12, 0.08, 0.04), cover(keyhole, sharp));
            return mix(base, mix(vec3(0.45, 0.33, 0.1), face, cover(box(p + vec2(0.0, 0.1), vec2(0.48, 0.39), 0.08), sharp)), cover(box(p, vec2(0.49), 0.08), sharp));
        }
        case WELL: {
            let water = vec3(0.05, 0.1, 0.22) + vec3(0.04, 0.09, 0.12) * zigzag(r * 5.0 - tile.time * 0.5);
            return mix(mix(base, vec3(0.78, 0.8, 0.88) * (0.9 - p.y * 0.5), cover(r - 0.48, sharp)), water, cover(r - 0.37, sharp));
        }
        default: {
            return base + tile.fresh * 0.7;
        }
    }
}
