//! Which body a node is part of, and where on it.

use flipstage_core::ecs::{Entity, Parent, Query};
use flipstage_core::math::Affine2;
use flipstage_core::transform::{Transform, WorldTransform};
use rustc_hash::FxHashMap;

use crate::Body;

pub(super) type Nodes<'w> = Query<
    'w,
    (
        Option<&'static Transform>,
        Option<&'static WorldTransform>,
        Option<&'static Body>,
        Option<&'static Parent>,
    ),
>;

/// Finds the body that a node is part of, asking about each ancestor only once.
pub(super) struct Owners<'a, 'w> {
    nodes: &'a Nodes<'w>,
    known: FxHashMap<Entity, Option<(Entity, Affine2)>>,
}

impl<'a, 'w> Owners<'a, 'w> {
    pub fn new(nodes: &'a Nodes<'w>) -> Self {
        Self { nodes, known: FxHashMap::default() }
    }

    /// The body, and the way from the node's space to the body's. That is made from the transforms
    /// between the two, so it stays the same, bit for bit, while the body moves.
    pub fn find(&mut self, entity: Entity) -> Option<(Entity, Affine2)> {
        let (mut path, mut next) = (Vec::new(), Some(entity));
        let mut owner = None;
        while let Some((entity, (local, place, body, parent))) =
            next.and_then(|entity| Some((entity, self.nodes.get(entity)?)))
        {
            if let Some(place) = body.and(place) {
                owner = Some((entity, unposed(place)));
                break;
            }
            if let Some(known) = self.known.get(&entity) {
                owner = *known;
                break;
            }
            path.push((entity, local.copied().unwrap_or_default()));
            next = parent.map(Parent::entity);
        }
        for (entity, local) in path.into_iter().rev() {
            owner = owner.map(|(body, relative)| (body, relative * local.affine()));
            self.known.insert(entity, owner);
        }
        owner
    }
}

/// What is left of a place once its position and rotation are taken out.
pub(super) fn unposed(place: &WorldTransform) -> Affine2 {
    let (scaled, turned) = (
        Affine2::from_scale(place.scale()),
        Transform::IDENTITY.rotated(-place.rotation()).affine(),
    );
    let exact = Affine2::from_mat2(turned.matrix2 * place.affine().matrix2);
    // Without shear the scale says it all, and unlike the product it does not quiver as the node turns.
    if exact.abs_diff_eq(scaled, 1e-4 * place.scale().abs().max_element()) { scaled } else { exact }
}
