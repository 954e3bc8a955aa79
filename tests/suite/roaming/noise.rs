use flipstage::noise::Noise;

use super::*;

fn each_way(noise: Noise, x: f32) -> [f32; 3] {
    [noise.at(x), noise.at_2d(vec2(x, 7.0 - x)), noise.at_3d(vec2(-x, 3.0), x)]
}

fn mean(values: impl Fn(f32) -> f32) -> f32 {
    (-1_000..1_000).map(|it| values(it as f32)).sum::<f32>() / 2_000.0
}

#[test]
fn noise_is_centred_and_well_spread_even_at_whole_coordinates() {
    for (octaves, way) in [1, 4, 16].into_iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
        let at = |seed, x| each_way(Noise::new(seed).octaves(octaves), x)[way];
        assert_eq!(mean(|x| f32::from(at(0, x).abs() < 1.0)), 1.0);
        assert!(mean(|x| at(0, x)).abs() < 0.04);
        assert!((0.3..0.55).contains(&mean(|x| at(0, x) * at(0, x)).sqrt()));
        assert!(mean(|x| at(0, x) * at(1, x)).abs() < 0.02, "seeds are unrelated");
        assert!(mean(|x| at(0, x) * at(0, x + 2.0)).abs() < 0.02, "far points are unrelated");
    }
}

#[test]
fn noise_has_no_step_and_no_kink() {
    for x in (-3_000..3_000).map(|it| it as f32 / 500.0) {
        let [before, here, after] = [x - 0.002, x, x + 0.002].map(|x| each_way(Noise::new(8), x));
        assert!((0..3).all(|way| (before[way] - 2.0 * here[way] + after[way]).abs() < 3e-4), "{x}");
    }
}

#[test]
fn frequency_scales_and_octaves_add_detail() {
    let plain = Noise::new(9);
    assert_eq!(plain.frequency(0.25).at_2d(vec2(5.0, -3.0)), plain.at_2d(vec2(1.25, -0.75)));
    assert_eq!(plain.octaves(5).roughness(0.0).at(0.3), plain.at(0.3));
    let wiggle = |noise: Noise| mean(|x| (noise.at(x / 50.0) - noise.at((x + 1.0) / 50.0)).abs());
    assert!(wiggle(plain.octaves(5)) > 1.5 * wiggle(plain));
}

#[test]
fn far_coordinates_stay_in_range_and_what_is_not_finite_gives_nan() {
    let noise = Noise::new(u64::MAX).frequency(f32::MAX).octaves(u32::MAX).roughness(9.0);
    for x in [f32::MAX, f32::MIN, 1e19, -1e-44, 0.0] {
        assert!(each_way(noise, x).iter().all(|it| it.abs() < 1.0));
    }
    for bad in [f32::NAN, f32::INFINITY] {
        assert!(each_way(noise, bad).iter().all(|it| it.is_nan()));
        assert!(noise.frequency(bad).at(0.0).is_nan());
    }
    assert_eq!(
        serde_json::from_str::<Noise>(&serde_json::to_string(&noise).unwrap()).unwrap(),
        noise
    );
}

/// A saved seed must give the same land in every release.
#[test]
fn the_numbers_of_noise_never_change() {
    assert_eq!(workings::hashes().unwrap()[0], ("noise", 15_501_253_493_761_411_988));
}
