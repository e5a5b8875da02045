// Unpacks a tile from its texel. `texel.rs` packs it, and gives the layout.

// Tiles of void round the board in the texture.
const BORDER: i32 = 1;

const VARIANT_SHIFT: u32 = 4u;
const KIND_MASK: u32 = (1u << VARIANT_SHIFT) - 1u;
const COAT_MASK: u32 = 7u;
const PREVIOUS_COAT_SHIFT: u32 = 3u;
const FLICKER_BIT: u32 = 6u;
const GROUND_MASK: u32 = 7u;
const FRESHNESS_SHIFT: u32 = 3u;
const FULL_FRESHNESS: u32 = 31u;

const TILE_VOID: u32 = 0u;
const TILE_WALL: u32 = 1u;
const TILE_FLOOR: u32 = 2u;
const TILE_PLAIN: u32 = 3u;
const TILE_ICE: u32 = 4u;
const TILE_TAR: u32 = 5u;
const TILE_CONVEYOR: u32 = 6u;
const TILE_BUMPER: u32 = 7u;
const TILE_CRUMBLE: u32 = 8u;
const TILE_TELEPORTER: u32 = 9u;
const TILE_GATE: u32 = 10u;
const TILE_NEST: u32 = 11u;
const TILE_PORTAL: u32 = 12u;
const TILE_DOOR: u32 = 13u;
const TILE_WELL: u32 = 14u;

// A conveyor's variants.
const DIRECTION_RIGHT: u32 = 0u;
const DIRECTION_DOWN: u32 = 1u;
const DIRECTION_LEFT: u32 = 2u;
const DIRECTION_UP: u32 = 3u;

// A crumbling tile's variants.
const FOOTING_FIRM: u32 = 0u;
const FOOTING_SHAKING: u32 = 1u;
const FOOTING_GONE: u32 = 2u;

const COAT_BARE: u32 = 0u;
const COAT_PRIMED: u32 = 1u;
// The first side's paint. The other sides' follow it.
const COAT_FIRST_SIDE: u32 = 2u;

// Bits of `Tile.walls`.
const WALL_EAST: u32 = 0u;
const WALL_SOUTH: u32 = 1u;
const WALL_WEST: u32 = 2u;
const WALL_NORTH: u32 = 3u;
const WALL_NORTH_WEST: u32 = 6u;

// Bits of `Tile.ground`.
const GROUND_NORTH: u32 = 0u;
const GROUND_NORTH_WEST: u32 = 1u;
const GROUND_NORTH_EAST: u32 = 2u;

// A tile, and the point on it that is being shaded.
struct Tile {
    kind: u32,
    // A conveyor's direction, a teleporter's pair, or how far a crumbling tile has gone.
    variant: u32,
    coat: u32,
    previous_coat: u32,
    // Whether it is about to lose its paint.
    flickers: bool,
    // Which neighbours are walls, and which of those to the north are ground.
    walls: u32,
    ground: u32,
    // From 1 as the tile changes down to 0.
    freshness: f32,
    // Its column and row.
    cell: vec2<f32>,
    // The point, from 0 at the tile's top left to 1 at its bottom right.
    uv: vec2<f32>,
}

@group(1) @binding(0) var texels: texture_2d<f32>;

// 1 if the bit is set, and 0 if not.
fn bit(bits: u32, index: u32) -> f32 {
    return f32((bits >> index) & 1u);
}

// The four bytes that describe a board cell. A cell beyond the texture reads the texture's corner,
// which is always void.
fn load_texel(cell: vec2<f32>) -> vec4<u32> {
    let last = vec2<i32>(textureDimensions(texels)) - 1;
    var at = vec2<i32>(cell) + BORDER;
    if any(at != clamp(at, vec2(0), last)) {
        at = vec2(0);
    }
    return vec4<u32>(textureLoad(texels, at, 0) * 255.0 + 0.5);
}

// The tile under a position on the board.
fn tile_at(position: vec2<f32>) -> Tile {
    let texel = load_texel(floor(position));
    let tile_byte = texel.r;
    let paint_byte = texel.g;
    let walls_byte = texel.b;
    let state_byte = texel.a;

    var tile: Tile;
    tile.kind = tile_byte & KIND_MASK;
    tile.variant = tile_byte >> VARIANT_SHIFT;
    tile.coat = paint_byte & COAT_MASK;
    tile.previous_coat = (paint_byte >> PREVIOUS_COAT_SHIFT) & COAT_MASK;
    tile.flickers = bit(paint_byte, FLICKER_BIT) > 0.0;
    tile.walls = walls_byte;
    tile.ground = state_byte & GROUND_MASK;
    tile.freshness = f32(state_byte >> FRESHNESS_SHIFT) / f32(FULL_FRESHNESS);
    tile.cell = floor(position);
    tile.uv = fract(position);
    return tile;
}
