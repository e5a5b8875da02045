//! Gates that have yet to open.

use crate::grid::Cell;
use crate::tuning::PaintShare;

/// One tile of a gate that has yet to open. The easiest to open sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClosedGate {
    /// How much of the floor must be painted to open it.
    pub share: PaintShare,
    pub cell: Cell,
}
