// The look of walls, of floor and its paint, and of plain ground. Lengths are in tiles, and `p` is
// the point being shaded, from the middle of its tile.

// The size and the corners of a raised tile, inside its grout.
const RAISED_HALF_SIZE: f32 = 0.472;
const RAISED_CORNER: f32 = 0.11;
// What is added to the colour of a tile that flashes as it changes.
const CHANGE_FLASH: f32 = 0.7;

// How much of a pixel a shape covers, from 0 to 1, given the signed `distance` to it in tiles.
fn inside(distance: f32) -> f32 {
    return coverage(distance, board.pixels_per_tile);
}

// Signed distance to a rounded block, given how far inside its nearest edges a point is.
fn rounded_block(depth: vec2<f32>) -> f32 {
    const CORNER: f32 = 0.17;
    return length(max(CORNER - depth, vec2(0.0))) - CORNER;
}

// The colour of a wall: a block with a bevelled top and a front that faces south. `behind` shows
// past its round corners.
fn wall(tile: Tile, behind: vec3<f32>) -> vec3<f32> {
    const HEIGHT: f32 = 0.23;
    // The distance to each open side; a side that joins another wall is far away.
    let west = tile.uv.x + bit(tile.walls, WALL_WEST);
    let east = 1.0 - tile.uv.x + bit(tile.walls, WALL_EAST);
    let north = tile.uv.y + bit(tile.walls, WALL_NORTH);
    let south = 1.0 - tile.uv.y + bit(tile.walls, WALL_SOUTH);
    let side = min(west, east);
    let block = rounded_block(vec2(side, min(north, south)));
    let top = rounded_block(vec2(side, min(north, south - HEIGHT)));

    // The light comes from the north-west.
    let bevel = saturate(1.0 + top * 14.0);
    let north_light = saturate(1.0 - north * 6.0) * 0.3;
    let side_light = select(-0.12, 0.14, tile.uv.x < 0.5) * saturate(1.0 - side * 8.0);
    let front_edge_light = saturate(1.0 - abs(south - HEIGHT) * 22.0) * 0.12;
    let top_colour = board.wall.rgb * (1.0 + bevel * (north_light + side_light) + front_edge_light);
    let front_colour = board.wall.rgb * vec3(0.9, 0.88, 1.0) * (0.4 + south * 0.75);
    return mix(behind, mix(front_colour, top_colour, inside(top)), inside(block));
}

// Signed distance to the outside of a raised tile.
fn raised_shape(p: vec2<f32>) -> f32 {
    return box(p, vec2(RAISED_HALF_SIZE), RAISED_CORNER);
}

// The colour at `uv` on a raised tile of `colour`, with a lit top edge, a lip below and grout all
// round.
fn raised(uv: vec2<f32>, colour: vec3<f32>) -> vec3<f32> {
    let p = uv - 0.5;
    let top = box(p + vec2(0.0, 0.032), vec2(RAISED_HALF_SIZE, 0.44), RAISED_CORNER);
    let edge_light = saturate(1.0 + top * 26.0) * saturate(-p.y * 3.0) * 0.2;
    let top_colour = colour * (1.03 - uv.y * 0.07 + edge_light);
    let lip_colour = colour * 0.66;
    let grout_colour = board.floor.rgb * 0.36;
    let body = mix(lip_colour, top_colour, inside(top));
    let close_up = mix(grout_colour, body, inside(raised_shape(p)));
    // Seen from far off, grout would only shimmer.
    let detail = saturate(board.pixels_per_tile * 0.14 - 0.5);
    return mix(colour * 0.92, close_up, detail);
}

// Signed distance to the symbol on a side's paint, which tells the sides apart without colour.
fn side_mark(side: u32, p: vec2<f32>) -> f32 {
    const HALF_STROKE: f32 = 0.05;
    let q = abs(p);
    let diamond = (q.x + q.y - 0.13) * SQRT_HALF;
    let ring = outline(length(p) - 0.2, HALF_STROKE);
    let plus = max(min(q.x, q.y) - HALF_STROKE, max(q.x, q.y) - 0.25);
    let two_bars = max(outline(q.y - 0.11, HALF_STROKE), q.x - 0.28);
    return vec4(diamond, ring, plus, two_bars)[side];
}

// The colour at `uv` on floor with this `coat` of paint. Bare floor has a dot, primed floor has
// stripes, and finished paint has its side's symbol.
fn coat_colour(coat: u32, uv: vec2<f32>) -> vec3<f32> {
    // From the middle of the tile's top, which its lip pushes up.
    let p = uv - vec2(0.5, 0.47);
    if coat == COAT_BARE {
        return board.floor.rgb * (1.0 - 0.2 * inside(length(p) - 0.05));
    }
    if coat == COAT_PRIMED {
        let stripes = inside((zigzag((p.x + p.y) * 3.0) - 0.42) / 8.5);
        return mix(board.floor.rgb, board.paints[0].rgb, 0.14 + stripes * 0.5);
    }
    let side = coat - COAT_FIRST_SIDE;
    let mark_darkness = select(0.3, 0.2, coat == COAT_FIRST_SIDE);
    return board.paints[side].rgb * (1.0 - mark_darkness * inside(side_mark(side, p)));
}

// The colour of a floor tile's paint. New paint spreads from the middle over the old as a ragged
// splat, and gleams, while the tile's freshness runs down from 1 to 0.
fn spreading_coat(tile: Tile, seed: f32) -> vec3<f32> {
    // The splat's radius once it has settled. It covers the tile well before then.
    const FULL_SPREAD: f32 = 2.4;
    let p = tile.uv - 0.5;
    let ragged = 1.0 + 0.35 * zigzag((p.x - p.y * 0.6) * 4.0 + seed) * zigzag(p.y * 4.0 + seed);
    let splat = length(p) * ragged - (1.0 - tile.freshness) * FULL_SPREAD;
    let is_covered = splat < 0.0;

    let colour = coat_colour(select(tile.previous_coat, tile.coat, is_covered), tile.uv);
    if is_covered && tile.coat != COAT_BARE {
        return mix(colour, WHITE, tile.freshness * tile.freshness * 0.75 * board.flashes);
    }
    return colour;
}

// How far to blend a tile that is about to lose its paint towards bare floor, from 0 to 1. It
// pulses, as strongly as the flash setting allows.
fn flicker() -> f32 {
    const PER_SECOND: f32 = 5.0;
    return 0.55 + 0.6 * board.flashes * (zigzag(board.time * PER_SECOND) - 0.5);
}

// The brightness at `p`, from 0 to 1, of the pulsing frame that points out an unpainted tile.
fn beacon_glow(p: vec2<f32>) -> f32 {
    const PER_SECOND: f32 = 1.2;
    let pulse = board.beacon * (0.45 + 0.55 * zigzag(board.time * PER_SECOND));
    let frame = outline(box(p + vec2(0.0, 0.03), vec2(0.36, 0.33), 0.08), 0.03);
    return pulse * (0.12 + 0.7 * inside(frame));
}

// The colour of a paintable tile. It flickers if it is about to lose its paint, and may glow if it
// is unfinished.
fn floor_tile(tile: Tile) -> vec3<f32> {
    let seed = noise(tile.cell);
    var colour = spreading_coat(tile, seed);
    if tile.flickers {
        colour = mix(colour, board.floor.rgb, flicker());
    }
    if tile.coat < COAT_FIRST_SIDE {
        colour = mix(colour, WHITE, beacon_glow(tile.uv - 0.5));
    }
    let own_shade = 0.975 + seed * 0.05;
    return raised(tile.uv, colour * own_shade);
}

// The colour of ground that cannot be painted. It is flat riveted steel, so that nobody takes it
// for paintable floor.
fn plain(tile: Tile) -> vec3<f32> {
    let q = abs(tile.uv - 0.5);
    let grey = vec3(dot(board.floor.rgb, vec3(0.33)));
    let steel = mix(board.floor.rgb, grey, 0.4) * 0.72;
    let rivet = inside(length(q - 0.36) - 0.035);
    let edge = inside(0.492 - max(q.x, q.y));
    return steel * (1.0 + rivet * 0.45 - edge * 0.16);
}
