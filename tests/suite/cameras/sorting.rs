//! Sorting by y.

use flipstage::draw::{SortByY, SortOffset, draw_order, nodes_at};
use flipstage::prelude::*;
use proptest::prelude::*;

use super::seeded;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nodes_are_drawn_and_hit_by_z_then_y_then_the_tree(
        children in prop::collection::vec((-3..3_i8, -1..2_i8, 0..2_u8, -9..9_i8), 0..12),
        is_upside_down in any::<bool>(),
    ) {
        let sign = if is_upside_down { -1 } else { 1 };
        let game = Game::new("village", 16, 16).spawn(scene![
            Hud,
            SortByY,
            Transform::IDENTITY.scaled_xy(1.0, sign.into()),
            for (index, &(y, feet, z, hat)) in children.iter().enumerate() {
                [
                    Name::new(format!("{index}")),
                    Transform::xy(0.0, y.into()).z(z.into()),
                    SortOffset(feet.into()),
                    Shape::circle(30.0),
                    [Name::new(format!("{index} hat")), Transform::xy(0.0, hat.into()), Shape::circle(30.0)],
                ]
            }
        ]);
        let mut model: Vec<_> = children.iter().enumerate().collect();
        model.sort_by_key(|(_, (y, feet, z, _))| (*z, -sign * (y + feet)));
        let stage = game.start(0).unwrap();
        let names = model.iter().flat_map(|(index, _)| [format!("{index}"), format!("{index} hat")]);
        let expected: Vec<Entity> = names.map(|name| stage.world().named(&name).unwrap()).collect();

        let list = stage.display_list().unwrap();
        prop_assert!(list.entries().iter().map(|it| it.owner).eq(expected.iter().map(|it| it.to_bits())));
        prop_assert!(nodes_at(stage.world(), Vec2::ZERO).iter().eq(expected.iter().rev()));
        prop_assert!(expected.is_sorted_by(|a, b| draw_order(stage.world(), *a, *b).is_lt()));
    }
}
