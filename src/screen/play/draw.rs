//! Drawing the game in play, with its HUD, its hint and its prompts.

use super::Play;
use super::overlay_buttons::OverlayButtons;
use crate::input::{Command, DeviceKind, Input};
use crate::mode::Saves;
use crate::round::View;
use crate::screen::Shell;
use crate::screen::hud::{self, Caption};
use crate::ui::{Prompt, Ui, format_time};

impl Play {
    /// Draws everything but the menus, after advancing the animation by `dt` seconds.
    pub(super) fn draw(&mut self, shell: &Shell, ui: &mut Ui, dt: f32) {
        let view = self.run.view();
        self.draw_board(shell, ui, &view, dt);
        let buttons = OverlayButtons::in_round(&self.run.round);
        self.draw_hud(ui, &view, &buttons);
        if self.run.round.is_over() {
            return;
        }
        self.draw_hint(ui, &view);
        if self.paused.is_some() {
            return;
        }
        if self.overlay.is_on && buttons.has_tools() {
            self.overlay.show_prompts(ui, &view, &buttons);
        } else {
            self.show_prompts(ui);
        }
    }

    /// The prompt for retrying, or during a test play the one for returning to the editor. Only one
    /// is shown, since by default they share a button on a pad.
    pub(super) fn retry_or_edit_prompt(&self) -> Prompt<'static> {
        if self.options.is_test() {
            Prompt(&[Command::Test], "Edit")
        } else {
            Prompt(&[Command::Retry], "Retry")
        }
    }

    /// Advances the animation by `dt` seconds, and draws the board, the balls, the ghost of the
    /// best run and the debug overlay.
    fn draw_board(&mut self, shell: &Shell, ui: &mut Ui, view: &View, dt: f32) {
        let frame = hud::board_frame_with(ui.screen, view.hud);
        let frame = self.overlay.beside_brain_panel(frame);
        let run = &mut self.run;
        run.place_ghost(view.seconds);
        let board = run.round.world.board();
        run.presenter.present(shell, ui, board, view, frame, dt);
        let camera = run.presenter.stage.shaken_camera();
        self.overlay.show(ui, &camera, view, &mut run.round);
    }

    fn draw_hud(&self, ui: &mut Ui, view: &View, buttons: &OverlayButtons) {
        let tag = if self.options.is_test() {
            Some("Test".into())
        } else {
            self.file.number()
        };
        let clock_note = self.clock_note();
        let caption = Caption {
            tag: tag.as_deref(),
            name: &self.loaded_level.level.name,
            rule: self.loaded_level.level.paint,
            clock_note: clock_note.as_deref(),
        };
        let board = self.run.round.world.board();
        let stage = &self.run.presenter.stage;
        let lent = if self.overlay.is_on {
            buttons.lent_by_abilities(&ui.input.bindings)
        } else {
            Vec::new()
        };
        hud::draw_without_buttons(ui, &caption, view, board, stage, &lent);
    }

    /// The note under the clock, which also says if the player's own rules are in force.
    fn clock_note(&self) -> Option<String> {
        match self.record_note() {
            Some(note) if self.has_own_rules => Some(format!("own rules · {note}")),
            None if self.has_own_rules => Some("own rules".into()),
            note => note,
        }
    }

    /// What a timed mode says of the record: the time for a gold medal, or a warning that this
    /// run sets no record or was played slowed down.
    fn record_note(&self) -> Option<String> {
        let level = &self.loaded_level.level;
        if level.mode.info().saves != Saves::BestTime {
            None
        } else if !self.run.sets_record() && self.overlay.is_retuned() {
            Some("retuned: no record".into())
        } else if !self.run.sets_record() {
            Some("no record".into())
        } else if self.run.slowed {
            Some("slowed".into())
        } else {
            level.gold.map(|gold| format!("gold {}", format_time(gold)))
        }
    }

    /// Draws the level's own hint for the first few seconds, and after that any hint from the mode.
    fn draw_hint(&self, ui: &mut Ui, view: &View) {
        /// Seconds for which the level's own hint shows, before any of the mode's take its place.
        const LEVEL_HINT_SECONDS: f32 = 4.0;
        /// Seconds that the level's hint takes to fade, at the end of its time.
        const HINT_FADE_SECONDS: f32 = 0.5;

        if view.seconds <= LEVEL_HINT_SECONDS {
            let seconds_left = LEVEL_HINT_SECONDS - view.seconds;
            let opacity = (seconds_left / HINT_FADE_SECONDS).min(1.0);
            hud::draw_hint(ui, &self.loaded_level.level.hint, opacity);
        } else if let Some(hint) = &view.status.hint {
            hud::draw_hint(ui, hint, 1.0);
        }
    }

    /// Shows the buttons for play along the bottom of the screen.
    fn show_prompts(&self, ui: &mut Ui) {
        let how_to_fire = how_to_fire(ui.input);
        let mut prompts = vec![
            Prompt(&[Command::Dash], "Dash"),
            Prompt(&[Command::Brake], "Brake"),
        ];
        if self.first_player_is_armed() {
            prompts.push(Prompt(&[Command::FirstAbility], &how_to_fire));
        }
        let overlay = if self.overlay.is_on {
            "Hide"
        } else {
            "Overlay"
        };
        prompts.push(Prompt(&[Command::Overlay], overlay));
        prompts.push(self.retry_or_edit_prompt());
        prompts.push(Prompt(&[Command::Pause], "Pause"));
        ui.prompts(&prompts);
    }

    /// Whether the first player's ball has an ability, such as a gun, on either ability button.
    fn first_player_is_armed(&self) -> bool {
        let round = &self.run.round;
        let first_ball = round.seats.first();
        first_ball.is_some_and(|&ball| round.world.ball(ball).spec.is_armed())
    }
}

/// The words beside the fire button's prompt. On a pad they name its second button, if it has one.
fn how_to_fire(input: &Input) -> String {
    if input.last_device.kind() == DeviceKind::Keyboard {
        return "Fire; the mouse aims".into();
    }
    let buttons = input.bindings.buttons(Command::FirstAbility);
    let mut on_pad = buttons.filter(|button| button.device_kind() == DeviceKind::Pad);
    match on_pad.nth(1).map(|button| button.label(&input.key_marks)) {
        Some(second) => format!("Fire (or {second}); the right stick aims"),
        None => "Fire; the right stick aims".into(),
    }
}
