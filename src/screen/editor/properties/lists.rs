//! Which properties a level has, and which each kind of glyph has.

use strum::IntoEnumIterator;

use super::property::{Change, Property, StepValues};
use crate::grid::Cell;
use crate::level::{Level, ModeKind, PaintRule};
use crate::tuning::{
    AimKind, BallSpec, Brood, Direction, Driver, Glyph, Roster, Tile, TunableValue, Tunables,
    Tuning, ValueKind,
};

/// The rows of the editor's panel for the level as a whole: its settings, and then its four edges.
pub fn of_level(level: &Level, tuning: &Tuning) -> Vec<Property> {
    /// The longest gold time that can be set, in seconds: a day.
    const MAX_GOLD_SECONDS: f32 = 86_400.0;

    let mut properties = vec![
        Property::text(
            "name",
            &level.name,
            "What the menus and the HUD call the level.",
        ),
        Property::text(
            "hint",
            &level.hint,
            "One line of advice, shown as the level starts.",
        ),
        Property::one_of(
            "mode",
            level.mode,
            ModeKind::iter(),
            "The rules that the level is played by.",
        ),
        Property::one_of(
            "paint",
            level.paint,
            PaintRule::iter(),
            "What each entry does to a tile.",
        ),
        Property::one_of(
            "theme",
            &level.theme.name,
            tuning.themes.iter().map(|theme| &theme.name),
            "The colours.",
        ),
        Property::number(
            "gold",
            level.gold.unwrap_or(0.0),
            1.0..=MAX_GOLD_SECONDS,
            1.0,
            "Seconds that earn a gold medal.",
        ),
        seed_property(level.seed),
    ];
    properties.extend(Direction::iter().map(|side| map_edge_property(side, level.tiles.size())));
    properties
}

/// The row for the level's random seed. It cannot be a [`Property::number`], since an `f32` cannot
/// hold every seed exactly.
fn seed_property(seed: u32) -> Property {
    let values = StepValues {
        previous: i64::from(seed.saturating_sub(1)).into(),
        next: i64::from(seed.saturating_add(1)).into(),
    };
    Property::stepping("seed", seed, values, "Decides the enemies' luck.")
}

/// The row of the level's panel that grows or shrinks the map at its edge on `side`. It shows the
/// map's width or height, and has no default to reset to.
fn map_edge_property(side: Direction, map_size: Cell) -> Property {
    let label = match side {
        Direction::Right => "right edge",
        Direction::Down => "bottom edge",
        Direction::Left => "left edge",
        Direction::Up => "top edge",
    };
    let size_text = match side {
        Direction::Right | Direction::Left => format!("{} wide", map_size.x),
        Direction::Down | Direction::Up => format!("{} high", map_size.y),
    };
    Property {
        label: label.into(),
        value: size_text,
        help: "Makes the map larger or smaller on this side. A wall along it moves too.",
        change: Change::MoveEdge { side },
        resettable_key: None,
    }
}

/// The rows of the editor's panel for one glyph (what a map character stands for): its tile's
/// settings, those of any ball on it, and last a row that adds another glyph like it.
pub fn of_glyph(glyph: &Glyph, tuning: &Tuning) -> Vec<Property> {
    let mut properties = of_tile(glyph);
    if let Some(ball) = &glyph.ball {
        if let Driver::Brain(brain) = ball.driver() {
            properties.extend(of_enemy(ball, &brain.file.name, tuning));
        }
        properties.extend(ball_number_properties(ball));
    }
    properties.push(Property {
        label: "new glyph of this kind".into(),
        value: String::new(),
        help: "Adds a glyph of this kind to the palette, to be tuned apart from this one.",
        change: Change::AddGlyph {
            template: glyph.clone(),
        },
        resettable_key: None,
    });
    properties
}

/// The rows for the settings of a glyph's tile. Most tiles have none.
fn of_tile(glyph: &Glyph) -> Vec<Property> {
    match glyph.tile {
        Tile::Conveyor(direction) => vec![Property::one_of(
            "direction",
            direction,
            Direction::iter(),
            "The way that it carries a ball.",
        )],
        Tile::Gate(opens_at) => vec![Property::number(
            "opens_at",
            opens_at.fraction(),
            0.0..=1.0,
            0.05,
            "The share of the floor that must be painted.",
        )],
        Tile::Floor => match glyph.cache {
            Some(haul) => vec![cache_property(haul)],
            None => Vec::new(),
        },
        Tile::Nest => of_nest(glyph.brood),
        Tile::Void
        | Tile::Wall
        | Tile::Plain
        | Tile::Ice
        | Tile::Tar
        | Tile::Bumper
        | Tile::Crumble
        | Tile::Teleporter(_)
        | Tile::Portal
        | Tile::Door
        | Tile::Well => Vec::new(),
    }
}

/// The row for how much treasure (haul) a cache holds.
fn cache_property(haul: f32) -> Property {
    /// The step, and so also the least haul that can be set.
    const STEP: f32 = 0.5;

    Property::number(
        "cache",
        haul,
        STEP..=Glyph::MAX_CACHE,
        STEP,
        "The haul in one patch of it.",
    )
}

/// The rows for how many balls a nest releases, and how often.
fn of_nest(brood: Brood) -> Vec<Property> {
    let counts = *Brood::COUNT_RANGE.start() as f32..=*Brood::COUNT_RANGE.end() as f32;
    vec![
        Property::number(
            "count",
            brood.count as f32,
            counts,
            1.0,
            "How many balls it releases.",
        ),
        Property::number(
            "every",
            brood.every,
            Brood::EVERY_RANGE,
            0.5,
            "Seconds between them.",
        ),
    ]
}

/// The rows that only an enemy ball has: its kind, aim, brain and personality.
fn of_enemy(ball: &BallSpec, brain: &str, tuning: &Tuning) -> [Property; 4] {
    let enemy_kinds = tuning
        .kinds
        .iter()
        .filter(|(_, kind)| !kind.is_player())
        .map(|(name, _)| name);
    let personalities = tuning.library.personalities.of(Roster::General);
    [
        // `ball` may be all that defines the glyph, so it must not be removed.
        Property::one_of(
            "ball",
            &ball.look.kind,
            enemy_kinds,
            "The kind that it starts from.",
        )
        .without_reset(),
        Property::one_of("aim", ball.aim, AimKind::iter(), "How it picks its target."),
        Property::one_of(
            "brain",
            brain,
            tuning.library.brains.keys(),
            "The CSV file that decides its actions.",
        ),
        Property::one_of(
            "personality",
            ball.personality.as_deref().unwrap_or("default"),
            personalities.map(|personality| &personality.name),
            "The row of knobs that its brain reads.",
        ),
    ]
}

/// The rows for a ball's tunable values: those of its way of aiming, its physical stats, and for an
/// enemy its wits (senses and timing).
fn ball_number_properties(ball: &BallSpec) -> Vec<Property> {
    // A player aims at no one, but the first player's `lead` settings scale the velocity and stick
    // vectors that the debug overlay draws.
    let aim = if ball.is_player() {
        AimKind::Lead
    } else {
        ball.aim
    };
    let mut properties = match aim {
        AimKind::Direct => Vec::new(),
        AimKind::Lead => tunable_properties(&ball.aiming.lead),
        AimKind::Intercept => tunable_properties(&ball.aiming.intercept),
    };
    properties.extend(tunable_properties(&ball.stats));
    if !ball.is_player() {
        properties.extend(tunable_properties(&ball.wits));
    }
    properties
}

/// A row for each setting in `values`, a group of tunables (typed keys of a data file) such as a
/// ball's stats.
fn tunable_properties<T: Tunables>(values: &T) -> Vec<Property> {
    let mut properties = Vec::new();
    for key in T::KEYS {
        let value = (key.get)(values);
        properties.push(match key.limits.kind {
            ValueKind::Switch => Property::switch(key.name, bool::from_number(value), key.meaning),
            ValueKind::Whole | ValueKind::Number => Property::number(
                key.name,
                value,
                key.limits.range(),
                key.limits.step,
                key.meaning,
            ),
        });
    }
    properties
}
