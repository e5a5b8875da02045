//! Playing to paint the whole board: follow a plan, and fight where that is safe.

use super::driver::{Driver, Journey};
use super::errand::Errand;
use super::fight::Fighter;
use super::hand::{Hand, THUMB_TICKS};
use super::improviser::Improviser;
use super::plan::{Goal, Planner};
use super::rut::Rut;
use super::stall::{Retreat, Stall};
use super::wariness::Wariness;
use crate::ai::drops::{Caution, stop_short};
use crate::ai::minds::Minds;
use crate::ai::terrain::Terrain;
use crate::grid::Cell;
use crate::sim::{Ball, Control, Tick, World};

pub struct PaintStrategy {
    /// The share of the time for which it plays at random even while its plans go well.
    pub least_restlessness: f64,
    errand: Errand,
    planner: Planner,
    driver: Driver,
    fighter: Fighter,
    improviser: Improviser,
    wariness: Wariness,
    rut: Rut,
    stall: Stall,
    retreat: Option<Retreat>,
    /// `None` if the path is out of date wherever the ball is.
    planned: Option<Planned>,
    is_cut_off: bool,
}

/// Where and when the path was last brought up to date.
struct Planned {
    from: Cell,
    at: Tick,
}

impl Planned {
    /// Whether the path still holds: the ball is on the same tile, and the plan is not too old.
    fn holds(&self, ball: &Ball, now: Tick) -> bool {
        /// A third of a second.
        const LIFETIME_TICKS: Tick = 40;
        self.from == ball.cell() && now - self.at < LIFETIME_TICKS
    }
}

impl PaintStrategy {
    pub fn new(ball: &Ball, world: &World, errand: Errand) -> PaintStrategy {
        PaintStrategy {
            least_restlessness: 0.0,
            errand,
            planner: Planner::new(ball, world),
            driver: Driver::default(),
            fighter: Fighter::default(),
            improviser: Improviser::default(),
            wariness: Wariness::default(),
            rut: Rut::default(),
            stall: Stall::default(),
            retreat: None,
            planned: None,
            is_cut_off: false,
        }
    }

    /// Whether the last plan found no way to the errand or, without one, to anything to paint.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    pub fn has_improvised(&self) -> bool {
        self.improviser.has_improvised()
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
        self.planner.observe(world);
        self.stall.observe(ball, world);
        self.rut.observe(ball, world);
        self.wariness.observe(ball, world);
        if !ball.on_board() {
            self.planned = None;
            self.driver.abandon_stunt();
            self.stall.restart(ball, world.now());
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
        self.get_unstuck(ball, world, hand);
        let pace = self.wariness.pace(&hand.skill);
        let planned = self.decide(ball, world, minds.terrain(), pace);
        let wanted = self.improvise(ball, world, hand).unwrap_or(planned);
        hand.tremble();
        hand.send(wanted)
    }

    /// A control to try in place of the planned one, if it is in the mood for that.
    fn improvise(&mut self, ball: &Ball, world: &World, hand: &mut Hand) -> Option<Control> {
        let restlessness = if self.is_at_a_loss(ball, world) {
            1.0
        } else {
            self.least_restlessness
        };
        let next = self.planner.path().first().copied();
        self.improviser
            .reconsider(restlessness, next, ball, world.now(), &mut hand.rng);
        self.improviser.control(ball, world)
    }

    /// Whether its plans are doing so badly that anything else is worth a try.
    fn is_at_a_loss(&self, ball: &Ball, world: &World) -> bool {
        /// Seconds for which it waits to see whether a way opens.
        const WAIT_FOR_WAY: f32 = 1.0;
        let board = world.board();
        if self.errand != Errand::Paint || board.painted() == board.paintable() {
            return false;
        }
        if self.is_cut_off {
            // What is out of its reach may be in a teammate's, whose lives and paint it shares.
            let is_alone = world.painters().all(|painter| painter.id == ball.id);
            return is_alone && self.rut.seconds(world.now()) > WAIT_FOR_WAY;
        }
        // Plans are for rolling, and a ball with no thrust can only dash.
        ball.stats.thrust == 0.0
            || (self.rut.calls_for_change(world.now()) && !self.driver.has_stunt())
    }

    /// If the ball is getting nowhere, gives way to a teammate or looks for another way.
    fn get_unstuck(&mut self, ball: &Ball, world: &World, hand: &mut Hand) {
        let now = world.now();
        if let Some(retreat) = self.stall.give_way(ball, world, &mut hand.rng) {
            self.retreat = Some(retreat);
            self.driver.abandon_stunt();
            self.planner.forget_route();
            self.planned = None;
        } else if self
            .retreat
            .take_if(|retreat| now >= retreat.until)
            .is_some()
        {
            self.planner.forget_route();
            self.planned = None;
        } else if self.stall.is_blocked(ball, world) {
            self.stall.restart(ball, now);
            if !self.driver.has_stunt()
                && let Some(&next) = self.planner.path().first()
            {
                self.planner.avoid(next, now);
                self.driver.distrust_steady_rolling();
                self.planned = None;
            }
        }
    }

    /// The ideal control, before human error: a ram or a dodge if one is called for and risks no
    /// fall, or else following the painting plan, which is remade when stale. `pace` is the share
    /// of the safe speed to go at.
    fn decide(&mut self, ball: &Ball, world: &World, terrain: &Terrain, pace: f32) -> Control {
        let now = world.now();
        self.driver.review_stunt(ball, world);
        let is_current = self.planned.as_ref().is_some_and(|it| it.holds(ball, now));
        let needs_plan = !is_current && !self.driver.has_stunt();
        if needs_plan {
            self.plan(ball, world);
        }
        let journey = Journey {
            path: self.planner.path(),
            ball,
            world,
            terrain,
            pace,
        };
        if needs_plan && let Some(impassable) = self.driver.consider_stunt(&journey) {
            self.planner.avoid(impassable, now);
            self.planned = None;
            return Control::stop();
        }
        // `stop_short` returns a control unchanged only if it is safe.
        if !self.driver.is_charging()
            && let Some(fight) = self.fighter.control(ball, world, terrain)
            && stop_short(fight, ball, Caution::Bold, world) == fight
        {
            return fight;
        }
        self.driver.control(&journey)
    }

    /// Brings the path up to date. It leads to the first of these that can be reached: out of a
    /// teammate's way, the errand, an enemy worth chasing, and tiles to paint.
    fn plan(&mut self, ball: &Ball, world: &World) {
        self.planned = Some(Planned {
            from: ball.cell(),
            at: world.now(),
        });
        if self.planner.resume_route(ball, world) {
            return;
        }
        if let Some(retreat) = &self.retreat {
            self.planner.plan_away_from(retreat.from, ball, world);
            return;
        }
        if let Some(goal) = self.errand.goal(ball, world) {
            self.is_cut_off = !self.planner.plan_to(&goal, ball, world);
            if self.is_cut_off {
                self.planner.plan_to_paint(ball, world);
            }
            return;
        }
        if let Some(prey) = self.fighter.prey(world)
            && prey != ball.cell()
            && self
                .planner
                .plan_to(&Goal::Enter([prey].into()), ball, world)
        {
            return;
        }
        self.is_cut_off = !self.planner.plan_to_paint(ball, world);
    }
}
