//! The brains, personalities and abilities that a ball's keys can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ability::Ability;
use super::brain::BrainFile;
use super::personality::Personalities;
use crate::text::{Problems, Source, composed, same_name, suggest};

/// Reads the file of the given name that lies beside a level, if there is one.
pub type SiblingFiles<'a> = &'a dyn Fn(&str) -> Option<Result<Source, Problems>>;

/// The contents of the CSV files in `resources/`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    /// By name, which is the file's in lower case and without `.csv`.
    pub brains: BTreeMap<String, Arc<BrainFile>>,
    pub personalities: Personalities,
    pub abilities: Vec<Ability>,
}

impl Library {
    /// The abilities that Raid hands out as guns.
    pub fn guns(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().filter(|ability| ability.is_gun)
    }
}

/// Finds the brains that one file of balls names, and collects what is wrong with them.
pub struct BrainFinder<'a> {
    pub(super) library: &'a Library,
    siblings: SiblingFiles<'a>,
    /// The brain files found beside the level, by file name.
    pub beside_level: BTreeMap<String, Source>,
    /// What is wrong inside the brain files.
    pub problems: Problems,
}

impl<'a> BrainFinder<'a> {
    /// `siblings` reads a file from the level's folder, where a brain is looked for first.
    pub fn new(library: &'a Library, siblings: SiblingFiles<'a>) -> BrainFinder<'a> {
        BrainFinder {
            library,
            siblings,
            beside_level: BTreeMap::new(),
            problems: Problems::default(),
        }
    }

    /// Finds the brain file called `name`, with or without `.csv`. Looks in the level's folder
    /// first, then in the library.
    pub(super) fn find(&mut self, name: &str) -> Result<Arc<BrainFile>, NoBrain> {
        let name = &composed(name.trim());
        let (stem, file_name) = match name.rsplit_once('.') {
            Some((stem, extension)) if same_name(extension, "csv") => (stem, name.to_owned()),
            _ => (name.as_str(), format!("{name}.csv")),
        };
        if !is_safe_file_stem(stem) {
            let fix = "name a file in the level's own folder, with letters, digits, `-` and `_`";
            return Err(NoBrain::Unknown { fix: fix.into() });
        }
        if let Some(source) = self.read_sibling(&file_name)? {
            return Ok(Arc::new(BrainFile {
                name: file_name,
                source,
            }));
        }
        let brains = &self.library.brains;
        match brains.values().find(|brain| same_name(&brain.name, stem)) {
            Some(brain) => Ok(brain.clone()),
            None => {
                let fix = format!(
                    "put {file_name} beside the level, or {}",
                    suggest(stem, brains.keys())
                );
                Err(NoBrain::Unknown { fix })
            }
        }
    }

    /// Reads the file `file_name` from the level's folder, or returns `None` if there is no such
    /// file. The text is cached, so each file is read once however many balls name it.
    fn read_sibling(&mut self, file_name: &str) -> Result<Option<Source>, NoBrain> {
        if let Some(source) = self.beside_level.get(file_name) {
            return Ok(Some(source.clone()));
        }
        let Some(read) = (self.siblings)(file_name) else {
            return Ok(None);
        };
        let source = read.map_err(NoBrain::Unreadable)?;
        self.beside_level
            .insert(file_name.to_owned(), source.clone());
        Ok(Some(source))
    }
}

/// Why a brain could not be found or read.
pub(super) enum NoBrain {
    Unknown { fix: String },
    Unreadable(Problems),
}

/// Whether `stem` has only letters, digits, `-`, `_` and spaces. This stops a downloaded level from
/// naming a file outside its own folder.
fn is_safe_file_stem(stem: &str) -> bool {
    !stem.is_empty()
        && stem
            .chars()
            .all(|c| c.is_alphanumeric() || "-_ ".contains(c))
}
