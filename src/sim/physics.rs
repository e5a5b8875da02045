//! The one module that speaks to Rapier. Only walls, bumpers and balls are in it.

use rapier2d::prelude::*;

use super::outline::outlines;
use super::{BallId, DT};
use crate::grid::{Cell, Grid, Vec2};
use crate::tuning::{Stats, Tile};

/// Tiles a second. Half a tile a tick, so that no ball can step over a pit or a wall.
pub const TOP_SPEED: f32 = 60.0;
pub const BUMPER_RADIUS: f32 = 0.42;

const SCENERY: Group = Group::GROUP_1;
const BALLS: Group = Group::GROUP_2;

/// A ball's place in the physics.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    body: RigidBodyHandle,
    core: ColliderHandle,
    /// A grown ball's larger self, which only other balls meet.
    shell: Option<ColliderHandle>,
}

/// What a ball is pressing on.
pub enum Touch {
    Ball(BallId),
    Bumper(Cell),
    /// With the direction from the ball to it.
    Wall(Vec2),
}

pub struct Physics {
    world: PhysicsWorld,
    walls: Option<ColliderHandle>,
}

impl Physics {
    pub fn new(tiles: &Grid<Tile>) -> Physics {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = DT;
        world.integration_parameters.normalized_max_linear_velocity = TOP_SPEED;
        for at in tiles.find(|&tile| tile == Tile::Bumper) {
            world.insert_collider(
                scenery(ColliderBuilder::ball(BUMPER_RADIUS).translation(at.centre().into())),
                None,
            );
        }
        let mut physics = Physics { world, walls: None };
        physics.build_walls(tiles);
        physics
    }

    /// Replaces the walls with those of `tiles`.
    pub fn build_walls(&mut self, tiles: &Grid<Tile>) {
        if let Some(old) = self.walls.take() {
            self.world.remove_collider(old);
        }
        let (mut corners, mut edges) = (Vec::new(), Vec::new());
        for outline in outlines(tiles) {
            let (first, count) = (corners.len() as u32, outline.len() as u32);
            edges.extend((0..count).map(|index| [first + index, first + (index + 1) % count]));
            corners.extend(outline.into_iter().map(Vector::from));
        }
        if !edges.is_empty() {
            let walls = scenery(ColliderBuilder::oriented_polyline(corners, Some(edges)));
            self.walls = Some(self.world.insert_collider(walls, None));
        }
    }

    pub fn add(&mut self, id: BallId, pos: Vec2, stats: &Stats) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .translation(pos.into())
            .linear_damping(stats.damping);
        let collider = ColliderBuilder::ball(stats.radius)
            .mass(stats.mass)
            .friction(0.0)
            .restitution(stats.bounce)
            .collision_groups(groups(BALLS, Group::ALL))
            .user_data(id as u128);
        let (body, collider) = self
            .world
            .insert(body.lock_rotations().can_sleep(false), collider);
        // Otherwise the mass is unknown, and impulses do nothing, until after the first step.
        self.world.bodies[body].recompute_mass_properties_from_colliders(&self.world.colliders);
        Body {
            body,
            core: collider,
            shell: None,
        }
    }

    pub fn remove(&mut self, body: Body) {
        self.world.remove_body(body.body);
    }

    /// Applies the impulse that changes a ball's velocity by `change`.
    pub fn push(&mut self, body: Body, change: Vec2) {
        let body = &mut self.world.bodies[body.body];
        body.apply_impulse(Vector::from(change) * body.mass(), false);
    }

    pub fn place(&mut self, body: Body, pos: Vec2) {
        self.world.bodies[body.body].set_translation(pos.into(), false);
    }

    /// A ghostly ball passes through other balls, but not through walls.
    pub fn set_ghostly(&mut self, body: Body, ghostly: bool) {
        self.world.colliders[body.core]
            .set_collision_groups(groups(BALLS, if ghostly { SCENERY } else { Group::ALL }));
        if let Some(shell) = body.shell {
            self.world.colliders[shell]
                .set_collision_groups(groups(BALLS, if ghostly { Group::NONE } else { BALLS }));
        }
    }

    pub fn grow(&mut self, body: &mut Body, radius: f32, mass: f32) {
        let core = &mut self.world.colliders[body.core];
        core.set_mass(mass);
        let meets = groups(BALLS, core.collision_groups().filter & BALLS);
        let new = ColliderBuilder::ball(radius)
            .density(0.0)
            .friction(0.0)
            .restitution(core.restitution());
        let new = new.collision_groups(meets).user_data(core.user_data);
        let shell = *body
            .shell
            .get_or_insert_with(|| self.world.insert_collider(new, Some(body.body)));
        self.world.colliders[shell].set_shape(SharedShape::ball(radius));
    }

    pub fn step(&mut self) {
        self.world.step();
    }

    /// Position and velocity.
    pub fn state(&self, body: Body) -> (Vec2, Vec2) {
        let body = &self.world.bodies[body.body];
        (body.translation().into(), body.linvel().into())
    }

    /// What pushed back on a ball in the last step.
    pub fn touches(&self, body: Body) -> impl Iterator<Item = Touch> {
        let pressing = |pair: &&ContactPair| {
            pair.has_any_active_contact() && pair.total_impulse_magnitude() > 0.0
        };
        let pairs = move |own| {
            self.world
                .contact_pairs_with(own)
                .filter(pressing)
                .map(move |pair| (own, pair))
        };
        [body.core]
            .into_iter()
            .chain(body.shell)
            .flat_map(pairs)
            .filter_map(move |(own, pair)| {
                let (other, sign) = if pair.collider1 == own {
                    (pair.collider2, 1.0)
                } else {
                    (pair.collider1, -1.0)
                };
                let collider = self.world.colliders.get(other)?;
                Some(if collider.parent().is_some() {
                    Touch::Ball(collider.user_data as BallId)
                } else if Some(other) == self.walls {
                    Touch::Wall((pair.max_impulse().1 * sign).into())
                } else {
                    Touch::Bumper(Cell::at(collider.translation().into()))
                })
            })
    }
}

fn groups(is: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(is, meets, InteractionTestMode::And)
}

/// Scenery adds no bounce of its own, so a ball leaves it as its `bounce` says.
fn scenery(shape: ColliderBuilder) -> ColliderBuilder {
    let shape = shape
        .friction(0.0)
        .restitution_combine_rule(CoefficientCombineRule::Max);
    shape.collision_groups(groups(SCENERY, Group::ALL))
}
