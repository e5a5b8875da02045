//! The editor's lists of settings. Each row knows its label, its value, and the edit that a step makes.

use strum::IntoEnumIterator;
use toml_edit::Value;

use crate::grid::Cell;
use crate::level::{Draft, ModeKind, PaintRule, resized};
use crate::text::{Problems, number};
use crate::tuning::{AimKind, Direction, Glyph, Tile, Tunables, Tuning};

pub struct Row {
    pub label: String,
    pub value: String,
    pub meaning: &'static str,
    pub change: Change,
}

pub enum Change {
    /// The key's values for a step back and a step on.
    Key(&'static str, Box<[Value; 2]>),
    /// A key to type the text of.
    Text(&'static str),
    /// The edge to move.
    Edge(Cell),
    /// Adds a glyph like this one, to be tuned apart from it.
    Twin,
}

fn row(key: &'static str, value: String, meaning: &'static str, steps: [Value; 2]) -> Row {
    Row {
        label: key.replace('_', " "),
        value,
        meaning,
        change: Change::Key(key, steps.into()),
    }
}

/// A row that goes round a list of names.
fn choice(
    key: &'static str,
    now: &str,
    names: impl Iterator<Item = impl ToString>,
    meaning: &'static str,
) -> Row {
    let names: Vec<String> = names.map(|name| name.to_string()).collect();
    let index = names.iter().position(|name| name == now).unwrap_or(0);
    let step = |by: usize| names[(index + by) % names.len()].as_str().into();
    row(key, now.into(), meaning, [step(names.len() - 1), step(1)])
}

fn amount(
    key: &'static str,
    now: f32,
    step: f32,
    [least, most]: [f32; 2],
    meaning: &'static str,
) -> Row {
    let moved = |by: f32| number((((now + by) * 1000.0).round() / 1000.0).clamp(least, most));
    row(key, now.to_string(), meaning, [moved(-step), moved(step)])
}

fn fields<T: Tunables>(tunables: &T) -> impl Iterator<Item = Row> {
    T::FIELDS.iter().map(|field| {
        amount(
            field.name,
            (field.get)(tunables),
            field.step,
            [*field.range.start(), *field.range.end()],
            field.meaning,
        )
    })
}

pub fn level(draft: &Draft, tuning: &Tuning) -> Vec<Row> {
    let level = &draft.reading().level;
    let text = |key: &'static str, value: &str, meaning| Row {
        label: key.into(),
        value: value.into(),
        meaning,
        change: Change::Text(key),
    };
    let seed = |seed: u32| i64::from(seed).into();
    let mut rows = vec![
        text(
            "name",
            &level.name,
            "What the menus and the HUD call the level.",
        ),
        text(
            "hint",
            &level.hint,
            "One line of advice, shown as the level starts.",
        ),
        choice(
            "mode",
            &level.mode.to_string(),
            ModeKind::iter(),
            "The rules that the level is played by.",
        ),
        choice(
            "paint",
            &level.paint.to_string(),
            PaintRule::iter(),
            "What each entry does to a tile.",
        ),
        choice(
            "theme",
            &level.theme.name,
            tuning.themes.iter().map(|theme| &theme.name),
            "The colours.",
        ),
        amount(
            "gold",
            level.gold.unwrap_or(0.0),
            1.0,
            [1.0, 86_400.0],
            "Seconds that earn a gold medal.",
        ),
        row(
            "seed",
            level.seed.to_string(),
            "Decides the enemies' luck.",
            [level.seed.saturating_sub(1), level.seed.saturating_add(1)].map(seed),
        ),
    ];
    let size = level.tiles.size();
    for (side, name) in
        Cell::SIDES
            .into_iter()
            .zip(["right edge", "bottom edge", "left edge", "top edge"])
    {
        let value = if side.y == 0 {
            format!("{} wide", size.x)
        } else {
            format!("{} high", size.y)
        };
        let meaning = "Makes the map larger or smaller on this side. A wall along it moves too.";
        rows.push(Row {
            label: name.into(),
            value,
            meaning,
            change: Change::Edge(side),
        });
    }
    rows
}

pub fn glyph(glyph: &Glyph, tuning: &Tuning) -> Vec<Row> {
    let enemies = || {
        tuning
            .kinds
            .iter()
            .filter(|(_, ball)| !ball.is_player())
            .map(|(name, _)| name)
    };
    let mut rows = match glyph.tile {
        Tile::Conveyor(way) => {
            vec![choice(
                "direction",
                &way.to_string(),
                Direction::iter(),
                "The way that it carries a ball.",
            )]
        }
        Tile::Gate(share) => {
            let share = f32::from(share) / f32::from(Tile::ALL);
            vec![amount(
                "opens_at",
                share,
                0.05,
                [0.0, 1.0],
                "The share of the floor that must be painted.",
            )]
        }
        Tile::Floor if glyph.cache > 0.0 => {
            vec![amount(
                "cache",
                glyph.cache,
                0.5,
                [0.5, 1000.0],
                "The haul in one patch of it.",
            )]
        }
        Tile::Nest => vec![
            amount(
                "count",
                glyph.count as f32,
                1.0,
                [1.0, 100.0],
                "How many balls it releases.",
            ),
            amount(
                "every",
                glyph.every,
                0.5,
                [0.5, 600.0],
                "Seconds between them.",
            ),
        ],
        _ => Vec::new(),
    };
    if let Some(ball) = &glyph.ball {
        if let Some(brain) = &ball.brain_name {
            let (library, personality) = (
                &tuning.library,
                ball.personality.as_deref().unwrap_or("default"),
            );
            rows.extend([
                choice(
                    "ball",
                    &ball.look.kind,
                    enemies(),
                    "The kind that it starts from.",
                ),
                choice(
                    "aim",
                    &ball.aim.to_string(),
                    AimKind::iter(),
                    "How it picks its target.",
                ),
                choice(
                    "brain",
                    brain,
                    library.brains.keys(),
                    "The CSV file that decides its actions.",
                ),
                choice(
                    "personality",
                    personality,
                    library.personalities.of("personalities").map(|it| &it.name),
                    "The row of knobs that its brain reads.",
                ),
            ]);
        }
        let used = match ball.aim {
            _ if ball.is_player() => "intensity",
            AimKind::Lead => "intensity",
            AimKind::Intercept => "scale",
            AimKind::Direct => "neither",
        };
        rows.extend(fields(&ball.aiming).filter(|row| row.label.ends_with(used)));
        rows.extend(fields(&ball.stats));
    }
    let meaning = "Adds a glyph of this kind to the palette, to be tuned apart from this one.";
    rows.push(Row {
        label: "new glyph of this kind".into(),
        value: String::new(),
        meaning,
        change: Change::Twin,
    });
    rows
}

/// Moves one edge of the map. A stretched room gets more of its ground, but no more balls or doors.
pub fn move_edge(draft: &mut Draft, side: Cell, grows: bool) -> Result<(), Problems> {
    let reading = draft.reading();
    let single = |glyph: &Glyph| {
        glyph.ball.is_some() || matches!(glyph.tile, Tile::Teleporter(_) | Tile::Bumper)
    };
    let filler = |typed| {
        if reading
            .key_of(typed)
            .is_some_and(|key| single(&reading.legend[&key]))
        {
            '.'
        } else {
            typed
        }
    };
    let result = draft.draw(&resized(reading.glyphs(), side, grows, filler));
    draft.lift();
    result
}

/// Defines an unused character as another glyph of `like`'s kind, and returns it.
pub fn add_twin(draft: &mut Draft, like: &Glyph) -> Result<char, Problems> {
    let reading = draft.reading();
    let free = ('A'..='Z')
        .chain('0'..='9')
        .find(|&key| reading.key_of(key).is_none());
    let key = free.ok_or_else(|| {
        Problems::of_file(&draft.source().name, "every letter and digit is in use")
    })?;
    let tile =
        (like.tile != Tile::Floor || like.ball.is_none()).then(|| like.tile.to_string().into());
    let ball = like
        .ball
        .as_ref()
        .map(|ball| ball.look.kind.as_str().into());
    draft
        .set(Some(key), &[("tile", tile), ("ball", ball)])
        .map(|()| key)
}
