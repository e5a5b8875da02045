//! Playing to paint the whole board: follow a plan, and fight where that is safe.

use super::drive::follow;
use super::fight::Fighter;
use super::hand::{Hand, THUMB_TICKS};
use super::plan::Planner;
use crate::ai::drops::{Caution, stop_short};
use crate::ai::minds::Minds;
use crate::ai::terrain::Terrain;
use crate::grid::Cell;
use crate::sim::{Ball, Board, Control, Tick, World};

pub struct PaintStrategy {
    planner: Planner,
    fighter: Fighter,
    plan: Option<Plan>,
}

struct Plan {
    /// The cells to roll into, the next first.
    path: Vec<Cell>,
    from: Cell,
    made_at: Tick,
}

impl Plan {
    /// Whether to plan again: the ball has moved to another tile, or the plan is too old.
    fn is_stale(&self, ball: &Ball, now: Tick) -> bool {
        /// A third of a second.
        const LIFETIME_TICKS: Tick = 40;
        self.from != ball.cell() || now - self.made_at >= LIFETIME_TICKS
    }
}

impl PaintStrategy {
    pub fn new(board: &Board) -> PaintStrategy {
        PaintStrategy {
            planner: Planner::new(board),
            fighter: Fighter::default(),
            plan: None,
        }
    }

    /// The control for this tick, passed through `hand`, which adds human error. It decides afresh
    /// only every `THUMB_TICKS` ticks; in between, and while stunned, it repeats the last control.
    pub fn control(
        &mut self,
        ball: &Ball,
        world: &World,
        minds: &Minds,
        hand: &mut Hand,
    ) -> Control {
        if !ball.on_board() {
            self.plan = None;
            hand.let_go();
            return hand.hold();
        }
        if !world.now().is_multiple_of(THUMB_TICKS) {
            return hand.hold();
        }
        self.fighter
            .watch(ball, world, minds, &hand.skill, &mut hand.rng);
        if hand.is_stunned(world.now()) {
            return hand.hold();
        }
        let wanted = self.decide(ball, world, minds.terrain(), hand.skill.pace);
        hand.tremble();
        hand.send(wanted)
    }

    /// The ideal control, before human error: a ram or a dodge if one is called for and risks no
    /// fall, or else following the painting plan, which is remade when stale. `pace` is the share
    /// of the safe speed to go at.
    fn decide(&mut self, ball: &Ball, world: &World, terrain: &Terrain, pace: f32) -> Control {
        let plan = match &mut self.plan {
            Some(plan) if !plan.is_stale(ball, world.now()) => plan,
            outdated => outdated.insert(Plan {
                path: self.planner.plan(ball, world, self.fighter.prey(world)),
                from: ball.cell(),
                made_at: world.now(),
            }),
        };
        // `stop_short` returns a control unchanged only if it is safe.
        if let Some(fight) = self.fighter.control(ball, world, terrain)
            && stop_short(fight, ball, Caution::Bold, world) == fight
        {
            return fight;
        }
        let control = follow(&plan.path, ball, world, terrain, pace);
        if terrain.is_risky(ball) {
            stop_short(control, ball, Caution::Bold, world)
        } else {
            control
        }
    }
}
