//! Which button does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defaults::default_buttons;
use super::{Button, Command, DeviceKind};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings {
    /// The commands whose buttons the player has changed. Pausing and the menus are not among
    /// those that can be, so no choice can shut a player out.
    changed: BTreeMap<Command, Vec<Button>>,
}

impl Bindings {
    pub fn buttons(&self, command: Command) -> impl Iterator<Item = Button> {
        let buttons = match self.changed.get(&command) {
            // A file that was edited by hand may name any command.
            Some(chosen) if Command::REBINDABLE.contains(&command) => chosen.as_slice(),
            _ => default_buttons(command),
        };
        buttons.iter().copied()
    }

    /// Gives `button` to `command`, in place of those on the same device. A command that had it
    /// gets the old one in exchange. Says whether the button could be bound.
    pub fn bind(&mut self, command: Command, button: Button) -> bool {
        if self.triggers(button, Command::Pause) || !button.is_physical() {
            return false;
        }
        let old_button = self.prompt_button(command, button.device_kind());
        for other in Command::REBINDABLE {
            if other != command && self.triggers(button, other) {
                self.exchange(other, button, old_button);
            }
        }
        let mut buttons: Vec<Button> = self
            .buttons(command)
            .filter(|bound| bound.device_kind() != button.device_kind())
            .collect();
        buttons.push(button);
        self.changed.insert(command, buttons);
        true
    }

    /// Takes one of `command`'s buttons away, and puts `given`, if any, in its place.
    fn exchange(&mut self, command: Command, taken: Button, given: Option<Button>) {
        let mut buttons = Vec::new();
        for bound in self.buttons(command) {
            if bound != taken {
                buttons.push(bound);
            } else if let Some(given) = given {
                buttons.push(given);
            }
        }
        self.changed.insert(command, buttons);
    }

    /// Whether pressing `button` gives `command`.
    pub(super) fn triggers(&self, button: Button, command: Command) -> bool {
        button == Button::OnScreen(command) || self.buttons(command).any(|bound| bound == button)
    }

    /// The button to show for `command`, on a pad or on the keyboard.
    pub fn prompt_button(&self, command: Command, kind: DeviceKind) -> Option<Button> {
        self.buttons(command)
            .find(|button| button.device_kind() == kind)
    }
}
