//! The grammar of `system!`.

use flipstage::prelude::*;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct Count(u32);

#[derive(Component, Clone, Copy)]
struct Step(u32);

#[derive(Component, Clone, Copy)]
struct Frozen;

/// The counts after one update of three entities: plain, with a step of 5, and its frozen child.
fn counts_after<M>(systems: impl IntoSystems<M>) -> [u32; 3] {
    let mut world = World::new();
    let (plain, parent) = (world.spawn(Count(0)), world.spawn((Count(0), Step(5))));
    let child = world.spawn_child(parent, (Count(0), Frozen)).unwrap();
    world.insert_resource(Step(100)).add_systems(Update, systems).update().unwrap();
    [plain, parent, child].map(|entity| world.get::<Count>(entity).unwrap().0)
}

#[test]
fn columns_and_other_parameters_mix_in_any_order() {
    system!(
        #[each]
        fn add(bonus: Res<Step>, count: &mut Count, mut visits: Local<u32>, step: Option<&Step>) {
            *visits += 1;
            count.0 = bonus.0 + 10 * *visits + step.map_or(0, |step| step.0);
        }
    );
    assert_eq!(counts_after(add), [110, 125, 130]);
}

#[test]
fn every_kind_of_query_data_is_a_column() {
    system!(
        #[each]
        fn describe(
            (entity, mut count): (Entity, Mut<Count>),
            is_frozen: Has<Frozen>,
            step: Option<&mut Step>,
            parent: Option<Related<ChildOf, Entity>>,
        ) {
            let parent = parent.and_then(|parent| parent.first()).unwrap_or(entity);
            count.0 =
                parent.to_bits() as u32 + 10 * u32::from(is_frozen) + step.map_or(0, |step| step.0);
        }
    );
    assert_eq!(counts_after(describe), [0, 6, 11]);
}

#[test]
fn parameters_may_be_patterns() {
    system!(
        #[each]
        fn add(Count(count): &mut Count, &Step(step): &Step, (bonus, _): (Res<Step>, Commands)) {
            *count += step + bonus.0;
        }
    );
    assert_eq!(counts_after(add), [0, 105, 0]);
}

#[test]
fn all_filters_must_hold_and_return_goes_on_to_the_next_entity() {
    type Thawed = Without<Frozen>;
    system!(
        #[each(Thawed, Without<Step>,)]
        fn filtered(count: &mut Count) {
            count.0 += 1;
        }

        #[each()]
        fn early(count: &mut Count, has_step: Has<Step>) {
            if has_step {
                return;
            }
            count.0 += 10;
        }
    );
    assert_eq!(counts_after((filtered, early)), [11, 0, 10]);
}

#[test]
fn an_each_system_can_have_queries_that_its_filter_proves_disjoint() {
    system!(
        #[each(Without<Frozen>)]
        fn feed(count: &mut Count, mut frozen: Query<&mut Count, With<Frozen>>) {
            count.0 += 1;
            frozen.single_mut().unwrap().0 += count.0;
        }
    );
    assert_eq!(counts_after(feed), [1, 1, 2]);
}

#[test]
fn an_observer_can_visit_each_entity() {
    #[derive(Event, Clone)]
    struct Rain(u32);

    system!(
        #[each(Without<Frozen>)]
        fn soak(count: &mut Count, rain: On<Rain>) {
            count.0 += rain.0;
        }

        fn storm(world: &mut World) {
            world.observe(soak);
            world.trigger(Rain(3));
        }
    );
    assert_eq!(counts_after(storm), [3, 3, 0]);
}

#[test]
fn systems_may_be_generic_or_name_a_lifetime() {
    system!(
        #[each(With<Marker>)]
        fn add<Marker, const AMOUNT: u32>(count: &mut Count)
        where
            Marker: Component,
        {
            count.0 += AMOUNT;
        }

        fn double<'w>(counts: Query<'w, &mut Count>) {
            counts.into_iter().for_each(|count| count.0 *= 2);
        }
    );
    assert_eq!(counts_after((add::<Step, 1>, add::<Frozen, 2>, double)), [0, 2, 4]);
}

#[test]
fn attributes_and_visibility_are_kept() {
    #[deny(warnings)]
    mod rules {
        use super::*;

        // Braces keep rustfmt from spreading `one_line`, whose own must not be called needless.
        system! {
            /// Documented, and public.
            #[each]
            #[inline]
            pub fn reset(count: &mut Count) {
                count.0 = 7;
            }

            fn one_line(#[expect(unused_variables)] steps: Query<&Step>) -> bool { true }

            pub fn when_needed() -> flipstage::ecs::Systems {
                reset.run_if(one_line)
            }

            #[cfg(any())]
            pub fn reset(_: Query<&Missing>) {}

            #[expect(dead_code)]
            fn unused() {}
        }
    }
    assert_eq!(counts_after(rules::when_needed()), [7; 3]);
}

#[test]
fn a_system_is_a_function_that_another_can_call() {
    system!(
        fn total(counts: Query<&Step>) -> u32 {
            counts.iter().map(|step| step.0).sum()
        }

        fn share(steps: Query<&Step>, counts: Query<&mut Count>) {
            let total = total(steps);
            counts.into_iter().for_each(|count| count.0 = total);
        }
    );
    assert_eq!(counts_after(share), [5; 3]);
}

#[test]
fn another_macro_can_write_systems() {
    macro_rules! setter {
        ($name:ident, $count:ident: $column:ty, $filter:ty, $body:block) => {
            system!(#[each($filter)] fn $name($count: $column) $body);
        };
    }
    macro_rules! forward {
        ($($item:item)*) => { system!($($item)*); };
    }
    setter!(set, count: &mut Count, With<Step>, { count.0 = 4 });
    forward!(
        #[each]
        fn add(count: &mut Count) {
            count.0 += 1;
        }
    );
    assert_eq!(counts_after((set, add)), [1, 5, 1]);
}

#[test]
fn each_takes_more_columns_than_a_tuple_has_members() {
    macro_rules! wide {
        ($($flag:ident)*) => {
            system!(
                #[each]
                fn add($($flag: Has<Step>,)* count: &mut Count) {
                    count.0 = 0 $(+ u32::from($flag))*;
                }
            );
        };
    }
    wide!(a b c d e f g h i j k l m);
    assert_eq!(counts_after(add), [0, 13, 0]);
}

#[test]
#[allow(clippy::unused_unit, reason = "another macro may write it so")]
fn each_may_spell_out_that_it_returns_nothing() {
    system!(
        #[each]
        fn add(count: &mut Count) -> () {
            count.0 += 1;
        }
    );
    assert_eq!(counts_after(add), [1; 3]);
}
