//! Watching a replay.

use std::sync::Arc;

use ggez::input::mouse::MouseButton;

use super::hud::{self, Caption};
use super::presenter::Presenter;
use super::{Screen, Shell, Transition};
use crate::input::{Button, Command, Device, Input};
use crate::render::{Area, Ink, overlay};
use crate::replay::{Playback, Replay};
use crate::text::printable;
use crate::ui::{Prompt, Ui, format_time};

/// Seconds of the replay to a second of real time.
const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// The index of real time in [`SPEEDS`].
const NORMAL_SPEED_INDEX: usize = 3;
const TIMELINE_INK: Ink = Ink::VELOCITY;

pub struct Viewer {
    playback: Playback,
    presenter: Presenter,
    /// Seconds into the replay.
    time: f32,
    /// An index into [`SPEEDS`].
    speed_index: usize,
    paused: bool,
    pub overlay: bool,
}

impl Screen for Viewer {
    /// Runs one frame of the replay: takes the playback controls, advances, and draws the game
    /// above its timeline.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let mut frame = hud::board_frame_with(ui.screen, self.playback.replay.setting.hud);
        let timeline = frame.cut_bottom(24.0).inset(22.0, 8.0);

        self.handle_input(ui, timeline);
        let dt = self.advance(ui.dt);
        self.draw_game(shell, ui, frame, dt);
        self.draw_timeline(ui, timeline);
        self.show_prompts(ui);

        if ui.input.pressed(Command::Back) {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, shell: &Shell) -> Viewer {
        let playback = Playback::new(replay);
        let presenter = Presenter::new(playback.board(), &playback.replay.setting.theme, shell);
        Viewer {
            playback,
            presenter,
            time: 0.0,
            speed_index: NORMAL_SPEED_INDEX,
            paused: false,
            overlay: false,
        }
    }

    fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
    }

    fn has_ended(&self) -> bool {
        self.time >= self.playback.length()
    }

    /// Handles the playback controls: the overlay, the speed, seeking, and Confirm, which pauses or
    /// resumes, or at the end plays again.
    fn handle_input(&mut self, ui: &Ui, timeline: Area) {
        let input = &*ui.input;
        if input.pressed_unless_menu_button(Command::Overlay) {
            self.overlay = !self.overlay;
        }
        self.change_speed(input);

        if input.pressed(Command::Confirm) {
            if self.has_ended() {
                self.paused = false;
                self.jump_to(0.0);
                return;
            }
            self.paused = !self.paused;
        } else if input.events.lost_focus {
            self.paused = true;
        }

        if let Some(time) = self.seek_target(ui, timeline) {
            self.jump_to(time.clamp(0.0, self.playback.length()));
        }
    }

    /// Steps through [`SPEEDS`] with up (faster) and down (slower), stopping at either end.
    fn change_speed(&mut self, input: &Input) {
        let steps_up = -input.menu_steps().y as isize;
        let index = self.speed_index.saturating_add_signed(steps_up);
        self.speed_index = index.min(SPEEDS.len() - 1);
    }

    /// The time in seconds that the player asks to seek to, by dragging the timeline or pressing
    /// left, right or a page button. It may lie outside the replay.
    fn seek_target(&self, ui: &Ui, timeline: Area) -> Option<f32> {
        /// Seconds that one press seeks by while playing.
        const SEEK_STEP: f32 = 2.0;
        /// The same while paused, when the player wants a close look.
        const PAUSED_SEEK_STEP: f32 = 0.1;
        /// The share of the whole replay that a page button leaps by.
        const LEAP_SHARE: f32 = 0.05;

        if is_dragging(ui, timeline) {
            let share = (ui.input.pointer.pos.x - timeline.x) / timeline.w;
            return Some(share * self.playback.length());
        }
        let leaps =
            ui.input.press_count(Command::NextPage) - ui.input.press_count(Command::PreviousPage);
        if leaps != 0 {
            return Some(self.time + leaps as f32 * LEAP_SHARE * self.playback.length());
        }
        let steps = ui.input.menu_steps().x;
        if steps == 0 {
            return None;
        }
        let step = if self.paused {
            PAUSED_SEEK_STEP
        } else {
            SEEK_STEP
        };
        Some(self.time + steps as f32 * step)
    }

    /// Jumps to `time` seconds, without the sounds or effects of what is skipped.
    fn jump_to(&mut self, time: f32) {
        self.time = time;
        self.playback.jump_to(time);
        self.presenter.stage.cut_to(self.playback.board());
    }

    /// Advances playback by `real_seconds` at the chosen speed, and queues the events passed.
    /// Returns the seconds by which to advance the animation.
    fn advance(&mut self, real_seconds: f32) -> f32 {
        let dt = if self.paused {
            0.0
        } else {
            real_seconds * self.speed()
        };
        self.time = (self.time + dt).min(self.playback.length());
        self.presenter.events = self.playback.play_to(self.time);
        dt
    }

    /// Plays the queued events and advances the animation by `dt` seconds. Then draws the board in
    /// `frame`, the debug overlay if it is on, and the HUD.
    fn draw_game(&mut self, shell: &Shell, ui: &mut Ui, frame: Area, dt: f32) {
        let view = self.playback.view(self.time);
        let board = self.playback.board();
        self.presenter.present(shell, ui, board, &view, frame, dt);

        let stage = &self.presenter.stage;
        if self.overlay {
            // A replay does not store the enemies' routes, so each gets an empty one.
            overlay::draw(ui, &stage.shaken_camera(), &view, |_| Vec::new());
        }
        let setting = &self.playback.replay.setting;
        let mut progress = format!("of {}", format_time(self.playback.length()));
        // A match's clock counts down, and so does not say how far the replay has got.
        if view.status.deadline.is_some() {
            progress = format!("{} {progress}", format_time(self.time));
        }
        let caption = Caption {
            tag: Some("Replay"),
            name: &printable(&setting.name),
            rule: setting.rule,
            clock_note: Some(&progress),
        };
        hud::draw(ui, &caption, &view, board, stage);
    }

    fn draw_timeline(&self, ui: &mut Ui, timeline: Area) {
        // A replay of no length must not divide by zero.
        let share = self.time / self.playback.length().max(0.001);
        ui.bar(timeline, share, TIMELINE_INK);
        ui.disc(timeline.at(share, 0.5), 9.0, Ink::WHITE);
    }

    fn show_prompts(&self, ui: &mut Ui) {
        let confirm_label = if self.has_ended() {
            "Again"
        } else if self.paused {
            "Play"
        } else {
            "Pause"
        };
        let speed = format!("Speed × {}", self.speed());
        ui.prompts(&[
            Prompt(&[Command::Confirm], confirm_label),
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Seek"),
            Prompt(&[Command::PreviousPage, Command::NextPage], "Leap"),
            Prompt(&[Command::MenuDown, Command::MenuUp], &speed),
            Prompt(&[Command::Overlay], "Overlay"),
            Prompt(&[Command::Back], "Back"),
        ]);
    }
}

/// Whether the left mouse button was pressed on or near the timeline and is still held. A click
/// that is released within the same frame counts too.
fn is_dragging(ui: &Ui, timeline: Area) -> bool {
    let grip = timeline.inset(-8.0, -10.0);
    let left_button = Button::Mouse(MouseButton::Left);
    let is_held = ui.input.is_down(Device::Keyboard, left_button);
    (is_held && grip.contains(ui.input.pointer.pressed_at)) || ui.clicked(grip)
}
