//! The autopilot: a computer player that sends the same [`Control`] as a person, and sees no more
//! than a person could. It knows the rules, and nothing of any one level.

mod drive;
mod fight;
mod plan;
mod search;

use drive::follow;
use fight::Fighter;
use plan::Planner;
use rand::{RngExt, SeedableRng};

use super::terrain::Terrain;
use super::{GameRng, Minds, steer};
use crate::grid::{Cell, Vec2, ZERO, vec2};
use crate::sim::{BallId, Control, Event, Footing, Tick, World, seconds, ticks};
use crate::tuning::{BallSpec, Skill, Tile};

pub struct Autopilot {
    ball: BallId,
    skill: Skill,
    /// Its own, so that the enemies have the same luck against it as against a person.
    dice: GameRng,
    terrain: (u32, Terrain),
    planner: Planner,
    fighter: Fighter,
    /// Where painting is not the whole game, the brain that plays it instead, and its controls.
    stand_in: Option<(Minds, Vec<Control>)>,
    /// The cells to roll into, the next first, and the cell and tick at which they were planned.
    path: Vec<Cell>,
    planned: Option<(Cell, Tick)>,
    held: Control,
    tremor: Vec2,
    stunned_until: Tick,
}

impl Autopilot {
    /// Ticks between movements of its thumb.
    const BEAT: Tick = 4;
    /// Ticks after which a plan is made again, though the ball is on the same tile.
    const STALE: Tick = 40;

    pub fn new(
        world: &World,
        ball: BallId,
        stand_in: Option<&BallSpec>,
        skill: Skill,
        seed: u64,
    ) -> Autopilot {
        Autopilot {
            ball,
            skill,
            dice: GameRng::seed_from_u64(!seed ^ (ball as u64) << 32),
            terrain: (world.board.layout(), Terrain::new(&world.board)),
            planner: Planner::new(&world.board),
            fighter: Fighter::default(),
            stand_in: stand_in.map(|spec| {
                (
                    Minds::standing_in(
                        world,
                        ball,
                        spec,
                        GameRng::seed_from_u64(seed ^ ball as u64),
                    ),
                    Vec::new(),
                )
            }),
            path: Vec::new(),
            planned: None,
            held: Control::default(),
            tremor: ZERO,
            stunned_until: 0,
        }
    }

    /// Call once before each tick.
    pub fn control(&mut self, world: &World, minds: &Minds) -> Control {
        let ball = &world.balls[self.ball];
        let knocks = |event: &Event| {
            matches!(
                event,
                Event::Hit { .. } | Event::Knocked { .. } | Event::Bumped { .. }
            )
        };
        if world.events.iter().any(|event| {
            knocks(event) && event.force() > 0.25 && event.balls().any(|id| id == ball.id)
        }) {
            self.stunned_until = world.tick + ticks(self.skill.reaction);
        }
        if let Some((minds, controls)) = &mut self.stand_in {
            minds.think(world, controls);
            let control = Control {
                tend: None,
                ..controls[self.ball]
            };
            if world.tick.is_multiple_of(Self::BEAT) {
                self.tremble();
            }
            if world.tick >= self.stunned_until {
                self.held = Control {
                    stick: (control.stick * self.skill.pace.sqrt() + self.tremor)
                        .cap_magnitude(1.0),
                    ..control
                }
                .rounded();
                return self.held;
            }
        } else if !ball.on_board() {
            (self.held, self.planned) = (Control::default(), None);
        } else if world.tick.is_multiple_of(Self::BEAT) {
            self.fighter
                .watch(ball, world, minds, &self.skill, &mut self.dice);
            if world.tick >= self.stunned_until {
                self.held = self.decide(world);
                return self.held;
            }
        }
        Control {
            dash: false,
            ..self.held
        }
    }

    fn decide(&mut self, world: &World) -> Control {
        let (ball, board) = (&world.balls[self.ball], &world.board);
        if self.terrain.0 != board.layout() {
            (self.terrain, self.planner) =
                ((board.layout(), Terrain::new(board)), Planner::new(board));
        }
        let (terrain, here) = (&self.terrain.1, ball.cell());
        if self
            .planned
            .is_none_or(|(from, at)| from != here || world.tick - at >= Self::STALE)
        {
            self.path = self.planner.plan(ball, world, self.fighter.prey(world));
            self.planned = Some((here, world.tick));
        }

        let drop = |at: Cell| {
            board.is_open(at)
                || (board.spot(at).footing == Footing::Shaking && board.tile(here) != Tile::Crumble)
        };
        let safely = |control| steer::short_of(drop, ball, control, world);
        let fight = self
            .fighter
            .control(ball, world, terrain)
            .filter(|&control| safely(control) == control);
        let control = fight.unwrap_or_else(|| {
            let control = follow(&self.path, ball, world, terrain, self.skill.pace);
            if terrain.is_risky(ball) {
                safely(control)
            } else {
                control
            }
        });
        Control {
            stick: (control.stick + self.tremble()).cap_magnitude(1.0),
            ..control
        }
        .rounded()
    }

    /// A wander of the thumb that drifts back to rest.
    fn tremble(&mut self) -> Vec2 {
        /// Seconds for which a slip lasts.
        const LASTS: f32 = 0.25;
        let kept = 1.0 - seconds(Self::BEAT) / LASTS;
        let slip = vec2(
            self.dice.random_range(-1.0..1.0),
            self.dice.random_range(-1.0..1.0),
        );
        // Scaled so that the wander's standard deviation on each axis is `shake`.
        self.tremor =
            self.tremor * kept + slip * self.skill.shake * (3.0 * (1.0 - kept * kept)).sqrt();
        self.tremor
    }
}
