//! Bounds, hits and the conversion of points.

use flipstage::draw::{Space, bounds, convert_point, nodes_at, subtree_bounds};
use flipstage::prelude::*;

use super::{center_of, face, grid, stage};

fn named(world: &World, name: &str) -> Entity {
    world.named(name).unwrap()
}

#[track_caller]
fn assert_box(found: Option<Bounds>, min: (f32, f32), max: (f32, f32)) {
    let found = found.unwrap();
    assert!(
        found.min.abs_diff_eq(min.into(), 1e-3) && found.max.abs_diff_eq(max.into(), 1e-3),
        "{found:?}"
    );
}

#[test]
fn bounds_are_tight_around_curves_strokes_and_turned_sprites() {
    let mut stage = stage(8, scene![]);
    let mut measure = |node: Node| {
        let entity = stage.world_mut().spawn(node);
        bounds(stage.world(), entity)
    };
    let turned = Transform::xy(10.0, 0.0).rotated(PI / 4.0);
    assert_box(
        measure(scene![turned, Shape::circle(5.0).stroke(Color::RED, 2.0)]),
        (4.0, -6.0),
        (16.0, 6.0),
    );
    let (corner, sprite) = (32_f32.sqrt(), Sprite::new(&face()).anchor(0.0, 0.0));
    assert_box(
        measure(scene![turned, sprite]),
        (10.0 - corner, 0.0),
        (10.0 + corner, 2.0 * corner),
    );
    let arch = Path::new((0.0, 0.0)).cubic_to((0.0, 8.0), (4.0, 8.0), (4.0, 0.0)).close();
    assert_box(measure(scene![Shape::path(arch)]), (0.0, 0.0), (4.0, 6.0));
    let panel = Sprite::new(&face()).nine_slice(2).size(30.0, 10.0);
    assert_box(measure(scene![panel]), (-15.0, -5.0), (15.0, 5.0));
    assert_eq!(measure(scene![Transform::IDENTITY]), None);
    assert_eq!(measure(scene![Shape::circle(f32::NAN)]), None);
}

#[test]
fn a_subtree_s_bounds_hold_its_shown_descendants() {
    let dot = || Shape::rect(2.0, 2.0);
    let tree = scene![
        Name::new("root"),
        Transform::xy(100.0, 0.0).scaled(2.0),
        [Transform::xy(-5.0, 0.0), dot(), [Transform::xy(0.0, 9.0), dot()]],
        [Transform::xy(4.0, -3.0), dot()],
        [Hidden, [Transform::xy(500.0, 0.0), dot()]],
    ];
    let stage = stage(8, tree);
    let root = named(stage.world(), "root");
    assert_eq!(bounds(stage.world(), root), None);
    assert_box(subtree_bounds(stage.world(), root), (88.0, -8.0), (110.0, 20.0));
}

#[test]
fn points_convert_between_nodes_the_world_and_the_screen() {
    let tree = scene![
        [Name::new("a"), Transform::xy(10.0, 0.0).rotated(PI / 2.0)],
        [Transform::IDENTITY.scaled_xy(-2.0, 4.0), [Name::new("b"), Transform::xy(1.0, 1.0)]],
        [Name::new("flat"), Transform::IDENTITY.scaled(0.0)],
        [
            Camera::zoom(2.0),
            Transform::xy(6.0, 0.0),
            [Name::new("badge"), Transform::xy(4.0, 4.0), Shape::rect(4.0, 4.0)]
        ],
    ];
    let stage = stage(8, tree);
    let world = stage.world();
    let [a, b, flat, badge] =
        ["a", "b", "flat", "badge"].map(|name| Space::Node(named(world, name)));
    let point = [
        (a, (8.0, 2.0)),
        (Space::World, (8.0, 8.0)),
        (b, (-5.0, 1.0)),
        (Space::Screen, (4.0, 16.0)),
        (badge, (0.0, 12.0)),
    ];
    for ((from, here), (to, there)) in point.into_iter().flat_map(|from| point.map(|to| (from, to)))
    {
        let found = convert_point(world, here.into(), from, to).unwrap();
        assert!(found.abs_diff_eq(there.into(), 1e-4), "{found} from {from:?} to {to:?}");
    }
    assert_eq!(convert_point(world, Vec2::ONE, a, flat), None);
    assert_eq!(convert_point(world, Vec2::ONE, Entity::PLACEHOLDER, a), None);
    assert_box(bounds(world, named(world, "badge")), (7.0, 1.0), (9.0, 3.0));
}

#[test]
fn the_front_node_at_a_point_is_the_one_whose_colour_shows_there() {
    let hard = |shape: Shape| shape.anti_alias(false);
    let ring = hard(Shape::circle(9.1).stroke(Color::GREEN, 3.1).dash(9.0, 4.0));
    let tree = scene![
        [Camera::zoom(1.5), Transform::xy(2.0, 1.0).rotated(0.3)],
        [Name::new("#00ff00"), Transform::xy(-3.0, 0.0).z(1.0), ring],
        [
            Name::new("#ff0000"),
            Transform::IDENTITY.rotated(0.9),
            hard(Shape::rect(25.0, 7.0).fill(Color::RED))
        ],
        [Hidden, [Shape::circle(99.0)]],
        [
            Crop::new(hard(Shape::circle(6.2))).inverted(),
            [Name::new("#0000ff"), hard(Shape::ellipse(4.0, 12.0).fill(Color::BLUE))]
        ],
        [
            Hud,
            Name::new("#ffff00"),
            Transform::xy(-9.0, 9.0).z(-5.0),
            hard(Shape::rect(8.0, 8.0).fill(Color::YELLOW))
        ],
    ];
    let mut stage = stage(40, tree);
    let frame = stage.frame().unwrap().clone();
    let world = stage.world();
    let disagreements = grid(40, 40).filter(|&(x, y)| {
        let point = convert_point(world, center_of(40, x, y), Space::Screen, Space::World).unwrap();
        let front = nodes_at(world, point).first().map_or("#000000".into(), |it| world.name(*it));
        front != frame.pixel(x, y).to_string()
    });
    // A few centres lie within the 1/64 pixel by which a drawn curve may stray.
    assert!(disagreements.count() <= 4);
}

#[test]
fn a_node_is_hit_once_and_a_sprite_mask_only_where_it_is_opaque() {
    let looks = (Shape::rect(8.0, 8.0), Text::new("W"));
    let stage = stage(8, scene![Name::new("it"), Crop::new(Sprite::new(&face())), looks]);
    assert_eq!(nodes_at(stage.world(), Vec2::ZERO), [named(stage.world(), "it")]);
    assert_eq!(nodes_at(stage.world(), vec2(3.5, 3.5)), []);
}

#[test]
fn what_has_faded_out_or_shrunk_away_is_not_hit() {
    let hits = |above: Node| {
        nodes_at(stage(8, above.child(Shape::rect(8.0, 8.0))).world(), Vec2::ZERO).len()
    };
    assert_eq!(hits(scene![Alpha(0.01)]), 1);
    assert_eq!(hits(scene![Alpha(0.0)]), 0);
    assert_eq!(hits(scene![Effect::new().opacity(0.0)]), 0);
    assert_eq!(hits(scene![Effect::new().color_matrix(ColorMatrix([[0.0; 5]; 4]))]), 0);
    assert_eq!(hits(scene![Transform::IDENTITY.scaled(0.0)]), 0);
    let area = stage(8, scene![Shape::rect(8.0, 8.0).fill(Color::TRANSPARENT)]);
    assert_eq!(nodes_at(area.world(), Vec2::ZERO).len(), 1);
}

#[test]
fn a_cropped_node_is_hit_in_just_the_pixels_that_show_it() {
    let fade = Gradient::linear((-4.0, 0.0), (4.0, 0.0), [Color::TRANSPARENT, Color::WHITE]);
    let masks = [
        Crop::new(Text::new("O").font(Font::pixel())),
        Crop::new(Shape::rect(12.0, 12.0).gradient(fade)),
        Crop::new(Shape::rect(12.0, 12.0).fill(Color::TRANSPARENT).stroke(Color::RED, 2.0)),
        Crop::new(Sprite::new(&face())),
    ];
    for crop in masks.into_iter().flat_map(|crop| [crop.clone(), crop.inverted()]) {
        let mut stage = stage(20, scene![crop.clone(), [Shape::rect(20.0, 20.0)]]);
        let frame = stage.frame().unwrap().clone();
        for (x, y) in grid(20, 20) {
            let is_hit = !nodes_at(stage.world(), center_of(20, x, y)).is_empty();
            assert_eq!(is_hit, frame.pixel(x, y) != Color::BLACK, "{x}, {y} of {crop:?}");
        }
    }
}

#[test]
fn a_backdrop_is_hit_before_what_lies_behind_it() {
    let menu = scene![Name::new("menu"), Menu::row().backdrop(Color::BLACK)];
    let stage = stage(8, scene![[menu], [Name::new("card"), Shape::rect(8.0, 8.0)]]);
    assert_eq!(
        nodes_at(stage.world(), Vec2::ONE),
        ["menu", "card"].map(|it| named(stage.world(), it))
    );
}
