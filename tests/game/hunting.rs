//! Enemies find their way, keep their footing, work together, and can be fooled.

use rolly::grid::{Vec2, heading, unit};
use rolly::sim::Control;

use crate::scene::*;

fn catches(scene: &mut Scene, seconds: f32) -> bool {
    scene.until(seconds, Control::default(), |scene| {
        scene.round.world.first_contact.is_some()
    })
}

#[test]
fn every_hunter_routes_round_walls_and_pits_and_through_teleporters() {
    let maps = [
        "\n#########\n#P#...#@#\n#.#.#.#.#\n#...#...#\n#########",
        "\nP._____.@\n.._____..\n.._____..\n.........",
        "\n###########\n#P.1#1...@#\n###########",
        "\n#########\n#P~~O%%@#\n#.<<<<<.#\n#########",
    ];
    for (map, enemy) in maps
        .into_iter()
        .flat_map(|map| ["C", "H", "B"].map(|enemy| (map, enemy)))
    {
        let mut scene = Scene::new(
            &map.replace('@', enemy),
            &format!("[legend.{enemy}]\ncommit = 0"),
        );
        assert!(
            catches(&mut scene, 12.0) && !saw!(scene, Fell { ball: 1, .. }),
            "{enemy} on {map}"
        );
    }
}

#[test]
fn a_teleporter_is_taken_as_a_short_cut_and_a_far_hunter_still_finds_its_way() {
    let mut scene = Scene::new(
        &room(
            36,
            3,
            &[(1, 2, 'P'), (4, 1, '1'), (33, 1, '1'), (36, 2, 'H')],
        ),
        "",
    );
    assert!(catches(&mut scene, 2.5) && saw!(scene, Teleported { ball: 1, .. }));

    let wall = (1..70).map(|x| (x, 3, '#'));
    let glyphs: Vec<_> = wall.chain([(1, 1, 'P'), (1, 5, 'H')]).collect();
    assert!(catches(&mut Scene::new(&room(70, 5, &glyphs), ""), 25.0));
}

/// Everything that could carry a ball over an edge, with the player safe behind a moat of crumbling floor.
const HAZARDS: &str = "
###_________________
#P::...~~~~~..>>>>__
###_.@.~~~~~..O...__
____...__..<<<<_....
____.1.__....%%_..1.
____................";

#[test]
fn an_enemy_left_alone_does_not_fall() {
    for (enemy, seed) in ["D", "C", "H", "B", "N"]
        .into_iter()
        .flat_map(|enemy| (0..4).map(move |seed| (enemy, seed)))
    {
        let legend = format!(
            "[legend.{enemy}]\n{}",
            if seed % 2 == 0 {
                ""
            } else {
                "brain = 'drifter'"
            }
        );
        let mut scene = Scene::with_seed(&HAZARDS.replace('@', enemy), &legend, seed);
        assert!(
            !saw!(scene.wait(60.0), Fell { .. }),
            "{enemy}, seed {seed}: {:?}",
            scene.log.last()
        );
    }
}

#[test]
fn a_hunter_brakes_when_the_target_lies_over_a_drop() {
    let mut scene = Scene::new(
        "\nH..........\n..........P\n...........",
        "[legend.H]\ncommit = 0\n[legend.P]\nthrust = 0\nmass = 100",
    );
    assert!(!saw!(scene.hold(5.0, push(1.0, -0.6)), Fell { .. }) && scene.ball(1).pos.x > 9.0);
}

#[test]
fn a_pack_spreads_out_where_loners_queue() {
    let spread = |personality: &str| {
        let glyphs = [(8, 15, 'P'), (19, 15, 'H'), (21, 15, 'H'), (23, 15, 'H')];
        let mut scene = Scene::new(
            &room(30, 30, &glyphs),
            &format!("[legend.H]\npersonality = '{personality}'"),
        );
        assert!(catches(&mut scene, 5.0));
        let bearing = |id| unit(scene.ball(id).pos - scene.player().pos);
        bearing(2).dot(&bearing(3)).min(1.0).acos().to_degrees()
    };
    assert!(
        spread("default") > 45.0 && spread("loner") < 5.0,
        "{} and {}",
        spread("default"),
        spread("loner")
    );
}

/// Holds `shown` until the enemy locks, and a person's 0.15 s longer, and then `then` for half a second.
fn feint(map: &str, shown: Control, then: Control) -> Scene {
    let mut scene = Scene::new(map, "");
    assert!(scene.until(9.0, shown, |scene| scene.is_locked(1)));
    scene
        .hold(0.15, shown)
        .hold(0.55, then)
        .hold(0.8, Control::stop());
    scene
}

#[test]
fn a_feint_with_no_dash_mostly_beats_a_hunter_where_the_same_run_without_it_is_hit() {
    let (mut hits, mut escapes) = (0, 0);
    for (x, y, stick) in (5..12).flat_map(|x| {
        [2, 4, 6]
            .into_iter()
            .flat_map(move |y| [0.3, 0.45, 0.6].map(|it| (x, y, it)))
    }) {
        let (map, shown) = (room(40, 14, &[(5, 10, 'P'), (x, y, 'H')]), push(stick, 0.0));
        let mut probe = Scene::new(&map, "");
        if probe.until(3.0, shown, |scene| scene.is_locked(1))
            && feint(&map, shown, shown).player().cracks() == 1
        {
            hits += 1;
            escapes += u32::from(feint(&map, shown, push(-1.0, 0.0)).player().cracks() == 0);
        }
    }
    assert!(hits >= 20 && escapes * 2 > hits, "{escapes} of {hits}");
}

#[test]
fn a_feint_sends_a_bruiser_over_an_edge_where_the_same_run_without_it_is_hit() {
    let map = "\n##################\n#.........B......#\n#................#\n#................#\n#................#\n#...P............#";
    let shown = push(0.3, 0.0);
    let honest = feint(map, shown, shown);
    assert!(honest.player().cracks() == 1 && honest.ball(1).on_board());
    let lied = feint(map, shown, push(-1.0, 0.0));
    assert!(
        saw!(lied, Fell { ball: 1, .. }) && lied.player().cracks() == 0 && lied.player().on_board()
    );
}

/// How far from the real meeting the target lay, when the interceptor was still far off.
fn forecast_error(map: &str, stick: impl Fn(f32) -> Vec2) -> f32 {
    let mut scene = Scene::new(map, "[legend.B]\nreaction = 0\nthink = 0\ncommit = 0");
    (0..40).for_each(|_| scene.tick(Control::push(stick(scene.round.seconds()))));
    let (aim, from) = (
        scene.round.minds.get(1).unwrap().aim.unwrap(),
        scene.round.seconds(),
    );
    while scene.round.world.first_contact.is_none() {
        scene.tick(Control::push(stick(scene.round.seconds())));
    }
    assert!(
        scene.round.seconds() - from > 0.8,
        "too short a chase to tell"
    );
    (scene.player().pos - aim.target()).norm()
}

#[test]
fn intercept_foresees_walls_ice_tar_belts_and_a_turning_stick() {
    let strip = |glyph: char| (6..=16).map(move |x| (x, 5, glyph));
    for glyph in ['#', '~', '%', '>', '<'] {
        let glyphs: Vec<_> = strip(glyph).chain([(3, 5, 'P'), (12, 14, 'B')]).collect();
        let error = forecast_error(&room(20, 16, &glyphs), |_| heading(0.0) * 0.6);
        assert!(
            error < 0.4,
            "{glyph}: the meeting was {error} from the target"
        );
    }
    let error = forecast_error(&room(30, 30, &[(10, 10, 'P'), (17, 18, 'B')]), |time| {
        heading(time * 2.0)
    });
    assert!(error < 0.4, "turning: {error}");
}
