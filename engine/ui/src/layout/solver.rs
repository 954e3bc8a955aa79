//! The boxes of one menu, as taffy wants them. It has y down, and measures from the top left.

use flipstage_core::math::{Vec2, vec2};
use taffy::{
    AvailableSpace, Cache, CacheTree, Layout, LayoutFlexboxContainer, LayoutGridContainer,
    LayoutInput, LayoutOutput, LayoutPartialTree, Line, NodeId, RequestedAxis, RunMode, Size,
    SizingMode, Style, TraversePartialTree, compute_cached_layout, compute_flexbox_layout,
    compute_grid_layout, compute_leaf_layout,
};

use crate::{Look, Widget};

pub(super) struct Solver<'a>(pub Vec<Cell<'a>>);

pub(super) struct Cell<'a> {
    pub style: Style,
    pub content: Content<'a>,
    pub children: Vec<NodeId>,
    pub cache: Cache,
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Line,
    Grid,
    Fixed(Vec2),
    Widget(&'a dyn Widget, Look<'a>),
}

/// An even size puts both the centre and the edges on whole pixels.
pub(super) fn even(length: f32) -> f32 {
    (length / 2.0).ceil() * 2.0
}

/// The same for a share of some room, which must not grow.
pub(super) fn even_within(length: f32) -> f32 {
    (length / 2.0 + 0.001).floor() * 2.0
}

impl Solver<'_> {
    /// The size of the first cell, in this room, with what is known of it.
    pub fn run(
        &mut self,
        run_mode: RunMode,
        room: Vec2,
        [width, height]: [Option<f32>; 2],
        across: AvailableSpace,
    ) -> Vec2 {
        let input = LayoutInput {
            run_mode,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: Size { width, height },
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: Size { width: Some(room.x), height: Some(room.y) },
            available_space: Size { width: across, height: AvailableSpace::MaxContent },
            vertical_margins_are_collapsible: Line::FALSE,
        };
        let Size { width, height } = self.compute_child_layout(NodeId::new(0), input).size;
        vec2(width, height)
    }

    fn cell(&self, id: NodeId) -> &Cell<'_> {
        &self.0[usize::from(id)]
    }

    fn compute(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let content = self.0[usize::from(id)].content;
        let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
            let width = known.width.or(match room.width {
                AvailableSpace::Definite(width) => Some(width),
                AvailableSpace::MinContent => Some(0.0),
                AvailableSpace::MaxContent => None,
            });
            let size = match content {
                Content::Widget(widget, look) => widget.measure(&look, width.map(even_within)),
                Content::Fixed(size) => size,
                Content::Line | Content::Grid => Vec2::ZERO,
            };
            // Taffy may never finish with a length that is not a number.
            let size = size.max(Vec2::ZERO).min(Vec2::splat(super::LONGEST));
            Size { width: size.x, height: size.y }
        };
        let mut output = match content {
            Content::Line => compute_flexbox_layout(self, id, input),
            Content::Grid => compute_grid_layout(self, id, input),
            _ => compute_leaf_layout(input, &self.cell(id).style, |_, _| 0.0, measure),
        };
        output.size = input.known_dimensions.unwrap_or(output.size.map(even));
        output
    }
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Copied<std::slice::Iter<'a, NodeId>>
    where
        Self: 'a;

    fn child_ids(&self, id: NodeId) -> Self::ChildIter<'_> {
        self.cell(id).children.iter().copied()
    }

    fn child_count(&self, id: NodeId) -> usize {
        self.cell(id).children.len()
    }

    fn get_child_id(&self, id: NodeId, index: usize) -> NodeId {
        self.cell(id).children[index]
    }
}

/// Each algorithm asks for the one style under names of its own.
macro_rules! styles {
    ($($type:ident $getter:ident)*) => {$(
        type $type<'a> = &'a Style where Self: 'a;

        fn $getter(&self, id: NodeId) -> &Style {
            &self.cell(id).style
        }
    )*};
}

impl LayoutPartialTree for Solver<'_> {
    type CustomIdent = String;

    styles!(CoreContainerStyle get_core_container_style);

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &Layout) {
        self.0[usize::from(id)].layout = *layout;
    }

    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        compute_cached_layout(self, id, input, Self::compute)
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    styles!(FlexboxContainerStyle get_flexbox_container_style FlexboxItemStyle get_flexbox_child_style);
}

impl LayoutGridContainer for Solver<'_> {
    styles!(GridContainerStyle get_grid_container_style GridItemStyle get_grid_child_style);
}

impl CacheTree for Solver<'_> {
    fn cache_get(&self, id: NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.cell(id).cache.get(input)
    }

    fn cache_store(&mut self, id: NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.0[usize::from(id)].cache.store(input, output);
    }

    fn cache_clear(&mut self, id: NodeId) {
        self.0[usize::from(id)].cache.clear();
    }
}
