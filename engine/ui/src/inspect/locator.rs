//! Finding one part of the interface by its role and label.

use std::fmt;

use flipstage_core::draw::Unseen;
use flipstage_core::ecs::{Entity, With, World};
use flipstage_core::math::Vec2;
use flipstage_core::{Error, ErrorKind};

use super::{Found, ancestors, described, quoted, survey};
use crate::layout::Placed;
use crate::scroll::Scroller;
use crate::tree::{self, Tree};
use crate::widget::{self, Kind};
use crate::{Role, hit};

/// Says which part of the interface a test means. A label or a [`Name`](flipstage_core::ecs::Name)
/// converts into it, and so does a [`Role`].
///
/// ```
/// use flipstage::menu::{Locator, Role};
///
/// let second_buy = Locator::from("Buy").nth(1);
/// let music = Role::Slider.named("Music").within("options");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Locator {
    role: Option<Role>,
    label: Option<String>,
    within: Option<String>,
    nth: Option<usize>,
}

impl Locator {
    /// Looks only inside the node with this name, or the widget with this label.
    #[must_use]
    pub fn within(self, name: impl AsRef<str>) -> Self {
        Self { within: Some(name.as_ref().to_owned()), ..self }
    }

    /// Takes this one of several, counted from 0 in the order they are written. A second call changes nothing.
    #[must_use]
    pub fn nth(self, index: usize) -> Self {
        Self { nth: self.nth.or(Some(index)), ..self }
    }

    fn fits(&self, world: &World, found: &Found) -> bool {
        let is_called = |node: Entity, name: &str| {
            world.name(node) == name || widget::of(world, node).is_some_and(|it| it.label() == name)
        };
        self.role.is_none_or(|role| role == found.role)
            && self
                .label
                .as_ref()
                .is_none_or(|it| found.label == *it || is_called(found.entity, it))
            && (self.within.as_ref()).is_none_or(|name| {
                ancestors(world, found.entity).skip(1).any(|it| is_called(it, name))
            })
    }

    /// The one that it means in the foremost menu that has any. What is seen goes before what is not, and
    /// a control before a text.
    fn pick(&self, world: &World, trees: &[Tree], must_work: bool) -> Result<Found, String> {
        let mut groups = survey(world, trees);
        groups.iter_mut().for_each(|group| group.retain(|it| !must_work || it.role.is_worked()));
        let rank = |it: &Found| {
            let is_seen = if it.role.is_worked() {
                hit::spot(world, trees, it.entity).is_ok()
            } else {
                it.is_visible
            };
            (is_seen, it.role.is_worked())
        };
        let fitting = |group: &Vec<Found>| -> Vec<(Found, (bool, bool))> {
            group
                .iter()
                .filter(|it| self.fits(world, it))
                .map(|it| (it.clone(), rank(it)))
                .collect()
        };
        let fitting: Vec<_> = groups.iter().map(fitting).collect();
        let best = fitting.iter().flatten().map(|(_, rank)| *rank).max();
        let Some(mut found) =
            fitting.into_iter().find(|group| group.iter().any(|it| Some(it.1) == best))
        else {
            return Err(self.absence(world, &groups));
        };
        found.retain(|it| Some(it.1) == best);
        match (self.nth, found.len()) {
            (None, 2..) => {
                Err("its menu has several, so give the one you mean a `Name`, or use `nth`".into())
            }
            (Some(index), count) if index >= count => Err(format!("its menu has only {count}")),
            (index, _) => Ok(found.swap_remove(index.unwrap_or(0)).0),
        }
    }

    /// Why none of these is meant, and which there are.
    fn absence(&self, world: &World, groups: &[Vec<Found>]) -> String {
        let widgets = world.query_filtered::<Entity, With<Kind>>().into_iter();
        let meant =
            |it: &Entity| described(world, *it, None).is_some_and(|it| self.fits(world, &it));
        let reachable = tree::reachable(world);
        let away = widgets
            .filter(meant)
            .find(|it| reachable.iter().all(|tree| tree.index_of(*it).is_none()));
        let cause = match away.map(|it| tree::is_shown(world, it)) {
            Some(true) => "it is covered by the backdrop of another menu, and ",
            Some(false) => "it is hidden, and ",
            None => "",
        };
        let title = |it: &Found| match it.role {
            Role::Button => quoted(&it.label),
            role if it.label.is_empty() => format!("a {role}"),
            role => format!("the {role} {}", quoted(&it.label)),
        };
        let titles: Vec<String> = groups.iter().flatten().map(title).collect();
        match titles.is_empty() {
            true => format!("{cause}no button is shown"),
            false => format!("{cause}there are only {}", titles.join(", ")),
        }
    }

    fn refuse(&self, verb: &str, cause: &str) -> Error {
        Error::new(ErrorKind::NoMatch, format!("cannot {verb} {self}: {cause}"))
    }
}

impl Role {
    /// What has this role, and this label or name.
    pub fn named(self, label: impl AsRef<str>) -> Locator {
        Locator { role: Some(self), ..label.into() }
    }
}

impl<S: AsRef<str>> From<S> for Locator {
    fn from(label: S) -> Self {
        Self { label: Some(label.as_ref().to_owned()), ..Self::default() }
    }
}

impl From<Role> for Locator {
    fn from(role: Role) -> Self {
        Self { role: Some(role), ..Self::default() }
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = self.role.map(|role| format!("the {role}"));
        let within = self.within.as_deref().map(|it| format!("within {}", quoted(it)));
        let parts = [
            role,
            self.label.as_deref().map(quoted),
            self.nth.map(|it| format!("number {it}")),
            within,
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// The widget, text or menu that is meant, among those that lie behind no backdrop.
///
/// # Errors
/// If there is none, with a list of what there is. Also if one menu has several.
pub fn find(world: &World, what: impl Into<Locator>) -> Result<Found, Error> {
    let what = what.into();
    what.pick(world, &tree::reachable(world), false).map_err(|cause| what.refuse("find", &cause))
}

/// The point of the screen at which the pointer clicks the control that is meant. That is its centre,
/// or the middle of what is seen of it.
///
/// # Errors
/// As for [`find`], and if the control is disabled or cannot be seen, with the cause.
pub fn locate(world: &World, what: impl Into<Locator>) -> Result<Vec2, Error> {
    let (what, trees) = (what.into(), tree::reachable(world));
    let verb = if what.role.is_some() { "click" } else { "click the button" };
    let point = what.pick(world, &trees, true).and_then(|found| match found.is_enabled {
        true => spot(world, &trees, found.entity),
        false => Err("it is disabled".into()),
    });
    point.map_err(|cause| what.refuse(verb, &cause))
}

/// As [`locate`], for anything in a menu that is seen.
///
/// # Errors
/// As for [`find`], and if it cannot be seen.
pub fn point_on(world: &World, what: impl Into<Locator>) -> Result<Vec2, Error> {
    let (what, trees) = (what.into(), tree::reachable(world));
    let point = what.pick(world, &trees, false).and_then(|found| spot(world, &trees, found.entity));
    point.map_err(|cause| what.refuse("point at", &cause))
}

fn spot(world: &World, trees: &[Tree], node: Entity) -> Result<Vec2, String> {
    if world.get(node).is_some_and(|it: &Placed| it.size == Vec2::ZERO) {
        return Err("it has no size yet, so run a tick first".into());
    }
    let cause = |unseen: Unseen| match unseen {
        Unseen::Clear => "it is wholly transparent",
        Unseen::Flat => "it is scaled to nothing",
        Unseen::OffFrame | Unseen::Cropped if Scroller::around(world, node).is_some() => {
            "it is scrolled out of sight"
        }
        Unseen::OffFrame => "it is off the screen",
        Unseen::Cropped => "it is cropped away",
        Unseen::Covered => "it is covered, behind another menu or button",
    };
    hit::spot(world, trees, node).map_err(|unseen| cause(unseen).into())
}
