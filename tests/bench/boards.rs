//! Generated levels of any size.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rolly::ai::GameRng;
use rolly::grid::{Cell, Grid, cell};
use rolly::level::Level;
use rolly::mode::GameData;
use rolly::storage::{LevelFile, LoadedLevel};
use rolly::text::Source;

/// The glyphs of the four basic enemies.
pub const MIXED_ENEMIES: &str = "HBCD";

const WALL: char = '#';
const FLOOR: char = '.';
const PLAYER: char = 'P';

/// Tiles from one wall of a maze to the next, which leaves rooms three tiles wide.
const ROOM_PITCH: i32 = 4;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    Open,
    /// Corridors three tiles wide, with a few loops.
    Maze,
}

/// A walled square level, which is always the same for the same fields.
pub struct Square {
    /// In tiles, the outer wall included.
    pub side: i32,
    pub layout: Layout,
    /// The glyphs that the enemies take in turn.
    pub enemy_glyphs: &'static str,
    pub enemies: usize,
}

impl Square {
    /// A maze of `side` × `side` tiles, with `enemies` enemies of the four basic kinds.
    pub fn mixed_maze(side: i32, enemies: usize) -> Square {
        Square {
            side,
            layout: Layout::Maze,
            enemy_glyphs: MIXED_ENEMIES,
            enemies,
        }
    }

    /// Generates the level, and returns the text of its file.
    pub fn text(&self) -> String {
        let mut rng = GameRng::seed_from_u64(self.side as u64);
        let size = cell(self.side, self.side);
        let mut map = Grid::from_fn(size, |at| if self.is_wall(at) { WALL } else { FLOOR });
        if self.layout == Layout::Maze {
            carve_doors(&mut map, self.rooms_across(), &mut rng);
        }
        self.scatter_balls(&mut map, &mut rng);
        text_of(&map)
    }

    /// How many whole rooms of a maze fit along one side. Each takes [`ROOM_PITCH`] tiles, counting
    /// the wall before it, and the far outer wall takes one more.
    fn rooms_across(&self) -> i32 {
        (self.side - 1) / ROOM_PITCH
    }

    /// Whether `at` is a wall before any doors are carved: the outer wall or, in a maze, a wall
    /// between rooms.
    fn is_wall(&self, at: Cell) -> bool {
        let is_edge = at.x.min(at.y) == 0 || at.x.max(at.y) == self.side - 1;
        match self.layout {
            Layout::Open => is_edge,
            Layout::Maze => is_edge || self.is_dividing_line(at.x) || self.is_dividing_line(at.y),
        }
    }

    /// Whether the row or column numbered `line` is a wall between rooms. Tiles left over at the
    /// far side widen the last rooms instead of forming new ones.
    fn is_dividing_line(&self, line: i32) -> bool {
        line % ROOM_PITCH == 0 && line < self.rooms_across() * ROOM_PITCH
    }

    /// Puts the player and the enemies on random floor tiles of `map`.
    fn scatter_balls(&self, map: &mut Grid<char>, rng: &mut GameRng) {
        let mut floor: Vec<Cell> = map.find(|&glyph| glyph == FLOOR).collect();
        floor.shuffle(rng);
        let enemies = self.enemy_glyphs.chars().cycle().take(self.enemies);
        let balls = std::iter::once(PLAYER).chain(enemies);
        for (at, ball) in floor.into_iter().zip(balls) {
            map[at] = ball;
        }
    }
}

/// Opens doors in the walls of `map` until all its rooms are joined, by a random depth-first walk.
/// The maze is `rooms_across` rooms each way.
fn carve_doors(map: &mut Grid<char>, rooms_across: i32, rng: &mut GameRng) {
    let mut visited = Grid::filled(cell(rooms_across, rooms_across), false);
    let mut trail = vec![cell(0, 0)];
    while let Some(&room) = trail.last() {
        visited[room] = true;
        if let Some(direction) = choose_exit(room, &visited, rng) {
            carve_door(map, room, direction);
            trail.push(room + direction);
        } else {
            trail.pop();
        }
    }
}

/// A random direction from `room` to an unvisited neighbour or, rarely, to a visited one, which
/// makes a loop in the maze. `None` at a dead end.
fn choose_exit(room: Cell, visited: &Grid<bool>, rng: &mut GameRng) -> Option<Cell> {
    /// The chance of a door into a room that the maze has reached already, which makes a loop.
    const LOOP_CHANCE: f64 = 0.03;
    let mut directions = Cell::SIDES;
    directions.shuffle(rng);
    for direction in directions {
        let Some(&was_visited) = visited.get(room + direction) else {
            continue;
        };
        if !was_visited || rng.random_bool(LOOP_CHANCE) {
            return Some(direction);
        }
    }
    None
}

/// Takes away the three tiles of wall on the `direction` side of a room. `room` counts rooms, not
/// tiles, and `direction` is one step along an axis.
fn carve_door(map: &mut Grid<char>, room: Cell, direction: Cell) {
    const HALF_PITCH: i32 = ROOM_PITCH / 2;
    let room_centre = cell(
        room.x * ROOM_PITCH + HALF_PITCH,
        room.y * ROOM_PITCH + HALF_PITCH,
    );
    let door = room_centre + cell(direction.x * HALF_PITCH, direction.y * HALF_PITCH);
    // Swapping x and y gives a step at right angles to `direction`.
    let along_wall = cell(direction.y, direction.x);
    for at in (door - along_wall).rect_to(door + along_wall) {
        map[at] = FLOOR;
    }
}

/// The text of a level file with this map. The player is made too tough to break, so that a run
/// does not end early.
pub fn text_of(map: &Grid<char>) -> String {
    let mut rows = String::new();
    for row in map.rows() {
        rows.extend(row);
        rows.push('\n');
    }
    format!("map = '''\n{rows}'''\n[legend.P]\ntoughness = 1000\n")
}

/// Parses a generated level's text, which may name no other files, and panics if the level has any
/// problem.
pub fn load(text: &str, data: &GameData) -> LoadedLevel {
    let file = LevelFile::Disk("bench.toml".into());
    file.load_from(Source::new(file.name(), text), data)
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// Like [`load`], for the level alone.
pub fn parse(text: &str, data: &GameData) -> Level {
    load(text, data).level
}
