use flipstage::math::Affine2;
use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// From the definition, with no cache.
fn expected(world: &World, entity: Entity) -> (Affine2, f32) {
    let (above, z) =
        world.parent(entity).map_or((Affine2::IDENTITY, 0.0), |parent| expected(world, parent));
    let own = world.get::<Transform>(entity).copied().unwrap_or_default();
    (
        above * Affine2::from_scale_angle_translation(own.scale, own.rotation, own.position),
        z + own.z,
    )
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn world_transforms_follow_any_edits(
        ticks in prop::collection::vec(prop::collection::vec((0..6, 0..99_usize, 0..99_usize, -2.0..2.0_f32), 0..8), 1..12),
    ) {
        let mut stage = Game::new("tree", 8, 8).start(0).unwrap();
        let mut nodes = stage.world_mut().spawn_batch([(); 6]);
        for edits in ticks {
            let world = stage.world_mut();
            for (kind, node, other, number) in edits {
                let (node, other) = (nodes[node % nodes.len()], nodes[other % nodes.len()]);
                let place = Transform::xy(number, 1.0).rotated(number).scaled_xy(number, 1.0).z(number);
                let _may_be_refused = match kind {
                    0 => world.insert(node, place),
                    1 => world.remove::<Transform>(node),
                    2 => world.set_parent(node, other),
                    3 => world.remove_parent(node),
                    4 => world.spawn_child(node, place).map(|child| nodes.push(child)),
                    _ if number > 1.0 => world.despawn(node),
                    _ => Ok(()),
                };
            }
            stage.tick(&[]).unwrap();
            for (entity, place) in stage.world().query::<(Entity, &WorldTransform)>() {
                let (affine, z) = expected(stage.world(), entity);
                prop_assert!(place.affine().abs_diff_eq(affine, 1e-3) && (place.z() - z).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn an_equal_write_wakes_nothing() {
    let rewrite = |mut all: Query<&mut Transform>| all.iter_mut().for_each(|own| own.z = 0.0);
    let forbid = |moved: Query<Entity, Changed<WorldTransform>>, time: Res<Time>| {
        assert_eq!(moved.is_empty(), time.ticks() > 1);
    };
    let tree = scene![Transform::xy(1.0, 0.0), [Transform::xy(1.0, 0.0)]];
    let mut stage =
        Game::new("still", 8, 8).spawn(tree).systems((rewrite, forbid)).start(0).unwrap();
    (0..3).for_each(|_| stage.tick(&[]).unwrap());
}

#[test]
fn a_place_that_is_not_finite_names_its_entity() {
    let huge = Transform::IDENTITY.scaled(1e30);
    for tree in [
        scene![Name::new("lost"), Transform::xy(f32::NAN, 0.0)],
        scene![huge, [Name::new("lost"), huge]],
    ] {
        let error = Game::new("lost", 8, 8).spawn(tree).start(0).err().unwrap().to_string();
        assert!(
            error.contains("entity \"lost\"") && error.contains("has no finite place"),
            "{error}"
        );
    }
}

#[test]
fn a_child_of_an_observer_is_placed_as_a_root_without_a_table_as_long_as_its_id() {
    let mut stage = Game::new("odd", 8, 8).start(0).unwrap();
    let observer = stage.world_mut().observe(|_: On<Add<Hidden>>| {});
    let child = stage.world_mut().spawn_child(observer, Transform::xy(3.0, 4.0)).unwrap();
    let memory = allocation_counter::measure(|| stage.tick(&[]).unwrap());
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    assert_eq!(stage.world().get::<WorldTransform>(child).unwrap().position(), vec2(3.0, 4.0));
}
