// The sky and the whole board on one quad, so that a frame costs the same whatever the board's
// size. Each tile is one texel, which `board.rs` packs.

struct Quad { colour: vec4<f32>, source: vec4<f32>, transform: mat4x4<f32> }

struct Board {
    // The tile position at the quad's top left, and the tiles across and down it.
    window: vec4<f32>,
    // Pixels to a tile; seconds; how brightly unfinished tiles glow; whether to draw the sky.
    state: vec4<f32>,
    // In place of its opacity, how much tiles may gleam and flicker.
    sky: vec4<f32>,
    floor: vec4<f32>,
    wall: vec4<f32>,
    // A column for each side.
    paints: mat4x4<f32>,
}

@group(0) @binding(0) var<uniform> quad: Quad;
@group(1) @binding(0) var tiles: texture_2d<f32>;
@group(3) @binding(0) var<uniform> board: Board;

struct Pixel { @builtin(position) position: vec4<f32>, @location(0) uv: vec2<f32> }

@vertex
fn vs_main(@location(0) corner: vec2<f32>, @location(1) uv: vec2<f32>) -> Pixel {
    return Pixel(quad.transform * vec4(corner, 0.0, 1.0), uv);
}

fn sky(uv: vec2<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let glow = saturate(1.0 - dot(uv - 0.5, uv - 0.5) * 1.45);
    // Stars lie far below, so they slide only a little as the board scrolls.
    let field = uv * board.window.zw / board.window.w * 17.0 + (board.window.xy + board.window.zw * 0.5) * 0.15;
    let seed = noise(floor(field));
    let offset = fract(field) - 0.15 - 0.7 * fract(seed * vec2(17.0, 131.0));
    let star = saturate(1.2 - length(offset) * 42.0) * saturate(seed * 2.2 - 1.2);
    // A grain of noise hides the steps in so dark a gradient.
    return board.sky.rgb * (0.25 + glow * glow * 0.85) + star * 0.7 + (noise(pixel) - 0.5) / 200.0;
}

// The shadow that walls to the north and west cast on the ground.
fn shadow(f: vec2<f32>, walls: u32) -> f32 {
    let reach = saturate(1.0 - f / vec2(0.3, 0.42));
    let lit = 1.0 - max(max(bit(walls, WEST) * reach.x, bit(walls, NORTH) * reach.y), bit(walls, NORTH_WEST) * reach.x * reach.y);
    return 1.0 - (1.0 - lit) * (1.0 - lit * 0.6) * 0.5;
}

// The edge of the board's slab, seen below the tile to the north of a hole.
fn underside(behind: vec3<f32>, f: vec2<f32>, ground: u32, sharp: f32) -> vec3<f32> {
    let x = f.x - 0.5;
    let open = select(1.0 - bit(ground, 1u), 1.0 - bit(ground, 2u), x > 0.0);
    let slab = box(vec2(x * open, f.y), vec2(0.5, 0.24), 0.1);
    let above = bit(ground, 0u);
    let shaded = behind * (1.0 - above * 0.55 * saturate(1.0 - slab * 1.7) * saturate((0.5 - abs(x) * open) * 5.0));
    return mix(shaded, board.floor.rgb * (0.6 - f.y * 0.9), above * cover(slab, sharp));
}

@fragment
fn fs_main(in: Pixel) -> @location(0) vec4<f32> {
    let p = board.window.xy + in.uv * board.window.zw;
    // The texture has a border of void, one tile wide.
    let last = vec2<i32>(textureDimensions(tiles)) - 1;
    let at = vec2<i32>(floor(p)) + 1;
    let outside = any(at != clamp(at, vec2(0), last));
    let texel = vec4<u32>(textureLoad(tiles, select(at, vec2(0), outside), 0) * 255.0 + 0.5);
    let tile = Tile(
        texel.r & 15u, texel.r >> 4u, texel.g, texel.b, f32(texel.a >> 3u) / 31.0,
        fract(p), floor(p), board.state.x, board.state.y,
    );

    var colour: vec3<f32>;
    var opacity = 1.0;
    if tile.kind == VOID || tile.kind == WALL {
        colour = underside(sky(in.uv, in.position.xy), tile.f, texel.a, tile.sharp);
        opacity = max(board.state.w, f32(tile.kind == WALL));
        colour = select(colour, wall(tile, colour), tile.kind == WALL);
    } else {
        if tile.kind == FLOOR {
            colour = floor_tile(tile);
        } else {
            colour = special(tile, underside(board.sky.rgb * 0.8, tile.f, texel.a, tile.sharp));
        }
        colour *= shadow(tile.f, tile.walls);
    }
    return vec4(to_linear(saturate(colour)), opacity);
}
