//! Generated levels of any size.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rolly::ai::GameRng;
use rolly::grid::{Cell, Grid, cell};
use rolly::level::Level;
use rolly::text::Source;
use rolly::tuning::Tuning;

/// The text of a walled square level. A maze has corridors three tiles wide, with a few loops.
/// The player cannot be broken, so that a run lasts.
pub fn text(side: i32, maze: bool, enemies: &str, count: usize) -> String {
    const PITCH: i32 = 4;
    let mut dice = GameRng::seed_from_u64(side as u64);
    let edge = |at: Cell| at.x.min(at.y) == 0 || at.x.max(at.y) == side - 1;
    let rooms = (side - 1) / PITCH;
    let lattice = |v: i32| maze && v % PITCH == 0 && v < rooms * PITCH;
    let mut map = Grid::from_fn(cell(side, side), |at| {
        if edge(at) || lattice(at.x) || lattice(at.y) {
            '#'
        } else {
            '.'
        }
    });

    let (mut seen, mut trail) = (Grid::filled(cell(rooms, rooms), false), vec![cell(0, 0)]);
    while let Some(&room) = trail.last().filter(|_| maze) {
        seen[room] = true;
        let mut sides = Cell::SIDES;
        sides.shuffle(&mut dice);
        let opens = |side: &Cell| {
            seen.get(room + *side)
                .is_some_and(|&seen| !seen || dice.random_bool(0.03))
        };
        let Some(side) = sides.into_iter().find(opens) else {
            trail.pop();
            continue;
        };
        let door = cell(
            room.x * PITCH + 2 + 2 * side.x,
            room.y * PITCH + 2 + 2 * side.y,
        );
        (door - cell(side.y, side.x))
            .span(door + cell(side.y, side.x))
            .for_each(|at| map[at] = '.');
        trail.push(room + side);
    }

    let mut floor: Vec<Cell> = map.find(|&glyph| glyph == '.').collect();
    floor.shuffle(&mut dice);
    floor
        .into_iter()
        .zip(['P'].into_iter().chain(enemies.chars().cycle().take(count)))
        .for_each(|(at, ball)| map[at] = ball);
    let rows: String = map
        .rows()
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    format!("map = '''\n{rows}'''\n[legend.P]\ntoughness = 1000\n")
}

pub fn parse(text: &str, tuning: &Tuning) -> Level {
    Level::parse(&Source::new("bench.toml", text), tuning, &|_| None)
        .unwrap_or_else(|problems| panic!("{problems}"))
}
