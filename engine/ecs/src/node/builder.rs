//! What `scene!` expands to.

use std::sync::Arc;

use super::lazy::{Layer, Lazy};
use super::{Contents, Node, Plain, SHARED_DEPTH, earlier};
use crate::bundle::Sink;
use crate::{Spawn, Stored};

/// A node in the making. A slot is an item's number in its macro, then its loop indices.
#[derive(Default)]
pub struct NodeBuilder {
    /// All up to the last `memo`, which must not be looked into yet.
    layers: Vec<Layer>,
    /// What came after that.
    top: Plain,
    /// What a long list was in the view's last description.
    twin: Option<Node>,
}

impl NodeBuilder {
    /// An expression.
    pub fn part(&mut self, slot: &[u32], what: impl Spawn) {
        what.merge_into(self, slot);
    }

    /// `[...]`
    pub fn child(&mut self, slot: &[u32], child: Node) {
        self.push(slot_number(slot), child);
    }

    /// `..nodes`
    pub fn splice(&mut self, slot: &[u32], nodes: impl Nodes) {
        nodes.splice_into(self, slot);
    }

    /// The finished node.
    pub fn finish(&mut self) -> Node {
        if self.layers.is_empty() {
            return std::mem::take(&mut self.top).into();
        }
        self.close_layer();
        Lazy::layered(std::mem::take(&mut self.layers))
    }

    pub(crate) fn merge(&mut self, slot: &[u32], other: &Node) {
        let base = Some(slot_number(slot));
        match &*other.0 {
            Contents::Plain(plain) => self.top.merge(base, plain),
            Contents::Lazy(_) => {
                self.close_layer();
                self.layers.push(Layer { base, node: other.clone() });
            }
        }
    }

    /// A slot that no item of a macro has.
    pub(super) fn next_slot(&self) -> [u32; 3] {
        [u32::MAX, self.layers.len() as u32, self.top.children.len() as u32]
    }

    fn push(&mut self, slot: u64, mut child: Node) {
        let index = self.top.children.len();
        if index == earlier::LONG {
            self.twin = earlier::list_with(slot, &child);
        }
        if let Some((_, twin)) = self.twin.as_ref().and_then(|it| it.plain().children.get(index)) {
            child.share(twin, SHARED_DEPTH);
        }
        self.top.children.push((slot, child));
    }

    fn close_layer(&mut self) {
        if !(self.top.parts.is_empty() && self.top.children.is_empty()) {
            self.layers.push(Layer { base: None, node: std::mem::take(&mut self.top).into() });
        }
    }
}

impl From<Node> for NodeBuilder {
    fn from(mut node: Node) -> Self {
        if let Some(Contents::Plain(unshared)) = Arc::get_mut(&mut node.0) {
            return Self { top: std::mem::take(unshared), ..Self::default() };
        }
        match &*node.0 {
            Contents::Plain(plain) => Self { top: plain.clone(), ..Self::default() },
            Contents::Lazy(_) => Self { layers: Lazy::layers_of(&node), ..Self::default() },
        }
    }
}

impl Sink for NodeBuilder {
    fn put<T: Stored>(&mut self, value: T) {
        self.top.parts.put(value);
    }
}

impl Plain {
    /// Takes the other's components and children. `base` keeps their slots apart from its own.
    pub(super) fn merge(&mut self, base: Option<u64>, other: &Plain) {
        other.parts.iter().for_each(|part| self.parts.set(part.clone()));
        let slot = |own: u64| base.map_or(own, |base| mix(base, own));
        self.children.extend(other.children.iter().map(|(own, child)| (slot(*own), child.clone())));
    }
}

/// What `..` splices into a scene as children: a [`Node`], or anything that iterates over nodes.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`..` splices nodes, and `{Self}` is neither a `Node` nor an iterator of them",
    label = "not nodes",
    note = "to make a child from components, write `[...]`; to make one for each item, `for item in items {{ [...] }}`"
)]
pub trait Nodes {
    #[doc(hidden)]
    fn splice_into(self, builder: &mut NodeBuilder, slot: &[u32]);
}

impl Nodes for Node {
    fn splice_into(self, builder: &mut NodeBuilder, slot: &[u32]) {
        builder.child(slot, self);
    }
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator<Item: std::borrow::Borrow<Node>>> Nodes for I {
    fn splice_into(self, builder: &mut NodeBuilder, slot: &[u32]) {
        let base = slot_number(slot);
        let nodes = self.into_iter().map(|node| std::borrow::Borrow::<Node>::borrow(&node).clone());
        builder.top.children.reserve(nodes.size_hint().0);
        nodes.zip(0..).for_each(|(node, index)| builder.push(mix(base, index), node));
    }
}

/// Counts the turns of a `for` in a scene.
#[derive(Default)]
pub struct Counter(u32);

impl Counter {
    /// The index of this turn.
    pub fn step(&mut self) -> u32 {
        self.0 += 1;
        self.0 - 1
    }
}

fn slot_number(slot: &[u32]) -> u64 {
    slot.iter().fold(0, |number, part| mix(number, u64::from(*part)))
}

/// Extends a slot's number by one part. For one `number`, different parts give different results.
fn mix(number: u64, part: u64) -> u64 {
    (number ^ part).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
