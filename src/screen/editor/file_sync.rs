//! Keeping a draft and its file in step, so that no work is ever lost.

use std::time::{Duration, Instant};

use crate::level::{Draft, ParsedLevel, Reader};
use crate::screen::Shell;
use crate::storage::{DraftFile, LevelFile};
use crate::text::{Problems, Source};

/// Something that only the author can settle.
#[derive(Clone, PartialEq)]
pub enum Question {
    /// Unsaved work was found, with this text.
    Restore(String),
    /// The file has changed to this text, and the draft has changed too.
    Conflict(String),
    /// The file has changed to something that cannot be shown, and saving would replace it.
    Overwrite,
}

pub struct FileSync {
    pub desk: DraftFile,
    /// The text that the draft last had in common with the file.
    common: String,
    /// Why the file as it is now cannot be shown.
    pub problems: Problems,
    pub question: Option<Question>,
    /// The draft's version in the spare copy, and when that was written.
    spared: (u64, Instant),
    resources: u32,
}

impl FileSync {
    /// The least time between writes of the spare copy.
    const SPARE_EVERY: Duration = Duration::from_millis(250);

    pub fn open(file: LevelFile, shell: &Shell) -> Result<(FileSync, Draft), Problems> {
        let (desk, source) = DraftFile::open(file, &shell.folders)?;
        let draft = Draft::new(source, reader(&desk, shell))?;
        let question = desk
            .spare()
            .filter(|spare| spare != draft.text())
            .map(Question::Restore);
        let (common, spared) = (draft.text().to_owned(), (draft.version(), Instant::now()));
        let keeper = FileSync {
            desk,
            common,
            problems: Problems::default(),
            question,
            spared,
            resources: shell.resources.version,
        };
        Ok((keeper, draft))
    }

    /// Whether the draft holds work that the file does not.
    pub fn has_unsaved(&self, draft: &Draft) -> bool {
        draft.text() != self.common
    }

    /// Takes in changes from outside, and keeps the spare copy fresh.
    pub fn tend(&mut self, draft: &mut Draft, shell: &mut Shell) {
        if self.question.is_some() {
            return;
        }
        let retuned =
            std::mem::replace(&mut self.resources, shell.resources.version) != self.resources;
        if self.desk.is_touched(false) || retuned {
            draft.reread(reader(&self.desk, shell));
            self.take_news(draft, shell);
        }
        if self.spared.1.elapsed() >= Self::SPARE_EVERY {
            self.spare(draft, shell);
        }
    }

    pub fn spare(&mut self, draft: &Draft, shell: &mut Shell) {
        if self.spared.0 != draft.version() {
            self.spared = (draft.version(), Instant::now());
            if let Err(error) = self
                .desk
                .keep_spare(self.has_unsaved(draft).then_some(draft.text()))
            {
                shell
                    .notices
                    .warn(format!("Could not keep a spare copy of your work: {error}"));
            }
        }
    }

    fn take_news(&mut self, draft: &mut Draft, shell: &mut Shell) {
        let Some(news) = self.desk.news() else { return };
        let showable = |source: Source| reader(&self.desk, shell)(&source).map(|_| source.text);
        self.problems = Problems::default();
        match news.and_then(showable) {
            Err(problems) => self.problems = problems,
            Ok(text) if text == self.common => {}
            Ok(text) if self.has_unsaved(draft) && text != draft.text() => {
                self.question = Some(Question::Conflict(text))
            }
            Ok(text) => {
                self.adopt(text, draft, shell);
                shell.notices.tell("Reloaded");
            }
        }
    }

    /// Takes the file's new text. What the draft held is one undo away.
    fn adopt(&mut self, text: String, draft: &mut Draft, shell: &mut Shell) {
        self.common = text.clone();
        shell.report(draft.replace(text));
    }

    /// Acts on the answer to the open question. `mine` favours the author's work over the file.
    pub fn answer(&mut self, mine: bool, draft: &mut Draft, shell: &mut Shell) {
        match (self.question.take(), mine) {
            (Some(Question::Restore(text)), true) => shell.report(draft.replace(text)),
            (Some(Question::Restore(_)), false) => self.forget(),
            (Some(Question::Conflict(text)), true) => self.common = text,
            (Some(Question::Conflict(text)), false) => self.adopt(text, draft, shell),
            (Some(Question::Overwrite), true) => {
                self.problems = Problems::default();
                self.save(draft, shell);
            }
            _ => {}
        }
    }

    /// Says whether the file now holds the draft.
    pub fn save(&mut self, draft: &mut Draft, shell: &mut Shell) -> bool {
        if self.desk.is_touched(true) {
            self.take_news(draft, shell);
        }
        self.question = self
            .question
            .take()
            .or((!self.problems.is_empty()).then_some(Question::Overwrite));
        if self.question.is_some() {
            return false;
        }
        let (saved, name) = (self.desk.save(draft.text()), self.desk.file().name());
        match &saved {
            Ok(()) => {
                self.common = draft.text().to_owned();
                self.forget();
                shell.notices.tell(format!("Saved {name}"));
            }
            Err(error) => shell.notices.warn(format!(
                "Could not save {name}: {error}. Your work is still here."
            )),
        }
        saved.is_ok()
    }

    /// Drops the spare copy. One that will not go is only offered again.
    pub fn forget(&mut self) {
        _ = self.desk.keep_spare(None);
    }
}

fn reader(desk: &DraftFile, shell: &Shell) -> Reader {
    let (file, tuning) = (desk.file(), shell.resources.tuning.clone());
    Box::new(move |source| ParsedLevel::new(source, &tuning, &|name| file.beside(name)))
}
