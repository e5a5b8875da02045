//! Keeping a draft and its file in step, so that no work is ever lost.

use std::time::{Duration, Instant};

use crate::level::{Draft, LevelParser};
use crate::screen::Shell;
use crate::storage::{DraftFile, LevelFile};
use crate::text::{Problems, Source};

/// Something that only the author can settle.
pub enum Question {
    /// Unsaved work was found, from an editor that never closed.
    Restore { backup_text: String },
    /// The file has changed, and the draft has changed too.
    Conflict { file_text: String },
    /// The file has changed to something that cannot be shown, and saving would replace it.
    Overwrite,
}

/// The answer to a [`Question`]: whose text wins.
#[derive(Clone, Copy)]
pub enum Keep {
    /// The author's work in the editor.
    Mine,
    File,
}

pub struct FileSync {
    file: DraftFile,
    /// The text that the draft last had in common with the file.
    synced_text: String,
    /// Why the file as it is now cannot be shown.
    problems: Problems,
    question: Option<Question>,
    /// The version of the draft in the backup, which outlives a crash.
    backup_version: u64,
    backup_tried_at: Instant,
    /// Whether the last try failed. The author is warned once, and the tries go on.
    backup_is_failing: bool,
    /// The version of the game's resources that the draft was read with.
    resources_version: u32,
}

impl FileSync {
    /// Reads a level into a draft. If an earlier run left a backup of unsaved work, raises the
    /// question of restoring it.
    pub fn open(level_file: LevelFile, shell: &Shell) -> Result<(FileSync, Draft), Problems> {
        let (file, source) = DraftFile::open(level_file, &shell.folders)?;
        let draft = Draft::new(source, level_parser(&file, shell))?;
        let question = match file.recovered_text() {
            Some(backup_text) if backup_text != draft.text() => {
                Some(Question::Restore { backup_text })
            }
            _ => None,
        };
        let file_sync = FileSync {
            file,
            synced_text: draft.text().to_owned(),
            problems: Problems::default(),
            question,
            backup_version: draft.version(),
            backup_tried_at: Instant::now(),
            backup_is_failing: false,
            resources_version: shell.resources.version,
        };
        Ok((file_sync, draft))
    }

    pub fn level_file(&self) -> LevelFile {
        self.file.file()
    }

    /// Why the file on disk cannot be read, after another program has saved it. Usually empty.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The question that the author must settle through [`FileSync::answer`], if there is one.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Whether the draft holds work that the file does not.
    pub fn has_unsaved(&self, draft: &Draft) -> bool {
        draft.text() != self.synced_text
    }

    /// Picks up changes that other programs made to the file or the resources, unless a question is
    /// open, and keeps the backup of unsaved work up to date.
    pub fn update(&mut self, draft: &mut Draft, shell: &mut Shell) {
        /// The least time between writes of the backup: the spare copy of unsaved work.
        const BACKUP_INTERVAL: Duration = Duration::from_millis(250);

        if self.question.is_none() {
            let file_touched = self.file.poll_touched();
            let resources_changed = self.resources_version != shell.resources.version;
            if file_touched || resources_changed {
                self.resources_version = shell.resources.version;
                draft.reparse(level_parser(&self.file, shell));
                self.take_outside_changes(draft, shell);
            }
        }
        if self.backup_tried_at.elapsed() >= BACKUP_INTERVAL {
            self.update_backup(draft, shell);
        }
    }

    /// Writes unsaved work to the spare file that survives a crash, or removes that file if
    /// everything is saved. Does nothing if that was already done for this version of the draft.
    pub fn update_backup(&mut self, draft: &Draft, shell: &mut Shell) {
        if self.backup_version == draft.version() {
            return;
        }
        self.backup_tried_at = Instant::now();
        let result = if self.has_unsaved(draft) {
            self.file.write_backup(draft.text())
        } else {
            self.file.remove_backup()
        };
        match &result {
            Ok(()) => self.backup_version = draft.version(),
            Err(_) if self.backup_is_failing => {}
            Err(error) => {
                let warning = format!("Could not keep a spare copy of your work: {error}");
                shell.notices.warn(warning);
            }
        }
        self.backup_is_failing = result.is_err();
    }

    /// Deletes the spare file that holds unsaved work.
    pub fn discard_backup(&mut self, shell: &mut Shell) {
        if let Err(error) = self.file.remove_backup() {
            let warning = format!("Could not remove an old spare copy of this level: {error}");
            shell.notices.warn(warning);
        }
    }

    /// Loads what another program has saved to the file, or asks first if that would replace
    /// unsaved work. If the new text cannot be read, keeps the draft and notes the problems.
    fn take_outside_changes(&mut self, draft: &mut Draft, shell: &mut Shell) {
        let Some(changed) = self.file.external_change() else {
            return;
        };
        let file_text = match changed.and_then(|source| self.showable_text(source, shell)) {
            Ok(text) => text,
            Err(problems) => {
                self.problems = problems;
                return;
            }
        };
        self.problems = Problems::default();
        if file_text == self.synced_text {
            return;
        }
        if self.has_unsaved(draft) && file_text != draft.text() {
            self.question = Some(Question::Conflict { file_text });
        } else {
            self.load(file_text, draft, shell);
            shell.notices.tell("Reloaded");
        }
    }

    /// The text of `source` if it parses far enough for the editor to show a map, or else its
    /// problems.
    fn showable_text(&self, source: Source, shell: &Shell) -> Result<String, Problems> {
        let parse = level_parser(&self.file, shell);
        parse(&source)?;
        Ok(source.text)
    }

    /// Replaces the draft with the file's new text, as a step that can be undone, and counts that
    /// text as saved. Warns the author if it fails.
    fn load(&mut self, file_text: String, draft: &mut Draft, shell: &mut Shell) {
        self.synced_text = file_text.clone();
        shell.report(draft.replace(file_text));
    }

    /// Settles the open question about the file, by keeping either the author's work or the file's
    /// text. Does nothing if none is open.
    pub fn answer(&mut self, keep: Keep, draft: &mut Draft, shell: &mut Shell) {
        let Some(question) = self.question.take() else {
            return;
        };
        match question {
            Question::Restore { backup_text } => match keep {
                Keep::Mine => shell.report(draft.replace(backup_text)),
                Keep::File => self.discard_backup(shell),
            },
            Question::Conflict { file_text } => match keep {
                // Mark the file's change as seen. The draft stays unsaved.
                Keep::Mine => self.synced_text = file_text,
                Keep::File => self.load(file_text, draft, shell),
            },
            Question::Overwrite => match keep {
                Keep::Mine => {
                    // Forget that the file is unreadable, or `save` would ask again.
                    self.problems = Problems::default();
                    self.save(draft, shell);
                }
                Keep::File => {}
            },
        }
    }

    /// Saves the draft, tells the author how that went, and returns whether it was saved. If
    /// another program has changed the file, first loads that change, or raises a question instead
    /// of saving if either side's work would be lost.
    pub fn save(&mut self, draft: &mut Draft, shell: &mut Shell) -> bool {
        if self.file.check_touched_now() {
            self.take_outside_changes(draft, shell);
        }
        if self.question.is_some() {
            return false;
        }
        // The file holds another program's changes that cannot be read. Ask before replacing them.
        if !self.problems.is_empty() {
            self.question = Some(Question::Overwrite);
            return false;
        }

        if !self.write(draft, shell) {
            return false;
        }
        self.discard_backup(shell);
        let name = self.level_file().name();
        shell.notices.tell(format!("Saved {name}"));
        true
    }

    /// Writes the draft to its file, unless that holds the same already. Returns whether the file
    /// now holds it, and warns the author if not.
    pub fn write(&mut self, draft: &Draft, shell: &mut Shell) -> bool {
        if let Err(error) = self.file.save(draft.text()) {
            let name = self.level_file().name();
            let warning = format!("Could not save {name}: {error}. Your work is still here.");
            shell.notices.warn(warning);
            return false;
        }
        self.synced_text = draft.text().to_owned();
        true
    }
}

/// Returns a parser for levels, which uses the current game data and any brain files beside `file`.
fn level_parser(file: &DraftFile, shell: &Shell) -> LevelParser {
    let level_file = file.file();
    let data = shell.resources.data.clone();
    Box::new(move |source| data.parse_level(source, &|name| level_file.read_sibling(name)))
}
