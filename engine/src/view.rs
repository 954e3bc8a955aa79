//! Views: functions from a model to a description, which the world is kept in step with.

use std::any::Any;
use std::sync::Arc;

use crate::ecs::{Component, IntoSystems, Mount, Node, PostUpdate, Res, Schedule, World};
use crate::state::{State, same};
use crate::{Error, ErrorKind};

/// The schedule that reruns the views whose model changed.
#[derive(State)]
pub(crate) struct UpdateViews;

impl Schedule for UpdateViews {}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Views::default()).add_schedule_after(PostUpdate, UpdateViews);
}

/// In the order they were added.
#[derive(Component, Clone, Default)]
struct Views(Vec<View>);

#[derive(State, Clone, Default)]
struct View {
    mount: Mount,
    /// What was last shown, so that an equal write wakes nothing.
    #[state(skip)]
    model: Option<Arc<dyn Any + Send + Sync>>,
}

/// Shows `place(describe(model))` for the resource `M`.
pub(crate) fn view<M: Component, F: Fn(&M) -> Node + Send + Sync + 'static>(
    world: &mut World,
    describe: F,
    place: fn(Node) -> Node,
) {
    let views = &mut world.res_mut::<Views>().0;
    let index = views.len();
    views.push(View::default());
    let refresh = move |world: &mut World| {
        let model = world.get_res::<M>().ok_or_else(missing_model::<M>)?;
        let shown = world.res::<Views>().0[index].model.as_deref();
        if shown.and_then(|shown| shown.downcast_ref()).is_some_and(|shown| same(shown, model)) {
            return Ok(());
        }
        let (node, model) = (place(describe(model)), Arc::new(model.clone()));
        show(world, index, node, model)
    };
    let may_differ = |model: Option<Res<'_, M>>| model.is_none_or(|model| model.is_changed());
    world.add_systems(UpdateViews, refresh.run_if(may_differ));
}

fn show(
    world: &mut World,
    index: usize,
    node: Node,
    model: Arc<dyn Any + Send + Sync>,
) -> Result<(), Error> {
    let mut view = std::mem::take(&mut world.res_mut::<Views>().0[index]);
    let outcome = view.mount.show(world, node).map(|_| view.model = Some(model));
    world.res_mut::<Views>().0[index] = view;
    outcome
}

fn missing_model<M: Component>() -> Error {
    let message = format!(
        "the view's model, the resource `{}`, is missing: add it with `resource`, \
         and keep an `Option` in it if there is not always something to show",
        M::NAME
    );
    Error::new(ErrorKind::MissingResource, message)
}
