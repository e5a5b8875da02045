//! Eating, breeding and dying.

use super::World;
use crate::level::Side;
use crate::sim::{BallId, Event, Need, Needs, ticks};

impl World {
    /// Runs one tick of a ball's needs (play, food and breeding), and kills it if one runs out or
    /// it is too old. It eats paint, so it tries to unpaint its tile only while the need that it is
    /// `tending` is food. A ball with no needs never ages, and always tries to unpaint.
    pub(super) fn age_and_unpaint(&mut self, id: BallId, tending: Option<Need>) {
        let ball = &mut self.balls[id.index()];
        if !ball.on_board() {
            return;
        }
        let Some(needs) = &mut ball.needs else {
            self.start_unpainting(id);
            return;
        };
        needs.pass_tick(tending, &self.need_rules);
        let is_too_old = self.tick - ball.born_at >= ticks(self.need_rules.lifespan);
        if needs.has_run_out() || is_too_old {
            let pos = ball.pos;
            self.remove(id, Event::Died { ball: id, pos });
        } else if tending == Some(Need::Food) {
            self.start_unpainting(id);
        }
    }

    /// Whether there are fewer balls of the kinds that breed (those with `needs`) than the cap.
    pub fn has_room_to_breed(&self) -> bool {
        let cap = self.need_rules.cap as usize;
        let breeders = self.balls_on_board().filter(|ball| ball.needs.is_some());
        // `take` stops the count early on a crowded board.
        breeders.take(cap).count() < cap
    }

    /// Spawns a wild ball like `seeker` on its tile, and refills its breeding need. Does nothing
    /// unless the seeker is ready to breed, `mate` is of its kind, and the population is under its
    /// cap.
    pub(super) fn breed(&mut self, seeker: BallId, mate: BallId) {
        let parent = self.ball(seeker);
        let Some(needs) = parent.needs else { return };
        if !needs.can_breed()
            || !parent.could_mate_with(self.ball(mate))
            || !self.has_room_to_breed()
        {
            return;
        }
        let spec = parent.spec.clone();
        let pos = parent.cell().centre();
        self.ball_mut(seeker).needs = Some(Needs {
            breeding: Needs::FULL,
            ..needs
        });
        self.give_birth(spec, Side::Wild, pos);
    }
}
