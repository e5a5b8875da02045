//! The data files: those built in, each overlaid by a designer's own of the same name.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::tunable::Tunables;
use crate::text::{Problems, Source, Table, composed};

/// The files of `resources/`, inside the binary.
pub static RESOURCES: Dir = include_dir!("$OUT_DIR/resources");

/// A designer's own data files, by their path under `resources/`.
pub type Overrides = BTreeMap<String, Source>;

/// Reads a data file twice: first the built-in version, then the designer's override. An override
/// therefore need only hold what differs.
#[derive(Clone, Copy)]
pub struct ResourceFiles<'a>(pub &'a Overrides);

impl ResourceFiles<'_> {
    /// The built-in file at `path`, then the designer's override of it. Either may be missing.
    fn versions(self, path: &str) -> Vec<Source> {
        let ResourceFiles(overrides) = self;
        let mut versions = Vec::new();
        if let Some(file) = RESOURCES.get_file(path) {
            versions.push(Source::decode(format!("resources/{path}"), file.contents()));
        }
        if let Some(source) = overrides.get(path) {
            versions.push(source.clone());
        }
        versions
    }

    /// Parses the built-in TOML file at `path`, then the designer's override if there is one, and
    /// calls `read` on each. Stops at the first file with problems.
    pub(super) fn read_toml(
        self,
        path: &str,
        mut read: impl FnMut(&mut Table),
    ) -> Result<(), Problems> {
        for source in self.versions(path) {
            Table::read(&source, &mut read)?;
        }
        Ok(())
    }

    /// Calls `read` on the text of the built-in file at `path`, then on the designer's override if
    /// there is one. Stops at the first file with problems.
    pub(super) fn read_text(
        self,
        path: &str,
        mut read: impl FnMut(&Source) -> Result<(), Problems>,
    ) -> Result<(), Problems> {
        for source in self.versions(path) {
            read(&source)?;
        }
        Ok(())
    }

    /// Reads the built-in TOML file at `path`, then any override of it, into a struct declared with
    /// `tunables!`. Fails on a bad value, or on a key that is not one of the struct's fields.
    pub fn tunables<T: Tunables + Default>(self, path: &str) -> Result<T, Problems> {
        let mut tunables = T::default();
        self.read_toml(path, |table| tunables.read(table))?;
        Ok(tunables)
    }

    /// Every `brains/<name>.csv`, built in or the designer's, by lower-case name. A designer's
    /// brain replaces the built-in one whole.
    pub(super) fn brains(self) -> BTreeMap<String, Source> {
        let ResourceFiles(overrides) = self;
        let mut paths = Vec::new();
        if let Some(folder) = RESOURCES.get_dir("brains") {
            paths.extend(folder.files().filter_map(|file| file.path().to_str()));
        }
        paths.extend(overrides.keys().map(String::as_str));

        let mut brains = BTreeMap::new();
        for path in paths {
            if let Some(file_name) = path.strip_prefix("brains/")
                && let Some(name) = file_name.strip_suffix(".csv")
                // The last version is the designer's, if there is one.
                && let Some(source) = self.versions(path).pop()
            {
                brains.insert(composed(name).to_lowercase(), source);
            }
        }
        brains
    }
}
