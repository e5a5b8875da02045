//! A small JSON file that no crash, damage, full disk, newer release or second copy of the game can ruin.

use std::fs::{self, File};
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::write_atomically;
use crate::text::excerpt;

pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The newest version of the file.
    const FORMAT: u32;

    /// Takes in what another copy of the game has saved meanwhile.
    fn merge(&mut self, _saved: Self) {}

    /// Brings values that were edited by hand into range.
    fn tidy(&mut self) {}
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

pub struct Store<T> {
    value: T,
    path: PathBuf,
    /// What the player should be told, and has not been yet.
    pub messages: Vec<String>,
}

enum Found<T> {
    Good(T),
    Missing,
    Damaged,
    /// There, but not ours to touch: the reason.
    Foreign(String),
}

impl<T> Deref for Store<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Stored> Store<T> {
    /// Far more than any player's records.
    const MAX_BYTES: u64 = 16 << 20;

    pub fn open(path: PathBuf) -> Store<T> {
        let mut store = Store {
            value: T::default(),
            path,
            messages: Vec::new(),
        };
        match store.recover() {
            Ok(value) => store.value = value.unwrap_or_default(),
            Err(error) => store.messages.push(format!(
                "{} is left as it is: {error}",
                store.path.display()
            )),
        }
        store
    }

    /// Makes a change and saves it. If saving fails, the change holds until the game closes, and
    /// goes out with the next save that works.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        // Held until the end, so that two copies of the game take turns.
        let lock = self
            .path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::create(self.beside("lock")));
        let lock = lock.and_then(|file| file.lock().map(|()| file));
        let saved = self
            .recover()
            .map(|saved| saved.into_iter().for_each(|saved| self.value.merge(saved)));
        let result = change(&mut self.value);
        if let Err(error) = lock.and_then(|_lock| saved.and_then(|()| self.write(&self.value))) {
            self.messages.push(format!(
                "Could not save {}: {error}. You can play on.",
                self.path.display()
            ));
        }
        result
    }

    /// Writes the file and its spare, so that damage to either loses nothing.
    fn write(&self, value: &T) -> io::Result<()> {
        let json = serde_json::to_vec_pretty(&Versioned {
            format: T::FORMAT,
            value,
        })?;
        write_atomically(&self.path, &json)?;
        write_atomically(&self.beside("spare"), &json)
    }

    fn beside(&self, ending: &str) -> PathBuf {
        self.path.with_added_extension(ending)
    }

    /// What is on disk. A damaged file is moved aside, and its spare takes its place.
    fn recover(&mut self) -> io::Result<Option<T>> {
        match Self::read(&self.path) {
            Found::Good(value) => Ok(Some(value)),
            Found::Missing => Ok(None),
            Found::Foreign(why) => Err(io::Error::other(why)),
            Found::Damaged => {
                let spare = match Self::read(&self.beside("spare")) {
                    Found::Good(spare) => Some(spare),
                    Found::Foreign(why) => return Err(io::Error::other(why)),
                    _ => None,
                };
                let aside = (1..)
                    .map(|number| self.beside(&format!("damaged-{number}")))
                    .find(|path| !path.exists());
                let aside = aside.unwrap_or_default();
                let now = if spare.is_some() {
                    "The last good copy is in use"
                } else {
                    "There is no good copy, so it starts afresh"
                };
                self.messages.push(format!(
                    "{} was damaged, and is kept as {}. {now}.",
                    self.path.display(),
                    aside.display()
                ));
                // Copied, not moved, so that a kill at any point leaves a file to recover from.
                let kept = fs::copy(&self.path, aside)
                    .and_then(|_| self.write(spare.as_ref().unwrap_or(&T::default())));
                match (kept, spare) {
                    (Err(error), spare) => {
                        spare.into_iter().for_each(|spare| self.value.merge(spare));
                        Err(error)
                    }
                    (Ok(()), spare) => Ok(spare),
                }
            }
        }
    }

    fn read(path: &Path) -> Found<T> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        if fs::metadata(path).is_ok_and(|file| file.len() > Self::MAX_BYTES) {
            return Found::Foreign(format!(
                "it is larger than the limit of {} MiB",
                Self::MAX_BYTES >> 20
            ));
        }
        let text = match fs::read(path) {
            Ok(bytes) => encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Found::Missing,
            Err(error) => return Found::Foreign(excerpt(&error.to_string())),
        };
        match (
            serde_json::from_str(&text),
            serde_json::from_str::<Versioned<T>>(&text),
        ) {
            (Ok(Header { format }), _) if format > T::FORMAT => {
                Found::Foreign("it is from a newer version of Rolly".into())
            }
            (_, Ok(Versioned { mut value, .. })) => {
                value.tidy();
                Found::Good(value)
            }
            _ => Found::Damaged,
        }
    }
}
