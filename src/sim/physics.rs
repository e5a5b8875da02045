//! The one module that speaks to Rapier. Only walls, bumpers and balls are in it.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::*;

use super::ids::BallId;
use super::sections::Sections;
use super::time::DT;
use crate::grid::{Cell, Grid, Vec2};
use crate::tuning::{Stats, Tile, TileForm};

/// Tiles a second. Half a tile a tick, so that no ball can step over a pit or a wall.
pub const TOP_SPEED: f32 = 60.0;
/// Tiles.
pub const BUMPER_RADIUS: f32 = 0.42;

const SCENERY: Group = Group::GROUP_1;
const BALLS: Group = Group::GROUP_2;

/// A ball's handles in the physics world.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    handle: RigidBodyHandle,
    /// The collider at the ball's original radius.
    core: ColliderHandle,
    /// A grown ball's larger collider, which collides only with other balls.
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
    pub(super) sections: Sections,
    /// One collider for the walls of each section that has any, by its top-left cell.
    walls: BTreeMap<Cell, ColliderHandle>,
}

impl Physics {
    /// A physics world with the bumpers and walls of `tiles`, and no balls.
    pub fn new(tiles: &Grid<Tile>) -> Physics {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = DT;
        // Rapier's unit of length is one tile, so this limit is in tiles a second.
        world.integration_parameters.normalized_max_linear_velocity = TOP_SPEED;
        for at in tiles.find(|tile| tile.form() == TileForm::Bumper) {
            let bumper = ColliderBuilder::ball(BUMPER_RADIUS).translation(at.centre().into());
            world.insert_collider(as_scenery(bumper), None);
        }
        let mut physics = Physics {
            world,
            sections: Sections::of(tiles),
            walls: BTreeMap::new(),
        };
        for section in physics.sections.all(tiles) {
            physics.build_walls(section, tiles);
        }
        physics
    }

    /// Rebuilds the walls round cells of `tiles` that have just stopped being solid.
    pub fn open_walls(&mut self, opened: &[Cell], tiles: &Grid<Tile>) {
        // The walls beside an opening gain a face, and may be in another section.
        let touched = opened
            .iter()
            .flat_map(|&at| at.neighbours().into_iter().chain([at]));
        let sections: BTreeSet<Cell> = touched
            .filter(|&at| tiles.contains(at))
            .map(|at| self.sections.holding(at))
            .collect();
        for section in sections {
            self.build_walls(section, tiles);
        }
    }

    /// Replaces the collider of the section at `top_left` with one that outlines its solid tiles.
    /// Where a wall runs on into the next section, the outline is left open. Rapier treats a loose
    /// end as flat, so the join is no seam.
    fn build_walls(&mut self, top_left: Cell, tiles: &Grid<Tile>) {
        if let Some(old) = self.walls.remove(&top_left) {
            self.world.remove_collider(old);
        }
        let mut points = Vec::new();
        let mut faces = Vec::new();
        for outline in self.sections.section_at(top_left, tiles).outlines() {
            let first = points.len();
            // Join each corner to the next, and the last back to the first.
            for index in 0..outline.len() {
                let next = (index + 1) % outline.len();
                if outline[next].ends_a_face {
                    faces.push([(first + index) as u32, (first + next) as u32]);
                }
            }
            points.extend(outline.iter().map(|corner| Vector::from(corner.pos)));
        }
        if !faces.is_empty() {
            let walls = as_scenery(ColliderBuilder::oriented_polyline(points, Some(faces)));
            self.walls
                .insert(top_left, self.world.insert_collider(walls, None));
        }
    }

    /// Adds a ball at rest at `pos`. Its collider carries `id`, so that a contact can name the
    /// ball.
    pub fn add(&mut self, id: BallId, pos: Vec2, stats: &Stats) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .translation(pos.into())
            .linear_damping(stats.damping)
            .lock_rotations()
            .can_sleep(false);
        let collider = ColliderBuilder::ball(stats.radius)
            .mass(stats.mass)
            .friction(0.0)
            .restitution(stats.bounce)
            .collision_groups(ball_collision_groups(Group::ALL))
            .user_data(id.index() as u128);
        let (handle, core) = self.world.insert(body, collider);
        // Without this, Rapier leaves the mass unset until the first step, and impulses do nothing.
        self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        Body {
            handle,
            core,
            shell: None,
        }
    }

    pub fn remove(&mut self, body: Body) {
        self.world.remove_body(body.handle);
    }

    /// Applies the impulse that changes a ball's velocity by `change`.
    pub fn push(&mut self, body: Body, change: Vec2) {
        let body = &mut self.world.bodies[body.handle];
        // `false` is for not waking the body, which never sleeps.
        body.apply_impulse(Vector::from(change) * body.mass(), false);
    }

    /// Moves a ball straight to `pos`. It keeps its velocity.
    pub fn place(&mut self, body: Body, pos: Vec2) {
        // `false` is for not waking the body, which never sleeps.
        self.world.bodies[body.handle].set_translation(pos.into(), false);
    }

    /// Lets a ball pass through other balls, but not through walls.
    pub fn make_ghostly(&mut self, body: Body) {
        self.set_collision_filter(body, SCENERY);
    }

    /// Undoes [`Physics::make_ghostly`].
    pub fn make_solid(&mut self, body: Body) {
        self.set_collision_filter(body, Group::ALL);
    }

    /// Sets the groups that a ball collides with. A grown ball has a second, larger collider (its
    /// shell), which never collides with walls or bumpers.
    fn set_collision_filter(&mut self, body: Body, collides_with: Group) {
        self.world.colliders[body.core].set_collision_groups(ball_collision_groups(collides_with));
        if let Some(shell) = body.shell {
            self.world.colliders[shell]
                .set_collision_groups(ball_collision_groups(collides_with & BALLS));
        }
    }

    /// Sets a ball's mass, and the radius at which it collides with other balls. That radius goes
    /// on an outer shell collider, so the ball keeps its original size against scenery.
    pub fn grow(&mut self, body: &mut Body, radius: f32, mass: f32) {
        self.world.colliders[body.core].set_mass(mass);
        let shell = match body.shell {
            Some(shell) => shell,
            None => self.add_shell(*body, radius),
        };
        body.shell = Some(shell);
        self.world.colliders[shell].set_shape(SharedShape::ball(radius));
    }

    /// Attaches a second, massless collider of `radius` to a ball. It bounces as the core does, but
    /// collides only with other balls.
    fn add_shell(&mut self, body: Body, radius: f32) -> ColliderHandle {
        let core = &self.world.colliders[body.core];
        let shell = ColliderBuilder::ball(radius)
            .density(0.0)
            .friction(0.0)
            .restitution(core.restitution())
            .collision_groups(ball_collision_groups(
                core.collision_groups().filter & BALLS,
            ))
            .user_data(core.user_data);
        self.world.insert_collider(shell, Some(body.handle))
    }

    /// Moves everything on by one tick.
    pub fn step(&mut self) {
        self.world.step();
    }

    pub fn position_and_velocity(&self, body: Body) -> (Vec2, Vec2) {
        let body = &self.world.bodies[body.handle];
        (body.translation().into(), body.linvel().into())
    }

    /// Whether any ball overlapped the circle of `radius` tiles about `centre` after the last step.
    pub fn is_occupied(&self, centre: Vec2, radius: f32) -> bool {
        let place = Pose::from_translation(centre.into());
        let circle = Ball::new(radius);
        let mut overlaps = self
            .world
            .intersect_shape(place, &circle, QueryFilter::only_dynamic());
        overlaps.next().is_some()
    }

    /// The balls, bumpers and walls that pushed back on a ball in the last step.
    pub fn touches(&self, body: Body) -> Vec<Touch> {
        let mut touches = Vec::new();
        // Every ball has a core collider, and a grown ball has a larger shell too.
        for own in [Some(body.core), body.shell].into_iter().flatten() {
            for pair in self.world.contact_pairs_with(own) {
                let is_pressing =
                    pair.has_any_active_contact() && pair.total_impulse_magnitude() > 0.0;
                if is_pressing && let Some(touch) = self.touch_of(own, pair) {
                    touches.push(touch);
                }
            }
        }
        touches
    }

    /// What the ball's collider `own` is touching in `pair`. `None` if the other collider has been
    /// removed since the step.
    fn touch_of(&self, own: ColliderHandle, pair: &ContactPair) -> Option<Touch> {
        let is_first = pair.collider1 == own;
        let other = if is_first {
            pair.collider2
        } else {
            pair.collider1
        };
        let collider = self.world.colliders.get(other)?;
        // Only a ball's collider is attached to a rigid body.
        if collider.parent().is_some() {
            Some(Touch::Ball(BallId(collider.user_data as usize)))
        } else if collider.shape().shape_type() == ShapeType::Polyline {
            let (_, first_to_second) = pair.max_impulse();
            let towards = if is_first {
                first_to_second
            } else {
                -first_to_second
            };
            Some(Touch::Wall(towards.into()))
        } else {
            Some(Touch::Bumper(Cell::at(collider.translation().into())))
        }
    }
}

/// The collision groups for a ball's collider that collides with the groups in `collides_with`.
fn ball_collision_groups(collides_with: Group) -> InteractionGroups {
    InteractionGroups::new(BALLS, collides_with, InteractionTestMode::And)
}

/// Makes `shape` a frictionless wall or bumper. It has no restitution of its own and the larger
/// value wins, so a ball's `bounce` alone decides the rebound.
fn as_scenery(shape: ColliderBuilder) -> ColliderBuilder {
    let groups = InteractionGroups::new(SCENERY, Group::ALL, InteractionTestMode::And);
    shape
        .friction(0.0)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(groups)
}
