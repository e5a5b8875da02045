//! The file under an open editor, and the spare copy that outlives a crash.

use std::hash::Hasher;
use std::path::PathBuf;
use std::{fs, io};

use super::{FileWatcher, Folders, LevelFile, read_bytes, read_source, write_atomically};
use crate::level::Draft;
use crate::text::{MAX_BYTES, Problems, Source};

pub struct DraftFile {
    path: PathBuf,
    /// The file's text when last looked at; `None` if there is no file.
    on_disk: Option<String>,
    /// Whether the file has CRLF line ends, and a UTF-8 byte-order mark. Saving keeps both.
    crlf: bool,
    marked: bool,
    watch: FileWatcher,
    spare: PathBuf,
}

impl DraftFile {
    /// Opens a level and returns its text: a new level's, if there is no such file. A built-in level
    /// is copied to the player's folder, unless an earlier copy is there.
    pub fn open(file: LevelFile, folders: &Folders) -> Result<(DraftFile, Source), Problems> {
        let path = match &file {
            LevelFile::Disk(path) => path.clone(),
            LevelFile::BuiltIn(_) => folders.levels().join(format!("my-{}.toml", file.slug())),
        };
        let mut name = fnv::FnvHasher::default();
        let folder = std::path::absolute(&path)
            .ok()
            .and_then(|path| path.parent()?.canonicalize().ok());
        name.write(
            folder
                .map_or(path.clone(), |folder| {
                    folder.join(path.file_name().unwrap_or_default())
                })
                .as_os_str()
                .as_encoded_bytes(),
        );
        let spare = folders
            .data
            .join(format!("unsaved/{:016x}.toml", name.finish()));

        let watch = LevelFile::Disk(path.clone()).watch();
        let mut desk = DraftFile {
            path,
            on_disk: None,
            crlf: false,
            marked: false,
            watch,
            spare,
        };
        let source = match (desk.read()?, file) {
            (Some(source), _) => source,
            (None, LevelFile::Disk(_)) => Source::new(desk.file().name(), Draft::TEMPLATE),
            (None, built_in) => {
                let source = Source::new(desk.file().name(), &built_in.source()?.text);
                // If the folder cannot be written, the editor opens all the same, and says so on saving.
                _ = desk.save(&source.text);
                source
            }
        };
        Ok((desk, source))
    }

    /// A path in the player's folder that no level has yet.
    pub fn new_level(folders: &Folders) -> LevelFile {
        let paths = (1..).map(|number| folders.levels().join(format!("level-{number}.toml")));
        LevelFile::Disk(
            paths
                .into_iter()
                .find(|path| !path.exists())
                .unwrap_or_default(),
        )
    }

    pub fn file(&self) -> LevelFile {
        LevelFile::Disk(self.path.clone())
    }

    /// Whether the file holds just this text.
    pub fn holds(&self, text: &str) -> bool {
        self.on_disk.as_deref() == Some(text)
    }

    fn read(&mut self) -> Result<Option<Source>, Problems> {
        self.on_disk = None;
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = read_bytes(&self.path, MAX_BYTES)?;
        let source = Source::decode(self.file().name(), &bytes);
        (self.crlf, self.marked) = (
            bytes.contains(&b'\r'),
            bytes.starts_with("\u{feff}".as_bytes()),
        );
        self.on_disk = Some(source.text.clone());
        Ok(Some(source))
    }

    /// Whether the file, or a brain beside it, has been touched since this last said so.
    pub fn is_touched(&mut self, at_once: bool) -> bool {
        if at_once {
            self.watch.look()
        } else {
            self.watch.changed()
        }
    }

    /// The file's text, if another program has changed it.
    pub fn news(&mut self) -> Option<Result<Source, Problems>> {
        let known = self.on_disk.take();
        self.read()
            .transpose()
            .filter(|_| self.on_disk.is_none() || self.on_disk != known)
    }

    /// Writes the file, unless it already says the same.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        if !self.holds(text) {
            let lines = if self.crlf {
                text.replace('\n', "\r\n")
            } else {
                text.to_owned()
            };
            write_atomically(
                &self.path,
                [if self.marked { "\u{feff}" } else { "" }, &lines]
                    .concat()
                    .as_bytes(),
            )?;
            self.on_disk = Some(text.to_owned());
        }
        Ok(())
    }

    /// Unsaved work from an editor that never closed.
    pub fn spare(&self) -> Option<String> {
        read_source(&self.spare).ok().map(|source| source.text)
    }

    /// Keeps `text` as the spare copy, or drops the copy for `None`.
    pub fn keep_spare(&self, text: Option<&str>) -> io::Result<()> {
        match text {
            Some(text) => write_atomically(&self.spare, text.as_bytes()),
            None if self.spare.exists() => fs::remove_file(&self.spare),
            None => Ok(()),
        }
    }
}
