//! Matching the names that people type to the names that Rolly knows.

use std::collections::BTreeSet;
use std::fmt::Display;

use strum::IntoEnumIterator;
use unicode_normalization::UnicodeNormalization;

use super::{Problem, Span, excerpt};

/// Whether two names match, ignoring letter case and treating `-`, `_` and a space as the same.
pub fn same_name(first: &str, second: &str) -> bool {
    normalised(first).eq(normalised(second))
}

/// `name` with each accent joined to its letter, as people type it. macOS may store a file's name
/// with the two apart.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// `name` trimmed and in lower case, with each `-` and space turned into `_`.
pub fn snake_case(name: &str) -> String {
    normalised(name).collect()
}

/// The characters of [`snake_case`].
fn normalised(name: &str) -> impl Iterator<Item = char> {
    let lower_case = name.trim().chars().flat_map(char::to_lowercase);
    lower_case.map(|character| match character {
        '-' | ' ' => '_',
        other => other,
    })
}

/// Whether `typed` is one slip of the fingers from `name`, which is in snake case.
pub(super) fn is_misspelling(typed: &str, name: &str) -> bool {
    /// Almost any short word is one slip from a name shorter than this.
    const MIN_CHARS: usize = 3;

    name.len() >= MIN_CHARS && slips_between(typed, name) <= 1
}

/// Whether `typed` is so like `name`, which is in snake case, that it is hardly a word of its own.
pub(super) fn is_very_like(typed: &str, name: &str) -> bool {
    /// Other words are seldom two slips from a name as long as this.
    const LONG_NAME_CHARS: usize = 8;

    is_misspelling(typed, name)
        || (name.len() >= LONG_NAME_CHARS && slips_between(typed, name) <= 2)
}

/// Whether `typed` could be another way of writing `name`, which is in snake case: two slips from
/// it, shortened, with an ending, or with more words, as in `commit (s)`.
pub(super) fn is_variation(typed: &str, name: &str) -> bool {
    /// Many words are two slips from a name shorter than this, or start with it.
    const MIN_DISTINCTIVE_CHARS: usize = 5;

    let letters = snake_case(typed).replace(|character: char| !character.is_alphabetic(), "_");
    let stem = letters.trim_matches('_');
    let is_close = name.len() >= MIN_DISTINCTIVE_CHARS
        && (slips_between(typed, name) <= 2 || stem.starts_with(name));
    let has_more_words = format!("_{letters}_").contains(&format!("_{name}_"));
    is_close || is_abbreviation(stem, name) || has_more_words
}

/// Whether `short` is `name` cut short, as `inp` is, or with inner letters left out, as `wt` is.
fn is_abbreviation(short: &str, name: &str) -> bool {
    /// The fewest characters that count as a name cut short.
    const MIN_CHARS: usize = 3;

    let is_cut_short = short.len() >= MIN_CHARS && name.starts_with(short);
    let has_same_ends = short.len() > 1
        && short.chars().next() == name.chars().next()
        && short.chars().last() == name.chars().last();
    let mut letters = name.chars();
    let is_in_order = short
        .chars()
        .all(|wanted| letters.any(|letter| letter == wanted));
    is_cut_short || (has_same_ends && is_in_order)
}

/// How many characters must be added, dropped, changed or swapped to make `typed` into `name`.
fn slips_between(typed: &str, name: &str) -> usize {
    strsim::damerau_levenshtein(&comparable(typed), name)
}

/// The start of `typed`, in snake case.
fn comparable(typed: &str) -> String {
    /// Comparing is slow, and names are short.
    const MAX_COMPARED_CHARS: usize = 40;

    normalised(typed).take(MAX_COMPARED_CHARS).collect()
}

/// Advice for someone who typed the unknown name `word`: the most similar of the `known` names, or
/// the whole list if none is similar enough, or to remove the word if no names are known.
pub fn suggest(word: &str, known: impl IntoIterator<Item = impl Display>) -> String {
    /// How alike a known name must be, from 0 to 1, to be offered as what was meant.
    const MIN_SIMILARITY: f64 = 0.5;

    let known = distinct(known);
    let word = comparable(word);
    let closest = known
        .iter()
        .max_by(|a, b| similarity(&word, a).total_cmp(&similarity(&word, b)));
    match closest {
        Some(name) if similarity(&word, name) >= MIN_SIMILARITY => {
            format!("did you mean `{name}`?")
        }
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "remove it".into(),
    }
}

/// `names` in their order, without repeats.
fn distinct(names: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut distinct = Vec::new();
    for name in names {
        let name = name.to_string();
        if seen.insert(name.clone()) {
            distinct.push(name);
        }
    }
    distinct
}

/// How alike two names are by edit distance, from 0 for nothing in common to 1 for the same. `word`
/// must already be in lower case.
fn similarity(word: &str, name: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(word, &name.to_lowercase())
}

/// Looks up `word` among `options`, which are pairs of name and value. If no name matches, the
/// error points to `span` and suggests a name. `what` is the noun for it, as in "unknown column".
pub fn pick<T>(
    word: &str,
    span: Span,
    what: &str,
    options: impl IntoIterator<Item = (impl Display, T)>,
) -> Result<T, Problem> {
    let mut names = Vec::new();
    for (name, value) in options {
        let name = name.to_string();
        if same_name(&name, word) {
            return Ok(value);
        }
        names.push(name);
    }
    let cause = format!("unknown {what} `{}`", excerpt(word));
    Err(Problem::new(span, cause).with_fix(suggest(word, &names)))
}

/// Every variant of an enum as a pair of name and value, for [`pick`].
pub fn variants<T: IntoEnumIterator + Display>() -> impl Iterator<Item = (String, T)> {
    T::iter().map(|value| (value.to_string(), value))
}

/// A number of things in words, such as "1 tile" or "2 tiles".
pub fn counted(count: usize, thing: &str) -> String {
    if count == 1 {
        format!("1 {thing}")
    } else {
        format!("{count} {thing}s")
    }
}
