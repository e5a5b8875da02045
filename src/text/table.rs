//! Reading TOML key by key, so that one pass finds every problem and no key goes unnoticed.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use strum::IntoEnumIterator;
use toml_edit::{Document, Item, TableLike, Value};

use super::{Problem, Problems, Source, Span, excerpt, pick, suggest, variants};

/// Parses TOML syntax.
pub fn document(source: &Source) -> Result<Document<&str>, Problems> {
    let text = source.text.as_str();
    if source.malformed {
        let at = text.find('\u{fffd}').unwrap_or(0);
        let problem = Problem::new(at..at, "this is not UTF-8 text").fix("save the file as UTF-8");
        return Err(Problems::one(source, problem));
    }
    Document::parse(text).map_err(|error| {
        let problem = Problem::new(
            error.span().unwrap_or(0..0),
            error.message().trim().replace('\n', ", "),
        );
        Problems::one(source, problem)
    })
}

/// Replaces a value, and keeps the comment after it.
pub fn set_value(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// A number as a person would type it: 0.3, where a plain conversion gives 0.30000001192092896.
pub fn number(value: f32) -> Value {
    value
        .to_string()
        .parse()
        .unwrap_or_else(|_| f64::from(value).into())
}

/// A TOML table being read. Dropping it reports each key that nobody asked for.
pub struct Table<'a> {
    items: &'a dyn TableLike,
    asked: Vec<&'a str>,
    problems: &'a RefCell<Vec<Problem>>,
}

impl<'a> Table<'a> {
    pub fn new(items: &'a dyn TableLike, problems: &'a RefCell<Vec<Problem>>) -> Table<'a> {
        Table {
            items,
            asked: Vec::new(),
            problems,
        }
    }

    /// Runs `read` over a whole file.
    pub fn read<T>(source: &Source, read: impl FnOnce(&mut Table) -> T) -> Result<T, Problems> {
        let (document, problems) = (document(source)?, RefCell::default());
        let value = read(&mut Table::new(document.as_table(), &problems));
        Problems::new(source, problems.take()).or(value)
    }

    pub fn get(&mut self, key: &'a str) -> Option<Entry<'a>> {
        self.asked.push(key);
        self.entry(key)
    }

    /// Every entry, for a table whose keys are the author's own.
    pub fn entries(&mut self) -> Vec<Entry<'a>> {
        let items = self.items;
        items.iter().filter_map(|(key, _)| self.get(key)).collect()
    }

    /// Passes over the remaining keys, when an earlier problem leaves their meaning unknown.
    pub fn abandon(&mut self) {
        self.entries();
    }

    fn entry(&self, key: &str) -> Option<Entry<'a>> {
        let (key, item) = self.items.get_key_value(key)?;
        Some(Entry {
            key: key.get(),
            key_span: key.span().unwrap_or(0..0),
            item,
            problems: self.problems,
        })
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        /// Suggestions are slow, and a file with more strays than this is not what it claims to be.
        const MOST: usize = 50;
        self.asked.sort_unstable();
        self.asked.dedup();
        let strays = self
            .items
            .iter()
            .filter(|(key, _)| self.asked.binary_search(key).is_err());
        for entry in strays.filter_map(|(key, _)| self.entry(key)).take(MOST) {
            let problem = Problem::new(
                entry.key_span.clone(),
                format!("unknown key `{}`", excerpt(entry.key)),
            );
            entry.report(problem.fix(suggest(entry.key, &self.asked)));
        }
    }
}

/// One key and its value. Each getter reports a value of the wrong sort and returns `None`.
#[derive(Clone)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub item: &'a Item,
    problems: &'a RefCell<Vec<Problem>>,
}

impl<'a> Entry<'a> {
    pub fn span(&self) -> Span {
        self.item.span().unwrap_or(self.key_span.clone())
    }

    pub fn report(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// Reports a problem with the value.
    pub fn reject<T>(&self, cause: impl Into<String>, fix: impl Into<String>) -> Option<T> {
        self.accept(Err(Problem::new(self.span(), cause).fix(fix)))
    }

    pub fn accept<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    fn expect<T>(&self, value: Option<T>, sort: &str, fix: &str) -> Option<T> {
        value.or_else(|| self.reject(format!("`{}` must be {sort}", excerpt(self.key)), fix))
    }

    pub fn text(&self) -> Option<&'a str> {
        self.expect(self.item.as_str(), "text", "put it in quotes")
    }

    pub fn table(&self) -> Option<Table<'a>> {
        let items = self.expect(
            self.item.as_table_like(),
            "a table",
            "give it a [header] and keys below",
        )?;
        Some(Table::new(items, self.problems))
    }

    fn float(&self) -> Option<f64> {
        let value = self
            .item
            .as_float()
            .or(self.item.as_integer().map(|whole| whole as f64));
        self.expect(
            value,
            "a number",
            "write it without quotes, such as 2 or 0.5",
        )
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Option<f32> {
        self.accept(Problem::bound(
            self.span(),
            &format!("`{}`", self.key),
            self.float()?,
            &range,
        ))
    }

    pub fn whole(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let value = self.float()?;
        if value.fract() == 0.0
            && (f64::from(*range.start())..=f64::from(*range.end())).contains(&value)
        {
            return Some(value as u32);
        }
        let fix = format!(
            "use a whole number from {} to {}",
            range.start(),
            range.end()
        );
        self.reject(format!("`{}` is out of range", self.key), fix)
    }

    /// The option that the value names, in either letter case.
    pub fn pick<T>(&self, options: impl IntoIterator<Item = (impl Display, T)>) -> Option<T> {
        self.accept(pick(self.text()?, self.span(), self.key, options))
    }

    pub fn variant<T: IntoEnumIterator + Display>(&self) -> Option<T> {
        self.pick(variants())
    }
}
