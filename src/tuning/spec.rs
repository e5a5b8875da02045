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
/// It is not `Clone`, and is only handed out in an [`Arc`], so it can be changed only inside
/// [`BallSpec::derive`].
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
    /// The spec that every kind of ball is derived from: driven by a person, with defaults for
    /// everything but `aiming`.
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

    /// A copy of this spec with `change` applied. Every spec but the blank one is made here.
    ///
    /// The brain file is parsed again after `change`, because its cells can name the ball's
    /// numbers. If parsing fails, the errors go into `problems` and the brain is left as `change`
    /// left it.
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

    /// A copy of this spec, changed by the keys in `table`, which is from `balls.toml` or a legend.
    /// Errors in the ball's brain file go into `brains.problems`.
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

    /// Whether this is a player's kind of ball, which is any that has no brain to drive it.
    pub fn is_player(&self) -> bool {
        matches!(self.driver, Driver::Person)
    }

    /// Whether the ball has an ability on either ability button.
    pub fn is_armed(&self) -> bool {
        self.abilities.first.is_some() || self.abilities.second.is_some()
    }

    /// The value of one of the ball's own knobs: free-form named numbers, such as a personality's
    /// `aggression`. Unlike [`Self::set_knob`], it does not look in `stats` or `wits`.
    pub fn knob(&self, name: &str) -> Option<f32> {
        self.knobs.get(name).copied()
    }

    /// The look, for changing. It is copied first if another spec shares it.
    pub fn look_mut(&mut self) -> &mut Look {
        Arc::make_mut(&mut self.look)
    }

    /// Sets the number called `name`: the field of `stats` or `wits` with that name if there is
    /// one, and otherwise a free-form knob for the brain or the mode to read.
    pub fn set_knob(&mut self, name: &str, value: f32) {
        if let Some(key) = Stats::key(name) {
            (key.set)(&mut self.stats, value);
        } else if let Some(key) = Wits::key(name) {
            (key.set)(&mut self.wits, value);
        } else {
            self.knobs.insert(name.to_owned(), value);
        }
    }

    /// Gives the ball a personality's name, abilities, knobs (named numbers), colour and marking.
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

    /// Gives the ball `ability` in `place`. A strike (its dash or attack), or the pulse after one,
    /// is copied into the ball's stats, where a level can tune it further. A button holds the whole
    /// ability.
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
                self.stats.pulse = if effect.power > 0.0 {
                    Some(effect.power)
                } else {
                    None
                };
                self.stats.pulse_radius = effect.reach;
            }
            AbilityPlace::First => self.abilities.first = Some(ability.clone()),
            AbilityPlace::Second => self.abilities.second = Some(ability.clone()),
        }
    }

    /// Every named number (knob) that the ball's brain file can refer to. Where names clash, the
    /// ball's own knobs win, then the default personality's, then the fields of `stats` and `wits`.
    pub fn knobs_for_brain(&self, library: &Library) -> Knobs {
        let mut knobs = Knobs::new();
        add_as_knobs(&self.stats, &mut knobs);
        add_as_knobs(&self.wits, &mut knobs);
        knobs.extend(library.personalities.default_knobs());
        knobs.extend(self.knobs.clone());
        knobs
    }

    /// Applies the keys in a ball's TOML table to this spec. The personality and abilities are
    /// applied first, so that a key such as `cooldown` overrides the value that they set.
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

    /// Gives the ball the brain file that `entry` names. An unknown name is reported through
    /// `entry`, and an unreadable file goes into `brains.problems`; the ball is then unchanged.
    fn read_brain(&mut self, entry: &Entry, brains: &mut BrainFinder) {
        let Some(name) = entry.text() else { return };
        match brains.find(name) {
            Ok(file) => self.set_unparsed_brain(file),
            Err(NoBrain::Unreadable(problems)) => brains.problems.append(problems),
            Err(NoBrain::Unknown { fix }) => {
                entry.report_value(format!("unknown brain `{}`", excerpt(name)), fix);
            }
        }
    }

    /// Makes `file` the ball's brain, with no choices yet: [`BallSpec::derive`] parses it later.
    fn set_unparsed_brain(&mut self, file: Arc<BrainFile>) {
        self.driver = Driver::Brain(Arc::new(Brain {
            file,
            choices: Vec::new(),
        }));
    }
}

/// Inserts every field of `tunables` into `knobs`, as a number under the field's name.
fn add_as_knobs<T: Tunables>(tunables: &T, knobs: &mut Knobs) {
    for key in T::KEYS {
        knobs.insert(key.name.to_owned(), (key.get)(tunables));
    }
}
