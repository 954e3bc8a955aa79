//! The colliders that tiles become.

use flipstage::Stage;
use flipstage::prelude::*;
use proptest::prelude::*;

use super::files::{Folder, TILESET, layer, map};
use super::{edit, oriented, read, run, seeded, stage, tileset};

/// Every side of every collider, in the world.
pub fn sides(stage: &Stage) -> Vec<(Vec2, Vec2)> {
    let mut sides = Vec::new();
    for (collider, transform) in stage.world().query::<(&Collider, &Transform)>() {
        for outline in collider.outlines() {
            let points: Vec<Vec2> =
                outline.points.iter().map(|point| *point + transform.position).collect();
            sides.extend(points.windows(2).map(|pair| (pair[0], pair[1])));
            sides.extend(outline.is_closed.then(|| (points[points.len() - 1], points[0])));
        }
    }
    sides
}

/// It is right only if the sides close, and have the solid on their left.
pub fn area(stage: &Stage) -> f32 {
    sides(stage).iter().map(|(from, to)| from.perp_dot(*to)).sum::<f32>() / 2.0
}

fn with_body(map: TileMap, body: impl Bundle) -> Stage {
    stage(64, 64, scene![[Name::new("ground"), map], [Name::new("body"), Body::dynamic(), body]])
}

/// The place and velocity, in each tick, of a body that crosses 1,600 pixels of a floor at y = 0.
fn crossing(floor: impl Bundle, is_ball: bool, speed: f32) -> Vec<(Vec2, Vec2)> {
    let shape = if is_ball { Collider::circle(12.0) } else { Collider::rect(12.0, 24.0) };
    let start = Transform::xy(-800.0 * speed.signum(), 12.0);
    let body = (Name::new("body"), Body::dynamic(), start, shape.friction(f32::from(is_ball)));
    let mut stage = stage(8, 8, scene![[floor], [body]]);
    run(&mut stage, 10);
    *edit(&mut stage, "body") = Velocity::xy(speed, 0.0).spin(f32::from(is_ball) * -speed / 12.0);
    let step = |_| {
        run(&mut stage, 1);
        (read::<Transform>(&stage, "body").position, read::<Velocity>(&stage, "body").linear())
    };
    (0..(1600.0 * 60.0 / speed.abs()) as u32).map(step).collect()
}

#[test]
fn a_box_slides_and_a_ball_rolls_over_100_tiles_and_across_chunks_as_over_one_slab() {
    let sloppy = tileset().shape(4, [(0.2, -0.1), (15.8, 0.0), (16.3, 15.7), (-0.2, 16.2)]);
    for (speed, is_ball) in
        [91.0, 170.0, -333.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let slab = (Transform::xy(0.0, -8.0), Collider::rect(1800.0, 16.0).friction(0.0));
        let smooth = crossing(slab, is_ball, speed);
        assert!(smooth[smooth.len() - 1].0.x * speed.signum() > 700.0);
        for (id, top) in [(0, 16.0), (2, 8.0), (3, 16.0), (4, 16.0)] {
            let mut map = TileMap::new(&sloppy).solid().friction(0.0);
            map.fill((-55, 0), (55, 0), id);
            let tiled = crossing((Transform::xy(0.0, -top), map), is_ball, speed);
            for (found, expected) in tiled.iter().zip(&smooth) {
                let case = format!("tile {id}, ball {is_ball}: {found:?}, not {expected:?}");
                assert!((found.1.x - expected.1.x).abs() < 1.0, "it snags: {case}");
                assert!((found.0.y - expected.0.y).abs() < 0.1, "it hops: {case}");
                assert!((found.1.y - expected.1.y).abs() < 3.0, "it hops: {case}");
            }
        }
    }
}

#[test]
fn a_hill_of_slopes_and_blocks_is_one_outline_with_only_its_true_corners() {
    let legend = [
        ('#', Tile::new(0)),
        ('/', Tile::new(1)),
        ('\\', Tile::new(1).flip_x(true)),
        ('_', Tile::new(2)),
    ];
    let stage = stage(8, 8, TileMap::new(&tileset()).solid().rows(legend, ["./#\\.", "/###_"]));
    let mut corners: Vec<(i32, i32)> =
        sides(&stage).iter().map(|side| side.0.as_ivec2().into()).collect();
    corners.sort();
    assert_eq!(corners, [(0, 0), (32, 32), (48, 32), (64, 8), (64, 16), (80, 0), (80, 8)]);
}

#[test]
fn a_ball_rolls_down_a_slope_across_a_chunks_corner_as_down_one_plane() {
    let mut map = TileMap::new(&tileset()).solid().friction(0.0);
    for x in -6..6 {
        map.fill((x, -7), (x, x), 0);
        map.set((x, x), 1);
    }
    let start = vec2(70.0, 70.0) + vec2(-1.0, 1.0).normalize() * 5.0;
    let mut stage = with_body(map, (Transform::at(start), Collider::circle(5.0).friction(0.0)));
    run(&mut stage, 58);
    let expected = -Vec2::splat(300.0 * 58.0 / 60.0);
    assert!(read::<Velocity>(&stage, "body").linear().distance(expected) < 2.0);
    assert!(read::<Transform>(&stage, "body").position.x < -60.0);
}

#[test]
fn a_body_jumps_up_through_a_ledge_and_lands_on_it() {
    let map = TileMap::new(&tileset()).rows([('=', 3)], ["===", "", ""]);
    let body = (Transform::xy(24.0, 10.0), Collider::rect(10.0, 10.0), Velocity::xy(0.0, 280.0));
    let mut stage = with_body(map, body);
    run(&mut stage, 120);
    assert!(read::<Transform>(&stage, "body").position.distance(vec2(24.0, 53.0)) < 0.3);
}

#[test]
fn a_character_walks_over_hills_and_chunk_borders_without_a_stall_and_stands_on_a_ledge() {
    let mut map = TileMap::new(&tileset()).solid();
    map.fill((-40, 0), (40, 0), 0);
    map.fill((28, 3), (40, 3), 3);
    for (x, tile) in [(-33, 1), (-32, 0), (-1, 1), (20, 1)] {
        map.set((x, 1), tile);
    }
    for x in [-31, 0, 21] {
        map.set((x, 1), Tile::new(1).flip_x(true));
    }
    let hero = (Name::new("hero"), Character::new(), Transform::xy(-600.0, 26.0));
    let mut stage = stage(8, 8, scene![[map], [hero, Collider::rect(10.0, 20.0)]]);
    let place = |stage: &Stage| read::<Transform>(stage, "hero").position;
    run(&mut stage, 5);
    while place(&stage).x < 550.0 {
        let before = place(&stage);
        edit::<Velocity>(&mut stage, "hero").x = 120.0;
        run(&mut stage, 1);
        assert!(place(&stage).x - before.x > 1.0, "it stalls at {before}");
        assert!(read::<Character>(&stage, "hero").is_grounded(), "it hops at {before}");
    }
    edit::<Velocity>(&mut stage, "hero").x = 0.0;
    edit::<Character>(&mut stage, "hero").jump(60.0);
    run(&mut stage, 90);
    assert!((place(&stage).y - 74.0).abs() < 0.3, "it is at {}", place(&stage));
}

#[test]
fn the_map_and_the_tile_together_decide_what_is_solid() {
    let map = TileMap::new(&tileset().solid(4).passable(5))
        .rows([('a', 0), ('/', 1), ('s', 4), ('p', 5)], ["a / s p"]);
    let areas =
        [map.clone(), map.clone().solid(), map.passable()].map(|map| area(&stage(8, 8, map)));
    assert_eq!(areas, [128.0 + 256.0, 128.0 + 512.0, 0.0]);
}

#[test]
fn colliders_go_with_their_map_and_are_there_before_the_first_tick() {
    let mut stage =
        stage(8, 8, (Name::new("map"), TileMap::new(&tileset()).solid().rows([('#', 0)], ["#"])));
    let hit = Colliders::of(stage.world()).ray(vec2(8.0, 50.0), vec2(8.0, -50.0)).unwrap();
    assert_eq!((hit.point, hit.normal), (vec2(8.0, 16.0), Vec2::Y));
    let map = stage.world().named("map").unwrap();
    stage.world_mut().remove::<TileMap>(map).unwrap();
    run(&mut stage, 1);
    assert_eq!((sides(&stage).len(), stage.world().children(map).count()), (0, 0));
    stage.world_mut().insert(map, TileMap::new(&tileset()).rows([('/', 1)], ["/"])).unwrap();
    run(&mut stage, 1);
    assert_eq!(area(&stage), 128.0);
    stage.world_mut().despawn(map).unwrap();
    run(&mut stage, 1);
    assert_eq!(stage.world().res::<Simulation>().census().colliders, 0);
}

/// Whether a point of an unflipped tile, from its lower left, is in its shape.
fn is_in_shape(id: u32, Vec2 { x, y }: Vec2) -> bool {
    let within = |value: f32, from: f32, to: f32| value > from && value < to;
    match id {
        0 => within(x, 0.0, 16.0) && within(y, 0.0, 16.0),
        1 => within(x, 0.0, 16.0) && within(y, 0.0, x),
        2 => within(x, 0.0, 16.0) && within(y, 0.0, 8.0),
        4 => within(x, -6.0, 22.0) && within(y, 4.0, 10.0),
        _ => (x - 8.0).abs() + (y - 8.0).abs() < 11.0,
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn after_any_edits_the_outline_is_the_border_of_the_union_of_the_shapes(
        rounds in prop::collection::vec(prop::collection::vec(
            (-2..2, -2..2, prop::option::weighted(0.8, (prop::sample::select(vec![0, 0, 1, 2, 4, 5]), 0..8_u32))),
            1..12,
        ), 1..4),
    ) {
        let tileset = tileset()
            .shape(4, [(-6.0, 4.0), (22.0, 4.0), (22.0, 10.0), (-6.0, 10.0)])
            .shape(5, [(8.0, -3.0), (-3.0, 8.0), (8.0, 19.0), (19.0, 8.0)]);
        let mut stage = stage(8, 8, (Name::new("map"), TileMap::new(&tileset).solid()));
        for edits in rounds {
            let map: &mut TileMap = edit(&mut stage, "map");
            for (x, y, tile) in edits {
                match tile {
                    Some((id, flips)) => map.set((x, y), oriented(id, flips)),
                    None => map.remove((x, y)),
                };
            }
            run(&mut stage, 1);
        }
        let map: &TileMap = read(&stage, "map");
        let is_solid = |point: Vec2| map.tiles().any(|(cell, tile)| {
            let Vec2 { x, y } = point - map.cell_bounds(cell).min;
            let (x, y) = (if tile.is_flipped_x() { 16.0 - x } else { x }, if tile.is_flipped_y() { 16.0 - y } else { y });
            is_in_shape(tile.id(), if tile.is_transposed() { vec2(16.0 - y, 16.0 - x) } else { vec2(x, y) })
        });
        let sides = sides(&stage);
        for &(from, to) in &sides {
            let (point, left) = (from.lerp(to, 0.437), (to - from).perp().normalize() * 0.02);
            prop_assert!(is_solid(point + left) && !is_solid(point - left), "{from} to {to} is no border");
        }
        for point in (0..900).map(|at| vec2((at % 30) as f32, (at / 30) as f32) * 3.0 - vec2(44.87, 44.61)) {
            // Going right from a solid point, the first side that is met runs upwards.
            let level = sides.iter().filter(|(from, to)| (from.y > point.y) != (to.y > point.y));
            let met = level.map(|(from, to)| (from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x, to.y > from.y));
            let first = met.filter(|(x, _)| *x > point.x).min_by(|one, other| one.0.total_cmp(&other.0));
            let is_enclosed = first.is_some_and(|(_, is_upwards)| is_upwards);
            prop_assert_eq!(is_enclosed, is_solid(point), "at {}", point);
        }
    }
}

#[test]
fn a_collision_polygon_may_touch_itself_at_a_corner() {
    let folder = Folder::new();
    let hourglass = r#"<object x="0" y="0"><polygon points="0,0 8,0 4,4 8,8 0,8 4,4"/></object>"#;
    folder.tileset(&format!(r#"<tile id="0"><objectgroup>{hourglass}</objectgroup></tile>"#));
    let rock =
        r#"<objectgroup><object id="1" gid="1" x="8" y="8" width="8" height="8"/></objectgroup>"#;
    let level = folder.load(map(2, 1, &format!("{TILESET}{}{rock}", layer("", "1,0"))));
    let mut stage = stage(8, 8, level.scene(|object| Ok(scene![object.collider()])));
    run(&mut stage, 1);
    let colliders = Colliders::of(stage.world());
    for left in [0.0, 8.0] {
        let points = [(4.0, 1.0), (4.0, 7.0), (1.0, 4.0), (7.0, 4.0)];
        assert_eq!(points.map(|(x, y)| colliders.at(vec2(left + x, y)).len()), [1, 1, 0, 0]);
    }
}

#[test]
fn a_tiled_map_casts_shadows_by_its_solid_tiles() {
    let folder = Folder::new();
    folder.tileset(r#"<tile id="0"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>"#);
    let level = folder.load(map(4, 1, &format!("{TILESET}{}", layer("", "0,1,0,0"))));
    let lamp =
        scene![Transform::xy(2.0, 4.0), Light::new(99.0).falloff(0.0), Ambient(Color::BLACK)];
    let game = super::game(32, 8, scene![level.scenery(), CastsShadow]).spawn(lamp);
    let mut stage = game.background(Color::WHITE).start(0).unwrap();
    let frame = stage.frame().unwrap();
    assert_eq!([4, 28].map(|x| frame.pixel(x, 4)), [Color::WHITE, Color::BLACK]);
}
