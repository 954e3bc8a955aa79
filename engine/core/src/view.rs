//! Views: functions from a model to a description, which the world is kept in step with.

use std::any::Any;
use std::sync::Arc;

use crate::ecs::{Component, IntoSystems, Mount, Node, Res, World};
use crate::state::{State, same};
use crate::tick::UpdateViews;
use crate::{Error, ErrorKind};

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Views::default());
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

pub(crate) fn view<M: Component>(
    world: &mut World,
    describe: impl Fn(&M) -> Node + Send + Sync + 'static,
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
        let (node, model) = (describe(model), Arc::new(model.clone()));
        change(world, index, |world, view| {
            view.mount.show(world, node).map(|_| view.model = Some(model))
        })
    };
    let may_differ = |model: Option<Res<'_, M>>| model.is_none_or(|model| model.is_changed());
    world.remove_systems(follow_modes);
    world.add_systems(UpdateViews, (refresh.run_if(may_differ), follow_modes));
}

/// It comes after every view, so that it never brings back an outdated description.
fn follow_modes(world: &mut World) {
    for index in 0..world.res::<Views>().0.len() {
        if world.res::<Views>().0.get(index).is_some_and(|view| view.mount.is_behind(world)) {
            change(world, index, |world, view| view.mount.catch_up(world));
        }
    }
}

/// The view leaves the world meanwhile, so no snapshot may be taken or restored.
fn change<T>(world: &mut World, index: usize, work: impl FnOnce(&mut World, &mut View) -> T) -> T {
    world.in_one_go(|world| {
        let mut view = std::mem::take(&mut world.res_mut::<Views>().0[index]);
        let outcome = work(world, &mut view);
        world.res_mut::<Views>().0[index] = view;
        outcome
    })
}

fn missing_model<M: Component>() -> Error {
    let message = format!(
        "the view's model, the resource `{}`, is missing: add it with `resource`, \
         and keep an `Option` in it if there is not always something to show",
        M::NAME
    );
    Error::new(ErrorKind::MissingResource, message)
}
