//! The order of a display list, and its text.

use flipstage::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{face, stage};

/// A node's parent, as a share of the nodes before it, and its z, `Hud`, `Hidden` and `Effect`.
type Plan = (Option<prop::sample::Index>, i8, [bool; 3]);

/// The draw order of the nodes in `members` and under them, by recursion and a stable sort.
fn model(
    world: &World,
    members: &[Entity],
    z: i32,
    is_hud: bool,
) -> Vec<((bool, i32), Vec<Entity>)> {
    let mut found = Vec::new();
    for &node in members.iter().filter(|node| world.get::<Hidden>(**node).is_none()) {
        let z = z + world.get::<Transform>(node).unwrap().z as i32;
        let is_hud = is_hud || world.get::<Hud>(node).is_some();
        let mut own = vec![((is_hud, z), vec![node])];
        own.extend(model(world, &world.children(node).collect::<Vec<_>>(), z, is_hud));
        if world.get::<Effect>(node).is_some() {
            let (inside, escaped) = own.into_iter().partition(|((hud, _), _)| *hud == is_hud);
            own = [vec![((is_hud, z), in_order(inside))], escaped].concat();
        }
        found.extend(own);
    }
    found
}

fn in_order(mut groups: Vec<((bool, i32), Vec<Entity>)>) -> Vec<Entity> {
    groups.sort_by_key(|(depth, _)| *depth);
    groups.into_iter().flat_map(|(_, nodes)| nodes).collect()
}

fn plan() -> impl Strategy<Value = Plan> {
    let flags = [0.1, 0.1, 0.2].map(prop::bool::weighted);
    (prop::option::weighted(0.8, any::<prop::sample::Index>()), -1..=1_i8, flags)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn nodes_are_drawn_by_z_then_tree_then_spawning(plans in vec(plan(), 1..25)) {
        let mut stage = stage(8, scene![]);
        let (world, mut nodes, mut roots) = (stage.world_mut(), Vec::new(), Vec::new());
        // Ids that are used again must not disturb the order.
        let spare = world.spawn_batch([Hidden; 9]);
        spare.into_iter().for_each(|entity| world.despawn(entity).unwrap());
        for (parent, z, [is_hud, is_hidden, is_layer]) in plans {
            let node = world.spawn((Transform::IDENTITY.z(z.into()), Shape::circle(1.0)));
            match parent.filter(|_| !nodes.is_empty()) {
                Some(parent) => world.set_parent(node, *parent.get(&nodes)).unwrap(),
                None => roots.push(node),
            }
            is_hud.then(|| world.insert(node, Hud).unwrap());
            is_hidden.then(|| world.insert(node, Hidden).unwrap());
            is_layer.then(|| world.insert(node, Effect::new()).unwrap());
            nodes.push(node);
        }
        let list = stage.display_list().unwrap();
        let shapes = list.entries().iter().filter(|it| matches!(it.item, flipstage_raster::Item::Shape(_)));
        let drawn: Vec<Entity> = shapes.filter_map(|entry| Entity::from_bits(entry.owner)).collect();
        prop_assert_eq!(drawn, in_order(model(stage.world(), &roots, 0, false)));
    }
}

#[test]
fn every_kind_of_node_prints() {
    let hook = Path::new((0.0, 0.0)).line_to((4.0, 0.0)).quad_to((8.0, 0.0), (8.0, 4.0));
    let hook = hook.cubic_to((8.0, 8.0), (4.0, 9.0), (0.0, 8.0)).close();
    let dusk = Gradient::linear((0.0, -4.0), (0.0, 4.0), [Color::RED, Color::BLUE]);
    let label = Text::new("two words").font(Font::pixel()).wrap(40.0).line_spacing(1.5);
    let tree = scene![
        Alpha(0.5),
        [
            Name::new("hero"),
            Transform::xy(3.0, 4.0).z(1.0),
            Sprite::new(&face()).flip_x(true).tint(Color::RED)
        ],
        [
            Name::new("panel"),
            Sprite::new(&face())
                .nine_slice(flipstage::draw::Borders { left: 3, ..Default::default() })
                .size(13.0, 8.0)
        ],
        [
            Name::new("hook"),
            Shape::path(hook).cap(Cap::Round).join(Join::Bevel).dash(2.0, 1.0),
            Blend::Add
        ],
        [
            Name::new("sky"),
            Shape::rounded_rect(8.0, 8.0, 2.0).gradient(dusk).glow(Color::CYAN, 3.0)
        ],
        [Name::new("label"), Hud, label.vertical_align(VerticalAlign::Top)],
        [
            Name::new("porthole"),
            Effect::new().blur(2.0).color_matrix(ColorMatrix::INVERT),
            Crop::new(Shape::circle(5.0)).inverted(),
            [Name::new("fish"), Shape::ellipse(4.0, 2.0).anti_alias(false)],
        ],
    ];
    insta::assert_snapshot!(stage(64, tree).display_list().unwrap());
}
