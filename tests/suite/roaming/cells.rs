use std::collections::BTreeSet;

use flipstage::state::hash;
use flipstage::tiles::{CellMap, CellSet, Fog};
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};

use super::*;

#[test]
fn a_set_acts_as_a_sorted_set_whatever_its_history() {
    let (mut rng, mut set, mut model) = (Rng::new(5), CellSet::new(), BTreeSet::new());
    for round in 0..6_000 {
        let near = ivec2(rng.range(-70..70), rng.range(-1..=1));
        let cell = rng.pick(&[IVec2::ZERO, IVec2::MAX, IVec2::MIN]).unwrap().saturating_add(near);
        if rng.chance(if round < 3_000 { 0.95 } else { 0.1 }) {
            assert_eq!(set.insert(cell), model.insert((cell.y, cell.x)));
        } else {
            assert_eq!(set.remove(cell), model.remove(&(cell.y, cell.x)));
        }
        if round % 200 == 0 {
            let cells: Vec<IVec2> = model.iter().map(|&(y, x)| ivec2(x, y)).collect();
            assert_eq!((set.iter().collect::<Vec<_>>(), set.len()), (cells.clone(), cells.len()));
            let fresh: CellSet = cells.into_iter().rev().collect();
            assert_eq!((&fresh, hash(&fresh)), (&set, hash(&set)));
            assert_eq!(from_str::<CellSet>(&to_string(&set).unwrap()).unwrap(), set);
        }
    }
}

#[test]
fn cells_are_saved_as_short_lists() {
    let set = CellSet::from_iter([(1, 2), (2, 2), (3, 2), (-1, 0)]);
    assert_eq!(to_string(&set).unwrap(), "[[-1,0,1],[1,2,3]]");
    assert!(to_string(&square(32).collect::<CellSet>()).unwrap().len() < 1_600);
    let map = CellMap::from_iter([((1, 2), 'a'), ((5, -1), 'b')]);
    assert_eq!(to_string(&map).unwrap(), r#"[[5,-1,"b"],[1,2,"a"]]"#);
}

#[test]
fn a_damaged_run_is_refused() {
    for text in ["[[0,0,2000000000]]", "[[0,0,0]]", "[[0,0,-2147483648]]", "[[2147483647,0,2]]"] {
        assert!(from_str::<CellSet>(text).unwrap_err().to_string().contains("the run of cells"));
    }
}

#[test]
fn cells_and_fog_come_back_from_a_save() {
    #[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Explored(CellMap<String>, Option<Fog>);

    let mut fog = Fog::new(16, 8).layout(TileLayout::Hexagonal(Stagger::OddRows, 4)).soft();
    fog.reveal(square(3).collect());
    let explored = Explored(CellMap::from_iter([((-4, 9), "key".to_owned())]), Some(fog));
    let game = || Game::new("cave", 8, 8).save(Save::<Explored>::new("explored"));
    let mut first = flipstage_golden::play!(game());
    *first.world_mut().res_mut() = explored.clone();
    let saves = first.ticks(1).saves();
    let second = flipstage_golden::play!(game().with_saves(saves.clone()));
    assert_eq!(second.world().res::<Explored>(), &explored);
}
