//! Which levels are on offer.

use std::thread::{self, JoinHandle};

use super::card::Card;
use crate::level::ModeKind;
use crate::mode::Saves;
use crate::screen::Shell;
use crate::storage::{DraftFile, LevelFile};
use crate::text::Table;

#[derive(Clone, Copy)]
pub enum Listing {
    /// One mode's levels: the built-in ones, then the player's own.
    Mode(ModeKind),
    /// The player's own levels of every mode, after a card that starts a new one.
    OwnLevels,
}

impl Listing {
    pub fn title(self) -> &'static str {
        match self {
            Listing::Mode(mode) => mode.info().title,
            Listing::OwnLevels => "Your levels",
        }
    }

    pub fn shows_medal_tally(self) -> bool {
        match self {
            Listing::Mode(mode) => mode.info().saves == Saves::BestTime,
            Listing::OwnLevels => false,
        }
    }

    /// The entries that come before the player's own levels. There is always at least one.
    pub fn fixed_entries(self) -> Vec<ListingEntry> {
        match self {
            Listing::Mode(mode) => {
                let files = LevelFile::built_in(mode);
                files.into_iter().map(ListingEntry::of).collect()
            }
            Listing::OwnLevels => vec![ListingEntry::NewLevel],
        }
    }

    /// Starts looking for the player's own levels that belong in the list. Only a file's text tells
    /// its mode, so this is done on another thread, and no number of files holds up the screen.
    pub fn search(self, shell: &Shell) -> JoinHandle<Vec<LevelFile>> {
        let folder = shell.folders.levels();
        thread::spawn(move || {
            let mut files = LevelFile::under(&folder);
            if let Listing::Mode(mode) = self {
                files.retain(|file| mode_of(file) == Some(mode));
            }
            files
        })
    }
}

/// The mode that a level file is for, found without reading its map. `None` if the file is not TOML
/// or names no known mode.
fn mode_of(file: &LevelFile) -> Option<ModeKind> {
    let mode = Table::read(&file.source().ok()?, |table| {
        table.ignore_remaining_keys();
        table.get("mode").and_then(|entry| entry.variant())
    });
    Some(mode.ok()?.unwrap_or_default())
}

/// One place on a page.
pub enum ListingEntry {
    NewLevel,
    Level(Card),
}

impl ListingEntry {
    pub fn of(file: LevelFile) -> ListingEntry {
        ListingEntry::Level(Card::new(file))
    }

    pub fn card(&mut self) -> Option<&mut Card> {
        match self {
            ListingEntry::NewLevel => None,
            ListingEntry::Level(card) => Some(card),
        }
    }

    /// The file to open for this entry: its level's, or an unused path for a new level.
    pub fn file(&self, shell: &Shell) -> LevelFile {
        match self {
            ListingEntry::NewLevel => DraftFile::unused_level_file(&shell.folders),
            ListingEntry::Level(card) => card.file.clone(),
        }
    }
}
