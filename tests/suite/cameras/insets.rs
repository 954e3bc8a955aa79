//! The pictures within a display list that viewports and pixelated worlds are drawn on.

use flipstage::draw::{DisplayList, Frame, Monitor, Viewport};
use flipstage::math::{Affine2, uvec2};
use flipstage::prelude::*;
use flipstage_raster::{Entry, Inset, Item, Layer, Renderer};
use proptest::prelude::*;

use super::{grid, scenery, seeded};

fn list(place: Affine2, items: impl IntoIterator<Item = Item>) -> DisplayList {
    let mut list = DisplayList::new(24, 40, Color::BLUE);
    items.into_iter().for_each(|item| list.push(Entry::new(7, place, item)));
    list
}

fn inset(width: u32) -> Item {
    Item::Inset(Inset::new(uvec2(width, 3), Color::RED))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_inset_lies_where_a_sprite_of_its_picture_would(
        (x, y) in (-20..40_i8, -20..50_i8),
        (across, down) in (-6..7_i8, -6..7_i8),
        (is_turned, is_in_layer, is_opaque) in any::<(bool, bool, bool)>(),
        opacity in prop::sample::select(vec![1.0, 0.4]),
    ) {
        let bytes: Vec<u8> = (0..12).flat_map(|it| [it * 20, 99, 0, 255 - it * 20]).collect();
        let sprite = flipstage_raster::Sprite::new(Image::from_rgba(4, 3, &bytes).unwrap());
        let axes = [Vec2::X * f32::from(across), Vec2::Y * f32::from(down)];
        let axes = if is_turned { axes.map(Vec2::perp) } else { axes };
        let place = Affine2::from_cols(axes[0], axes[1], vec2(x.into(), y.into()));
        let draw = |renderer: &mut Renderer, entries: &[Entry]| {
            let mut list = list(place, is_in_layer.then(|| Layer::default().into()));
            entries.iter().for_each(|entry| list.push(entry.clone()));
            is_in_layer.then(|| list.push(Entry::new(7, place, Item::End)));
            let mut frame = Frame::default();
            renderer.render(&list, &mut frame).map(|()| frame).unwrap()
        };
        let mut own = DisplayList::new(4, 3, if is_opaque { Color::BLACK } else { Color::TRANSPARENT });
        own.push(Entry::new(7, Affine2::IDENTITY, sprite));
        let picture = flipstage_raster::Sprite::new(Renderer::new().render_image(&own).unwrap());
        let expected = draw(&mut Renderer::scalar(), &[Entry::new(7, place, picture).opacity(opacity)]);
        let entries = [
            Entry::new(7, place, Item::Inset(Inset { is_opaque, ..own.ground() })).opacity(opacity),
            own.entries()[0].clone(),
            Entry::new(7, place, Item::End),
        ];
        for mut renderer in [Renderer::scalar(), Renderer::new().threads(2).always_shared()] {
            let found = draw(&mut renderer, &entries);
            prop_assert_eq!(grid(24, 40).find(|&(x, y)| found.pixel(x, y) != expected.pixel(x, y)), None);
        }
    }
}

#[test]
fn a_bad_inset_is_refused_and_a_far_or_flat_one_is_harmless() {
    let (mut renderer, mut frame) = (Renderer::new(), Frame::default());
    let faults = [
        (vec![inset(4)], "needs one `End`"),
        (vec![inset(0), Item::End], "is not allowed"),
        (vec![inset(4), inset(4), Item::End, Item::End], "may not hold another"),
        (vec![inset(4), Shape::circle(-1.0).into(), Item::End], "radius"),
    ];
    for (items, words) in faults {
        let error = renderer.render(&list(Affine2::IDENTITY, items), &mut frame).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    for (scale, color) in [(0.0, Color::BLUE), (1e-30, Color::BLUE), (1e30, Color::RED)] {
        let place = Affine2::from_scale(Vec2::splat(scale));
        renderer.render(&list(place, [inset(4), Item::End]), &mut frame).unwrap();
        assert_eq!(frame.pixel(5, 5), color);
    }
}

#[test]
fn a_pixelated_frame_with_a_minimap_allocates_nothing_once_it_is_warm() {
    let game = Game::new("steady", 32, 32).density(2).pixelated().spawn(scene![
        Ambient(Color::GRAY),
        [Shape::circle(5.0), Effect::new().opacity(0.5)],
        [Name::new("map"), Viewport::on_monitor().unlit()],
        [Hud, Monitor::new("map", 8.0, 8.0), Crop::new(Shape::circle(4.0))],
    ]);
    let mut stage = game.start(0).unwrap();
    (0..6).for_each(|_| _ = stage.frame().unwrap());
    assert_eq!(allocation_counter::measure(|| _ = stage.frame().unwrap()).count_total, 0);
}

#[test]
fn a_viewport_has_the_tiles_and_their_shadows_far_from_the_main_camera() {
    let image = Image::from_rgba(4, 4, &[200; 64]).unwrap();
    let mut map = TileMap::new(&Tileset::new(&image, 4, 4).solid(0));
    grid(400, 3)
        .filter(|(x, y)| (x + y) % 3 == 0)
        .for_each(|(x, y)| _ = map.set((x as i32, y as i32), 0));
    let game = |camera: Node| {
        let far = Transform::xy(1000.0, 0.0);
        let game =
            Game::new("far", 32, 32).background(Color::WHITE).spawn((map.clone(), CastsShadow));
        let mut stage = game.spawn(scenery().with(far)).spawn(camera.with(far)).start(0).unwrap();
        stage.tick(&[]).unwrap();
        stage.frame().unwrap().clone()
    };
    let whole = Viewport::new(Bounds::new((-16.0, -16.0), (16.0, 16.0)));
    assert_eq!(game(scene![whole]), game(scene![Camera::default()]));
}
