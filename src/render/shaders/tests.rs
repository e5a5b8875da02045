//! The compiler does not read WGSL, so these check the shaders, and that they agree with the Rust.

use crevice::std140::AsStd140;
use strum::IntoEnumIterator;
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{self, Expression, Literal, Module, TypeInner};

use super::{BALL_WGSL, BOARD_WGSL, SHAPE_WGSL};
use crate::grid::{Cell, cell};
use crate::render::board::BORDER;
use crate::render::instance::{ShapeKind, marking_code};
use crate::render::picture::BoardUniforms;
use crate::render::texel;
use crate::sim::Footing;
use crate::tuning::{Direction, Marking, Tile};

fn parse(source: &str) -> Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// The value of a whole-number constant, whose name may be given in any case.
fn constant(module: &Module, name: &str) -> u8 {
    let name = name.to_uppercase();
    let (_, constant) = module
        .constants
        .iter()
        .find(|(_, constant)| constant.name.as_ref() == Some(&name))
        .unwrap_or_else(|| panic!("the shader has no `{name}`"));
    match module.global_expressions[constant.init] {
        Expression::Literal(Literal::U32(value)) => value as u8,
        Expression::Literal(Literal::I32(value)) => value as u8,
        _ => panic!("`{name}` is not a whole number"),
    }
}

#[track_caller]
fn assert_constant(module: &Module, name: &str, expected: u8) {
    assert_eq!(constant(module, name), expected, "{name}");
}

/// The size in bytes of the shader's struct called `name`.
fn struct_size(module: &Module, name: &str) -> usize {
    for (_, declared) in module.types.iter() {
        if let TypeInner::Struct { span, .. } = declared.inner
            && declared.name.as_deref() == Some(name)
        {
            return span as usize;
        }
    }
    panic!("the shader has no `{name}`");
}

#[test]
fn every_shader_is_valid() {
    for source in [BOARD_WGSL, SHAPE_WGSL, BALL_WGSL] {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        if let Err(error) = validator.validate(&parse(source)) {
            panic!("{}", error.emit_to_string(source));
        }
    }
}

/// The board's shader is sent each tile as a number for its kind, and another for its variant: a
/// conveyor's direction, or how far a tile has crumbled (its footing).
#[test]
fn tiles_and_their_variants_have_the_same_codes_in_rust_and_wgsl() {
    let board = parse(BOARD_WGSL);
    for tile in Tile::iter() {
        assert_constant(&board, &format!("TILE_{tile}"), texel::kind_code(tile));
    }
    for direction in Direction::iter() {
        let code = texel::direction_code(direction);
        assert_constant(&board, &format!("DIRECTION_{direction}"), code);
    }
    for footing in [Footing::Firm, Footing::Shaking, Footing::Gone] {
        let code = texel::footing_code(footing);
        assert_constant(&board, &format!("FOOTING_{footing:?}"), code);
    }
}

/// The Rust packs each tile's state into one texel of the board's texture, and the shader unpacks
/// it. Each has its own copy of the masks, shifts and codes, which `texel.rs` explains. If they
/// differed, tiles would be drawn as something that they are not.
#[test]
fn a_texel_has_the_same_layout_in_rust_and_wgsl() {
    let board = parse(BOARD_WGSL);
    assert_constant(&board, "VARIANT_SHIFT", texel::VARIANT_SHIFT);
    assert_constant(&board, "COAT_MASK", texel::COAT_MASK);
    assert_constant(&board, "PREVIOUS_COAT_SHIFT", texel::PREVIOUS_COAT_SHIFT);
    assert_constant(&board, "FLICKER_BIT", texel::FLICKER_BIT);
    assert_constant(&board, "COAT_BARE", texel::COAT_BARE);
    assert_constant(&board, "COAT_PRIMED", texel::COAT_PRIMED);
    assert_constant(&board, "COAT_FIRST_SIDE", texel::COAT_FIRST_SIDE);
    assert_constant(&board, "GROUND_MASK", texel::GROUND_MASK);
    assert_constant(&board, "FRESHNESS_SHIFT", texel::FRESHNESS_SHIFT);
    assert_constant(&board, "FULL_FRESHNESS", texel::FULL_FRESHNESS);
}

/// The board's texture has a margin of void tiles round it, which both must skip to find a tile.
#[test]
fn the_textures_border_is_as_wide_in_rust_as_in_wgsl() {
    let tiles_in_wgsl = i32::from(constant(&parse(BOARD_WGSL), "BORDER"));
    assert_eq!(BORDER, cell(tiles_in_wgsl, tiles_in_wgsl));
}

/// Each tile tells the shader which of its neighbours are walls or ground, with a bit for each. The
/// Rust numbers the bits by their place in a list of steps, and the shader by named constants. Only
/// the neighbours that the shader names are checked.
#[test]
fn neighbours_have_the_same_bits_in_rust_and_wgsl() {
    let board = parse(BOARD_WGSL);
    for (name, step) in [
        ("WALL_EAST", cell(1, 0)),
        ("WALL_SOUTH", cell(0, 1)),
        ("WALL_WEST", cell(-1, 0)),
        ("WALL_NORTH", cell(0, -1)),
        ("WALL_NORTH_WEST", cell(-1, -1)),
    ] {
        let bit = usize::from(constant(&board, name));
        assert_eq!(Cell::AROUND[bit], step, "{name}");
    }
    for (name, step) in [
        ("GROUND_NORTH", cell(0, -1)),
        ("GROUND_NORTH_WEST", cell(-1, -1)),
        ("GROUND_NORTH_EAST", cell(1, -1)),
    ] {
        let bit = usize::from(constant(&board, name));
        assert_eq!(texel::NORTHWARD[bit], step, "{name}");
    }
}

#[test]
fn shapes_and_markings_have_the_same_codes_in_rust_and_wgsl() {
    let shape = parse(SHAPE_WGSL);
    for kind in ShapeKind::iter() {
        assert_constant(&shape, &format!("SHAPE_{kind:?}"), kind as u8);
    }
    let ball = parse(BALL_WGSL);
    for marking in Marking::iter() {
        assert_constant(&ball, &format!("MARKING_{marking}"), marking_code(marking));
    }
}

/// The shaders read the bytes that the Rust sends as their own structs. If a size differed, they
/// would read the wrong bytes.
#[test]
fn structs_have_the_same_sizes_in_rust_and_wgsl() {
    /// The bytes of ggez's instance: a colour, a source rectangle and a transform.
    const INSTANCE_SIZE: usize = (4 + 4 + 16) * size_of::<f32>();
    assert_eq!(struct_size(&parse(SHAPE_WGSL), "Instance"), INSTANCE_SIZE);
    assert_eq!(struct_size(&parse(BALL_WGSL), "Instance"), INSTANCE_SIZE);
    assert_eq!(
        struct_size(&parse(BOARD_WGSL), "Board"),
        BoardUniforms::std140_size_static()
    );
}
