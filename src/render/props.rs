//! What lies on the board besides balls and tiles.

use super::{Area, Camera, Ink, Painter, TextStyle};
use crate::grid::{Vec2, unit, vec2};
use crate::level::{Level, Side};
use crate::round::{Prop, View};
use crate::sim::{LootKind, Role, Zone};
use crate::tuning::Tile;

/// `time` is in seconds, for whatever bobs or turns.
pub fn draw(painter: &mut Painter, camera: &Camera, things: &[Prop], paints: [Ink; 4], time: f32) {
    let paint = |side: Side| paints[usize::from(side.livery())];
    for thing in things {
        match *thing {
            Prop::Shot { pos, vel, side } => {
                painter.streak(
                    camera.to_screen(pos - vel * 0.05),
                    camera.to_screen(pos),
                    camera.zoom * 0.22,
                    paint(side),
                );
                painter.disc(camera.to_screen(pos), camera.zoom * 0.13, Ink::PANEL);
                painter.disc(
                    camera.to_screen(pos),
                    camera.zoom * 0.1,
                    paint(side).mix(Ink::WHITE, 0.55),
                );
            }
            Prop::Zone {
                role: Role::Patch,
                pos,
                half,
                owner,
                value,
                ..
            } => {
                let area = Area::around(
                    camera.to_screen(pos),
                    2.0 * half.x * camera.zoom,
                    2.0 * half.y * camera.zoom,
                );
                painter.outline(area, camera.zoom * 0.2, camera.zoom * 0.19, Ink::PANEL);
                painter.outline(
                    area,
                    camera.zoom * 0.2,
                    camera.zoom * 0.1,
                    owner.map_or(Ink::WHITE, |it| paint(it).mix(Ink::WHITE, 0.4)),
                );
                if value > 0.0 && camera.zoom > 14.0 {
                    chip(
                        painter,
                        if owner.is_some() {
                            area.centre()
                        } else {
                            area.at(0.5, 0.0)
                        },
                        &value.to_string(),
                        Ink::TEXT,
                        1.0,
                    );
                }
            }
            Prop::Zone {
                role,
                pos,
                half,
                share,
                ..
            } => {
                let (centre, radius) = (camera.to_screen(pos), half.x * camera.zoom);
                let ink = if role == Role::Exit {
                    Ink::GOOD
                } else {
                    Ink::hex(0xffe45c)
                };
                painter.disc(centre, radius, ink.faded(0.1));
                painter.ring(centre, radius, camera.zoom * 0.06, ink);
                painter.arc(
                    centre,
                    radius,
                    camera.zoom * 0.2,
                    share,
                    Ink::WHITE.faded(f32::from(share > 0.0)),
                );
            }
            Prop::Loot {
                sort: sort @ (LootKind::Haul | LootKind::Key),
                pos,
                value,
            } => {
                let centre = camera.to_screen(pos) - vec2(0.0, 3.0 * (time * 4.0).sin());
                painter.glow(
                    centre,
                    camera.zoom * 0.5,
                    camera.zoom * 0.3,
                    Ink::WHITE.faded(0.5),
                );
                chip(
                    painter,
                    centre,
                    &if sort == LootKind::Key {
                        "KEY".into()
                    } else {
                        format!("+{value:.1}")
                    },
                    Ink::hex(0xffe45c),
                    1.0,
                );
            }
            Prop::Loot {
                sort: LootKind::Gem,
                pos,
                value,
            } => {
                // A better gem is bigger, as well as another colour.
                let (size, ink) = match value {
                    ..25.0 => (0.36, Ink::hex(0xffffff)),
                    ..50.0 => (0.48, Ink::hex(0xffe45c)),
                    _ => (0.62, Ink::hex(0xff6ec7)),
                };
                let (ground, size, tilt) = (
                    camera.to_screen(pos),
                    size * camera.zoom,
                    unit(vec2(1.0, 1.0)),
                );
                let centre = ground
                    - vec2(
                        0.0,
                        (0.12 + 0.06 * (time * 4.0 + pos.x).sin()) * camera.zoom,
                    );
                painter.glow(
                    ground + vec2(0.0, size * 0.3),
                    size * 0.6,
                    size * 0.3,
                    Ink::BLACK.faded(0.6),
                );
                painter.slab(
                    Area::around(centre, size + 5.0, size + 5.0),
                    tilt,
                    size * 0.2,
                    Ink::PANEL,
                );
                painter.slab(
                    Area::around(centre, size, size),
                    tilt,
                    size * 0.12,
                    ink.mix(Ink::PANEL, 0.25),
                );
                painter.slab(
                    Area::around(centre - vec2(0.0, size * 0.2), size * 0.62, size * 0.62),
                    tilt,
                    size * 0.08,
                    ink,
                );
            }
        }
    }
}

fn chip(painter: &mut Painter, at: Vec2, text: &str, ink: Ink, opacity: f32) {
    let style = TextStyle::bold(14.0, ink).centred();
    let area = Area::around(at, painter.width(text, style) + 12.0, 18.0);
    painter.rect(area, 9.0, Ink::PANEL.faded(opacity));
    painter.text(text, at, style);
}

/// Over each ball: its health if cracks do not tell it, and if it is somebody, who, and what it is up to.
pub fn label(painter: &mut Painter, camera: &Camera, view: &View) {
    let shows_intent = view.props.iter().any(|thing| {
        matches!(
            thing,
            Prop::Zone {
                role: Role::Exit,
                ..
            }
        )
    });
    for ball in view
        .balls
        .iter()
        .filter(|ball| camera.frame.contains(camera.to_screen(ball.pos)))
        .collect::<Vec<_>>()
    {
        let mut at = camera.to_screen(ball.pos) - vec2(0.0, ball.radius * camera.zoom * 1.3 + 6.0);
        if let Some(health) = ball.health.filter(|&health| health < 1.0) {
            let bar = Area::around(at, 36.0, 5.0);
            painter.rect(bar.inset(-1.5, -1.5), 4.0, Ink::PANEL);
            painter.rect(
                Area {
                    w: bar.w * health,
                    ..bar
                },
                2.5,
                Ink::BAD.mix(Ink::GOOD, health),
            );
            at.y -= 7.0;
        }
        if !ball.look.name.is_empty() {
            let state = (shows_intent && ball.seat.is_none())
                .then(|| format!(" · {} · {:.1}", in_words(&ball.doing), ball.haul));
            let text = format!(
                "{}{}{}",
                ball.look.name,
                state.unwrap_or_default(),
                if ball.has_key { " · KEY" } else { "" }
            );
            let ink = Ink::from(ball.look.colour).mix(Ink::WHITE, 0.45);
            chip(
                painter,
                at - vec2(0.0, 7.0),
                &text,
                ink,
                if ball.seat.is_some() { 1.0 } else { 0.97 },
            );
        }
    }
}

fn in_words(doing: &str) -> &'static str {
    match doing {
        "fight" => "fighting",
        "back_off" => "backing off",
        "flee" => "fleeing",
        "exit" => "leaving",
        "unlock" => "opening the vault",
        "claim" | "collect" => "looting",
        _ => "roaming",
    }
}

/// The nearest way out, for the first player.
pub fn nearest_exit(view: &View) -> Option<Vec2> {
    let from = view.players().next()?.pos;
    let exits = view.props.iter().filter_map(|thing| {
        if let Prop::Zone {
            role: Role::Exit,
            pos,
            ..
        } = thing
        {
            Some(*pos)
        } else {
            None
        }
    });
    exits.min_by(|a, b| (a - from).norm().total_cmp(&(b - from).norm()))
}

/// A level's caches and wells as they are before a game, for the editor and the menus.
pub fn draw_sites(painter: &mut Painter, camera: &Camera, level: &Level) {
    let caches = level
        .caches
        .iter()
        .take(200)
        .map(|cache| Zone::patch(cache.tiles.clone(), cache.haul));
    let wells = level
        .tiles
        .find(|&tile| tile == Tile::Well)
        .take(if level.mode.has_sides() { 200 } else { 0 });
    let zones = caches.chain(wells.map(|well| Zone::patch(level.ring(well).collect(), 0.0)));
    draw(
        painter,
        camera,
        &zones.map(|zone| Prop::of(&zone, 0.0)).collect::<Vec<_>>(),
        [Ink::WHITE; 4],
        0.0,
    );
}
