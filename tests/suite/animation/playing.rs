use flipstage::prelude::*;

use super::{actor, frames, start};

fn sheet() -> SpriteSheet {
    let image = Image::from_rgba(7, 4, &[255; 7 * 4 * 4]).unwrap();
    let sheet = SpriteSheet::grid(&image, 2, 2);
    sheet.with_clip("walk", 0..3, 1.0 / 30.0).with_clip("hit", [5, 4], 1.0 / 30.0)
}

#[test]
fn a_grid_is_cut_in_rows_and_a_ragged_edge_is_left() {
    assert_eq!(sheet().frame_count(), 6);
    assert_eq!(sheet().sprite(4).region, Some(Region::new(2, 2, 2, 2)));
    assert_eq!(sheet().with_clip("walk", [1], 1.0).clips().collect::<Vec<_>>(), ["hit", "walk"]);
}

#[test]
fn a_loop_keeps_its_beat_for_an_hour() {
    let mut stage = start(scene![Animation::new(&sheet(), "walk")]);
    assert_eq!(frames(&mut stage, 8), [0, 0, 1, 1, 2, 2, 0, 0]);
    actor(&mut stage).speed = 215_992.0;
    stage.tick(&[]).unwrap();
    actor(&mut stage).speed = 1.0;
    assert_eq!(frames(&mut stage, 6), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn a_speed_is_set_in_the_scene_and_outlasts_a_change_of_clip() {
    let mut stage = start(scene![Animation::new(&sheet(), "walk").speed(2.0)]);
    assert_eq!(frames(&mut stage, 4), [0, 1, 2, 0]);
    actor(&mut stage).play_once("hit");
    assert_eq!(frames(&mut stage, 4), [5, 5, 4, 4]);
    assert!(actor(&mut stage).is_finished());
}

#[test]
fn playing_the_current_clip_goes_on_and_another_gets_its_full_first_frame() {
    let pose = |mut all: Query<&mut Animation>, time: Res<Time>| {
        all.single_mut().unwrap().play(if time.ticks() < 5 { "walk" } else { "hit" });
    };
    let game =
        Game::new("test", 2, 2).spawn((Name::new("actor"), Animation::new(&sheet(), "walk")));
    let mut stage = game.systems(pose).start(0).unwrap();
    assert_eq!(frames(&mut stage, 10), [0, 0, 1, 1, 2, 5, 5, 4, 4, 5]);
}

#[test]
fn a_clip_played_once_holds_its_last_frame_and_says_so_once() {
    #[derive(Component, Clone, Default)]
    struct Ends(Vec<(u64, String)>);

    let note = |on: On<AnimationEnd>, time: Res<Time>, mut ends: ResMut<Ends>| {
        ends.0.push((time.ticks(), on.clip().unwrap().into()));
    };
    let game = Game::new("test", 2, 2).resource(Ends::default()).observe(note);
    let hit = Animation::new(&sheet(), "hit").once();
    let mut stage = game.spawn((Name::new("actor"), hit)).start(0).unwrap();
    assert_eq!(frames(&mut stage, 8), [5, 5, 4, 4, 4, 4, 4, 4]);
    assert!(actor(&mut stage).is_finished());
    assert_eq!(stage.world().res::<Ends>().0, [(4, "hit".into())]);
    actor(&mut stage).restart();
    assert!(!actor(&mut stage).is_finished());
    assert_eq!(frames(&mut stage, 4), [5, 5, 5, 4]);
}

#[test]
fn it_keeps_the_pace_of_its_node() {
    let walk = || Animation::new(&sheet(), "walk");
    assert_eq!(frames(&mut start(scene![walk(), Speed(2.0)]), 4), [0, 1, 2, 0]);
    assert_eq!(frames(&mut start(scene![walk(), Paused]), 4), [0; 4]);
}

#[test]
fn it_shows_as_it_is_spawned_and_leaves_the_rest_of_the_sprite_alone() {
    let mut stage = start(scene![]);
    let sprite = sheet().sprite(0).anchor(0.5, 0.0).flip_x(true);
    let node = stage.world_mut().spawn((sprite.clone(), Animation::new(&sheet(), "hit")));
    assert_eq!(stage.world().get(node), Some(&sprite.region(Region::new(4, 2, 2, 2))));
}

#[test]
fn a_wrong_clip_or_speed_names_the_node() {
    let failure = |spoil: fn(&mut Animation)| {
        let mut stage = start(scene![Animation::all(&sheet())]);
        spoil(actor(&mut stage));
        stage.tick(&[]).unwrap_err().to_string()
    };
    let message = failure(|animation| animation.play("wlak"));
    assert!(message.contains("\"actor\""), "{message}");
    assert!(message.ends_with(r#"has no clip "wlak": it has "walk", "hit""#), "{message}");
    assert!(failure(|animation| animation.speed = -1.0).contains("speed is -1"));
}

#[test]
#[should_panic = "there is no frame 6: the sheet has 0 to 5"]
fn a_clip_cannot_name_a_frame_that_is_not_there() {
    _ = sheet().with_clip("far", 4.., 0.1);
}

#[test]
fn a_chained_clip_starts_on_time() {
    type Next = fn(&mut Animation, Entity, &mut Commands);
    let ways: [(Next, _); 3] = [
        (|animation, _, _| animation.play("walk"), [0, 0, 1, 1]),
        (|animation, _, _| animation.restart(), [5, 5, 4, 4]),
        (|_, node, commands| commands.insert(node, Animation::new(&sheet(), "walk")), [0, 0, 1, 1]),
    ];
    for (next, expected) in ways {
        let chain =
            move |on: On<AnimationEnd>, mut all: Query<&mut Animation>, mut commands: Commands| {
                next(all.get_mut(on.entity()).unwrap(), on.entity(), &mut commands);
            };
        let game = Game::new("test", 2, 2).spawn(Animation::new(&sheet(), "hit").once());
        let mut stage = game.observe(chain).start(0).unwrap();
        for frame in [5, 5, 4, 4].into_iter().chain(expected) {
            let shown = stage.world().query::<&Sprite>().single().unwrap().region;
            assert_eq!(shown, sheet().sprite(frame).region, "after {} ticks", stage.ticks());
            stage.tick(&[]).unwrap();
        }
    }
}

#[test]
fn a_finished_clip_shows_its_last_frame_in_another_sheet() {
    let mut stage = start(scene![Animation::new(&sheet(), "hit").once()]);
    assert_eq!(frames(&mut stage, 6)[5], 4);
    actor(&mut stage).set_sheet(&sheet().with_clip("hit", 0..3, 1.0));
    assert_eq!(frames(&mut stage, 2), [2, 2]);
}
