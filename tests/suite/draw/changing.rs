//! Images that a game changes.

use flipstage::draw::{Paint, capture, capture_node};
use flipstage::prelude::*;
use flipstage::state::{self, Scale};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{face, frame, grid, image, stage};

#[derive(Clone, Debug)]
enum Edit {
    Pixel(u32, u32, Color),
    Box(Region, Color),
    /// Goes back to the image as it was so many edits ago.
    Undo(usize),
}

fn edit() -> impl Strategy<Value = Edit> {
    let color = || prop::sample::select(vec![Color::RED, Color::BLUE, Color::TRANSPARENT]);
    let region =
        [0..110_u32, 0..110, 0..110, 0..110].prop_map(|[x, y, w, h]| Region::new(x, y, w, h));
    prop_oneof![
        3 => (0..110_u32, 0..80_u32, color()).prop_map(|(x, y, color)| Edit::Pixel(x, y, color)),
        3 => (region, color()).prop_map(|(region, color)| Edit::Box(region, color)),
        1 => (0..4_usize).prop_map(Edit::Undo),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_image_its_clones_and_its_frames_follow_a_plain_grid(
        (width, height) in (1..100_u32, 1..70_u32),
        edits in prop::collection::vec(edit(), 1..10),
    ) {
        let show = |image: &Image| scene![Sprite::new(image)];
        let start = image(width, height, |x, _| if x < 40 { Color::RED } else { Color::GREEN });
        let cells = grid(width, height).map(|(x, y)| start.pixel(x, y).unwrap()).collect::<Vec<_>>();
        let mut stage = stage(100, show(&start));
        let mut versions = vec![(start, cells)];
        for edit in edits {
            let back = if let Edit::Undo(steps) = edit { steps } else { 0 };
            let (mut own, mut cells) = versions[(versions.len() - 1).saturating_sub(back)].clone();
            let (region, color) = match edit {
                Edit::Pixel(x, y, color) => {
                    prop_assert_eq!(own.pixel(x, y), own.set_pixel(x, y, color));
                    (Region::new(x, y, 1, 1), color)
                }
                Edit::Box(region, color) => {
                    own.update(region, |_, _, _| color);
                    (region, color)
                }
                Edit::Undo(_) => (Region::new(0, 0, 0, 0), Color::RED),
            };
            for ((x, y), cell) in grid(width, height).zip(&mut cells) {
                if x.wrapping_sub(region.x) < region.width && y.wrapping_sub(region.y) < region.height {
                    *cell = color;
                }
            }
            let fixed = image(width, height, |x, y| cells[(y * width + x) as usize]);
            prop_assert_eq!(&own, &fixed);
            stage.world_mut().query_mut::<&mut Sprite>().into_iter().for_each(|it| it.image = own.clone());
            prop_assert_eq!(stage.frame().unwrap(), &frame(100, show(&fixed)));
            versions.push((own, cells));
        }
        for (own, cells) in &versions {
            prop_assert!(grid(width, height).map(|(x, y)| own.pixel(x, y).unwrap()).eq(cells.iter().copied()));
            prop_assert!(versions.iter().all(|other| (other.0 == *own) == (other.1 == *cells)));
        }
    }
}

#[test]
fn changed_images_with_the_same_pixels_hash_alike_however_they_came_about() {
    let (mut one, mut other) = (Image::new(70, 40, Color::RED), Image::new(70, 40, Color::BLUE));
    other.update(other.region(), |_, _, _| Color::RED);
    assert_eq!(state::hash(&one), state::hash(&other));
    one.set_pixel(69, 39, Color::BLUE);
    assert_ne!(state::hash(&one), state::hash(&other));
    one.set_pixel(69, 39, Color::RED);
    assert_eq!(state::hash(&one), state::hash(&other));
}

#[test]
fn a_small_change_costs_its_size_in_a_tick_a_snapshot_a_hash_and_a_frame() {
    fn dig(mut sprites: Query<&mut Sprite>, time: Res<Time>) -> SystemResult {
        let at = vec2(time.ticks() as f32 * 7.0, 3.0);
        let dig = |it: &mut Sprite| {
            it.canvas().at(at).composite(Composite::Erase).fill(Geometry::circle(4.0), Color::BLACK)
        };
        Ok(sprites.iter_mut().try_for_each(dig)?)
    }
    let mut ground = Image::new(1024, 1024, Color::RED);
    grid(32, 32).for_each(|(x, y)| _ = ground.set_pixel(x * 32, y * 32, Color::BLUE));
    let mut stage =
        Game::new("dig", 64, 64).spawn(Sprite::new(&ground)).systems(dig).start(0).unwrap();
    let (mut scale, mut kept) = (Scale::new(), Vec::new());
    let sprite = |world: &World| world.query::<&Sprite>().iter().next().unwrap().clone();
    for tick in 0..12 {
        let cost = allocation_counter::measure(|| {
            stage.tick(&[]).unwrap();
            kept.push(stage.world().clone());
            stage.world().state_hash();
            stage.frame().unwrap();
        });
        let weight = scale.weigh(&sprite(stage.world()));
        assert!(
            tick == 0 || cost.bytes_total < 200_000 && weight < 30_000,
            "{cost:?}, {weight} in tick {tick}"
        );
    }
    assert_eq!(sprite(&kept[0]).color_at((7.0, 3.0)), Color::TRANSPARENT);
    assert_eq!(sprite(&kept[0]).color_at((21.0, 3.0)), Color::RED);
    assert_eq!(sprite(&kept[2]).color_at((21.0, 3.0)), Color::TRANSPARENT);
}

#[test]
fn a_changed_image_serves_wherever_another_does() {
    let mut changed = Image::new(8, 8, Color::TRANSPARENT);
    changed.canvas().image(&face()).unwrap();
    assert_eq!(Image::from_bytes("face.png", &changed.to_png()).unwrap(), face());
    let uses = |image: &Image| {
        let mut map = TileMap::new(&Tileset::new(image, 4, 4));
        map.set((0, 0), 1);
        let parts = [
            scene![
                Transform::xy(-9.0, 9.0).rotated(1.0),
                Sprite::new(image).normal_map(image),
                Light::new(20.0)
            ],
            scene![Transform::xy(9.0, 9.0), Crop::new(Sprite::new(image)), Shape::circle(9.0)],
            scene![Transform::xy(-9.0, -9.0), Mesh::grid(image, 2, 2)],
            scene![Transform::xy(9.0, -9.0), map],
        ];
        frame(32, scene![..parts])
    };
    assert_eq!(uses(&changed), uses(&face()));
}

#[test]
fn what_is_drawn_on_a_sprite_shows_where_it_was_drawn() {
    let sheet = Image::new(20, 12, Color::BLUE);
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true)] {
        let sprite = Sprite::new(&sheet).region(Region::new(8, 2, 8, 8)).size(16.0, 16.0);
        let mut sprite = sprite.anchor(0.25, 0.5).flip_x(flip_x).flip_y(flip_y);
        sprite.canvas().at((5.0, 3.0)).fill(Geometry::rect(2.0, 2.0), Color::RED).unwrap();
        let found = [(5.0, 3.0), (5.0, -3.0), (13.0, 3.0)].map(|point| sprite.color_at(point));
        assert_eq!(found, [Color::RED, Color::BLUE, Color::TRANSPARENT]);
        assert_eq!(
            super::extent(&frame(32, scene![sprite]), |it| it == Color::RED),
            [20, 12, 22, 14]
        );
    }
}

#[test]
fn pictures_are_upright_on_a_sprite_s_canvas() {
    let blank = || Sprite::new(&Image::new(8, 8, Color::TRANSPARENT)).anchor(0.0, 1.0);
    let ([mut stamped, mut tiled, mut masked], all) =
        ([(); 3].map(|()| blank()), Geometry::circle(99.0));
    stamped.canvas().image(&face()).unwrap();
    tiled.canvas().fill(&all, Paint::pattern(&face())).unwrap();
    let top = image(8, 8, |_, y| if y < 3 { Color::RED } else { Color::TRANSPARENT });
    masked.canvas().mask(&top).fill(&all, Color::RED).unwrap();
    assert_eq!([stamped.image, tiled.image, masked.image], [face(), face(), top]);
}

#[test]
fn a_dab_of_a_large_pattern_costs_its_own_size() {
    let texture = image(512, 512, |x, y| Color::rgb((x / 2) as u8, (y / 2) as u8, 0));
    let mut wall = Image::new(8, 8, Color::BLACK);
    let paint =
        Paint::pattern(&texture).transform(math::Affine2::from_translation(vec2(1028.0, -508.0)));
    let cost =
        allocation_counter::measure(|| wall.canvas().fill(Geometry::circle(99.0), &paint).unwrap());
    assert!(cost.bytes_total < 50_000, "{cost:?}");
    assert_eq!(wall, image(8, 8, |x, y| texture.pixel((x + 508) % 512, (y + 508) % 512).unwrap()));
}

#[test]
fn a_capture_has_the_world_or_one_node_and_nothing_of_the_screen() {
    let square = |color| Shape::rect(4.0, 4.0).fill(color);
    let stencil = scene![
        Name::new("stencil"),
        Hidden,
        Transform::xy(4.0, 0.0),
        [square(Color::BLUE)],
        [Hidden, Shape::circle(9.0)]
    ];
    let camera = scene![Camera::zoom(3.0), Transform::xy(50.0, 0.0), [Shape::circle(99.0)]];
    let stage = stage(
        8,
        scene![
            Transform::xy(100.0, 0.0),
            [square(Color::RED)],
            [Hud, Shape::circle(999.0)],
            ..[stencil, camera]
        ],
    );
    let (world, area) = (stage.world(), Bounds::new((96.0, -2.0), (106.0, 4.0)));
    let only = |columns: std::ops::Range<u32>, color| {
        image(
            20,
            12,
            move |x, y| if columns.contains(&x) && y >= 4 { color } else { Color::TRANSPARENT },
        )
    };
    assert_eq!(capture(world, area, 2.0).unwrap(), only(4..12, Color::RED));
    assert_eq!(
        capture_node(world, world.named("stencil").unwrap(), area, 2.0).unwrap(),
        only(12..20, Color::BLUE)
    );
    assert!(
        capture(world, area, 1e5)
            .unwrap_err()
            .to_string()
            .contains("keep each side from 1 to 16384")
    );
}

#[test]
fn a_sprites_canvas_leaves_the_rest_of_its_sheet_alone() {
    let mut sprite = Sprite::new(&Image::new(9, 3, Color::BLUE)).region(Region::new(3, 0, 3, 3));
    sprite.canvas().fill(Geometry::circle(20.0), Color::RED).unwrap();
    let row = [2, 3, 5, 6].map(|x| sprite.image.pixel(x, 0).unwrap());
    assert_eq!(row, [Color::BLUE, Color::RED, Color::RED, Color::BLUE]);
}

#[test]
fn a_changed_image_is_dumped_as_it_is_once_saved_and_loaded() {
    let mut image = Image::new(40, 3, Color::BLUE);
    let before = state::Value::of(&image);
    image.set_pixel(35, 1, Color::RED);
    let loaded = Image::from_png("saved", &image.to_png()).unwrap();
    assert!(
        state::Value::of(&image) == state::Value::of(&loaded) && state::Value::of(&image) != before
    );
}
