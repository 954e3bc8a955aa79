//! The rules, as wires from whether Space is held to all that there is to see.

use flipstage::prelude::*;

use super::motion::{SPEED, position};

/// From the centre of the screen to its corner.
pub const SCREEN: Vec2 = vec2(400.0, 300.0);
/// From the centre of the helicopter to the corner of the box that must touch nothing.
pub const HULL: Vec2 = vec2(26.0, 15.0);
/// A second's flight, so that each stretch of the cave joins the last.
pub const STRETCH: f32 = SPEED;
pub const PUFF_LIFE: f32 = 0.5;
/// How long a wreck ignores Space, so that a last stab at it does not wipe the score away.
pub const RESTART_DELAY: f32 = 0.5;

/// One moment of the game.
#[derive(Component, Clone, Default)]
pub struct Flight {
    /// How far the camera has moved. It is the score.
    pub distance: f32,
    /// The longest distance so far.
    pub best: f32,
    pub position: Vec2,
    pub tilt: f32,
    pub cave: Vec<Stretch>,
    pub smoke: Vec<Puff>,
    /// The seconds since the crash.
    pub wrecked: Option<f32>,
}

/// A block on the ceiling and one on the floor, with the depth of each.
#[derive(State, Clone, Copy)]
pub struct Stretch {
    pub left: f32,
    pub ceiling: f32,
    pub floor: f32,
}

#[derive(State, Clone, Copy)]
pub struct Puff {
    pub origin: Vec2,
    pub age: f32,
}

impl Flight {
    pub fn has_crashed(&self) -> bool {
        let (low, high) = (self.position - HULL, self.position + HULL);
        let is_within = |ceiling, floor| high.y < SCREEN.y - ceiling && low.y > floor - SCREEN.y;
        let is_near =
            |stretch: &&Stretch| high.x >= stretch.left && low.x <= stretch.left + STRETCH;
        let mut near = self.cave.iter().filter(is_near);
        !is_within(0.0, 0.0) || near.any(|stretch| !is_within(stretch.ceiling, stretch.floor))
    }
}

/// Flies until a crash, shows the wreck until Space is pressed, and starts over.
pub fn flights() -> Wire<bool, Flight> {
    let rounds = flight().unless(Flight::has_crashed).then_with(game_over).forever();
    rounds.scan(0.0, |best: &mut f32, flight| {
        *best = best.max(flight.distance);
        Flight { best: *best, ..flight }
    })
}

/// A page opens before its visitor is looking, so there the first moment stays until they press. That
/// a game is in a page comes as input, so the first step has not heard of it.
pub fn when_ready(flights: Wire<bool, Flight>) -> Wire<bool, Flight> {
    let again = flights.clone();
    let in_page = Wire::resource(Window::is_in_page).became(|is_in_page| *is_in_page);
    let is_early = in_page.zip(Wire::time()).map(|(event, time)| event.filter(|_| time < 0.1));
    flights.until(is_early).then_with(move |first| {
        Wire::constant(first).until(Wire::identity().became(|&held| held)).then(again.clone())
    })
}

fn flight() -> Wire<bool, Flight> {
    wire!(|held| {
        let distance = (Wire::time() * SPEED).feed(&());
        let position = position().feed(held);
        let tilt = tilt().feed(held);
        let cave = cave().feed(&distance);
        let smoke = smoke().feed(&position);
        Flight { distance, position, tilt, cave, smoke, ..Flight::default() }
    })
}

fn game_over(last: Flight) -> Wire<bool, Flight> {
    let restart = Wire::identity().became(|&held| held).after(RESTART_DELAY).or(Wire::never());
    let wreck = wire!(|_| {
        let flight = Wire::constant(last).feed(&());
        let since = Wire::time().feed(&());
        let smoke = smoke().feed(&flight.position);
        Flight { smoke, wrecked: Some(since), ..flight }
    });
    wreck.until(restart)
}

/// Leans towards nose up while climbing, and nose down while falling.
fn tilt() -> Wire<bool, f32> {
    Wire::identity().scan(0.0, |tilt: &mut f32, held| {
        let goal = if held { 0.12 } else { -0.2 };
        *tilt += (goal - *tilt) * 0.15;
        *tilt
    })
}

/// From the distance to the stretches in sight. Each appears just off the screen's right edge.
fn cave() -> Wire<f32, Vec<Stretch>> {
    let depth = || Wire::noise(1.0, 40..=200).hold().map(|depth: u8| f32::from(depth));
    let ahead = wire!(|distance| {
        Stretch { left: distance + SCREEN.x, ceiling: depth().feed(&()), floor: depth().feed(&()) }
    });
    ahead.periodic(1.0).spawn(|stretch| {
        let is_in_sight = move |distance: &f32| stretch.left + STRETCH > distance - SCREEN.x;
        Wire::constant(stretch).only_while(Wire::new(is_in_sight))
    })
}

/// From the helicopter's position to its trail.
fn smoke() -> Wire<Vec2, Vec<Puff>> {
    let puff = |origin| Wire::time().lasting(PUFF_LIFE).map(move |age| Puff { origin, age });
    Wire::identity().periodic(0.09).spawn(puff)
}
