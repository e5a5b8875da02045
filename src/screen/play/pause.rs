//! When the game pauses, and the menu that it shows then.

use super::Play;
use super::choice::PlayChoice;
use crate::input::{Command, Input};
use crate::ui::{DialogTitle, Item, Ui};

#[derive(Clone, Copy)]
pub enum PauseReason {
    Unplugged,
    LostFocus,
    Requested,
}

impl Play {
    /// Updates the seats for pads that were plugged in or unplugged, and returns the reason to
    /// pause this frame, if there is one. A game that is already paused or over gives none.
    pub(super) fn check_for_pause(&mut self, input: &mut Input) -> Option<PauseReason> {
        let lost_a_pad = self.seats.track_devices(input);
        if self.paused.is_some() || self.run.round.is_over() {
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
        let items = self.pause_items();
        let message = self.pause_message(reason).unwrap_or_default();
        let title = DialogTitle::plain("Paused");
        let chosen = self.menu.dialog(ui, title, &message, &items);
        let dismissed = ui.input.pressed(Command::Back) || ui.input.pressed(Command::Pause);
        if chosen.is_none() && dismissed {
            return Some(PlayChoice::Resume);
        }
        chosen
    }

    fn pause_items(&self) -> Vec<Item<PlayChoice>> {
        let mut items = vec![
            Item::new(PlayChoice::Resume, "Resume"),
            self.retry_item(),
            Item::new(PlayChoice::Settings, "Settings"),
        ];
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
            return Some(format!(
                "Player {player} has no controller. Plug one in and press A."
            ));
        }
        match reason {
            PauseReason::Unplugged => Some("A controller was unplugged.".into()),
            PauseReason::LostFocus => Some("The window lost the focus.".into()),
            PauseReason::Requested => None,
        }
    }
}
