//! The glyphs to draw with, each shown as what it becomes.

use crate::grid::{Grid, cell};
use crate::input::Command;
use crate::level::ParsedLevel;
use crate::render::{Area, BoardPicture, Camera, Ink, Sphere, TextStyle};
use crate::sim::Board;
use crate::tuning::{Glyph, Theme, Tile};
use crate::ui::Ui;

#[derive(Default)]
pub struct Palette {
    /// The tiles and theme that the swatches were made from.
    swatches: Option<(Vec<Tile>, Theme, BoardPicture)>,
    /// The first row shown.
    top: usize,
}

impl Palette {
    const COLUMNS: usize = 3;
    const SWATCH: f32 = 44.0;
    pub const WIDTH: f32 = Self::COLUMNS as f32 * Self::SWATCH + 20.0;

    /// Draws the palette, and if `active` lets the player change `chosen`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: Area,
        reading: &ParsedLevel,
        chosen: &mut char,
        active: bool,
    ) {
        let void = Glyph::of(Tile::Void);
        let mut glyphs: Vec<(char, &Glyph)> = reading
            .legend
            .iter()
            .map(|(key, glyph)| (*key, glyph))
            .collect();
        glyphs.push((' ', &void));
        glyphs.sort_by_key(|(_, glyph)| order(glyph));

        let mut index = glyphs
            .iter()
            .position(|(key, _)| key == chosen)
            .unwrap_or(0);
        if active {
            let wheel = if ui.hovers(area) {
                ui.input.pointer.wheel as i32
            } else {
                0
            };
            let steps =
                ui.input.taps(Command::NextGlyph) - ui.input.taps(Command::PreviousGlyph) - wheel;
            index = (index as i32 + steps).rem_euclid(glyphs.len() as i32) as usize;
        }
        ui.rect(area, 0.0, Ink::PANEL);
        ui.layer();
        area = area.inset(10.0, 4.0);
        let caption = area.cut_top(28.0);
        let rows = ((area.h / Self::SWATCH) as usize).max(1);
        self.top = self.top.clamp(
            (index / Self::COLUMNS + 1).saturating_sub(rows),
            index / Self::COLUMNS,
        );

        let (tiles, theme) = (
            glyphs
                .iter()
                .map(|(_, glyph)| glyph.tile)
                .collect::<Vec<_>>(),
            &reading.level.theme,
        );
        self.swatches
            .take_if(|(made_from, old_theme, _)| *made_from != tiles || old_theme != theme);
        let (.., picture) = self.swatches.get_or_insert_with(|| {
            // Every other tile is void, so that none shades its neighbour.
            let strip = Grid::from_fn(cell(2 * tiles.len() as i32, 1), |at| {
                if at.x % 2 == 0 {
                    tiles[at.x as usize / 2]
                } else {
                    Tile::Void
                }
            });
            (
                tiles,
                theme.clone(),
                BoardPicture::new(&Board::new(strip, Vec::new()), theme),
            )
        });
        let mut hovered = None;
        let mut places = Vec::new();
        for (number, (_, glyph)) in glyphs
            .iter()
            .enumerate()
            .skip(self.top * Self::COLUMNS)
            .take(rows * Self::COLUMNS)
        {
            let (column, row) = (
                (number % Self::COLUMNS) as f32,
                (number / Self::COLUMNS - self.top) as f32,
            );
            let slot = Area::new(
                area.x + column * Self::SWATCH,
                area.y + row * Self::SWATCH,
                Self::SWATCH,
                Self::SWATCH,
            );
            let swatch = slot.inset(3.0, 3.0);
            picture.draw(
                ui,
                swatch,
                &Camera {
                    frame: swatch,
                    centre: cell(2 * number as i32, 0).centre(),
                    zoom: swatch.w,
                },
                true,
            );
            if let Some(ball) = &glyph.ball {
                let radius = swatch.w
                    * if glyph.tile == Tile::Nest {
                        0.18
                    } else {
                        ball.stats.radius.min(0.46)
                    };
                Sphere::new(&ball.look, swatch.centre(), radius).draw(ui);
            }
            ui.outline(
                swatch.inset(3.0, 3.0),
                5.0,
                2.5,
                Ink::WHITE.faded(f32::from(glyph.cache > 0.0)),
            );
            hovered = hovered.or((active && ui.hovers(slot)).then_some(number));
            index = if active && ui.clicked(slot) {
                number
            } else {
                index
            };
            places.push((number, swatch));
        }

        ui.layer();
        for (number, swatch) in places {
            let tag = Area::around(swatch.at(0.84, 0.82), 15.0, 15.0);
            ui.outline(
                swatch.inset(-1.5, -1.5),
                7.0,
                3.0,
                Ink::ACCENT.faded(f32::from(number == index)),
            );
            ui.rect(tag, 4.0, Ink::PANEL.faded(0.92));
            ui.text(
                &glyphs[number].0.to_string().replace(' ', "_"),
                tag.centre(),
                TextStyle::bold(13.0, Ink::TEXT).centred(),
            );
        }
        ui.text_within(
            &glyphs[hovered.unwrap_or(index)].1.name(),
            caption.at(0.02, 0.5),
            caption.w,
            TextStyle::bold(17.0, Ink::ACCENT),
        );
        *chosen = glyphs[index].0;
    }
}

/// The commonest first, and balls last.
fn order(glyph: &Glyph) -> (u8, u8) {
    match (glyph.tile, &glyph.ball) {
        (Tile::Nest, _) => (11, 0),
        (_, Some(ball)) => (12, ball.look.marking as u8),
        (Tile::Floor, _) if glyph.cache > 0.0 => (13, 0),
        (Tile::Portal | Tile::Door | Tile::Well, _) => (14, 0),
        (Tile::Wall, _) => (0, 0),
        (Tile::Floor, _) => (1, 0),
        (Tile::Void, _) => (2, 0),
        (Tile::Plain, _) => (3, 0),
        (Tile::Ice, _) => (4, 0),
        (Tile::Tar, _) => (5, 0),
        (Tile::Crumble, _) => (6, 0),
        (Tile::Bumper, _) => (7, 0),
        (Tile::Gate(_), _) => (8, 0),
        (Tile::Conveyor(direction), _) => (9, direction as u8),
        (Tile::Teleporter(pair), _) => (10, pair),
    }
}
