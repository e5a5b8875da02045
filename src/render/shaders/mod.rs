//! The source of each shader. WGSL has no imports, so a shader is several files joined together.

#[cfg(test)]
mod tests;

pub const BOARD_WGSL: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("texel.wgsl"),
    include_str!("tiles.wgsl"),
    include_str!("special_tiles.wgsl"),
    include_str!("board.wgsl"),
);

pub const SHAPE_WGSL: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("instance.wgsl"),
    include_str!("shape.wgsl"),
);

pub const BALL_WGSL: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("instance.wgsl"),
    include_str!("ball.wgsl"),
);
