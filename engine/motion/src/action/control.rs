//! Running several actions on one node, and stopping them.

use std::sync::Arc;

use flipstage_core::ecs::{Commands, Component, Entity, NodeRef, Scene, World};
use flipstage_core::state::State;

use super::Action;

/// Actions that run side by side on a node, beside its [`Action`] component. One that is started
/// under a key replaces the last under that key.
///
/// [`RunActions`] and [`SceneActions`] add to it and take from it. It is removed once all have ended.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn jump(hero: Entity, _: &Sprite, input: Res<Input>, mut commands: Commands) {
///         if input.just_pressed(Button::Space) {
///             let stretch = Action::scale_xy_to(0.8, 1.2, 0.1).then(Action::scale_to(1.0, 0.2));
///             commands.run_action(hero, stretch.keyed("squash"));
///         }
///     }
/// );
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Actions {
    /// In the order they were started, which their serial numbers follow.
    pub(super) running: Vec<Running>,
    pub(super) started: u64,
}

#[derive(State, Clone, Debug)]
pub(super) struct Running {
    pub serial: u64,
    key: Option<Arc<str>>,
    pub action: Action,
}

impl Actions {
    /// These and more.
    #[must_use]
    pub fn with(mut self, more: impl Into<Self>) -> Self {
        self.add(more.into());
        self
    }

    /// Whether an action is running under this key.
    pub fn is_running(&self, key: &str) -> bool {
        self.running.iter().any(|running| running.key.as_deref() == Some(key))
    }

    fn add(&mut self, more: Self) {
        for Running { key, action, .. } in more.running {
            key.as_deref().inspect(|key| self.stop(key));
            self.running.push(Running { serial: self.started, key, action });
            self.started += 1;
        }
    }

    fn stop(&mut self, key: &str) {
        self.running.retain(|running| running.key.as_deref() != Some(key));
    }

    fn one(key: Option<Arc<str>>, action: Action) -> Self {
        Self { running: vec![Running { serial: 0, key, action }], started: 1 }
    }
}

impl From<Action> for Actions {
    fn from(action: Action) -> Self {
        Self::one(None, action)
    }
}

impl Action {
    /// This action under a key, by which it can be replaced or stopped.
    #[must_use]
    pub fn keyed(self, key: impl AsRef<str>) -> Actions {
        Actions::one(Some(key.as_ref().into()), self)
    }
}

/// Whether the node is running an action that will end.
pub(crate) fn has_work_left(world: &World, entity: Entity) -> bool {
    let others = world.get::<Actions>(entity).into_iter().flat_map(|actions| &actions.running);
    let mut all = others.map(|running| &running.action).chain(world.get(entity));
    all.any(|action| !action.plan.is_endless())
}

/// Starts and stops actions through [`Commands`] or a [`World`]. A dead entity is passed over.
pub trait RunActions: sealed::Sealed {
    /// Starts an action, or a [keyed](Action::keyed) one, beside those that are running.
    fn run_action(&mut self, entity: Entity, action: impl Into<Actions>);

    /// Stops the action under this key where it is, if there is one.
    fn stop_action(&mut self, entity: Entity, key: &str);

    /// Stops all the node's actions, its [`Action`] component included.
    fn stop_actions(&mut self, entity: Entity);
}

impl RunActions for World {
    fn run_action(&mut self, entity: Entity, action: impl Into<Actions>) {
        match self.get_mut::<Actions>(entity) {
            Some(actions) => actions.add(action.into()),
            None => _ = self.insert(entity, action.into()),
        }
    }

    fn stop_action(&mut self, entity: Entity, key: &str) {
        if let Some(actions) = self.get_mut::<Actions>(entity) {
            actions.stop(key);
        }
    }

    fn stop_actions(&mut self, entity: Entity) {
        _ = self.remove::<(Action, Actions)>(entity);
    }
}

impl RunActions for Commands<'_> {
    fn run_action(&mut self, entity: Entity, action: impl Into<Actions>) {
        let actions = action.into();
        self.queue(move |world| world.run_action(entity, actions));
    }

    fn stop_action(&mut self, entity: Entity, key: &str) {
        let key = key.to_owned();
        self.queue(move |world| world.stop_action(entity, &key));
    }

    fn stop_actions(&mut self, entity: Entity) {
        self.remove::<(Action, Actions)>(entity);
    }
}

/// [`RunActions`] for a pure [`Scene`].
pub trait SceneActions: sealed::Sealed {
    /// With an action, or a [keyed](Action::keyed) one, started beside those that are running.
    fn run_action(&self, node: impl NodeRef, action: impl Into<Actions>) -> Self;

    /// With the action under this key stopped, if there is one.
    fn stop_action(&self, node: impl NodeRef, key: &str) -> Self;

    /// With all the node's actions stopped, its [`Action`] component included.
    fn stop_actions(&self, node: impl NodeRef) -> Self;
}

impl SceneActions for Scene<'_> {
    fn run_action(&self, node: impl NodeRef, action: impl Into<Actions>) -> Self {
        let running = self.get::<Actions>(&node).cloned().unwrap_or_default();
        self.insert(node, running.with(action))
    }

    fn stop_action(&self, node: impl NodeRef, key: &str) -> Self {
        match self.get::<Actions>(&node).cloned() {
            Some(mut running) => {
                running.stop(key);
                self.insert(node, running)
            }
            // This changes nothing, but a name that no node has is still an error.
            None => self.insert(node, ()),
        }
    }

    fn stop_actions(&self, node: impl NodeRef) -> Self {
        self.remove::<(Action, Actions)>(node)
    }
}

mod sealed {
    pub trait Sealed: Sized {}

    impl Sealed for super::World {}
    impl Sealed for super::Commands<'_> {}
    impl Sealed for super::Scene<'_> {}
}
