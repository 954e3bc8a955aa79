//! Nodes that are built only if an earlier description does not have the answer.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use flipstage_state::State;

use super::{Contents, Key, Node, Plain};

/// The node `build(&input)`, which a view builds again only when `input` differs from last time.
///
/// `build` may capture nothing, since a change in that would go unseen: put it in `input`. It is
/// compared through [`State`], at a cost that grows with its size.
///
/// ```
/// # use flipstage_ecs::*;
/// fn row(player: &String) -> Node {
///     scene![Name::new(player), [Name::new("avatar")]]
/// }
///
/// fn table(players: &[String]) -> Node {
///     scene![for player in players {
///         [Key(player), memo(player.clone(), row)]
///     }]
/// }
/// # assert_eq!(table(&["ann".into()]).children().next().unwrap().children().len(), 1);
/// ```
pub fn memo<T, F>(input: T, build: F) -> Node
where
    T: State + Send + Sync + 'static,
    F: Fn(&T) -> Node + Send + Sync + 'static,
{
    const {
        assert!(
            size_of::<F>() == 0,
            "the function of a `memo` must capture nothing: pass what it needs as part of the input"
        );
    }
    Lazy::node(Recipe::Memo(Box::new((input, build))))
}

pub(super) struct Lazy {
    recipe: Recipe,
    result: OnceLock<Node>,
}

enum Recipe {
    Memo(Box<dyn Memo>),
    /// A node with a `memo` among its items.
    Layers(Vec<Layer>),
}

#[derive(Clone)]
pub(super) struct Layer {
    /// The slot of the item that gave this node, unless it is a run of the builder's own items.
    pub base: Option<u64>,
    pub node: Node,
}

impl Lazy {
    pub fn layered(layers: Vec<Layer>) -> Node {
        Self::node(Recipe::Layers(layers))
    }

    /// Layers that come to the same as `node`.
    pub fn layers_of(node: &Node) -> Vec<Layer> {
        match &*node.0 {
            Contents::Lazy(Self { recipe: Recipe::Layers(layers), .. }) => layers.clone(),
            _ => vec![Layer { base: None, node: node.clone() }],
        }
    }

    pub fn force(&self) -> &Node {
        self.result.get_or_init(|| match &self.recipe {
            Recipe::Memo(memo) => memo.build(),
            Recipe::Layers(layers) => {
                let mut merged = Plain::default();
                layers.iter().for_each(|layer| merged.merge(layer.base, layer.node.plain()));
                merged.into()
            }
        })
    }

    pub fn into_nodes(self) -> impl Iterator<Item = Node> {
        let layers = if let Recipe::Layers(layers) = self.recipe { layers } else { Vec::new() };
        layers.into_iter().map(|layer| layer.node).chain(self.result.into_inner())
    }

    fn node(recipe: Recipe) -> Node {
        Node(Arc::new(Contents::Lazy(Self { recipe, result: OnceLock::new() })))
    }
}

impl Node {
    /// Takes from `earlier` the result of each of this node's own memos whose input is the same.
    /// It recurses only as deep as memos stand for one another on a single node.
    pub(super) fn reuse(&self, earlier: &Node) {
        let (Contents::Lazy(new), Contents::Lazy(old)) = (&*self.0, &*earlier.0) else { return };
        match (&new.recipe, &old.recipe) {
            _ if new.result.get().is_some() => {}
            (Recipe::Memo(asked), Recipe::Memo(known)) if asked.is_same(&**known) => {
                new.result.get_or_init(|| old.force().clone());
            }
            (Recipe::Layers(layers), Recipe::Layers(known)) => {
                let is_lazy = |layer: &&Layer| matches!(*layer.node.0, Contents::Lazy(_));
                for layer in layers.iter().filter(is_lazy) {
                    let twins = known.iter().filter(|known| known.base == layer.base);
                    twins.for_each(|twin| layer.node.reuse(&twin.node));
                }
            }
            (Recipe::Memo(_), Recipe::Memo(_)) => new.force().reuse(old.force()),
            _ => {}
        }
    }

    /// The node's key, unless only a memo knows it.
    pub(super) fn written_key(&self) -> Option<&Key> {
        match &*self.0 {
            Contents::Plain(plain) => plain.parts.get(),
            Contents::Lazy(Lazy { recipe: Recipe::Layers(layers), .. }) => {
                layers.iter().rev().find_map(|layer| layer.node.written_key())
            }
            Contents::Lazy(_) => None,
        }
    }
}

trait Memo: Any + Send + Sync {
    fn build(&self) -> Node;
    fn is_same(&self, other: &dyn Memo) -> bool;
}

impl<T, F> Memo for (T, F)
where
    T: State + Send + Sync + 'static,
    F: Fn(&T) -> Node + Send + Sync + 'static,
{
    fn build(&self) -> Node {
        (self.1)(&self.0)
    }

    fn is_same(&self, other: &dyn Memo) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.0.is_same_as(&other.0))
    }
}
