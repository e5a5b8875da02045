//! The glyphs to draw with, each shown as what it becomes.

use super::Focus;
use crate::grid::{Cell, Grid, cell};
use crate::input::Command;
use crate::level::{ParsedLevel, VISIBLE_VOID, VOID};
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle};
use crate::sim::Board;
use crate::tuning::{Glyph, Theme, Tile};
use crate::ui::{Ui, cycled_index, scrolled_to_show};

const COLUMNS: usize = 3;
/// Points from one swatch to the next.
const SLOT_SIZE: f32 = 44.0;
/// Points either side of the columns.
const SIDE_MARGIN: f32 = 10.0;
/// In points.
pub const WIDTH: f32 = COLUMNS as f32 * SLOT_SIZE + 2.0 * SIDE_MARGIN;

#[derive(Default)]
pub struct Palette {
    /// Kept from frame to frame until the legend's tiles or the theme change.
    strip: Option<TileStrip>,
    /// The first row shown.
    top_row: usize,
}

/// Something to draw with.
struct PaletteEntry {
    character: char,
    glyph: Glyph,
}

/// An entry's place on the screen.
struct EntryPlace {
    index: usize,
    area: Area,
}

impl EntryPlace {
    /// The part of the slot that the entry's picture fills.
    fn swatch(&self) -> Area {
        self.area.inset(3.0, 3.0)
    }
}

impl Palette {
    /// Draws the palette of glyphs (the tiles and balls that a map can hold). While the board has
    /// the focus, clicks, buttons and the wheel change `chosen`, the character of the selected
    /// glyph. If `chosen` is not in the palette, it becomes the first that is.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        area: Area,
        parsed: &ParsedLevel,
        chosen: &mut char,
        focus: Focus,
    ) {
        let entries = sorted_entries(parsed);
        let mut selected = entries
            .iter()
            .position(|entry| entry.character == *chosen)
            .unwrap_or(0);
        if focus == Focus::Board {
            selected = cycled_index(selected, steps_input(ui, area), entries.len());
        }
        let mut inside = area.inset(SIDE_MARGIN, 4.0);
        let caption = inside.cut_top(28.0);
        let places = self.lay_out(inside, selected, entries.len());

        let mut hovered = None;
        if focus == Focus::Board {
            hovered = places.iter().find(|place| ui.hovers(place.area));
            if let Some(place) = places.iter().find(|place| ui.clicked(place.area)) {
                selected = place.index;
            }
        }
        *chosen = entries[selected].character;

        ui.rect(area, 0.0, Ink::PANEL);
        self.draw_swatches(ui, &places, &entries, &parsed.level.theme);
        draw_tags(ui, &places, &entries, selected);
        let captioned_index = hovered.map_or(selected, |place| place.index);
        let name = entries[captioned_index].glyph.name();
        let style = TextStyle::bold(17.0, Ink::ACCENT);
        ui.text_within(&name, caption.at(0.02, 0.5), caption.w, style);
    }

    /// Scrolls to keep `selected` in view, and places as many of `count` entries as fit in `area`.
    fn lay_out(&mut self, area: Area, selected: usize, count: usize) -> Vec<EntryPlace> {
        let visible_rows = ((area.h / SLOT_SIZE) as usize).max(1);
        self.top_row = scrolled_to_show(selected / COLUMNS, self.top_row, visible_rows);
        let first = self.top_row * COLUMNS;
        let end = (first + visible_rows * COLUMNS).min(count);

        let mut places = Vec::new();
        for index in first..end {
            let column = index % COLUMNS;
            let row = index / COLUMNS - self.top_row;
            let x = area.x + column as f32 * SLOT_SIZE;
            let y = area.y + row as f32 * SLOT_SIZE;
            places.push(EntryPlace {
                index,
                area: Area::new(x, y, SLOT_SIZE, SLOT_SIZE),
            });
        }
        places
    }

    /// Draws each visible entry's tile, and any ball or cache on it. The cached picture of the
    /// tiles is rebuilt if they or the theme have changed.
    fn draw_swatches(
        &mut self,
        ui: &mut Ui,
        places: &[EntryPlace],
        entries: &[PaletteEntry],
        theme: &Theme,
    ) {
        let tiles: Vec<Tile> = entries.iter().map(|entry| entry.glyph.tile).collect();
        let strip = match &mut self.strip {
            Some(strip) if strip.tiles == tiles && strip.theme == *theme => strip,
            stale => stale.insert(TileStrip::new(tiles, theme)),
        };
        ui.new_layer();
        for place in places {
            strip.draw_tile(ui, place.index, place.swatch());
            draw_contents(ui, place.swatch(), &entries[place.index].glyph);
        }
    }
}

/// How many entries to move the selection by this frame, from the buttons and from the wheel while
/// the mouse is over `area`.
fn steps_input(ui: &Ui, area: Area) -> i32 {
    let mut steps =
        ui.input.press_count(Command::NextGlyph) - ui.input.press_count(Command::PreviousGlyph);
    if ui.hovers(area) {
        // Scrolling down is negative, and moves on to later entries.
        steps -= ui.input.pointer.wheel as i32;
    }
    steps
}

/// Draws what stands on the tile of a palette entry, over `swatch` (its picture): a ball, or the
/// white frame that marks a cache of loot.
fn draw_contents(ui: &mut Ui, swatch: Area, glyph: &Glyph) {
    /// The greatest radius of a ball, as a share of its swatch, so that a big one still fits.
    const MAX_BALL_RADIUS: f32 = 0.46;
    /// The radius of the ball on a nest, as a share of its swatch, so that the nest can be seen.
    const NEST_BALL_RADIUS: f32 = 0.18;

    if let Some(ball) = &glyph.ball {
        let radius = if glyph.tile == Tile::Nest {
            NEST_BALL_RADIUS
        } else {
            ball.stats.radius.min(MAX_BALL_RADIUS)
        };
        Sphere::new(&ball.look, swatch.centre(), swatch.w * radius).draw(ui);
    }
    if glyph.cache.is_some() {
        ui.outline(swatch.inset(3.0, 3.0), 5.0, 2.5, Ink::WHITE);
    }
}

/// Labels each entry's picture with the character that stands for it in a map, and outlines the one
/// at index `selected`.
fn draw_tags(ui: &mut Ui, places: &[EntryPlace], entries: &[PaletteEntry], selected: usize) {
    ui.new_layer();
    for place in places {
        let swatch = place.swatch();
        if place.index == selected {
            ui.outline(swatch.grown(1.5), 7.0, 3.0, Ink::ACCENT);
        }
        let character = match entries[place.index].character {
            // Void's space would be invisible, so show `_`, which also means void in a map.
            VOID => VISIBLE_VOID,
            character => character,
        };
        let tag = Area::square(swatch.at(0.84, 0.82), 15.0);
        ui.rect(tag, 4.0, Ink::PANEL.with_opacity(0.92));
        let style = TextStyle::bold(13.0, Ink::TEXT).centred();
        ui.text(&character.to_string(), tag.centre(), style);
    }
}

/// A board of one row that holds every entry's tile, for the swatches to be cut from.
struct TileStrip {
    tiles: Vec<Tile>,
    theme: Theme,
    picture: BoardPicture,
}

impl TileStrip {
    /// Builds the picture of a one-row board that holds each of `tiles`.
    fn new(tiles: Vec<Tile>, theme: &Theme) -> TileStrip {
        // The row ends where one more tile would go.
        let length = TileStrip::cell_of(tiles.len()).x;
        let mut row = Grid::filled(cell(length, 1), Tile::Void);
        for (index, &tile) in tiles.iter().enumerate() {
            row[TileStrip::cell_of(index)] = tile;
        }
        TileStrip {
            tiles,
            theme: theme.clone(),
            picture: BoardPicture::new(&Board::new(row, Vec::new()), theme),
        }
    }

    /// The cell of the strip that holds entry `index`. A void cell lies between entries, so that no
    /// tile casts a shadow on its neighbour.
    fn cell_of(index: usize) -> Cell {
        cell(2 * index as i32, 0)
    }

    /// Draws entry `index`'s tile, by aiming a camera at it so that it fills `swatch`.
    fn draw_tile(&self, ui: &mut Ui, index: usize, swatch: Area) {
        let camera = Camera {
            frame: swatch,
            centre: TileStrip::cell_of(index).centre(),
            zoom: swatch.w,
        };
        self.picture.draw(ui, swatch, &camera);
    }
}

/// An entry for each character in the level's legend (its table of what map characters stand for)
/// and one for the void, in the palette's order.
fn sorted_entries(parsed: &ParsedLevel) -> Vec<PaletteEntry> {
    let mut entries = Vec::new();
    for (&character, glyph) in &parsed.legend {
        entries.push(PaletteEntry {
            character,
            glyph: glyph.clone(),
        });
    }
    entries.push(PaletteEntry {
        character: VOID,
        glyph: Glyph::of(Tile::Void),
    });
    entries.sort_by_key(|entry| SortRank::of(&entry.glyph));
    entries
}

/// The palette's order: the commonest tiles, then balls, then what only some modes use.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortRank {
    Wall,
    Floor,
    Void,
    Plain,
    Ice,
    Tar,
    Crumble,
    Bumper,
    Gate,
    Conveyor { direction: u8 },
    Teleporter { pair: u8 },
    Nest,
    Ball { marking: u8 },
    Cache,
    ModeTile,
}

impl SortRank {
    /// Where `glyph` sorts in the palette. A glyph with a ball sorts among the balls, by its
    /// marking. A nest has a ball too, the kind that it releases, but sorts as a tile.
    fn of(glyph: &Glyph) -> SortRank {
        if let Some(ball) = &glyph.ball
            && glyph.tile != Tile::Nest
        {
            let marking = ball.look.marking as u8;
            return SortRank::Ball { marking };
        }
        match glyph.tile {
            Tile::Wall => SortRank::Wall,
            Tile::Floor if glyph.cache.is_some() => SortRank::Cache,
            Tile::Floor => SortRank::Floor,
            Tile::Void => SortRank::Void,
            Tile::Plain => SortRank::Plain,
            Tile::Ice => SortRank::Ice,
            Tile::Tar => SortRank::Tar,
            Tile::Crumble => SortRank::Crumble,
            Tile::Bumper => SortRank::Bumper,
            Tile::Gate(_) => SortRank::Gate,
            Tile::Conveyor(direction) => SortRank::Conveyor {
                direction: direction as u8,
            },
            Tile::Teleporter(pair) => SortRank::Teleporter { pair },
            Tile::Nest => SortRank::Nest,
            Tile::Portal | Tile::Door | Tile::Well => SortRank::ModeTile,
        }
    }
}
