//! When the game pauses, and the menu that it shows then.

use super::Play;
use super::choice::PlayChoice;
use crate::input::{Command, Device, Input};
use crate::ui::{DialogTitle, Item, Menu, Ui};

#[derive(Clone, Copy)]
pub enum PauseReason {
    Unplugged,
    LostFocus,
    Requested,
    /// The level needs more players than have joined.
    NeedsPlayers,
    /// One of a party wants to start again, and has yet to confirm it.
    RestartAskedBy(Device),
}

impl Play {
    /// The reason to pause this frame, if there is one. A game that is already paused or over gives
    /// none, except that a lost pad ends a question that only its player could answer.
    pub(super) fn check_for_pause(&self, input: &Input, lost_a_pad: bool) -> Option<PauseReason> {
        if lost_a_pad && matches!(self.paused, Some(PauseReason::RestartAskedBy(_))) {
            Some(PauseReason::Unplugged)
        } else if self.paused.is_some() || self.run.round.is_over() {
            None
        } else if lost_a_pad {
            Some(PauseReason::Unplugged)
        } else if input.events.lost_focus {
            Some(PauseReason::LostFocus)
        } else if input.pressed(Command::Pause) {
            Some(PauseReason::Requested)
        } else {
            None
        }
    }

    pub(super) fn show_pause_menu(
        &mut self,
        ui: &mut Ui,
        reason: PauseReason,
    ) -> Option<PlayChoice> {
        let chosen = if let PauseReason::RestartAskedBy(asker) = reason {
            self.show_restart_question(ui, asker)
        } else {
            let items = self.pause_items();
            let message = self.pause_message(reason).unwrap_or_default();
            let title = DialogTitle::plain("Paused");
            self.menu.dialog(ui, title, &message, &items)
        };
        let dismissed = ui.input.pressed(Command::Back) || ui.input.pressed(Command::Pause);
        if chosen.is_none() && dismissed {
            return Some(PlayChoice::Resume);
        }
        chosen
    }

    /// Pauses, to ask whoever has just chosen to restart whether they meant it.
    pub(super) fn ask_about_restart(&mut self, input: &Input) {
        let pressers = input.pressed_on(Command::Retry);
        let asker = pressers.chain(input.pressed_on(Command::Confirm)).next();
        // With no such press, the menu was clicked.
        let asker = asker.unwrap_or(Device::Keyboard);
        self.paused = Some(PauseReason::RestartAskedBy(asker));
        self.menu = Menu::default();
    }

    /// Asks `asker` to confirm a restart. The other players are still steering and dashing as it
    /// opens, which would work the menu, so all that they can do is resume with the pause button.
    fn show_restart_question(&mut self, ui: &mut Ui, asker: Device) -> Option<PlayChoice> {
        let Input {
            events, bindings, ..
        } = &mut *ui.input;
        events.presses.retain(|press| {
            let is_another_player = press.device != asker && self.seats.is_seated(press.device);
            !is_another_player || bindings.triggers(press.button, Command::Pause)
        });
        let message = match self.seats.seat_of(asker) {
            Some(seat) => format!("Player {}, this ends the game for everyone.", seat + 1),
            None => "This ends the game for everyone.".into(),
        };
        let items = [
            Item::new(PlayChoice::Resume, "Play on"),
            Item::new(PlayChoice::ConfirmedRetry, "Start again"),
        ];
        let title = DialogTitle::plain("Start again?");
        self.menu.dialog(ui, title, &message, &items)
    }

    fn pause_items(&self) -> Vec<Item<PlayChoice>> {
        let mut items = vec![
            Item::new(PlayChoice::Resume, "Resume"),
            self.retry_item(),
            Item::new(PlayChoice::Settings, "Settings"),
        ];
        if self.overlay.is_retuned() {
            items.push(Item::new(PlayChoice::UndoRetuning, "Undo the retuning"));
        }
        if self.options.is_test() {
            // Offer no Edit or Quit: the editor is already open below, and may hold unsaved work.
            items.push(self.leave_item());
        } else {
            items.push(Item::new(PlayChoice::Edit, "Edit this level"));
            items.push(self.leave_item());
            items.push(Item::new(PlayChoice::Quit, "Quit"));
        }
        items
    }

    /// The line under the pause menu's title: which player has no controller, or else why the game
    /// paused by itself.
    fn pause_message(&self, reason: PauseReason) -> Option<String> {
        if let Some(seat) = self.seats.first_vacant() {
            let player = seat + 1;
            let needed = self.seats.count();
            return Some(match reason {
                PauseReason::NeedsPlayers => {
                    format!("This level needs {needed} players. Player {player}, press A or Enter.")
                }
                _ => format!("Player {player} has no controller. Plug one in and press A."),
            });
        }
        match reason {
            PauseReason::Unplugged => Some("A controller was unplugged.".into()),
            PauseReason::LostFocus => Some("The window lost the focus.".into()),
            PauseReason::Requested | PauseReason::NeedsPlayers | PauseReason::RestartAskedBy(_) => {
                None
            }
        }
    }
}
