//! Which levels are on offer.

use super::card::Card;
use crate::level::ModeKind;
use crate::mode::Saves;
use crate::screen::Shell;
use crate::storage::{DraftFile, LevelFile};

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

    /// Scans for the levels to list, and returns their entries. There is always at least one.
    pub fn entries(self, shell: &Shell) -> Vec<ListingEntry> {
        let own_files = LevelFile::under(&shell.folders.levels());
        let mut entries = Vec::new();
        match self {
            Listing::Mode(mode) => {
                for file in LevelFile::built_in(mode) {
                    entries.push(ListingEntry::of(Card::new(file)));
                }
                for file in own_files {
                    let mut card = Card::new(file);
                    if card.level(shell).is_some_and(|level| level.mode == mode) {
                        entries.push(ListingEntry::of(card));
                    }
                }
            }
            Listing::OwnLevels => {
                entries.push(ListingEntry::NewLevel);
                for file in own_files {
                    entries.push(ListingEntry::of(Card::new(file)));
                }
            }
        }
        entries
    }
}

/// One place on a page.
pub enum ListingEntry {
    NewLevel,
    Level(Box<Card>),
}

impl ListingEntry {
    fn of(card: Card) -> ListingEntry {
        ListingEntry::Level(Box::new(card))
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
