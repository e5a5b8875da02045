//! The window itself: whether it can be seen, and what it shows.

use std::time::{Duration, Instant};

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::Fullscreen;
use ggez::{Context, ContextBuilder, GameError, GameResult};

use super::icon;
use crate::grid::{Vec2, vec2};
use crate::input::WindowScale;
use crate::render::{Gpu, Painter, Picture};
use crate::storage::Resources;
use crate::text::Problems;

/// The name of `packaging/rolly.desktop`, by which a Linux desktop matches the window to it.
const APP_ID: &str = "rolly";
/// The size that the window opens at, before the display's scaling.
const WINDOW_SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);
/// How long the system may take to grant a frame before the window counts as hidden.
const FRAME_PATIENCE: Duration = Duration::from_secs(1);

/// Whether the window needs a frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Current,
    /// The picture is moving, or part of it is lost.
    Stale,
    /// The system has been asked for a frame, and has not yet granted it.
    FrameRequested {
        deadline: Instant,
    },
}

pub struct Display {
    gpu: Gpu,
    ctx: Context,
    /// The last size at which the window had any pixels.
    pixels: Vec2,
    has_no_pixels: bool,
    is_occluded: bool,
    freshness: Freshness,
    /// What is in the window now.
    shown: Picture,
}

impl Display {
    pub fn open() -> anyhow::Result<(Display, EventLoop<()>)> {
        let window_mode = WindowMode {
            logical_size: Some(WINDOW_SIZE),
            resizable: true,
            ..WindowMode::default()
        };
        let (ctx, event_loop) = ContextBuilder::new(APP_ID, APP_ID)
            .with_conf_file(false)
            // Vulkan, Metal or DirectX 12, with no falling back to OpenGL.
            .backend(Backend::OnlyPrimary)
            .window_setup(WindowSetup::default().title("Rolly"))
            .window_mode(window_mode)
            .build()
            .map_err(explain_window_error)?;
        ctx.gfx.window().set_window_icon(icon::draw());
        let display = Display {
            gpu: Gpu::new(&ctx)?,
            pixels: drawable_pixels(&ctx),
            ctx,
            has_no_pixels: false,
            // macOS takes a new window to be occluded, and reports only when it no longer is.
            is_occluded: cfg!(target_os = "macos"),
            freshness: Freshness::Stale,
            shown: Picture::default(),
        };
        Ok((display, event_loop))
    }

    /// Whether the window is out of sight. No frame may be begun then, since ggez would wait for
    /// the display for ever, and hear no events meanwhile.
    pub fn is_hidden(&self) -> bool {
        // macOS and X11 report occlusion, and Windows a size of nothing. Wayland reports neither,
        // but grants a hidden window no frames.
        let is_refused_frames = match self.freshness {
            Freshness::FrameRequested { deadline } => deadline <= Instant::now(),
            Freshness::Current | Freshness::Stale => false,
        };
        let is_minimised = self.ctx.gfx.window().is_minimized() == Some(true);
        self.is_occluded || self.has_no_pixels || is_refused_frames || is_minimised
    }

    pub fn set_occluded(&mut self, is_occluded: bool) {
        self.is_occluded = is_occluded;
        self.mark_stale();
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        self.has_no_pixels = size.width == 0 || size.height == 0;
        if self.has_no_pixels {
            return;
        }
        // ggez makes its frame afresh when it is told of this event.
        let mut window = self.ctx.gfx.window().id();
        let mut event = WindowEvent::Resized(size);
        ggez::event::process_window_event(&mut self.ctx, &mut window, &mut event);
        self.pixels = drawable_pixels(&self.ctx);
        self.forget_picture();
    }

    pub fn set_fullscreen(&self, is_fullscreen: bool) {
        let mode = if is_fullscreen {
            let current_monitor = None;
            Some(Fullscreen::Borderless(current_monitor))
        } else {
            None
        };
        self.ctx.gfx.window().set_fullscreen(mode);
    }

    /// Loads the fonts, and returns the problems of any that the player has replaced.
    pub fn load_fonts(&mut self, resources: &Resources) -> Problems {
        self.forget_picture();
        Gpu::load_fonts(&mut self.ctx, |path| resources.read_override(path))
    }

    /// A painter for a picture that fills the window.
    pub fn painter(&self) -> Painter<'_> {
        Painter::with_size(self.pixels, &self.ctx.gfx)
    }

    pub fn scale(&self) -> WindowScale {
        WindowScale {
            pixels_per_point: self.painter().scale,
            display_scaling: self.ctx.gfx.window().scale_factor() as f32,
        }
    }

    pub fn shows(&self, picture: &Picture) -> bool {
        self.shown == *picture
    }

    pub fn freshness(&self) -> Freshness {
        self.freshness
    }

    pub fn mark_stale(&mut self) {
        self.freshness = Freshness::Stale;
    }

    /// Asks the system for a `RedrawRequested` event, once it is ready for a frame.
    pub fn request_frame(&mut self) {
        self.ctx.gfx.window().request_redraw();
        let deadline = Instant::now() + FRAME_PATIENCE;
        self.freshness = Freshness::FrameRequested { deadline };
    }

    /// Waits until the display can take a frame.
    pub fn begin_frame(&mut self) -> GameResult {
        self.freshness = Freshness::Current;
        // ggez frees the last frame's shader parameters by this count.
        self.ctx.time.tick();
        self.ctx.gfx.begin_frame()
    }

    /// Draws `picture` and returns true, unless it equals the last, which ggez still has. A picture
    /// that has changed is taken to be moving, and so to need another frame.
    pub fn draw_if_changed(&mut self, picture: Picture) -> GameResult<bool> {
        if self.shows(&picture) {
            return Ok(false);
        }
        self.gpu.draw(&mut self.ctx, &picture)?;
        self.shown = picture;
        self.mark_stale();
        Ok(true)
    }

    pub fn end_frame(&mut self) -> GameResult {
        self.ctx.gfx.end_frame()
    }

    /// Has the next picture drawn even if it is unchanged.
    fn forget_picture(&mut self) {
        self.shown = Picture::default();
    }
}

fn drawable_pixels(ctx: &Context) -> Vec2 {
    let (width, height) = ctx.gfx.drawable_size();
    vec2(width, height)
}

/// Turns a failure to open the window or the graphics device into advice on what to install.
fn explain_window_error(error: GameError) -> anyhow::Error {
    match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => anyhow!(
            "cannot open a window, because no display was found. \
             Run Rolly from a desktop (X11 or Wayland); \
             on Debian or Ubuntu it needs: sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6. \
             Without a desktop, install xvfb and use xvfb-run, \
             or use `rolly sim` and `rolly check`, which need none"
        ),
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => anyhow!(
            "cannot draw, because no Vulkan driver was found \
             (Metal on macOS, DirectX 12 on Windows). Install your graphics card's driver; \
             on Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"
        ),
        other => other.into(),
    }
}
