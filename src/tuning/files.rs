//! The data files: those built in, each overlaid by a designer's own of the same name.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::tunable::Tunables;
use crate::text::{Problem, Problems, Source, Table};

/// The files of `resources/`, inside the binary.
pub static RESOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/resources");

/// A designer's own data files, by their path under `resources/`.
pub type Overrides = BTreeMap<String, Source>;

/// Reads a file by reading the built-in one and then the designer's, which so need only hold what
/// differs.
#[derive(Clone, Copy)]
pub struct ResourceFiles<'a>(pub &'a Overrides);

impl ResourceFiles<'_> {
    /// The built-in file at `path` and then the designer's, as far as they exist.
    fn layers(self, path: &str) -> Vec<Source> {
        let mut layers = Vec::new();
        if let Some(file) = RESOURCES.get_file(path) {
            layers.push(Source::decode(format!("resources/{path}"), file.contents()));
        }
        if let Some(own) = self.0.get(path) {
            layers.push(own.clone());
        }
        layers
    }

    pub(super) fn read_toml(
        self,
        path: &str,
        mut read: impl FnMut(&mut Table),
    ) -> Result<(), Problems> {
        for source in self.layers(path) {
            Table::read(&source, &mut read)?;
        }
        Ok(())
    }

    pub(super) fn read_csv(
        self,
        path: &str,
        mut read: impl FnMut(&Source) -> Result<(), Problem>,
    ) -> Result<(), Problems> {
        for source in self.layers(path) {
            read(&source).map_err(|problem| Problems::one(&source, problem))?;
        }
        Ok(())
    }

    /// Reads a TOML file that holds one set of tunables and nothing else.
    pub fn tunables<T: Tunables + Default>(self, path: &str) -> Result<T, Problems> {
        let mut tunables = T::default();
        self.read_toml(path, |table| tunables.read(table))?;
        Ok(tunables)
    }

    /// The files of `brains/` by name. A designer's brain replaces the built-in one whole.
    pub(super) fn brains(self) -> BTreeMap<String, Source> {
        let mut paths = Vec::new();
        if let Some(folder) = RESOURCES.get_dir("brains") {
            paths.extend(folder.files().filter_map(|file| file.path().to_str()));
        }
        paths.extend(self.0.keys().map(String::as_str));

        let mut brains = BTreeMap::new();
        for path in paths {
            if let Some(file_name) = path.strip_prefix("brains/")
                && let Some(name) = file_name.strip_suffix(".csv")
                && let Some(source) = self.layers(path).pop()
            {
                brains.insert(name.to_lowercase(), source);
            }
        }
        brains
    }
}
