//! Drawing for one tick.

use flipstage::draw::{nodes_at, screenshot};
use flipstage::prelude::*;

use super::{extent, stage};

fn mark_odd_ticks(time: Res<Time>, mut commands: Commands) {
    if time.ticks() % 2 == 1 {
        commands.draw_rect((time.ticks() as f32, 0.0), (2.0, 2.0), Color::RED);
    }
}

#[test]
fn a_sketch_lasts_one_tick_and_rewinds_but_changes_no_hash() {
    let start = |game: Game| game.spawn(Camera::zoom(2.0)).start(0).unwrap();
    let mut stages =
        [start(Game::new("a", 32, 32).systems(mark_odd_ticks)), start(Game::new("a", 32, 32))];
    let (mut past, red) = (Vec::new(), |it| it == Color::RED);
    for _ in 0..4 {
        stages.iter_mut().for_each(|stage| stage.tick(&[]).unwrap());
        assert_eq!(stages[0].world().state_hash(), stages[1].world().state_hash());
        past.push(stages[0].clone());
    }
    let found: Vec<_> = past
        .iter_mut()
        .map(|it| Some(extent(it.frame().unwrap(), red)).filter(|it| it[2] > 0))
        .collect();
    assert_eq!(found, [Some([16, 14, 20, 18]), None, Some([20, 14, 24, 18]), None]);
    assert_eq!(screenshot(past[0].world()).unwrap(), screenshot(past[1].world()).unwrap());
    assert_eq!(nodes_at(past[0].world(), vec2(1.0, 0.0)), []);
    assert!(
        past[0].display_list().unwrap().to_string().contains("\"sketch\": rect 2x2 fill #ff0000")
    );
}

#[test]
fn it_lies_unlit_over_the_world_and_under_the_hud() {
    let hud = scene![Hud, Shape::rect(8.0, 8.0).fill(Color::BLUE)];
    let mut stage = stage(
        32,
        scene![Ambient(Color::BLACK), [Transform::IDENTITY.z(1e9), Shape::circle(99.0)], ..[hud]],
    );
    stage.world_mut().draw_on_screen(Transform::IDENTITY, Shape::rect(2.0, 2.0).fill(Color::GREEN));
    stage.world_mut().draw_circle((0.0, 0.0), 12.0, Color::RED);
    let frame = stage.frame().unwrap();
    assert_eq!(
        [1, 8, 13, 16].map(|x| frame.pixel(x, 16)),
        [Color::BLACK, Color::RED, Color::BLUE, Color::GREEN]
    );
    stage.world_mut().draw_circle((0.0, 0.0), -1.0, Color::RED);
    assert!(
        stage
            .frame()
            .unwrap_err()
            .to_string()
            .starts_with("cannot draw a sketch: the radius is -1")
    );
}

#[test]
fn a_pure_function_draws_beside_other_systems() {
    let mut stage = Game::new("a", 32, 32).systems(mark_odd_ticks).start(0).unwrap();
    stage.tick(&[]).unwrap();
    let draw = stage.world_mut().apply(|mut scene| {
        scene.draw_rect((-4.0, 0.0), (2.0, 2.0), Color::RED);
        scene
    });
    draw.unwrap();
    assert_eq!(extent(stage.frame().unwrap(), |it| it == Color::RED), [11, 15, 18, 17]);
}

#[test]
fn each_kind() {
    let draw = |mut commands: Commands| {
        commands.draw_line((-75.0, -10.0), (-55.0, 10.0), Color::WHITE);
        commands.draw_arrow((-48.0, -10.0), (-28.0, 10.0), Color::hsl(40.0, 0.9, 0.6));
        commands.draw_arrow((0.0, 0.0), (0.0, 0.0), Color::WHITE);
        commands.draw_circle((-12.0, 0.0), 9.0, Color::from_floats(0.2, 0.8, 0.7, 1.0));
        commands.draw_rect((10.0, 0.0), (14.0, 18.0), Color::ORANGE);
        commands.draw(
            Transform::xy(33.0, 0.0),
            Shape::regular_polygon(5, 10.0).stroke(Color::CYAN, 1.0),
        );
        commands.draw_label((62.0, 0.0), format_args!("hp {}", 7), Color::WHITE);
    };
    let mut play = flipstage_golden::play!(Game::new("sketch", 160, 32).systems(draw));
    play.ticks(1).golden("sketches");
}
