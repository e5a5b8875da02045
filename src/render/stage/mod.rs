//! A game in motion: the board, the balls, the camera, and the effects that events set off.

mod actor;
mod drawing;
mod last_tiles;
mod reactions;

use std::collections::BTreeMap;

use super::effects::{Burst, Effects};
use super::{Area, BoardPicture, Camera, Ink};
use crate::grid::{Vec2, ZERO};
use crate::level::Side;
use crate::mode::Outcome;
use crate::round::{BallView, View};
use crate::sim::{BallId, Board};
use crate::tuning::Theme;
use actor::{Actor, FallingBall};
use last_tiles::LastTiles;

/// Seconds by which the camera leads a player, to show more of where the ball is going.
const CAMERA_LEAD: f32 = 0.3;
/// The rate at which trauma wears off, per second.
const TRAUMA_DECAY: f32 = 2.5;
/// Tiles by which full trauma shakes the camera.
const MAX_SHAKE: f32 = 0.22;

/// Seconds after a win for which confetti is thrown.
const CONFETTI_SECONDS: f32 = 1.2;
const VOLLEYS_PER_SECOND: f32 = 12.0;
/// How far from the middle a volley bursts, as a share of the frame's size.
const CONFETTI_SPREAD: f32 = 0.3;
/// Volleys take these in turn.
const CONFETTI_INKS: [Ink; 4] = [Ink::VELOCITY, Ink::INTENT, Ink::WHITE, Ink::GOOD];

pub struct Stage {
    pub camera: Camera,
    /// From 0 to 1: how much shaking the player wants.
    pub shake_strength: f32,
    /// From 0 to 1: how much flashing the player wants.
    pub flash_strength: f32,
    board_picture: BoardPicture,
    effects: Effects,
    actors: BTreeMap<BallId, Actor>,
    falling: Vec<FallingBall>,
    /// The best run's ball, if it is being raced.
    ghost: Option<Actor>,
    last_tiles: LastTiles,
    is_first_frame: bool,
    /// From 0 to 1: how hard a player has lately been knocked. The shake is its square, so that
    /// small knocks barely show.
    trauma: f32,
    /// In tiles.
    shake_offset: Vec2,
    seconds_since_win: f32,
}

impl Stage {
    pub fn new(board: &Board, theme: &Theme) -> Stage {
        Stage {
            camera: Camera {
                frame: Area::default(),
                centre: ZERO,
                zoom: 1.0,
            },
            shake_strength: 1.0,
            flash_strength: 1.0,
            board_picture: BoardPicture::new(board, theme),
            effects: Effects::new(),
            actors: BTreeMap::new(),
            falling: Vec::new(),
            ghost: None,
            last_tiles: LastTiles::default(),
            is_first_frame: true,
            trauma: 0.0,
            shake_offset: ZERO,
            seconds_since_win: 0.0,
        }
    }

    /// The colour that `side` paints in.
    pub fn paint_of(&self, side: Side) -> Ink {
        self.board_picture.paints.of(side)
    }

    /// Whether the camera shows only part of the board, and so has to scroll.
    pub fn scrolls(&self, board: &Board) -> bool {
        /// A zoom within this factor of the one that fits the board counts as showing all of it.
        const FITTED_ZOOM_TOLERANCE: f32 = 1.01;
        let whole = Camera::fitting(board.tiles().size(), self.camera.frame);
        self.camera.zoom > whole.zoom * FITTED_ZOOM_TOLERANCE
    }

    /// The camera, moved by the current screen shake.
    pub fn shaken_camera(&self) -> Camera {
        Camera {
            centre: self.camera.centre + self.shake_offset,
            ..self.camera
        }
    }

    /// Moves the ghost, a see-through replay of the best run, to `ball`. `None` removes it.
    pub fn set_ghost(&mut self, ball: Option<&BallView>) {
        let Some(ball) = ball else {
            self.ghost = None;
            return;
        };
        match &mut self.ghost {
            Some(ghost) => ghost.roll_to(ball),
            None => self.ghost = Some(Actor::new(ball)),
        }
    }

    /// Resets everything but the camera to show `board`, after a jump in time such as a seek in a
    /// replay. The shake and flash strengths go back to their defaults too.
    pub fn cut_to(&mut self, board: &Board) {
        *self = Stage {
            camera: self.camera,
            ..Stage::new(board, &self.board_picture.theme)
        };
    }

    /// Moves everything on by `dt` seconds of the game's time, with the board framed in `frame`.
    pub fn advance(&mut self, board: &Board, view: &View, frame: Area, dt: f32) {
        self.advance_actors(view, dt);
        self.advance_falling(dt);
        self.follow_players(board, view, frame, dt);
        // The shake picks a new random offset each time, which would make a paused picture jitter.
        if dt > 0.0 {
            self.advance_shake(dt);
        }
        self.last_tiles.advance(board, view, dt);
        self.celebrate(view, dt);
        self.effects.advance(dt);
        self.advance_board_picture(view, dt);
        self.is_first_frame = false;
    }

    /// Keeps one actor (a ball's animation state) for each ball in `view`, adding and removing them
    /// as needed, and animates each by `dt` seconds.
    fn advance_actors(&mut self, view: &View, dt: f32) {
        // A new ball grows from nothing, except on the first frame or while time stands still.
        let new_actor = if !self.is_first_frame && dt > 0.0 {
            Actor::arriving
        } else {
            Actor::new
        };
        self.actors.retain(|id, _| view.ball(*id).is_some());
        for ball in &view.balls {
            let actor = self
                .actors
                .entry(ball.id)
                .or_insert_with(|| new_actor(ball));
            actor.roll_to(ball);
            actor.advance(dt);
        }
    }

    fn advance_falling(&mut self, dt: f32) {
        for falling in &mut self.falling {
            falling.advance(dt);
        }
        self.falling.retain(|falling| !falling.is_gone());
    }

    /// Moves the camera towards a view of where the players are heading. With no player on the
    /// board it stays put, unless its area of the screen (`frame`) has changed.
    fn follow_players(&mut self, board: &Board, view: &View, frame: Area, dt: f32) {
        let points: Vec<Vec2> = view
            .players()
            .map(|ball| ball.pos + ball.vel * CAMERA_LEAD)
            .collect();
        if !points.is_empty() || self.camera.frame != frame {
            let wanted = Camera::following(board.tiles().size(), frame, &points);
            self.camera.approach(wanted, dt);
        }
    }

    /// Lets the trauma (how hard a player was lately knocked, from 0 to 1) wear off, and picks a
    /// new random camera offset. That goes by the trauma squared, so that small knocks barely show.
    fn advance_shake(&mut self, dt: f32) {
        self.trauma = (self.trauma - dt * TRAUMA_DECAY).max(0.0);
        let direction = self.effects.random_direction();
        self.shake_offset = direction * self.trauma * self.trauma * MAX_SHAKE * self.shake_strength;
    }

    /// Throws volleys of confetti at a steady rate for a moment after a win, each in the next
    /// colour.
    fn celebrate(&mut self, view: &View, dt: f32) {
        if view.status.outcome != Outcome::Won {
            self.seconds_since_win = 0.0;
            return;
        }
        let seconds_before = self.seconds_since_win;
        self.seconds_since_win += dt;
        let volleys_before = seconds_before * VOLLEYS_PER_SECOND;
        let volleys_now = self.seconds_since_win * VOLLEYS_PER_SECOND;
        // A volley is due each time that the running count passes a whole number, starting with 0.
        let is_volley_due = volleys_before.ceil() < volleys_now.ceil();
        if seconds_before < CONFETTI_SECONDS && is_volley_due {
            self.throw_confetti(CONFETTI_INKS[volleys_before as usize % CONFETTI_INKS.len()]);
        }
    }

    /// Sets off one burst of confetti and a ripple, in a random direction from the middle of the
    /// view.
    fn throw_confetti(&mut self, ink: Ink) {
        let direction = self.effects.random_direction();
        let offset = direction.component_mul(&self.camera.frame.size()) * CONFETTI_SPREAD;
        let pos = self.camera.centre + offset / self.camera.zoom;
        self.effects.burst(pos, ink, Burst::CONFETTI);
        let (start_radius, end_radius) = (0.2, 2.2);
        self.effects.ripple(pos, start_radius, end_radius, ink);
    }

    /// Gives the board's picture the sides' colours, the glow of the last unpainted tiles and the
    /// flash setting, and then animates it by `dt` seconds.
    fn advance_board_picture(&mut self, view: &View, dt: f32) {
        let picture = &mut self.board_picture;
        for standing in &view.status.standings {
            picture.paints.set(standing.side, standing.colour.into());
        }
        picture.beacon = self.last_tiles.glow;
        picture.flash_strength = self.flash_strength;
        picture.advance(dt);
    }
}
