//! Files that people type: their text, the problems in it, and readers for TOML and CSV that say
//! where each problem lies.

mod problem;
mod sheet;
mod table;

use std::collections::BTreeSet;
use std::fmt::Display;

pub use problem::{Located, Problem, Problems, Span};
pub use sheet::{Row, Sheet, Value};
use strum::IntoEnumIterator;
pub use table::{Entry, Table, document, number, set_value};

/// The largest text file that Rolly reads, in bytes.
pub const MAX_BYTES: usize = 2 << 20;

/// The text of one file, with `\n` line ends and no byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    /// Some bytes were neither UTF-8 nor marked UTF-16, and now stand as U+FFFD.
    malformed: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Source {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Source {
            name: name.into(),
            text,
            malformed: false,
        }
    }

    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Source {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        Source {
            malformed,
            ..Source::new(name, &text)
        }
    }
}

/// Whether two names are the same but for letter case and the sign between their words.
pub fn same_name(a: &str, b: &str) -> bool {
    plain(a).eq(plain(b))
}

fn plain(name: &str) -> impl Iterator<Item = char> {
    name.trim()
        .chars()
        .flat_map(char::to_lowercase)
        .map(|c| if matches!(c, '-' | ' ') { '_' } else { c })
}

/// What to tell someone who wrote `word` where one of `known` belongs.
pub fn suggest(word: &str, known: impl IntoIterator<Item = impl Display>) -> String {
    let mut seen = BTreeSet::new();
    let known: Vec<String> = known
        .into_iter()
        .map(|name| name.to_string())
        .filter(|name| seen.insert(name.clone()))
        .collect();
    let word: String = plain(word).take(40).collect();
    let likeness =
        |name: &String| strsim::normalized_damerau_levenshtein(&word, &name.to_lowercase());
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(best) if likeness(best) >= 0.5 => format!("did you mean `{best}`?"),
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "remove it".into(),
    }
}

/// The option that `word` names. `what` is the sort of thing wanted, for the message.
pub fn pick<T>(
    word: &str,
    span: Span,
    what: &str,
    options: impl IntoIterator<Item = (impl Display, T)>,
) -> Result<T, Problem> {
    let (names, values): (Vec<String>, Vec<T>) = options
        .into_iter()
        .map(|(name, value)| (name.to_string(), value))
        .unzip();
    let found = names
        .iter()
        .zip(values)
        .find(|(name, _)| same_name(name, word));
    found.map(|(_, value)| value).ok_or_else(|| {
        Problem::new(span, format!("unknown {what} `{}`", excerpt(word))).fix(suggest(word, &names))
    })
}

/// Every value of an enum beside its name, for [`pick`].
pub fn variants<T: IntoEnumIterator + Display>() -> impl Iterator<Item = (String, T)> {
    T::iter().map(|value| (value.to_string(), value))
}

/// A user's text cut to a length that suits one line, with control characters made harmless.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 60;
    let shown = text
        .chars()
        .take(MOST)
        .map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(MOST).map(|_| '…')).collect()
}
