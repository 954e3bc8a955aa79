//! Any list gives the same bytes on every path, at every band height, on any number of threads, and
//! with a cold or a warm cache.

use std::cell::RefCell;

use glam::{Affine2, Vec2};
use proptest::collection::vec;
use proptest::prelude::*;

use super::arbitrary::{color, cover, entry, extreme, extreme_transform, group, item, transform};
use super::{at, draw, image, list, render, seeded};
use crate::image::Alpha;
use crate::{Color, DisplayList, Entry, Geometry, Item, Renderer, Sampling, Shape, Sprite};

/// Holds every instruction set to the scalar definition in one band: new, in bands of two to this
/// power, and then as other lists have left it, on one thread and on three.
pub fn assert_agreement(list: &DisplayList, band_power: u32) -> Result<(), TestCaseError> {
    thread_local!(static USED: RefCell<Vec<Renderer>> = {
        let shared = Renderer::all().map(|it| it.threads(3).always_shared().band_height(8));
        RefCell::new(Renderer::all().chain(shared).collect())
    });
    let definition = render(&mut Renderer::scalar().band_height(1 << 14), list);
    prop_assert_eq!(Renderer::new().check(list).err(), definition.as_ref().err().cloned());
    prop_assert!(definition.iter().flat_map(|it| it.pixels()).all(|pixel| pixel >> 24 == 255));
    let mut new: Vec<_> = Renderer::all().map(|it| it.band_height(1 << band_power)).collect();
    USED.with_borrow_mut(|used| {
        new.iter_mut().chain(used).try_for_each(|renderer| {
            prop_assert_eq!(&render(renderer, list), &definition, "{}", renderer.instruction_set());
            Ok(())
        })
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_path_gives_the_scalar_bytes(
        (width, height, band) in (1..70_u32, 1..50_u32, 0..6_u32),
        (background, ambient) in (color(), prop::option::weighted(0.3, color())),
        groups in vec(group(|| transform().boxed(), || (0.0..30_f32).boxed()), 1..5),
    ) {
        let mut list = list(width, height, groups.into_iter().flatten());
        list.set_background(background);
        list.set_ambient(ambient);
        render(&mut Renderer::new(), &list).unwrap();
        assert_agreement(&list, band)?;
    }

    #[test]
    fn skipping_what_opaque_sprites_hide_changes_nothing(
        (width, height, band) in (1..100_u32, 1..100_u32, 0..6_u32),
        below in entry(transform(), item(|| (0.0..30_f32).boxed())),
        covers in vec((cover(), -40..40_i8, -40..40_i8), 1..5),
    ) {
        let covers = covers.into_iter().map(|(it, x, y)| Entry::new(0, at(x.into(), y.into()), it));
        let list = list(width, height, [below].into_iter().chain(covers));
        assert_agreement(&list, band)?;
    }

    #[test]
    fn drawing_only_the_changes_gives_the_whole_frame(
        (band, ambient) in (0..4_u32, prop::option::weighted(0.2, color())),
        groups in vec((group(|| transform().boxed(), || (0.0..30_f32).boxed()), 0..150_u8), 1..6),
        edits in vec((0..20_usize, 0..4_u8, entry(transform(), item(|| (0.0..30_f32).boxed()))), 1..3),
    ) {
        let lowered = |it: Entry, by: f32| Entry { transform: at(0.0, by) * it.transform, ..it };
        let groups = groups.into_iter();
        let old = groups.flat_map(|(all, by)| all.into_iter().map(move |it| lowered(it, by.into())));
        let old = Vec::from_iter(old);
        let mut new = old.clone();
        for (place, kind, other) in edits {
            let place = place % new.len().max(1);
            match (kind, new.get(place).map(|it| &it.item)) {
                (0, Some(_)) => new[place] = lowered(new[place].clone(), 7.3),
                (1, Some(_)) => new[place].opacity *= 0.5,
                (2, Some(Item::Sprite(_) | Item::Shape(_) | Item::Text(_))) => _ = new.remove(place),
                _ => new.insert(place, other),
            }
        }
        let [old, new] = [old, new].map(|entries| {
            let mut list = list(50, 200, entries);
            list.set_ambient(ambient);
            list
        });
        let mut renderer = Renderer::new().band_height(1 << band);
        let mut frame = render(&mut renderer, &old).unwrap();
        renderer.render_changes(&old, &new, &mut frame).unwrap();
        prop_assert_eq!(frame, draw(&new));
    }

    #[test]
    fn extreme_numbers_are_drawn_alike_or_refused(
        entries in group(extreme_transform, || extreme().prop_map(f32::abs).boxed()),
        ambient in prop::option::of(color()),
    ) {
        let mut list = list(40, 30, entries);
        list.set_ambient(ambient);
        assert_agreement(&list, 3)?;
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_crowd_of_turned_sprites_hides_only_what_it_covers(
        (width, height, band) in (1..90_u32, 1..70_u32, 0..6_u32),
        crowd in vec((cover(), transform(), any::<bool>(), 0..4_u8), 5..30),
        others in vec((0..30_usize, entry(transform(), item(|| (0.0..30_f32).boxed()))), 0..4),
    ) {
        let turned = crowd.into_iter().map(|(sprite, transform, is_smooth, tinting)| {
            let sampling = if is_smooth { Sampling::Bilinear } else { Sampling::Nearest };
            let tint = if tinting == 0 { sprite.tint } else { sprite.tint.with_alpha(255) };
            Entry::new(0, transform, sprite.sampling(sampling).tint(tint))
        });
        let mut entries: Vec<_> = turned.collect();
        others.into_iter().for_each(|(place, it)| entries.insert(place % entries.len(), it));
        assert_agreement(&list(width, height, entries), band)?;
    }

    #[test]
    fn large_shapes_agree_too(
        entries in vec(entry(transform(), item(|| (0.0..150_f32).boxed())), 1..4),
        band in 0..6_u32,
    ) {
        let middle = |it: Entry| Entry { transform: at(80.0, 30.0) * it.transform, ..it };
        assert_agreement(&list(211, 100, entries.into_iter().map(middle)), band)?;
    }
}

#[test]
fn the_processor_is_given_its_vector_path() {
    let names: Vec<_> = Renderer::all().map(|it| it.instruction_set()).collect();
    let least: &[&str] = match std::env::consts::ARCH {
        "x86_64" => &["scalar", "sse2"],
        "aarch64" => &["scalar", "neon"],
        _ if cfg!(target_arch = "wasm32") => &["scalar", "simd128"],
        _ => &["scalar"],
    };
    assert!(names.starts_with(least), "{names:?}");
    assert_eq!(names.last(), Some(&Renderer::new().instruction_set()));
}

#[test]
fn an_outline_of_many_edges_of_every_slope_agrees() {
    for (radius, corners) in [(25.0, 301_u16), (110.0, 700)] {
        let spike = |it: u16| Vec2::from_angle(f32::from(it) * 2.399) * radius;
        let star = Shape::from(Geometry::polygon((0..corners).map(spike))).fill(Color::ORANGE);
        assert_agreement(&list(200, 150, [Entry::new(0, at(100.3, 70.6), star)]), 5).unwrap();
    }
}

#[test]
fn a_crowd_too_deep_to_keep_its_samples_is_drawn_whole() {
    let sieve =
        image(64, 64, |x, y| Color::hex(x * y * 4099).with_alpha(if x == y { 255 } else { 0 }));
    let item = Item::from(Sprite::new(sieve));
    let layers = (0..40_u8)
        .map(|it| Entry::new(0, at(f32::from(it), -9.0) * Affine2::from_angle(0.3), item.clone()));
    assert_agreement(&list(64, 40, layers), 5).unwrap();
}

#[test]
fn a_large_frame_is_the_same_on_any_number_of_threads() {
    let disc = Shape::from(Geometry::circle(200.0)).fill(Color::CYAN.with_alpha(40));
    let discs = (0..20_u8).map(|it| Entry::new(0, at(f32::from(it) * 30.0, 250.0), disc.clone()));
    let (list, mut renderer) = (list(640, 480, discs), Renderer::new());
    let alone = render(&mut renderer, &list).unwrap();
    for threads in [2, 0, usize::MAX, 3] {
        renderer = renderer.threads(threads);
        assert_eq!(render(&mut renderer, &list).unwrap(), alone);
    }
}

#[test]
fn a_list_too_long_for_one_batch_is_drawn_whole_and_in_order() {
    let dot = Sprite::new(image(1, 1, |_, _| Color::WHITE));
    let entries = (0..100_000_u32).map(|index| {
        let place = index % 90_000;
        let transform = at((place % 300) as f32, (place / 300) as f32);
        Entry::new(0, transform, dot.clone().tint(Color::hex(index)))
    });
    let frame = draw(&list(300, 300, entries));
    for (place, pixel) in (0..).zip(frame.pixels()) {
        assert_eq!(pixel & 0xff_ffff, if place < 10_000 { place + 90_000 } else { place });
    }
}

#[test]
fn rows_far_from_a_change_are_not_drawn_again() {
    let dot = |y| Entry::new(0, at(9.0, y), Shape::from(Geometry::circle(4.0)).fill(Color::RED));
    let [old, new] = [100.0, 110.0].map(|y| list(20, 300, [dot(10.0), dot(y)]));
    let mut frame = crate::Frame::from_pixels(20, 300, vec![u32::MAX; 20 * 300]).unwrap();
    Renderer::new().render_changes(&old, &new, &mut frame).unwrap();
    let shown = [10, 100, 110, 290].map(|y| frame.pixel(9, y));
    assert_eq!(shown, [Color::WHITE, draw(&new).pixel(9, 100), Color::RED, Color::WHITE]);
}

#[test]
fn what_lies_over_an_inset_stays_when_something_else_changes() {
    let dot = |y| Entry::new(0, at(9.0, y), Shape::from(Geometry::circle(4.0)).fill(Color::RED));
    let inset = Item::Inset(crate::Inset::new(glam::uvec2(20, 300), Color::BLUE));
    let world = [inset, Item::End].map(|item| Entry::new(0, Affine2::IDENTITY, item));
    let shown = |y| list(20, 300, world.clone().into_iter().chain([dot(10.0), dot(y)]));
    let mut frame = draw(&shown(100.0));
    Renderer::new().render_changes(&shown(100.0), &shown(110.0), &mut frame).unwrap();
    assert_eq!([10, 100, 110].map(|y| frame.pixel(9, y)), [Color::RED, Color::BLUE, Color::RED]);
}

#[test]
fn a_refused_list_leaves_nothing_behind_for_the_next() {
    let circle = |radius| {
        Entry::new(0, at(9.0, 9.0), Shape::from(Geometry::circle(radius)).fill(Color::RED))
    };
    let mut renderer = Renderer::new();
    render(&mut renderer, &list(64, 64, [circle(8.0), circle(-1.0)])).unwrap_err();
    let next = list(20, 20, [circle(1.0)]);
    assert_eq!(render(&mut renderer, &next).unwrap(), draw(&next));
}

#[test]
fn images_are_classified_by_their_alpha() {
    let class =
        |alpha: fn(u32) -> u8| image(64, 2, |x, _| Color::RED.with_alpha(alpha(x))).texels().alpha;
    assert_eq!(class(|_| 255), Alpha::Opaque);
    assert_eq!(class(|x| if x < 30 { 255 } else { 0 }), Alpha::CutOut);
    assert_eq!(class(|_| 254), Alpha::Translucent);
}
