//! What the panel shows, as plain data.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, Parent, Without, World};
use flipstage_core::host::{RESOURCES, fields, find_owner};
use flipstage_core::state::State;
use flipstage_ui::{label, shortened};

use super::Tools;
use super::acts::Act;
use super::panel::Panel;

/// Of the children of one node, or of the roots.
const MOST_SIBLINGS: usize = 2_000;

#[derive(Component, Clone, Default)]
#[component(crate = flipstage_core::ecs)]
pub(super) struct Model {
    pub heading: String,
    /// Rows of buttons.
    pub controls: Vec<Vec<Row>>,
    pub status: String,
    pub has_failed: bool,
    pub tree: Vec<Row>,
    pub fields: Vec<Row>,
}

#[derive(State, Clone)]
#[state(crate = flipstage_core::state)]
pub(super) struct Row {
    pub text: String,
    /// What stands at its right.
    pub value: String,
    pub is_lit: bool,
    pub act: Act,
}

impl Row {
    fn new(text: impl Into<String>, is_lit: bool, act: Act) -> Self {
        Self { text: text.into(), value: String::new(), is_lit, act }
    }
}

impl Tools<'_> {
    /// Gives what the maker has asked for in it.
    pub(super) fn refresh_panel(&mut self) -> Result<Vec<Act>, Error> {
        let (size, density) = super::screen::panel_size(self.seat.window);
        if self.panel.as_ref().is_none_or(|it| it.size != (size, density)) {
            self.panel = (size.min_element() > 0).then(|| Panel::new(size, density)).transpose()?;
        }
        let model = self.model();
        let Some(panel) = &mut self.panel else { return Ok(Vec::new()) };
        let acts = panel.show(model)?;
        self.is_stale |= !panel.queue.is_empty();
        Ok(acts)
    }

    fn model(&self) -> Model {
        let (driver, desk) = (&self.seat.runner.driver, &self.desk);
        let ((now, end), world) = (driver.span(), driver.world());
        let mark = |name: &str, end: usize| {
            let tick = desk.marks[end].map(|it| format!(" {it}")).unwrap_or_default();
            Row::new(format!("{name}{tick}"), false, Act::Mark(end))
        };
        let mut time = vec![
            Row::new(if driver.is_paused() { "Play" } else { "Pause" }, false, Act::Pause),
            Row::new("Back", false, Act::Seek(now.saturating_sub(1))),
        ];
        time.extend(
            [("On", Act::Seek(now + 1)), ("Take over", Act::TakeOver)]
                .into_iter()
                .filter(|_| now < end)
                .map(|(it, act)| Row::new(it, false, act)),
        );
        let mut stretch =
            vec![mark("Start", 0), mark("End", 1), Row::new("Loop", desk.loops, Act::Loop)];
        stretch.extend(desk.marks[0].map(|_| Row::new("From start", false, Act::FromMark)));
        let mut views = vec![
            Row::new("Colliders", driver.has_overlay(), Act::Colliders),
            Row::new("Profiler", self.seat.runner.times.picture().is_some(), Act::Profiler),
        ];
        views
            .extend(self.reports.as_ref().map(|_| Row::new("From the save", false, Act::FromSave)));
        let test = vec![
            Row::new("Check frame", false, Act::CheckFrame),
            Row::new("Check field", false, Act::CheckField),
            Row::new(format!("Write test ({})", desk.checks.len()), false, Act::WriteTest),
        ];
        let difference = driver.diary.difference.map(|it| format!(", different from {it}"));
        let owner = desk.chosen.as_deref().unwrap_or_default();
        let field = |(path, value): (String, _)| Row {
            value: shortened(&value, 200),
            ..Row::new(&path, desk.field.as_ref() == Some(&path), Act::Explain(path.clone()))
        };
        Model {
            heading: format!("Tick {now} of {end}{}", difference.unwrap_or_default()),
            controls: vec![time, stretch, views, test],
            status: shortened(
                self.fault
                    .as_ref()
                    .filter(|_| self.status.is_empty())
                    .map_or(&self.status, |it| &it.message),
                400,
            ),
            has_failed: self.fault.is_some() && self.status.is_empty(),
            tree: self.tree(world, owner),
            fields: fields(world, owner).into_iter().map(field).collect(),
        }
    }

    fn tree(&self, world: &World, owner: &str) -> Vec<Row> {
        let (mut rows, chosen) = (
            vec![Row::new("Resources", owner == RESOURCES, Act::Choose(None))],
            find_owner(world, owner),
        );
        let is_unfolded = |it: Entity| self.desk.unfolded.contains(&it.to_bits());
        let listed = |all: Vec<Entity>, depth: usize| {
            let is_listed = move |(index, it): &(usize, Entity)| {
                *index < MOST_SIBLINGS || Some(*it) == chosen || is_unfolded(*it)
            };
            all.into_iter().enumerate().filter(is_listed).map(move |(_, it)| (it, depth)).rev()
        };
        let mut roots = Vec::from_iter(world.query_filtered::<Entity, Without<Parent>>());
        roots.sort_by_key(|it| world.spawn_order(*it));
        let mut waiting = Vec::from_iter(listed(roots, 0));
        while let Some((entity, depth)) = waiting.pop() {
            let sign = match world.children(entity).next() {
                None => ' ',
                Some(_) if is_unfolded(entity) => '-',
                Some(_) => '+',
            };
            let name = label(world, entity)
                .filter(|it| !it.starts_with("part of "))
                .unwrap_or_else(|| kind(world, entity));
            let text = format!("{}{sign} {name}", "  ".repeat(depth.min(12)));
            let row = Row::new(text, Some(entity) == chosen, Act::Choose(Some(entity.to_bits())));
            rows.push(Row { value: entity.to_string(), ..row });
            if is_unfolded(entity) {
                waiting.extend(listed(world.children(entity).collect(), depth + 1));
            }
        }
        rows
    }
}

/// Of a node that has only the engine's components.
fn kind(world: &World, entity: Entity) -> String {
    const TELLING: [&str; 10] = [
        "Camera", "Menu", "TileMap", "Text", "Sprite", "Shape", "Emitter", "Light", "Collider",
        "Music",
    ];
    let names = Vec::from_iter(world.types_of(entity).map(|it| it.name()));
    TELLING.into_iter().find(|it| names.iter().any(|name| name == it)).unwrap_or("entity").into()
}
