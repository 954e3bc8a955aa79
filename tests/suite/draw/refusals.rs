//! What cannot be drawn names its entity or its file, and the cause.

use flipstage::prelude::*;

use super::{assert_refused, face, image};

#[test]
fn numbers_that_are_not_finite() {
    let dot = || Shape::circle(4.0);
    for bad in [f32::NAN, f32::INFINITY] {
        for place in
            [Transform::xy(bad, 0.0), Transform::IDENTITY.rotated(bad), Transform::IDENTITY.z(bad)]
        {
            assert_refused(scene![place, dot()], "no finite place");
        }
        assert_refused(scene![Camera::zoom(bad)], "zoom is");
        assert_refused(scene![Sprite::new(&face()).size(bad, 1.0)], "not finite");
        assert_refused(scene![Sprite::new(&face()).nine_slice(1).size(bad, 9.0)], "not finite");
        assert_refused(scene![Sprite::new(&face()).tint_amount(bad)], "tint amount is");
        assert_refused(
            scene![Shape::path(Path::new((0.0, 0.0)).line_to((bad, 0.0)))],
            "point is not finite",
        );
        assert_refused(scene![dot().dash(bad, 1.0)], "dash length is not finite");
        assert_refused(
            scene![dot().gradient(Gradient::linear((bad, 0.0), Vec2::X, [Color::RED]))],
            "gradient is not finite",
        );
        assert_refused(scene![Text::new("a").wrap(bad)], "wrap at is not finite");
        assert_refused(scene![Effect::new().blur(bad)], "blur is not finite");
        assert_refused(
            scene![Effect::new().color_matrix(ColorMatrix::brightness(bad))],
            "matrix is not finite",
        );
        assert_refused(scene![Crop::new(dot()).transform(Transform::xy(bad, 0.0))], "not finite");
    }
    assert_refused(scene![Alpha(f32::NAN), dot()], "opacity is not finite");
    assert_refused(scene![Effect::new().opacity(f32::NAN)], "opacity is not finite");
}

#[test]
fn negative_lengths_even_out_of_sight() {
    let (far, dot) = (Transform::xy(1e6, 0.0), || Shape::circle(4.0));
    assert_refused(scene![far, dot().dash(1.0, -2.0)], "dash gap is -2");
    assert_refused(scene![far, dot().glow(Color::RED, -1.0)], "glow width is -1");
    assert_refused(scene![far, Effect::new().blur(-1.0)], "blur is -1");
    assert_refused(scene![far, Text::new("a").line_spacing(-1.0)], "line spacing is -1");
    assert_refused(scene![far, Crop::new(Shape::circle(-3.0))], "radius is -3");
}

#[test]
fn gradients_whose_colours_and_positions_do_not_agree() {
    let pair = || Gradient::radial(Vec2::ZERO, 4.0, [Color::RED, Color::BLUE]);
    let empty = Gradient::radial(Vec2::ZERO, 4.0, []);
    for gradient in [
        empty,
        pair().positions([0.5]),
        pair().positions([0.6, 0.4]),
        pair().positions([0.0, 50.0]),
    ] {
        assert_refused(scene![Shape::circle(4.0).gradient(gradient)], "in order from 0 to 1");
    }
}

#[test]
fn sprites_whose_parts_do_not_fit_their_image() {
    let sprite = || Sprite::new(&face());
    assert_refused(scene![sprite().region(Region::new(4, 0, 5, 8))], "outside its image of 8 by 8");
    assert_refused(scene![sprite().nine_slice(5)], "nothing to stretch in a region of 8 by 8");
    assert_refused(scene![sprite().nine_slice(u32::MAX)], "nothing to stretch");
    assert_refused(
        scene![sprite().normal_map(&image(4, 8, |_, _| Color::BLUE))],
        "normal map is 4 by 8",
    );
}

#[test]
fn work_beyond_the_limits() {
    let dot = || Shape::circle(9.0);
    assert_refused(scene![dot().dash(1e-6, 1e-6)], "more than 100000 dashes");
    assert_refused(
        scene![Shape::line([(-1e11, 0.0), (1e11, 0.0)]).dash(4.0, 4.0)],
        "more than 100000 dashes",
    );
    assert_refused(
        scene![dot().stroke(Color::RED, 1e6).cap(Cap::Round).dash(0.0, 0.01)],
        "points in the outline",
    );
    assert_refused(scene![dot().glow(Color::RED, 1e9)], "limit of 1024 pixels");
    assert_refused(scene![dot(), Effect::new().blur(300.0)], "limit of 256 pixels");
    assert_refused(scene![Shape::rect(1e30, 1.0)], "limit of 1e12");
    assert_refused(scene![Shape::rect(1e30, 1.0), Effect::new()], "limit of 1e12");
}

#[test]
fn layers_that_would_take_too_much_memory() {
    let blurred = |inner: Node, _| scene![Name::new("haze"), Effect::new().blur(256.0), ..[inner]];
    let tower = (0..12).fold(scene![Shape::rect(1e5, 1e5)], blurred);
    let message = super::stage(8, tower).frame().unwrap_err().to_string();
    assert!(message.contains("\"haze\"") && message.contains("pixels in layers"), "{message}");
}

#[test]
fn images_that_are_missing_or_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.png");
    let message = || Image::load(&path).unwrap_err().to_string();
    assert!(message().contains("hero.png"));
    std::fs::write(&path, b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    assert!(
        message().contains("hero.png") && message().contains("ends too early"),
        "{}",
        message()
    );
}
