//! Choosing a level, six to a page. Nothing is locked, so no level can block the next.

mod card;
mod listing;
mod pages;

use std::sync::Arc;

use card::BestRun;
use listing::{Listing, ListingEntry};
use pages::CARDS_PER_PAGE;

use super::backdrop::Backdrop;
use super::party::PartyMember;
use super::{Editor, Play, PlayOptions, Screen, Shell, Transition, Viewer};
use crate::audio::Sound;
use crate::grid::vec2;
use crate::input::Command;
use crate::level::ModeKind;
use crate::render::{Area, Ink, TextStyle};
use crate::storage::{FileWatcher, Medal, read_replay};
use crate::ui::{Prompt, Ui, cycled};

pub struct LevelSelect {
    listing: Listing,
    /// Who will play; nobody for a lone player.
    party: Vec<PartyMember>,
    entries: Vec<ListingEntry>,
    /// An index into `entries`.
    focus: usize,
    /// Watches the folder of the player's own levels.
    watcher: FileWatcher,
    /// The version of the resources that the levels were read with.
    resources_version: u32,
    backdrop: Backdrop,
}

/// What can be done with the entry that has the focus.
struct Selection {
    /// False for a new level and for one with a problem, which open in the editor instead.
    is_playable: bool,
    best_run: Option<BestRun>,
}

impl Screen for LevelSelect {
    /// Runs one frame of the level list: rescans it if files have changed, moves the focus, draws
    /// the page, and acts on the buttons.
    fn frame(&mut self, shell: &mut Shell, ui: &mut Ui) -> Transition {
        if self.watcher.poll_changed() || self.resources_version != shell.resources.version {
            self.refresh(shell);
        }
        let old_focus = self.focus;
        self.focus = pages::moved_focus(self.focus, self.entries.len(), ui.input);

        self.backdrop.draw(ui, self.listing.title());
        let mut area = ui.screen.inset(26.0, 0.0);
        area.cut_top(74.0);
        area.cut_bottom(48.0);
        if self.has_several_pages() {
            self.show_tabs(shell, ui, area.cut_top(38.0).inset(8.0, 2.0));
        }
        if self.listing.shows_medal_tally() {
            self.draw_medal_tally(shell, ui);
        }
        let clicked = self.show_page(shell, ui, area);
        if self.focus != old_focus {
            ui.cues.push(Sound::MenuMove.into());
        }
        let selection = self.selection(shell);
        self.show_prompts(shell, ui, &selection);

        if ui.input.pressed(Command::CycleDifficulty) {
            shell
                .settings
                .change(|settings| settings.difficulty = cycled(settings.difficulty, 1));
        }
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

    /// Lists the levels, with the focus on the first that has no best run yet.
    fn new(listing: Listing, party: Vec<PartyMember>, shell: &Shell) -> LevelSelect {
        let mut screen = LevelSelect {
            listing,
            party,
            watcher: FileWatcher::new(vec![shell.folders.levels()]),
            entries: listing.entries(shell),
            focus: 0,
            resources_version: shell.resources.version,
            backdrop: Backdrop::new(shell),
        };
        let first_unfinished =
            (0..screen.entries.len()).find(|&index| screen.best_run(shell, index).is_none());
        screen.focus = first_unfinished.unwrap_or(0);
        screen
    }

    /// Rebuilds the list after the levels or the resources have changed, keeping the focus in
    /// range.
    fn refresh(&mut self, shell: &Shell) {
        self.resources_version = shell.resources.version;
        self.entries = self.listing.entries(shell);
        self.focus = self.focus.min(self.entries.len() - 1);
    }

    /// How many will play. An empty party means one solo player.
    fn player_count(&self) -> usize {
        self.party.len().max(1)
    }

    fn has_several_pages(&self) -> bool {
        self.entries.len() > CARDS_PER_PAGE
    }

    fn current_page(&self) -> usize {
        self.focus / CARDS_PER_PAGE
    }

    /// The party's best run on the level at `index` in the list. Reads that level on first use.
    fn best_run(&mut self, shell: &Shell, index: usize) -> Option<BestRun> {
        let players = self.player_count();
        self.entries[index].card()?.best_run(shell, players)
    }

    /// Works out what can be done with the entry that has the focus. Reads its level on first use.
    fn selection(&mut self, shell: &Shell) -> Selection {
        let card = self.entries[self.focus].card();
        Selection {
            is_playable: card.is_some_and(|card| card.level(shell).is_some()),
            best_run: self.best_run(shell, self.focus),
        }
    }

    /// Draws a tab for each page. A click on one moves the focus to that page's first card.
    fn show_tabs(&mut self, shell: &Shell, ui: &mut Ui, area: Area) {
        let page_count = pages::count(self.entries.len());
        let current_page = self.current_page();
        let width = (area.w / page_count as f32).min(150.0);
        for page in 0..page_count {
            let tab = Area::new(area.x + page as f32 * width, area.y, width - 6.0, area.h);
            let label = match self.page_name(shell, page) {
                Some(name) => format!("{}  {name}", page + 1),
                None => (page + 1).to_string(),
            };
            if ui.button(tab, label.trim(), page == current_page) {
                self.focus = page * CARDS_PER_PAGE;
            }
        }
    }

    /// The name on a page's tab. A campaign page takes the name of its first level's theme, for
    /// which that level is loaded if need be. A mode's later pages are "Yours", as they hold the
    /// player's own levels. The rest have no name.
    fn page_name(&mut self, shell: &Shell, page: usize) -> Option<String> {
        if let Some(first_card) = self.entries[page * CARDS_PER_PAGE].card()
            && first_card.file.is_in_campaign()
            && let Some(level) = first_card.level(shell)
        {
            return Some(capitalised(&level.theme.name));
        }
        match self.listing {
            Listing::Mode(_) if page > 0 => Some("Yours".into()),
            Listing::Mode(_) | Listing::OwnLevels => None,
        }
    }

    /// Draws how many of each medal have been won, at the top right. Adds a note if modified
    /// resources change the rules, since records are then kept separately.
    fn draw_medal_tally(&mut self, shell: &Shell, ui: &mut Ui) {
        let medals: Vec<Medal> = (0..self.entries.len())
            .filter_map(|index| self.best_run(shell, index))
            .map(|best| best.medal)
            .collect();
        // From right to left, so that gold comes first.
        let mut at = vec2(ui.screen.w - 80.0, 40.0);
        for medal in [Medal::Bronze, Medal::Silver, Medal::Gold] {
            let count = medals.iter().filter(|&&won| won == medal).count();
            ui.medal(at, 15.0, Some(medal));
            let style = TextStyle::bold(22.0, Ink::TEXT);
            ui.text(&count.to_string(), at + vec2(22.0, 0.0), style);
            at.x -= 76.0;
        }
        let tuning = &shell.resources.data.tuning;
        let rules_are_modified = tuning.overrides_affecting_play().next().is_some();
        if rules_are_modified {
            let note = "Your own resources are in use, so records are kept apart.";
            let at = vec2(ui.screen.w - 270.0, 40.0);
            ui.text(note, at, TextStyle::plain(15.0, Ink::DIM).right_aligned());
        }
    }

    /// Draws the page's cards, lets the mouse move the focus, and returns whether one was clicked.
    fn show_page(&mut self, shell: &Shell, ui: &mut Ui, page_area: Area) -> bool {
        let players = self.player_count();
        let first = self.current_page() * CARDS_PER_PAGE;
        let end = (first + CARDS_PER_PAGE).min(self.entries.len());
        let mut clicked = false;
        for index in first..end {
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

        let mut prompts = vec![Prompt(&[Command::Confirm], confirm)];
        if selection.best_run.is_some() {
            prompts.push(Prompt(&[Command::Watch], "Best run"));
        }
        if selection.is_playable {
            prompts.push(Prompt(&[Command::Edit], "Edit"));
        }
        prompts.push(Prompt(&[Command::CycleDifficulty], &difficulty));
        if self.has_several_pages() {
            prompts.push(Prompt(&[Command::PreviousPage, Command::NextPage], "Page"));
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

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
