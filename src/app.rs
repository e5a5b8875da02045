//! The window: it gathers input, runs the screen on top of the stack, and draws what changed.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::event::{self, ErrorOrigin, EventHandler};
use ggez::input::keyboard::KeyInput;
use ggez::input::mouse::MouseButton;
use ggez::winit::dpi::LogicalSize;
use ggez::winit::window::Fullscreen;
use ggez::{Context, ContextBuilder, GameError, GameResult};

use crate::audio::{Cue, Speakers};
use crate::grid::vec2;
use crate::input::Input;
use crate::render::{Gpu, Painter, Picture};
use crate::screen::{CloseReply, Screen, Shell, Transition};
use crate::storage::Settings;
use crate::ui::Ui;

/// The size that the window opens at, before the display's scaling.
const WINDOW_SIZE: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);
/// Seconds that a new screen takes to appear.
const FADE_SECONDS: f32 = 0.18;
/// The shortest frame, where the display sets no pace.
const MIN_FRAME_TIME: Duration = Duration::from_millis(2);
/// How long the picture must be still for the window to idle.
const IDLE_AFTER: Duration = Duration::from_secs(1);
/// How often an idle window looks for input.
const IDLE_FRAME_TIME: Duration = Duration::from_millis(80);

/// Opens the window on the last of `screens`, and runs until it is closed.
pub fn run(shell: Shell, screens: Vec<Box<dyn Screen>>) -> anyhow::Result<()> {
    let window_mode = WindowMode {
        logical_size: Some(WINDOW_SIZE),
        resizable: true,
        resize_on_scale_factor_change: true,
        ..WindowMode::default()
    };
    let (ctx, event_loop) = ContextBuilder::new("rolly", "rolly")
        .with_conf_file(false)
        // Vulkan, Metal or DirectX 12, with no falling back to OpenGL.
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Rolly"))
        .window_mode(window_mode)
        .build()
        .map_err(explain_window_error)?;
    let app = App::new(&ctx, shell, screens)?;
    // ggez consumes the app and does not return the error that stops it, so share a place for that.
    let failure = Rc::clone(&app.failure);
    event::run(ctx, event_loop, app)?;
    match failure.take() {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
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

struct App {
    shell: Shell,
    input: Input,
    /// Only the last is run and drawn.
    screens: Vec<Box<dyn Screen>>,
    gpu: Gpu,
    speakers: Speakers,
    /// The settings that the devices were last given.
    applied_settings: Option<Settings>,
    /// The version of the resources that the fonts were loaded from.
    fonts_version: Option<u32>,
    /// What is in the window now.
    shown: Picture,
    frame_began: Instant,
    picture_changed: Instant,
    /// From 1 down to 0: the darkness that a new screen comes out of.
    fade: f32,
    focused: bool,
    /// The error that stopped the event loop. ggez does not return it, so [`run`] reads it from
    /// here.
    failure: Rc<Cell<Option<GameError>>>,
}

impl App {
    fn new(ctx: &Context, shell: Shell, screens: Vec<Box<dyn Screen>>) -> GameResult<App> {
        let now = Instant::now();
        Ok(App {
            shell,
            input: Input::open(),
            screens,
            gpu: Gpu::new(ctx)?,
            speakers: Speakers::open(),
            applied_settings: None,
            fonts_version: None,
            shown: Picture::default(),
            frame_began: now,
            picture_changed: now,
            fade: 1.0,
            focused: false,
            failure: Rc::default(),
        })
    }

    /// Starts a frame's clock, and returns the seconds since the last one began.
    fn start_frame_clock(&mut self) -> f32 {
        let now = Instant::now();
        let elapsed = now - self.frame_began;
        self.frame_began = now;
        elapsed.as_secs_f32()
    }

    /// Reloads any resource files that were edited on disk, and then the fonts if anything changed
    /// or this is the first frame. A bad font is not returned, but added to `resources.problems`.
    fn reload_changed_resources(&mut self, ctx: &mut Context) {
        let resources = &mut self.shell.resources;
        resources.refresh();
        if self.fonts_version == Some(resources.version) {
            return;
        }
        self.fonts_version = Some(resources.version);
        let problems = Gpu::load_fonts(ctx, |path| resources.read_override(path));
        resources.problems.append(problems);
        self.force_redraw();
    }

    /// Passes the settings on to the input, the speakers and the window, if they have changed.
    fn apply_changed_settings(&mut self, ctx: &Context) {
        let settings: &Settings = &self.shell.settings;
        let applied = self.applied_settings.as_ref();
        if applied == Some(settings) {
            return;
        }
        self.input.bindings = settings.bindings.clone();
        self.input.stick_response = settings.stick_response();
        self.input.rumble = settings.rumble;
        self.speakers.cue(Cue::Volumes {
            sounds: settings.sounds,
            music: settings.music,
        });
        let was_fullscreen = applied.is_some_and(|applied| applied.fullscreen);
        if settings.fullscreen != was_fullscreen {
            let mode = if settings.fullscreen {
                let current_monitor = None;
                Some(Fullscreen::Borderless(current_monitor))
            } else {
                None
            };
            ctx.gfx.window().set_fullscreen(mode);
        }
        self.applied_settings = Some(settings.clone());
    }

    /// Runs the top screen for a frame, and draws the notices and any fade-in over it. Returns
    /// `None` once the last screen has closed.
    fn run_top_screen(&mut self, ctx: &Context, dt: f32) -> Option<FrameOutput> {
        /// The most seconds that one frame counts as, so that play does not leap after a stall.
        const MAX_DT: f32 = 0.25;
        let screen = self.screens.last_mut()?;
        let mut ui = Ui {
            painter: Painter::new(&ctx.gfx),
            input: &mut self.input,
            dt: dt.min(MAX_DT),
            cues: Vec::new(),
        };
        let transition = screen.frame(&mut self.shell, &mut ui);
        self.shell.show_messages(&mut ui);
        // `fade` runs from 1 (dark) down to 0. Squaring it lifts most of the darkness early.
        ui.dim(self.fade * self.fade);
        self.fade = (self.fade - dt / FADE_SECONDS).max(0.0);
        Some(FrameOutput {
            picture: ui.painter.finish(),
            cues: ui.cues,
            transition,
        })
    }

    /// Sends a frame's sound requests to the speakers.
    fn play_cues(&self, cues: &[Cue]) {
        for &cue in cues {
            self.speakers.cue(cue);
        }
        // The rolling sound is continuous, so silence it unless this frame set its level.
        if !cues.iter().any(|cue| matches!(cue, Cue::RollingHum(_))) {
            self.speakers.cue(Cue::RollingHum(0.0));
        }
    }

    /// Draws `picture`, unless the window shows the same already. ggez keeps the last frame on
    /// screen when nothing is drawn.
    fn draw_if_changed(&mut self, ctx: &mut Context, picture: Picture) -> GameResult {
        if picture != self.shown {
            self.gpu.draw(ctx, &picture)?;
            self.shown = picture;
            self.picture_changed = self.frame_began;
        }
        Ok(())
    }

    /// Forgets what the window shows, so that the next frame is drawn even if it is unchanged.
    fn force_redraw(&mut self) {
        self.shown = Picture::default();
    }

    /// Changes the stack of screens as asked, and fades in the new top screen. Quits if none is
    /// left.
    fn apply_transition(&mut self, ctx: &mut Context, transition: Transition) {
        match transition {
            Transition::Stay => return,
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Back => {
                self.screens.pop();
            }
            Transition::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Transition::Quit => self.screens.clear(),
        }
        self.fade = 1.0;
        // A button that is still held must not auto-repeat into the new screen.
        self.input.stop_repeats(|_| true);
        match self.screens.last_mut() {
            Some(screen) => screen.enter(&mut self.shell),
            None => ctx.request_quit(),
        }
    }
}

/// What comes of running a screen for one frame.
struct FrameOutput {
    picture: Picture,
    cues: Vec<Cue>,
    transition: Transition,
}

impl EventHandler for App {
    /// Sleeps to limit the frame rate, for longer once the picture is still. The game itself runs
    /// in `draw`.
    fn update(&mut self, _: &mut Context) -> GameResult {
        let frame_time = if self.picture_changed.elapsed() > IDLE_AFTER {
            IDLE_FRAME_TIME
        } else {
            MIN_FRAME_TIME
        };
        std::thread::sleep(frame_time.saturating_sub(self.frame_began.elapsed()));
        Ok(())
    }

    /// Runs a whole frame: input, logic, sound and drawing. ggez calls this after its wait for the
    /// display, so the input is fresher here than in `update`.
    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let dt = self.start_frame_clock();
        self.input.begin_frame(dt);
        self.reload_changed_resources(ctx);
        self.apply_changed_settings(ctx);

        let Some(output) = self.run_top_screen(ctx, dt) else {
            return Ok(());
        };
        self.play_cues(&output.cues);
        self.input.finish_frame();
        self.draw_if_changed(ctx, output.picture)?;
        self.shell.frame_work_time = self.frame_began.elapsed();
        self.apply_transition(ctx, output.transition);
        Ok(())
    }

    fn key_down_event(&mut self, _: &mut Context, key: KeyInput, repeat: bool) -> GameResult {
        self.input.key_down(&key, repeat);
        Ok(())
    }

    fn key_up_event(&mut self, _: &mut Context, key: KeyInput) -> GameResult {
        self.input.key_up(&key);
        Ok(())
    }

    fn mouse_button_down_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _x: f32,
        _y: f32,
    ) -> GameResult {
        self.input.mouse_down(button);
        Ok(())
    }

    fn mouse_button_up_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _x: f32,
        _y: f32,
    ) -> GameResult {
        self.input.mouse_up(button);
        Ok(())
    }

    fn mouse_motion_event(
        &mut self,
        ctx: &mut Context,
        x: f32,
        y: f32,
        _dx: f32,
        _dy: f32,
    ) -> GameResult {
        let pixels_per_point = Painter::scale_for(&ctx.gfx);
        self.input.pointer.move_to(vec2(x, y) / pixels_per_point);
        Ok(())
    }

    fn mouse_wheel_event(&mut self, _: &mut Context, _x: f32, y: f32) -> GameResult {
        self.input.pointer.scroll(y);
        Ok(())
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        // The system may report a loss of focus before the window has ever had it. Ignore that.
        if self.focused && !gained {
            self.input.lose_focus();
        }
        self.focused = gained;
        Ok(())
    }

    fn resize_event(&mut self, _: &mut Context, _width: f32, _height: f32) -> GameResult {
        self.force_redraw();
        Ok(())
    }

    /// Handles a request to close the window, by closing screens from the top down. A screen with
    /// unsaved work stops this, and is left on top to ask the player. Returns true to cancel the
    /// quit, as ggez expects.
    fn quit_event(&mut self, _: &mut Context) -> GameResult<bool> {
        while let Some(screen) = self.screens.last_mut() {
            if screen.request_close() == CloseReply::StayOpen {
                break;
            }
            self.screens.pop();
        }
        let cancel_quit = !self.screens.is_empty();
        Ok(cancel_quit)
    }

    /// Keeps the error for [`run`] to return. Returning true tells ggez to stop the event loop.
    fn on_error(&mut self, _: &mut Context, _: ErrorOrigin, error: GameError) -> bool {
        self.failure.set(Some(error));
        true
    }
}
