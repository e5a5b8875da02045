//! Handing a [`Picture`] to ggez.

use ggez::graphics::{
    Canvas, Color, DrawParam, FontData, InstanceArray, Shader, ShaderBuilder, ShaderParams,
    ShaderParamsBuilder,
};
use ggez::{Context, GameResult, glam};

use super::Picture;
use super::board::BoardUniforms;
use super::painter::{Instance, Words, typeset};
use crate::text::Problems;
use crate::tuning::RESOURCES;

/// Plain, then bold, by their paths under `resources/`.
pub(super) const FONTS: [&str; 2] = ["fonts/Inter-Medium.otf", "fonts/Inter-Bold.otf"];

pub struct Gpu {
    board: Shader,
    /// One for each board of a frame, since ggez cannot set the same one twice in a frame.
    board_params: Vec<ShaderParams<BoardUniforms>>,
    shape: Shader,
    ball: Shader,
}

impl Gpu {
    pub fn new(ctx: &Context) -> GameResult<Gpu> {
        let shader = |parts: &[&str]| ShaderBuilder::from_code(&parts.concat()).build(&ctx.gfx);
        let (common, instance) = (
            include_str!("shaders/common.wgsl"),
            include_str!("shaders/instance.wgsl"),
        );
        Ok(Gpu {
            board: shader(&[
                common,
                include_str!("shaders/tiles.wgsl"),
                include_str!("shaders/board.wgsl"),
            ])?,
            shape: shader(&[common, instance, include_str!("shaders/shape.wgsl")])?,
            ball: shader(&[common, instance, include_str!("shaders/ball.wgsl")])?,
            board_params: Vec::new(),
        })
    }

    /// Loads each font, taking the designer's where `own` has one. A bad file leaves the built-in font.
    pub fn load_fonts(
        ctx: &mut Context,
        own: impl Fn(&str) -> Option<Result<Vec<u8>, Problems>>,
    ) -> Problems {
        let mut problems = Problems::default();
        for path in FONTS {
            let parse = |bytes| {
                FontData::from_vec(bytes).map_err(|_| Problems::of_file(path, "this is not a font"))
            };
            let own = own(path).and_then(|file| {
                file.and_then(parse)
                    .map_err(|new| problems.append(new))
                    .ok()
            });
            let built_in = || FontData::from_slice(RESOURCES.get_file(path)?.contents()).ok();
            ctx.gfx.add_font(
                path,
                own.or_else(built_in).expect("the built-in fonts are valid"),
            );
        }
        problems
    }

    pub fn draw(&mut self, ctx: &mut Context, picture: &Picture) -> GameResult {
        let mut canvas = Canvas::from_frame(ctx, Color::BLACK);
        let mut boards = 0;
        for layer in &picture.layers {
            for board in &layer.boards {
                match self.board_params.get_mut(boards) {
                    Some(params) => params.set_uniforms(ctx, &board.uniforms),
                    None => self
                        .board_params
                        .push(ShaderParamsBuilder::new(&board.uniforms).build(ctx)),
                }
                canvas.set_shader(&self.board);
                canvas.set_shader_params(&self.board_params[boards]);
                boards += 1;
                let (area, image) = (board.pixels, &board.image);
                let scale = [
                    area.w / image.width() as f32,
                    area.h / image.height() as f32,
                ];
                canvas.draw(image, DrawParam::new().dest([area.x, area.y]).scale(scale));
            }
            for (shader, instances) in [(&self.shape, &layer.shapes), (&self.ball, &layer.balls)] {
                if !instances.is_empty() {
                    let mut array = InstanceArray::new(ctx, None);
                    array.set(instances.iter().map(pack));
                    canvas.set_shader(shader);
                    canvas.draw(&array, DrawParam::new());
                }
            }
            for Words {
                text,
                corner,
                style,
            } in &layer.words
            {
                // ggez blends text as premultiplied, in linear light, but does not multiply it.
                let [r, g, b, a] = style.ink.0;
                let share = a.powf(1.0 / 2.2);
                let colour = Color::new(r * share, g * share, b * share, a);
                canvas.draw(
                    &typeset(text, *style),
                    DrawParam::new().dest([corner.x, corner.y]).color(colour),
                );
            }
        }
        canvas.finish(ctx)
    }
}

/// An instance's sixteen numbers travel in the place of its transform.
fn pack(instance: &Instance) -> DrawParam {
    DrawParam::new()
        .color(instance.ink.0)
        .transform(glam::Mat4::from_cols_array_2d(&instance.data))
}
