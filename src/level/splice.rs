//! The difference between two texts.

/// An edit that replaces one range of a text. It stores only what differs, so the undo history is
/// small enough to need no limit.
pub struct Splice {
    /// The byte at which the texts first differ.
    start: usize,
    removed_bytes: usize,
    inserted: String,
}

impl Splice {
    /// The edit that turns `from` into `to`: it replaces whatever lies between their common prefix
    /// and their common suffix, without splitting a character.
    pub fn between(from: &str, to: &str) -> Splice {
        let prefix_bytes = common_prefix_length(from.bytes(), to.bytes());
        let start = from.floor_char_boundary(prefix_bytes);
        let from_rest = &from[start..];
        let to_rest = &to[start..];

        let suffix_bytes = common_prefix_length(from_rest.bytes().rev(), to_rest.bytes().rev());
        // If the common suffix starts inside a character, replace that whole character too.
        let removed_bytes = from_rest.ceil_char_boundary(from_rest.len() - suffix_bytes);
        let kept_suffix_bytes = from_rest.len() - removed_bytes;
        Splice {
            start,
            removed_bytes,
            inserted: to_rest[..to_rest.len() - kept_suffix_bytes].to_owned(),
        }
    }

    /// `text` with this edit made. `text` must be the `from` that the edit was computed from.
    pub fn applied_to(&self, text: &str) -> String {
        let head = &text[..self.start];
        let tail = &text[self.start + self.removed_bytes..];
        [head, &self.inserted, tail].concat()
    }
}

/// The length of the common prefix of two sequences of bytes.
pub fn common_prefix_length(
    first: impl Iterator<Item = u8>,
    second: impl Iterator<Item = u8>,
) -> usize {
    first.zip(second).take_while(|(a, b)| a == b).count()
}
