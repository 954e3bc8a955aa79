//! Keeping a tree of entities in step with a changing description.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipstage_state::State;
use rustc_hash::{FxHashMap, FxHashSet};

use super::seasons::Seasons;
use super::{Key, Node, SHARED_DEPTH, earlier};
use crate::mode::Season;
use crate::{Entity, Error, ErrorKind, World};

/// A tree of entities that follows a description. A view is a function and one of these.
///
/// Each description is compared with the one before, never with the world, so what something else
/// has changed is left alone until the description of that component changes.
///
/// - A child is the same as before if it has the same [`Key`](struct@Key), or without one, the same
///   place in its `scene!` and the same loop indices. It keeps its entity.
/// - A component is written if it differs by its [`State`]. One with a skipped part always differs,
///   unless both descriptions share the very same value.
/// - A node that something else despawned stays gone for as long as it is described.
/// - A node that is [`During`](crate::During) a mode is spawned for each stay in that mode, and left
///   out at other times.
///
/// ```
/// # use flipstage_ecs::*;
/// let hand = |cards: &[&str]| scene![for card in cards { [Key(card), Name::new(card)] }];
///
/// let (mut world, mut mount) = (World::new(), Mount::default());
/// mount.show(&mut world, hand(&["ace", "king"]))?;
/// let king = world.named("king");
/// let root = mount.show(&mut world, hand(&["king", "queen"]))?;
/// assert_eq!(world.children(root).next(), king);
/// assert_eq!(world.named("ace"), None);
/// # Ok::<(), Error>(())
/// ```
#[derive(State, Clone, Debug, Default)]
pub struct Mount {
    root: Option<Entity>,
    /// Whether the root is another's, and so is never despawned.
    is_guest: bool,
    /// The last description. What it led to is in the world, and hashed there.
    #[state(skip)]
    shown: Node,
    /// For each entity that is described with children, theirs, alive or not, in that order. One
    /// that is left out for its mode is the placeholder.
    #[state(skip)]
    families: BTreeMap<Entity, Vec<Entity>>,
    #[state(skip)]
    seasons: Seasons,
}

impl Mount {
    /// One whose root is an entity that exists. It keeps the components and children that it has.
    pub fn on(root: Entity) -> Self {
        Self { root: Some(root), is_guest: true, ..Self::default() }
    }

    /// The root of the tree, once it has been shown.
    pub fn root(&self) -> Option<Entity> {
        self.root
    }

    /// Makes the tree as `node` describes, [in one go](World::in_one_go), and returns its root. Use
    /// one mount with one world.
    ///
    /// # Errors
    /// If two siblings have the same key. Nothing is changed then.
    pub fn show(&mut self, world: &mut World, node: Node) -> Result<Entity, Error> {
        world.in_one_go(|world| self.update(world, node))
    }

    /// What `build` returns. That is quicker if it has long lists like those that were last shown.
    #[doc(hidden)]
    pub fn build_next(&self, build: impl FnOnce() -> Node) -> Node {
        earlier::build_after(&self.shown, build)
    }

    /// Whether a mode that the description names was entered or left since it was shown.
    pub fn is_behind(&self, world: &World) -> bool {
        self.seasons.have_turned(world)
    }

    /// Shows the last description again, if it [is behind](Self::is_behind).
    pub fn catch_up(&mut self, world: &mut World) {
        if self.is_behind(world) {
            self.show(world, self.shown.clone()).expect("it was shown before");
        }
    }

    /// Despawns the tree, except for a root that it was made [on](Self::on).
    pub fn clear(&mut self, world: &mut World) {
        if self.is_guest {
            _ = self.show(world, Node::new());
        } else if let Some(root) = std::mem::take(self).root {
            _ = world.despawn(root);
        }
    }

    fn update(&mut self, world: &mut World, mut node: Node) -> Result<Entity, Error> {
        node.reuse(&self.shown);
        // So the new tree is freed while it is in the processor's cache, and all that follows skips it.
        node.share(&self.shown, SHARED_DEPTH);
        let is_kept = |root: &Entity| {
            self.is_guest
                || node.get::<Key>() == self.shown.get() && self.seasons.keeps(world, *root, &node)
        };
        let root = match self.root.filter(is_kept) {
            Some(root) => {
                let shown = self.shown.clone();
                for step in self.compare(world, root, &shown, &node)? {
                    self.take_step(world, step);
                }
                root
            }
            None => {
                check_keys(&node)?;
                self.clear(world);
                self.spawn(world, &node, None)
            }
        };
        self.seasons.catch_up(world);
        (self.root, self.shown) = (Some(root), node);
        Ok(root)
    }

    fn compare<'a>(
        &self,
        world: &World,
        root: Entity,
        old: &'a Node,
        new: &'a Node,
    ) -> Result<Vec<Step<'a>>, Error> {
        let (mut steps, mut waiting) = (Vec::new(), vec![(root, old, new)]);
        let is_behind = self.is_behind(world);
        while let Some((entity, old, new)) = waiting.pop() {
            if Arc::ptr_eq(&old.0, &new.0) && !is_behind {
                continue;
            }
            if !world.is_alive(entity) {
                check_keys(new)?;
                continue;
            }
            if is_behind || !old.parts().are_same(new.parts()) {
                steps.push(Step::Patch { entity, old, new });
            }
            if old.children().len() + new.children().len() == 0 {
                continue;
            }
            let family = self.families.get(&entity).map_or(&[][..], Vec::as_slice);
            let sources = match_children(old, new)?;
            let pairs = || {
                let pairs = family.iter().zip(old.children()).zip(new.children());
                let pairs = pairs.map(|((entity, old), new)| (*entity, old, new));
                pairs.filter(|(_, old, new)| is_behind || !Arc::ptr_eq(&old.0, &new.0))
            };
            let is_kept = |(entity, _, node)| self.seasons.keeps(world, entity, node);
            if sources.is_none() && pairs().all(is_kept) {
                waiting.extend(pairs().rev());
                continue;
            }
            let mut sources = sources.unwrap_or_else(|| (0..family.len()).map(Some).collect());
            let mut members = Vec::with_capacity(sources.len());
            for (source, child) in sources.iter_mut().zip(new.children()) {
                *source = source.filter(|index| self.seasons.keeps(world, family[*index], child));
                members.push(match source {
                    Some(index) => Member::Kept(family[*index]),
                    None => check_keys(child).map(|()| Member::New(child))?,
                });
            }
            waiting.extend(sources.iter().zip(new.children()).rev().filter_map(|(index, new)| {
                index.map(|index| (family[index], &old.plain().children[index].1, new))
            }));
            if !sources.into_iter().eq((0..family.len()).map(Some)) {
                steps.push(Step::Rearrange { parent: entity, members });
            }
        }
        Ok(steps)
    }

    /// An entity may have died with one that an earlier step despawned. Nothing more is done to it.
    fn take_step(&mut self, world: &mut World, step: Step<'_>) {
        match step {
            Step::Patch { entity, old, new } => {
                let season = self.seasons.watch(world, new);
                self.seasons.note(entity, season);
                _ = world.patch(entity, old.parts(), new.parts());
            }
            Step::Rearrange { parent, members } => self.rearrange(world, parent, &members),
        }
    }

    fn rearrange(&mut self, world: &mut World, parent: Entity, members: &[Member<'_>]) {
        let kept: FxHashSet<Entity> = members.iter().filter_map(Member::kept).collect();
        for child in self.families.remove(&parent).into_iter().flatten() {
            if !kept.contains(&child) {
                self.forget(child);
                _ = world.despawn(child);
            }
        }
        let family = members.iter().map(|member| match member {
            Member::Kept(child) => *child,
            Member::New(node) => self.spawn(world, node, Some(parent)),
        });
        let family: Vec<Entity> = family.collect();
        let at_home = family.iter().copied().filter(|child| world.parent(*child) == Some(parent));
        _ = world.reorder_children(parent, at_home.collect::<Vec<_>>());
        if !family.is_empty() {
            self.families.insert(parent, family);
        }
    }

    fn spawn(&mut self, world: &mut World, node: &Node, parent: Option<Entity>) -> Entity {
        let mut ids = Vec::new();
        for (member, parent) in node.descend() {
            if parent.is_some_and(|parent| ids[parent] == Entity::PLACEHOLDER) {
                ids.push(Entity::PLACEHOLDER);
                continue;
            }
            let id = match self.seasons.watch(world, member) {
                Season::Off => Entity::PLACEHOLDER,
                season => {
                    let id = world.reserve();
                    self.seasons.note(id, season);
                    id
                }
            };
            parent.inspect(|parent| self.families.entry(ids[*parent]).or_default().push(id));
            ids.push(id);
        }
        world.spawn_reserved(node, parent, &ids);
        ids[0]
    }

    fn forget(&mut self, root: Entity) {
        let mut waiting = vec![root];
        while let Some(entity) = waiting.pop() {
            self.seasons.forget(entity);
            waiting.extend(self.families.remove(&entity).into_iter().flatten());
        }
    }
}

enum Step<'a> {
    Patch { entity: Entity, old: &'a Node, new: &'a Node },
    Rearrange { parent: Entity, members: Vec<Member<'a>> },
}

enum Member<'a> {
    Kept(Entity),
    New(&'a Node),
}

impl Member<'_> {
    fn kept(&self) -> Option<Entity> {
        if let Self::Kept(entity) = self { Some(*entity) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Key(&'a Key),
    Slot(u64),
}

impl<'a> Identity<'a> {
    fn of((slot, node): &'a (u64, Node)) -> Self {
        node.get().map_or(Self::Slot(*slot), Self::Key)
    }

    /// What can be told without building a memo.
    fn written((slot, node): &'a (u64, Node)) -> Self {
        node.written_key().map_or(Self::Slot(*slot), Self::Key)
    }
}

/// For each new child, the index of the old one that it continues, unless that is its own for all.
fn match_children(old: &Node, new: &Node) -> Result<Option<Vec<Option<usize>>>, Error> {
    let (before, after) = (&old.plain().children, &new.plain().children);
    let pairs = || before.iter().zip(after);
    let changed =
        || pairs().filter(|(old, new)| old.0 != new.0 || !Arc::ptr_eq(&old.1.0, &new.1.0));
    let are_in_place = |identity: fn(&(u64, Node)) -> Identity<'_>| {
        before.len() == after.len() && changed().all(|(old, new)| identity(old) == identity(new))
    };
    if are_in_place(|child| Identity::written(child)) {
        changed().for_each(|((_, old), (_, new))| new.reuse(old));
    } else {
        let known: FxHashMap<_, _> =
            before.iter().map(|old| (Identity::written(old), old)).collect();
        for child in after {
            known.get(&Identity::written(child)).inspect(|(_, old)| child.1.reuse(old));
        }
    }
    if are_in_place(|child| Identity::of(child)) {
        return Ok(None);
    }
    check_siblings(new)?;
    let mut indices: FxHashMap<_, _> = before.iter().map(Identity::of).zip(0..).collect();
    Ok(Some(after.iter().map(|child| indices.remove(&Identity::of(child))).collect()))
}

fn check_keys(root: &Node) -> Result<(), Error> {
    root.descend().try_for_each(|(node, _)| check_siblings(node))
}

fn check_siblings(parent: &Node) -> Result<(), Error> {
    let mut seen = FxHashSet::default();
    let Some(key) = parent.children().filter_map(Node::get::<Key>).find(|key| !seen.insert(*key))
    else {
        return Ok(());
    };
    let place = match (parent.get::<crate::Name>(), parent.get::<Key>()) {
        (Some(name), _) => format!("the node {:?}", &**name),
        (None, Some(key)) => format!("the node with the key {key}"),
        (None, None) => "one node".into(),
    };
    let message = format!("two children of {place} have the key {key}: give each sibling its own");
    Err(Error::new(ErrorKind::Invalid, message))
}
