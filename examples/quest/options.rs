//! The player's settings, which are saved apart from any tale.

use flipstage::impact::ImpactSettings;
use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(State, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Act {
    Walk,
    Use,
    Bag,
}

#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub music: f32,
    pub effects: f32,
    pub is_fullscreen: bool,
    pub shakes: bool,
    pub language: String,
    pub keys: Vec<(Act, Binding)>,
}

impl Default for Options {
    fn default() -> Self {
        let walk = [Binding::ARROWS, Binding::WASD, Binding::DPAD, Binding::LEFT_STICK]
            .map(|it| (Act::Walk, it));
        let buttons = [
            (Act::Use, Button::Space.into()),
            (Act::Use, PadButton::South.into()),
            (Act::Bag, Button::I.into()),
            (Act::Bag, PadButton::North.into()),
        ];
        let (keys, language) = ([walk, buttons].concat(), "en".into());
        Self { music: 0.6, effects: 0.8, is_fullscreen: false, shakes: true, language, keys }
    }
}

impl Options {
    pub fn bindings(&self, act: Act) -> impl Iterator<Item = Binding> {
        self.keys.iter().filter(move |(it, _)| *it == act).map(|(_, binding)| *binding)
    }
}

pub fn plugin(world: &mut World) {
    world.add_save(Save::<Options>::new("options"));
    world.insert_resource(
        Translations::new("en", asset!("words/en.ftl")).with("ja", asset!("words/ja.ftl")),
    );
    world.add_systems(Startup, apply);
    world
        .add_systems(PostUpdate, (follow_window, apply.run_if(|it: Res<Options>| it.is_changed())));
}

fn apply(world: &mut World) {
    let it = world.res::<Options>().clone();
    world.insert_resource(
        it.keys.iter().fold(Controls::new(), |all, (act, key)| all.bind(*act, *key)),
    );
    world.insert_resource(Volumes::default().music(it.music).effects(it.effects));
    world.res_mut::<ImpactSettings>().shake = it.shakes.into();
    world.res_mut::<Translations>().set_language(&it.language);
    let title = world.res::<Translations>().get("title");
    let window = world.res_mut::<Window>();
    (window.title, window.is_fullscreen) = (title, it.is_fullscreen);
}

system!(
    /// The player may also press Alt+Enter.
    fn follow_window(input: Res<Input>, mut options: ResMut<Options>) {
        for event in input.events() {
            if let InputEvent::Fullscreen(is_on) = event {
                options.is_fullscreen = *is_on;
            }
        }
    }
);
