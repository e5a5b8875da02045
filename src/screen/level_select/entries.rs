//! The entries of a list, kept in step with the disk. Of the player's own levels, of which there
//! may be thousands, only those on show are loaded.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;
use std::thread::JoinHandle;

use super::card::Card;
use super::listing::{Listing, ListingEntry};
use crate::mode::GameData;
use crate::screen::Shell;
use crate::storage::{FileWatcher, LevelFile};

pub struct Entries {
    listing: Listing,
    /// The listing's fixed entries, and then the player's own levels. Never empty.
    list: Vec<ListingEntry>,
    /// The index in `list` at which the player's own levels begin.
    first_own: usize,
    /// The entries whose levels may be loaded, beside the fixed ones.
    on_show: Range<usize>,
    /// The search for the player's own levels, while one is under way.
    search: Option<JoinHandle<Vec<LevelFile>>>,
    /// Watches the folder of the player's own levels.
    watcher: FileWatcher,
    /// The data that the levels were read with.
    data: Arc<GameData>,
}

impl Entries {
    /// The fixed entries of `listing`. The player's own levels join them once they are found.
    pub fn new(listing: Listing, shell: &Shell) -> Entries {
        let list = listing.fixed_entries();
        // Start watching before searching, so that a change in between is not missed.
        let watcher = FileWatcher::new(vec![shell.folders.levels()]);
        Entries {
            listing,
            first_own: list.len(),
            list,
            on_show: 0..0,
            search: Some(listing.search(shell)),
            watcher,
            data: shell.resources.data.clone(),
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn first_own(&self) -> usize {
        self.first_own
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// The cards of the built-in levels, which are few and small, and so stay loaded.
    pub fn built_in_cards(&mut self) -> impl Iterator<Item = &mut Card> {
        let fixed = &mut self.list[..self.first_own];
        fixed.iter_mut().filter_map(ListingEntry::card)
    }

    /// Takes in any change to the levels or the resources. Returns where the entry at `focus` is
    /// now or, if it has gone, the nearest index.
    pub fn refresh(&mut self, shell: &Shell, focus: usize) -> usize {
        if !Arc::ptr_eq(&self.data, &shell.resources.data) {
            self.data = shell.resources.data.clone();
            for card in self.list.iter_mut().filter_map(ListingEntry::card) {
                card.unload();
            }
        }
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            let files = search.join().expect("the search does not panic");
            return self.replace_own_levels(files, focus);
        }
        if self.search.is_none() && self.watcher.poll_changed() {
            self.search = Some(self.listing.search(shell));
        }
        focus
    }

    /// Unloads the player's own levels that are no longer `on_show`.
    pub fn keep_loaded(&mut self, on_show: Range<usize>) {
        for index in self.on_show.clone() {
            if index >= self.first_own
                && !on_show.contains(&index)
                && let Some(card) = self.list[index].card()
            {
                card.unload();
            }
        }
        self.on_show = on_show;
    }

    /// Puts `files` in place of the player's own levels, and returns the new index for `focus`.
    fn replace_own_levels(&mut self, files: Vec<LevelFile>, focus: usize) -> usize {
        let focused_file = self.list[focus].card().map(|card| &card.file);
        let place = files.iter().position(|file| Some(file) == focused_file);
        self.list.truncate(self.first_own);
        self.list.extend(files.into_iter().map(ListingEntry::of));
        self.on_show = 0..0;
        match place {
            Some(place) => self.first_own + place,
            None => focus.min(self.count() - 1),
        }
    }
}

impl Index<usize> for Entries {
    type Output = ListingEntry;

    fn index(&self, index: usize) -> &ListingEntry {
        &self.list[index]
    }
}

impl IndexMut<usize> for Entries {
    fn index_mut(&mut self, index: usize) -> &mut ListingEntry {
        &mut self.list[index]
    }
}
