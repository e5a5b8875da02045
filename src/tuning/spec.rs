//! What a ball is made from, and the one way to make that.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::ability::{Ability, AbilityPlace};
use super::aiming::{AimKind, Aiming};
use super::brain::{Brain, BrainFile, Knobs};
use super::library::{BrainFinder, Library, NoBrain};
use super::look::Look;
use super::personality::Personality;
use super::slots::PerSlot;
use super::stats::{Stats, Wits};
use super::tunable::Tunables;
use crate::text::{Entry, Problems, Table, excerpt};

/// Who sends a ball's controls.
#[derive(Clone, Debug, PartialEq)]
pub enum Driver {
    Person,
    Brain(Arc<Brain>),
}

/// A kind of ball, with any changes that a level or a mode has made to it.
///
/// It is not `Clone`, and is only handed out in an [`Arc`], so the one place where it can be changed
/// is inside [`BallSpec::derive`].
#[derive(Debug, PartialEq)]
pub struct BallSpec {
    pub look: Arc<Look>,
    pub stats: Stats,
    pub wits: Wits,
    /// The name of the ability that its dash came from, for the HUD.
    pub strike_name: String,
    pub abilities: PerSlot<Option<Ability>>,
    pub aim: AimKind,
    pub aiming: Aiming,
    /// The name of the personality that it was last given.
    pub personality: Option<String>,
    /// Numbers of its own, besides its tunables, that its brain and the mode can read.
    knobs: Knobs,
    driver: Driver,
}

impl BallSpec {
    /// What every kind is derived from: a person's ball with no numbers but its `aiming`.
    pub(super) fn blank(aiming: Aiming) -> Arc<BallSpec> {
        Arc::new(BallSpec {
            look: Arc::default(),
            stats: Stats::default(),
            wits: Wits::default(),
            strike_name: String::new(),
            abilities: PerSlot::default(),
            aim: AimKind::default(),
            aiming,
            personality: None,
            knobs: Knobs::new(),
            driver: Driver::Person,
        })
    }

    /// A copy of this spec, with whatever `change` does to it. Every spec is made here.
    ///
    /// The brain is read last, so that its rows see the ball's final numbers. If that fails, the
    /// reason is added to `problems`, and the ball keeps any choices that it had from that file.
    pub fn derive(
        &self,
        library: &Library,
        problems: &mut Problems,
        change: impl FnOnce(&mut BallSpec),
    ) -> Arc<BallSpec> {
        let mut spec = BallSpec {
            look: self.look.clone(),
            strike_name: self.strike_name.clone(),
            abilities: self.abilities.clone(),
            personality: self.personality.clone(),
            knobs: self.knobs.clone(),
            driver: self.driver.clone(),
            ..*self
        };
        change(&mut spec);
        if let Driver::Brain(brain) = &spec.driver {
            match Brain::parse(brain.file.clone(), &spec.knobs_for_brain(library)) {
                Ok(brain) => spec.driver = Driver::Brain(Arc::new(brain)),
                Err(faults) => problems.append(faults),
            }
        }
        Arc::new(spec)
    }

    /// A copy of this spec with what a table of `balls.toml` or a legend says of it.
    pub(super) fn derive_from_table(
        &self,
        table: &mut Table,
        brains: &mut BrainFinder,
    ) -> Arc<BallSpec> {
        let library = brains.library;
        let mut problems = Problems::default();
        let spec = self.derive(library, &mut problems, |spec| spec.read(table, brains));
        brains.problems.append(problems);
        spec
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    pub fn is_player(&self) -> bool {
        matches!(self.driver, Driver::Person)
    }

    pub fn is_armed(&self) -> bool {
        self.abilities.first.is_some() || self.abilities.second.is_some()
    }

    pub fn knob(&self, name: &str) -> Option<f32> {
        self.knobs.get(name).copied()
    }

    pub fn look_mut(&mut self) -> &mut Look {
        Arc::make_mut(&mut self.look)
    }

    /// A knob with the name of a tunable sets that tunable.
    pub fn set_knob(&mut self, name: &str, value: f32) {
        if let Some(key) = Stats::key(name) {
            (key.set)(&mut self.stats, value);
        } else if let Some(key) = Wits::key(name) {
            (key.set)(&mut self.wits, value);
        } else {
            self.knobs.insert(name.to_owned(), value);
        }
    }

    /// Takes on a personality's abilities, knobs and colours.
    pub fn adopt(&mut self, personality: &Personality) {
        self.personality = Some(personality.name.clone());
        for (place, ability) in &personality.abilities {
            self.equip(*place, ability);
        }
        for (name, value) in &personality.knobs {
            self.set_knob(name, *value);
        }
        if let Some(colour) = personality.colour {
            self.look_mut().colour = colour;
        }
        if let Some(marking) = personality.marking {
            self.look_mut().marking = marking;
        }
    }

    /// The numbers of a strike and of its pulse become the ball's own keys, for a level to tune.
    pub fn equip(&mut self, place: AbilityPlace, ability: &Ability) {
        let effect = ability.effect;
        match place {
            AbilityPlace::Strike => {
                self.strike_name = ability.name.clone();
                self.stats.windup = effect.windup;
                self.stats.commit = effect.lasts;
                self.stats.burst = effect.power;
                self.stats.cooldown = effect.cooldown;
            }
            AbilityPlace::After => {
                self.stats.pulse = Some(effect.power).filter(|&power| power > 0.0);
                self.stats.pulse_radius = effect.reach;
            }
            AbilityPlace::First => self.abilities.first = Some(ability.clone()),
            AbilityPlace::Second => self.abilities.second = Some(ability.clone()),
        }
    }

    /// Every number that its brain can name. Its own knobs outrank the default personality's,
    /// which outrank its tunables.
    fn knobs_for_brain(&self, library: &Library) -> Knobs {
        let mut knobs = Knobs::new();
        add_as_knobs(&self.stats, &mut knobs);
        add_as_knobs(&self.wits, &mut knobs);
        knobs.extend(library.personalities.default_knobs());
        knobs.extend(self.knobs.clone());
        knobs
    }

    /// Takes the keys that `table` has. Single numbers come last, to outrank a personality's or an
    /// ability's.
    fn read(&mut self, table: &mut Table, brains: &mut BrainFinder) {
        let library = brains.library;
        let personalities = library
            .personalities
            .all()
            .map(|personality| (&personality.name, personality));
        if let Some(entry) = table.get("personality")
            && let Some(personality) = entry.pick(personalities)
        {
            self.adopt(personality);
        }
        for place in AbilityPlace::iter() {
            if let Some(entry) = table.get(place.key())
                && let Some(ability) = entry.pick(place.options(&library.abilities))
            {
                self.equip(place, ability);
            }
        }
        if let Some(entry) = table.get("aim")
            && let Some(aim) = entry.variant()
        {
            self.aim = aim;
        }
        if let Some(entry) = table.get("brain") {
            self.read_brain(&entry, brains);
        }
        self.stats.read(table);
        self.wits.read(table);
        self.aiming.read(table);
        self.look_mut().read(table);
    }

    /// Takes up the brain file that `entry` names, whose rows [`BallSpec::derive`] then reads.
    fn read_brain(&mut self, entry: &Entry, brains: &mut BrainFinder) {
        let Some(name) = entry.text() else { return };
        match brains.find(name) {
            Ok(file) => self.use_brain(file),
            Err(NoBrain::Unreadable(problems)) => brains.problems.append(problems),
            Err(NoBrain::Unknown { fix }) => {
                entry.report_value(format!("unknown brain `{}`", excerpt(name)), fix);
            }
        }
    }

    fn use_brain(&mut self, file: Arc<BrainFile>) {
        self.driver = Driver::Brain(Arc::new(Brain {
            file,
            choices: Vec::new(),
        }));
    }
}

fn add_as_knobs<T: Tunables>(tunables: &T, knobs: &mut Knobs) {
    for key in T::KEYS {
        knobs.insert(key.name.to_owned(), (key.get)(tunables));
    }
}
