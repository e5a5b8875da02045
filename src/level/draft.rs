//! A level being edited. Its text is the one truth: every edit rewrites the text and reads it again,
//! so what is on screen is exactly what saving will write.

use toml_edit::Value;

use super::{ParsedLevel, rewrite};
use crate::grid::Grid;
use crate::text::{MAX_BYTES, Problems, Source};

pub type Reader = Box<dyn Fn(&Source) -> Result<ParsedLevel, Problems>>;

/// The change that takes one text to another. Only what differs is kept, so history can be endless.
struct Splice {
    at: usize,
    removes: usize,
    inserts: String,
}

impl Splice {
    fn between(from: &str, to: &str) -> Splice {
        let at = from.floor_char_boundary(
            from.bytes()
                .zip(to.bytes())
                .take_while(|(a, b)| a == b)
                .count(),
        );
        let (from, to) = (&from[at..], &to[at..]);
        let tail = from
            .bytes()
            .rev()
            .zip(to.bytes().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let removes = from.ceil_char_boundary(from.len() - tail);
        Splice {
            at,
            removes,
            inserts: to[..to.len() - (from.len() - removes)].to_owned(),
        }
    }

    fn applied(&self, text: &str) -> String {
        [
            &text[..self.at],
            &self.inserts,
            &text[self.at + self.removes..],
        ]
        .concat()
    }
}

pub struct Draft {
    source: Source,
    reading: ParsedLevel,
    reader: Reader,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    /// Whether the last edit is part of a stroke that is still going on.
    open: bool,
    /// Goes up with every change.
    version: u64,
}

impl Draft {
    /// What a new level starts as.
    pub const TEMPLATE: &str = "\
format = 1
name = \"Untitled\"
map = '''
################
#..............#
#.P............#
#..............#
#..............#
#..............#
#..............#
#..............#
################
'''
";

    pub fn new(source: Source, reader: Reader) -> Result<Draft, Problems> {
        let reading = reader(&source)?;
        Ok(Draft {
            source,
            reading,
            reader,
            undo: Vec::new(),
            redo: Vec::new(),
            open: false,
            version: 0,
        })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn reading(&self) -> &ParsedLevel {
        &self.reading
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Reads the same text anew, since what it depends on has changed.
    pub fn reread(&mut self, reader: Reader) {
        self.reader = reader;
        _ = self.show(self.source.text.clone());
    }

    /// Takes up `text`, and returns the change that leads back. Text with no map to show is refused.
    fn show(&mut self, text: String) -> Result<Splice, Problems> {
        if text.len() > MAX_BYTES {
            return Err(Problems::of_file(
                &self.source.name,
                "the level would pass the limit of 2 MiB",
            ));
        }
        let back = Splice::between(&text, self.text());
        let source = Source::new(self.source.name.clone(), &text);
        self.reading = (self.reader)(&source)?;
        (self.source, self.version) = (source, self.version + 1);
        Ok(back)
    }

    /// Replaces the whole text, as one step of history.
    pub fn replace(&mut self, text: String) -> Result<(), Problems> {
        self.open = false;
        if text != self.text() {
            let back = self.show(text)?;
            self.undo.push(back);
            self.redo.clear();
        }
        Ok(())
    }

    /// Shows a stroke as far as it has gone. All that is drawn until [`Draft::lift`] is one step.
    pub fn draw(&mut self, glyphs: &Grid<char>) -> Result<(), Problems> {
        if glyphs == self.reading.glyphs() {
            return Ok(());
        }
        let before = self
            .undo
            .last()
            .filter(|_| self.open)
            .map(|back| back.applied(self.text()));
        let steps = self.undo.len();
        self.replace(rewrite::with_map(self.text(), &self.reading.map, glyphs))?;
        self.open = before.is_some() || self.undo.len() > steps;
        if let Some(before) = before {
            self.undo.truncate(steps - 1);
            self.undo.push(Splice::between(self.text(), &before));
        }
        Ok(())
    }

    pub fn lift(&mut self) {
        self.open = false;
    }

    /// Sets some keys of the level or, with a `glyph`, of its legend entry, as one step. `None` removes a key.
    pub fn set(
        &mut self,
        glyph: Option<char>,
        keys: &[(&str, Option<Value>)],
    ) -> Result<(), Problems> {
        let set = |text: String, (key, value): &(&str, Option<Value>)| {
            rewrite::with_key(&text, glyph, key, value.clone())
        };
        let text = keys.iter().try_fold(self.text().to_owned(), set);
        self.replace(text.ok_or_else(|| {
            Problems::of_file(&self.source.name, "`legend` must be a table of tables")
        })?)
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let forth = self.undo.pop().and_then(|back| self.travel(back));
        forth.map(|forth| self.redo.push(forth)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        let back = self.redo.pop().and_then(|forth| self.travel(forth));
        back.map(|back| self.undo.push(back)).is_some()
    }

    fn travel(&mut self, by: Splice) -> Option<Splice> {
        self.open = false;
        self.show(by.applied(self.text())).ok()
    }
}
