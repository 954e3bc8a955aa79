//! Goldens of a region, of one node and of several ticks.

use flipstage::prelude::*;
use flipstage_golden::play;

use super::trial::{Trial, load};

#[derive(Component, Clone)]
struct Cart(f32);

system!(
    #[each]
    fn roll(transform: &mut Transform, cart: &Cart) {
        transform.position.x += cart.0;
    }
);

/// In 32 by 16 pixels, a cart covers (4, 6) to (7, 9) and its flag lies on top, under a wall.
fn game(speed: f32, wall: Color) -> Game {
    let flag = scene![Transform::xy(0.0, 3.0), Shape::rect(2.0, 2.0).fill(Color::YELLOW)];
    let cart = Shape::rect(4.0, 4.0).fill(Color::RED);
    Game::new("cart", 32, 16)
        .spawn(scene![Name::new("cart"), Cart(speed), Transform::xy(-10.0, 0.0), cart, ..flag])
        .spawn(scene![
            Name::new("wall"),
            Transform::xy(0.0, 6.0),
            Shape::rect(32.0, 6.0).fill(wall)
        ])
        .systems(roll)
}

fn shade(level: u8) -> Color {
    Color::rgb(0, 0, level)
}

#[test]
fn a_region_sees_only_what_lies_in_it() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(game(f32::from(level / 100), shade(level)));
        play.ticks(1).golden_region("track", Region::new(2, 8, 10, 4));
    }) else {
        return;
    };
    trial.update(10).passes();
    let track = load(&trial.golden("track")).0;
    assert_eq!((track.width(), track.height()), (10, 4));
    assert_eq!([track.pixel(1, 1), track.pixel(2, 1)], [Color::BLACK, Color::RED]);
    trial.check(99).passes();
    trial.check(100).fails_with(&["4 of 40 pixels differ", "cart", "moved 1 px right"]);
}

#[test]
fn a_node_is_drawn_alone_with_its_children_wherever_it_is() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(game(f32::from(level), shade(level)));
        let cart = play.world().named("cart").unwrap();
        play.golden_node("by name", "cart").ticks(2).golden_node("by id", cart);
    }) else {
        return;
    };
    trial.update(0).passes();
    let cart = load(&trial.golden("by name")).0;
    assert_eq!((cart.width(), cart.height()), (4, 6));
    assert_eq!([cart.pixel(0, 0), cart.pixel(1, 0)], [Color::BLACK, Color::YELLOW]);
    trial.check(3).passes();
    trial.check(99).fails_with(&["1 golden failed", "cart (0v1) shows no pixel"]);
}

#[test]
fn a_strip_holds_a_frame_for_each_interval_and_names_the_one_that_changed() {
    let Some(trial) = Trial::of(|level| {
        let mut play = play!(game(f32::from(level), Color::BLUE));
        assert_eq!(play.golden_strip("rolling", 3, 4).recording().ticks(), 8);
    }) else {
        return;
    };
    trial.update(1).passes();
    let strip = load(&trial.golden("rolling")).0;
    assert_eq!((strip.width(), strip.height()), (3 * 32 + 2 * 2, 16));
    let reds: Vec<u32> = (0..100).filter(|x| strip.pixel(*x, 8) == Color::RED).step_by(4).collect();
    assert_eq!(reds, [4, 34 + 8, 68 + 12]);
    let verdict = trial.check(2).fails_with(&[
        "frame 2: cart, part of cart: moved 4 px right",
        "frame 3: cart, part of cart: moved 8 px right",
    ]);
    assert!(!verdict.output.contains("frame 1"));
    let record = std::fs::read(trial.result("record.json")).unwrap();
    let change = &serde_json::from_slice::<serde_json::Value>(&record).unwrap()["changes"][0];
    let frames = change["frames"].as_array().unwrap().iter();
    let differing = frames.filter(|frame| frame["differs"] == true).map(|frame| &frame["ticks"]);
    assert_eq!(differing.collect::<Vec<_>>(), [4, 8]);
    assert_eq!(change["ticks"], 4);
}

#[test]
fn a_picture_that_cannot_be_taken_says_why() {
    let Some(trial) = Trial::of(|_| {
        let mut play = play!(game(0.0, Color::BLUE));
        play.golden_region("a", Region::new(30, 0, 3, 1))
            .golden_region("b", Region::new(0, 0, 0, 1));
        play.golden_node("c", "horse").golden_node("d", Entity::PLACEHOLDER);
        play.golden_strip("e", 0, 1).golden_strip("f", u32::MAX, 1);
    }) else {
        return;
    };
    let dead = format!("no node {:?}", Entity::PLACEHOLDER);
    let causes = ["leaves the frame", "no node \"horse\"", &dead, "one frame", "take fewer"];
    trial.update(0).fails_with(&["6 goldens failed"]).fails_with(&causes);
    assert!(trial.files().is_empty());
}
