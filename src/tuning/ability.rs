//! Abilities. Each is a row of `abilities.csv`: a mechanism, and the numbers that tune it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoStaticStr};

use super::tunable::{Limits, Tunables, ValueKind, tunables};
use crate::text::{Problems, Row, Sheet, Source, excerpt, same_name, variants};

/// The most rows in `abilities.csv`.
const MAX_ABILITIES: usize = 200;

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
        /// Seconds of warning.
        windup: f32 = 0 to 5;
        /// Seconds that it lasts.
        lasts: f32 = 0 to 10;
        /// Seconds before the next use, or for a reload.
        cooldown: f32 = 0 to 60;
        /// Tiles a second of shove, or health mended.
        power: f32 = 0 to 60;
        /// Tiles.
        reach: f32 = 0 to 20;
        /// Health taken.
        damage: f32 = 0 to 100;
        /// Tiles a second at which a shot flies.
        speed: f32 = 0 to 60;
        /// Shots in each round.
        pellets: u32 = 0 to 20;
        /// Degrees to either side that they stray.
        spread: f32 = 0 to 180;
        /// Rounds before a reload.
        rounds: u32 = 0 to 100;
        /// Seconds between rounds.
        gap: f32 = 0 to 5;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ability {
    pub name: String,
    pub mechanism: Mechanism,
    pub effect: Effect,
    /// Whether it is one of the guns that a raid hands out.
    pub is_gun: bool,
    /// A few words for the lobby.
    pub blurb: String,
}

impl Ability {
    /// Adds the abilities in a CSV file to `known`. A row that names a known ability changes only
    /// the values that the row fills in.
    pub(super) fn read_sheet(source: &Source, known: &mut Vec<Ability>) -> Result<(), Problems> {
        let mut columns = vec!["name", "mechanism", "blurb", "gun"];
        columns.extend(Effect::KEYS.iter().map(|key| key.name));
        let sheet = Sheet::open(source, &["name"])?
            .with_columns(&columns)?
            .with_no_data_above(Row::has_name_and_number)?;
        sheet.read_rows(|row| match find_or_add(known, row) {
            Some(ability) => ability.read_row(row),
            // The row is still read, for its other mistakes.
            None => Ability::default().read_row(row),
        })
    }

    /// Overwrites this ability's values with the row's filled cells, and reports the faulty ones.
    fn read_row(&mut self, row: &Row) {
        if let Some(chosen) = row.optional("mechanism", |cell| cell.pick("mechanism", variants())) {
            self.mechanism = chosen;
        }
        if let Some(cell) = row.get("blurb") {
            self.blurb = excerpt(&cell.text);
        }
        // A switch is a cell of TRUE or FALSE, or a number from 0 to 1.
        let switch = Limits::of(ValueKind::Switch);
        if let Some(number) = row.optional("gun", |cell| switch.read_cell(cell)) {
            self.is_gun = number > 0.0;
        }
        for key in Effect::KEYS {
            if let Some(number) = row.optional(key.name, |cell| key.limits.read_cell(cell)) {
                (key.set)(&mut self.effect, number);
            }
        }
    }
}

/// The ability in `known` that `row` names, added blank if it is new. `None`, with a report, if the
/// row has no name, the list is full, or a new ability has no mechanism.
fn find_or_add<'a>(known: &'a mut Vec<Ability>, row: &Row) -> Option<&'a mut Ability> {
    let name = row.required("name", Ok)?;
    if let Some(index) = known
        .iter()
        .position(|ability| same_name(&ability.name, &name.text))
    {
        return Some(&mut known[index]);
    }
    if known.len() == MAX_ABILITIES {
        row.report(name.problem(format!("there can be at most {MAX_ABILITIES} abilities")));
        return None;
    }
    row.required("mechanism", Ok)?;
    Some(known.push_mut(Ability {
        name: excerpt(&name.text),
        ..Ability::default()
    }))
}

/// Where on a ball an ability can go. Each place is a key or a column in the data files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum AbilityPlace {
    /// A dash, which for an enemy is its attack.
    Strike,
    /// A pulse as the strike ends.
    After,
    /// Anything, on the first button beside the dash.
    First,
    /// Anything, on the second.
    Second,
}

impl AbilityPlace {
    /// This place's name as a TOML key or a CSV column.
    pub(super) fn key(self) -> &'static str {
        self.into()
    }

    /// The abilities that can go in this place, as (name, ability) pairs to pick from.
    pub(super) fn options(self, all: &[Ability]) -> impl Iterator<Item = (&str, &Ability)> {
        all.iter()
            .filter(move |ability| self.accepts(ability.mechanism))
            .map(|ability| (ability.name.as_str(), ability))
    }

    /// Whether an ability with this mechanism can go in this place on a ball. The strike must be a
    /// dash, and what comes after it a pulse; the two ability buttons take anything.
    fn accepts(self, mechanism: Mechanism) -> bool {
        match self {
            AbilityPlace::Strike => mechanism == Mechanism::Dash,
            AbilityPlace::After => mechanism == Mechanism::Pulse,
            AbilityPlace::First | AbilityPlace::Second => true,
        }
    }
}
