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
use ggez::winit::keyboard::PhysicalKey;
use ggez::winit::window::Fullscreen;
use ggez::{Context, ContextBuilder, GameError, GameResult};

use crate::audio::{Cue, Speakers};
use crate::grid::vec2;
use crate::input::{Button, Device, Input};
use crate::render::{Gpu, Painter, Picture};
use crate::screen::{Screen, Shell, Transition};
use crate::storage::Settings;
use crate::ui::Ui;

struct App {
    shell: Shell,
    input: Input,
    screens: Vec<Box<dyn Screen>>,
    gpu: Gpu,
    speakers: Speakers,
    /// The settings that the devices were last given.
    applied: Option<Settings>,
    /// The version of the resources that the fonts were loaded from.
    fonts: Option<u32>,
    shown: Picture,
    /// When the last frame began, and when the picture last changed.
    framed: Instant,
    changed: Instant,
    /// From 1 down to 0: the darkness that a new screen comes out of.
    fade: f32,
    focused: bool,
    /// ggez ends quietly after an error, so the error leaves by this way.
    failure: Rc<Cell<Option<GameError>>>,
}

/// Opens the window on the last of `screens`, and runs until it is closed.
pub fn run(shell: Shell, screens: Vec<Box<dyn Screen>>) -> anyhow::Result<()> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::new(1280.0, 720.0)),
        ..WindowMode::default()
    };
    let (ctx, events) = ContextBuilder::new("rolly", "rolly")
        .with_conf_file(false)
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Rolly"))
        .window_mode(mode.resizable(true).resize_on_scale_factor_change(true))
        .build()
        .map_err(explain)?;
    let (failure, now) = (Rc::new(Cell::new(None)), Instant::now());
    let app = App {
        shell,
        input: Input::open(),
        screens,
        gpu: Gpu::new(&ctx)?,
        speakers: Speakers::open(),
        applied: None,
        fonts: None,
        shown: Picture::default(),
        framed: now,
        changed: now,
        fade: 1.0,
        focused: false,
        failure: failure.clone(),
    };
    event::run(ctx, events, app)?;
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

/// Says what to install when there is no window to be had.
fn explain(error: GameError) -> anyhow::Error {
    match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => anyhow!(
            "cannot open a window, because no display was found. Run Rolly from a desktop (X11 or Wayland); \
             on Debian or Ubuntu it needs: sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6. \
             Without a desktop, install xvfb and use xvfb-run, or use `rolly sim` and `rolly check`, which need none"
        ),
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => anyhow!(
            "cannot draw, because no Vulkan driver was found (Metal on macOS, DirectX 12 on Windows). Install your \
             graphics card's driver; on Debian or Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"
        ),
        other => other.into(),
    }
}

impl App {
    /// Seconds that a new screen takes to appear.
    const FADE: f32 = 0.18;
    /// The shortest frame, where the display sets no pace.
    const BRISK: Duration = Duration::from_millis(2);
    /// Once the picture has been still for `STILL`, input is looked for only every `DOZE`.
    const STILL: Duration = Duration::from_secs(1);
    const DOZE: Duration = Duration::from_millis(80);

    /// Passes new resources and settings on to the devices.
    fn take_up_changes(&mut self, ctx: &mut Context) {
        let resources = &mut self.shell.resources;
        resources.refresh();
        if self.fonts.replace(resources.version) != Some(resources.version) {
            let problems = Gpu::load_fonts(ctx, |path| resources.own_file(path));
            resources.problems.append(problems);
            self.shown = Picture::default();
        }
        let settings: &Settings = &self.shell.settings;
        if self.applied.as_ref() != Some(settings) {
            (self.input.bindings, self.input.response, self.input.rumble) = (
                settings.bindings.clone(),
                settings.response(),
                settings.rumble,
            );
            self.speakers.cue(Cue::Volumes {
                sounds: settings.sounds,
                music: settings.music,
            });
            if self
                .applied
                .replace(settings.clone())
                .is_some_and(|it| it.fullscreen)
                != settings.fullscreen
            {
                ctx.gfx
                    .window()
                    .set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
            }
        }
    }

    fn follow(&mut self, go: Transition, ctx: &mut Context) {
        match go {
            Transition::Stay => return,
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Back => drop(self.screens.pop()),
            Transition::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Transition::Quit => self.screens.clear(),
        }
        self.fade = 1.0;
        self.input.hush(|_| true);
        match self.screens.last_mut() {
            Some(screen) => screen.enter(&mut self.shell),
            None => ctx.request_quit(),
        }
    }
}

impl EventHandler for App {
    fn update(&mut self, _: &mut Context) -> GameResult {
        let pace = if self.changed.elapsed() > Self::STILL {
            Self::DOZE
        } else {
            Self::BRISK
        };
        std::thread::sleep(pace.saturating_sub(self.framed.elapsed()));
        Ok(())
    }

    /// The whole frame happens here, after the wait for the display, so that input is as fresh as can be.
    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let dt = std::mem::replace(&mut self.framed, Instant::now())
            .elapsed()
            .as_secs_f32();
        self.input.gather(dt);
        self.take_up_changes(ctx);

        let Some(screen) = self.screens.last_mut() else {
            return Ok(());
        };
        let mut ui = Ui {
            painter: Painter::new(&ctx.gfx),
            input: &mut self.input,
            dt: dt.min(0.25),
            cues: Vec::new(),
        };
        let go = screen.frame(&mut self.shell, &mut ui);
        self.shell.show_messages(&mut ui);
        ui.dim(self.fade * self.fade);
        self.fade = (self.fade - dt / Self::FADE).max(0.0);
        // A screen that says nothing of rolling wants silence.
        let silence =
            (!ui.cues.iter().any(|cue| matches!(cue, Cue::Roll(_)))).then_some(Cue::Roll(0.0));
        ui.cues
            .into_iter()
            .chain(silence)
            .for_each(|cue| self.speakers.cue(cue));
        let picture = ui.painter.finish();
        self.input.finish_frame();

        // ggez keeps the last frame, so an unchanged one costs nothing more.
        if picture != self.shown {
            self.gpu.draw(ctx, &picture)?;
            (self.shown, self.changed) = (picture, self.framed);
        }
        self.shell.work = self.framed.elapsed();
        self.follow(go, ctx);
        Ok(())
    }

    fn key_down_event(&mut self, _: &mut Context, key: KeyInput, repeat: bool) -> GameResult {
        // AltGr, which types letters, arrives on Windows as Ctrl and Alt together.
        let command = (key.mods.control_key() && !key.mods.alt_key()) || key.mods.super_key();
        match key
            .event
            .logical_key
            .to_text()
            .and_then(|text| text.parse::<char>().ok())
        {
            Some(letter) if command && key.mods.shift_key() => {
                self.input.command(letter.to_ascii_uppercase(), repeat)
            }
            Some(letter) if command => self.input.command(letter.to_ascii_lowercase(), repeat),
            _ => self.input.now.typed.extend(
                key.event
                    .text
                    .iter()
                    .flat_map(|text| text.chars())
                    .filter(|c| !c.is_control()),
            ),
        }
        if let PhysicalKey::Code(code) = key.event.physical_key {
            self.input.set(Device::Keyboard, Button::Key(code), true);
        }
        Ok(())
    }

    fn key_up_event(&mut self, _: &mut Context, key: KeyInput) -> GameResult {
        if let PhysicalKey::Code(code) = key.event.physical_key {
            self.input.set(Device::Keyboard, Button::Key(code), false);
        }
        Ok(())
    }

    fn mouse_button_down_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.input.pointer.pressed_at = self.input.pointer.pos;
        self.input
            .set(Device::Keyboard, Button::Mouse(button), true);
        Ok(())
    }

    fn mouse_button_up_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.input
            .set(Device::Keyboard, Button::Mouse(button), false);
        Ok(())
    }

    fn mouse_motion_event(
        &mut self,
        ctx: &mut Context,
        x: f32,
        y: f32,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.input.point(vec2(x, y) / Painter::scale_for(&ctx.gfx));
        Ok(())
    }

    fn mouse_wheel_event(&mut self, _: &mut Context, _: f32, y: f32) -> GameResult {
        // A touchpad reports pixels, and a wheel notches.
        self.input.pointer.wheel += y.clamp(-1.0, 1.0);
        Ok(())
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        // A window can be told that it lacks the focus before it has ever had it.
        if std::mem::replace(&mut self.focused, gained) && !gained {
            self.input.lose_focus();
        }
        Ok(())
    }

    fn resize_event(&mut self, _: &mut Context, _: f32, _: f32) -> GameResult {
        self.shown = Picture::default();
        Ok(())
    }

    /// Returns whether to stay open, which a screen with unsaved work asks for.
    fn quit_event(&mut self, _: &mut Context) -> GameResult<bool> {
        let objector = self
            .screens
            .iter_mut()
            .rposition(|screen| !screen.may_close());
        self.screens.truncate(objector.map_or(0, |index| index + 1));
        Ok(objector.is_some())
    }

    fn on_error(&mut self, _: &mut Context, _: ErrorOrigin, error: GameError) -> bool {
        self.failure.set(Some(error));
        true
    }
}
