//! Find five gems on a foggy island, against the clock.
//!
//! The island is an isometric Tiled map, and all the art is SVG. The fog is an image that the
//! keeper's lantern erases. The sea, the gems and the lettering have shaders.

#[cfg(test)]
mod tests;

use flipstage::prelude::*;

const NIGHT: Color = Color::hex(0x171c38);
const GOLD: Color = Color::hex(0xffc53d);
const GEMS: usize = 5;
/// The width and height of the sea and the fog.
const VIEW: Vec2 = vec2(760.0, 400.0);
/// Things look flatter from above at a slant, and so does walking.
const SLANT: Vec2 = vec2(1.0, 0.6);

#[derive(State, Clone, PartialEq)]
enum Control {
    Walk,
    Again,
}

#[derive(Component, Clone, Default, PartialEq)]
struct Round {
    found: usize,
    ticks: u32,
    best: Option<u32>,
}

#[derive(Component, Clone)]
struct Isle;

#[derive(Component, Clone)]
struct Keeper;

#[derive(Component, Clone)]
struct Fog;

#[derive(Component, Clone)]
struct Gem;

/// How much of a gem that was found has dissolved.
#[derive(Component, Clone)]
struct Fading(f32);

pub fn game() -> Game {
    let ways = [Binding::ARROWS, Binding::WASD, Binding::DPAD, Binding::LEFT_STICK];
    let controls =
        Controls::new().bind(Control::Again, Button::Enter).bind(Control::Again, PadButton::South);
    Game::new("isle", 480, 270)
        .resource(ways.into_iter().fold(controls, |all, way| all.bind(Control::Walk, way)))
        .resource(Round::default())
        .spawn(isle())
        .spawn(TouchControls::new().stick(Control::Walk).button(Control::Again, "Again"))
        .systems((walk, lift_fog, find_gems, fade, keep_time))
        .hud(hud)
        .demo(include_str!("demo.replay"))
}

fn isle() -> Node {
    let map = asset!("isle.tmx");
    let middle = map.bounds().center();
    let things = map.scene(|object| {
        // What is lower on the screen is nearer.
        let place = Transform::at(object.position()).z(depth(object.position()));
        Ok(match object.class() {
            "keeper" => {
                scene![place, Name::new("keeper"), Keeper, standing(asset!("art/keeper.svg"))]
            }
            "gem" => scene![
                place,
                Gem,
                standing(asset!("art/gem.svg")),
                Shader::outline(Color::WHITE, 1.0)
            ],
            _ => scene![place, standing(asset!("art/palm.svg"))],
        })
    });
    let fog = Image::new(VIEW.x as u32, VIEW.y as u32, NIGHT);
    let view = Bounds::new(middle - VIEW / 2.0, middle + VIEW / 2.0);
    scene![
        Isle,
        [Transform::at(middle).z(-1.0), Sprite::new(&sea()), Shader::ripple(3.0, 26.0, 0.4)],
        ..[things],
        [Transform::at(middle).z(1e4), Fog, Sprite::new(&fog)],
        [Camera::default().snapped(), Follow::new("keeper").lag(0.3).within(view)],
    ]
}

fn standing(image: &Image) -> Sprite {
    Sprite::new(image).anchor(0.5, 0.1)
}

fn depth(position: Vec2) -> f32 {
    1000.0 - position.y
}

fn sea() -> Image {
    let (mut sea, mut rng) =
        (Image::new(VIEW.x as u32, VIEW.y as u32, Color::hex(0x2a7fb0)), Rng::new(1));
    let wave = Path::new((-7.0, 0.0)).quad_to((0.0, 4.0), (7.0, 0.0));
    for _ in 0..400 {
        let at = vec2(rng.range(0.0..VIEW.x), rng.range(0.0..VIEW.y));
        let mut canvas = sea.canvas().at(at).cap(Cap::Round).opacity(rng.range(0.15..0.6));
        canvas.stroke(&wave, Color::hex(0xbdeff0), 1.5).expect("a wave can be drawn");
    }
    sea
}

system!(
    #[each(With<Keeper>)]
    fn walk(
        place: &mut Transform,
        sprite: &mut Sprite,
        maps: Query<&TileMap>,
        controls: Res<Controls<Control>>,
    ) {
        let step = controls.vector(Control::Walk) * SLANT * 1.5;
        let is_land = |point: &Vec2| maps.iter().any(|map| map.get(map.cell_at(*point)).is_some());
        // At the shore, the keeper veers along it.
        let ways = [0.0, 0.6, -0.6, 1.2, -1.2]
            .map(|turn| place.position + Vec2::from_angle(turn).rotate(step));
        if let Some(position) = ways.into_iter().find(is_land) {
            *place = Transform::at(position).z(depth(position));
        }
        if step.x != 0.0 {
            sprite.flip_x = step.x < 0.0;
        }
    }

    fn lift_fog(
        mut fog: Query<(&mut Sprite, &Transform), With<Fog>>,
        keepers: Query<&Transform, With<Keeper>>,
        controls: Res<Controls<Control>>,
        round: Res<Round>,
    ) -> SystemResult {
        // Erasing on and on in one place would wear the soft edge away.
        if round.ticks > 20 && controls.vector(Control::Walk) == Vec2::ZERO {
            return Ok(());
        }
        let ((fog, middle), keeper) = (fog.single_mut()?, keepers.single()?);
        let light =
            Gradient::radial(Vec2::ZERO, 105.0, [Color::WHITE.with_alpha(40), Color::TRANSPARENT]);
        let lantern = fog
            .canvas()
            .at(keeper.position - middle.position)
            .transform(math::Affine2::from_scale(SLANT));
        Ok(lantern
            .composite(Composite::Erase)
            .fill(Geometry::circle(105.0), light.positions([0.3, 1.0]))?)
    }

    #[each(With<Gem>)]
    fn find_gems(
        gem: Entity,
        place: &Transform,
        keepers: Query<&Transform, With<Keeper>>,
        mut round: ResMut<Round>,
        mut commands: Commands,
    ) {
        if keepers.iter().any(|keeper| keeper.position.distance(place.position) < 14.0) {
            round.found += 1;
            commands.remove::<Gem>(gem);
            commands.insert(gem, (Fading(0.0), Action::move_by(0.0, 30.0, 0.7).ease(Ease::Out)));
        }
    }

    #[each]
    fn fade(gem: Entity, fading: &mut Fading, shader: &mut Shader, mut commands: Commands) {
        fading.0 += 0.025;
        *shader = Shader::outline(GOLD, 1.5).then(Shader::dissolve(fading.0));
        if fading.0 >= 1.0 {
            commands.despawn(gem);
        }
    }

    fn keep_time(
        isles: Query<Entity, With<Isle>>,
        mut round: ResMut<Round>,
        controls: Res<Controls<Control>>,
        mut commands: Commands,
    ) {
        if round.found < GEMS {
            round.ticks += 1;
            return;
        }
        let best = round.best.into_iter().chain([round.ticks]).min();
        round.best = best;
        if controls.just_pressed(Control::Again) {
            *round = Round { best, ..Round::default() };
            isles.iter().for_each(|isle| commands.despawn(isle));
            commands.spawn(isle());
        }
    }
);

fn hud(round: &Round) -> Node {
    let seconds = |ticks: u32| format!("{:.1} s", ticks as f32 / 60.0);
    let label = |words: String, size, color| {
        scene![
            Text::new(words).font(Font::pixel()).size(size).color(color),
            Shader::outline(NIGHT, 1.5)
        ]
    };
    scene![
        for index in 0..GEMS {
            [
                Transform::xy(-222.0 + 20.0 * index as f32, 119.0),
                Sprite::new(asset!("art/gem.svg")),
                Alpha(if index < round.found { 1.0 } else { 0.25 }),
            ]
        },
        [Transform::xy(195.0, 119.0), label(seconds(round.ticks), 16.0, Color::WHITE)],
        if let Some(best) = round.best.filter(|_| round.found == GEMS) {
            [Transform::xy(0.0, 70.0), label("ALL FIVE!".into(), 32.0, GOLD)];
            [
                Transform::xy(0.0, 42.0),
                label(format!("Best {}. Enter plays again", seconds(best)), 8.0, Color::WHITE),
            ];
        } else if round.ticks < 180 {
            [
                Transform::xy(0.0, -110.0),
                label("Find the gems, with the arrow keys".into(), 8.0, Color::WHITE),
            ]
        },
    ]
}
