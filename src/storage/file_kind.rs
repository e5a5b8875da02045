//! Telling what a file is, for someone who has given it to the wrong command.

use std::path::Path;

use crate::replay;
use crate::terminal::plain_line;
use crate::text::{NO_PLACE, Problem, Problems, Source};

/// What a zip archive starts with. Excel's and LibreOffice's own files are such archives.
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// What a WAV file holds after its first eight bytes.
const WAV_MAGIC: &[u8] = b"WAVE";

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Empty,
    Text,
    /// Text with no byte-order mark to say how it is encoded.
    UnmarkedUtf16,
    Replay,
    Picture,
    Sound,
    Archive,
    OtherBinary,
}

impl FileKind {
    /// How many bytes from the start of a file are enough to tell by.
    pub const SAMPLE_BYTES: usize = 8192;

    /// The kind of file that starts with `sample`, whatever its name.
    pub fn of(sample: &[u8]) -> FileKind {
        if sample.is_empty() {
            FileKind::Empty
        } else if replay::is_replay(sample) {
            FileKind::Replay
        } else if reads_as_text(sample) {
            // Before the pictures, since some formats of those start with plain letters.
            FileKind::Text
        } else if image::guess_format(sample).is_ok() {
            FileKind::Picture
        } else if sample.get(8..12) == Some(WAV_MAGIC) {
            FileKind::Sound
        } else if sample.starts_with(ZIP_MAGIC) {
            FileKind::Archive
        } else if is_unmarked_utf16(sample) {
            FileKind::UnmarkedUtf16
        } else {
            FileKind::OtherBinary
        }
    }

    /// The error for a file of this kind at `path`, where `wanted` was expected. It says what the
    /// file is, and what to do with it.
    pub fn mistaken_for(self, wanted: &str, path: &Path) -> Problems {
        let name = plain_line(path.display());
        let cause = format!("this is {}, not {wanted}", self.description());
        let problem = Problem {
            fix: self.advice(&name),
            ..Problem::new(NO_PLACE, cause)
        };
        Problems::one(&Source::new(name, ""), problem)
    }

    pub fn description(self) -> &'static str {
        match self {
            FileKind::Empty => "an empty file",
            FileKind::Text => "text",
            FileKind::UnmarkedUtf16 => "UTF-16 with no byte-order mark",
            FileKind::Replay => "a replay",
            FileKind::Picture => "a picture",
            FileKind::Sound => "a sound",
            FileKind::Archive => "a spreadsheet or an archive",
            FileKind::OtherBinary => "a binary file",
        }
    }

    /// What to do with the file `name`, if the game has any use for its kind.
    fn advice(self, name: &str) -> Option<String> {
        match self {
            FileKind::Text => Some(format!("if it is a level, use: rolly play {name}")),
            FileKind::UnmarkedUtf16 => Some("save the file as UTF-8".into()),
            FileKind::Replay => Some(format!("to watch it, use: rolly replay {name}")),
            FileKind::Archive => Some("save a spreadsheet as CSV, or unpack an archive".into()),
            FileKind::Empty | FileKind::Picture | FileKind::Sound | FileKind::OtherBinary => None,
        }
    }
}

/// Whether `sample` is text, if perhaps in the wrong encoding or with a stray control character.
/// The readers of text say where such a fault lies.
fn reads_as_text(sample: &[u8]) -> bool {
    /// Random bytes have a control character in every nine or so.
    const MIN_CHARS_PER_CONTROL: usize = 50;

    let text = Source::decode("", sample).text;
    if !text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return true;
    }
    let controls = text
        .chars()
        .filter(|character| character.is_control() && !character.is_whitespace())
        .count();
    controls * MIN_CHARS_PER_CONTROL <= text.chars().count()
}

/// Whether most of `sample` is ASCII in which each character has a zero byte beside it.
fn is_unmarked_utf16(sample: &[u8]) -> bool {
    let (pairs, _) = sample.as_chunks::<2>();
    let ascii_pairs = pairs
        .iter()
        .filter(|pair| matches!(pair, [0, b' '..=b'~'] | [b' '..=b'~', 0]))
        .count();
    ascii_pairs > pairs.len() / 2
}
