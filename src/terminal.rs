//! Printing for people. A file's name may hold codes that a terminal would obey, and a reader such
//! as `head` may close its pipe at any moment.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::text::{is_printable, printable};

/// Prints `text` and a line end to standard output.
pub fn print(text: impl Display) -> io::Result<()> {
    print_exactly(&(plain_lines(text) + "\n"))
}

/// Prints `value` as one line of JSON. What a terminal would obey is escaped, so no text is lost.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if !is_printable(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    print_exactly(&(line + "\n"))
}

/// Prints `text` to standard output as it is. Once the reader has closed the pipe, the text is
/// dropped, so that the command still ends with the status that its work has earned.
pub fn print_exactly(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints `text` and a line end to standard error.
pub fn print_error(text: impl Display) {
    // A failure is ignored, since there is nowhere left to report it.
    let _ = writeln!(io::stderr(), "{}", plain_lines(text));
}

/// A path or the like, made [`printable`].
pub fn plain_line(text: impl Display) -> String {
    printable(&text.to_string())
}

/// `text` with each of its lines made [`printable`].
fn plain_lines(text: impl Display) -> String {
    let lines: Vec<String> = text.to_string().split('\n').map(printable).collect();
    lines.join("\n")
}
