//! The laws of categories and arrows, on random wires and inputs.

use flipstage::prelude::*;
use flipstage::state::hash;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::trace;

type Number = Wire<i32, i32>;
type Pair = (i32, i32);
type Steps = Vec<(f32, Pair)>;

pub fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() }
}

/// Each keeps state, counts time or inhibits.
fn leaf(kind: u8, size: i32) -> Number {
    let (input, seconds) = (Wire::identity(), size as f32 / 10.0);
    let whole = |value: f32| (value * 60.0) as i32;
    match kind {
        0 => input.map(move |number: i32| number.wrapping_mul(size)),
        1 => input.unless(move |number| number % (size + 1) == 0),
        2 => input.delay(size),
        3 => Wire::time().map(whole),
        4 => input.lasting(seconds * 3.0),
        5 => input.after(seconds),
        6 => input.periodic(seconds).hold_for(0.2),
        7 => input.map(|number| (number % 100) as f32).integral(0.0).map(whole),
        8 => input.became(|number| number % 2 == 0).count().hold().map(|count| count as i32),
        9 => input.lasting(seconds).then(Wire::constant(size).lasting(0.1)).forever(),
        _ => Wire::noise(seconds, 0..100).hold().seeded(size as u64),
    }
}

fn wires() -> impl Strategy<Value = Number> {
    let leaves = (0..11_u8, 1..9).prop_map(|(kind, size)| leaf(kind, size));
    leaves.prop_recursive(3, 8, 2, |inner| {
        (0..4, inner.clone(), inner).prop_map(|(kind, first, second)| match kind {
            0 => first.pipe(second),
            1 => first.or(second),
            2 => first.then(second),
            _ => first.zip_with(second, i32::wrapping_add),
        })
    })
}

fn steps() -> impl Strategy<Value = Steps> {
    let lengths = prop::sample::select(vec![0.0, 1.0 / 60.0, 0.1, 0.25, 1.0 / 3.0]);
    prop::collection::vec((lengths, (-20..20, -20..20)), 20..40)
}

fn on_pairs<B: 'static>(wire: Wire<Pair, B>, steps: &Steps) -> Vec<Option<B>> {
    trace(wire, steps.iter().copied())
}

fn on_numbers<B: 'static>(wire: Wire<i32, B>, steps: &Steps) -> Vec<Option<B>> {
    trace(wire, steps.iter().map(|(seconds, (number, _))| (*seconds, *number)))
}

fn triple(number: &i32) -> i32 {
    number.wrapping_mul(3)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn identity_is_neutral(f in wires(), steps in steps()) {
        let plain = on_numbers(f.clone(), &steps);
        prop_assert_eq!(&on_numbers(Wire::identity().pipe(f.clone()), &steps), &plain);
        prop_assert_eq!(&on_numbers(f.pipe(Wire::identity()), &steps), &plain);
    }

    #[test]
    fn piping_is_associative(f in wires(), g in wires(), h in wires(), steps in steps()) {
        let left = f.clone().pipe(g.clone()).pipe(h.clone());
        prop_assert_eq!(on_numbers(left, &steps), on_numbers(f.pipe(g.pipe(h)), &steps));
    }

    #[test]
    fn functions_lift_as_they_compose(f in wires(), steps in steps()) {
        let same = |left: Number, right: Number| on_numbers(left, &steps) == on_numbers(right, &steps);
        prop_assert!(same(Wire::new(|number| *number), Wire::identity()));
        let both = Wire::new(|number| triple(number) + 1);
        prop_assert!(same(both, Wire::new(triple).pipe(Wire::new(|number| number + 1))));
        prop_assert!(same(f.clone().map(|number| triple(&number)), f.pipe(Wire::new(triple))));
        let on_first = Wire::new(|(first, second): &Pair| (triple(first), *second));
        prop_assert_eq!(on_pairs(Wire::new(triple).first(), &steps), on_pairs(on_first, &steps));
    }

    #[test]
    fn first_distributes_over_piping(f in wires(), g in wires(), steps in steps()) {
        let whole = f.clone().pipe(g.clone()).first();
        prop_assert_eq!(on_pairs(whole, &steps), on_pairs(f.first().pipe(g.first()), &steps));
    }

    #[test]
    fn first_leaves_the_second_half_alone(f in wires(), steps in steps()) {
        let take = || Wire::new(|(first, _): &Pair| *first);
        let (late, early) = (f.clone().first().pipe(take()), take().pipe(f.clone()));
        prop_assert_eq!(on_pairs(late, &steps), on_pairs(early, &steps));
        let change = || Wire::identity().beside(Wire::new(triple));
        let (late, early) = (f.clone().first().pipe(change()), change().pipe(f.first()));
        prop_assert_eq!(on_pairs(late, &steps), on_pairs(early, &steps));
    }

    #[test]
    fn first_commutes_with_regrouping(f in wires(), steps in steps()) {
        let nest = || Wire::new(|&(a, b): &Pair| ((a, b), a - b));
        let regroup = || Wire::new(|&((a, b), c): &(Pair, i32)| (a, (b, c)));
        let late = nest().pipe(f.clone().first().first()).pipe(regroup());
        let early = nest().pipe(regroup()).pipe(f.first());
        prop_assert_eq!(on_pairs(late, &steps), on_pairs(early, &steps));
    }

    #[test]
    fn second_and_zip_follow_from_the_others(f in wires(), g in wires(), steps in steps()) {
        let swap = || Wire::new(|&(a, b): &Pair| (b, a));
        let mirrored = swap().pipe(f.clone().first()).pipe(swap());
        prop_assert_eq!(on_pairs(f.clone().second(), &steps), on_pairs(mirrored, &steps));
        let split = Wire::new(|&number| (number, number)).pipe(f.clone().beside(g.clone()));
        prop_assert_eq!(on_numbers(f.zip(g), &steps), on_numbers(split, &steps));
    }

    #[test]
    fn zip_and_choice_combine_what_each_wire_does_alone(f in wires(), g in wires(), steps in steps()) {
        let alone = on_numbers(f.clone(), &steps).into_iter().zip(on_numbers(g.clone(), &steps));
        let (pairs, choices): (Vec<_>, Vec<_>) = alone.map(|(f, g)| (f.zip(g), f.or(g))).unzip();
        prop_assert_eq!(on_numbers(f.clone().zip(g.clone()), &steps), pairs);
        prop_assert_eq!(on_numbers(f.or(g), &steps), choices);
    }

    #[test]
    fn then_is_one_wire_up_to_its_inhibition_and_the_other_from_there(
        f in wires(),
        g in wires(),
        steps in steps(),
    ) {
        let mut expected = on_numbers(f.clone(), &steps);
        if let Some(switch) = expected.iter().position(Option::is_none) {
            let mut rest = steps[switch..].to_vec();
            rest[0].0 = 0.0;
            expected.splice(switch.., on_numbers(g.clone(), &rest));
        }
        prop_assert_eq!(on_numbers(f.then(g), &steps), expected);
    }

    #[test]
    fn the_macro_is_piping(f in wires(), g in wires(), steps in steps()) {
        let piped = f.clone().pipe(g.clone());
        let written = wire!(|input| {
            let between = f.feed(input);
            g.feed(&between)
        });
        prop_assert_eq!(on_numbers(written, &steps), on_numbers(piped, &steps));
    }

    #[test]
    fn a_clone_goes_on_as_the_original_does(mut f in wires(), before in steps(), after in steps()) {
        for (seconds, (input, _)) in before {
            _ = f.step(seconds, &input).unwrap();
        }
        let clone = f.clone();
        prop_assert_eq!(hash(&clone), hash(&f));
        prop_assert_eq!(on_numbers(f, &after), on_numbers(clone, &after));
    }
}

/// `forever`, by making the wire anew for each round.
fn again(wire: Number) -> Number {
    wire.clone().then(Wire::lazy(move || again(wire.clone())))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_wire_that_starts_afresh_in_place_is_as_a_new_one(first in wires(), second in wires(), steps in steps()) {
        let round = Wire::constant(0).lasting(0.05).then(first.lasting(0.5)).then(second).lasting(0.7);
        let opening = Wire::constant(1).lasting(0.05);
        for wire in [round.clone(), opening.then(round)] {
            prop_assert_eq!(on_numbers(wire.clone().forever(), &steps), on_numbers(again(wire), &steps));
        }
    }

    #[test]
    fn clone_from_is_as_clone(mut source in wires(), other in wires(), steps in steps(), lead in 0..20_usize) {
        let mut copies = [source.clone(), source.clone(), other];
        for (index, (seconds, (number, _))) in steps.iter().enumerate() {
            let wire = if index < lead { &mut source } else { &mut copies[0] };
            _ = wire.step(*seconds, number).unwrap();
        }
        for mut copy in copies {
            copy.clone_from(&source);
            prop_assert_eq!(hash(&copy), hash(&source));
            prop_assert_eq!(on_numbers(copy, &steps), on_numbers(source.clone(), &steps));
        }
    }
}
