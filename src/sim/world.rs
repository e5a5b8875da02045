//! The world's state, and the order of one tick.

use std::collections::VecDeque;
use std::hash::Hasher;
use std::sync::Arc;

use super::physics::TOP_SPEED;
use super::{
    Ball, BallId, Board, Control, DT, Event, Loot, Needs, Physics, Shot, Strike, Surface, Tick,
    Zone, ticks,
};
use crate::grid::{Cell, Vec2, ZERO};
use crate::level::{Level, Nest, PaintRule, Side};
use crate::tuning::{BallSpec, Difficulty, DifficultyScale, NeedRules, Rules, Tile, Tuning};

/// Changes to tiles that are due at a later tick, the soonest first.
pub(super) type Due<T> = VecDeque<(Tick, T)>;

pub struct World {
    /// Ticks that have passed.
    pub tick: Tick,
    pub board: Board,
    /// Every ball there has been, by its id.
    pub balls: Vec<Ball>,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// When an enemy first touched a player.
    pub first_contact: Option<Tick>,
    pub rules: Rules,
    pub life: NeedRules,
    pub paint: PaintRule,
    /// What the difficulty does to each enemy as it is put on the board.
    pub temper: DifficultyScale,
    /// How many times another's size a ball must be to swallow it, where that can happen.
    pub swallow_ratio: Option<f32>,
    pub loot: Vec<Loot>,
    pub shots: Vec<Shot>,
    pub zones: Vec<Zone>,
    /// The tiles and degrees that enemies see, where they do not simply know.
    pub wild_sight: Option<[f32; 2]>,
    /// The balls that belong to a side, on the board or not.
    pub painters: Vec<BallId>,
    pub(super) physics: Physics,
    pub(super) nests: Vec<Nest>,
    /// Closed gates, the next to open last.
    pub(super) gates: Vec<(u16, Cell)>,
    pub(super) unpainting: Due<(Cell, BallId)>,
    pub(super) crumbling: Due<Cell>,
    pub(super) regrowing: Due<Cell>,
    has_bumpers: bool,
    /// Events before this index belong to the last tick; later ones came between ticks.
    reported: usize,
}

impl World {
    /// The level's board, with no ball on it yet.
    pub fn new(level: &Level, tuning: &Tuning) -> World {
        let gate = |(at, tile): (Cell, &Tile)| {
            if let Tile::Gate(share) = *tile {
                Some((share, at))
            } else {
                None
            }
        };
        let mut gates: Vec<_> = level.tiles.iter().filter_map(gate).collect();
        gates.sort_unstable_by(|a, b| b.cmp(a));
        World {
            tick: 0,
            board: Board::new(level.tiles.clone(), level.teleporters.clone()),
            balls: Vec::new(),
            events: Vec::new(),
            first_contact: None,
            rules: tuning.rules,
            life: tuning.life,
            paint: level.paint,
            temper: tuning.tempers[Difficulty::Normal as usize],
            swallow_ratio: None,
            loot: Vec::new(),
            shots: Vec::new(),
            zones: Vec::new(),
            wild_sight: None,
            painters: Vec::new(),
            physics: Physics::new(&level.tiles),
            nests: level.nests.clone(),
            gates,
            unpainting: Due::new(),
            crumbling: Due::new(),
            regrowing: Due::new(),
            has_bumpers: level.tiles.values().contains(&Tile::Bumper),
            reported: 0,
        }
    }

    /// Puts a new ball on the board, at rest.
    pub fn spawn(&mut self, spec: Arc<BallSpec>, side: Side, pos: Vec2) -> BallId {
        let id = self.balls.len();
        let mut ball = Ball::new(id, spec, side, pos, self.tick);
        if !ball.spec.is_player() {
            self.temper.apply(&mut ball.stats);
        }
        if let Some([sight, view]) = self
            .wild_sight
            .filter(|_| side == Side::Wild && ball.stats.sight == 0.0)
        {
            (ball.stats.sight, ball.stats.view, ball.stats.memory) =
                (sight, view, ball.stats.memory.max(1.5));
        }
        ball.needs = (ball.stats.needs > 0.0).then(|| Needs::at_birth(&self.life));
        ball.body = Some(self.physics.add(id, pos, &ball.stats));
        self.painters.extend(ball.paints().then_some(id));
        self.balls.push(ball);
        self.enter(id, Cell::at(pos));
        id
    }

    /// Puts a lost ball back, mended and shielded.
    pub fn respawn(&mut self, id: BallId, at: Cell) {
        let lost = &self.balls[id];
        let (stats, home) = (lost.stats, lost.home);
        let mut ball = Ball::new(id, lost.spec.clone(), lost.side, at.centre(), self.tick);
        ball.stats = stats;
        let body = self.physics.add(id, ball.pos, &ball.stats);
        self.physics.set_ghostly(body, true);
        (ball.body, ball.home, ball.shielded_until) = (
            Some(body),
            home,
            self.tick + ticks(self.rules.shield).max(2),
        );
        // Coming back does not count as entering, which would spoil a finished puzzle tile.
        ball.held[0] = Some(at);
        self.events.push(Event::Returned {
            ball: id,
            pos: ball.pos,
        });
        self.balls[id] = ball;
    }

    /// Runs one tick. `controls` is indexed by ball; a ball beyond its end does nothing.
    pub fn step(&mut self, controls: &[Control]) {
        self.events.drain(..self.reported);
        self.tick += 1;
        let control = |id: BallId| controls.get(id).copied().unwrap_or_default();
        let count = self.balls.len();
        (0..count).for_each(|id| self.drive(id, control(id)));
        self.physics.step();
        let jolted: Vec<BallId> = (0..count).filter(|&id| self.follow(id)).collect();
        jolted.into_iter().for_each(|id| self.collide(id, &control));
        for id in 0..count {
            self.roll_over_tiles(id);
            self.live(id, control(id).tend);
        }
        self.fly_shots();
        self.pick_up();
        self.work_zones();
        self.age_tiles();
        self.hatch();
        self.close_tick();
    }

    /// Counts the events so far as part of the tick just run. A mode calls this after its own changes.
    pub fn close_tick(&mut self) {
        self.reported = self.events.len();
    }

    /// Turns a ball's control, and the ground under it, into this tick's impulse.
    fn drive(&mut self, id: BallId, mut control: Control) {
        let ball = &mut self.balls[id];
        let Some(body) = ball.body else { return };
        control.brake = control.brake.clamp(0.0, 1.0);
        if control.stick.norm_squared() > 1.0 {
            control.stick.normalize_mut();
        }
        ball.stick = control.stick;
        if ball.shielded_until == self.tick {
            self.physics.set_ghostly(body, false);
        }
        if ball.stats.sight > 0.0
            || control.aim != ZERO
            || ball.paints()
            || control.abilities != [false; 2]
        {
            self.face(id, control.aim);
            self.use_abilities(id, &control);
        }
        let ball = &self.balls[id];
        let burst = if control.dash || ball.strike != Strike::Ready {
            self.strike(id, control.dash)
        } else {
            ZERO
        };

        let ball = &mut self.balls[id];
        let surface = Surface::of(self.board.tile(ball.cell()), &self.rules);
        // Rapier applies the ball's own damping; this is whatever the ground and the brake add.
        let damping =
            (surface.damping(&ball.stats, control.brake) - ball.stats.damping).min(1.0 / DT);
        ball.pushed = (surface.drive(&ball.stats, &control) - ball.vel * damping) * DT + burst;
        if self.tick < ball.anchored_until {
            ball.pushed = -ball.vel;
        }
        ball.approach = ball.vel + ball.pushed;
        self.physics.push(body, ball.pushed);
    }

    /// Reads a ball back from the physics, and says whether its contacts are worth a look.
    fn follow(&mut self, id: BallId) -> bool {
        /// Tiles a second. Between enemies, a smaller jolt than this is not worth a sound.
        const JOLT: f32 = 2.0;
        let ball = &mut self.balls[id];
        let Some(body) = ball.body else { return false };
        ball.was = ball.pos;
        (ball.pos, ball.vel) = self.physics.state(body);
        let jolt = ball.vel * (1.0 + ball.stats.damping * DT) - ball.approach;
        ball.paints() || ball.needs.is_some() || jolt.norm_squared() > JOLT * JOLT || {
            // A bumper kicks however gently it is touched.
            self.has_bumpers && jolt.norm_squared() > 1e-4
        }
    }

    /// Moves a ball in no time, and stops it.
    pub fn place(&mut self, id: BallId, pos: Vec2) {
        let ball = &mut self.balls[id];
        let Some(body) = ball.body else { return };
        (ball.pos, ball.was) = (pos, pos);
        self.physics.place(body, pos);
        self.knock(id, -self.balls[id].vel);
    }

    /// Changes a ball's velocity at once, by an impulse.
    pub fn knock(&mut self, id: BallId, change: Vec2) {
        let ball = &mut self.balls[id];
        if let Some(body) = ball.body {
            let vel = (ball.vel + change).cap_magnitude(TOP_SPEED);
            self.physics
                .push(body, vel - std::mem::replace(&mut ball.vel, vel));
        }
    }

    /// Takes a ball off the board.
    pub(super) fn remove(&mut self, id: BallId, why: Event) {
        if let Some(body) = self.balls[id].body.take() {
            self.physics.remove(body);
            if why.loses().is_some() {
                self.drop_carried(id);
            }
            self.events.push(why);
        }
    }

    /// Takes a ball off the board unharmed, with all that it carries.
    pub fn withdraw(&mut self, id: BallId) {
        self.remove(
            id,
            Event::Left {
                ball: id,
                pos: self.balls[id].pos,
            },
        );
    }

    /// Reports an event, and makes the change to the board that it describes.
    pub(super) fn emit(&mut self, event: Event) {
        self.board.apply(&event);
        self.events.push(event);
    }

    pub fn on_board(&self) -> impl Iterator<Item = &Ball> {
        self.balls.iter().filter(|ball| ball.on_board())
    }

    /// The nearest other ball of any side, if one is within `reach`.
    pub fn neighbour(&self, ball: &Ball, reach: f32) -> Option<&Ball> {
        let distance = |other: &&Ball| (other.pos - ball.pos).norm();
        let others = self
            .painters
            .iter()
            .map(|&id| &self.balls[id])
            .filter(|other| other.id != ball.id && other.on_board());
        others
            .filter(|other| distance(other) < reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// A digest of the balls and the paint, equal on every platform for equal runs.
    pub fn hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.tick.to_le_bytes());
        for ball in self.on_board() {
            let floats = [ball.pos.x, ball.pos.y, ball.vel.x, ball.vel.y].map(f32::to_bits);
            let words = floats.into_iter().chain([ball.id as u32, ball.cracks()]);
            words.for_each(|word| hasher.write(&word.to_le_bytes()));
        }
        hasher.write(&self.board.digest().to_le_bytes());
        hasher.finish()
    }
}
