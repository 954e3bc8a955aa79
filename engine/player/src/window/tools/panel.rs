//! The inspector's panel. It is a small game of its own, made of the engine's widgets.

use std::sync::Arc;

use flipstage_core::draw::{Align, Color, Density, Font, Frame, Screen};
use flipstage_core::ecs::{Component, Key, Name, Node, World};
use flipstage_core::host::Setup;
use flipstage_core::math::UVec2;
use flipstage_core::{Declare, Error, Stage};
use flipstage_ui::{
    Alignment, ButtonLook, Label, Layout, List, Menu, MenuButton, MenuStyle, Scroll, shortened,
};

use super::acts::Act;
use super::model::{Model, Row};
use crate::window::queue::InputQueue;

pub(super) const GROUND: Color = Color::hex(0x1d_1f27);
pub(super) const LIT: Color = Color::hex(0xff_d447);
const INK: Color = Color::hex(0xdd_dddd);
const VALUE: Color = Color::hex(0x88_ccff);
const FAULT: Color = Color::hex(0xff_b4a8);

const MARGIN: f32 = 8.0;
const TEXT_SIZE: f32 = 12.0;
/// Of the default font, at that size.
const LETTER_WIDTH: f32 = 7.3;
const ROW_HEIGHT: f32 = 18.0;

pub(super) struct Panel {
    stage: Stage,
    /// In units, with the pixels that each has.
    pub size: (UVec2, u32),
    pub queue: InputQueue,
    /// Whether the tree is to scroll to the chosen entity.
    pub reveals_chosen: bool,
}

#[derive(Component, Clone, Default)]
#[component(crate = flipstage_core::ecs)]
struct Asked(Vec<Act>);

impl Panel {
    pub fn new(size: UVec2, density: u32) -> Result<Self, Error> {
        let look = |fill: u32| ButtonLook::new(Color::hex(fill), INK);
        let style =
            MenuStyle::new().font(Font::default(), TEXT_SIZE).padding(6.0, 3.0).min_width(0.0);
        let style = style.gap(4.0).margin(MARGIN).corner_radius(2.0);
        let mut setup = Setup::new("inspector".into(), size, 60, 0)?;
        let world = setup.world_mut().add_plugin(flipstage_ui::plugin);
        world.insert_resource(
            style.normal(look(0x2c_303d)).focused(look(0x3d_4458)).pressed(look(0x4a_5470)),
        );
        world.insert_resource(Model::default()).insert_resource(Asked::default());
        world.add_hud(move |model: &Model| describe(model, size.x as f32 - 2.0 * MARGIN));
        let screen = world.res_mut::<Screen>();
        (screen.background, screen.density) = (GROUND, Density::Fixed(density));
        Ok(Self {
            stage: setup.start()?,
            size: (size, density),
            queue: InputQueue::default(),
            reveals_chosen: true,
        })
    }

    /// Runs one tick of it, and gives what was clicked.
    pub fn show(&mut self, model: Model) -> Result<Vec<Act>, Error> {
        let chosen = model.tree.iter().position(|row| row.is_lit);
        self.stage.world_mut().insert_resource(model);
        self.stage.tick(&self.queue.take_tick())?;
        let world = self.stage.world_mut();
        if std::mem::take(&mut self.reveals_chosen)
            && let Some((row, tree)) = chosen.zip(world.named("tree"))
        {
            world
                .get_mut::<Scroll>(tree)
                .into_iter()
                .for_each(|it| it.offset = row.saturating_sub(3) as f32 * ROW_HEIGHT);
            self.stage.tick(&[])?;
        }
        Ok(std::mem::take(&mut self.stage.world_mut().res_mut::<Asked>().0))
    }

    pub fn frame(&mut self) -> Result<&Frame, Error> {
        self.stage.frame()
    }

    #[cfg(test)]
    pub fn world(&self) -> &World {
        self.stage.world()
    }
}

fn describe(model: &Model, width: f32) -> Node {
    let controls = model.controls.iter().map(|row| {
        let buttons = row
            .iter()
            .map(|it| button(it).splice([text(&it.text, if it.is_lit { LIT } else { INK })]));
        Node::new().with(Menu::row().justify(Alignment::Start)).splice(buttons)
    });
    let status = text(&model.status, if model.has_failed { FAULT } else { INK });
    let parts = [text(&model.heading, Color::WHITE)].into_iter().chain(controls).chain([
        list("tree", &model.tree, width),
        list("fields", &model.fields, width),
        status.with(Layout::new().width(width).min_height(4.0 * TEXT_SIZE)),
    ]);
    let column = Menu::column()
        .align(Alignment::Stretch)
        .justify(Alignment::Start)
        .padding(0.0)
        .without_focus();
    Node::new().with(column).with(Layout::new().full_width().full_height()).splice(parts)
}

fn list(name: &str, rows: &[Row], width: f32) -> Node {
    let (rows, letters) = (Arc::<[Row]>::from(rows), ((width - 30.0) / LETTER_WIDTH) as usize);
    let list = List::new(rows.len(), ROW_HEIGHT, move |index| {
        let row = &rows[index];
        let name = shortened(
            &row.text,
            (letters * 2 / 3).max(letters.saturating_sub(row.value.len() + 4)),
        );
        let room = letters.saturating_sub(name.chars().count() + 1);
        let value = if row.value.chars().count() > room {
            shortened(&row.value, room.saturating_sub(3))
        } else {
            row.value.clone()
        };
        let name = text(&name.replace(' ', "\u{a0}"), if row.is_lit { LIT } else { INK })
            .with(Layout::new().grow());
        button(row)
            .with(Menu::row().padding(1.0))
            .splice([name, text(&value.replace(' ', "\u{a0}"), VALUE)])
    });
    Node::new()
        .with(Key(name))
        .with(Name::new(name))
        .with(list)
        .with(Layout::new().width(width).height(ROW_HEIGHT).grow())
}

fn button(row: &Row) -> Node {
    let act = row.act.clone();
    let button = MenuButton::new(row.text.trim_start_matches([' ', '+', '-']));
    let button =
        button.on_click(move |world: &mut World| world.res_mut::<Asked>().0.push(act.clone()));
    Node::new().with(button).with(Menu::row().padding(4.0))
}

fn text(words: &str, color: Color) -> Node {
    Node::new().with(Label::new(words).color(color).align(Align::Left))
}
