// The look of each tile that does something. Lengths are in tiles; `p` is the point being shaded,
// from the middle of its tile, and `r` its distance from there.

// The angle of `p`, in turns.
fn turns(p: vec2<f32>) -> f32 {
    return atan2(p.y, p.x) / TAU;
}

// The colour of ice: two glints on each tile, and a sheen that sweeps across the board.
fn ice(tile: Tile) -> vec3<f32> {
    const BLUE: vec3<f32> = vec3(0.56, 0.79, 0.91);
    const FROST: vec3<f32> = vec3(0.95, 1.0, 1.0);
    let p = tile.uv - 0.5;
    let diagonal = vec2(p.x + p.y, p.x - p.y) * SQRT_HALF;
    let long_glint = box(diagonal + vec2(0.09, 0.0), vec2(0.022, 0.24), 0.02);
    let short_glint = box(diagonal - vec2(0.07, 0.03), vec2(0.022, 0.15), 0.02);
    let glints = inside(min(long_glint, short_glint));
    let sweep = (tile.cell.x + tile.cell.y + p.x + p.y) * 0.06 - board.time * 0.12;
    let sheen = saturate(1.0 - zigzag(sweep) * 12.0);
    return raised(tile.uv, mix(BLUE, FROST, max(glints * 0.85, sheen * 0.3)));
}

// The colour of tar: slow ripples, and one bubble after another, each in a new place.
fn tar(tile: Tile) -> vec3<f32> {
    const BROWN: vec3<f32> = vec3(0.25, 0.15, 0.12);
    const RIPPLE_LIGHT: vec3<f32> = vec3(0.12, 0.08, 0.04);
    const BUBBLE_LIGHT: vec3<f32> = vec3(0.5, 0.42, 0.34);
    const BUBBLES_PER_SECOND: f32 = 0.45;
    let p = tile.uv - 0.5;

    let bubbles = board.time * BUBBLES_PER_SECOND + noise(tile.cell) * 7.0;
    let number = floor(bubbles);
    let age = fract(bubbles);
    let centre = (vec2(noise(tile.cell + number), noise(tile.cell.yx - number)) - 0.5) * 0.5;
    let bubble = outline(length(p - centre) - age * 0.2, 0.018);

    let wave = sin((tile.uv.x + board.time * 0.1) * TAU) * 0.14;
    let ripple = smoothstep(0.5, 1.0, zigzag(p.y * 3.0 + wave));
    return BROWN + RIPPLE_LIGHT * ripple + BUBBLE_LIGHT * inside(bubble) * (1.0 - age);
}

// How far `p` is along a belt that runs in `direction`, and how far from its middle line.
fn on_belt(p: vec2<f32>, direction: u32) -> vec2<f32> {
    switch direction {
        case DIRECTION_DOWN: { return vec2(p.y, abs(p.x)); }
        case DIRECTION_LEFT: { return vec2(-p.x, abs(p.y)); }
        case DIRECTION_UP: { return vec2(-p.y, abs(p.x)); }
        case DIRECTION_RIGHT, default: { return vec2(p.x, abs(p.y)); }
    }
}

// The colour of a conveyor: chevrons that run between two rails.
fn conveyor(tile: Tile) -> vec3<f32> {
    const BELT: vec3<f32> = vec3(0.12, 0.14, 0.2);
    const CHEVRON: vec3<f32> = vec3(0.42, 0.95, 0.76);
    const RAIL: vec3<f32> = vec3(0.36, 0.4, 0.5);
    const TILES_PER_SECOND: f32 = 1.2;
    let position = on_belt(tile.uv - 0.5, tile.variant);
    let along = position.x;
    let across = position.y;

    let phase = along + across * 0.8 - board.time * TILES_PER_SECOND;
    let chevrons = max((zigzag(phase * 2.0) - 0.3) * 0.2, across - 0.25);
    let belt = mix(BELT, CHEVRON, inside(chevrons));
    return mix(belt, RAIL * (1.9 - across * 2.0), inside(0.41 - across));
}

// The colour of a bumper: a round post, which swells and lights up when it is hit.
fn bumper(tile: Tile) -> vec3<f32> {
    const SIDE: vec3<f32> = vec3(0.1, 0.42, 0.36);
    const LAMP: vec3<f32> = vec3(0.42, 0.97, 0.76);
    const GROOVE: vec3<f32> = vec3(0.07, 0.28, 0.28);
    const CAP: vec3<f32> = vec3(0.92, 1.0, 0.97);
    let p = tile.uv - 0.5;
    let radius = 0.42 + tile.freshness * 0.07;
    let from_top_centre = length(p + vec2(0.0, 0.04));

    let shadow = saturate((radius + 0.08 - length(p - vec2(0.03, 0.05))) * 10.0);
    let lamp = mix(LAMP * (1.0 - p.y * 0.4), WHITE, tile.freshness);
    let top = mix(lamp, GROOVE, inside(outline(from_top_centre - 0.2, 0.07)));

    var colour = plain(tile) * (1.0 - 0.6 * shadow);
    colour = mix(colour, SIDE, inside(length(p) - radius));
    colour = mix(colour, top, inside(from_top_centre - radius + 0.035));
    return mix(colour, CAP, inside(from_top_centre - 0.13));
}

// Signed distance to the two jagged lines that split a crumbling tile.
fn fractures(p: vec2<f32>, seed: f32) -> f32 {
    let down = abs(p.x + zigzag(p.y * 2.0 + seed) * 0.2 - 0.1);
    let across = abs(p.y + zigzag(p.x * 1.5 + 0.3) * 0.24 - 0.1);
    return min(down, across) - 0.014;
}

// The colour of a crumbling tile, which shakes, shrinks away to a faint outline, and later grows
// back. `behind` is what shows where the tile is missing.
fn crumble(tile: Tile, behind: vec3<f32>) -> vec3<f32> {
    const STONE: vec3<f32> = vec3(0.62, 0.5, 0.42);
    const SHAKING_STONE: vec3<f32> = vec3(0.85, 0.45, 0.32);
    // In radians a second, across and down.
    const SHAKE_RATE: vec2<f32> = vec2(61.0, 47.0);
    let p = tile.uv - 0.5;

    var size = 1.0;
    var shake = vec2(0.0);
    var stone = STONE;
    var fracture_widening = 0.0;
    switch tile.variant {
        case FOOTING_SHAKING: {
            shake = 0.025 * sin(board.time * SHAKE_RATE + tile.cell);
            stone = SHAKING_STONE;
            fracture_widening = 0.02;
        }
        case FOOTING_GONE: { size = tile.freshness; }
        case FOOTING_FIRM, default: { size = 1.0 - tile.freshness; }
    }

    let stone_uv = (p + shake) / max(size, 0.01) + 0.5;
    let on_stone = stone_uv - 0.5;
    stone *= 1.0 - 0.7 * inside(fractures(on_stone, noise(tile.cell)) - fracture_widening);
    let gap = behind + 0.1 * inside(outline(box(p, vec2(0.42), 0.1), 0.012));
    return mix(gap, raised(stone_uv, stone), inside(raised_shape(on_stone)));
}

// The pale colour that lies `turn` of the way round the colour wheel.
fn hue(turn: f32) -> vec3<f32> {
    return 0.68 + 0.32 * cos(TAU * (turn + vec3(0.0, 0.667, 0.333)));
}

// The colour of a teleporter: a whirl in a ring. Pairs differ by their number of arms, as well as
// by colour.
fn teleporter(tile: Tile) -> vec3<f32> {
    const RADIUS: f32 = 0.4;
    const FEWEST_ARMS: u32 = 2u;
    const ARM_COUNTS: u32 = 6u;
    let p = tile.uv - 0.5;
    let r = length(p);
    let pair = tile.variant;
    let tint = hue(0.55 + f32(pair) * 0.29);

    let arm_count = f32(FEWEST_ARMS + pair % ARM_COUNTS);
    let arms = smoothstep(0.35, 0.65, zigzag(turns(p) * arm_count + r * 3.5 + board.time * 1.1));
    let whirl = tint * (0.12 + arms * r * 2.0) + tile.freshness * CHANGE_FLASH;
    let lit_ground = plain(tile) + tint * 0.3 * saturate((0.5 - r) * 9.0);
    let colour = mix(lit_ground, whirl, inside(r - RADIUS));
    return mix(colour, tint * 1.1, inside(outline(r - RADIUS, 0.03)));
}

// How far up its tile the top of a gate or a door is drawn, to leave room for its front.
const BLOCK_LIFT: vec2<f32> = vec2(0.0, 0.1);

// The colour of a block that stands on plain ground, given the colours of its `top` and its
// `front`. Gates and doors are drawn with it.
fn block(tile: Tile, top_half_width: f32, top: vec3<f32>, front: vec3<f32>) -> vec3<f32> {
    const CORNER: f32 = 0.08;
    let p = tile.uv - 0.5;
    let on_top = inside(box(p + BLOCK_LIFT, vec2(top_half_width, 0.39), CORNER));
    return mix(plain(tile), mix(front, top, on_top), inside(box(p, vec2(0.49), CORNER)));
}

// The colour of a gate: hazard stripes in the paint that opens it, round a dark plate for its
// label.
fn gate(tile: Tile) -> vec3<f32> {
    const DARK: vec3<f32> = vec3(0.1, 0.09, 0.16);
    let p = tile.uv - 0.5;
    let paint = board.paints[0].rgb;
    let stripes = inside((zigzag((p.x + p.y) * 2.0) - 0.5) / 5.7);
    let plate = inside(box(p + BLOCK_LIFT, vec2(0.39, 0.22), 0.1));
    let top = mix(mix(DARK, paint * 0.9, stripes), DARK, plate);
    return block(tile, 0.49, top, paint * 0.3);
}

// The colour of a door: a gold block with a keyhole.
fn door(tile: Tile) -> vec3<f32> {
    const GOLD: vec3<f32> = vec3(1.0, 0.85, 0.35);
    const FRONT: vec3<f32> = vec3(0.45, 0.33, 0.1);
    const KEYHOLE: vec3<f32> = vec3(0.12, 0.08, 0.04);
    let p = tile.uv - 0.5;
    let round_part = length(p + vec2(0.0, 0.19)) - 0.1;
    let slot = box(p + vec2(0.0, 0.02), vec2(0.045, 0.15), 0.02);
    let top = mix(GOLD * (0.9 - p.y * 0.3), KEYHOLE, inside(min(round_part, slot)));
    return block(tile, 0.48, top, FRONT);
}

// The colour of a nest: a mouth, with turning teeth and a pulsing throat.
fn nest(tile: Tile) -> vec3<f32> {
    const THROAT: vec3<f32> = vec3(0.9, 0.2, 0.35);
    const LIP: vec3<f32> = vec3(0.62, 0.3, 0.46);
    const TEETH: f32 = 9.0;
    let p = tile.uv - 0.5;
    let r = length(p);
    let opening = 0.27 + zigzag(turns(p) * TEETH + board.time * 0.2) * 0.08;
    let pulse = 1.2 + zigzag(board.time * 0.7) * 1.4;
    let throat = THROAT * (saturate(0.3 - r) * pulse + tile.freshness);
    let lip = LIP * (1.15 - abs(r - 0.37) * 4.0 - p.y * 0.4);
    return mix(mix(plain(tile), lip, inside(r - 0.44)), throat, inside(r - opening));
}

// The colour of a portal: green rings that run in to a bright core.
fn portal(tile: Tile) -> vec3<f32> {
    const GREEN: vec3<f32> = vec3(0.25, 0.95, 0.6);
    let r = length(tile.uv - 0.5);
    let rings = smoothstep(0.3, 0.7, zigzag(r * 4.0 + board.time * 0.9));
    let core = saturate(0.2 - r) * 4.0;
    return mix(plain(tile), GREEN * (0.3 + rings * 0.7) + core, inside(r - 0.46));
}

// The colour of a well: rippling water in a stone rim.
fn well(tile: Tile) -> vec3<f32> {
    const WATER: vec3<f32> = vec3(0.05, 0.1, 0.22);
    const RIPPLE_LIGHT: vec3<f32> = vec3(0.04, 0.09, 0.12);
    const STONE: vec3<f32> = vec3(0.78, 0.8, 0.88);
    let p = tile.uv - 0.5;
    let r = length(p);
    let water = WATER + RIPPLE_LIGHT * zigzag(r * 5.0 - board.time * 0.5);
    let rim = STONE * (0.9 - p.y * 0.5);
    return mix(mix(plain(tile), rim, inside(r - 0.48)), water, inside(r - 0.37));
}
