//! A steady frame allocates nothing, except to hand work to other threads. This is a program of its
//! own, with one test, because it counts for the whole process.

#![expect(unsafe_code, reason = "an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use flipstage_raster::*;
use glam::{Affine2, Vec2, vec2};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
thread_local!(static OWN_ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

/// What a shared frame may allocate: a job for each of two helpers in each of the scene's eleven
/// batches, and now and then a block of their queue.
const HANDING_OUT: usize = 2 * 11 + 1;

/// Counts on every thread but the first, where the test harness does what it likes.
struct Counting;

// SAFETY: it passes everything on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        static IS_FIRST_CALL: AtomicBool = AtomicBool::new(true);
        thread_local!(static IS_HARNESS: Cell<bool> = const { Cell::new(false) });
        if IS_FIRST_CALL.swap(false, SeqCst) {
            IS_HARNESS.set(true);
        }
        ALLOCATIONS.fetch_add(usize::from(!IS_HARNESS.get()), SeqCst);
        OWN_ALLOCATIONS.set(OWN_ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_frame_allocates_only_to_hand_out_work() {
    let check = || {
        let lists: Vec<_> = (0..6_u8).map(|step| scene(f32::from(step) * 0.7)).collect();
        for (threads, allowed) in [(1, 0), (3, HANDING_OUT * lists.len())] {
            // They are all kept, since a thread may allocate as it ends.
            let mut renderers: Vec<_> =
                Renderer::all().map(|it| it.threads(threads).always_shared()).collect();
            for renderer in &mut renderers {
                let (name, mut frame) = (renderer.instruction_set(), Frame::default());
                let mut play = || {
                    let (all, own) = (ALLOCATIONS.load(SeqCst), OWN_ALLOCATIONS.get());
                    lists.iter().for_each(|list| renderer.render(list, &mut frame).unwrap());
                    let own = OWN_ALLOCATIONS.get() - own;
                    (own, ALLOCATIONS.load(SeqCst) - all - own)
                };
                assert_ne!(play().0, 0, "the first frames make room");
                for (own, helpers) in [play(), play()] {
                    assert!(own <= allowed, "{name} on {threads} threads allocates {own} times");
                    assert_eq!(helpers, 0, "the helpers of {name}");
                }
            }
        }
    };
    thread::spawn(check).join().unwrap();
}

/// Every kind of item, plain and styled, at some moment of turning around.
fn scene(time: f32) -> DisplayList {
    let texels = (0..32 * 32).flat_map(|it| [it as u8, 90, 200, if it % 9 == 0 { 0 } else { 255 }]);
    let image = Image::from_rgba(32, 32, &texels.collect::<Vec<_>>()).unwrap();
    let sprite = Sprite::new(image.clone());
    let copy = Particle { position: Vec2::ONE, axis: Vec2::Y, tint: Color::RED };
    let fade = Gradient::radial((0.0, 0.0), 30.0, [Color::RED, Color::TRANSPARENT]);
    let curve = Path::new((0.0, 0.0)).cubic_to((40.0, 0.0), (0.0, 40.0), (-30.0, 9.0));
    let mut dashed = Shape::from(Geometry::path(curve));
    dashed.stroke = Some(Stroke::new(Color::WHITE, 3.0).cap(Cap::Round).dash(4.0, 5.0));
    let items: [Item; _] = [
        TileGrid::new(Atlas::new(image.clone(), 16, 16), 9, [Some(Tile::new(1)); 45]).into(),
        sprite.clone().normal_map(Some(image)).into(),
        Particles::new(sprite.sampling(Sampling::Bilinear), Affine2::IDENTITY, vec![copy; 40])
            .into(),
        Shape::circle(20.0).gradient(fade).glow(Color::CYAN, 4.0).into(),
        Shape::from(Geometry::rounded_rect(90.0, 30.0, 5.0)).fill(Color::BLUE).into(),
        Layer { blur: 1.5, color_matrix: ColorMatrix::INVERT }.into(),
        dashed.into(),
        Text::new("Score 120").wrap(60.0).into(),
        Item::Mask { is_inverted: true },
        Shape::ellipse(9.0, 5.0).anti_alias(false).into(),
        Item::End,
        Light::new(70.0).into(),
        Item::Shadow(Box::new(Geometry::rect(8.0, 8.0))),
    ];
    let mut list = DisplayList::new(160, 120, Color::GRAY);
    list.set_ambient(Some(Color::GRAY));
    for (angle, blend, light_layers) in [(0.0, Blend::Alpha, 0), (time, Blend::Screen, 1)] {
        for (item, place) in items.iter().zip(0_u8..) {
            let position = vec2(80.0, 60.0) + Vec2::from_angle(time + f32::from(place)) * 30.0;
            let entry =
                Entry::new(0, Affine2::from_angle_translation(angle, position), item.clone());
            list.push(entry.blend(blend).light_layers(light_layers));
        }
    }
    list
}
