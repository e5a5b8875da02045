// The sky and the whole board on one quad, so that a frame costs the same whatever the board's
// size.

// ggez's layout.
struct Quad {
    colour: vec4<f32>,
    source: vec4<f32>,
    transform: mat4x4<f32>,
}

// `BoardUniforms` in `picture.rs`.
struct Board {
    // The board position at the quad's top left, and the tiles across and down it.
    view_corner: vec2<f32>,
    view_size: vec2<f32>,
    pixels_per_tile: f32,
    // In seconds.
    time: f32,
    // From 0 to 1: how brightly unfinished tiles glow.
    beacon: f32,
    // From 0 to 1: how much tiles may gleam and flicker.
    flashes: f32,
    sky: vec4<f32>,
    floor: vec4<f32>,
    wall: vec4<f32>,
    // A column for each side.
    paints: mat4x4<f32>,
}

@group(0) @binding(0) var<uniform> quad: Quad;
@group(3) @binding(0) var<uniform> board: Board;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // From 0 at the quad's top left to 1 at its bottom right.
    @location(0) uv: vec2<f32>,
}

@vertex
fn vs_main(@location(0) corner: vec2<f32>, @location(1) uv: vec2<f32>) -> Fragment {
    return Fragment(quad.transform * vec4(corner, 0.0, 1.0), uv);
}

// The brightness of the stars at `uv` on the quad. Each square of a grid holds at most one star.
fn starlight(uv: vec2<f32>) -> f32 {
    // Squares down the quad.
    const ROWS: f32 = 17.0;
    // Stars lie far below, so they slide by only this many squares for each tile of scrolling.
    const PARALLAX: f32 = 0.15;

    let view_centre = board.view_corner + board.view_size * 0.5;
    let on_grid = uv * board.view_size / board.view_size.y * ROWS + view_centre * PARALLAX;
    let seed = noise(floor(on_grid));
    // The star keeps clear of its square's edges, which would clip it.
    let from_star = fract(on_grid) - 0.15 - 0.7 * fract(seed * vec2(17.0, 131.0));
    let brightness = saturate(seed * 2.2 - 1.2);
    return saturate(1.2 - length(from_star) * 42.0) * brightness;
}

// The colour of the background: a glow that darkens towards the edges, with stars.
fn sky(in: Fragment) -> vec3<f32> {
    let from_centre = in.uv - 0.5;
    let glow = saturate(1.0 - dot(from_centre, from_centre) * 1.45);
    // A grain of noise hides the steps in so dark a gradient.
    let grain = (noise(in.position.xy) - 0.5) / 200.0;
    return board.sky.rgb * (0.25 + glow * glow * 0.85) + starlight(in.uv) * 0.7 + grain;
}

// The factor by which to darken the ground for the shadows of walls to the north and west: 1 in
// full light, and 0.5 in the deepest shadow.
fn light_past_walls(tile: Tile) -> f32 {
    // In tiles, across and down.
    const SHADOW_LENGTH: vec2<f32> = vec2(0.3, 0.42);
    let nearness = saturate(1.0 - tile.uv / SHADOW_LENGTH);
    let from_west = bit(tile.walls, WALL_WEST) * nearness.x;
    let from_north = bit(tile.walls, WALL_NORTH) * nearness.y;
    let from_corner = bit(tile.walls, WALL_NORTH_WEST) * nearness.x * nearness.y;
    let lit = 1.0 - max(max(from_west, from_north), from_corner);
    return 1.0 - (1.0 - lit) * (1.0 - lit * 0.6) * 0.5;
}

// The colour of a gap in the board. It is `behind`, except that ground to the north shows the side
// of the board's base (the slab) and casts a shadow.
fn hole(tile: Tile, behind: vec3<f32>) -> vec3<f32> {
    // In tiles.
    const SLAB_DEPTH: f32 = 0.24;
    if bit(tile.ground, GROUND_NORTH) == 0.0 {
        return behind;
    }
    // The slab has a round corner on a side where it ends, and runs straight on where it does not.
    var x = tile.uv.x - 0.5;
    let nearer_side = select(GROUND_NORTH_WEST, GROUND_NORTH_EAST, x > 0.0);
    if bit(tile.ground, nearer_side) > 0.0 {
        x = 0.0;
    }
    let slab = box(vec2(x, tile.uv.y), vec2(0.5, SLAB_DEPTH), 0.1);
    let shadow = 0.55 * saturate(1.0 - slab * 1.7) * saturate((0.5 - abs(x)) * 5.0);
    let slab_colour = board.floor.rgb * (0.6 - tile.uv.y * 0.9);
    return mix(behind * (1.0 - shadow), slab_colour, inside(slab));
}

// The colour of a tile that is neither void nor wall, before any wall's shadow.
fn ground(tile: Tile) -> vec3<f32> {
    switch tile.kind {
        case TILE_FLOOR: { return floor_tile(tile); }
        case TILE_ICE: { return ice(tile); }
        case TILE_TAR: { return tar(tile); }
        case TILE_CONVEYOR: { return conveyor(tile); }
        case TILE_BUMPER: { return bumper(tile); }
        case TILE_CRUMBLE: { return crumble(tile, hole(tile, board.sky.rgb * 0.8)); }
        case TILE_TELEPORTER: { return teleporter(tile); }
        case TILE_GATE: { return gate(tile); }
        case TILE_NEST: { return nest(tile); }
        case TILE_PORTAL: { return portal(tile); }
        case TILE_DOOR: { return door(tile); }
        case TILE_WELL: { return well(tile); }
        // A gate or a door becomes plain as it opens, and flashes.
        case TILE_PLAIN, default: { return plain(tile) + tile.freshness * CHANGE_FLASH; }
    }
}

// The colour of one pixel of the board or of the sky round it.
@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let tile = tile_at(board.view_corner + in.uv * board.view_size);
    var colour: vec3<f32>;
    if tile.kind == TILE_VOID || tile.kind == TILE_WALL {
        // The sky shows past a wall's round corners too.
        colour = hole(tile, sky(in));
        if tile.kind == TILE_WALL {
            colour = wall(tile, colour);
        }
    } else {
        colour = ground(tile) * light_past_walls(tile);
    }
    return vec4(to_linear(saturate(colour)), 1.0);
}
