//! Abilities: rows of numbers over a few mechanisms.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Tunables, tunables};
use crate::text::{Problem, Sheet, Source, excerpt, same_name, variants};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter, Serialize, Deserialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Mechanism {
    /// Adds `power` to the ball's own velocity.
    #[default]
    Dash,
    /// Knocks away and hurts every foe within `reach`.
    Pulse,
    /// Throws paint, which shoves and hurts.
    Shot,
    /// Paints the floor and hurts every foe within `reach`.
    Splash,
    /// Roots the ball, unharmable, for `lasts`.
    Anchor,
    /// Gives `power` health to every friend within `reach`.
    Mend,
}

tunables! {
    /// The numbers in a row of `abilities.csv`. An empty cell is 0.
    Effect {
        /// Whether it is one of the guns that a raid hands out.
        gun: 0.0..=1.0, 1.0;
        /// Seconds of warning.
        windup: 0.0..=5.0, 0.05;
        /// Seconds that it lasts.
        lasts: 0.0..=10.0, 0.05;
        /// Seconds before the next use, or for a reload.
        cooldown: 0.0..=60.0, 0.1;
        /// Tiles a second of shove, or health mended.
        power: 0.0..=60.0, 0.5;
        /// Tiles.
        reach: 0.0..=20.0, 0.25;
        /// Health taken.
        damage: 0.0..=100.0, 0.1;
        /// Tiles a second at which a shot flies.
        speed: 0.0..=60.0, 1.0;
        /// Shots in each round.
        pellets: 0.0..=20.0, 1.0;
        /// Degrees to either side that they stray.
        spread: 0.0..=180.0, 1.0;
        /// Rounds before a reload.
        rounds: 0.0..=100.0, 1.0;
        /// Seconds between rounds.
        gap: 0.0..=5.0, 0.05;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ability {
    pub name: String,
    pub mechanism: Mechanism,
    pub effect: Effect,
    /// A few words for the lobby.
    pub blurb: String,
}

impl Ability {
    const MOST: usize = 200;

    /// Adds a sheet's rows to `known`. A row of a known name changes the cells that it fills in.
    pub(super) fn read(source: &Source, known: &mut Vec<Ability>) -> Result<(), Problem> {
        let columns: Vec<&str> = ["name", "mechanism", "blurb"]
            .into_iter()
            .chain(Effect::FIELDS.iter().map(|it| it.name))
            .collect();
        for row in Sheet::open(source, &["name"])?.only(&columns)? {
            let row = row?;
            let name = row.need("name")?;
            let index = known
                .iter()
                .position(|it| same_name(&it.name, &name.text))
                .unwrap_or(known.len());
            if index == Self::MOST {
                return Err(name.problem(format!("there can be at most {index} abilities")));
            } else if index == known.len() {
                row.need("mechanism")?;
                known.push(Ability {
                    name: excerpt(&name.text),
                    ..Ability::default()
                });
            }
            let ability = &mut known[index];
            ability.mechanism = row
                .get("mechanism")
                .map_or(Ok(ability.mechanism), |it| it.pick("mechanism", variants()))?;
            ability.blurb = row
                .get("blurb")
                .map_or(ability.blurb.clone(), |it| excerpt(&it.text));
            for (field, value) in Effect::FIELDS
                .iter()
                .filter_map(|field| Some((field, row.get(field.name)?)))
            {
                (field.set)(&mut ability.effect, value.number(field.range.clone())?);
            }
        }
        Ok(())
    }
}

/// The places in which a ball can have an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum AbilityPlace {
    /// A dash, which for an enemy is its attack.
    Strike,
    /// A pulse as the strike ends.
    After,
    /// Anything, on the two other buttons.
    First,
    Second,
}

impl AbilityPlace {
    /// The abilities that fit here, beside their names.
    pub(super) fn options(self, all: &[Ability]) -> impl Iterator<Item = (&str, &Ability)> {
        let fits = move |it: &&Ability| match self {
            AbilityPlace::Strike => it.mechanism == Mechanism::Dash,
            AbilityPlace::After => it.mechanism == Mechanism::Pulse,
            AbilityPlace::First | AbilityPlace::Second => true,
        };
        all.iter().filter(fits).map(|it| (it.name.as_str(), it))
    }
}
