//! Pushing a body out of ground that its middle is in.
//!
//! From there a one-sided border does not stop it, and the pieces of other ground each push it
//! into the next.

use rapier2d::prelude::{ContactManifold, Vector};

use super::Meeting;
use crate::solver::terrain::{Exit, Firm, PROBE};

impl Meeting<'_> {
    /// If the visitor is buried, leaves only a contact that leads out, and returns true.
    pub fn dig_out(&self, manifolds: &mut Vec<ContactManifold>, up: Vector) -> bool {
        let Self { firm, visitor, .. } = *self;
        let is_buried = visitor.holders(visitor.middle).any(|holder| !self.leads_out(holder));
        if !is_buried || visitor.shape.ccd_thickness() == 0.0 {
            return false;
        }
        manifolds.iter_mut().for_each(ContactManifold::clear);
        if firm.holds(visitor.middle) {
            // Each manifold of a composite shape belongs to one of its parts.
            if !(firm.shape.is_convex() && visitor.shape.is_convex()) {
                manifolds.push(ContactManifold::new());
            }
            let Exit { way, distance } = visitor.exit(up);
            let (surface, depth) =
                (visitor.middle + way * distance, distance + visitor.reach(-way));
            manifolds.last_mut().into_iter().for_each(|last| self.push(last, surface, way, depth));
        }
        true
    }

    /// Gives a visitor that is not pushed a contact for as long as it is inside, to be reported.
    pub fn report_inside(&self, manifolds: &mut Vec<ContactManifold>) {
        let Self { firm, visitor, .. } = *self;
        if !firm.shape.is_convex()
            && manifolds.iter().all(|manifold| manifold.points.is_empty())
            && firm.holds(visitor.middle)
        {
            let mut manifold = ContactManifold::new();
            self.push(&mut manifold, visitor.middle, Vector::Y, 0.0);
            manifolds.push(manifold);
        }
    }

    /// Whether rapier by itself gets the visitor from inside this into the open.
    fn leads_out(&self, holder: &Firm) -> bool {
        let middle = self.visitor.middle;
        holder.shape.is_convex() && {
            let border = holder.shape.project_point(&holder.pose, middle, false).point;
            let beyond = border + (border - middle).normalize_or_zero() * PROBE;
            self.visitor.holders(beyond).all(|other| other.entity == holder.entity)
        }
    }
}
