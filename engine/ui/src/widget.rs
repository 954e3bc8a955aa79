//! What a widget is. The built-in ones use nothing that a game's own could not.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use flipstage_core::ecs::{Add, Component, Entity, Event, Node, On, Query, World};
use flipstage_core::input::{Button, Source};
use flipstage_core::math::Vec2;
use flipstage_core::state::{State, Visitor};
use flipstage_core::transform::Transform;
use flipstage_core::{Error, view_name};

use super::Look;
use super::layout::Placed;
use super::operate::Handling;

/// A component that a [`Menu`](super::Menu) lays out, shows and works. Implement this, and add
/// `#[require(AsWidget<Self>)]`.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// #[require(AsWidget<Self>)]
/// struct Counter(u32);
///
/// impl Widget for Counter {
///     fn label(&self) -> &str {
///         "Count"
///     }
///
///     fn measure(&self, look: &Look, _: Option<f32>) -> Vec2 {
///         look.padded(look.text("999").measure())
///     }
///
///     fn view(&self, look: &Look) -> Node {
///         scene![look.plate(), look.text(self.0)]
///     }
///
///     fn handle(&mut self, gesture: Gesture, _: &mut Response) -> bool {
///         let is_click = matches!(gesture, Gesture::Click(_));
///         self.0 += u32::from(is_click);
///         is_click
///     }
/// }
///
/// let mut stage = Game::new("tally", 99, 99).spawn(scene![Menu::row(), [Counter(0)]]).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Enter)])?;
/// assert_eq!(stage.world().query::<&Counter>().single()?.0, 1);
/// # Ok::<(), flipstage::Error>(())
/// ```
pub trait Widget {
    /// What kind of thing it is, to the focus and to tests. By default, a button.
    fn role(&self) -> Role {
        Role::Button
    }

    /// What it is called on the screen, and in tests.
    fn label(&self) -> &str;

    /// What it is set to, as tests read it.
    fn value(&self, look: &Look<'_>) -> Option<String> {
        let _ = look;
        None
    }

    /// Whether it can be focused and worked.
    fn is_enabled(&self) -> bool {
        true
    }

    /// The keys and pad buttons that click it wherever the focus is.
    fn shortcuts(&self) -> &[Source] {
        &[]
    }

    /// The size that it needs. One that can wrap keeps to the `width`, if it is given and enough.
    fn measure(&self, look: &Look<'_>, width: Option<f32>) -> Vec2;

    /// What it shows, around its centre. This is a view, which runs in each tick: the node's
    /// components go on the widget's own entity, so only its children may have a `Transform`.
    fn view(&self, look: &Look<'_>) -> Node;

    /// Returns whether it takes the gesture. If not, any change to it is dropped.
    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        let _ = (gesture, response);
        false
    }
}

/// What kind of thing a part of the interface is. [`named`](Self::named) finds one in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is clicked.
    Button,
    /// It is on or off.
    Toggle,
    /// It sets a number.
    Slider,
    /// It is one of several options.
    Choice,
    /// It is typed into. While it has the focus it gets the keys, and the input method is on.
    Field,
    /// It sets a control's binding.
    Binding,
    /// Any other kind that the player works, by its name.
    Other(&'static str),
    /// Words to read. This and the roles below never get a gesture.
    Text,
    /// A bar to read.
    Progress,
    /// A picture to look at.
    Picture,
    /// The text of a [`Tooltip`](super::Tooltip).
    Tooltip,
    /// An outermost menu, or an inner one that has a name.
    Menu,
    /// A menu with a backdrop.
    Dialog,
    /// A menu that scrolls.
    List,
}

impl Role {
    pub(super) fn is_worked(self) -> bool {
        use Role::*;
        matches!(self, Button | Toggle | Slider | Choice | Field | Binding | Other(_))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(name) => out.write_str(name),
            _ => out.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}

/// What the player does to a widget. Points are in its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gesture {
    /// A click at a point, or by a key, a pad or a shortcut.
    Click(Option<Vec2>),
    /// An arrow or a stick in this direction, which repeats. If not taken, it moves the focus.
    Step(Vec2),
    /// The pointer or a finger came down. A widget that takes this gets drags, and no click.
    Press(Vec2),
    /// It moved on, even beyond the widget.
    Drag(Vec2),
    /// A character was typed into a [`Role::Field`].
    Type(char),
    /// A key went down or repeats in a [`Role::Field`].
    #[non_exhaustive]
    Key {
        /// The key.
        button: Button,
        /// Whether Shift is held.
        shift: bool,
        /// Whether Control or Command is held.
        command: bool,
    },
    /// What the player pressed after [`Response::listen`].
    Heard(Source),
}

/// The event that is triggered at a widget when the player has changed its value.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited;

type Effect = Box<dyn FnOnce(&mut World) -> Result<(), Error>>;

/// What a widget does about a gesture, beside changing itself.
pub struct Response<'a> {
    /// The widget as it is shown.
    pub look: Look<'a>,
    effects: Vec<Effect>,
    /// Whether the game is told of a new value.
    is_told: bool,
}

impl Response<'_> {
    /// Changes the world, once the widget's own change is in it. An error fails the tick.
    pub fn then(&mut self, effect: impl FnOnce(&mut World) -> Result<(), Error> + 'static) {
        self.effects.push(Box::new(effect));
    }

    /// Triggers [`Edited`], and then calls the game's function with the new value. If there is one, a
    /// widget in a view then shows what the view says, so the game may refuse or correct the value.
    pub fn edit<T: 'static>(&mut self, on_change: &Callback<T>, value: T) {
        let entity = self.look.entity();
        self.then(move |world| {
            world.trigger_at(entity, Edited);
            Ok(())
        });
        self.is_told |= on_change.is_set();
        self.call(on_change, value);
    }

    /// Calls the game's function.
    pub fn call<T: 'static>(&mut self, callback: &Callback<T>, value: T) {
        if let Some(function) = callback.0.clone() {
            self.then(move |world| {
                function(world, value);
                Ok(())
            });
        }
    }

    /// Has the next key, button or stick come as [`Gesture::Heard`], and do nothing else. Escape, or
    /// five seconds without one, ends the wait.
    pub fn listen(&mut self) {
        let entity = self.look.entity();
        self.then(move |world| super::operate::listen(world, entity));
    }
}

/// A function of the game's that a widget keeps, or none. A view writes a widget that has one anew
/// each time that it runs, and leaves any other alone while its description stays the same.
pub struct Callback<T>(Option<Arc<dyn Fn(&mut World, T) + Send + Sync>>);

impl<T> Callback<T> {
    /// One that calls this.
    pub fn new(function: impl Fn(&mut World, T) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(function)))
    }

    pub(crate) fn is_set(&self) -> bool {
        self.0.is_some()
    }
}

impl<T> State for Callback<T> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.iter().for_each(|function| visitor.shared(function));
        self.is_set().visit(visitor);
    }
}

impl<T> Default for Callback<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Callback<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Callback<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.is_set() { "Callback" } else { "None" })
    }
}

/// Makes the component `T` a [`Widget`]: write `#[require(AsWidget<Self>)]` on it.
#[derive(Component, Clone, Debug)]
#[require(Kind = Kind(vec![Way::of::<T>()]))]
#[component(on_add = add_way::<T>)]
pub struct AsWidget<T: Widget + Component>(PhantomData<T>);

impl<T: Widget + Component> Default for AsWidget<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// The types of widget that a node has had. It is the last of them that it still has.
#[derive(Component, Clone)]
#[require(Transform, Placed, Handling)]
pub(super) struct Kind(#[state(skip)] Vec<Way>);

/// A node that was another widget has its [`Kind`] already, so the requirement gives it none.
fn add_way<T: Widget + Component>(on: On<'_, Add<AsWidget<T>>>, mut kinds: Query<'_, &mut Kind>) {
    let way = Way::of::<T>();
    if let Some(Kind(ways)) = kinds.get_mut(on.entity()) {
        ways.retain(|known| known.id != way.id);
        ways.push(way);
    }
}

/// How to reach a widget of one type.
#[derive(Clone, Copy)]
struct Way {
    id: TypeId,
    get: fn(&World, Entity) -> Option<&dyn Widget>,
    handle: fn(Gesture, &mut Response<'_>) -> bool,
}

impl Way {
    fn to(world: &World, entity: Entity) -> Option<(&Self, &dyn Widget)> {
        let mut ways = world.get::<Kind>(entity)?.0.iter().rev();
        ways.find_map(|way| Some((way, (way.get)(world, entity)?)))
    }

    fn of<T: Widget + Component>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            get: |world, entity| world.get::<T>(entity).map(|it| it as &dyn Widget),
            handle: |gesture, response| {
                let entity = response.look.entity();
                let Some(before) = response.look.world().get::<T>(entity) else { return false };
                let mut own = before.clone();
                let is_taken = own.handle(gesture, response);
                if response.is_told {
                    let before = before.clone();
                    let undo = move |world: &mut World| {
                        world.get_mut::<T>(entity).into_iter().for_each(|it| *it = before.clone());
                    };
                    Undo(Arc::new(undo)).note(response);
                }
                response.effects.insert(0, Box::new(move |world| world.insert(entity, own)));
                is_taken
            },
        }
    }
}

/// Makes a widget in a view what it was before this tick's input. The view then writes a new value if
/// its model has taken that, and otherwise does not run.
#[derive(Component, Clone)]
struct Undo(#[state(skip)] Arc<dyn Fn(&mut World) + Send + Sync>);

impl Undo {
    fn note(self, response: &mut Response<'_>) {
        let (world, entity) = (response.look.world(), response.look.entity());
        if !world.has::<Self>(entity) && is_in_view(world, entity) {
            response.effects.insert(0, Box::new(move |world| world.insert(entity, self)));
        }
    }
}

pub(super) fn is_in_view(world: &World, entity: Entity) -> bool {
    let mut above = std::iter::successors(Some(entity), |it| world.parent(*it));
    above.any(|it| view_name(world, it).is_some())
}

pub(super) fn leave_to_views(world: &mut World) -> Result<(), Error> {
    let edited = world.query::<(Entity, &Undo)>().into_iter();
    for (entity, undo) in edited.map(|(entity, it)| (entity, it.0.clone())).collect::<Vec<_>>() {
        undo(world);
        world.remove::<Undo>(entity)?;
    }
    Ok(())
}

/// The widget that a node is, whatever its type.
pub fn of(world: &World, entity: Entity) -> Option<&dyn Widget> {
    Some(Way::to(world, entity)?.1)
}

/// Whether the player works it: a widget of such a role, or text that scrolls.
pub(super) fn is_control(world: &World, entity: Entity) -> bool {
    of(world, entity).map_or_else(|| Placed::of(world, entity).is_read, |it| it.role().is_worked())
}

pub(super) fn is_enabled(world: &World, entity: Entity) -> bool {
    is_control(world, entity) && of(world, entity).is_none_or(Widget::is_enabled)
}

pub(super) fn is_field(world: &World, entity: Entity) -> bool {
    of(world, entity).is_some_and(|it| it.role() == Role::Field)
}

/// What the gesture would lead to, if the widget takes it.
pub(super) fn answer(world: &World, entity: Entity, gesture: Gesture) -> Option<Vec<Effect>> {
    let (way, _) = Way::to(world, entity).filter(|_| is_enabled(world, entity))?;
    let mut response =
        Response { look: Look::of(world, entity), effects: Vec::new(), is_told: false };
    (way.handle)(gesture, &mut response).then_some(response.effects)
}

/// Returns whether the widget took the gesture.
pub(super) fn offer(world: &mut World, entity: Entity, gesture: Gesture) -> Result<bool, Error> {
    let Some(effects) = answer(world, entity, gesture) else { return Ok(false) };
    let title = title(world, entity);
    let outcome = effects.into_iter().try_for_each(|effect| effect(world));
    outcome.and(Ok(true)).map_err(|error| error.within(title))
}

pub(super) fn title(world: &World, entity: Entity) -> String {
    match of(world, entity) {
        Some(widget) => format!("the {} {:?}", widget.role(), widget.label()),
        None => world.names().describe(entity),
    }
}
