//! What characters do to dynamic bodies in a step.
//!
//! To rapier a character is a wall that goes along with its ground. It is put in its new place after the
//! step, and so can squeeze nothing. Its weight and its pushing are forces with a limit instead.

use flipstage_core::ecs::Entity;
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use rapier2d::prelude::{ActiveHooks, Vector};

use crate::Contact;
use crate::solver::Simulation;
use crate::solver::bodies::Carry;
use crate::units::{PIXELS_PER_METRE, to_metres};

/// A character's push on a body, in the next step.
#[derive(State, Clone, Copy)]
pub(super) struct Press {
    pub contact: Contact,
    /// Of length 1.
    pub way: Vec2,
    pub force: f32,
    /// The speed beyond which it does not drive the body. Weight has none.
    pub speed: Option<f32>,
    pub wakes: bool,
}

impl Simulation {
    /// Readies the characters for a step of this many seconds, and returns how they move in it.
    pub(in crate::solver) fn brace_characters(&mut self, seconds: f32) -> Vec<(Entity, Carry)> {
        let (mut carries, mut presses, mut handles) = (Vec::new(), Vec::new(), Vec::new());
        for (entity, record) in self.characters.iter() {
            let body = &self.bodies[entity];
            if record.footing.is_some() && record.drift != Vec2::ZERO && body.pace > 0.0 {
                carries.push((entity, Carry::by(&body.place, record.drift * seconds)));
            }
            presses.extend(record.presses.iter().map(|&press| Press {
                force: press.force * (body.pace * body.pace),
                speed: press.speed.map(|speed| speed * body.pace),
                ..press
            }));
            handles.extend(self.solids_of(entity).map(|(_, solid)| solid.handle));
        }
        for handle in handles {
            let hooks = self.rapier.colliders[handle].active_hooks();
            if !hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS) {
                self.rapier.colliders[handle]
                    .set_active_hooks(hooks | ActiveHooks::MODIFY_SOLVER_CONTACTS);
            }
        }
        if seconds > 0.0 {
            presses.into_iter().for_each(|press| self.press(press, seconds));
        }
        carries
    }

    fn press(&mut self, press: Press, seconds: f32) {
        let Contact { other_body: entity, point, .. } = press.contact;
        let Some(record) = self.bodies.get(entity).filter(|record| record.yields()) else { return };
        if !press.wakes && self.rapier.bodies[record.handle].is_sleeping() {
            return;
        }
        let rigid = &mut self.rapier.bodies[record.handle];
        let (point, way) = (to_metres(point), Vector::new(press.way.x, press.way.y));
        let force = press.force / PIXELS_PER_METRE;
        let Some(speed) = press.speed else {
            rigid.add_force_at_point(way * force, point, press.wakes);
            return self.chores.loaded.push(entity);
        };
        let (mass, arm) = (rigid.mass_properties(), (point - rigid.center_of_mass()).perp_dot(way));
        let give =
            way.dot(mass.effective_inv_mass * way) + mass.effective_world_inv_inertia * arm * arm;
        let lag = speed / PIXELS_PER_METRE - rigid.velocity_at_point(point).dot(way);
        // What comes at the character and will bounce is left to do that.
        let will_bounce =
            lag > speed / PIXELS_PER_METRE && self.bouncy.contains(&press.contact.other);
        if lag > 0.0 && give > 0.0 && !will_bounce {
            rigid.apply_impulse_at_point(way * (lag / give).min(force * seconds), point, true);
        }
    }
}
