//! What lies on the board besides balls and tiles: shots, sites and loot.

use super::ink::SidePaints;
use super::labels::draw_chip;
use super::{Area, Camera, Ink, Painter};
use crate::grid::{Vec2, vec2};
use crate::level::{Level, Side};
use crate::mode::FIXTURE_LIMIT;
use crate::round::{Prop, SiteLook, View};
use crate::sim::{LootKind, Site};
use crate::tuning::Tile;

const GOLD: Ink = Ink::hex(0xffe45c);
const PINK: Ink = Ink::hex(0xff6ec7);
/// Seconds of travel that a shot's tail covers.
const SHOT_TAIL_SECONDS: f32 = 0.05;
/// How fast loot bobs, in radians a second.
const BOB_RATE: f32 = 4.0;
/// The values from which a gem looks better, and looks best.
const GOOD_GEM_VALUE: f32 = 25.0;
const BEST_GEM_VALUE: f32 = 50.0;

/// Draws shots, sites and loot. `time` is a clock in seconds that makes the loot bob.
pub(super) fn draw(
    painter: &mut Painter,
    camera: &Camera,
    props: &[Prop],
    paints: SidePaints,
    time: f32,
) {
    let mut drawer = PropDrawer {
        painter,
        camera,
        paints,
        time,
    };
    for prop in props {
        drawer.draw(prop);
    }
}

/// Draws a level's caches and wells (areas that are claimed by painting them) in their unclaimed
/// state, for previews in the editor and the menus.
pub fn draw_sites(painter: &mut Painter, camera: &Camera, level: &Level) {
    /// No ball has spent any time in a site.
    const NO_PROGRESS: f32 = 0.0;
    /// The health that a well restores makes no difference to its look.
    const NO_MENDING: f32 = 0.0;
    let mut sites = Vec::new();
    // A level being edited may have any number of sites. Draw no more than a valid one can.
    for cache in level.caches.iter().take(FIXTURE_LIMIT) {
        let site = Site::cache(cache.tiles.clone(), cache.haul);
        sites.push(Prop::of_site(&site, NO_PROGRESS));
    }
    let wells = level.tiles.find(|&tile| tile == Tile::Well);
    for well in wells.take(FIXTURE_LIMIT) {
        let site = Site::well(well, level.well_ring(well).collect(), NO_MENDING);
        sites.push(Prop::of_site(&site, NO_PROGRESS));
    }
    // Sites do not move and these have no owner, so neither the time nor the paints are used.
    let time = 0.0;
    draw(painter, camera, &sites, SidePaints::all(Ink::WHITE), time);
}

/// The board positions of the exit portals.
fn exits(view: &View) -> impl Iterator<Item = Vec2> {
    view.props.iter().filter_map(|prop| match *prop {
        Prop::Site {
            look: SiteLook::Portal,
            pos,
            ..
        } => Some(pos),
        _ => None,
    })
}

/// The position of the exit portal nearest to the first player, if there is a player and a portal.
pub(super) fn nearest_exit(view: &View) -> Option<Vec2> {
    let from = view.players().next()?.pos;
    exits(view).min_by(|a, b| (a - from).norm().total_cmp(&(b - from).norm()))
}

/// Draws props. Its methods take positions and lengths on the board, in tiles.
struct PropDrawer<'a, 'p> {
    painter: &'a mut Painter<'p>,
    camera: &'a Camera,
    paints: SidePaints,
    time: f32,
}

impl PropDrawer<'_, '_> {
    /// Draws one prop: a shot, a site (a place to claim or to stay in) or a piece of loot. A haul
    /// is Raid's treasure, and is labelled with its value.
    fn draw(&mut self, prop: &Prop) {
        match *prop {
            Prop::Shot { pos, vel, side } => self.draw_shot(pos, vel, side),
            Prop::Site {
                look,
                pos,
                half_size,
                owner,
                figure,
                progress,
            } => match look {
                SiteLook::Frame => self.draw_claim_frame(pos, half_size, owner, figure),
                SiteLook::Portal => {
                    self.draw_progress_circle(pos, half_size.x, progress, Ink::GOOD)
                }
                SiteLook::VaultLock => self.draw_progress_circle(pos, half_size.x, progress, GOLD),
            },
            Prop::Loot { kind, pos, value } => match kind {
                LootKind::Gem => self.draw_gem(pos, value),
                LootKind::Haul => self.draw_pickup(pos, &format!("+{value:.1}")),
                LootKind::Key => self.draw_pickup(pos, "KEY"),
            },
        }
    }

    /// Draws a shot as a bright dot with a dark rim and a tail in its side's colour.
    fn draw_shot(&mut self, pos: Vec2, vel: Vec2, side: Side) {
        let zoom = self.camera.zoom;
        let head = self.camera.to_screen(pos);
        let tail = self.camera.to_screen(pos - vel * SHOT_TAIL_SECONDS);
        let paint = self.paints.of(side);
        self.painter.streak(tail, head, zoom * 0.22, paint);
        self.painter.disc(head, zoom * 0.13, Ink::PANEL);
        self.painter
            .disc(head, zoom * 0.1, paint.mix(Ink::WHITE, 0.55));
    }

    /// Outlines an area that is claimed by painting it, in its owner's colour. Its `value` (a
    /// cache's treasure or a well's population), if any, is written on the top edge, or in the
    /// middle once it has an owner.
    fn draw_claim_frame(&mut self, pos: Vec2, half_size: Vec2, owner: Option<Side>, value: f32) {
        /// Points to a tile at which a frame is too small to carry its figure.
        const UNLABELLED_FRAME_ZOOM: f32 = 14.0;
        let zoom = self.camera.zoom;
        let size = 2.0 * half_size * zoom;
        let area = Area::around(self.camera.to_screen(pos), size.x, size.y);
        let ink = match owner {
            Some(side) => self.paints.of(side).mix(Ink::WHITE, 0.4),
            None => Ink::WHITE,
        };
        let corner_radius = zoom * 0.2;
        self.painter
            .outline(area, corner_radius, zoom * 0.19, Ink::PANEL);
        self.painter.outline(area, corner_radius, zoom * 0.1, ink);

        if value > 0.0 && zoom > UNLABELLED_FRAME_ZOOM {
            let at = if owner.is_some() {
                area.centre()
            } else {
                area.at(0.5, 0.0)
            };
            draw_chip(self.painter, at, &value.to_string(), Ink::TEXT, Ink::PANEL);
        }
    }

    /// Draws the circle that a ball must stay in to use a portal or open a lock. Its rim fills as
    /// `progress` goes from 0 to 1.
    fn draw_progress_circle(&mut self, pos: Vec2, radius: f32, progress: f32, ink: Ink) {
        let zoom = self.camera.zoom;
        let centre = self.camera.to_screen(pos);
        let radius = radius * zoom;
        self.painter.disc(centre, radius, ink.with_opacity(0.1));
        self.painter.ring(centre, radius, zoom * 0.06, ink);
        if progress > 0.0 {
            self.painter
                .arc(centre, radius, zoom * 0.2, progress, Ink::WHITE);
        }
    }

    /// Draws a key or treasure that is waiting to be picked up, as a glowing label that bobs.
    fn draw_pickup(&mut self, pos: Vec2, label: &str) {
        let zoom = self.camera.zoom;
        let bob_in_points = 3.0 * (self.time * BOB_RATE).sin();
        let centre = self.camera.to_screen(pos) - vec2(0.0, bob_in_points);
        self.painter
            .glow(centre, zoom * 0.5, zoom * 0.3, Ink::WHITE.with_opacity(0.5));
        draw_chip(self.painter, centre, label, GOLD, Ink::PANEL);
    }

    /// Draws a gem that bobs above its shadow. Its `value` sets its size and colour.
    fn draw_gem(&mut self, pos: Vec2, value: f32) {
        let look = GemLook::of(value);
        let size = look.size * self.camera.zoom;
        let ground = self.camera.to_screen(pos);
        // Its position sets its phase, so that gems do not bob in step.
        let height_in_tiles = 0.12 + 0.06 * (self.time * BOB_RATE + pos.x).sin();
        let centre = ground - vec2(0.0, height_in_tiles * self.camera.zoom);
        let shadow = ground + vec2(0.0, size * 0.3);
        let top_facet = centre - vec2(0.0, size * 0.2);

        let painter = &mut *self.painter;
        painter.glow(shadow, size * 0.6, size * 0.3, Ink::BLACK.with_opacity(0.6));
        // From the back: a dark outline, the shaded body, and the facet that catches the light.
        painter.diamond(centre, size + 5.0, size * 0.2, Ink::PANEL);
        painter.diamond(centre, size, size * 0.12, look.ink.mix(Ink::PANEL, 0.25));
        painter.diamond(top_facet, size * 0.62, size * 0.08, look.ink);
    }
}

struct GemLook {
    /// In tiles.
    size: f32,
    ink: Ink,
}

impl GemLook {
    /// The look of a gem worth `value`. A more valuable gem is bigger, as well as another colour.
    fn of(value: f32) -> GemLook {
        match value {
            ..GOOD_GEM_VALUE => GemLook {
                size: 0.36,
                ink: Ink::WHITE,
            },
            ..BEST_GEM_VALUE => GemLook {
                size: 0.48,
                ink: GOLD,
            },
            _ => GemLook {
                size: 0.62,
                ink: PINK,
            },
        }
    }
}
