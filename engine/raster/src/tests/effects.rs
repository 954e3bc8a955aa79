//! The short cuts of blurs, lights, layers, scaled tiles and long texts, held to their definitions.

use flipstage_ecs::Layers;
use glam::{Affine2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::agreement::assert_agreement;
use super::arbitrary::{color, cover, entry, item, shape, sprite, tile_grid, transform};
use super::{at, draw, image, ink_bounds, list, render, seeded};
use crate::compositor::{Blur, Compositor, pixel};
use crate::{
    Blend, Color, ColorMatrix, Entry, Font, Frame, Item, Layer, Light, Renderer, Sprite, Text,
    VerticalAlign,
};

fn place() -> impl Strategy<Value = Affine2> {
    (-20.0..150_f32, -20.0..60_f32).prop_map(|(x, y)| at(x, y))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_blur_gives_the_scalar_bytes_up_to_its_edges(
        (width, height) in (1..90_usize, 1..90_usize),
        deviations in [0.01..7_f64, 0.01..7_f64],
        (seed, border) in (any::<u32>(), select(vec![0, 0, 9, 25])),
        // These make channels that are zero, opaque or like alpha.
        (ones, zeros) in (select(vec![0, 0xff00_0000, 0xff_0000, u32::MAX]), select(vec![0_u32, 0xff00, 0xff_ffff])),
    ) {
        let texel = |index: usize| {
            let is_inside = index % width >= border && index / width + border < height;
            let noise = (index as u32 ^ seed).wrapping_mul(0x9e37_79b1).rotate_left(9).wrapping_mul(seed | 1);
            if is_inside { pixel::premultiply((noise | ones) & !zeros) } else { 0 }
        };
        let blurs = deviations.map(|it| Blur::new(it).unwrap());
        let blurred = |mut compositor: Compositor, threads| {
            let mut pixels = Vec::from_iter((0..width * height).map(texel));
            compositor.set_threads(threads);
            compositor.shared_work = 0;
            compositor.crew().blur(blurs, width, &mut pixels);
            pixels
        };
        let definition = blurred(Compositor::scalar(), 1);
        for (compositor, threads) in [1, 3].into_iter().flat_map(|count| Compositor::all().map(move |it| (it, count))) {
            prop_assert_eq!(&blurred(compositor, threads), &definition);
        }
    }

    #[test]
    fn a_blur_rests_only_where_nothing_changes(
        runs in vec((1..70_usize, select(vec![0, 0x8080_8080, 0xff80_8080, 0xffff_0000, 0xffff_00ff, 0x4000_3000, u32::MAX])), 1..9),
        (deviation, thickness, is_upright) in (0.01..5_f64, 1..20_usize, any::<bool>()),
    ) {
        let line = Vec::from_iter(runs.into_iter().flat_map(|(length, color)| vec![color; length]));
        let (width, pixels) = match is_upright {
            true => (thickness, Vec::from_iter(line.iter().flat_map(|it| vec![*it; thickness]))),
            false => (line.len(), line.repeat(thickness)),
        };
        let blurred = Vec::from_iter(Compositor::all().map(|mut compositor| {
            let mut pixels = pixels.clone();
            compositor.crew().blur([Blur::new(deviation).unwrap(); 2], width, &mut pixels);
            pixels
        }));
        prop_assert!(blurred.iter().all(|it| *it == blurred[0]));
    }

    #[test]
    fn what_is_lit_or_added_in_place_is_as_if_drawn_aside(
        (grid, corner) in (tile_grid(), place()),
        added in vec(entry(transform(), sprite().prop_map(|it| it.normal_map(None).into())), 1..4),
        (width, ambient, lamp) in (1..80_u32, color(), place()),
    ) {
        let drawn = |ambient, entries: &[Entry]| {
            let mut list = list(133, 45, entries.to_vec());
            list.set_background(Color::GRAY);
            list.set_ambient(ambient);
            draw(&list)
        };
        // White light changes nothing, but sends all aside.
        let added = Vec::from_iter(added.into_iter().map(|it| it.blend(Blend::Add)));
        prop_assert_eq!(drawn(None, &added), drawn(Some(Color::WHITE), &added));

        // So does a mirror, and the least slant has each tile drawn as a sprite.
        let [direct, aside] = [false, true].map(|is_aside| {
            let texel = |x: u32, y: u32| Color::hex((x + 1) * 77_777 * (y + 1) % (1 << 24)).with_alpha((x * 40 + y) as u8);
            let picture = image(width, 21, |x, y| texel(if is_aside { width - 1 - x } else { x }, y));
            let mut slanted = corner;
            slanted.matrix2.x_axis.y = if is_aside { 1e-30 } else { 0.0 };
            let sprite = Entry::new(0, corner, Sprite::new(picture).flip(is_aside, false));
            drawn(Some(ambient), &[Entry::new(0, lamp, Light::new(60.0)), Entry::new(0, slanted, grid.clone()), sprite])
        });
        prop_assert_eq!(direct, aside);
    }

    #[test]
    fn upright_and_tiny_sprites_of_every_scale_agree(
        (sprite, scale) in (prop_oneof![sprite(), cover()], [0.1..3_f32, 0.1..3_f32]),
        (tiny, turn, corner) in ((1..9_u32, 1..9_u32), transform(), place()),
    ) {
        let picture = image(tiny.0, tiny.1, |x, y| Color::hex(x * 0x1f_0000 + y * 0x1f + 0x8000));
        let tiny = Sprite::new(picture).sampling(sprite.sampling);
        let upright = corner * Affine2::from_scale(scale.into());
        assert_agreement(&list(133, 45, [Entry::new(0, upright, sprite), Entry::new(0, turn, tiny)]), 4)?;
    }

    #[test]
    fn a_label_is_drawn_as_any_paragraph_whether_it_is_new_or_kept(
        (string, size) in ("[ -~]{1,12}", 4.0..30_f32),
        (align, is_pixel) in (select(vec![crate::Align::Left, crate::Align::Center]), any::<bool>()),
    ) {
        let font = if is_pixel { Font::pixel() } else { Font::default() };
        // A control character is unseen, but no label has one.
        let [label, paragraph] = [string.clone(), string + "\u{1}"].map(|words| {
            list(90, 40, [Entry::new(0, at(30.0, 20.0), Text::new(words).font(&font).size(size).align(align))])
        });
        let mut renderer = Renderer::new();
        for _ in 0..3 {
            prop_assert_eq!(render(&mut renderer, &label).unwrap(), draw(&paragraph));
        }
    }

    #[test]
    fn many_lights_on_many_layers_agree(
        lights in vec((place(), 0.1..90_f32, color(), select(vec![1.0, 1.0, 0.0, 2.5]), select(vec![0.5, 3.0, 1e5]), 0..5_u32), 1..7),
        casters in vec((place(), shape(|| (0.0..20_f32).boxed())), 0..5),
        lit in vec((place(), entry(transform(), item(|| (0.0..60_f32).boxed())), 0..32_u32), 1..9),
        (ambient, band) in (color(), 0..6_u32),
    ) {
        let lights = lights.into_iter().map(|(place, radius, color, falloff, intensity, layer)| {
            let light = Light::new(radius).color(color).falloff(falloff).intensity(intensity);
            Entry::new(0, place, light.layers(if layer == 0 { Layers::ALL } else { Layers::one(layer as _) }))
        });
        let casters = casters.into_iter().map(|(place, it)| Entry::new(0, place, Item::Shadow(Box::new(it.geometry))));
        let lit = lit.into_iter().map(|(place, it, layers)| Entry { transform: place * it.transform, ..it }.light_layers(layers));
        let mut list = list(133, 45, lights.chain(casters).chain(lit));
        list.set_background(Color::GRAY);
        list.set_ambient(Some(ambient));
        assert_agreement(&list, band)?;
    }

    #[test]
    fn many_layers_within_each_other_agree(
        layers in vec((place(), entry(transform(), item(|| (0.0..40_f32).boxed())), 0.0..3_f32, [-1.0..2_f32, -1.0..2_f32], 0..3_usize), 1..12),
    ) {
        let (mut entries, mut depth) = (Vec::new(), 0);
        for (place, content, blur, [saturation, fading], ends) in layers {
            let mut color_matrix = ColorMatrix::saturation(saturation);
            color_matrix.0[3][0] = fading;
            entries.push(Entry { item: Layer { blur, color_matrix }.into(), transform: place, ..content.clone() });
            entries.push(Entry { transform: place * content.transform, ..content });
            entries.extend(vec![Entry::new(0, place, Item::End); ends.min(depth + 1)]);
            depth = (depth + 1).saturating_sub(ends);
        }
        entries.extend(vec![Entry::new(0, Affine2::IDENTITY, Item::End); depth]);
        assert_agreement(&list(133, 45, entries), 4)?;
    }

    #[test]
    fn scaled_tiles_give_the_pixels_of_a_sprite_for_each(
        grid in tile_grid(),
        zoom in prop_oneof![0.05..9_f32, select(vec![0.25, 0.5, 1.5, 2.0, 3.0])],
        (lean, is_upside_down) in (select(vec![1.0, 1.0, 0.7]), any::<bool>()),
        corner in prop_oneof![[-9.0..30_f32, -9.0..30_f32], Just([3.5025, 7.502])],
    ) {
        let scale = vec2(zoom, if is_upside_down { -zoom } else { zoom } * lean);
        let upright = at(corner[0], corner[1]) * Affine2::from_scale(scale);
        // The least slant has each tile drawn as a sprite, and moves none.
        let mut slanted = upright;
        slanted.matrix2.x_axis.y = 1e-30;
        let [joined, apart] = [upright, slanted].map(|it| draw(&list(70, 50, [Entry::new(0, it, grid.clone())])));
        prop_assert_eq!(joined, apart);
    }

    #[test]
    fn a_text_stays_within_its_room(
        string in "[W@j \t\n\u{ad}\u{301}\u{323}éй∬\u{e123}]{1,24}",
        align in select(vec![crate::Align::Left, crate::Align::Center, crate::Align::Right]),
        (is_pixel, wrap, spacing) in (any::<bool>(), prop::option::of(0.0..60_f32), 0.0..1.5_f32),
        vertical_align in select(vec![VerticalAlign::Top, VerticalAlign::Baseline, VerticalAlign::Bottom]),
    ) {
        let font = if is_pixel { Font::pixel() } else { Font::default() };
        let text = Text { wrap, ..Text::new(string).font(font).size(8.0).align(align).line_spacing(spacing).vertical_align(vertical_align) };
        let room = Item::from(text.clone()).room().unwrap();
        let [left, top, right, bottom] = ink_bounds(&draw(&list(300, 300, [Entry::new(0, at(150.0, 150.0), text)])));
        let corners = [(left, top), (right, bottom)].map(|(x, y)| vec2(x as f32, y as f32) - 150.0);
        prop_assert!(right == 0 || corners.iter().all(|it| room.contains(*it)), "{:?} {:?}", corners, room);
    }
}

#[test]
fn more_layers_than_wait_at_once_are_drawn_in_order() {
    let dots = (0..400_u32).map(|index| {
        let dot = Sprite::new(image(2, 1, |_, _| Color::hex(index)));
        Entry::new(0, at((index % 50) as f32, 0.0), dot)
    });
    let layered = dots.clone().flat_map(|dot| {
        [
            Entry { item: Layer::default().into(), ..dot.clone() },
            dot.clone(),
            Entry { item: Item::End, ..dot },
        ]
    });
    let layered = list(51, 1, layered);
    assert_eq!(draw(&layered), draw(&list(51, 1, dots)));
    assert_agreement(&layered, 0).unwrap();
}

#[test]
fn only_the_lines_of_a_long_text_that_are_near_the_frame_are_laid_out() {
    let log = |lines: std::ops::Range<u32>| {
        let words = Vec::from_iter(lines.clone().map(|line| format!("line {line}"))).join("\n");
        let text =
            Text::new(words).font(Font::pixel()).size(8.0).vertical_align(VerticalAlign::Top);
        list(64, 40, [Entry::new(0, at(32.0, 10.0 * (lines.start as f32 - 5000.0)), text)])
    };
    let [(short, few), (long, many)] = [log(4990..5010), log(0..10_000)].map(|list| {
        let mut frame = Frame::default();
        let counts =
            allocation_counter::measure(|| Renderer::new().render(&list, &mut frame).unwrap());
        (frame, counts.count_total)
    });
    assert!(short == long && ink_bounds(&long)[3] > 30);
    assert!(many < 2 * few, "{many} allocations, against {few}");
}
