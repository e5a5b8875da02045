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

    /// Opens `source` for editing. Fails only if `parser` can get no map from it; a level with
    /// other problems still opens.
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

    /// The result of parsing the current text.
    pub fn parsed(&self) -> &ParsedLevel {
        &self.parsed
    }

    /// A number that goes up each time that the text is changed or parsed again.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Switches to `parser` and parses the text again. Call it when the tuning, or a brain file
    /// that the level uses, has changed.
    pub fn reparse(&mut self, parser: LevelParser) {
        self.parser = parser;
        // Ignore an error: the draft then keeps the level that it last parsed.
        let _ = self.load_text(self.source.text.clone());
    }

    /// Replaces the whole text as one undo step, and ends any stroke in progress. On an error the
    /// text is unchanged.
    pub fn replace(&mut self, text: String) -> Result<(), Problems> {
        self.mid_stroke = false;
        if text != self.text() {
            let reverse = self.load_text(text)?;
            self.undo_stack.push(reverse);
            self.redo_stack.clear();
        }
        Ok(())
    }

    /// Replaces the level's map with `glyphs`, as part of a stroke (one drag of a drawing tool).
    /// All the calls until [`Draft::end_stroke`] are merged into one undo step.
    pub fn draw(&mut self, glyphs: &Grid<char>) -> Result<(), Problems> {
        if glyphs == self.parsed.glyphs() {
            return Ok(());
        }
        let before_stroke = self.text_before_stroke();
        let steps_before = self.undo_stack.len();
        self.replace(rewrite::with_map(self.text(), &self.parsed.map, glyphs))?;

        if let Some(before_stroke) = before_stroke {
            // Swap the stroke's earlier undo step, and the one just pushed, for a single step.
            let reverse = Splice::between(self.text(), &before_stroke);
            self.undo_stack.truncate(steps_before - 1);
            self.undo_stack.push(reverse);
            self.mid_stroke = true;
        } else {
            // A stroke begins only if the text changed, and so gained an undo step.
            self.mid_stroke = self.undo_stack.len() > steps_before;
        }
        Ok(())
    }

    /// Ends the stroke (one drag of a drawing tool), so that whatever is drawn next becomes a
    /// separate undo step.
    pub fn end_stroke(&mut self) {
        self.mid_stroke = false;
    }

    /// Sets TOML keys of the level, or of one legend entry, as one undo step. A value of `None`
    /// removes the key, so that its default applies.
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

    /// Undoes the last edit, and returns whether there was one. If the earlier text cannot be
    /// loaded, it fails and changes nothing.
    pub fn undo(&mut self) -> Result<bool, Problems> {
        let Some(step) = self.undo_stack.last() else {
            return Ok(false);
        };
        let reverse = self.step_to(step.applied_to(self.text()))?;
        self.undo_stack.pop();
        self.redo_stack.push(reverse);
        Ok(true)
    }

    /// Redoes the last undone edit, and returns whether there was one. If its text cannot be
    /// loaded, it fails and changes nothing.
    pub fn redo(&mut self) -> Result<bool, Problems> {
        let Some(step) = self.redo_stack.last() else {
            return Ok(false);
        };
        let reverse = self.step_to(step.applied_to(self.text()))?;
        self.redo_stack.pop();
        self.undo_stack.push(reverse);
        Ok(true)
    }

    /// Loads the text of an undo or redo step, and returns the edit that reverses it. Also ends any
    /// stroke (drag of a drawing tool), so that later drawing is a new undo step.
    fn step_to(&mut self, text: String) -> Result<Splice, Problems> {
        self.mid_stroke = false;
        self.load_text(text)
    }

    /// Parses `text` and makes it the draft's text. Returns the edit that restores the old text.
    /// Fails, changing nothing, if `text` is too large or the parser can get no map from it.
    fn load_text(&mut self, text: String) -> Result<Splice, Problems> {
        if text.len() > MAX_BYTES {
            return Err(self.refusal("the level would pass the limit of 2 MiB"));
        }
        let source = Source::new(self.source.name.clone(), &text);
        let reverse = Splice::between(&source.text, self.text());
        self.parsed = (self.parser)(&source)?;
        self.source = source;
        self.version += 1;
        Ok(reverse)
    }

    /// The text as it was when the current stroke (one drag of a drawing tool) began, or `None` if
    /// no stroke is in progress.
    fn text_before_stroke(&self) -> Option<String> {
        if !self.mid_stroke {
            return None;
        }
        // All of a stroke so far is kept as one undo step, the latest.
        let undo_stroke = self.undo_stack.last()?;
        Some(undo_stroke.applied_to(self.text()))
    }

    /// The error for an edit that cannot be made. It names the file, but no place in it.
    fn refusal(&self, cause: &str) -> Problems {
        Problems::of_file(&self.source.name, cause)
    }
}
