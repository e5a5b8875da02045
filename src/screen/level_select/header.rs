//! What lies above the cards: the medals won, the rules in force, and the tabs of the pages.

use super::LevelSelect;
use super::listing::Listing;
use super::pages::CARDS_PER_PAGE;
use crate::grid::vec2;
use crate::render::{Area, Ink, TextStyle};
use crate::screen::{Shell, hud};
use crate::storage::{Medal, Resources};
use crate::text::excerpt;
use crate::ui::Ui;

/// Points from one tab to the next. Under the least, a tab's name cannot be read.
const MIN_TAB_WIDTH: f32 = 110.0;
const MAX_TAB_WIDTH: f32 = 150.0;
/// Points at the right of the tabs, for the page's number where they do not all fit.
const PAGE_NUMBER_WIDTH: f32 = 110.0;

impl LevelSelect {
    /// Draws the header, and cuts the room that it takes off the top of `area`.
    pub(super) fn show_header(&mut self, shell: &Shell, ui: &mut Ui, area: &mut Area) {
        if self.listing.shows_medal_tally() {
            self.draw_medal_tally(shell, ui);
        }
        if let Some(note) = rules_note(&shell.resources) {
            let row = area.cut_top(28.0).inset(8.0, 0.0);
            let style = TextStyle::bold(16.0, hud::OWN_RULES);
            ui.text_within(&note, row.at(0.0, 0.35), row.w, style);
        }
        if self.page_count() > 1 {
            self.show_tabs(shell, ui, area.cut_top(38.0).inset(8.0, 2.0));
        }
        if self.entries.is_searching() {
            let style = TextStyle::plain(15.0, Ink::DIM).centred();
            let at = vec2(ui.screen.w * 0.4, 44.0);
            ui.text("Finding your levels…", at, style);
        }
    }

    /// Draws how many of each medal have been won, at the top right. Only the built-in levels under
    /// the standard rules count, since anything else can be made as easy as its maker likes.
    fn draw_medal_tally(&mut self, shell: &Shell, ui: &mut Ui) {
        let players = self.player_count();
        let medals: Vec<Medal> = self
            .entries
            .built_in_cards()
            .filter_map(|card| card.best_runs(shell, players).standard)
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
        let total = format!("{} of {} levels", medals.len(), self.entries.first_own());
        let style = TextStyle::plain(17.0, Ink::DIM).right_aligned();
        ui.text(&total, at + vec2(40.0, 0.0), style);
    }

    /// Draws a tab for each page or, if they would be too narrow, for those round the current one.
    /// A click on one moves the focus to that page's first card.
    fn show_tabs(&mut self, shell: &Shell, ui: &mut Ui, mut area: Area) {
        let page_count = self.page_count();
        let current_page = self.current_page();
        if page_count as f32 * MIN_TAB_WIDTH > area.w {
            let number = format!("{} of {page_count}", current_page + 1);
            let at = area.cut_right(PAGE_NUMBER_WIDTH).at(1.0, 0.5);
            ui.text(&number, at, TextStyle::bold(16.0, Ink::DIM).right_aligned());
        }
        let tab_count = page_count.min((area.w / MIN_TAB_WIDTH) as usize).max(1);
        let centred_first = current_page.saturating_sub(tab_count / 2);
        let first = centred_first.min(page_count - tab_count);
        let width = (area.w / tab_count as f32).min(MAX_TAB_WIDTH);
        for page in first..first + tab_count {
            let mut tab = area.cut_left(width);
            tab.cut_right(6.0);
            let label = match self.page_name(shell, page) {
                Some(name) => format!("{}  {name}", page + 1),
                None => (page + 1).to_string(),
            };
            if ui.button(tab, label.trim(), page == current_page) {
                self.focus = page * CARDS_PER_PAGE;
            }
        }
    }

    /// The name on a page's tab. A campaign page takes the name of its first level's theme, and a
    /// mode's first page of the player's own levels is "Yours". Their other pages take the name of
    /// their first file, as a dictionary's do.
    fn page_name(&mut self, shell: &Shell, page: usize) -> Option<String> {
        let index = page * CARDS_PER_PAGE;
        let own_levels_before = index.checked_sub(self.entries.first_own());
        let card = self.entries[index].card()?;
        match (own_levels_before, self.listing) {
            (None, _) if card.file.is_in_campaign() => {
                Some(capitalised(&card.level(shell)?.theme.name))
            }
            (None, _) => None,
            (Some(0..CARDS_PER_PAGE), Listing::Mode(_)) => Some("Yours".into()),
            (Some(_), _) => Some(excerpt(&card.file.stem())),
        }
    }
}

/// A line on the player's own rules, if they have any.
fn rules_note(resources: &Resources) -> Option<String> {
    if resources.own_rules_are_off {
        return Some("Standard rules. Your own are switched off, and kept.".into());
    }
    let own_rules = resources.own_rules.as_ref()?;
    let files: Vec<String> = own_rules.files.iter().map(|name| excerpt(name)).collect();
    Some(format!(
        "Your own rules are in force, and their times are kept apart: {}",
        files.join(", ")
    ))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
