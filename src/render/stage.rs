//! A game in motion: the board, the balls, and the flourish that each event gets.

use std::collections::BTreeMap;

use nalgebra::UnitQuaternion;

use super::balls::draw_marks;
use super::effects::{Bit, Burst, Effects};
use super::{Area, BoardPicture, Camera, Ink, Painter, Sphere, TextStyle, props};
use crate::grid::{Cell, Vec2, ZERO, unit, vec2};
use crate::level::{Paint, Side};
use crate::mode::Outcome;
use crate::round::{BallView, View};
use crate::sim::{BallId, Board, Event};
use crate::tuning::{Mechanism, Theme, Tile};

/// What the picture remembers of a ball from frame to frame.
#[derive(Clone)]
struct Actor {
    ball: BallView,
    spin: UnitQuaternion<f32>,
    /// From 1 down to 0: the flash of a hit, and the swelling of an arrival.
    flash: f32,
    arriving: f32,
}

pub struct Stage {
    pub camera: Camera,
    picture: BoardPicture,
    effects: Effects,
    actors: BTreeMap<BallId, Actor>,
    begun: bool,
    /// Balls on their way down, and for how many seconds.
    falling: Vec<(Actor, f32)>,
    /// From 0 to 1. The shake is its square, so that small knocks barely show.
    jolt: f32,
    shake: Vec2,
    /// Unfinished tiles, once few enough remain to point out.
    last_tiles: Vec<Cell>,
    counted: Option<usize>,
    /// Seconds since the level was won.
    won_for: f32,
    /// The best run's ball, if it is being raced.
    ghost: Option<Actor>,
    /// From 0 to 1: how much the player wants of each.
    pub shakes: f32,
    pub flashes: f32,
}

impl Stage {
    const FALL_SECONDS: f32 = 0.8;
    /// Seconds between the blinks of a ball that has just returned.
    const BLINK: f32 = 0.18;

    pub fn new(board: &Board, theme: &Theme) -> Stage {
        Stage {
            camera: Camera {
                frame: Area::default(),
                centre: ZERO,
                zoom: 1.0,
            },
            picture: BoardPicture::new(board, theme),
            effects: Effects::new(),
            actors: BTreeMap::new(),
            begun: false,
            falling: Vec::new(),
            jolt: 0.0,
            shake: ZERO,
            last_tiles: Vec::new(),
            counted: None,
            won_for: 0.0,
            ghost: None,
            shakes: 1.0,
            flashes: 1.0,
        }
    }

    pub fn paint(&self, side: Side) -> Ink {
        self.picture.paints[usize::from(side.livery())]
    }

    /// Starts the flourish for one event. `board` already shows its outcome.
    pub fn react(&mut self, event: &Event, board: &Board) {
        let drops = |count, speed| Burst {
            bit: Bit::Drop,
            count,
            speed,
            size: 0.085,
            life: 0.5,
        };
        let sparks = |count, speed| Burst {
            bit: Bit::Spark,
            count,
            speed,
            size: 0.07,
            life: 0.35,
        };
        let shards = |count, speed| Burst {
            bit: Bit::Shard,
            count,
            speed,
            size: 0.15,
            life: 0.8,
        };
        let actor = |id: &BallId| self.actors.get(id);
        let ink = |id| actor(id).map_or(Ink::WHITE, |actor| actor.ball.look.colour.into());
        let force = |id: &BallId| {
            if actor(id).is_some_and(|it| it.ball.seat.is_some()) {
                event.force()
            } else {
                0.0
            }
        };
        self.jolt = event.balls().map(|id| force(&id)).fold(self.jolt, f32::max);
        self.counted = self.counted.filter(|_| event.cell().is_none());
        if let Some(at) = event.cell() {
            self.picture.touch(board, at);
        }
        let (effects, hot) = (&mut self.effects, Ink::hex(0xfff2c0));
        match event {
            Event::Painted { cell, paint, .. } => {
                let side = if let Paint::Goal(side) = paint {
                    *side
                } else {
                    Side::Team(0)
                };
                effects.burst(
                    cell.centre(),
                    self.picture.paints[usize::from(side.livery())].mix(Ink::WHITE, 0.15),
                    drops(6, 5.0),
                );
            }
            Event::Unpainted { cell, .. } => effects.burst(cell.centre(), Ink::DIM, drops(5, 2.5)),
            Event::Crumbled { cell } => {
                effects.burst(cell.centre(), Ink::hex(0xa8866e), shards(5, 2.0))
            }
            Event::Opened { cell } => {
                effects.ripple(cell.centre(), [0.3, 1.8], Ink::WHITE);
                effects.burst(
                    cell.centre(),
                    self.picture.theme.paint.into(),
                    shards(8, 7.0),
                );
            }
            Event::Hit { pos, speed, .. } => {
                effects.burst(*pos, hot, sparks((speed * 2.0) as usize, speed.min(12.0)))
            }
            Event::Bounced { pos, speed, .. } => {
                effects.burst(*pos, hot, sparks(*speed as usize / 2, speed.min(8.0)))
            }
            Event::Bumped { cell, .. } => effects.ripple(cell.centre(), [0.4, 1.1], Ink::GOOD),
            Event::Teleported { from, to, .. } => {
                effects.ripple(*from, [1.2, 0.1], Ink::VELOCITY);
                effects.ripple(*to, [0.1, 1.2], Ink::VELOCITY);
            }
            Event::Dashed { ball, pos } => effects.ripple(*pos, [0.3, 0.9], ink(ball)),
            Event::Pulse { pos, radius, .. } => effects.ripple(*pos, [0.4, *radius], Ink::BAD),
            Event::Cracked { ball, pos, .. } => {
                effects.burst(*pos, ink(ball), shards(6, 7.0));
                self.actors
                    .entry(*ball)
                    .and_modify(|actor| actor.flash = 1.0);
            }
            Event::Broke { ball, pos } => {
                effects.ripple(*pos, [0.3, 2.0], Ink::WHITE);
                effects.burst(*pos, ink(ball), shards(24, 11.0));
                effects.burst(*pos, hot, sparks(16, 14.0));
            }
            Event::Swallowed { ball, pos, .. } => {
                effects.ripple(*pos, [2.2, 0.2], ink(ball));
                effects.burst(*pos, ink(ball), drops(26, 8.0));
            }
            Event::Used {
                ball,
                mechanism,
                pos,
                reach,
                ..
            } => match mechanism {
                Mechanism::Splash => effects.ripple(*pos, [0.3, *reach], ink(ball)),
                Mechanism::Mend => effects.ripple(*pos, [0.3, *reach], Ink::GOOD),
                _ => {}
            },
            Event::Landed { ball, pos } => effects.burst(*pos, ink(ball), drops(4, 3.0)),
            Event::Claimed { ball, pos, .. } => {
                effects.ripple(*pos, [0.5, 3.0], ink(ball));
                effects.burst(*pos, hot, sparks(20, 10.0));
            }
            Event::Left { pos, .. } => effects.ripple(*pos, [2.0, 0.1], Ink::GOOD),
            Event::Took { pos, .. } => effects.burst(*pos, hot, sparks(10, 7.0)),
            Event::Died { ball, pos } => effects.burst(*pos, ink(ball), drops(10, 2.5)),
            Event::Fell { ball, pos, vel } => {
                self.falling
                    .extend(self.actors.remove(ball).map(|mut actor| {
                        (actor.ball.pos, actor.ball.vel) = (*pos, *vel);
                        (actor, 0.0)
                    }))
            }
            Event::Born { pos, .. } => effects.ripple(*pos, [0.1, 0.9], Ink::INTENT),
            Event::Returned { pos, .. } => effects.ripple(*pos, [2.5, 0.4], Ink::WHITE),
            _ => {}
        }
    }

    /// Moves everything on by `dt` seconds of the game's time, with the board framed in `frame`.
    pub fn advance(&mut self, board: &Board, view: &View, frame: Area, dt: f32) {
        view.status
            .standings
            .iter()
            .for_each(|it| self.picture.paints[usize::from(it.side.livery())] = it.colour.into());
        // Balls that are there when the picture begins, or after a cut, have not just arrived.
        let arriving = f32::from(std::mem::replace(&mut self.begun, true) && dt > 0.0);
        self.actors.retain(|id, _| view.ball(*id).is_some());
        for ball in &view.balls {
            let new = || Actor {
                ball: ball.clone(),
                spin: Sphere::at_rest(),
                flash: 0.0,
                arriving,
            };
            let actor = self.actors.entry(ball.id).or_insert_with(new);
            actor.spin = Sphere::rolled(actor.spin, (ball.pos - actor.ball.pos) / ball.radius);
            (actor.flash, actor.arriving) = (
                (actor.flash - dt * 4.0).max(0.0),
                (actor.arriving - dt * 4.0).max(0.0),
            );
            actor.ball.clone_from(ball);
        }
        self.falling.retain_mut(|(actor, seconds)| {
            actor.ball.pos +=
                (actor.ball.vel * 0.5 * (-5.0 * *seconds).exp() + vec2(0.0, *seconds * 1.2)) * dt;
            actor.spin = Sphere::rolled(actor.spin, unit(actor.ball.vel) * 9.0 * dt);
            *seconds += dt;
            *seconds < Self::FALL_SECONDS
        });

        // The camera leads a little, to show more of where the ball is going.
        let players: Vec<Vec2> = view
            .players()
            .map(|ball| ball.pos + ball.vel * 0.3)
            .collect();
        if !players.is_empty() || self.camera.frame != frame {
            self.camera
                .approach(Camera::following(board.tiles().size(), frame, &players), dt);
        }
        if dt > 0.0 {
            self.jolt = (self.jolt - dt * 2.5).max(0.0);
            self.shake = self.effects.any_way() * self.jolt * self.jolt * 0.22 * self.shakes;
        }
        self.point_out_last_tiles(board, view, dt);
        self.celebrate(view, dt);
        self.effects.advance(dt);
        self.picture.flashes = self.flashes;
        self.picture.advance(dt);
    }

    /// Shows a ball that is not in the game.
    pub fn haunt(&mut self, ball: Option<&BallView>) {
        let before = self.ghost.take();
        self.ghost = ball.map(|ball| {
            let spin = before.map_or(Sphere::at_rest(), |it| {
                Sphere::rolled(it.spin, (ball.pos - it.ball.pos) / ball.radius)
            });
            Actor {
                ball: ball.clone(),
                spin,
                flash: 0.0,
                arriving: 0.0,
            }
        });
    }

    /// Shows the board afresh, after a jump in time.
    pub fn cut_to(&mut self, board: &Board) {
        *self = Stage {
            camera: self.camera,
            ..Stage::new(board, &self.picture.theme)
        };
    }

    fn point_out_last_tiles(&mut self, board: &Board, view: &View, dt: f32) {
        let left = board.paintable() - board.painted();
        let few = view.status.outcome == Outcome::Running
            && view.status.standings.is_empty()
            && left <= (board.paintable() / 8).clamp(2, 12);
        if self.counted.replace(left).is_none() || !few {
            self.last_tiles = if few {
                board.unpainted().collect()
            } else {
                Vec::new()
            };
        }
        self.picture.beacon =
            (self.picture.beacon + if few { dt } else { -dt } * 3.0).clamp(0.0, 1.0);
    }

    /// Throws confetti for a moment after a win.
    fn celebrate(&mut self, view: &View, dt: f32) {
        const VOLLEYS: f32 = 12.0;
        let before = self.won_for;
        self.won_for = if view.status.outcome == Outcome::Won {
            before + dt
        } else {
            0.0
        };
        if before < 1.2 && (before * VOLLEYS).ceil() < (self.won_for * VOLLEYS).ceil() {
            let pos = self.camera.centre
                + self
                    .effects
                    .any_way()
                    .component_mul(&self.camera.frame.size())
                    * 0.3
                    / self.camera.zoom;
            let ink = [Ink::VELOCITY, Ink::INTENT, Ink::WHITE, Ink::GOOD]
                [(before * VOLLEYS) as usize % 4];
            self.effects.burst(
                pos,
                ink,
                Burst {
                    bit: Bit::Shard,
                    count: 26,
                    speed: 13.0,
                    size: 0.16,
                    life: 1.5,
                },
            );
            self.effects.ripple(pos, [0.2, 2.2], ink);
        }
    }

    /// Whether the board is too large to be shown whole.
    pub fn scrolls(&self, board: &Board) -> bool {
        self.camera.zoom > Camera::fitting(board.tiles().size(), self.camera.frame).zoom * 1.01
    }

    /// The camera, with the shake in it.
    pub fn lens(&self) -> Camera {
        Camera {
            centre: self.camera.centre + self.shake,
            ..self.camera
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, board: &Board, view: &View) {
        let camera = self.lens();
        self.picture.draw(painter, painter.screen, &camera, true);
        Stage::label_gates(painter, &camera, board);
        painter.layer();

        let margin = -8.0 * camera.zoom;
        let near = painter.screen.inset(margin, margin);
        let visible = || {
            self.actors
                .values()
                .filter(|actor| near.contains(camera.to_screen(actor.ball.pos)))
        };
        props::draw(
            painter,
            &camera,
            &view.props,
            self.picture.paints,
            self.picture.time,
        );
        if let Some(ghost) = &self.ghost {
            Sphere {
                opacity: 0.22,
                ..self.sphere(ghost, &camera)
            }
            .draw(painter);
        }
        for (actor, seconds) in &self.falling {
            let left = 1.0 - seconds / Self::FALL_SECONDS;
            let sphere = self.sphere(actor, &camera);
            Sphere {
                radius: sphere.radius * (0.15 + 0.85 * left * left),
                opacity: left.min(0.5) * 2.0,
                ..sphere
            }
            .draw(painter);
        }
        visible().for_each(|actor| {
            draw_marks(painter, &camera, &actor.ball, self.paint(actor.ball.side))
        });
        visible().for_each(|actor| self.sphere(actor, &camera).draw_on_floor(painter));
        painter.layer();
        self.effects.draw(painter, &camera);
        props::label(painter, &camera, view);

        // An arrow at the edge points to each last tile that is out of sight, and to the way out.
        let (edge, exit) = (
            camera.frame.inset(16.0, 16.0),
            props::nearest_exit(view).map(|pos| (pos, Ink::GOOD, 28.0)),
        );
        for (pos, ink, size) in self
            .last_tiles
            .iter()
            .map(|at| (at.centre(), Ink::WHITE, 19.0))
            .chain(exit)
        {
            let place = camera.to_screen(pos);
            if !camera.frame.contains(place) {
                let (at, way) = (edge.clamp(place), unit(place - edge.clamp(place)));
                painter.arrow(at, way, size + 8.0, Ink::PANEL);
                painter.arrow(at, way, size, ink);
            }
        }
    }

    fn sphere<'a>(&self, actor: &'a Actor, camera: &Camera) -> Sphere<'a> {
        let ball = &actor.ball;
        let hidden = (ball.shield / Self::BLINK) as u32 % 2 == 1;
        let radius = ball.radius * camera.zoom * (1.0 - actor.arriving * actor.arriving);
        Sphere {
            spin: actor.spin,
            cracks: ball.cracks,
            flash: actor.flash * self.flashes,
            opacity: if hidden {
                0.6 - 0.45 * self.flashes
            } else {
                1.0
            },
            ..Sphere::new(&ball.look, camera.to_screen(ball.pos), radius.max(0.5))
        }
    }

    /// Writes on each gate the share of paint that opens it.
    pub fn label_gates(painter: &mut Painter, camera: &Camera, board: &Board) {
        /// Points to a tile below which the figures could not be read.
        const LEGIBLE: f32 = 20.0;
        for at in camera
            .cells_in(painter.screen, board.tiles().size())
            .take_while(|_| camera.zoom >= LEGIBLE)
        {
            if let Tile::Gate(share) = board.tile(at) {
                let style =
                    TextStyle::bold((camera.zoom * 0.18).round() * 2.0, Ink::TEXT).centred();
                painter.text(
                    &format!("{}%", share.div_ceil(100)),
                    camera.area_of(at).at(0.5, 0.4),
                    style,
                );
            }
        }
    }
}
