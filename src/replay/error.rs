//! Why a replay cannot be made or read, and the limits on its size.

use std::fmt;

use crate::text::{MIB, excerpt};

/// The most bytes in a replay's file. An hour of four-player play takes under a twentieth of this.
pub const MAX_BYTES: usize = 512 * MIB;
/// The most bytes that one compressed part of a replay may unpack to.
pub const MAX_UNPACKED_BYTES: usize = 32 * MIB;
/// The most JSON arrays and objects in a replay of format 1. An empty one takes a few bytes of
/// text, but many more of memory.
pub const MAX_JSON_PARTS: usize = 600_000;

#[derive(Clone, Debug, PartialEq)]
pub enum ReplayError {
    NotAReplay,
    Damaged(String),
    /// With its format's number.
    Newer(u32),
    TooLarge,
    UnpacksTooLarge,
    TooManyJsonParts,
}

impl ReplayError {
    pub(super) fn damaged(why: impl ToString) -> ReplayError {
        ReplayError::Damaged(why.to_string())
    }

    /// The error for a file whose parts each read well, but contradict one another.
    pub(super) fn inconsistent() -> ReplayError {
        ReplayError::damaged("its parts do not fit together")
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ReplayError::NotAReplay => write!(formatter, "this is not a Rolly replay"),
            ReplayError::Damaged(why) => write!(
                formatter,
                "the replay is cut short or damaged ({})",
                excerpt(why)
            ),
            ReplayError::Newer(format) => write!(
                formatter,
                "the replay has format {format}, which needs a newer Rolly"
            ),
            ReplayError::TooLarge => write!(
                formatter,
                "the replay is larger than the limit of {} MiB",
                MAX_BYTES / MIB
            ),
            ReplayError::UnpacksTooLarge => write!(
                formatter,
                "a part of the replay unpacks to more than the limit of {} MiB",
                MAX_UNPACKED_BYTES / MIB
            ),
            ReplayError::TooManyJsonParts => write!(
                formatter,
                "the replay has more than the limit of {MAX_JSON_PARTS} parts"
            ),
        }
    }
}

impl std::error::Error for ReplayError {}
