//! A level being edited. Its text is the one truth: every edit rewrites the text and reads it
//! again, so what is on screen is exactly what saving will write.

use toml_edit::Value;

use super::splice::Splice;
use super::{KeyOwner, ParsedLevel, rewrite};
use crate::grid::Grid;
use crate::text::{MAX_BYTES, Problems, Source};

/// Parses a draft's text, with whatever tuning and brain files it depends on.
pub type LevelParser = Box<dyn Fn(&Source) -> Result<ParsedLevel, Problems>>;

pub struct Draft {
    source: Source,
    parsed: ParsedLevel,
    parser: LevelParser,
    undo_stack: Vec<Splice>,
    redo_stack: Vec<Splice>,
    /// Whether the last edit is part of a stroke that is still going on.
    mid_stroke: bool,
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

    pub fn new(source: Source, parser: LevelParser) -> Result<Draft, Problems> {
        let parsed = parser(&source)?;
        Ok(Draft {
            source,
            parsed,
            parser,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            mid_stroke: false,
            version: 0,
        })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The level as the text now has it.
    pub fn parsed(&self) -> &ParsedLevel {
        &self.parsed
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// Parses the same text anew, since what it depends on has changed.
    pub fn reparse(&mut self, parser: LevelParser) {
        self.parser = parser;
        // If the text is refused now, the level stays as it was last parsed.
        let _ = self.load_text(self.source.text.clone());
    }

    /// Replaces the whole text, as one step of history.
    pub fn replace(&mut self, text: String) -> Result<(), Problems> {
        self.mid_stroke = false;
        if text != self.text() {
            let reverse = self.load_text(text)?;
            self.undo_stack.push(reverse);
            self.redo_stack.clear();
        }
        Ok(())
    }

    /// Shows a stroke as far as it has gone. All that is drawn until [`Draft::end_stroke`] is one
    /// step.
    pub fn draw(&mut self, glyphs: &Grid<char>) -> Result<(), Problems> {
        if glyphs == self.parsed.glyphs() {
            return Ok(());
        }
        let before_stroke = self.text_before_stroke();
        let steps = self.undo_stack.len();
        self.replace(rewrite::with_map(self.text(), &self.parsed.map, glyphs))?;

        if let Some(before_stroke) = before_stroke {
            // One step takes the place of the stroke so far and of what has just been added to it.
            let reverse = Splice::between(self.text(), &before_stroke);
            self.undo_stack.truncate(steps - 1);
            self.undo_stack.push(reverse);
            self.mid_stroke = true;
        } else {
            self.mid_stroke = self.undo_stack.len() > steps;
        }
        Ok(())
    }

    /// Ends the stroke, so that what is drawn next is a step of its own.
    pub fn end_stroke(&mut self) {
        self.mid_stroke = false;
    }

    /// Sets some of `owner`'s keys, as one step. `None` removes a key, so that its default applies.
    pub fn set_keys(
        &mut self,
        owner: KeyOwner,
        keys: &[(&str, Option<Value>)],
    ) -> Result<(), Problems> {
        let mut text = self.text().to_owned();
        for (key, value) in keys {
            let Some(edited) = rewrite::with_key(&text, owner, key, value.clone()) else {
                return Err(self.refusal("`legend` must be a table of tables"));
            };
            text = edited;
        }
        self.replace(text)
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.undo_stack.pop() else {
            return false;
        };
        let Ok(reverse) = self.apply(&step) else {
            return false;
        };
        self.redo_stack.push(reverse);
        true
    }

    /// Says whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.redo_stack.pop() else {
            return false;
        };
        let Ok(reverse) = self.apply(&step) else {
            return false;
        };
        self.undo_stack.push(reverse);
        true
    }

    /// Takes one step through history, and returns the change that leads back.
    fn apply(&mut self, step: &Splice) -> Result<Splice, Problems> {
        self.mid_stroke = false;
        self.load_text(step.applied_to(self.text()))
    }

    /// Takes up `text`, and returns the change that leads back. Text with no map to show is
    /// refused.
    fn load_text(&mut self, text: String) -> Result<Splice, Problems> {
        if text.len() > MAX_BYTES {
            return Err(self.refusal("the level would pass the limit of 2 MiB"));
        }
        let reverse = Splice::between(&text, self.text());
        let source = Source::new(self.source.name.clone(), &text);
        self.parsed = (self.parser)(&source)?;
        self.source = source;
        self.version += 1;
        Ok(reverse)
    }

    /// The text as it was when the stroke began, if one is going on.
    fn text_before_stroke(&self) -> Option<String> {
        if !self.mid_stroke {
            return None;
        }
        let stroke_so_far = self.undo_stack.last()?;
        Some(stroke_so_far.applied_to(self.text()))
    }

    fn refusal(&self, cause: &str) -> Problems {
        Problems::of_file(&self.source.name, cause)
    }
}
