//! Files that people type: their text, the problems in it, and readers for TOML and CSV that say
//! where each problem lies.

mod header;
mod names;
mod printable;
mod problem;
mod records;
mod report;
mod row;
mod sheet;
mod slip;
mod source;
mod syntax;
mod table;
mod write;

pub use names::{composed, counted, pick, same_name, snake_case, suggest, variants};
pub use printable::{excerpt, is_printable, printable};
pub use problem::{Problem, Severity};
pub use report::{Located, Problems};
pub use row::{CsvValue, Row};
pub use sheet::Sheet;
pub use source::{MAX_BYTES, MIB, NO_PLACE, Source, Span};
pub use table::{Entry, Table, document};
pub use write::{set_value, toml_number};
