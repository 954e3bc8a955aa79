//! Letting the player choose the key or button of a control.

use std::fmt::Display;

use flipstage_core::draw::Align;
use flipstage_core::ecs::{Component, Node, World, scene};
use flipstage_core::input::{Binding, Control, Controls, Source};
use flipstage_core::math::Vec2;
use flipstage_core::transform::Transform;
use flipstage_core::{Error, ErrorKind, setters};

use crate::{AsWidget, Callback, Gesture, Look, Response, Widget};

/// Shows the key and the pad button of a control in the resource `Controls<C>`. After a click, the next
/// press takes the place of the one of its own device. A control that had it gets the old one. From then on
/// an undo leaves the bindings as they are.
///
/// ```
/// use flipstage::menu::Rebind;
/// use flipstage::prelude::*;
///
/// #[derive(State, Clone, PartialEq)]
/// enum Hero {
///     Run,
///     Jump,
/// }
///
/// let keys = scene![
///     Menu::column(),
///     [Rebind::new("Left", Hero::Run).part(0)],
///     [Rebind::new("Right", Hero::Run).part(1)],
///     [Rebind::new("Jump", Hero::Jump).prompt("Press a key")],
/// ];
/// ```
#[derive(Component, Clone, Debug)]
#[require(AsWidget<Self>)]
pub struct Rebind<C: Control> {
    label: String,
    control: C,
    part: usize,
    prompt: String,
    is_enabled: bool,
    on_change: Callback<Controls<C>>,
}

impl<C: Control> Rebind<C> {
    /// With a label, for this control.
    pub fn new(label: impl Display, control: C) -> Self {
        let (label, prompt) = (label.to_string(), "...".into());
        Self { label, control, part: 0, prompt, is_enabled: true, on_change: Callback::default() }
    }

    setters! {
        /// Sets which side of a pair or a cross it binds: from 0, in the order left, right, down, up.
        fn part(part: usize) { part }
        /// Sets what it shows while it waits for a press.
        fn prompt(prompt: impl Display) { prompt: prompt.to_string() }
        /// Calls a function with the controls after each change, to save their bindings.
        fn on_change(react: impl Fn(&mut World, Controls<C>) + Send + Sync + 'static) { on_change: Callback::new(react) }
        /// Sets whether it can be focused and changed.
        fn enabled(is_enabled: bool) { is_enabled }
    }

    /// Which of the control's bindings is the first for a device, and this part of it.
    fn bound(&self, controls: &Controls<C>, is_pad: bool) -> Option<(usize, Source)> {
        let bindings = controls.bindings(self.control.clone()).iter().enumerate();
        let mut sources =
            bindings.filter_map(|(index, it)| Some((index, it.sources().nth(self.part)?)));
        sources.find(|(_, source)| is_of_pad(*source) == Some(is_pad))
    }

    fn shown(&self, look: &Look<'_>) -> String {
        let controls = look.world().get_res::<Controls<C>>();
        let bound = [false, true].into_iter().filter_map(|is_pad| self.bound(controls?, is_pad));
        bound.map(|(_, source)| source.to_string()).collect::<Vec<_>>().join(", ")
    }

    fn rebound(&self, mut controls: Controls<C>, new: Source) -> Controls<C> {
        let old = self.bound(&controls, is_of_pad(new) == Some(true));
        let own = controls.bindings(self.control.clone());
        // A pair or a cross cannot be made from one press.
        if old.is_none() && (self.part > 0 || own.iter().any(|it| it.sources().count() > 1)) {
            return controls;
        }
        for control in controls.iter().map(|(control, _)| control.clone()).collect::<Vec<C>>() {
            let bindings = controls.bindings_mut(control);
            match old {
                Some((_, old)) => bindings
                    .iter_mut()
                    .for_each(|it| replace(it, |_, it| if it == new { old } else { it })),
                None => bindings.retain(|it| *it != Binding::Single(new)),
            }
        }
        let bindings = controls.bindings_mut(self.control.clone());
        match old {
            Some((index, _)) => {
                replace(&mut bindings[index], |part, it| if part == self.part { new } else { it })
            }
            None => bindings.push(new.into()),
        }
        controls
    }
}

impl<C: Control> Widget for Rebind<C> {
    labelled!(Binding);

    fn value(&self, look: &Look<'_>) -> Option<String> {
        Some(if look.is_listening() { self.prompt.clone() } else { self.shown(look) })
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        let width = look.text(self.shown(look)).measure().max(look.text(&self.prompt).measure()).x;
        look.row_size(&self.label, width)
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let text = look.text(self.value(look).unwrap_or_default()).align(Align::Right);
        scene![look.row(&self.label), [Transform::xy(look.right(), 0.0), text]]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        match (gesture, response.look.world().get_res::<Controls<C>>()) {
            (Gesture::Click(_), Some(_)) => response.listen(),
            (Gesture::Click(_), None) => response.then(|_| {
                let message =
                    format!("the game has no resource `Controls<{}>`", std::any::type_name::<C>());
                Err(Error::new(ErrorKind::MissingResource, message))
            }),
            (Gesture::Heard(source), Some(controls)) => {
                let controls = self.rebound(controls.clone(), source);
                let stored = controls.clone();
                response.then(|world| {
                    world.insert_resource(stored).keep_with::<Self>(carry_bindings::<C>);
                    Ok(())
                });
                response.edit(&self.on_change, controls);
            }
            _ => return false,
        }
        true
    }
}

fn carry_bindings<C: Control>(left: &World, world: &mut World) {
    if let (Some(now), Some(then)) =
        (left.get_res::<Controls<C>>(), world.get_res_mut::<Controls<C>>())
    {
        now.iter()
            .for_each(|(control, bindings)| *then.bindings_mut(control.clone()) = bindings.into());
    }
}

/// `None` for a part of the screen.
fn is_of_pad(source: Source) -> Option<bool> {
    (!matches!(source, Source::Touch(_))).then_some(!matches!(source, Source::Button(_)))
}

fn replace(binding: &mut Binding, with: impl Fn(usize, Source) -> Source) {
    *binding = match *binding {
        Binding::Single(only) => Binding::Single(with(0, only)),
        Binding::Pair(less, more) => Binding::Pair(with(0, less), with(1, more)),
        Binding::Cross(left, right, down, up) => {
            Binding::Cross(with(0, left), with(1, right), with(2, down), with(3, up))
        }
        other => other,
    }
}
