//! Files that people type: their text, the problems in it, and readers for TOML and CSV that say
//! where each problem lies.

mod names;
mod problem;
mod report;
mod row;
mod sheet;
mod source;
mod table;
mod write;

pub use names::{pick, same_name, suggest, variants};
pub use problem::{Problem, excerpt};
pub use report::{Located, Problems};
pub use row::{CsvValue, Row};
pub use sheet::Sheet;
pub use source::{MAX_BYTES, NO_PLACE, Source, Span};
pub use table::{Entry, Table, document};
pub use write::{set_value, toml_number};
