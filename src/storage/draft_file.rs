//! The file under an open editor, and the spare copy that outlives a crash.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::files::first_unused_path;
use super::{FileWatcher, Folders, LevelFile, read_source, real_path, write_atomically};
use crate::level::Draft;
use crate::text::{Problems, Source};

pub struct DraftFile {
    path: PathBuf,
    /// The file's text when last looked at; `None` if there is no file.
    text_on_disk: Option<String>,
    encoding: TextEncoding,
    watcher: FileWatcher,
    spare_path: PathBuf,
}

impl DraftFile {
    /// Opens a level's file for editing, and returns it with its text. If the file does not exist,
    /// the text is the template for a new level. A built-in level is edited as a copy in the
    /// player's folder, which the first save makes unless it is already there.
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
            None => draft_file.initial_source(&level)?,
        };
        Ok((draft_file, source))
    }

    /// The text to start from when the draft's file does not exist yet: the template for a new
    /// level, or a copy of a built-in `level`.
    fn initial_source(&self, level: &LevelFile) -> Result<Source, Problems> {
        let name = self.file().name();
        match level {
            LevelFile::Disk(_) => Ok(Source::new(name, Draft::TEMPLATE)),
            LevelFile::BuiltIn(_) => Ok(Source::new(name, &level.source()?.text)),
        }
    }

    /// The first `level-N.toml` in the player's folder that does not exist yet. No file is created.
    pub fn unused_level_file(folders: &Folders) -> LevelFile {
        let folder = folders.levels();
        let path = first_unused_path(|number| folder.join(format!("level-{number}.toml")));
        LevelFile::Disk(path)
    }

    pub fn file(&self) -> LevelFile {
        LevelFile::Disk(self.path.clone())
    }

    /// Whether `text` is exactly what the file held when it was last read or saved.
    pub fn holds(&self, text: &str) -> bool {
        self.text_on_disk.as_deref() == Some(text)
    }

    /// Reads the file, if there is one, and remembers its text and encoding.
    fn read(&mut self) -> Result<Option<Source>, Problems> {
        self.text_on_disk = None;
        if !self.path.exists() {
            return Ok(None);
        }
        let file = self.file();
        let bytes = file.bytes()?;
        let source = Source::decode(file.name(), &bytes);
        self.encoding = TextEncoding::of(&bytes);
        self.text_on_disk = Some(source.text.clone());
        Ok(Some(source))
    }

    /// Whether the level's file, or a brain (enemy AI sheet) beside it, has changed on disk since
    /// the last check. It looks at the disk only a few times a second, so it is cheap to call every
    /// frame.
    pub fn poll_touched(&mut self) -> bool {
        self.watcher.poll_changed()
    }

    /// Whether the level's file, or a brain (enemy AI sheet) beside it, has changed on disk since
    /// the last check. Unlike [`DraftFile::poll_touched`], it always looks at the disk.
    pub fn check_touched_now(&mut self) -> bool {
        self.watcher.check_now()
    }

    /// Reads the file again, and remembers what it now holds, so that each change is reported once.
    /// Returns its text if another program has changed it, or an error if it cannot be read.
    /// Returns `None` if it is unchanged or has been deleted.
    pub fn external_change(&mut self) -> Option<Result<Source, Problems>> {
        let old_text = self.text_on_disk.take();
        match self.read() {
            Ok(Some(source)) if self.text_on_disk != old_text => Some(Ok(source)),
            Ok(_) => None,
            Err(problems) => Some(Err(problems)),
        }
    }

    /// Writes `text` with the file's own line ends and byte-order mark, unless the file already
    /// holds that text.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        if self.holds(text) {
            return Ok(());
        }
        write_atomically(&self.path, &self.encoding.encode(text))?;
        self.text_on_disk = Some(text.to_owned());
        Ok(())
    }

    /// The text of the spare copy, if there is one: unsaved work left by an editor that did not
    /// close properly.
    pub fn recovered_text(&self) -> Option<String> {
        let source = read_source(&self.spare_path).ok()?;
        Some(source.text)
    }

    /// Writes `text` to the spare copy, from which unsaved work is recovered after a crash.
    pub fn write_backup(&self, text: &str) -> io::Result<()> {
        write_atomically(&self.spare_path, text.as_bytes())
    }

    /// Deletes the spare copy of unsaved work, if there is one.
    pub fn remove_backup(&self) -> io::Result<()> {
        if !self.spare_path.exists() {
            return Ok(());
        }
        fs::remove_file(&self.spare_path)
    }
}

/// The path of the spare copy that holds a level's unsaved work. Its name is a hash of the level's
/// full path, so that it is found again from any working folder.
fn spare_path_for(level_path: &Path, folders: &Folders) -> PathBuf {
    let full_path = full_path_of(level_path).unwrap_or_else(|| level_path.to_owned());
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(full_path.as_os_str().as_encoded_bytes());
    let name = format!("{:016x}.toml", hasher.finish());
    folders.unsaved().join(name)
}

/// `path` made absolute, with any symbolic links in its folder's path resolved. Neither the file
/// nor its folder need exist.
fn full_path_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let folder = real_path(absolute.parent()?).ok()?;
    Some(folder.join(path.file_name().unwrap_or_default()))
}

/// How the program that last wrote a file encoded it. Saving keeps to the same.
#[derive(Clone, Copy, Default)]
struct TextEncoding {
    has_crlf_line_ends: bool,
    has_byte_order_mark: bool,
}

impl TextEncoding {
    const BYTE_ORDER_MARK: &str = "\u{feff}";

    /// Detects whether a file's `bytes` have Windows line ends and a UTF-8 byte-order mark.
    fn of(bytes: &[u8]) -> TextEncoding {
        TextEncoding {
            has_crlf_line_ends: bytes.contains(&b'\r'),
            has_byte_order_mark: bytes.starts_with(Self::BYTE_ORDER_MARK.as_bytes()),
        }
    }

    /// The bytes to save for `text`, whose lines end in `\n`, with this encoding's line ends and
    /// byte-order mark.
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
