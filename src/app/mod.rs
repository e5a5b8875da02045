//! The window and its event loop.
//!
//! A *step* reads the input and runs the top screen, which gives a picture. A *frame* puts a
//! picture on the display, and is begun only while the window can be seen and what it shows is out
//! of date. `game` takes the steps, `display` shows the frames, and `pace` says when.

mod display;
mod game;
mod icon;
mod pace;

use std::time::Instant;

use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents};
use ggez::winit::window::WindowId;
use ggez::{GameError, GameResult};

use crate::input::Input;
use crate::render::Picture;
use crate::screen::{Screen, Shell};
use display::{Display, Freshness};
use game::Game;
use pace::Pace;

/// Opens the window on the last of `screens`, and runs until it is closed.
pub fn run(shell: Shell, screens: Vec<Box<dyn Screen>>) -> anyhow::Result<()> {
    let (display, event_loop) = Display::open()?;
    // These report every movement of the mouse, even over other programs.
    event_loop.listen_device_events(DeviceEvents::Never);

    let mut input = Input::open();
    input.follow_keyboard_layout();
    let proxy = event_loop.create_proxy();
    input.follow_pads(move || {
        // Sending fails only once the loop has ended.
        let _ = proxy.send_event(());
    });

    let mut app = App {
        game: Game::new(shell, screens, input),
        display,
        pace: Pace::starting_at(Instant::now()),
        is_hidden: false,
        has_appeared: false,
        failure: None,
    };
    event_loop.run_app(&mut app)?;
    match app.failure {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

struct App {
    game: Game,
    display: Display,
    pace: Pace,
    /// Whether the window was out of sight at the last look.
    is_hidden: bool,
    /// Whether it has shown a frame yet.
    has_appeared: bool,
    /// The error that stopped the event loop.
    failure: Option<GameError>,
}

impl App {
    /// When to call [`App::take_turn`], unless an event comes first.
    fn next_turn(&self) -> Instant {
        if self.is_hidden {
            return self.pace.next_step();
        }
        match self.display.freshness() {
            Freshness::Current => self.pace.next_step(),
            Freshness::Stale => self.pace.next_frame(),
            Freshness::FrameRequested { deadline } => deadline,
        }
    }

    /// Asks the system for a frame if one is needed. Otherwise takes a step without the display,
    /// and finds out from its picture whether one is needed now.
    fn take_turn(&mut self) {
        self.is_hidden = self.display.is_hidden();
        if self.is_hidden {
            self.step();
        } else if self.display.freshness() == Freshness::Stale {
            self.display.request_frame();
        } else if let Some(picture) = self.step()
            && !self.display.shows(&picture)
        {
            self.display.request_frame();
        }
    }

    /// Shows a frame. Its step comes after the wait for the display, so that the input is fresh.
    fn show_frame(&mut self) -> GameResult {
        self.display.mark_stale();
        self.is_hidden = self.display.is_hidden();
        if self.is_hidden {
            return Ok(());
        }
        self.has_appeared = true;
        self.display.begin_frame()?;
        let work_began = Instant::now();
        if let Some(picture) = self.step()
            && self.display.draw_if_changed(picture)?
        {
            self.pace.stay_alert();
        }
        self.game.shell.frame_work_time = work_began.elapsed();
        self.display.end_frame()
    }

    /// Reads the input and runs the top screen. Returns `None` once the last screen has closed.
    fn step(&mut self) -> Option<Picture> {
        let elapsed = self.pace.begin_step(Instant::now());
        let input = &mut self.game.input;
        // A game must not open paused just because its window was slow to appear.
        input.set_hidden(self.is_hidden && self.has_appeared);
        input.begin_frame(elapsed);
        let mut dt = elapsed;
        if input.was_touched() {
            dt = self.pace.rouse(elapsed);
        }
        // Nothing happens where the player cannot see it.
        if self.is_hidden {
            dt = 0.0;
        }
        let picture = self.game.step(&mut self.display, dt);
        self.pace.end_step(Instant::now());
        picture
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    /// A pad has something to report.
    fn user_event(&mut self, _: &ActiveEventLoop, _: ()) {
        self.pace.step_soon();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            // The answer to a request, or part of the window has been uncovered.
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.show_frame() {
                    self.failure = Some(error);
                }
                return;
            }
            WindowEvent::Resized(size) => self.display.resize(size),
            WindowEvent::Occluded(is_occluded) => self.display.set_occluded(is_occluded),
            WindowEvent::CloseRequested => self.game.close_screens(),
            _ => self.game.input.take_event(&event, self.display.scale()),
        }
        self.pace.step_soon();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.next_turn() <= Instant::now() {
            self.take_turn();
        }
        if self.game.has_ended() || self.failure.is_some() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_turn()));
    }
}
