//! Descriptions of trees of entities.

mod builder;
mod earlier;
mod key;
mod lazy;
mod model;
mod mount;
mod parts;
mod seasons;

use std::sync::Arc;

use flipstage_state::{State, Visitor};

pub use builder::{Counter, NodeBuilder, Nodes};
pub use key::Key;
use lazy::Lazy;
pub use lazy::memo;
pub use model::Model;
pub use mount::Mount;
pub(crate) use parts::{Part, Parts, is_same};

use crate::{Spawn, Stored};

/// How many levels of a description are searched for what the last one has. The search uses the stack.
const SHARED_DEPTH: u32 = 32;

/// A description of an entity and its children: an immutable value that is cheap to clone.
///
/// [`scene!`](crate::scene) is the short way to write one, and these methods are the long way. Any
/// function that returns a `Node` is a prefab.
///
/// ```
/// # use flipstage_ecs::*;
/// # use flipstage_state::same;
/// let ship = Node::new().with(Name::new("ship")).child(Name::new("gun"));
/// assert!(same(&ship, &scene![Name::new("ship"), [Name::new("gun")]]));
/// ```
#[derive(Clone)]
#[must_use = "a node does nothing until it is spawned"]
pub struct Node(Arc<Contents>);

enum Contents {
    Plain(Plain),
    Lazy(Lazy),
}

#[derive(Clone, Default)]
struct Plain {
    parts: Parts,
    /// Each with a number that stands for its place in the `scene!` and its loop indices. That is
    /// the identity of a child that has no [`Key`](struct@Key).
    children: Vec<(u64, Node)>,
}

impl Node {
    /// A node with no components and no children.
    pub fn new() -> Self {
        Plain::default().into()
    }

    /// This node with more components, which replace any of the same type. Given another node, it
    /// takes that one's components and children.
    pub fn with(self, what: impl Spawn) -> Self {
        let mut builder = NodeBuilder::from(self);
        builder.part(&builder.next_slot(), what);
        builder.finish()
    }

    /// This node with a further child.
    pub fn child(self, what: impl Spawn) -> Self {
        self.splice(Self::new().with(what))
    }

    /// This node with further children.
    pub fn splice(self, nodes: impl Nodes) -> Self {
        let mut builder = NodeBuilder::from(self);
        builder.splice(&builder.next_slot(), nodes);
        builder.finish()
    }

    /// The node's own `T`. What is merely required is added when it is spawned.
    pub fn get<T: Stored>(&self) -> Option<&T> {
        self.parts().get()
    }

    /// The node's children, in order.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Node> + ExactSizeIterator {
        self.plain().children.iter().map(|(_, child)| child)
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.plain().parts
    }

    /// This node and its descendants, each before its children, with its parent's number in this
    /// order. They are spawned in it.
    pub(crate) fn descend(&self) -> impl Iterator<Item = (&Node, Option<usize>)> {
        let mut waiting = vec![(self, None)];
        (0..).map_while(move |number| {
            let (node, parent) = waiting.pop()?;
            waiting.extend(node.children().rev().map(|child| (child, Some(number))));
            Some((node, parent))
        })
    }

    /// Takes from `earlier` each branch that is the same and in the same place, down to `depth` levels.
    /// Returns whether that was all of it.
    fn share(&mut self, earlier: &Node, depth: u32) -> bool {
        if Arc::ptr_eq(&self.0, &earlier.0) {
            return true;
        }
        if let (Some(Contents::Plain(new)), Contents::Plain(old), 1..) =
            (Arc::get_mut(&mut self.0), &*earlier.0, depth)
        {
            let mut is_same = new.parts.are_same(&old.parts);
            if !is_same && new.parts.get::<Key>() != old.parts.get() {
                return false;
            }
            for ((slot, child), (old_slot, twin)) in new.children.iter_mut().zip(&old.children) {
                is_same &= child.share(twin, depth - 1) && slot == old_slot;
            }
            if is_same && new.children.len() == old.children.len() {
                *self = earlier.clone();
            }
        }
        Arc::ptr_eq(&self.0, &earlier.0)
    }

    fn plain(&self) -> &Plain {
        let mut node = self;
        loop {
            match &*node.0 {
                Contents::Plain(plain) => return plain,
                Contents::Lazy(lazy) => node = lazy.force(),
            }
        }
    }
}

impl Default for Node {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Plain> for Node {
    fn from(plain: Plain) -> Self {
        Self(Arc::new(Contents::Plain(plain)))
    }
}

/// A flat list of the tree's nodes, each with its number of children, so that depth costs no stack.
impl State for Node {
    fn visit(&self, visitor: &mut Visitor) {
        if visitor.is_weighing() {
            return visitor.weigh_shared(&self.0, |inside| {
                if let Contents::Plain(plain) = &*self.0 {
                    (&plain.parts, &plain.children).visit(inside);
                }
            });
        }
        visitor.list(|list| {
            for (node, _) in self.descend() {
                list.record(|fields| {
                    fields.field("components", node.parts());
                    fields.field("children", &node.children().len());
                });
            }
        });
    }
}

/// Takes the tree apart from the top, or a long chain would overflow the stack.
impl Drop for Plain {
    fn drop(&mut self) {
        while let Some((_, child)) = self.children.pop() {
            match Arc::into_inner(child.0) {
                Some(Contents::Plain(mut plain)) => self.children.append(&mut plain.children),
                Some(Contents::Lazy(lazy)) => {
                    self.children.extend(lazy.into_nodes().map(|node| (0, node)));
                }
                None => {}
            }
        }
    }
}
