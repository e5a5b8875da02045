//! The inputs that a brain's rows can name.

use super::Routes;
use super::awareness::Awareness;
use super::quarry::Quarry;
use crate::grid::Cell;
use crate::sim::{Ball, Need, Needs, Role, Strike, World, seconds};
use crate::tuning::BrainInput;

/// One ball's view of the world at one decision. Costly inputs are worked out only if asked for.
pub struct Senses<'a> {
    pub ball: &'a Ball,
    pub world: &'a World,
    pub routes: &'a mut Routes,
    /// The player that it would hunt.
    pub quarry: Option<&'a Quarry>,
    pub watch: Awareness,
    /// From 0 to 1, the ball's own for life.
    pub whim: f32,
    /// From 0 to 1, drawn afresh for each decision.
    pub luck: f32,
}

impl<'a> Senses<'a> {
    pub fn read(&mut self, input: BrainInput) -> f32 {
        let (ball, world) = (self.ball, self.world);
        let player = self.quarry.map(|quarry| &world.balls[quarry.id]);
        let distance = |other: Option<&Ball>| {
            other.map_or(f32::INFINITY, |other| (other.pos - ball.pos).norm())
        };
        let need = |level: fn(Needs) -> f32| ball.needs.map_or(Needs::FULL, level);
        let pressing =
            |need: Need| f32::from(ball.needs.is_some_and(|needs| needs.pressing().0 == need));
        match input {
            BrainInput::Always => 1.0,
            BrainInput::Random => self.luck,
            BrainInput::PlayerDistance => distance(player),
            BrainInput::PlayerVisible => f32::from(
                self.watch.sees
                    && player.is_some_and(|player| world.in_sight(ball.pos, player.pos)),
            ),
            BrainInput::PlayerSpeed => player.map_or(0.0, |player| player.vel.norm()),
            BrainInput::ThreatDistance => distance(player.filter(|player| {
                let towards = ball.pos - player.pos;
                player.vel.dot(&towards) >= world.rules.ram_speed * towards.norm()
            })),
            BrainInput::BiggerDistance => self
                .watch
                .bigger
                .map_or(f32::INFINITY, |(_, closest)| closest),
            BrainInput::WildDistance => self
                .watch
                .wild
                .map_or(f32::INFINITY, |(distance, _)| distance),
            BrainInput::WildAlert => f32::from(self.watch.wild.is_some_and(|(_, alert)| alert)),
            BrainInput::ClearFor => seconds(world.tick - self.watch.danger_at),
            BrainInput::Bravery => {
                let odds = player.map_or(0.0, |foe| {
                    (foe.stats.might / ball.stats.might - 1.0).max(0.0)
                });
                ball.spec.knob("aggression").unwrap_or(1.0) - odds
            }
            BrainInput::Haul => ball.haul,
            BrainInput::HasKey => ball.has_key.into(),
            BrainInput::Boarding => ball.channel.map_or(0.0, |channel| seconds(channel.ticks)),
            BrainInput::PatchDistance => self.patch().map_or(f32::INFINITY, |(steps, _)| steps),
            BrainInput::LockDistance => self
                .zone(|zone| zone.role == Role::Lock)
                .map_or(f32::INFINITY, |(steps, _)| steps),
            BrainInput::ShelterDistance => self.shelter().map_or(f32::INFINITY, |(steps, _)| steps),
            BrainInput::FirstUseful => self.is_useful(0).into(),
            BrainInput::SecondUseful => self.is_useful(1).into(),
            BrainInput::LootAppeal => self.best_loot().map_or(0.0, |(appeal, _)| appeal),
            BrainInput::HomeDistance => (ball.home.centre() - ball.pos).norm(),
            BrainInput::EdgeDistance => self.routes.terrain.risk(ball.cell()).into(),
            BrainInput::PaintDistance => self
                .nearest_paint()
                .map_or(f32::INFINITY, |(_, steps)| steps as f32),
            BrainInput::MateDistance => distance(self.nearest_mate()),
            BrainInput::AlliesAhead => self
                .quarry
                .map_or(0.0, |quarry| quarry.ahead_of(ball).count() as f32),
            BrainInput::AttackReady => f32::from(player.is_some_and(|player| {
                let exposed = world.tick >= player.shielded_until;
                let near = distance(Some(player)) <= ball.stats.range;
                ball.can_dash() && exposed && near && self.has_run_at(player)
            })),
            BrainInput::Recovering => f32::from(ball.strike == Strike::Recovering),
            BrainInput::Health => ball.health(),
            BrainInput::Painted => world.board.progress(),
            BrainInput::Age => seconds(world.tick - ball.born),
            BrainInput::Play => need(|needs| needs.play),
            BrainInput::Food => need(|needs| needs.food),
            BrainInput::Breeding => need(|needs| needs.breeding),
            BrainInput::Hunger => Needs::FULL - need(|needs| needs.food),
            BrainInput::PlayPressing => pressing(Need::Play),
            BrainInput::FoodPressing => pressing(Need::Food),
            BrainInput::BreedingPressing => pressing(Need::Breeding),
            BrainInput::Eating => f32::from(ball.needs.is_some_and(|needs| needs.eaten > 0.0)),
        }
    }

    /// Whether there is floor all the way to the player, so that only a lie can lead an attack astray.
    fn has_run_at(&self, player: &Ball) -> bool {
        self.routes.terrain.is_clear(self.ball.pos, player.pos, 0.0)
    }

    /// The nearest paint that no other ball is already lifting, and the steps to it.
    pub fn nearest_paint(&mut self) -> Option<(Cell, u32)> {
        let (board, here) = (&self.world.board, self.ball.cell());
        let food =
            |at: Cell| board.spot(at).paint.is_goal() && (at == here || !board.spot(at).flickers);
        (board.painted() > 0).then(|| self.routes.nearest(here, food))?
    }

    /// The nearest ball of the same kind, while the population has room for a birth.
    pub fn nearest_mate(&self) -> Option<&'a Ball> {
        let (ball, world) = (self.ball, self.world);
        world.has_room().then_some(())?;
        let kin =
            |other: &&Ball| other.needs.is_some() && other.spec.look.kind == ball.spec.look.kind;
        let distance = |other: &Ball| (other.pos - ball.pos).norm_squared();
        let mates = world
            .on_board()
            .filter(|other| other.id != ball.id)
            .filter(kin);
        mates.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
