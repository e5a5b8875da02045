//! The difference between two texts.

/// The change that takes one text to another. Only what differs is kept, so history can be endless.
pub struct Splice {
    /// The byte at which the texts first differ.
    start: usize,
    removed_bytes: usize,
    inserted: String,
}

impl Splice {
    pub fn between(from: &str, to: &str) -> Splice {
        let shared_head = count_matching(from.bytes(), to.bytes());
        let start = from.floor_char_boundary(shared_head);
        let from_rest = &from[start..];
        let to_rest = &to[start..];

        let shared_tail = count_matching(from_rest.bytes().rev(), to_rest.bytes().rev());
        let removed_bytes = from_rest.ceil_char_boundary(from_rest.len() - shared_tail);
        let kept_tail = from_rest.len() - removed_bytes;
        Splice {
            start,
            removed_bytes,
            inserted: to_rest[..to_rest.len() - kept_tail].to_owned(),
        }
    }

    pub fn applied_to(&self, text: &str) -> String {
        let head = &text[..self.start];
        let tail = &text[self.start + self.removed_bytes..];
        [head, &self.inserted, tail].concat()
    }
}

/// How many bytes two sequences have in common before they first differ.
pub fn count_matching(first: impl Iterator<Item = u8>, second: impl Iterator<Item = u8>) -> usize {
    first.zip(second).take_while(|(a, b)| a == b).count()
}
