//! Finding a ball's brain, and joining it to the ball's knobs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Ability, BallSpec, Brain, Personalities, Stats, Tunables};
use crate::text::{Problems, Source, same_name, suggest};

/// Reads the file of the given name that lies beside a level, if there is one.
pub type SiblingFiles<'a> = &'a dyn Fn(&str) -> Option<Result<Source, Problems>>;

/// The sheets of `resources/` that a ball can name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    /// By file name, in lower case and without `.csv`.
    pub brains: BTreeMap<String, Source>,
    pub personalities: Personalities,
    pub abilities: Vec<Ability>,
}

impl Library {
    pub fn guns(&self) -> impl Iterator<Item = &Ability> {
        self.abilities
            .iter()
            .filter(|ability| ability.effect.gun > 0.0)
    }

    /// A brain for a ball. A knob comes from the first that has it: the ball's own, the default
    /// personality's, and the ball's tunables.
    fn parse(&self, source: &Source, spec: &BallSpec) -> Result<Arc<Brain>, Problems> {
        let stats = Stats::FIELDS
            .iter()
            .map(|field| (field.name.to_owned(), (field.get)(&spec.stats)));
        let knobs = spec
            .knobs
            .iter()
            .chain(self.personalities.defaults())
            .cloned()
            .chain(stats);
        Brain::parse(source, &knobs.collect()).map(Arc::new)
    }

    /// Gives a ball of a built-in kind its brain again, after a change to its knobs.
    pub fn rebuild(&self, spec: &mut BallSpec) {
        let source = spec
            .brain_name
            .as_ref()
            .and_then(|name| self.brains.get(name));
        spec.brain = source
            .and_then(|source| self.parse(source, spec).ok())
            .or(spec.brain.take());
    }
}

/// The search for brains while one file of balls is read.
pub struct Brains<'a> {
    pub(super) library: &'a Library,
    beside: SiblingFiles<'a>,
    /// The brain files found beside the level.
    pub own: BTreeMap<String, Source>,
    /// What is wrong inside the brain files.
    pub problems: Problems,
}

impl<'a> Brains<'a> {
    pub fn new(library: &'a Library, beside: SiblingFiles<'a>) -> Brains<'a> {
        Brains {
            library,
            beside,
            own: BTreeMap::new(),
            problems: Problems::default(),
        }
    }

    /// The key of the brain that `name` means, or advice. A file beside the level comes first.
    pub(super) fn find(&mut self, name: &str) -> Result<String, String> {
        let name = name.trim();
        let stem = name
            .rsplit_once('.')
            .filter(|(_, end)| same_name(end, "csv"))
            .map_or(name, |(stem, _)| stem);
        // A shared level must not reach outside its own folder.
        if stem.is_empty()
            || !stem
                .chars()
                .all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        {
            return Err(
                "name a file in the level's own folder, with letters, digits, `-` and `_`".into(),
            );
        }
        let file = if stem == name {
            format!("{stem}.csv")
        } else {
            name.to_owned()
        };
        if !self.own.contains_key(&file) {
            match (self.beside)(&file) {
                Some(Ok(source)) => drop(self.own.insert(file.clone(), source)),
                Some(Err(problems)) => self.problems.append(problems),
                None => {
                    let known = self.library.brains.keys();
                    let found = known.clone().find(|known| same_name(known, stem)).cloned();
                    return found.ok_or_else(|| {
                        format!("put {file} beside the level, or {}", suggest(stem, known))
                    });
                }
            }
        }
        Ok(file)
    }

    pub(super) fn build(&mut self, spec: &BallSpec) -> Option<Arc<Brain>> {
        let name = spec.brain_name.as_ref()?;
        let source = self.own.get(name).or(self.library.brains.get(name))?;
        self.library
            .parse(source, spec)
            .map_err(|problems| self.problems.append(problems))
            .ok()
    }
}
