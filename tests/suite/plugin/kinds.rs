use flipstage::draw::raster::{Entry, Item};
use flipstage::draw::{Easel, NodeKind, bounds, nodes_at, screenshot};
use flipstage::math::Affine2;
use flipstage::prelude::*;
use flipstage::{Error, Stage, validate};

/// Looks like a square with this side.
#[derive(Component, Clone)]
#[require(Transform)]
struct Block(f32);

impl NodeKind for Block {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        validate::positive("its side", self.0)?;
        easel.shape(easel.place(), &Shape::rect(self.0, self.0));
        Ok(())
    }

    fn bounds(&self, place: Affine2) -> Option<Bounds> {
        Some(Bounds::new(Vec2::splat(-self.0 / 2.0), Vec2::splat(self.0 / 2.0)).transformed(place))
    }
}

fn blocks(world: &mut World) {
    world.add_node_kind::<Block>();
}

fn stage(nodes: Node) -> Stage {
    Game::new("kinds", 32, 32).plugin(blocks).spawn(nodes).start(0).unwrap()
}

#[test]
fn a_kind_is_drawn_measured_and_hit_as_the_shape_that_it_draws() {
    let (mut rng, mut culled) = (Rng::new(1), 0);
    for _ in 0..300 {
        let place = |rng: &mut Rng| {
            let at = Transform::xy(rng.range(-18.0..18.0), rng.range(-18.0..18.0));
            at.rotated(rng.range(0.0..TAU)).scaled(rng.range(0.5..1.5))
        };
        let (above, own, camera) = (place(&mut rng), place(&mut rng), place(&mut rng));
        let (side, style) = (rng.range(2.0..12.0), rng.range(0..6));
        let [mut kind, mut shape] =
            [scene![Block(side)], scene![Shape::rect(side, side)]].map(|it| {
                let parent = match style {
                    0 => scene![Hud],
                    1 => scene![Effect::new().blur(4.0)],
                    2 => scene![Crop::new(Shape::circle(15.0))],
                    3 => scene![Alpha(0.5)],
                    4 => scene![Parallax::new(0.5, 0.5)],
                    _ => scene![],
                };
                let node = scene![it, own, Name::new("it")];
                stage(scene![[Camera::default(), camera], [parent, above, [node]]])
            });
        assert_eq!(kind.frame().unwrap().hash(), shape.frame().unwrap().hash());
        let is_listed =
            |stage: &Stage| stage.display_list().unwrap().to_string().contains("\"it\"");
        culled += u32::from(!is_listed(&kind));

        let node = kind.world().named("it").unwrap();
        let [ours, theirs] = [&kind, &shape].map(|stage| bounds(stage.world(), node).unwrap());
        // On a turned camera's screen, a box around a box is the larger.
        let is_around =
            (ours.min - 1e-3).cmple(theirs.min).all() && (ours.max + 1e-3).cmpge(theirs.max).all();
        assert!(is_around && (style == 0 || ours.size().abs_diff_eq(theirs.size(), 1e-3)));
        for point in [theirs.center(), theirs.min, theirs.center() + 2.0] {
            assert_eq!(nodes_at(kind.world(), point), nodes_at(shape.world(), point));
        }
    }
    assert!((50..250).contains(&culled), "{culled}");
}

#[test]
fn a_kind_needs_no_other_component_whether_its_nodes_come_before_it_or_after() {
    let mut stage = Game::new("kinds", 32, 32).spawn(Block(4.0)).plugin(blocks).start(0).unwrap();
    stage.world_mut().add_node_kind::<Block>().spawn(Block(2.0));
    assert_eq!(stage.display_list().unwrap().entries().len(), 2);
}

#[test]
fn a_kind_that_cannot_be_drawn_is_named() {
    let error = stage(scene![Name::new("crate"), Block(-1.0)]).check().unwrap_err().to_string();
    assert!(error.contains("cannot draw") && error.contains("crate"), "{error}");
    assert!(error.ends_with("its side is -1, but must be finite and more than zero"), "{error}");
}

#[test]
fn an_overlay_lies_over_the_frame_and_its_debug_part_only_where_that_is_asked_for() {
    let mut stage = stage(scene![Block(32.0)]);
    stage.world_mut().add_overlay(|_, list, is_debugging| {
        for _ in 0..1 + u8::from(is_debugging) {
            list.push(Entry::new(
                0,
                Affine2::IDENTITY,
                Item::from(Shape::circle(4.0).fill(Color::RED)),
            ));
        }
        Ok(())
    });
    let lists = [stage.display_list(), stage.debug_display_list()];
    assert_eq!(lists.map(|list| list.unwrap().entries().len()), [2, 3]);
    assert_eq!(stage.frame().unwrap().pixel(0, 0), Color::RED);
    assert_eq!(screenshot(stage.world()).unwrap().pixel(0, 0), Some(Color::WHITE));
}

#[test]
fn a_kind_that_draws_only_what_is_in_view_is_hit_anywhere() {
    #[derive(Component, Clone)]
    #[require(Transform)]
    struct Sea;

    impl NodeKind for Sea {
        fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
            let view = easel.view().unwrap();
            let at = easel.place() * Affine2::from_translation(view.center());
            easel.shape(at, &Shape::rect(view.size().x, view.size().y).fill(Color::BLUE));
            Ok(())
        }
    }

    let mut stage = stage(scene![Camera::zoom(2.0), Transform::xy(50.0, 0.0)]);
    let sea = stage.world_mut().add_node_kind::<Sea>().spawn(Sea);
    assert_eq!([0, 31].map(|at| stage.frame().unwrap().pixel(at, at)), [Color::BLUE; 2]);
    for point in [vec2(45.0, -5.0), vec2(55.0, 5.0), vec2(-900.0, 0.0)] {
        assert_eq!(nodes_at(stage.world(), point), [sea]);
    }
}
