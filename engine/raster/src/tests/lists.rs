//! What a list prints, and which lists are refused.

use glam::{Affine2, Vec2, vec2};

use super::{aliased, at, draw_one, image, ink, list, render};
use crate::{
    Align, Color, Entry, Geometry, Item, Layer, Path, Region, Renderer, Sampling, Shape, Sprite,
    Text,
};

fn sprite() -> Sprite {
    Sprite::new(image(4, 2, |_, _| Color::WHITE))
}

fn shape(geometry: Geometry) -> Shape {
    Shape::from(geometry).fill(Color::WHITE)
}

#[track_caller]
fn assert_refused(entry: Entry, words: &str) {
    let entries = [Entry::new(1, at(0.0, 0.0), sprite()), entry];
    let error = render(&mut Renderer::new(), &list(16, 16, entries)).unwrap_err();
    assert_eq!(error.entity(), Some(7_u64));
    assert!(error.to_string().contains(words), "{error}");
}

fn owned(item: impl Into<Item>) -> Entry {
    Entry::new(7, at(8.0, 8.0), item)
}

#[test]
fn a_list_prints_one_line_an_entry() {
    let fancy =
        sprite().region(Region::new(1, 0, 2, 2)).flip(true, true).tint(Color::RED.with_alpha(9));
    let mirrored = at(1.5, -0.0) * Affine2::from_scale(vec2(1.0, -2.0));
    let mut list = list(
        8,
        6,
        [
            Entry::new(1, mirrored, fancy.sampling(Sampling::Bilinear)).opacity(0.25),
            owned(aliased(shape(Geometry::rounded_rect(3.0, 4.0, 0.5)).stroke(Color::BLUE, 2.0))),
            owned(Item::Shape(Box::new(Shape::line([(0.0, 1.0), (2.0, 3.5)])))),
            owned(Text { align: Align::Left, ..Text::new("é \"a\"\n\t") }),
        ],
    );
    list.set_label(1, "two\nlines");
    let digest = sprite().image.digest();
    let expected = format!(
        r#"display-list 1 size 8x6 background #000000
1 "two\nlines": sprite 4x2 {digest:016x} region 1,0 2x2 flip-x flip-y tint #ff000009 bilinear at 1.5,0 axes 1,0 0,-2 opacity 0.25
7: rect 3x4 corner 0.5 fill #ffffff stroke #0000ff width 2 aliased at 8,8
7: polyline 0,1 2,3.5 at 8,8
7: text "é \"a\"\n\u{{9}}" size 16 color #ffffff align left at 8,8
"#
    );
    assert_eq!(list.to_string(), expected);
    list.clear();
    assert_eq!((list.entries().len(), list.label(1)), (0, None));
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for bad in [f32::NAN, f32::INFINITY] {
        assert_refused(Entry::new(7, at(bad, 0.0), sprite()), "transform is not finite");
        assert_refused(owned(sprite()).opacity(bad), "opacity is not finite");
        assert_refused(owned(shape(Geometry::rect(1.0, bad))), "height is not finite");
        assert_refused(owned(shape(Geometry::polygon([(0.0, bad)]))), "point is not finite");
        assert_refused(owned(Text { size: bad, ..Text::new("") }), "font size is not finite");
    }
}

#[test]
fn negative_sizes_are_refused_even_out_of_sight() {
    let hidden = |item: Shape| Entry::new(7, at(-500.0, 0.0), item).opacity(0.0);
    assert_refused(hidden(shape(Geometry::ellipse(1.0, -2.0))), "radius is -2");
    assert_refused(hidden(shape(Geometry::rounded_rect(1.0, 1.0, -3.0))), "corner radius is -3");
    assert_refused(hidden(shape(Geometry::circle(1.0)).stroke(Color::RED, -1.0)), "width is -1");
}

#[test]
fn a_region_outside_its_image_is_refused() {
    for region in [Region::new(3, 0, 2, 1), Region::new(0, u32::MAX, 1, 2)] {
        assert_refused(owned(sprite().region(region)), "outside its image of 4 by 2");
    }
}

#[test]
fn visible_geometry_beyond_the_limits_is_refused() {
    assert_refused(owned(shape(Geometry::rect(1e30, 2.0))), "limit of 1e12");
    assert_refused(owned(shape(Geometry::circle(1e9))), "radius is beyond the limit of 1e7");
    assert_refused(
        owned(Text { size: 1e9, ..Text::new("H") }),
        "font size is beyond the limit of 1e7",
    );
    let bow = Path::new((0.0, 0.0)).cubic_to((1e9, 0.0), (0.0, 1e9), (9.0, 0.0));
    assert_refused(owned(shape(Geometry::path(bow))), "bend of a curve is beyond the limit of 1e7");
    let enlarged = Affine2::from_scale(Vec2::splat(1e20));
    assert_refused(Entry::new(7, enlarged, sprite()), "limit of 1e12");
}

#[test]
fn far_away_or_flattened_items_draw_nothing() {
    let items: [Item; 3] =
        [sprite().into(), shape(Geometry::circle(5.0)).into(), Text::new("a").into()];
    let flat = at(8.5, 8.5) * Affine2::from_scale(vec2(1.0, 0.0));
    for transform in [at(1e9, 0.0), at(0.0, f32::MIN), at(f32::MAX, f32::MAX), flat] {
        assert!(items.iter().all(|item| ink(&draw_one(16, transform, item.clone())) == 0.0));
    }
}

#[test]
fn layers_that_do_not_pair_up_are_refused() {
    assert_refused(owned(Layer::default()), "needs one `End`");
    assert_refused(owned(Item::End), "needs one `End`");
    assert_refused(owned(Item::Mask { is_inverted: false }), "needs one `End`");
}

#[test]
fn a_bad_frame_size_is_refused_without_an_owner() {
    for (width, height) in [(0, 5), (16_385, 1), (16_384, 4_097), (u32::MAX, u32::MAX)] {
        let error = render(&mut Renderer::new(), &list(width, height, [])).unwrap_err();
        assert_eq!(error.entity::<u64>(), None);
        assert!(error.to_string().contains(&format!("{width} by {height}")), "{error}");
    }
}
