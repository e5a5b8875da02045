//! What the pause menu and the results offer, and what each choice does.

use super::{Play, PlayOptions};
use crate::input::Input;
use crate::mode::ResultsScreen;
use crate::screen::settings::SettingsScreen;
use crate::screen::{Editor, Shell, Transition, Viewer};
use crate::tuning::AimOffset;
use crate::ui::Item;

#[derive(Clone, Copy)]
pub enum PlayChoice {
    Resume,
    /// Starts again, but asks first if that would end a party's game.
    Retry,
    ConfirmedRetry,
    /// Puts the enemies' aim back as it was before the overlay changed it, and retries.
    UndoRetuning,
    NextLevel,
    WatchReplay,
    Settings,
    Edit,
    Leave,
    Quit,
}

impl Play {
    /// The menu item that starts again. It reads "Rematch" in a mode whose results name a winner.
    pub(super) fn retry_item(&self) -> Item<PlayChoice> {
        let label = match self.results_screen() {
            ResultsScreen::Winner => "Rematch",
            ResultsScreen::Time | ResultsScreen::Fates => "Retry",
        };
        Item::new(PlayChoice::Retry, label)
    }

    pub(super) fn leave_item(&self) -> Item<PlayChoice> {
        let label = if self.options.is_test() {
            "Back to the editor"
        } else {
            "Leave"
        };
        Item::new(PlayChoice::Leave, label)
    }

    /// Carries out a choice from the pause menu or the results.
    pub(super) fn act_on(
        &mut self,
        choice: PlayChoice,
        shell: &mut Shell,
        input: &mut Input,
    ) -> Transition {
        // The button that made the choice must not go on to fire in the game.
        input.release_presses();
        match choice {
            PlayChoice::Resume => {
                self.paused = None;
                Transition::Stay
            }
            PlayChoice::Retry if !self.seats.is_solo() && !self.run.round.is_over() => {
                self.ask_about_restart(input);
                Transition::Stay
            }
            PlayChoice::Retry | PlayChoice::ConfirmedRetry => {
                self.paused = None;
                self.restart(shell);
                Transition::Stay
            }
            PlayChoice::UndoRetuning => {
                self.overlay.aim_offset = AimOffset::default();
                self.act_on(PlayChoice::Retry, shell, input)
            }
            PlayChoice::NextLevel => self.open_next_level(shell),
            PlayChoice::WatchReplay => self.open_replay(shell),
            PlayChoice::Settings => Transition::to(SettingsScreen::over_a_game(shell)),
            PlayChoice::Edit => shell
                .try_open(|shell| Editor::open(self.file.clone(), shell))
                .replacing_current(),
            PlayChoice::Leave => Transition::Back,
            PlayChoice::Quit => Transition::Quit,
        }
    }

    /// Replaces this screen with the next level. The party, its devices, the debug overlay and any
    /// trace carry over.
    fn open_next_level(&mut self, shell: &mut Shell) -> Transition {
        let Some(file) = self.next_file.clone() else {
            return Transition::Stay;
        };
        let options = PlayOptions {
            overlay: self.overlay.is_on,
            party: self.options.party.clone(),
            ..PlayOptions::default()
        };
        let transition = shell.try_open(|shell| {
            let mut next = Play::open(file, options, shell)?;
            next.trace = self.trace.take();
            if next.seats.count() == self.seats.count() {
                next.seats = self.seats.clone();
            }
            Ok(next)
        });
        transition.replacing_current()
    }

    fn open_replay(&self, shell: &Shell) -> Transition {
        match &self.run.replay {
            Some(replay) => Transition::to(Viewer::new(replay.clone(), shell)),
            None => Transition::Stay,
        }
    }
}
