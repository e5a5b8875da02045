//! The life of nibblers, which feed on paint, breed and die.

use rolly::grid::Cell;
use rolly::sim::{BallId, Control};

use crate::scene::*;

/// One of the nibblers that are there from the start.
const FOUNDER: BallId = BallId(1);

/// Four nibblers, and a player shut away from them.
const PASTURE: &str = "
    ############
    #.N.....N.##
    #.........G.#
    #.N.....N.#P#
    #.........#.#
    #############";

/// The wall between the nibblers and the player.
const FENCE_COLUMN: i32 = 10;

/// Paints every bare tile on the nibblers' side of the fence, which gives them food.
fn repaint_pasture(scene: &mut Scene) {
    let bare: Vec<Cell> = scene.board().unpainted().collect();
    for cell in bare {
        if cell.x < FENCE_COLUMN {
            scene.coat(cell);
        }
    }
}

/// The number of nibblers alive, which is every ball but the player.
fn population(scene: &Scene) -> usize {
    let balls = scene.world().balls_on_board();
    balls.filter(|ball| ball.id != PLAYER).count()
}

#[test]
fn a_fed_nibbler_colony_lives_for_generations_and_never_exceeds_eight() {
    /// `cap` in `needs.toml`.
    const POPULATION_CAP: usize = 8;
    /// `lifespan` in `needs.toml`.
    const LIFESPAN_SECONDS: f32 = 50.0;
    /// The nibblers on the map at the start.
    const FOUNDERS: usize = 4;
    /// Eight lifespans.
    const SECONDS_WATCHED: u32 = 400;
    for seed in 0..3 {
        let mut scene = Scene::with_seed(PASTURE, "[legend.G]\nopens_at = 0.05", seed);
        let mut peak_population = 0;
        for _ in 0..SECONDS_WATCHED {
            repaint_pasture(&mut scene);
            scene.hold(1.0, Control::stop());
            peak_population = peak_population.max(population(&scene));
        }

        assert_eq!(peak_population, POPULATION_CAP, "seed {seed}");
        assert!(population(&scene) >= FOUNDERS, "seed {seed}");
        // Merely replacing the founders once a lifespan would take 32 births.
        assert!(times_of!(scene, Born { .. }).len() > 35, "seed {seed}");
        let died_at = times_of!(scene, Died { ball: FOUNDER, .. });
        assert_eq!(died_at, [LIFESPAN_SECONDS], "seed {seed}: of old age");
    }
}

#[test]
fn a_nibbler_colony_with_no_paint_to_eat_starves_after_thirty_seconds() {
    let map = "
        ###########
        #N...N.:P.#
        #N...N.####
        ########";
    let mut scene = Scene::new(map, "");
    scene.wait(35.0);

    // By `needs.toml`, each of the four is born with 30 food and loses 1 a second.
    let deaths = times_of!(scene, Died { .. });
    assert_eq!(deaths.len(), 4, "{deaths:?}");
    for died_at in deaths {
        assert_f32_near(died_at, 30.0, 0.05);
    }
    assert!(!saw!(scene, Born { .. }));
}
