//! Whatever a save holds comes back, or a plain test says why not.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::process::ExitCode;

use flipstage::prelude::*;
use flipstage_golden::play;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::golden::verdicts::{assert_fails, run};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Saved<T>(T);

trait Data:
    State + Clone + Default + Debug + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: State + Clone + Default + Debug + Serialize + DeserializeOwned + Send + Sync + 'static> Data
    for T
{
}

/// The saves after a run that starts from these and makes one change.
fn after<T: Data>(saves: Saves, change: impl FnOnce(&mut T)) -> Saves {
    let mut play =
        play!(Game::new("farm", 8, 8).save(Save::<Saved<T>>::new("data")).with_saves(saves));
    change(&mut play.world_mut().res_mut::<Saved<T>>().0);
    play.ticks(60).saves()
}

/// Gives the version of the format that it took.
#[track_caller]
fn assert_comes_back<T: Data>(value: T) -> u64 {
    let saves = after(Saves::new(), |data: &mut T| *data = value.clone());
    let file = saves.file("data").map(String::from);
    after(saves, |data: &mut T| assert_eq!(format!("{data:?}"), format!("{value:?}"), "{file:?}"));
    file.map_or(0, |it| {
        serde_json::from_str::<Value>(&it).unwrap()["flipstage-save"].as_u64().unwrap()
    })
}

#[derive(State, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Key {
    Home,
    Level(u8),
    Cell { x: i32, y: i32 },
    Pair(bool, char),
}

#[derive(State, Clone, Debug, Serialize, Deserialize)]
enum Tree {
    Empty,
    Float(f32, f64),
    Text(String),
    Maybe(Option<Option<Box<Tree>>>),
    Unit(Option<()>),
    List(Vec<Tree>),
    ByName(BTreeMap<String, Tree>),
    ByNumber(BTreeMap<i64, Tree>),
    ByKey { map: BTreeMap<Key, Tree> },
    ByOption(BTreeMap<Option<(u8, String)>, Tree>),
}

fn tree(rng: &mut Rng, depth: u32) -> Tree {
    let text = |rng: &mut Rng| {
        rng.pick(&["", "$", "$1", "$[1]", "inf", "null", "7", "é\""]).unwrap().to_string()
    };
    let float = |rng: &mut Rng| {
        *rng.pick(&[0.1, -0.0, 3e38, f32::INFINITY, f32::NEG_INFINITY, f32::NAN]).unwrap()
    };
    let keys = [Key::Home, Key::Level(2), Key::Cell { x: -1, y: 4 }, Key::Pair(true, '$')];
    let (few, child) = (0..rng.range(0..3), |rng: &mut Rng| tree(rng, depth - 1));
    match rng.range(0..if depth == 0 { 4 } else { 10 }) {
        0 => Tree::Empty,
        1 => Tree::Float(float(rng), float(rng).into()),
        2 => Tree::Text(text(rng)),
        3 => Tree::Unit(rng.chance(0.5).then_some(())),
        4 => Tree::Maybe(rng.chance(0.7).then(|| rng.chance(0.5).then(|| child(rng).into()))),
        5 => Tree::List(few.map(|_| child(rng)).collect()),
        6 => Tree::ByName(few.map(|_| (text(rng), child(rng))).collect()),
        7 => Tree::ByNumber(few.map(|_| (rng.range(..), child(rng))).collect()),
        8 => Tree::ByKey {
            map: few.map(|_| (rng.pick(&keys).unwrap().clone(), child(rng))).collect(),
        },
        _ => {
            Tree::ByOption(few.map(|it| ((it > 0).then(|| (it, text(rng))), child(rng))).collect())
        }
    }
}

#[test]
fn any_value_comes_back() {
    let mut rng = Rng::new(5);
    let formats: Vec<_> =
        (0..200).map(|_| assert_comes_back(vec![tree(&mut rng, 3), tree(&mut rng, 3)])).collect();
    assert!(formats.contains(&1) && formats.contains(&2));
}

#[test]
fn the_second_format_is_written_only_for_what_the_first_would_lose() {
    assert_eq!(
        assert_comes_back((None::<f32>, "null".to_owned(), BTreeMap::from([(1, u128::MAX)]))),
        1
    );
    assert_eq!(assert_comes_back((5, f32::INFINITY)), 2);
    assert_eq!(assert_comes_back(Some(f64::NEG_INFINITY)), 2);
    assert_eq!(assert_comes_back(BTreeMap::from([((2, 3), 7)])), 2);
}

#[test]
fn an_infinity_comes_back_through_flattened_and_tagged_types() {
    #[derive(State, Clone, Debug, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Record {
        Race { best: f32, cells: BTreeMap<(i8, i8), u8> },
    }

    #[derive(State, Clone, Debug, Serialize, Deserialize)]
    struct Outer {
        #[serde(flatten)]
        record: Record,
    }

    let record = Record::Race { best: f32::INFINITY, cells: [((1, 2), 3)].into() };
    assert_comes_back(vec![Outer { record }]);
}

#[test]
fn a_value_that_cannot_be_saved_fails_a_plain_test_and_a_headless_run() {
    #[derive(Component, Clone, Default, Serialize, Deserialize)]
    enum Door {
        #[default]
        Shut,
        #[serde(skip_deserializing)]
        Open,
    }

    let open = |input: Res<Input>, mut door: ResMut<Door>| {
        *door = if input.pressed(Button::Space) { Door::Open } else { Door::Shut };
    };
    let game = || Game::new("hall", 8, 8).save(Save::<Door>::new("door")).systems(open);
    let refusal = ["cannot write the save `door`: it would not load again"];
    assert_fails(&refusal, || _ = play!(game()).press(Button::Space).ticks(1));
    assert_fails(&refusal, || _ = play!(game()).replay("0 press Space\n40 release Space"));
    assert_fails(&refusal, || _ = play!(game()).explore([Button::Space]).assert_always(|_| true));
    assert_eq!(run(game(), "0 press Space", false).0, ExitCode::FAILURE);
}

#[derive(State, Clone, Debug, Default, Serialize, Deserialize)]
struct Farm {
    #[serde(alias = "gold")]
    coins: u32,
    /// It is read once, and must not be there to be read again.
    #[serde(default, skip_serializing)]
    gift: u32,
    #[serde(default)]
    best: f32,
    #[serde(default)]
    bag: Vec<Item>,
    #[serde(default)]
    fields: BTreeMap<String, Item>,
}

#[derive(State, Clone, Debug, Default, Serialize, Deserialize)]
struct Item {
    name: String,
    count: u32,
}

fn changed_by_an_older_build(newer: Value, change: impl FnOnce(&mut Farm)) -> Value {
    after(Saves::new().with("data", 1, &newer), change).get("data").unwrap()
}

#[test]
fn an_older_build_keeps_the_fields_that_it_does_not_know() {
    let field = json!({"name": "rye", "count": 1, "soil": "clay"});
    let newer =
        json!({"gold": 3, "gift": 1, "pets": ["cat"], "fields": {"a/b": field, "gone": field}});
    let data = changed_by_an_older_build(newer, |farm| {
        farm.coins += farm.gift;
        farm.fields.remove("gone");
    });
    assert_eq!(
        data,
        json!({"coins": 4, "best": 0.0, "pets": ["cat"], "bag": [], "fields": {"a/b": field}})
    );
}

#[test]
fn an_unknown_field_stays_with_its_item_however_the_list_changes() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let item = |name: u32| json!({"name": format!("item {name}"), "count": 1, "charm": name});
        let newer = json!({"coins": 0, "bag": (0..5).map(item).collect::<Value>()});
        let data = changed_by_an_older_build(newer, |farm| {
            farm.bag.retain(|_| rng.chance(0.8));
            farm.bag.iter_mut().for_each(|item| item.count += rng.range(0..2));
            farm.bag.extend((0..rng.range(0..2)).map(|_| Item { name: "new".into(), count: 1 }));
            rng.shuffle(&mut farm.bag);
        });
        for item in data["bag"].as_array().unwrap() {
            let charm = item.get("charm").map_or("new".into(), |charm| format!("item {charm}"));
            assert_eq!(item["name"], charm, "{data}");
        }
    }
}

#[test]
fn unknown_fields_keep_their_values_from_one_format_to_the_other() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Newer {
        coins: u32,
        best: f32,
        laps: BTreeMap<u8, f32>,
    }

    for (lap, best) in [(f32::INFINITY, 2.0), (2.0, f32::INFINITY)] {
        let newer = |best| Newer { coins: 1, best, laps: [(3, lap)].into() };
        let saves =
            after(Saves::new().with("data", 1, &newer(1.0)), |farm: &mut Farm| farm.best = best);
        assert_eq!(saves.get::<Newer>("data").unwrap(), newer(best));
    }
}
