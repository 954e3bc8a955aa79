//! What a failed golden says of the entities behind it.

use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_golden::__private::{Picture, compare};
use flipstage_golden::play;
use proptest::prelude::*;

use super::trial::Trial;

#[derive(Component, Clone)]
struct Coin;

fn dot(name: &str, x: f32, y: f32) -> Node {
    scene![Name::new(name), Transform::xy(x, y), Shape::circle(3.0)]
}

fn game(nodes: impl IntoIterator<Item = Node>) -> Game {
    nodes.into_iter().fold(Game::new("still", 128, 128), Game::spawn)
}

/// The causes that are given when the golden is of `game(false)` and the frame of `game(true)`.
#[track_caller]
fn assert_causes(game: fn(bool) -> Game, expected: &[&str]) {
    let Some(trial) = Trial::of(|level| _ = play!(game(level == 1)).golden("still")) else {
        return;
    };
    trial.update(0).passes();
    let output = trial.check(1).fails_with(&["pixels differ"]).output;
    let lines = output.lines().skip_while(|line| !line.contains("pixels differ")).skip(1);
    let causes: Vec<_> = lines.map_while(|line| line.strip_prefix("    ")).collect();
    assert_eq!(causes, expected);
}

#[test]
fn each_entity_is_named_with_what_changed() {
    let scene = |is_new: bool| {
        let score =
            scene![Name::new("score"), Transform::xy(0.0, 40.0), Text::new(3 + u32::from(is_new))];
        let bird = dot("bird", -20.0, if is_new { -2.0 } else { 0.0 });
        let last = if is_new { dot("cloud", 30.0, 30.0) } else { dot("pipe", 30.0, -30.0) };
        game([last, dot("rock", 0.0, 0.0), score, bird])
    };
    assert_causes(
        scene,
        &["cloud: new", "score: text 3 -> 4", "bird: moved 2 px down", "pipe: gone"],
    );
}

#[test]
fn an_entity_spawned_earlier_does_not_make_the_others_look_changed() {
    let scene = |is_new: bool| {
        let coin = |x| scene![Coin, Transform::xy(x, 0.0), Shape::circle(3.0)];
        let first = is_new.then(|| scene![Transform::xy(0.0, 9.0), Shape::rect(4.0, 4.0)]);
        game(first.into_iter().chain([
            coin(-20.0),
            coin(0.0),
            coin(if is_new { 21.5 } else { 20.0 }),
        ]))
    };
    assert_causes(scene, &["entity 0v1: new", "Coin (3v1): moved 1.5 px right"]);
}

#[test]
fn turns_sizes_colours_and_opacity_are_put_into_words() {
    let scene = |is_new: bool| {
        let plank = |name, transform| scene![Name::new(name), transform, Shape::rect(20.0, 4.0)];
        let (mut turned, mut scaled) = (Transform::xy(-30.0, 0.0), Transform::xy(30.0, 0.0));
        let mut painted = Shape::circle(3.0).fill(Color::hex(0xff0000));
        if is_new {
            (turned.rotation, scaled.scale) = (PI / 2.0, Vec2::splat(1.5));
            painted = Shape::circle(4.0).fill(Color::hex(0x00ff00));
        }
        let ball = scene![Name::new("a \"b\": c"), painted, Alpha(if is_new { 0.5 } else { 1.0 })];
        game([plank("lever", turned), plank("door", scaled), ball])
    };
    let ball = "a \"b\": c: circle 3 -> 4, fill #ff0000 -> #00ff00, opacity 1 -> 0.5";
    assert_causes(scene, &["lever: turned 90° counter-clockwise", "door: scale 1 -> 1.5", ball]);
}

#[test]
fn entities_that_moved_alike_share_a_line_and_those_out_of_sight_get_none() {
    let scene = |is_new: bool| {
        let shift = f32::from(is_new);
        let row = ["a", "b", "c", "d", "e"].iter().zip(0_u8..);
        let row = row.map(|(name, index)| dot(name, f32::from(index) * 9.0 - shift, shift));
        game(row.chain([dot("far", 900.0, 50.0 * shift)]))
    };
    assert_causes(scene, &["a, b, c and 2 more: moved 1 px left and 1 px up"]);
}

#[test]
fn the_order_and_the_background_are_causes_too() {
    let scene = |is_new: bool| {
        let red = Shape::circle(9.0).fill(Color::RED);
        let lid =
            scene![Name::new("lid"), Transform::IDENTITY.z(if is_new { 1.0 } else { -1.0 }), red];
        let background = Color::hex(u32::from(is_new));
        game([lid, dot("a", 0.0, 0.0), dot("b", 4.0, 0.0)]).background(background)
    };
    assert_causes(
        scene,
        &["the frame: background #000000 -> #000001", "lid: drawn in another order"],
    );
}

fn causes(old: &str, new: &str) -> Vec<String> {
    let picture = |lists: &str, pixel| Picture {
        frame: Frame::from_pixels(1, 1, vec![pixel]).unwrap(),
        lists: lists.into(),
    };
    compare(&picture(old, 0xff00_0000), &picture(new, 0xffff_ffff)).unwrap().causes
}

#[test]
fn kinds_of_entry_that_are_yet_to_come_are_explained() {
    let list = |rest| format!("display-list 1 size 1x1\n7 \"sky\": aurora 3 {rest} at 0,0\n");
    let changed = causes(&list("bands 2 shimmer"), &list("bands 5 blend add"));
    assert_eq!(changed, ["sky: bands 2 -> 5, now blend add, no longer shimmer"]);
    assert!(causes("", &list(""))[0].contains("no display list"));
    assert!(causes(&list(""), &list(""))[0].contains("lists are alike"));
    let shaded = "display-list 1 size 1x1\n7 \"sea\": shader \"ripple\" reach 3 at 0,0\n";
    assert_eq!(causes(shaded, shaded), ["sea: its shader's function, or the time, may differ"]);
}

#[test]
fn damaged_lists_still_give_an_answer() {
    let words = [
        "display-list 1 ",
        "\n",
        "\n1: ",
        "\n2 \"é\": ",
        "\ncrop ",
        "text ",
        "rect ",
        " at ",
        " axes ",
        "1,2 ",
        "NaN,inf ",
        "\"",
        "\\",
        "é",
    ];
    let text = || prop::collection::vec(prop::sample::select(words.to_vec()), 0..24);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let checked = runner.run(&(text(), text()), |(old, new)| {
        let [old, new] = [old, new].map(|words| format!("display-list 1 \n{}", words.concat()));
        prop_assert!(!causes(&old, &new).is_empty());
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn a_plugins_kind_of_node_is_named_like_a_built_in_one() {
    let scene = |is_new: bool| {
        let color = if is_new { Color::RED } else { Color::BLUE };
        let comet = scene![Name::new("comet"), trail::Trail::new(color, 4.0, 9)];
        let fly = |world: &mut World| {
            for _ in 0..5 {
                world.query_mut::<&mut Transform>().into_iter().for_each(|it| it.position.x += 5.0);
                world.run_schedule(flipstage::tick::UpdateTransforms)?;
                world.run_schedule(trail::LayTrails)?;
            }
            Ok::<(), flipstage::Error>(())
        };
        game([comet]).plugin(trail::trails).systems_in(Startup, fly)
    };
    assert_causes(scene, &["comet: stroke #0000ff -> #ff0000"]);
}

#[test]
fn what_a_view_made_is_named_by_its_view_and_its_key() {
    #[derive(Component, Clone)]
    struct Score(u32);
    fn status(score: &Score) -> Node {
        scene![
            [Transform::xy(0.0, 40.0), Text::new(score.0)],
            [Key("best"), Transform::xy(0.0, -40.0), [Text::new(score.0 * 2)]],
        ]
    }
    let lines = ["part of view status: text 3 -> 4", "\"best\" in view status: text 6 -> 8"];
    assert_causes(|is_new| game([]).resource(Score(3 + u32::from(is_new))).hud(status), &lines);
}
