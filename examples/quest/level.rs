//! The places: building one from its LDtk level, its light and its fog, and going to the next.

use std::sync::LazyLock;

use flipstage::draw::{CameraLayers, Viewport};
use flipstage::prelude::*;
use flipstage::tiles::{CellSet, Fog};
use serde::{Deserialize, Serialize};

use super::Phase;
use super::fight::{Actor, actor, foe};
use super::hero::Errand;
use super::items::Item;
use super::screens::{Page, Ui};
use super::story::{Chapter, Story, say};

/// What the minimap sees.
pub const MAP: Layers = Layers::one(1);
pub const GUARDS_STEP: Vec2 = vec2(-16.0, -16.0);
/// The value of the layer "Walls" that stops feet, but not eyes.
const LOW: u32 = 2;

#[derive(State, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    #[default]
    Village,
    Crypt,
    Depths,
    Lair,
}

impl Place {
    fn named(name: String) -> Option<Self> {
        [Self::Village, Self::Crypt, Self::Depths, Self::Lair]
            .into_iter()
            .find(|it| it.map().name() == name)
    }

    pub fn id(self) -> String {
        self.map().name().to_lowercase()
    }

    pub fn map(self) -> &'static TiledMap {
        static MAPS: LazyLock<Vec<TiledMap>> = LazyLock::new(|| {
            asset!("art/world.ldtk")
                .clone()
                .solid(["Walls"])
                .expect("it has that layer")
                .levels()
                .collect()
        });
        &MAPS[self as usize]
    }

    pub fn walls(self) -> &'static TileMap {
        self.map().layer("Walls").expect("each level has that layer")
    }
}

/// For each place, the cells that were seen, and those whose chest, door, pot or foe is done with.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    pub seen: [CellSet; 4],
    pub done: [CellSet; 4],
    pub ticks: u64,
}

/// What stands in its cell.
#[derive(Component, Clone, Default)]
#[require(Collider = Collider::rect(14.0, 14.0))]
pub struct Blocks;

/// What the hero can use.
#[derive(Component, Clone)]
#[require(Blocks, Pointable)]
pub enum Thing {
    Person(String),
    Sign(String),
    Chest(Option<Item>, u32),
    Door,
    Shrine,
    Lantern,
    Pot,
}

#[derive(Component, Clone)]
pub struct Stairs(pub Place);

#[derive(Component, Clone)]
struct Flame;

pub fn cell_of(point: Vec2) -> IVec2 {
    (point / 16.0).floor().as_ivec2()
}

/// A looping clip that stands on its cell.
pub fn standing(sheet: &SpriteSheet, clip: &str) -> Node {
    let sprite = sheet.sprite_named(clip);
    let feet = 8.0 / sprite.drawn_size().y;
    scene![sprite.anchor(0.5, feet), Animation::new(sheet, clip)]
}

pub fn thing(clip: &str) -> Node {
    standing(asset!("art/things.aseprite"), clip)
}

pub fn glow(radius: f32, color: u32) -> Node {
    scene![Transform::xy(0.0, 6.0), Light::new(radius).color(Color::hex(color)).shadowless()]
}

pub fn marker(color: Color) -> Node {
    scene![CameraLayers(MAP), Transform::IDENTITY.z(1.0), Shape::rect(24.0, 24.0).fill(color)]
}

pub fn open_chest() -> Node {
    scene![thing("chest_open"), Blocks]
}

pub fn lit_lantern() -> Node {
    scene![standing(asset!("art/props.aseprite"), "lantern_lit"), Blocks, [glow(260.0, 0xffc060)]]
}

fn furnish(object: &MapObject, story: &Story, is_done: bool) -> Result<Node, flipstage::Error> {
    let text = |field: &str| object.get_or(field, String::new());
    let kind = text("kind")?;
    Ok(match object.class() {
        "Chest" if is_done => open_chest(),
        // A tale that is saved during its last words ends again.
        _ if is_done && kind != "lantern_dark" => Node::new(),
        "Start" | "Arrival" if Place::named(text("from")?) == story.from => {
            scene![actor(&Actor::Hero), Errand::None]
        }
        "Foe" if kind == "king" && story.chapter == Chapter::Lantern => Node::new(),
        "Foe" => foe(&kind, cell_of(object.position())),
        "Person" => {
            let who = text("who")?;
            let has_stepped = who == "guard" && story.chapter >= Chapter::Ember;
            let place = Transform::at(object.position() + GUARDS_STEP * f32::from(has_stepped));
            let look = standing(asset!("art/people.aseprite"), &who);
            scene![look, place, Name::new(&who), Thing::Person(who), [marker(Color::CYAN)]]
        }
        "Chest" => {
            let id = text("item")?;
            scene![
                thing("chest"),
                Thing::Chest(Item::ALL.into_iter().find(|it| it.id() == id), object.get("coins")?)
            ]
        }
        "Sign" => scene![thing("sign"), Thing::Sign(text("text")?)],
        "Door" => scene![thing("door"), Thing::Door, Collider::rect(16.0, 16.0)],
        "Pot" => scene![thing("pot"), Thing::Pot],
        "Shrine" => scene![thing("shrine"), Thing::Shrine, [glow(56.0, 0x4080ff)]],
        "Torch" => {
            let crackle = SoundLoop::new(asset!("art/fire.ogg")).volume(0.3).range(70.0);
            scene![thing("torch"), crackle, [glow(76.0, 0xff9838), Flame]]
        }
        "Stairs" => scene![
            thing(if object.get::<i32>("down")? == 1 { "stairs_down" } else { "stairs_up" }),
            Transform::at(object.position()).z(-0.5),
            Stairs(Place::named(text("to")?).unwrap_or_default()),
            [marker(Color::YELLOW)],
        ],
        "Prop" => {
            let look = standing(asset!("art/props.aseprite"), &kind);
            scene![
                look,
                Blocks,
                if kind == "lantern_dark" {
                    Thing::Lantern
                }
            ]
        }
        _ => Node::new(),
    })
}

fn build(world: &mut World) -> Result<(), flipstage::Error> {
    let (story, memory) = (world.res::<Story>(), world.res::<Memory>());
    let (place, map) = (story.place, story.place.map());
    let layer = |name: &str| {
        scene![if let Some(tiles) = map.layer(name) {
            tiles.clone()
        }]
    };
    let things = map.objects().map(|object| {
        let node = furnish(
            &object,
            story,
            memory.done[place as usize].contains(cell_of(object.position())),
        )?;
        Ok(scene![Transform::at(object.position()), node])
    });
    let (tune, ambient) = match place {
        Place::Village => (asset!("art/village.ogg"), 0xc4acd4),
        Place::Crypt | Place::Depths => (asset!("art/crypt.ogg"), 0x585078),
        Place::Lair => (asset!("art/boss.ogg"), 0x786080),
    };
    let both = CameraLayers(Layers::ALL);
    let fog =
        Fog::new(16, 16).soft().colors(Color::hex(0x120a18), Color::hex(0x120a18).with_alpha(140));
    let level = scene![
        Name::new("level"),
        During(Phase::Playing),
        Ambient(Color::hex(ambient)),
        [layer("Walls")],
        [layer("Ground"), Pointable, both],
        [layer("Details")],
        [
            Name::new("things"),
            SortByY,
            Transform::IDENTITY.z(1.0),
            ..things.collect::<Result<Vec<_>, flipstage::Error>>()?
        ],
        [layer("Over"), Transform::IDENTITY.z(3.0)],
        if place != Place::Village {
            [fog, Transform::IDENTITY.z(4.0), both]
        },
        [Camera::default().snapped(), Follow::new("hero").within(map.bounds())],
        [
            Name::new("map"),
            Camera::zoom(0.125).sees(MAP),
            Viewport::on_monitor().unlit(),
            Follow::new("hero").within(map.bounds())
        ],
    ];
    world.spawn(level);
    world.spawn((Music::new(tune).fade(1.0), During(Phase::Playing)));
    Ok(())
}

pub fn travel(world: &mut World, to: Place, from: Option<Place>) {
    world.spawn(Transition::fade_through(Color::BLACK, 0.6));
    let story = world.res_mut::<Story>();
    (story.place, story.from) = (to, from);
    if to == Place::Lair && story.chapter < Chapter::Lantern {
        say(world, "king-hello");
    }
    world.res_mut::<Mode<Phase>>().set(Phase::Playing);
}

/// Whether the world goes on, with nothing open over it.
pub fn is_running(phase: Res<Mode<Phase>>, ui: Res<Ui>) -> bool {
    *phase.get() == Phase::Playing && ui.page == Page::None
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Memory::default());
    world.add_systems(OnEnter(Phase::Playing), build);
    world.add_systems(Update, (|mut memory: ResMut<Memory>| memory.ticks += 1).run_if(is_running));
    world.add_systems(PostUpdate, (freeze, look, flicker));
}

system!(
    fn freeze(names: Names, ui: Res<Ui>, paused: Query<&Paused>, mut commands: Commands) {
        for level in names.find_all("level") {
            match (ui.page == Page::None, paused.get(level)) {
                (false, None) => commands.insert(level, Paused),
                (true, Some(_)) => commands.remove::<Paused>(level),
                _ => {}
            }
        }
    }

    #[each]
    fn look(
        fog: &mut Fog,
        hero: Query<&Transform, With<Errand>>,
        things: Query<(&Thing, &Transform)>,
        story: Res<Story>,
        mut memory: ResMut<Memory>,
    ) -> SystemResult {
        let (walls, seen) = (story.place.walls(), &mut memory.seen[story.place as usize]);
        let doors = things
            .iter()
            .filter(|(it, _)| matches!(it, Thing::Door))
            .map(|(_, it)| cell_of(it.position))
            .collect();
        let mut visible = walls
            .vision()
            .see_through(LOW)
            .blocked_by(&doors)
            .field_of_view(cell_of(hero.single()?.position), 11);
        // A wall's face is two cells high.
        let tops: Vec<_> =
            visible.iter().filter(|it| walls.get(*it).is_some()).map(|it| it + IVec2::Y).collect();
        visible.extend(tops);
        seen.extend(visible.iter());
        (fog.visible, fog.seen) = (visible, seen.clone());
        Ok(())
    }

    #[each(With<Flame>)]
    fn flicker(light: &mut Light, place: &WorldTransform, memory: Res<Memory>) {
        light.intensity =
            1.0 + 0.25 * Noise::new(1).at(place.position().x + memory.ticks as f32 / 9.0);
    }
);
