//! The text of a file, however it was encoded.

use std::ops::Range;

/// The largest text file that Rolly reads, in bytes.
pub const MAX_BYTES: usize = 2 * MIB;
/// Bytes in a mebibyte, the unit that limits are given in.
pub const MIB: usize = 1 << 20;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// The span of a problem that has no one place. It is reported at the start of the file.
pub const NO_PLACE: Span = 0..0;

/// The text of one file, with `\n` line ends and no byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    /// Some bytes were neither UTF-8 nor marked UTF-16, and now stand as U+FFFD.
    pub(super) malformed: bool,
}

impl Source {
    /// Wraps `text`, converting its line ends to `\n`. `name` is the file's name in messages.
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        // A Windows line end that has been converted a second time is still one line end.
        let text = text.replace("\r\r\n", "\n");
        Source {
            name: name.into(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            malformed: false,
        }
    }

    /// Reads `bytes` as UTF-8, unless a byte-order mark says that they are UTF-16. It never fails:
    /// bad bytes become U+FFFD and set `malformed`, which the TOML reader later reports.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Source {
        let (text, _encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        Source {
            malformed,
            ..Source::new(name, &text)
        }
    }

    /// Whether the file is something other than text, which nobody wants quoted.
    pub(super) fn is_binary(&self) -> bool {
        self.text.contains('\0')
    }

    /// The bytes of the line that holds the byte at `offset`, without its line end.
    pub(super) fn line_around(&self, offset: usize) -> Span {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let end = before.len() + after.find('\n').unwrap_or(after.len());
        start..end
    }
}
