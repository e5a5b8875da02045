//! The file under an open editor, and the spare copy that outlives a crash.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files::first_unused_path;
use super::{FileWatcher, Folders, LevelFile, read_bytes, read_source, write_atomically};
use crate::level::Draft;
use crate::text::{MAX_BYTES, Problems, Source};

pub struct DraftFile {
    path: PathBuf,
    /// The file's text when last looked at; `None` if there is no file.
    text_on_disk: Option<String>,
    encoding: TextEncoding,
    watcher: FileWatcher,
    spare_path: PathBuf,
}

impl DraftFile {
    /// Opens a level and returns its text: a new level's, if there is no such file. A built-in
    /// level is copied to the player's folder, unless an earlier copy is there.
    pub fn open(level: LevelFile, folders: &Folders) -> Result<(DraftFile, Source), Problems> {
        let path = match &level {
            LevelFile::Disk(path) => path.clone(),
            LevelFile::BuiltIn(_) => folders.levels().join(format!("my-{}.toml", level.slug())),
        };
        let mut draft_file = DraftFile {
            text_on_disk: None,
            encoding: TextEncoding::default(),
            watcher: LevelFile::Disk(path.clone()).watch(),
            spare_path: spare_path_for(&path, folders),
            path,
        };
        let source = match draft_file.read()? {
            Some(source) => source,
            None => draft_file.start_from(&level)?,
        };
        Ok((draft_file, source))
    }

    /// The first text of a file that does not exist yet.
    fn start_from(&mut self, level: &LevelFile) -> Result<Source, Problems> {
        let name = self.file().name();
        match level {
            LevelFile::Disk(_) => Ok(Source::new(name, Draft::TEMPLATE)),
            LevelFile::BuiltIn(_) => {
                let copy = Source::new(name, &level.source()?.text);
                // If the folder cannot be written, the editor opens all the same, and says so on
                // saving.
                let _ = self.save(&copy.text);
                Ok(copy)
            }
        }
    }

    /// A path in the player's folder that no level has yet.
    pub fn new_level(folders: &Folders) -> LevelFile {
        let folder = folders.levels();
        let path = first_unused_path(|number| folder.join(format!("level-{number}.toml")));
        LevelFile::Disk(path)
    }

    pub fn file(&self) -> LevelFile {
        LevelFile::Disk(self.path.clone())
    }

    /// Whether the file holds just this text.
    pub fn holds(&self, text: &str) -> bool {
        self.text_on_disk.as_deref() == Some(text)
    }

    /// Reads the file, if there is one, and remembers its text and encoding.
    fn read(&mut self) -> Result<Option<Source>, Problems> {
        self.text_on_disk = None;
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = read_bytes(&self.path, MAX_BYTES)?;
        let source = Source::decode(self.file().name(), &bytes);
        self.encoding = TextEncoding::of(&bytes);
        self.text_on_disk = Some(source.text.clone());
        Ok(Some(source))
    }

    /// Whether the file, or a brain beside it, has been touched since it was last reported so. It
    /// looks only a few times a second, so it may be asked every frame.
    pub fn poll_touched(&mut self) -> bool {
        self.watcher.changed()
    }

    /// Like [`DraftFile::poll_touched`], but looks at once.
    pub fn check_touched_now(&mut self) -> bool {
        self.watcher.check_now()
    }

    /// The file's text, if another program has changed it, or why it cannot be read.
    pub fn external_change(&mut self) -> Option<Result<Source, Problems>> {
        let old_text = self.text_on_disk.take();
        match self.read() {
            Ok(Some(source)) if self.text_on_disk != old_text => Some(Ok(source)),
            Ok(_) => None,
            Err(problems) => Some(Err(problems)),
        }
    }

    /// Writes the file, unless it already says the same.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        if self.holds(text) {
            return Ok(());
        }
        write_atomically(&self.path, &self.encoding.encode(text))?;
        self.text_on_disk = Some(text.to_owned());
        Ok(())
    }

    /// Unsaved work from an editor that never closed.
    pub fn recovered_text(&self) -> Option<String> {
        let source = read_source(&self.spare_path).ok()?;
        Some(source.text)
    }

    /// Keeps `text` as the spare copy.
    pub fn write_spare(&self, text: &str) -> io::Result<()> {
        write_atomically(&self.spare_path, text.as_bytes())
    }

    /// Drops the spare copy, if there is one.
    pub fn remove_spare(&self) -> io::Result<()> {
        if !self.spare_path.exists() {
            return Ok(());
        }
        fs::remove_file(&self.spare_path)
    }
}

/// Where a level's spare copy is kept. It is named by a hash of the level's full path, so it is
/// found again from any working folder.
fn spare_path_for(level_path: &Path, folders: &Folders) -> PathBuf {
    let full_path = full_path_of(level_path).unwrap_or_else(|| level_path.to_owned());
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(full_path.as_os_str().as_encoded_bytes());
    let name = format!("unsaved/{:016x}.toml", hasher.finish());
    folders.data.join(name)
}

/// The absolute path, with the links to its folder followed. Only the folder need exist.
fn full_path_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let folder = absolute.parent()?.canonicalize().ok()?;
    Some(folder.join(path.file_name().unwrap_or_default()))
}

/// The habits of the program that last wrote a file, which saving keeps.
#[derive(Clone, Copy, Default)]
struct TextEncoding {
    has_crlf_line_ends: bool,
    has_byte_order_mark: bool,
}

impl TextEncoding {
    const BYTE_ORDER_MARK: &str = "\u{feff}";

    fn of(bytes: &[u8]) -> TextEncoding {
        TextEncoding {
            has_crlf_line_ends: bytes.contains(&b'\r'),
            has_byte_order_mark: bytes.starts_with(Self::BYTE_ORDER_MARK.as_bytes()),
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let mut encoded = String::new();
        if self.has_byte_order_mark {
            encoded.push_str(Self::BYTE_ORDER_MARK);
        }
        if self.has_crlf_line_ends {
            encoded.push_str(&text.replace('\n', "\r\n"));
        } else {
            encoded.push_str(text);
        }
        encoded.into_bytes()
    }
}
