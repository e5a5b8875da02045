//! Keeping a draft and its file in step, so that no work is ever lost.

use std::time::{Duration, Instant};

use crate::level::{Draft, LevelParser};
use crate::screen::Shell;
use crate::storage::{DraftFile, LevelFile};
use crate::text::{Problems, Source};

/// The least time between writes of the spare copy.
const SPARE_INTERVAL: Duration = Duration::from_millis(250);

/// Something that only the author can settle.
pub enum Question {
    /// Unsaved work was found, from an editor that never closed.
    Restore { spare_text: String },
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
    /// The draft's version in the spare copy, which outlives a crash.
    spare_version: u64,
    spare_written_at: Instant,
    /// The version of the game's resources that the draft was read with.
    resources_version: u32,
}

impl FileSync {
    pub fn open(level_file: LevelFile, shell: &Shell) -> Result<(FileSync, Draft), Problems> {
        let (file, source) = DraftFile::open(level_file, &shell.folders)?;
        let draft = Draft::new(source, level_parser(&file, shell))?;
        let question = match file.recovered_text() {
            Some(spare_text) if spare_text != draft.text() => {
                Some(Question::Restore { spare_text })
            }
            _ => None,
        };
        let file_sync = FileSync {
            file,
            synced_text: draft.text().to_owned(),
            problems: Problems::default(),
            question,
            spare_version: draft.version(),
            spare_written_at: Instant::now(),
            resources_version: shell.resources.version,
        };
        Ok((file_sync, draft))
    }

    pub fn level_file(&self) -> LevelFile {
        self.file.file()
    }

    /// Why the file as it is now cannot be shown.
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// The question that waits for [`FileSync::answer`].
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// Whether the draft holds work that the file does not.
    pub fn has_unsaved(&self, draft: &Draft) -> bool {
        draft.text() != self.synced_text
    }

    /// Takes in changes from outside, and keeps the spare copy fresh.
    pub fn update(&mut self, draft: &mut Draft, shell: &mut Shell) {
        if self.question.is_some() {
            return;
        }
        let file_touched = self.file.poll_touched();
        let resources_changed = self.resources_version != shell.resources.version;
        if file_touched || resources_changed {
            self.resources_version = shell.resources.version;
            draft.reparse(level_parser(&self.file, shell));
            self.take_outside_changes(draft, shell);
        }
        if self.spare_written_at.elapsed() >= SPARE_INTERVAL {
            self.update_spare(draft, shell);
        }
    }

    /// Brings the spare copy up to date. There is none while all the work is saved.
    pub fn update_spare(&mut self, draft: &Draft, shell: &mut Shell) {
        if self.spare_version == draft.version() {
            return;
        }
        self.spare_version = draft.version();
        self.spare_written_at = Instant::now();
        let result = if self.has_unsaved(draft) {
            self.file.write_spare(draft.text())
        } else {
            self.file.remove_spare()
        };
        if let Err(error) = result {
            let warning = format!("Could not keep a spare copy of your work: {error}");
            shell.notices.warn(warning);
        }
    }

    pub fn discard_spare(&mut self) {
        // A failure does no harm: the copy is only offered again.
        let _ = self.file.remove_spare();
    }

    /// Loads what another program has saved, or asks first if that would hide unsaved work.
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

    /// The text of `source`, if it has a map for the editor to show.
    fn showable_text(&self, source: Source, shell: &Shell) -> Result<String, Problems> {
        let read = level_parser(&self.file, shell);
        read(&source)?;
        Ok(source.text)
    }

    /// Takes the file's new text. What the draft held is one undo away.
    fn load(&mut self, file_text: String, draft: &mut Draft, shell: &mut Shell) {
        self.synced_text = file_text.clone();
        shell.report(draft.replace(file_text));
    }

    /// Acts on the answer to the open question.
    pub fn answer(&mut self, keep: Keep, draft: &mut Draft, shell: &mut Shell) {
        let Some(question) = self.question.take() else {
            return;
        };
        match question {
            Question::Restore { spare_text } => match keep {
                Keep::Mine => shell.report(draft.replace(spare_text)),
                Keep::File => self.discard_spare(),
            },
            Question::Conflict { file_text } => match keep {
                Keep::Mine => self.synced_text = file_text,
                Keep::File => self.load(file_text, draft, shell),
            },
            Question::Overwrite => match keep {
                Keep::Mine => {
                    self.problems = Problems::default();
                    self.save(draft, shell);
                }
                Keep::File => {}
            },
        }
    }

    /// Saves, unless a question must be answered first. Returns whether the file holds the draft.
    pub fn save(&mut self, draft: &mut Draft, shell: &mut Shell) -> bool {
        if self.file.check_touched_now() {
            self.take_outside_changes(draft, shell);
        }
        if self.question.is_some() {
            return false;
        }
        if !self.problems.is_empty() {
            self.question = Some(Question::Overwrite);
            return false;
        }

        let name = self.level_file().name();
        if let Err(error) = self.file.save(draft.text()) {
            let warning = format!("Could not save {name}: {error}. Your work is still here.");
            shell.notices.warn(warning);
            return false;
        }
        self.synced_text = draft.text().to_owned();
        self.discard_spare();
        shell.notices.tell(format!("Saved {name}"));
        true
    }
}

/// Parses a level with the data now in use, and with the brains that lie beside `file`.
fn level_parser(file: &DraftFile, shell: &Shell) -> LevelParser {
    let level_file = file.file();
    let data = shell.resources.data.clone();
    Box::new(move |source| data.parse_level(source, &|name| level_file.read_sibling(name)))
}
