//! The inputs that a brain's rows can name.

use super::awareness::Awareness;
use super::foe_tracker::FoeTracker;
use super::routes::Routes;
use super::sites::{self, SiteInReach};
use super::{abilities, destinations};
use crate::sim::{Ball, Need, Needs, Strike, World, seconds};
use crate::tuning::{BrainInput, Slot, Wits};

/// The distance to something that is not there.
const ABSENT: f32 = f32::INFINITY;

/// One ball's view of the world at one decision. Costly inputs are worked out only if asked for.
pub struct Senses<'a> {
    pub ball: &'a Ball,
    pub wits: &'a Wits,
    pub world: &'a World,
    pub routes: &'a mut Routes,
    pub awareness: &'a Awareness,
    /// What is known of the player that the ball would hunt.
    pub tracker: Option<&'a FoeTracker>,
    /// From 0 to 1, fixed for the life of the ball. It varies which sites the ball favours.
    pub preference_seed: f32,
    /// From 0 to 1, drawn afresh for each decision.
    pub noise: f32,
}

impl<'a> Senses<'a> {
    /// The current value of an input that a brain can score its choices by. A yes-or-no input is 1
    /// or 0, and the distance to something that does not exist is infinite (`ABSENT`).
    pub fn read(&mut self, input: BrainInput) -> f32 {
        let ball = self.ball;
        let world = self.world;
        let awareness = self.awareness;
        match input {
            BrainInput::Always => 1.0,
            BrainInput::Random => self.noise,

            BrainInput::PlayerDistance => self.distance_to(self.player()),
            BrainInput::PlayerVisible => self.is_player_visible().into(),
            BrainInput::PlayerSpeed => self.player().map_or(0.0, |player| player.vel.norm()),
            BrainInput::ThreatDistance => self.distance_to(self.ramming_player()),
            BrainInput::AlliesAhead => self.allies_ahead() as f32,
            BrainInput::AttackReady => self.is_attack_ready().into(),
            BrainInput::Bravery => self.bravery(),
            BrainInput::BiggerDistance => awareness
                .bigger_ball
                .map_or(ABSENT, |bigger| bigger.closest_recent_distance),
            BrainInput::WildDistance => awareness.wildlife.map_or(ABSENT, |wild| wild.distance),
            BrainInput::WildAlert => awareness.wildlife.is_some_and(|wild| wild.alert).into(),
            // Seconds since there was last anything to flee from.
            BrainInput::ClearFor => seconds(world.now() - awareness.threat_seen_at),

            // A patch is the tiles of a cache or a well, which are painted to claim it.
            BrainInput::PatchDistance => {
                let patch = sites::best_to_claim(ball, self.preference_seed, world, self.routes);
                steps_to(patch)
            }
            BrainInput::LockDistance => steps_to(sites::nearest_lock(ball, world, self.routes)),
            BrainInput::ShelterDistance => {
                steps_to(sites::nearest_shelter(ball, world, self.routes))
            }
            BrainInput::LootAppeal => {
                destinations::best_loot(ball, self.wits, world).map_or(0.0, |loot| loot.score)
            }
            BrainInput::PaintDistance => destinations::nearest_paint(ball, world, self.routes)
                .map_or(ABSENT, |paint| paint.steps as f32),
            BrainInput::MateDistance => self.distance_to(destinations::nearest_mate(ball, world)),
            BrainInput::HomeDistance => ball.distance_to(ball.home.centre()),
            BrainInput::EdgeDistance => self.routes.terrain().brink_distance(ball.cell()).into(),
            BrainInput::Painted => world.board().progress(),

            // The treasure that it carries.
            BrainInput::Haul => ball.cargo.haul,
            BrainInput::HasKey => ball.cargo.has_key.into(),
            // Seconds for which it has stayed in a portal or a lock, waiting to trigger it.
            BrainInput::Boarding => ball.stay.map_or(0.0, |stay| seconds(stay.ticks)),
            BrainInput::FirstUseful => {
                abilities::is_useful(Slot::First, ball, self.player(), world).into()
            }
            BrainInput::SecondUseful => {
                abilities::is_useful(Slot::Second, ball, self.player(), world).into()
            }
            BrainInput::Recovering => (ball.strike == Strike::Recovering).into(),
            BrainInput::Health => ball.health(),
            BrainInput::Age => seconds(world.now() - ball.born_at),

            BrainInput::Play => self.level_of(Need::Play),
            BrainInput::Food => self.level_of(Need::Food),
            BrainInput::Breeding => self.level_of(Need::Breeding),
            BrainInput::Hunger => Needs::FULL - self.level_of(Need::Food),
            BrainInput::PlayPressing => self.is_most_pressing(Need::Play).into(),
            BrainInput::FoodPressing => self.is_most_pressing(Need::Food).into(),
            BrainInput::BreedingPressing => self.is_most_pressing(Need::Breeding).into(),
            BrainInput::Eating => ball.needs.is_some_and(|needs| needs.eaten > 0.0).into(),
        }
    }

    /// The player that this ball would hunt, if there is one.
    fn player(&self) -> Option<&'a Ball> {
        Some(self.world.ball(self.tracker?.ball))
    }

    /// Tiles to `other`, or infinity if there is no such ball.
    fn distance_to(&self, other: Option<&Ball>) -> f32 {
        other.map_or(ABSENT, |other| self.ball.distance_to(other.pos))
    }

    /// Whether the ball saw the player at its last look, and no wall is between them now. The wall
    /// test matters for a ball that otherwise sees everything.
    fn is_player_visible(&self) -> bool {
        self.awareness.sees_foe
            && self
                .player()
                .is_some_and(|player| self.world.board().is_in_sight(self.ball.pos, player.pos))
    }

    /// The player, if it is rolling towards this ball fast enough to ram it.
    fn ramming_player(&self) -> Option<&'a Ball> {
        self.player().filter(|player| {
            let towards = self.ball.pos - player.pos;
            // The player's speed along `towards`, with both sides multiplied by the distance.
            player.vel.dot(&towards) >= self.world.rules().ram_speed * towards.norm()
        })
    }

    /// How many other hunters are nearer to the player, on about the same bearing.
    fn allies_ahead(&self) -> usize {
        self.tracker
            .map_or(0, |tracker| tracker.pack.ahead_of(self.ball.id).count())
    }

    /// Whether the ball could attack now: its dash is ready, and the player is unshielded, in range
    /// and across open floor.
    fn is_attack_ready(&self) -> bool {
        let Some(player) = self.player() else {
            return false;
        };
        self.ball.can_dash()
            && self.world.now() >= player.shielded_until
            && self.ball.distance_to(player.pos) <= self.wits.range
            && self.has_clear_line_to(player)
    }

    /// Whether the straight line to the player crosses no wall, pit or other obstacle.
    fn has_clear_line_to(&self, player: &Ball) -> bool {
        let terrain = self.routes.terrain();
        // A radius of zero tests only the line between the centres.
        terrain.is_clear(self.ball.pos, player.pos, 0.0)
    }

    /// The ball's `aggression` setting (1 if it has none), less the fraction by which the player's
    /// might (a multiplier on the harm that it does) exceeds its own: a player with 1.5 times the
    /// might takes off 0.5. A weaker player adds nothing.
    fn bravery(&self) -> f32 {
        let aggression = self.ball.spec.knob("aggression").unwrap_or(1.0);
        let Some(player) = self.player() else {
            return aggression;
        };
        aggression - (player.stats.might / self.ball.stats.might - 1.0).max(0.0)
    }

    /// How well `need` is met, from 0 to `Needs::FULL`. A ball without needs counts as full.
    fn level_of(&self, need: Need) -> f32 {
        self.ball
            .needs
            .map_or(Needs::FULL, |needs| needs.level(need))
    }

    fn is_most_pressing(&self, need: Need) -> bool {
        self.ball
            .needs
            .is_some_and(|needs| needs.most_pressing() == need)
    }
}

/// Steps along the route to `site`, or infinity if there is no such site.
fn steps_to(site: Option<SiteInReach>) -> f32 {
    site.map_or(ABSENT, |site| site.steps)
}
