//! The last description of a view, while the next is built.
//!
//! A row of a long list that is as it was gives way to the earlier one as soon as it is built. So each
//! is made in the memory of the one before, and the list is never there twice. Only speed depends on it.

use std::cell::RefCell;

use super::{Contents, Key, Node};

/// A list is known by its child with this index, so a shorter one is left alone.
pub(super) const LONG: usize = 64;

/// The most nodes that are asked whether they are the list.
const PATIENCE: usize = 4 * LONG;

thread_local!(static EARLIER: RefCell<Option<Node>> = const { RefCell::new(None) });

pub(super) fn build_after(earlier: &Node, build: impl FnOnce() -> Node) -> Node {
    EARLIER.set(Some(earlier.clone()));
    let node = build();
    EARLIER.set(None);
    node
}

/// The earlier list whose child at [`LONG`] had this slot, and the key of this one.
pub(super) fn list_with(slot: u64, child: &Node) -> Option<Node> {
    let key: Option<&Key> = child.written_key();
    EARLIER.with_borrow(|root| {
        let mut waiting = vec![root.as_ref()?];
        for _ in 0..PATIENCE {
            let node = waiting.pop()?;
            let Contents::Plain(plain) = &*node.0 else { continue };
            match plain.children.get(LONG) {
                Some((own, twin)) if (*own, twin.written_key()) == (slot, key) => {
                    return Some(node.clone());
                }
                Some(_) => {}
                None => waiting.extend(node.children()),
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use flipstage_state::same;

    use super::*;
    use crate::{Mount, Rng, World};

    fn page(lists: &[Vec<(u32, u32)>; 2]) -> Node {
        let row = |&(key, value): &(u32, u32)| Node::new().with(Key(key)).child(Key(value));
        Node::new().splice(lists.iter().map(|list| Node::new().splice(list.iter().map(row))))
    }

    #[test]
    fn a_long_list_is_as_described_and_has_the_earlier_rows_that_are_the_same() {
        let (mut rng, mut world, mut mount) = (Rng::new(1), World::new(), Mount::default());
        let mut lists =
            [0, 1000].map(|first| Vec::from_iter((first..first + 150).map(|it| (it, 0))));
        let (mut shown, mut shared) = (Node::new(), 0);
        for round in 0..60 {
            let list = &mut lists[rng.range(0..2)];
            let index = rng.range(0..list.len());
            match rng.range(0..4) {
                0 => _ = list.remove(index),
                1 => list.insert(index, (2000 + round, 0)),
                _ => list[index].1 += 1,
            }
            let node = mount.build_next(|| page(&lists));
            assert!(same(&node, &page(&lists)), "round {round}");
            let rows = node.children().zip(shown.children());
            let rows = rows.flat_map(|(new, old)| new.children().zip(old.children()));
            shared += rows.filter(|(new, old)| Arc::ptr_eq(&new.0, &old.0)).count();
            mount.show(&mut world, node.clone()).unwrap();
            shown = node;
        }
        assert!(shared > 60 * 120, "{shared}");
    }
}
