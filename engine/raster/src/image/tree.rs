//! The pixels of an image that has been changed: a quadtree whose clones share what they have in
//! common. A change copies one path from the root, and a hash visits only that path.

use std::sync::{Arc, OnceLock};

use flipstage_state::Visitor;

use crate::compositor::Area;
use crate::frame::hash_pixels;

/// The pixels along a leaf's side.
const LEAF: i32 = 32;

/// Set in the digest of a node that has more than one colour. The digest of any other is its colour,
/// so a digest does not depend on how the pixels are stored.
const MIXED: u64 = 1 << 63;

/// Premultiplied pixels.
#[derive(Clone)]
pub struct Tree {
    area: Area,
    root: Arc<Node>,
}

impl Tree {
    pub fn plain(area: Area, color: u32) -> Self {
        Self { area, root: Node::plain(color) }
    }

    pub fn digest(&self) -> u64 {
        self.root.digest(self.square(), self.area)
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        let (mut node, mut half) = (&*self.root, self.square().right / 2);
        loop {
            match &node.content {
                Content::Plain(color) => return *color,
                Content::Leaf(leaf) => return leaf[(y % LEAF * LEAF + x % LEAF) as usize],
                Content::Quarters(nodes) => {
                    node = &nodes[usize::from(x & half != 0) + 2 * usize::from(y & half != 0)]
                }
            }
            half /= 2;
        }
    }

    /// Fills the `pixels` of an area of the image. If they hold an `earlier` tree's, only what
    /// differs is written.
    pub fn read(&self, area: Area, pixels: &mut [u32], earlier: Option<&Self>) {
        read(&self.root, self.square(), area, pixels, earlier.map(|it| &it.root));
    }

    /// Takes the `pixels` of an area of the image.
    pub fn write(&mut self, area: Area, pixels: &[u32]) {
        let square = self.square();
        write(&mut self.root, square, area, pixels);
    }

    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.root, &other.root)
    }

    /// About how much memory it shares with a tree of the same size, out of 64.
    pub fn kinship(&self, other: &Self) -> u32 {
        kinship(&self.root, &other.root, 64)
    }

    pub fn weigh(&self, visitor: &mut Visitor) {
        weigh(&self.root, visitor);
    }

    /// What the root covers.
    fn square(&self) -> Area {
        let side = (self.area.right.max(self.area.bottom).max(LEAF) as u32).next_power_of_two();
        Area::of_size(side, side)
    }
}

#[derive(Clone)]
struct Node {
    digest: OnceLock<u64>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Plain(u32),
    Leaf(Box<[u32]>),
    Quarters([Arc<Node>; 4]),
}

impl Node {
    fn plain(color: u32) -> Arc<Self> {
        Arc::new(Self { digest: OnceLock::new(), content: Content::Plain(color) })
    }

    /// Of the part of its square that is in the image, which must not be empty.
    fn digest(&self, square: Area, image: Area) -> u64 {
        *self.digest.get_or_init(|| match &self.content {
            Content::Plain(color) => (*color).into(),
            Content::Leaf(leaf) => {
                let part = square.and(image).unwrap_or(square);
                let rows = part.rows().map(|y| &leaf[square.row_of(part, y)]);
                let pixels = rows.collect::<Vec<_>>().concat();
                match pixels.iter().all(|pixel| *pixel == pixels[0]) {
                    true => pixels[0].into(),
                    false => hash_pixels(0, 0, &pixels) | MIXED,
                }
            }
            Content::Quarters(nodes) => {
                let inside =
                    nodes.iter().zip(quarters(square)).filter(|it| it.1.and(image).is_some());
                let all: Vec<u64> =
                    inside.map(|(node, square)| node.digest(square, image)).collect();
                match all.iter().all(|digest| *digest == all[0] && digest & MIXED == 0) {
                    true => all[0],
                    false => flipstage_state::hash(&all) | MIXED,
                }
            }
        })
    }
}

fn read(
    node: &Arc<Node>,
    square: Area,
    area: Area,
    pixels: &mut [u32],
    earlier: Option<&Arc<Node>>,
) {
    let is_known = earlier.is_some_and(|earlier| Arc::ptr_eq(earlier, node));
    let Some(part) = square.and(area).filter(|_| !is_known) else { return };
    match &node.content {
        Content::Plain(color) => {
            part.rows().for_each(|y| pixels[area.row_of(part, y)].fill(*color))
        }
        Content::Leaf(leaf) => part.rows().for_each(|y| {
            pixels[area.row_of(part, y)].copy_from_slice(&leaf[square.row_of(part, y)]);
        }),
        Content::Quarters(nodes) => {
            for (index, square) in quarters(square).into_iter().enumerate() {
                let earlier = earlier.and_then(|earlier| match &earlier.content {
                    Content::Quarters(nodes) => Some(&nodes[index]),
                    _ => None,
                });
                read(&nodes[index], square, area, pixels, earlier);
            }
        }
    }
}

fn write(node: &mut Arc<Node>, square: Area, area: Area, pixels: &[u32]) {
    let Some(part) = square.and(area) else { return };
    let is_there = |y| match (&node.content, &pixels[area.row_of(part, y)]) {
        (Content::Plain(color), row) => row.iter().all(|pixel| pixel == color),
        (Content::Leaf(leaf), row) => *row == leaf[square.row_of(part, y)],
        (Content::Quarters(_), _) => false,
    };
    if part.rows().all(is_there) {
        return;
    }
    let Node { digest, content } = Arc::make_mut(node);
    digest.take();
    if let Content::Plain(color) = *content {
        *content = match square.width() == LEAF as usize {
            true => Content::Leaf(vec![color; square.pixels()].into()),
            false => Content::Quarters([color; 4].map(Node::plain)),
        };
    }
    match content {
        Content::Leaf(leaf) => part.rows().for_each(|y| {
            leaf[square.row_of(part, y)].copy_from_slice(&pixels[area.row_of(part, y)]);
        }),
        Content::Quarters(nodes) => {
            nodes
                .iter_mut()
                .zip(quarters(square))
                .for_each(|(it, square)| write(it, square, area, pixels));
        }
        Content::Plain(_) => unreachable!("it has just been split"),
    }
}

fn kinship(one: &Arc<Node>, other: &Arc<Node>, share: u32) -> u32 {
    match (&one.content, &other.content) {
        _ if Arc::ptr_eq(one, other) => share,
        (Content::Quarters(one), Content::Quarters(other)) if share > 1 => {
            one.iter().zip(other).map(|(one, other)| kinship(one, other, share / 4)).sum()
        }
        _ => 0,
    }
}

/// A scale remembers only the parts that it was shown last time, so it is shown every node.
fn weigh(node: &Arc<Node>, visitor: &mut Visitor) {
    let bytes = if let Content::Leaf(leaf) = &node.content { size_of_val(&**leaf) } else { 0 };
    visitor.weigh_shared(node, |inside| inside.weigh(bytes));
    if let Content::Quarters(nodes) = &node.content {
        nodes.iter().for_each(|node| weigh(node, visitor));
    }
}

fn quarters(square: Area) -> [Area; 4] {
    let half = square.width() as i32 / 2;
    [(0, 0), (half, 0), (0, half), (half, half)].map(|(across, down)| {
        let (left, top) = (square.left + across, square.top + down);
        Area { left, top, right: left + half, bottom: top + half }
    })
}
