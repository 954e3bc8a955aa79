//! Random terrain, built in every way, against a model that is only a height for each place.

use proptest::prelude::*;

use super::*;

const TILE: f32 = 16.0;
/// How many pixels of rounding and tolerance are allowed.
const SLACK: f32 = 0.06;

#[derive(Clone, Copy, Debug)]
enum Build {
    Columns,
    Compound,
    Lines { sides: usize, is_one_sided: bool },
}

/// The two ends of the top of each column, from left to right.
#[derive(Clone, Debug)]
struct Terrain(Vec<[Vec2; 2]>);

impl Terrain {
    /// Each column starts a `jump` above the last, and climbs by `rise`.
    fn new(mut at: Vec2, columns: Vec<(f32, f32)>) -> Self {
        let tops = columns.into_iter().map(|(jump, rise)| {
            let from = at + vec2(0.0, jump);
            at = from + vec2(TILE, rise);
            [from, at]
        });
        Self(tops.collect())
    }

    /// The highest ground from one place to another.
    fn height(&self, left: f32, right: f32) -> f32 {
        let under = self.0.iter().filter(|[from, to]| from.x < right && to.x > left);
        let ends = under.flat_map(|[from, to]| {
            [left.max(from.x), right.min(to.x)]
                .map(|x| from.y + (to.y - from.y) * (x - from.x) / TILE)
        });
        ends.fold(f32::MIN, f32::max)
    }

    /// The lowest and highest that the hero's feet can rest at this place.
    fn rest(&self, x: f32) -> (f32, f32) {
        let [low, high] = [5.0 - SLACK, 5.0 + SLACK].map(|half| self.height(x - half, x + half));
        (low - SLACK, high + SLACK)
    }

    fn ends(&self) -> (f32, f32) {
        (self.0[0][0].x, self.0[self.0.len() - 1][1].x)
    }

    /// Between two walls, with the hero standing at the left end.
    fn lab(&self, build: Build) -> Lab {
        let mut lab = Lab::new(GRAVITY);
        let column = |&[from, to]: &[Vec2; 2]| {
            let (centre, rise) = (from.midpoint(to), (to.y - from.y) / 2.0);
            if rise == 0.0 {
                return (Transform::at(centre - vec2(0.0, 100.0)), Collider::rect(TILE, 200.0));
            }
            let corners = [(-8.0, -200.0), (8.0, -200.0), (8.0, rise), (-8.0, -rise)];
            (Transform::at(centre), Collider::polygon(corners))
        };
        match build {
            Build::Columns => self.0.iter().for_each(|top| _ = lab.add("ground", column(top))),
            Build::Compound => _ = lab.add("ground", Collider::compound(self.0.iter().map(column))),
            Build::Lines { sides, is_one_sided } => {
                let mut points: Vec<Vec2> = self.0.iter().flatten().rev().copied().collect();
                points.dedup();
                for first in (0..points.len() - 1).step_by(sides) {
                    let piece = points[first..].iter().take(sides + 1);
                    let line = Collider::chain(piece.map(|point| *point - points[first]));
                    let line = if is_one_sided { line.one_sided() } else { line };
                    lab.add("ground", (Transform::at(points[first]), line));
                }
            }
        }
        let ((left, right), y) = (self.ends(), self.0[0][0].y);
        for x in [left, right] {
            lab.add("wall", (Transform::xy(x, y), Collider::edge((0.0, -3000.0), (0.0, 9000.0))));
        }
        lab.add("hero", hero(left + 6.0, self.height(left + 1.0, left + 11.0)));
        lab.run(1);
        lab
    }
}

fn terrain(
    jump: impl Strategy<Value = f32>,
    rise: impl Strategy<Value = f32>,
) -> impl Strategy<Value = Terrain> {
    let origin =
        prop::sample::select(vec![Vec2::ZERO, vec2(-203.37, 51.9), vec2(15_000.0, -4_000.0)]);
    let columns = prop::collection::vec((jump, rise), 8..24);
    (origin, columns).prop_map(|(origin, columns)| Terrain::new(origin, columns))
}

fn tile_rise() -> impl Strategy<Value = f32> {
    prop::sample::select(vec![0.0, 0.0, 0.0, 8.0, -8.0, 16.0, -16.0])
}

/// Slopes that can be walked, and level runs with steps between them.
fn walkable() -> impl Strategy<Value = Terrain> {
    prop_oneof![
        terrain(Just(0.0), tile_rise()),
        terrain(Just(0.0), -18.0_f32..18.0),
        terrain(prop_oneof![Just(0.0), -3.9_f32..3.9], Just(0.0)),
    ]
}

fn rugged() -> impl Strategy<Value = Terrain> {
    let jump = prop_oneof![3 => Just(0.0), 1 => Just(16.0), 1 => Just(-16.0), 1 => -30.0_f32..30.0];
    terrain(jump, prop_oneof![tile_rise(), -50.0_f32..50.0])
}

fn build() -> impl Strategy<Value = Build> {
    let lines = (1..6_usize, any::<bool>());
    let lines = lines.prop_map(|(sides, is_one_sided)| Build::Lines { sides, is_one_sided });
    prop_oneof![Just(Build::Columns), Just(Build::Compound), lines.clone(), lines]
}

/// A speed across, a jump's height or a dive's speed, and a number of ticks.
fn moves() -> impl Strategy<Value = Vec<(f32, f32, u32)>> {
    let speed = prop_oneof![4 => -200.0_f32..200.0, 1 => -6000.0_f32..6000.0, 1 => -3.0_f32..3.0];
    let leap = prop_oneof![2 => Just(0.0), 2 => 1.0_f32..70.0, 1 => -20_000.0_f32..0.0];
    prop::collection::vec((speed, leap, 1..30_u32), 10..20)
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn it_never_stalls_slows_or_hops(
        terrain in walkable(),
        build in build(),
        speed in 25.0_f32..600.0,
        has_roof: bool,
    ) {
        let (mut lab, (left, right)) = (terrain.lab(build), terrain.ends());
        if has_roof {
            let points = terrain.0.iter().flatten().map(|point| *point + Vec2::Y * 2.0 * TILE);
            lab.add("roof", Collider::chain(points).one_sided());
        }
        for speed in [speed, -speed] {
            while (left + 5.5..right - 5.5).contains(&(lab.feet().x + speed * TICK)) {
                let (from, to) = (lab.feet(), lab.walk(speed, 1).feet());
                let (low, high) = terrain.rest(to.x);
                prop_assert!((to.x - from.x - speed * TICK).abs() <= 0.13, "from {from} to {to}");
                prop_assert!((low..=high).contains(&to.y), "{to} is not from {low} to {high}");
                prop_assert!(lab.hero().is_grounded() && lab.hero().wall().is_none(), "at {to}");
            }
        }
    }

    #[test]
    fn it_never_ends_in_the_ground_or_tunnels(terrain in rugged(), build in build(), moves in moves()) {
        let (mut lab, (left, right)) = (terrain.lab(build), terrain.ends());
        for (speed, leap, ticks) in moves {
            if leap > 0.0 {
                lab.hero().jump(leap);
            } else if leap < 0.0 {
                lab.edit::<Velocity>("hero").y = leap;
            }
            for _ in 0..ticks {
                let at = lab.walk(speed, 1).feet();
                let (low, high) = terrain.rest(at.x);
                prop_assert!((left + 5.0 - SLACK..=right - 5.0 + SLACK).contains(&at.x), "{at} is outside");
                prop_assert!(at.y >= low, "{at} is below {low}");
                prop_assert!(at.y <= high + SLACK || !lab.hero().is_grounded(), "{at} stands above {high}");
                prop_assert!(!lab.hero().is_crushed());
            }
        }
        prop_assert!((0..400).any(|_| lab.walk(0.0, 1).hero().is_grounded()), "it hangs at {}", lab.feet());
    }

    #[test]
    fn it_gets_over_any_terrain_by_jumping(terrain in rugged(), build in build(), speed in 60.0_f32..300.0) {
        let (mut lab, (_, right)) = (terrain.lab(build), terrain.ends());
        let has_arrived = (0..2_000).any(|_| {
            lab.hero().jump(1_000.0);
            lab.walk(speed, 1).feet().x > right - 5.1
        });
        prop_assert!(has_arrived, "it is stuck at {}", lab.feet());
    }
}
