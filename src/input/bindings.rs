//! Which button does what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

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
    /// The buttons bound to `command`: the player's choice if there is one, or else the defaults.
    pub fn buttons(&self, command: Command) -> impl Iterator<Item = Button> {
        let buttons = match self.changed.get(&command) {
            // A hand-edited settings file may list a command that cannot be rebound. Ignore it.
            Some(chosen) if Command::REBINDABLE.contains(&command) => chosen.as_slice(),
            _ => default_buttons(command),
        };
        buttons.iter().copied()
    }

    /// Binds `button` to `command`, replacing the command's buttons on the same kind of device. Any
    /// other command that used `button` gets `command`'s old button instead. Returns false, and
    /// changes nothing, for a pause button (so that the player can always reach the menus) or for
    /// one that cannot be held: a shortcut, a flick of the stick or a clicked prompt.
    pub fn try_bind(&mut self, command: Command, button: Button) -> bool {
        if self.triggers(button, Command::Pause) || !button.is_physical() {
            return false;
        }
        let old_button = self.prompt_button(command, button.device_kind());
        for other in Command::REBINDABLE {
            if other != command && self.triggers(button, other) {
                self.replace_button(other, button, old_button);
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

    /// Replaces `old` with `new` among `command`'s buttons, or just removes `old` if `new` is
    /// `None`.
    fn replace_button(&mut self, command: Command, old: Button, new: Option<Button>) {
        let mut buttons = Vec::new();
        for bound in self.buttons(command) {
            if bound != old {
                buttons.push(bound);
            } else if let Some(new) = new {
                buttons.push(new);
            }
        }
        self.changed.insert(command, buttons);
    }

    /// Whether `button` is bound to `command`, or is the command's clickable on-screen prompt.
    pub fn triggers(&self, button: Button, command: Command) -> bool {
        button == Button::OnScreen(command) || self.buttons(command).any(|bound| bound == button)
    }

    /// Whether one of the commands that the player may rebind has `button`.
    pub(super) fn is_bound(&self, button: Button) -> bool {
        let mut commands = Command::REBINDABLE.into_iter();
        commands.any(|command| self.triggers(button, command))
    }

    /// Whether `button`, a letter with Ctrl or Cmd, is one that does something.
    pub(super) fn is_shortcut(&self, button: Button) -> bool {
        Command::iter().any(|command| self.triggers(button, command))
    }

    /// The button to show for `command`, on a pad or on the keyboard.
    pub fn prompt_button(&self, command: Command, kind: DeviceKind) -> Option<Button> {
        self.buttons(command)
            .find(|button| button.device_kind() == kind)
    }
}
