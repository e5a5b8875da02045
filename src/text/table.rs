//! Reading TOML key by key, so that one pass finds every problem and no key goes unnoticed.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use strum::IntoEnumIterator;
use toml_edit::{Document, Item, TableLike};

use super::problem::check_range;
use super::{
    NO_PLACE, Problem, Problems, Source, Span, excerpt, pick, same_name, suggest, syntax, variants,
};

/// Parses `source` as TOML. Fails on a syntax error, or on bytes that could not be decoded.
pub fn document(source: &Source) -> Result<Document<&str>, Problems> {
    let text = source.text.as_str();
    if source.is_binary() {
        return Err(Problems::one(source, Problem::not_text()));
    }
    if source.malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let problem =
            Problem::new(at..at, "this is not UTF-8 text").with_fix("save the file as UTF-8");
        return Err(Problems::one(source, problem));
    }
    Document::parse(text).map_err(|error| Problems::new(source, syntax::explain(source, &error)))
}

/// A TOML table being read. Dropping it reports each key that nobody asked for.
pub struct Table<'a> {
    items: &'a dyn TableLike,
    /// The keys that have been looked up, whether or not the table has them.
    known_keys: Vec<&'a str>,
    /// Shared by every table and entry of the file.
    problems: &'a RefCell<Vec<Problem>>,
}

impl<'a> Table<'a> {
    /// Starts reading `items`. Whatever is reported about its entries is added to `problems`, and
    /// so, when the table is dropped, is each key that was never looked up.
    pub fn new(items: &'a dyn TableLike, problems: &'a RefCell<Vec<Problem>>) -> Table<'a> {
        Table {
            items,
            known_keys: Vec::new(),
            problems,
        }
    }

    /// Parses `source` as TOML and calls `read` on its top-level table. Fails if `read` reported
    /// any problem, or if the file has a key that `read` never looked up.
    pub fn read<T>(source: &Source, read: impl FnOnce(&mut Table) -> T) -> Result<T, Problems> {
        let document = document(source)?;
        let problems = RefCell::default();
        let mut table = Table::new(document.as_table(), &problems);
        let value = read(&mut table);
        // Dropping the table reports its unknown keys, so drop it before gathering the problems.
        drop(table);
        Problems::new(source, problems.take()).into_result(value)
    }

    /// The entry for `key`, if the table has one. Marks the key as known, so that it is not
    /// reported as unknown when the table is dropped.
    pub fn get(&mut self, key: &'a str) -> Option<Entry<'a>> {
        self.known_keys.push(key);
        self.entry(key)
    }

    /// Whether `key` has been looked up in this table, in any letter case.
    pub fn knows(&self, key: &str) -> bool {
        self.known_keys.iter().any(|known| same_name(known, key))
    }

    /// Every entry, for a table in which the file's author chooses the keys. None will be reported
    /// as unknown.
    pub fn entries(&mut self) -> Vec<Entry<'a>> {
        self.ignore_remaining_keys();
        self.keys().filter_map(|key| self.entry(key)).collect()
    }

    /// Marks every key of the table as known, so that none is reported as unknown when it is
    /// dropped.
    pub fn ignore_remaining_keys(&mut self) {
        let keys = self.keys();
        self.known_keys.extend(keys);
    }

    fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.items.iter().map(|(key, _)| key)
    }

    /// The entry for `key`, without marking the key as known.
    fn entry(&self, key: &str) -> Option<Entry<'a>> {
        let (key, item) = self.items.get_key_value(key)?;
        Some(Entry {
            key: key.get(),
            key_span: key.span().unwrap_or(NO_PLACE),
            item,
            problems: self.problems,
        })
    }

    /// The first few entries whose keys have not been looked up.
    pub fn unknown_entries(&mut self) -> Vec<Entry<'a>> {
        /// Suggestions are slow, and a file with more unknown keys than this is not what it claims
        /// to be.
        const MAX_UNKNOWN_KEYS: usize = 50;

        self.known_keys.sort_unstable();
        self.known_keys.dedup();
        self.keys()
            .filter(|key| self.known_keys.binary_search(key).is_err())
            .filter_map(|key| self.entry(key))
            .take(MAX_UNKNOWN_KEYS)
            .collect()
    }

    /// Reports each key that was never looked up, unless it has a problem already, and suggests a
    /// known key in its place.
    fn report_unknown_keys(&mut self) {
        for entry in self.unknown_entries() {
            let span = entry.key_span;
            let mut problems = self.problems.borrow_mut();
            if !problems.iter().any(|problem| problem.span == span) {
                let cause = format!("unknown key `{}`", excerpt(entry.key));
                let fix = suggest(entry.key, &self.known_keys);
                problems.push(Problem::new(span, cause).with_fix(fix));
            }
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.report_unknown_keys();
    }
}

/// One key and its value. Each getter reports a value of the wrong type and returns `None`.
#[derive(Clone)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub item: &'a Item,
    problems: &'a RefCell<Vec<Problem>>,
}

impl<'a> Entry<'a> {
    /// Where the value lies in the file, or the key if the value has no one place.
    pub fn span(&self) -> Span {
        self.item.span().unwrap_or(self.key_span.clone())
    }

    /// Adds `problem` to the file's list of problems.
    pub fn report(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// Reports a problem with this entry's key, in place of any less exact one that it has.
    pub fn report_key_instead(&self, cause: impl Into<String>, fix: impl Into<String>) {
        let mut problems = self.problems.borrow_mut();
        problems.retain(|problem| problem.span != self.key_span);
        problems.push(Problem::new(self.key_span.clone(), cause).with_fix(fix));
    }

    /// Reports a problem that points to this entry's value.
    pub fn report_value(&self, cause: impl Into<String>, fix: impl Into<String>) {
        self.report(Problem::new(self.span(), cause).with_fix(fix));
    }

    /// Reports a problem with this entry's value, and returns `None` for the caller to pass on.
    pub fn reject<T>(&self, cause: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.report_value(cause, fix);
        None
    }

    /// Turns `result` into an `Option`, reporting the problem if it is an error.
    pub fn ok_or_report<T>(&self, result: Result<T, Problem>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.report(problem);
                None
            }
        }
    }

    /// The value as a string. Reports a problem and returns `None` if it is of another type.
    pub fn text(&self) -> Option<&'a str> {
        match self.item.as_str() {
            Some(text) => Some(text),
            None => self.reject_type("text", "put it in quotes"),
        }
    }

    /// The value as a table. Reports a problem and returns `None` if it is of another type.
    pub fn table(&self) -> Option<Table<'a>> {
        match self.item.as_table_like() {
            Some(items) => Some(Table::new(items, self.problems)),
            None => self.reject_type("a table", "give it a [header] and keys below"),
        }
    }

    /// The value as a number within `range`. Anything else is reported, and gives `None`.
    pub fn number(&self, range: RangeInclusive<f32>) -> Option<f32> {
        let value = self.any_number()?;
        let what = format!("`{}`", self.key);
        self.ok_or_report(check_range(self.span(), &what, value, &range))
    }

    /// The value as a whole number within `range`. Anything else is reported, and gives `None`.
    pub fn whole_number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let value = self.any_number()?;
        let (min, max) = range.into_inner();
        let fix = format!("use a whole number from {min} to {max}");
        if !(f64::from(min)..=f64::from(max)).contains(&value) {
            return self.reject(format!("`{}` is out of range", self.key), fix);
        }
        if value.fract() != 0.0 {
            return self.reject(format!("`{}` is not a whole number", self.key), fix);
        }
        Some(value as u32)
    }

    /// Looks up the value's text among `options`, which are pairs of name and value, ignoring
    /// letter case. An unknown name is reported, and gives `None`.
    pub fn pick<T>(&self, options: impl IntoIterator<Item = (impl Display, T)>) -> Option<T> {
        let word = self.text()?;
        self.ok_or_report(pick(word, self.span(), self.key, options))
    }

    /// The variant of an enum that the value names. An unknown name is reported, and gives `None`.
    pub fn variant<T: IntoEnumIterator + Display>(&self) -> Option<T> {
        self.pick(variants())
    }

    /// The value as a number, whether it is a TOML float or an integer. Any other type is reported.
    fn any_number(&self) -> Option<f64> {
        if let Some(float) = self.item.as_float() {
            Some(float)
        } else if let Some(integer) = self.item.as_integer() {
            Some(integer as f64)
        } else {
            self.reject_type("a number", "write it without quotes, such as 2 or 0.5")
        }
    }

    /// Reports that the value is not of the `expected` type, and returns `None`.
    fn reject_type<T>(&self, expected: &str, fix: &str) -> Option<T> {
        self.reject(format!("`{}` must be {expected}", excerpt(self.key)), fix)
    }
}
