//! Personalities: named rows of knobs, from several sheets that are all read alike.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::brain::Knobs;
use super::{Ability, AbilityPlace, BallSpec, Colour, Marking, Stats, Tunables};
use crate::text::{Problem, Sheet, Source, excerpt, same_name, variants};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Personality {
    pub name: String,
    /// The sheet that it is a row of, without `.csv`.
    sheet: &'static str,
    knobs: Knobs,
    pub abilities: Vec<(AbilityPlace, Ability)>,
    colour: Option<Colour>,
    marking: Option<Marking>,
}

/// The first is everyone's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Personalities(Vec<Personality>);

impl Personality {
    /// Makes a ball this personality's. A knob with the name of one of its tunables sets that.
    pub fn apply(&self, spec: &mut BallSpec) {
        spec.personality = Some(self.name.clone());
        self.abilities
            .iter()
            .for_each(|(place, ability)| spec.equip(*place, ability));
        spec.set_knobs(&self.knobs);
        let look = Arc::make_mut(&mut spec.look);
        (look.colour, look.marking) = (
            self.colour.unwrap_or(look.colour),
            self.marking.unwrap_or(look.marking),
        );
    }
}

impl Personalities {
    pub const SHEETS: [&str; 3] = ["personalities", "rivals", "classes"];
    const MOST: usize = 200;

    pub fn all(&self) -> impl Iterator<Item = &Personality> {
        self.0.iter()
    }

    pub fn of(&self, sheet: &'static str) -> impl Iterator<Item = &Personality> {
        self.0.iter().filter(move |it| it.sheet == sheet)
    }

    pub(super) fn defaults(&self) -> impl Iterator<Item = &(String, f32)> {
        self.0.first().into_iter().flat_map(|first| &first.knobs)
    }

    /// Adds a sheet's rows. A row of a known name changes the cells that it fills in, and no others.
    pub(super) fn read(
        &mut self,
        sheet_name: &'static str,
        source: &Source,
        abilities: &[Ability],
    ) -> Result<(), Problem> {
        let sheet = Sheet::open(source, &["name"])?;
        let columns: Vec<String> = sheet
            .columns()
            .map(|column| column.text.to_lowercase().replace([' ', '-'], "_"))
            .collect();
        for row in sheet {
            let row = row?;
            let name = row.need("name")?;
            let index = self
                .0
                .iter()
                .position(|known| same_name(&known.name, &name.text))
                .unwrap_or(self.0.len());
            if index == Self::MOST {
                return Err(name.problem(format!("there can be at most {index} personalities")));
            } else if index == self.0.len() {
                self.0.push(Personality {
                    name: excerpt(&name.text),
                    sheet: sheet_name,
                    ..Personality::default()
                });
            }
            let personality = &mut self.0[index];
            for (column, value) in columns
                .iter()
                .filter_map(|column| Some((column, row.get(column)?)))
            {
                if let Some(place) = AbilityPlace::iter().find(|place| place.to_string() == *column)
                {
                    personality.abilities.retain(|(taken, _)| *taken != place);
                    personality.abilities.push((
                        place,
                        value.pick("ability", place.options(abilities))?.clone(),
                    ));
                    continue;
                }
                match column.as_str() {
                    "name" => {}
                    "marking" => personality.marking = Some(value.pick("marking", variants())?),
                    "colour" => {
                        let colour = Colour::parse(&value.text);
                        personality.colour = Some(colour.ok_or_else(|| {
                            value.problem("this is not a colour").fix(Colour::ADVICE)
                        })?);
                    }
                    knob => {
                        let range = Stats::FIELDS
                            .iter()
                            .find(|it| it.name == knob)
                            .map_or(-1e6..=1e6, |it| it.range.clone());
                        personality.knobs.retain(|(name, _)| name != knob);
                        personality.knobs.push((knob.into(), value.number(range)?));
                    }
                }
            }
        }
        Ok(())
    }
}
