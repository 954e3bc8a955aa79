//! Going from one scene to the next. The old scene becomes a picture, which actions take away.

use flipstage_core::Error;
use flipstage_core::draw::{Alpha, Color, Hud, Image, Screen, Shape, Shift, Sprite, screenshot};
use flipstage_core::ecs::{
    Commands, Component, Entity, Insert, Node, On, PostUpdate, With, World, scene,
};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::validate::{blame, not_negative};

use crate::action::{Action, Actions, Ease, has_work_left};

/// Spawn this just before changing the scene. It takes a picture of the frame at that moment, shows
/// it above everything, and takes it away over its time. Then it despawns itself, once any actions
/// of its node have ended.
///
/// On a node that has a [`Transform`] it removes only itself, and leaves the node as it is.
///
/// The new scene runs meanwhile. A second transition starts from the frame as the first left it.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("dusk", 8, 8).background(Color::WHITE).start(0)?;
/// stage.world_mut().spawn(Transition::fade(1.0));
/// stage.world_mut().res_mut::<Screen>().background = Color::BLACK;
/// (0..30).try_for_each(|_| stage.tick(&[]))?;
/// assert_eq!(stage.frame()?.pixel(0, 0), Color::GRAY);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    style: Style,
    seconds: f32,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Style {
    Fade,
    FadeThrough(Color),
    Push(Slide),
    Reveal(Slide),
}

impl Transition {
    /// The old scene fades into the new.
    pub const fn fade(seconds: f32) -> Self {
        Self { style: Style::Fade, seconds }
    }

    /// The old scene fades to a colour, and that into the new scene.
    pub const fn fade_through(color: Color, seconds: f32) -> Self {
        Self { style: Style::FadeThrough(color), seconds }
    }

    /// The new scene slides in and pushes the old one out, slowly at both ends.
    pub const fn push(slide: Slide, seconds: f32) -> Self {
        Self { style: Style::Push(slide), seconds }
    }

    /// The old scene slides off the new one, slowly at both ends.
    pub const fn reveal(slide: Slide, seconds: f32) -> Self {
        Self { style: Style::Reveal(slide), seconds }
    }

    fn describe(self, picture: Sprite, size: Vec2) -> Node {
        let Self { style, seconds } = self;
        let glide = |to: Vec2| Action::move_to(to.x, to.y, seconds).ease(Ease::SineInOut);
        match style {
            Style::Fade => scene![picture, Action::fade_out(seconds)],
            Style::FadeThrough(color) => {
                let (there, back) =
                    (Action::fade_in(seconds / 2.0), Action::fade_out(seconds / 2.0));
                scene![
                    [picture, Action::wait(seconds / 2.0).then(Action::hide())],
                    [Shape::rect(size.x, size.y).fill(color), Alpha(0.0), there.then(back)],
                ]
            }
            Style::Reveal(slide) => scene![picture, glide(slide.across(size))],
            // The whole frame is shifted, with the picture beside it.
            Style::Push(slide) => scene![
                [Shift, Transform::at(-slide.across(size)), glide(Vec2::ZERO)],
                [picture, Transform::at(slide.across(size))],
            ],
        }
    }
}

/// The way that a scene goes in a [`Transition`].
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slide {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Upwards.
    Up,
    /// Downwards.
    Down,
}

impl Slide {
    fn across(self, size: Vec2) -> Vec2 {
        size * match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::Y,
            Self::Down => Vec2::NEG_Y,
        }
    }
}

/// Marks the root of the old scene's picture, which despawns itself at the end.
#[derive(Component, Clone, Copy)]
struct Cover;

/// On a node whose transition has begun.
#[derive(Component, Clone, Copy)]
struct Begun {
    cover: Entity,
    /// Whether the node is there only for the transition, and so ends with it.
    is_bare: bool,
}

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(PostUpdate, end_transitions);
    world.observe(|on: On<'_, Insert<Transition>>, mut commands: Commands<'_>| {
        let entity = on.entity();
        commands.queue_after_reading(screenshot, move |world, picture| {
            if let Err(cause) = picture.and_then(|picture| begin(world, entity, &picture))
                && world.is_alive(entity)
            {
                let error = cause.within("the transition cannot begin");
                world.fail(blame(world.names(), entity, error));
            }
        });
    });
}

fn begin(world: &mut World, entity: Entity, picture: &Image) -> Result<(), Error> {
    let Some(&transition) = world.get::<Transition>(entity) else { return Ok(()) };
    let seconds = transition.seconds;
    not_negative("its duration", seconds)?;
    let earlier: Vec<Entity> = world.query_filtered::<Entity, With<Cover>>().iter().collect();
    earlier.into_iter().for_each(|cover| _ = world.despawn(cover));
    let size = world.res::<Screen>().size();
    let cover = scene![
        transition.describe(Sprite::new(picture).size(size.x, size.y), size),
        Cover,
        Actions::from(Action::wait(seconds).then(Action::despawn())),
    ];
    let on_top = (Hud, Transform::IDENTITY.z(f32::MAX));
    let is_bare =
        world.get::<Begun>(entity).map_or(!world.has::<Transform>(entity), |begun| begun.is_bare);
    let cover = if is_bare {
        world.insert(entity, on_top)?;
        world.spawn_child(entity, cover)?
    } else {
        world.spawn(scene![cover, on_top])
    };
    world.insert(entity, Begun { cover, is_bare })?;
    end_transitions(world);
    Ok(())
}

/// If the screen has changed its size, a fade is stretched over it and a slide ends.
fn follow_screen(world: &mut World, node: Entity) -> Option<()> {
    let (cover, size) = (world.get::<Begun>(node)?.cover, world.res::<Screen>().size());
    let parts = Vec::from_iter(world.children(cover).chain([cover]));
    let picture = *parts
        .iter()
        .find(|it| world.get::<Sprite>(**it).is_some_and(|it| it.size != Some(size)))?;
    if matches!(world.get::<Transition>(node)?.style, Style::Push(_) | Style::Reveal(_)) {
        return world.despawn(cover).ok();
    }
    world.get_mut::<Sprite>(picture)?.size = Some(size);
    let veil = parts.into_iter().find(|it| world.has::<Shape>(*it))?;
    world.get_mut::<Shape>(veil)?.geometry = Shape::rect(size.x, size.y).geometry;
    Some(())
}

/// Clears up after each transition whose picture has gone.
fn end_transitions(world: &mut World) {
    let nodes: Vec<Entity> = world.query_filtered::<Entity, With<Begun>>().iter().collect();
    for &node in &nodes {
        follow_screen(world, node);
        _ = match world.get::<Begun>(node).filter(|begun| !world.is_alive(begun.cover)) {
            None => continue,
            Some(Begun { is_bare: false, .. }) => world.remove::<(Transition, Begun)>(node),
            Some(_) if has_work_left(world, node) => world.remove::<Transition>(node),
            Some(_) => world.despawn(node),
        };
    }
}
