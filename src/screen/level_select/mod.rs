//! Choosing a level, six to a page. Nothing is locked, so no level can block the next.

mod card;
mod entries;
mod header;
mod listing;
mod pages;

use std::sync::Arc;

use card::BestRun;
use entries::Entries;
use listing::{Listing, ListingEntry};

use super::backdrop::Backdrop;
use super::party::PartyMember;
use super::{Editor, Play, PlayOptions, Screen, Shell, Transition, Viewer};
use crate::audio::Sound;
use crate::input::Command;
use crate::level::ModeKind;
use crate::render::{Area, Ink, TextStyle};
use crate::storage::read_replay;
use crate::ui::{Prompt, Ui, cycled};

pub struct LevelSelect {
    listing: Listing,
    /// Who will play; nobody for a lone player.
    party: Vec<PartyMember>,
    entries: Entries,
    /// An index into `entries`.
    focus: usize,
    backdrop: Backdrop,
}

/// What can be done with the entry that has the focus.
struct Selection {
    /// False for a new level and for one with a problem, which open in the editor instead.
    is_playable: bool,
    /// Under the rules in force if there is one, and otherwise under the standard rules.
    best_run: Option<BestRun>,
}

impl Screen for LevelSelect {
    /// Runs one frame of the level list: takes in files that have changed, moves the focus, draws
    /// the page, and acts on the buttons.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        self.focus = self.entries.refresh(shell, self.focus);
        let old_focus = self.focus;
        self.focus = pages::moved_focus(self.focus, self.entries.count(), ui.input);

        self.backdrop.draw(ui, self.listing.title());
        let mut area = ui.screen.inset(26.0, 0.0);
        area.cut_top(74.0);
        area.cut_bottom(48.0);
        self.show_header(shell, ui, &mut area);
        let clicked = self.show_page(shell, ui, area);
        if self.focus != old_focus {
            ui.cues.push(Sound::MenuMove.into());
        }
        let selection = self.selection(shell);
        self.show_prompts(shell, ui, &selection);

        change_rules(shell, ui);
        if clicked || ui.input.pressed(Command::Confirm) {
            return self.open_selection(shell, ui, &selection);
        }
        self.follow_shortcuts(shell, ui, &selection)
    }
}

impl LevelSelect {
    pub fn for_mode(mode: ModeKind, party: Vec<PartyMember>, shell: &Shell) -> LevelSelect {
        LevelSelect::new(Listing::Mode(mode), party, shell)
    }

    pub fn for_own_levels(shell: &Shell) -> LevelSelect {
        LevelSelect::new(Listing::OwnLevels, Vec::new(), shell)
    }

    /// Lists the levels, with the focus on the first built-in one that has no best run yet.
    fn new(listing: Listing, party: Vec<PartyMember>, shell: &Shell) -> LevelSelect {
        let mut screen = LevelSelect {
            listing,
            party,
            entries: Entries::new(listing, shell),
            focus: 0,
            backdrop: Backdrop::new(shell),
        };
        let players = screen.player_count();
        let first_unfinished = screen.entries.built_in_cards().position(|card| {
            let best_runs = card.best_runs(shell, players);
            best_runs.standard.is_none() && best_runs.own_rules.is_none()
        });
        screen.focus = first_unfinished.unwrap_or(0);
        screen
    }

    /// How many will play. An empty party means one solo player.
    fn player_count(&self) -> usize {
        self.party.len().max(1)
    }

    fn page_count(&self) -> usize {
        pages::count(self.entries.count())
    }

    fn current_page(&self) -> usize {
        self.focus / pages::CARDS_PER_PAGE
    }

    /// Works out what can be done with the entry that has the focus. Reads its level on first use.
    fn selection(&mut self, shell: &Shell) -> Selection {
        let players = self.player_count();
        let Some(card) = self.entries[self.focus].card() else {
            return Selection {
                is_playable: false,
                best_run: None,
            };
        };
        let best_runs = card.best_runs(shell, players);
        Selection {
            is_playable: card.level(shell).is_some(),
            best_run: best_runs.own_rules.or(best_runs.standard),
        }
    }

    /// Draws the page's cards, lets the mouse move the focus, and returns whether one was clicked.
    fn show_page(&mut self, shell: &Shell, ui: &mut Ui, page_area: Area) -> bool {
        let players = self.player_count();
        let on_show = pages::cards_on(self.current_page(), self.entries.count());
        self.entries.keep_loaded(on_show.clone());
        let mut clicked = false;
        for index in on_show {
            let area = pages::card_area(page_area, index);
            if ui.points_at(area) {
                self.focus = index;
            }
            if ui.clicked(area) {
                clicked = true;
            }
            ui.rect(area, 12.0, Ink::INSET.mix(Ink::PANEL, 0.5));
            if index == self.focus {
                ui.outline(area.grown(2.0), 14.0, 4.0, Ink::ACCENT);
            }
            match &mut self.entries[index] {
                ListingEntry::Level(card) => card.draw(shell, ui, area, players),
                ListingEntry::NewLevel => draw_new_level_card(ui, area),
            }
        }
        clicked
    }

    fn show_prompts(&self, shell: &Shell, ui: &mut Ui, selection: &Selection) {
        let confirm = if selection.is_playable {
            "Play"
        } else {
            "Open the editor"
        };
        let difficulty = format!("Difficulty: {}", shell.settings.difficulty);
        let leap = format!("{} pages", pages::PAGES_PER_LEAP);

        let mut prompts = vec![Prompt(&[Command::Confirm], confirm)];
        if selection.best_run.is_some() {
            prompts.push(Prompt(&[Command::Watch], "Best run"));
        }
        if selection.is_playable {
            prompts.push(Prompt(&[Command::Edit], "Edit"));
        }
        prompts.push(Prompt(&[Command::CycleDifficulty], &difficulty));
        if self.page_count() > 1 {
            prompts.push(Prompt(&[Command::PreviousPage, Command::NextPage], "Page"));
        }
        if pages::can_leap(self.entries.count()) {
            prompts.push(Prompt(&[Command::LeapBack, Command::LeapOn], &leap));
        }
        if shell.resources.own_rules_are_off {
            prompts.push(Prompt(&[Command::SwitchRules], "Own rules"));
        } else if shell.resources.can_switch_own_rules() {
            prompts.push(Prompt(&[Command::SwitchRules], "Standard rules"));
        }
        prompts.push(Prompt(&[Command::Back], "Back"));
        ui.prompts(&prompts);
    }

    /// Plays the focused level, or opens the editor if it is new or has a problem.
    fn open_selection(&self, shell: &mut Shell, ui: &mut Ui, selection: &Selection) -> Transition {
        if !selection.is_playable {
            return self.open_editor(shell);
        }
        let file = self.entries[self.focus].file(shell);
        let options = PlayOptions {
            party: self.party.clone(),
            chosen_with: ui.input.pressed_on(Command::Confirm).next(),
            ..PlayOptions::default()
        };
        ui.cues.push(Sound::MenuConfirm.into());
        shell.try_open(|shell| Play::open(file, options, shell))
    }

    /// Acts on the buttons that edit the level, watch its best run, or go back.
    fn follow_shortcuts(&self, shell: &mut Shell, ui: &Ui, selection: &Selection) -> Transition {
        if ui.input.pressed(Command::Edit) {
            return self.open_editor(shell);
        }
        if ui.input.pressed(Command::Watch)
            && let Some(best_run) = &selection.best_run
        {
            return open_replay(shell, best_run);
        }
        if ui.input.pressed(Command::Back) {
            return Transition::Back;
        }
        Transition::Stay
    }

    fn open_editor(&self, shell: &mut Shell) -> Transition {
        let file = self.entries[self.focus].file(shell);
        shell.try_open(|shell| Editor::open(file, shell))
    }
}

/// Acts on the buttons that change the difficulty, and switch the player's own rules off or on.
fn change_rules(shell: &mut Shell, ui: &Ui) {
    if ui.input.pressed(Command::CycleDifficulty) {
        let next = cycled(shell.settings.difficulty, 1);
        shell.settings.change(|settings| settings.difficulty = next);
    }
    if ui.input.pressed(Command::SwitchRules) && shell.resources.can_switch_own_rules() {
        let switched = shell.resources.switch_own_rules();
        shell.report(switched);
    }
}

fn open_replay(shell: &mut Shell, best_run: &BestRun) -> Transition {
    let path = best_run.key.replay_path(best_run.record, &shell.folders);
    shell.try_open(|shell| {
        let replay = read_replay(&path)?;
        Ok(Viewer::new(Arc::new(replay), shell))
    })
}

fn draw_new_level_card(ui: &mut Ui, area: Area) {
    let plus_style = TextStyle::bold(90.0, Ink::ACCENT).centred();
    ui.text("+", area.at(0.5, 0.36), plus_style);
    let label_style = TextStyle::bold(23.0, Ink::TEXT).centred();
    ui.text("New level", area.at(0.5, 0.72), label_style);
}
