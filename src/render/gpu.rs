//! Handing a [`Picture`] to ggez.

use ggez::graphics::{
    Canvas, Color, DrawParam, FontData, InstanceArray, Shader, ShaderBuilder, ShaderParams,
    ShaderParamsBuilder,
};
use ggez::{Context, GameResult};

use super::instance::{BallInstance, ShapeInstance};
use super::picture::{BoardDraw, BoardUniforms, TextDraw};
use super::text::{FONTS, typeset};
use super::{Ink, Picture, shaders};
use crate::text::Problems;
use crate::tuning::RESOURCES;

/// The power that turns an sRGB value into linear light, near enough.
const GAMMA: f32 = 2.2;

pub struct Gpu {
    board_shader: Shader,
    shape_shader: Shader,
    ball_shader: Shader,
    /// One for each board of a frame, since ggez cannot set the same one twice in a frame.
    board_params: Vec<ShaderParams<BoardUniforms>>,
}

impl Gpu {
    pub fn new(ctx: &Context) -> GameResult<Gpu> {
        Ok(Gpu {
            board_shader: ShaderBuilder::from_code(shaders::BOARD_WGSL).build(&ctx.gfx)?,
            shape_shader: ShaderBuilder::from_code(shaders::SHAPE_WGSL).build(&ctx.gfx)?,
            ball_shader: ShaderBuilder::from_code(shaders::BALL_WGSL).build(&ctx.gfx)?,
            board_params: Vec::new(),
        })
    }

    /// Registers each font with ggez. `read_override` returns the user's replacement for a font
    /// file, if there is one. A bad replacement is reported in the result, and the built-in font is
    /// used instead.
    pub fn load_fonts(
        ctx: &mut Context,
        read_override: impl Fn(&str) -> Option<Result<Vec<u8>, Problems>>,
    ) -> Problems {
        let mut problems = Problems::default();
        for path in FONTS {
            let font = match read_override(path).map(|file| parse_font(path, file?)) {
                Some(Ok(font)) => font,
                Some(Err(font_problems)) => {
                    problems.append(font_problems);
                    built_in_font(path)
                }
                None => built_in_font(path),
            };
            ctx.gfx.add_font(path, font);
        }
        problems
    }

    /// Draws `picture` to the window, a layer at a time from the back. Within a layer, boards are
    /// covered by shapes, then balls, then text.
    pub fn draw(&mut self, ctx: &mut Context, picture: &Picture) -> GameResult {
        let mut canvas = Canvas::from_frame(ctx, Color::BLACK);
        let mut boards_drawn = 0;
        for layer in &picture.layers {
            for board in &layer.boards {
                self.draw_board(ctx, &mut canvas, board, boards_drawn);
                boards_drawn += 1;
            }
            let shapes = layer.shapes.iter().map(ShapeInstance::pack);
            draw_instances(ctx, &mut canvas, &self.shape_shader, shapes);
            let balls = layer.balls.iter().map(BallInstance::pack);
            draw_instances(ctx, &mut canvas, &self.ball_shader, balls);
            for line in &layer.texts {
                draw_text(&mut canvas, line);
            }
        }
        canvas.finish(ctx)
    }

    /// Draws a board as one quad with the board shader. `index` counts this frame's boards from 0:
    /// each needs its own shader parameters, which are made on first use and then reused.
    fn draw_board(
        &mut self,
        ctx: &mut Context,
        canvas: &mut Canvas,
        board: &BoardDraw,
        index: usize,
    ) {
        if let Some(params) = self.board_params.get_mut(index) {
            params.set_uniforms(ctx, &board.uniforms);
        } else {
            let params = ShaderParamsBuilder::new(&board.uniforms).build(ctx);
            self.board_params.push(params);
        }
        canvas.set_shader(&self.board_shader);
        canvas.set_shader_params(&self.board_params[index]);

        // The image has a pixel for each tile. Stretching it makes the quad fill the area.
        let image = board.texture.upload(&ctx.gfx);
        let area = board.area;
        let scale = [
            area.w / image.width() as f32,
            area.h / image.height() as f32,
        ];
        canvas.draw(&image, DrawParam::new().dest([area.x, area.y]).scale(scale));
    }
}

fn parse_font(path: &str, bytes: Vec<u8>) -> Result<FontData, Problems> {
    FontData::from_vec(bytes).map_err(|_| Problems::of_file(path, "this is not a font"))
}

fn built_in_font(path: &str) -> FontData {
    RESOURCES
        .get_file(path)
        .and_then(|file| FontData::from_slice(file.contents()).ok())
        .expect("the built-in fonts are valid")
}

/// Draws one quad for each instance with `shader`, in a single batch.
fn draw_instances(
    ctx: &Context,
    canvas: &mut Canvas,
    shader: &Shader,
    instances: impl ExactSizeIterator<Item = DrawParam>,
) {
    if instances.len() == 0 {
        return;
    }
    let mut array = InstanceArray::new(ctx, None);
    array.set(instances);
    canvas.set_shader(shader);
    canvas.draw(&array, DrawParam::new());
}

fn draw_text(canvas: &mut Canvas, line: &TextDraw) {
    let placement = DrawParam::new()
        .dest([line.top_left.x, line.top_left.y])
        .color(premultiplied(line.style.ink));
    canvas.draw(&typeset(&line.text, line.style), placement);
}

/// `ink` with its colour multiplied by its opacity. ggez blends text as if that had been done, but
/// does not do it. The blend is in linear light and `ink` is sRGB, hence the gamma.
fn premultiplied(ink: Ink) -> Color {
    let [red, green, blue, opacity] = ink.rgba();
    let share = opacity.powf(1.0 / GAMMA);
    Color::new(red * share, green * share, blue * share, opacity)
}
