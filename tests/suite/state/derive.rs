//! The shapes of type that the derive takes, and its options on fields.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::net::Ipv4Addr;

use flipstage::prelude::*;
use flipstage::state::{Value, Visitor, hash, same};

fn json(value: &impl State) -> String {
    Value::of(value).to_string()
}

#[test]
fn structs_are_records_lists_or_their_one_field() {
    #[derive(State)]
    struct Marker;
    #[derive(State)]
    struct Empty {}
    #[derive(State)]
    struct Score(u8);
    #[derive(State)]
    struct Cell(i8, i8);
    #[derive(State)]
    struct Piece {
        r#type: char,
        at: Cell,
    }
    assert_eq!(json(&(Marker, Empty {}, Score(3))), "[null, null, 3]");
    assert_eq!(json(&Piece { r#type: 'K', at: Cell(1, -2) }), r#"{"type": "K", "at": [1, -2]}"#);
}

#[test]
fn an_enum_names_its_variant() {
    #[derive(State)]
    enum Never {}
    #[derive(State)]
    enum Order {
        Wait,
        Guard,
        Follow(u8),
        Flee(u8),
        Move(i8, i8),
        Say { text: &'static str },
    }
    let orders = [Order::Wait, Order::Follow(1), Order::Move(2, 3), Order::Say { text: "hi" }];
    let expected = r#"["Wait", {"Follow": 1}, {"Move": [2, 3]}, {"Say": {"text": "hi"}}]"#;
    assert_eq!(json(&orders), expected);
    assert_ne!(hash(&Order::Wait), hash(&Order::Guard));
    assert_ne!(hash(&Order::Follow(1)), hash(&Order::Flee(1)));
    assert_eq!(json(&None::<Never>), "null");
}

#[test]
fn only_the_parameters_that_are_visited_must_be_state() {
    struct Opaque;

    #[derive(State)]
    struct Shelf<'a, I: Iterator, Tag, Cache = (), const N: usize = 1>
    where
        Tag: Sized,
    {
        items: [I::Item; N],
        label: &'a str,
        tag: PhantomData<Tag>,
        #[state(skip)]
        _cache: Cache,
    }
    let shelf: Shelf<std::iter::Empty<u8>, Opaque, Opaque> =
        Shelf { items: [4], label: "top", tag: PhantomData, _cache: Opaque };
    assert_eq!(json(&shelf), r#"{"items": [4], "label": "top", "tag": null}"#);
}

#[test]
fn a_generic_type_may_hold_itself() {
    #[derive(State)]
    struct Tree<T>(T, Vec<Tree<T>>, Option<Box<Self>>);

    assert_eq!(json(&Tree(1, vec![Tree(2, Vec::new(), None)], None)), "[1, [[2, [], null]], null]");
}

#[derive(Component, Clone)]
struct Route {
    goal: u8,
    #[state(skip)]
    costs: HashMap<u8, u32>,
}

#[test]
fn a_skipped_field_is_in_snapshots_but_in_no_hash_or_dump() {
    let [bare, cached] = [[].into(), [(1, 9)].into()].map(|costs| Route { goal: 1, costs });
    assert_eq!((hash(&bare), json(&cached)), (hash(&cached), r#"{"goal": 1}"#.into()));
    let mut world = World::new();
    let snapshot = world.insert_resource(cached).snapshot();
    world.insert_resource(bare).restore(&snapshot);
    assert_eq!(world.res::<Route>().costs[&1], 9);
}

#[test]
fn a_value_with_a_skipped_field_is_never_taken_for_equal() {
    let route = |cost| Route { goal: 1, costs: [(1, cost)].into() };
    let mut world = World::new();
    let walker = world.spawn(route(1));
    assert_eq!(world.insert_if_neq(walker, route(2)), Ok(true));
    assert_eq!(world.get::<Route>(walker).unwrap().costs[&1], 2);
}

#[test]
fn a_function_describes_a_foreign_type() {
    fn octets(address: &Ipv4Addr, visitor: &mut Visitor) {
        address.octets().visit(visitor);
    }

    #[derive(State)]
    enum Peer {
        Known {
            #[state(with = octets)]
            address: Ipv4Addr,
        },
    }
    let peer = |last| Peer::Known { address: Ipv4Addr::new(10, 0, 0, last) };
    assert_eq!(json(&peer(1)), r#"{"Known": {"address": [10, 0, 0, 1]}}"#);
    assert!(same(&peer(1), &peer(1)) && !same(&peer(1), &peer(2)));
    assert_ne!(hash(&peer(1)), hash(&peer(2)));
}

#[test]
fn an_unhashed_value_is_still_dumped_and_compared() {
    fn note(text: &&str, visitor: &mut Visitor) {
        visitor.unhashed(text);
    }

    #[derive(State)]
    struct Note(#[state(with = note)] &'static str);

    assert_eq!(hash(&Note("a")), hash(&Note("b")));
    assert_eq!((json(&Note("a")), same(&Note("a"), &Note("b"))), ("\"a\"".into(), false));
}

#[test]
fn components_and_events_may_be_enums_and_generic() {
    #[derive(Component, Clone, Debug, PartialEq)]
    enum Slot<T> {
        Empty,
        Full(T),
    }
    #[derive(Event, Clone, Debug, PartialEq)]
    struct Found<T>(T);

    let mut world = World::new();
    let bag = world.spawn((Slot::Full(1_u8), Slot::<bool>::Empty));
    world.send(Found('x'));
    assert_eq!(
        (world.get(bag), world.get(bag)),
        (Some(&Slot::Full(1_u8)), Some(&Slot::<bool>::Empty))
    );
    assert_eq!(world.dump().get("messages").unwrap().to_string(), r#"{"Found<char>": ["x"]}"#);
}

#[test]
fn comparing_field_by_field_agrees_with_comparing_descriptions() {
    #[derive(State)]
    enum Part {
        Nothing,
        Number(f32),
        Pair { left: Option<Option<i8>>, right: (bool, Vec2) },
        Many(Vec<Part>, [char; 1], String),
        Map(std::collections::BTreeMap<u8, u8>),
        Hidden(Whole),
    }
    #[derive(State)]
    struct Whole(#[state(skip)] ());
    fn part(rng: &mut Rng) -> Part {
        let number = *rng.pick(&[0.0, -0.0, f32::NAN, -f32::NAN]).unwrap();
        let left = *rng.pick(&[None, Some(None), Some(Some(-1))]).unwrap();
        match rng.range(0..6) {
            0 => Part::Nothing,
            1 => Part::Number(number),
            2 => Part::Pair { left, right: (rng.chance(0.1), vec2(1.0, number)) },
            3 => Part::Many(
                (0..rng.range(0..2)).map(|_| part(rng)).collect(),
                ['a'],
                "b".repeat(rng.range(0..2)),
            ),
            4 => Part::Map(
                (0..rng.range(0..2)).map(|_| (rng.range(0..2), rng.range(0..2))).collect(),
            ),
            _ => Part::Hidden(Whole(())),
        }
    }
    let parts = Vec::from_iter((0..200).map(|seed| part(&mut Rng::new(seed))));
    for (one, other) in parts.iter().flat_map(|one| parts.iter().map(move |other| (one, other))) {
        assert_eq!(one.is_same_as(other), same(one, other), "{} and {}", json(one), json(other));
    }
}

#[test]
fn text_behind_a_pointer_is_the_same_as_its_equal_in_any_type() {
    let [one, twin, other] = ["a", "a", "b"].map(std::sync::Arc::<str>::from);
    assert!(one.is_same_as(&twin) && !one.is_same_as(&other));
    assert!(same::<dyn State>(&one, &String::from("a")) && !same::<dyn State>(&"1", &1));
}
