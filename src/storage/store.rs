//! A small JSON file that no crash, damage, full disk, newer release or second copy of the game can
//! ruin.

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::{MIB, create_folder_for, first_unused_path};
use super::write_atomically;
use crate::text::excerpt;

/// Far more than any player's records.
const MAX_BYTES: usize = 16 * MIB;

/// A value that a [`Store`] can keep.
pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The newest version of the file.
    const NEWEST_FORMAT: u32;

    /// Combines this value with the one on disk, which another running copy of the game may have
    /// saved. By default the one on disk is ignored, so the last to save wins.
    fn merge(&mut self, _saved: Self) {}

    /// Brings values that were edited by hand into range.
    fn clamp_to_range(&mut self) {}
}

/// A value and its file. It is read through `Deref`, and altered only by [`Store::change`].
pub struct Store<T> {
    value: T,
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
            path,
            messages: Vec::new(),
        };
        match store.load() {
            Ok(saved) => store.value = saved.unwrap_or_default(),
            Err(error) => {
                let message = format!("{} is left as it is: {error}", store.path.display());
                store.messages.push(message);
            }
        }
        store
    }

    /// Applies `change` to the value, saves it, and returns what `change` returned. It first merges
    /// in anything that another running copy of the game has saved.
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
            Ok(_lock) => merged.and_then(|()| self.write(&self.value)),
            Err(error) => Err(error),
        };
        if let Err(error) = saved {
            let path = self.path.display();
            let message = format!("Could not save {path}: {error}. You can play on.");
            self.messages.push(message);
        }
        result
    }

    /// Takes the lock that stops two running copies of the game from saving at once, waiting if
    /// another holds it. Dropping the returned file releases the lock.
    fn lock(&self) -> io::Result<File> {
        create_folder_for(&self.path)?;
        let file = File::create(self.path.with_added_extension("lock"))?;
        file.lock()?;
        Ok(file)
    }

    /// Merges the file on disk into the value, in case another running copy of the game has saved.
    /// A damaged file is repaired first.
    fn merge_saved(&mut self) -> io::Result<()> {
        if let Some(saved) = self.load()? {
            self.value.merge(saved);
        }
        Ok(())
    }

    /// Writes `value` as JSON to the file and to its spare (a backup copy), so that damage to
    /// either loses nothing.
    fn write(&self, value: &T) -> io::Result<()> {
        let json = serde_json::to_vec_pretty(&Versioned {
            format: T::NEWEST_FORMAT,
            value,
        })?;
        write_atomically(&self.path, &json)?;
        write_atomically(&self.spare_path(), &json)
    }

    /// Where the backup copy is kept: `progress.json.spare` beside `progress.json`.
    fn spare_path(&self) -> PathBuf {
        self.path.with_added_extension("spare")
    }

    /// Reads the saved value, repairing a damaged file from its spare copy. `None` if there is no
    /// value to be had. After an error, the caller must not overwrite the file.
    fn load(&mut self) -> io::Result<Option<T>> {
        match read(&self.path)? {
            Contents::Good(value) => Ok(Some(value)),
            Contents::Missing => Ok(None),
            Contents::Damaged => self.repair(),
        }
    }

    /// Keeps a copy of the damaged file, replaces the file with its spare (backup), and queues a
    /// message for the player. Returns the spare's value. If there is no good spare, it writes the
    /// default value and returns `None`.
    fn repair(&mut self) -> io::Result<Option<T>> {
        let spare = match read(&self.spare_path())? {
            Contents::Good(spare) => Some(spare),
            Contents::Missing | Contents::Damaged => None,
        };
        let damaged_copy =
            first_unused_path(|number| self.path.with_added_extension(format!("damaged-{number}")));
        let remedy = match spare {
            Some(_) => "The last good copy is in use",
            None => "There is no good copy, so it starts afresh",
        };
        self.messages.push(format!(
            "{} was damaged, and is kept as {}. {remedy}.",
            self.path.display(),
            damaged_copy.display()
        ));
        if let Err(error) =
            self.replace_damaged(&damaged_copy, spare.as_ref().unwrap_or(&T::default()))
        {
            // The file could not be replaced, but the spare's value can still be used in memory.
            if let Some(spare) = spare {
                self.value.merge(spare);
            }
            return Err(error);
        }
        Ok(spare)
    }

    /// Copies the damaged file to `damaged_copy`, then overwrites the original with `replacement`.
    fn replace_damaged(&self, damaged_copy: &Path, replacement: &T) -> io::Result<()> {
        // Copy, not move: if the game died with the file missing, the spare would not be restored.
        fs::copy(&self.path, damaged_copy)?;
        self.write(replacement)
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
    Damaged,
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
    let Ok(Versioned::<T> { mut value, .. }) = serde_json::from_str(&text) else {
        return Ok(Contents::Damaged);
    };
    value.clamp_to_range();
    Ok(Contents::Good(value))
}
