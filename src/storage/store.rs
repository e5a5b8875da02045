//! A small JSON file that no crash, damage, full disk, newer release or second copy of the game can
//! ruin.

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{create_folder_for, first_unused_path};
use super::write_atomically;
use crate::text::{MIB, excerpt};

/// Far more than any player's records.
const MAX_BYTES: usize = 16 * MIB;

/// A value that a [`Store`] can keep.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned {
    /// The newest version of the file.
    const NEWEST_FORMAT: u32;

    /// Takes in `saved`, the value now on disk, which another running copy of the game or a text
    /// editor may have written. Whatever has changed in this value since it was `base` is not on
    /// disk yet, and must be kept.
    fn merge(&mut self, base: &Self, saved: &Self);

    /// Brings values that were edited by hand into range.
    fn clamp_to_range(&mut self) {}
}

/// A value and its file. It is read through `Deref`, and altered only by [`Store::change`].
pub struct Store<T> {
    value: T,
    /// What the file held when it was last read or written.
    base: T,
    path: PathBuf,
    /// What the player should be told, and has not been yet.
    pub messages: Vec<String>,
}

impl<T> Deref for Store<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Stored> Store<T> {
    /// Loads the value saved at `path`, or the default if there is no file. A file that cannot be
    /// used is left untouched, and a message for the player is queued.
    pub fn open(path: PathBuf) -> Store<T> {
        let mut store = Store {
            value: T::default(),
            base: T::default(),
            path,
            messages: Vec::new(),
        };
        if let Err(error) = store.merge_saved() {
            let message = format!("{} is left as it is: {error}", store.path.display());
            store.messages.push(message);
        }
        store
    }

    /// Applies `change` to the value, saves it, and returns what `change` returned. It first merges
    /// in anything that has been saved from elsewhere, so `change` should set only what it means to
    /// change.
    ///
    /// If saving fails, a message for the player is queued. The change stays in memory, and the
    /// next successful save writes it.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        // Errors are held back, so that the change is made in memory even if it cannot be saved.
        let lock = self.lock();
        let merged = self.merge_saved();
        let result = change(&mut self.value);
        let saved = match lock {
            // The lock is held until the file is written.
            Ok(_lock) => merged.and_then(|()| self.write()),
            Err(error) => Err(error),
        };
        if let Err(error) = saved {
            let path = self.path.display();
            let message = format!("Could not save {path}: {error}. You can play on.");
            self.messages.push(message);
        }
        result
    }

    /// Whether the file holds the value, as it does unless the last save failed.
    pub fn is_saved(&self) -> bool
    where
        T: PartialEq,
    {
        self.value == self.base
    }

    /// Takes the lock that stops two running copies of the game from saving at once, waiting if
    /// another holds it. Dropping the returned file releases the lock.
    fn lock(&self) -> io::Result<File> {
        create_folder_for(&self.path)?;
        let file = File::create(self.path.with_added_extension("lock"))?;
        file.lock()?;
        Ok(file)
    }

    /// Merges the file on disk into the value, repairing a damaged file from its spare copy. After
    /// an error, the caller must not overwrite the file.
    fn merge_saved(&mut self) -> io::Result<()> {
        match read(&self.path)? {
            Contents::Good(saved) => self.merge(saved),
            Contents::Missing => {}
            Contents::Damaged(damage) => self.repair(&damage)?,
        }
        Ok(())
    }

    fn merge(&mut self, saved: T) {
        self.value.merge(&self.base, &saved);
        self.base = saved;
    }

    /// Writes the value as JSON to the file and to its spare (a backup copy), so that damage to
    /// either loses nothing.
    fn write(&mut self) -> io::Result<()> {
        let json = serde_json::to_vec_pretty(&Versioned {
            format: T::NEWEST_FORMAT,
            value: &self.value,
        })?;
        write_atomically(&self.path, &json)?;
        // The changes are on disk even if the spare fails, and must not be made a second time.
        self.base = self.value.clone();
        write_atomically(&self.spare_path(), &json)
    }

    /// Where the backup copy is kept: `progress.json.spare` beside `progress.json`.
    fn spare_path(&self) -> PathBuf {
        self.path.with_added_extension("spare")
    }

    /// Merges in the spare (backup) if it is good, keeps a copy of the damaged file, writes the
    /// value over it, and queues a message for the player.
    fn repair(&mut self, damage: &serde_json::Error) -> io::Result<()> {
        let remedy = match read(&self.spare_path())? {
            Contents::Good(spare) => {
                self.merge(spare);
                "The last good copy is in use"
            }
            Contents::Missing | Contents::Damaged(_) => {
                "There is no good copy, so it starts afresh"
            }
        };
        let damaged_copy =
            first_unused_path(|number| self.path.with_added_extension(format!("damaged-{number}")));
        self.messages.push(format!(
            "{} was damaged ({}), and is kept as {}. {remedy}.",
            self.path.display(),
            excerpt(&damage.to_string()),
            damaged_copy.display()
        ));
        // Copy, not move: if the game died with the file missing, the spare would not be restored.
        fs::copy(&self.path, damaged_copy)?;
        self.write()
    }
}

/// A whole file: the value's own fields, beside the number of their format.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

/// The part of a file that every release can read.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

enum Contents<T> {
    Good(T),
    Missing,
    Damaged(serde_json::Error),
}

/// Reads a saved JSON file, and says whether it is good, missing or damaged. A good one's values
/// are brought into range. Fails for a file that must not be overwritten: one that is too large,
/// unreadable, or from a newer release.
fn read<T: Stored>(path: &Path) -> io::Result<Contents<T>> {
    if fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES as u64) {
        let reason = format!("it is larger than the limit of {} MiB", MAX_BYTES / MIB);
        return Err(io::Error::other(reason));
    }
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::Missing),
        Err(error) => return Err(io::Error::other(excerpt(&error.to_string()))),
    };
    // A text editor may have added a byte-order mark.
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    // Read the format number alone first, or a newer release's fields could pass for damage.
    if serde_json::from_str::<Header>(&text).is_ok_and(|header| header.format > T::NEWEST_FORMAT) {
        return Err(io::Error::other("it is from a newer version of Rolly"));
    }
    let mut value = match serde_json::from_str::<Versioned<T>>(&text) {
        Ok(file) => file.value,
        Err(damage) => return Ok(Contents::Damaged(damage)),
    };
    value.clamp_to_range();
    Ok(Contents::Good(value))
}
