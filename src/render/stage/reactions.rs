//! The effects that each event gets.

use super::Stage;
use super::actor::FallingBall;
use crate::grid::{Cell, Vec2};
use crate::level::{Paint, Side};
use crate::render::Ink;
use crate::render::effects::Burst;
use crate::sim::{BallId, Board, Event};
use crate::tuning::Mechanism;

const SPARK_INK: Ink = Ink::hex(0xfff2c0);
const RUBBLE_INK: Ink = Ink::hex(0xa8866e);
const TELEPORT_INK: Ink = Ink::VELOCITY;
const BIRTH_INK: Ink = Ink::INTENT;

impl Stage {
    /// Responds to one event: shakes the camera if a player was knocked, redraws any tile that
    /// changed, and starts the effects. `board` is the board after the event.
    pub fn react(&mut self, event: &Event, board: &Board) {
        if event.felt_by().any(|id| self.is_player(id)) {
            self.trauma = self.trauma.max(event.force());
        }
        if let Some(cell) = event.cell() {
            self.last_tiles.note_tile_change();
            self.board_picture.update_tile(board, cell);
        }
        self.start_effects(event);
    }

    /// Starts the particles and ripples for `event`. A ripple's two numbers are its start and end
    /// radii, in tiles; a burst's are its particle count and speed.
    fn start_effects(&mut self, event: &Event) {
        match *event {
            Event::Painted { cell, paint, .. } => self.on_painted(cell, paint),
            Event::Unpainted { cell, .. } => self.on_unpainted(cell),
            Event::Crumbled { cell } => self.on_crumbled(cell),
            Event::Opened { cell } => self.on_opened(cell),
            Event::Bumped { cell, .. } => self.effects.ripple(cell.centre(), 0.4, 1.1, Ink::GOOD),
            Event::Hit { pos, speed, .. } => self.on_hit(pos, speed),
            Event::Bounced { pos, speed, .. } => self.on_bounced(pos, speed),
            Event::Teleported { from, to, .. } => self.on_teleported(from, to),
            Event::Dashed { ball, pos } => self.effects.ripple(pos, 0.3, 0.9, self.ink_of(ball)),
            Event::Pulse { pos, radius, .. } => self.effects.ripple(pos, 0.4, radius, Ink::BAD),
            Event::Used {
                ball,
                mechanism,
                pos,
                reach,
                ..
            } => self.on_used(ball, mechanism, pos, reach),
            Event::Landed { ball, pos } => self.splash(ball, pos, Burst::drops(4, 3.0)),
            Event::Cracked { ball, pos, .. } => self.on_cracked(ball, pos),
            Event::Broke { ball, pos } => self.on_broke(ball, pos),
            Event::Swallowed { ball, pos, .. } => self.on_swallowed(ball, pos),
            Event::Fell { ball, pos, vel } => self.on_fell(ball, pos, vel),
            Event::Died { ball, pos } => self.splash(ball, pos, Burst::drops(10, 2.5)),
            Event::Claimed { ball, pos, .. } => self.on_claimed(ball, pos),
            Event::Took { pos, .. } => self.effects.burst(pos, SPARK_INK, Burst::sparks(10, 7.0)),
            Event::Left { pos, .. } => self.effects.ripple(pos, 2.0, 0.1, Ink::GOOD),
            Event::Born { pos, .. } => self.effects.ripple(pos, 0.1, 0.9, BIRTH_INK),
            Event::Returned { pos, .. } => self.effects.ripple(pos, 2.5, 0.4, Ink::WHITE),
            // The tile, the ball or the site already shows these.
            Event::Flickered { .. }
            | Event::Crumbling { .. }
            | Event::Regrew { .. }
            | Event::WoundUp { .. }
            | Event::Knocked { .. }
            | Event::StayCompleted { .. } => {}
        }
    }

    fn is_player(&self, ball: BallId) -> bool {
        let actor = self.actors.get(&ball);
        // Only a player's ball has a seat: a place in the game.
        actor.is_some_and(|actor| actor.ball.is_player())
    }

    /// The colour of `ball`, or white if the stage does not know that ball.
    fn ink_of(&self, ball: BallId) -> Ink {
        let actor = self.actors.get(&ball);
        actor.map_or(Ink::WHITE, |actor| actor.ball.look.colour.into())
    }

    /// Throws a burst of particles in the colour of `ball`.
    fn splash(&mut self, ball: BallId, pos: Vec2, burst: Burst) {
        self.effects.burst(pos, self.ink_of(ball), burst);
    }

    /// Splashes drops of paint from a newly painted tile. Primer (the first of two coats) belongs
    /// to no side, so it takes the first team's colour.
    fn on_painted(&mut self, cell: Cell, paint: Paint) {
        let side = match paint {
            Paint::Finished(side) => side,
            Paint::Bare | Paint::Primed => Side::Team(0),
        };
        let ink = self.paint_of(side).mix(Ink::WHITE, 0.15);
        self.effects.burst(cell.centre(), ink, Burst::drops(6, 5.0));
    }

    /// Throws a few dull drops from a tile that has lost its paint.
    fn on_unpainted(&mut self, cell: Cell) {
        let drops = Burst::drops(5, 2.5);
        self.effects.burst(cell.centre(), Ink::DIM, drops);
    }

    /// Throws a little rubble from a tile that has crumbled away.
    fn on_crumbled(&mut self, cell: Cell) {
        let rubble = Burst::shards(5, 2.0);
        self.effects.burst(cell.centre(), RUBBLE_INK, rubble);
    }

    /// Marks the opening of a gate or a door with a growing ripple and shards in the paint colour.
    fn on_opened(&mut self, cell: Cell) {
        let pos = cell.centre();
        let ink = Ink::from(self.board_picture.theme.paint);
        self.effects.ripple(pos, 0.3, 1.8, Ink::WHITE);
        self.effects.burst(pos, ink, Burst::shards(8, 7.0));
    }

    /// Throws sparks where two balls met at `speed` tiles a second: two for each unit of speed.
    fn on_hit(&mut self, pos: Vec2, speed: f32) {
        const MAX_SPARK_SPEED: f32 = 12.0;
        let count = (speed * 2.0) as usize;
        let sparks = Burst::sparks(count, speed.min(MAX_SPARK_SPEED));
        self.effects.burst(pos, SPARK_INK, sparks);
    }

    /// Throws sparks where a ball hit a wall at `speed` tiles a second: one for every two units of
    /// speed, so a gentle touch has none.
    fn on_bounced(&mut self, pos: Vec2, speed: f32) {
        const MAX_SPARK_SPEED: f32 = 8.0;
        let count = speed as usize / 2;
        let sparks = Burst::sparks(count, speed.min(MAX_SPARK_SPEED));
        self.effects.burst(pos, SPARK_INK, sparks);
    }

    /// Shows a shrinking ripple where a ball left, and a growing one where it arrived.
    fn on_teleported(&mut self, from: Vec2, to: Vec2) {
        /// The ripples' radii, in tiles.
        const WIDE: f32 = 1.2;
        const NARROW: f32 = 0.1;
        self.effects.ripple(from, WIDE, NARROW, TELEPORT_INK);
        self.effects.ripple(to, NARROW, WIDE, TELEPORT_INK);
    }

    /// Shows the `reach` of an ability that `ball` has just used, as a ripple that grows to that
    /// radius.
    fn on_used(&mut self, ball: BallId, mechanism: Mechanism, pos: Vec2, reach: f32) {
        let ink = match mechanism {
            Mechanism::Splash => self.ink_of(ball),
            Mechanism::Mend => Ink::GOOD,
            // These already show: a dash in the ball's speed, a pulse by its own event, a shot as
            // it flies, and an anchor as a square round the ball.
            Mechanism::Dash | Mechanism::Pulse | Mechanism::Shot | Mechanism::Anchor => return,
        };
        self.effects.ripple(pos, 0.3, reach, ink);
    }

    /// Throws a few shards from a ball that has just been cracked, and makes it flash.
    fn on_cracked(&mut self, ball: BallId, pos: Vec2) {
        self.splash(ball, pos, Burst::shards(6, 7.0));
        if let Some(actor) = self.actors.get_mut(&ball) {
            actor.start_flash();
        }
    }

    /// Shows a ball shattering: a growing ripple, shards in its colour, and sparks.
    fn on_broke(&mut self, ball: BallId, pos: Vec2) {
        self.effects.ripple(pos, 0.3, 2.0, Ink::WHITE);
        self.splash(ball, pos, Burst::shards(24, 11.0));
        self.effects.burst(pos, SPARK_INK, Burst::sparks(16, 14.0));
    }

    /// Shows `ball` being swallowed: a shrinking ripple and a splash, both in its colour.
    fn on_swallowed(&mut self, ball: BallId, pos: Vec2) {
        self.effects.ripple(pos, 2.2, 0.2, self.ink_of(ball));
        self.splash(ball, pos, Burst::drops(26, 8.0));
    }

    /// Replaces a ball that has rolled off the board with an animation of it falling.
    fn on_fell(&mut self, ball: BallId, pos: Vec2, vel: Vec2) {
        if let Some(mut actor) = self.actors.remove(&ball) {
            actor.ball.pos = pos;
            actor.ball.vel = vel;
            self.falling.push(FallingBall::new(actor));
        }
    }

    /// Shows that `ball` has claimed a cache or a well by painting all its tiles: a growing ripple
    /// in the ball's colour, and sparks.
    fn on_claimed(&mut self, ball: BallId, pos: Vec2) {
        self.effects.ripple(pos, 0.5, 3.0, self.ink_of(ball));
        self.effects.burst(pos, SPARK_INK, Burst::sparks(20, 10.0));
    }
}
