//! Watching a replay.

use std::sync::Arc;

use ggez::input::mouse::MouseButton;

use super::hud::{self, Caption};
use super::presenter::Presenter;
use super::{Screen, Shell, Transition};
use crate::input::{Button, Command, Device};
use crate::render::{Area, Ink, overlay};
use crate::replay::{Playback, Replay};
use crate::ui::{Prompt, Ui, clock};

pub struct Viewer {
    projector: Playback,
    show: Presenter,
    /// Seconds into the replay.
    time: f32,
    /// An index into [`Viewer::SPEEDS`].
    speed: usize,
    paused: bool,
    pub overlay: bool,
}

impl Viewer {
    const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
    /// Seconds that one press seeks by, while playing and while paused.
    const SEEK: [f32; 2] = [2.0, 0.1];

    pub fn new(replay: Arc<Replay>, shell: &Shell) -> Viewer {
        let projector = Playback::new(replay);
        let show = Presenter::new(&projector.board, &projector.replay.theme, shell);
        Viewer {
            projector,
            show,
            time: 0.0,
            speed: 3,
            paused: false,
            overlay: false,
        }
    }

    /// The moment to jump to, if the player asks for one.
    fn operate(&mut self, ui: &Ui, timeline: Area) -> Option<f32> {
        let (input, steps, length) = (&*ui.input, ui.input.steps(), self.projector.length());
        self.overlay ^= input.pressed_beside_menu(Command::Overlay);
        self.speed = (self.speed as i32 - steps.y).clamp(0, Self::SPEEDS.len() as i32 - 1) as usize;
        if input.pressed(Command::Confirm) && self.time >= length {
            self.paused = false;
            return Some(0.0);
        }
        self.paused ^= input.pressed(Command::Confirm) || input.now.lost_focus && !self.paused;
        let grip = timeline.inset(-8.0, -10.0);
        let dragging = input.is_down(Device::Keyboard, Button::Mouse(MouseButton::Left))
            && grip.contains(input.pointer.pressed_at);
        let dragged = (dragging || ui.clicked(grip))
            .then(|| (input.pointer.pos.x - timeline.x) / timeline.w * length);
        let stepped = (steps.x != 0)
            .then(|| self.time + steps.x as f32 * Self::SEEK[usize::from(self.paused)]);
        dragged.or(stepped).map(|time| time.clamp(0.0, length))
    }
}

impl Screen for Viewer {
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        let mut frame = hud::frame_for(ui.screen, &self.projector.view(0.0));
        let timeline = frame.cut_bottom(24.0).inset(22.0, 8.0);
        let length = self.projector.length();
        if let Some(time) = self.operate(ui, timeline) {
            self.time = time;
            self.projector.wind_to(time);
            self.show.stage.cut_to(&self.projector.board);
        }
        let dt = if self.paused {
            0.0
        } else {
            ui.dt * Self::SPEEDS[self.speed]
        };
        self.time = (self.time + dt).min(length);
        self.show.events = self.projector.wind_to(self.time);

        let (board, view, replay) = (
            &self.projector.board,
            self.projector.view(self.time),
            &self.projector.replay,
        );
        self.show.frame(shell, ui, board, &view, frame, dt);
        if self.overlay {
            overlay::draw(ui, &self.show.stage.lens(), &view, |_| Vec::new());
        }
        let caption = Caption {
            kicker: "Replay",
            name: &replay.name,
            rule: replay.rule,
            aside: &format!("of {}", clock(length)),
        };
        hud::draw(ui, &caption, &view, board, &self.show.stage);
        let share = self.time / length.max(0.001);
        ui.bar(timeline, share, Ink::VELOCITY);
        ui.disc(timeline.at(share, 0.5), 9.0, Ink::WHITE);
        ui.prompts(&[
            Prompt(
                &[Command::Confirm],
                if self.time >= length {
                    "Again"
                } else if self.paused {
                    "Play"
                } else {
                    "Pause"
                },
            ),
            Prompt(&[Command::MenuLeft, Command::MenuRight], "Seek"),
            Prompt(
                &[Command::MenuDown, Command::MenuUp],
                &format!("Speed × {}", Self::SPEEDS[self.speed]),
            ),
            Prompt(&[Command::Overlay], "Overlay"),
            Prompt(&[Command::Back], "Back"),
        ]);
        if ui.input.pressed(Command::Back) {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}
