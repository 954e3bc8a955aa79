//! The generator, against a model of PCG32 (XSH RR, 64 bits of state).

use flipstage::prelude::*;
use flipstage::state::hash;

use super::props::*;

struct Pcg {
    state: u64,
    increment: u64,
}

impl Pcg {
    fn on_stream(seed: u64, stream: u64) -> Self {
        let mut model = Self { state: 0, increment: stream << 1 | 1 };
        model.word();
        model.state = model.state.wrapping_add(seed);
        model.word();
        model
    }

    fn new(seed: u64) -> Self {
        Self::on_stream(seed, 1_442_695_040_888_963_407 >> 1)
    }

    fn word(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        (((old >> 18 ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    fn long(&mut self) -> u64 {
        u64::from(self.word()) | u64::from(self.word()) << 32
    }

    /// The low bits of a word, drawn again until they are below `count`.
    fn below(&mut self, count: u32) -> u32 {
        let mut draws = std::iter::repeat_with(|| self.word() % count.next_power_of_two());
        draws.find(|draw| *draw < count).unwrap()
    }

    fn unit(&mut self) -> f32 {
        (self.word() >> 8) as f32 / 16_777_216.0
    }
}

#[test]
fn the_model_gives_the_output_of_the_reference_demo() {
    let mut model = Pcg::on_stream(42, 54);
    assert_eq!([(); 3].map(|()| model.word()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
}

#[test]
fn every_kind_of_draw_follows_the_model() {
    for seed in [0, 1, 7, u64::MAX] {
        let (mut rng, mut model) = (Rng::new(seed), Pcg::new(seed));
        for _ in 0..200 {
            assert_eq!(rng.range::<u32>(..), model.word());
            assert_eq!(rng.range::<u64>(..), model.long());
            assert_eq!(rng.range(1..=6), 1 + model.below(6));
            assert_eq!(rng.range(-100_i8..100), (model.below(200) as i32 - 100) as i8);
            assert_eq!(rng.range(0..1000_usize), model.below(1000) as usize);
            assert_eq!(rng.range(0.0..=8.0), 8.0 * model.unit());
            assert_eq!(rng.range(0.0..=1.0), (model.long() >> 11) as f64 / (1_u64 << 53) as f64);
            assert_eq!(rng.chance(0.3), model.unit() < 0.3);
            assert_eq!(rng.pick(&[0, 1, 2]), Some(&model.below(3)));
            assert_eq!(rng.fork().range::<u32>(..), Pcg::new(model.long()).word());
        }
    }
}

#[test]
fn a_shuffle_is_fisher_yates_from_the_back() {
    let (mut items, mut expected, mut model) = (*b"abcdefghij", *b"abcdefghij", Pcg::new(3));
    Rng::new(3).shuffle(&mut items);
    (1..10).rev().for_each(|last| expected.swap(last, model.below(last as u32 + 1) as usize));
    assert_eq!(items, expected);
}

#[test]
fn draws_stay_inside_the_narrowest_and_widest_ranges() {
    let mut rng = Rng::new(0);
    for _ in 0..200 {
        assert_eq!((rng.range(5..6), rng.range(1.0..1.0_f32.next_up())), (5, 1.0));
        assert!(rng.range(f32::MIN..=f32::MAX).is_finite());
        assert!(rng.chance(1.0) && !rng.chance(0.0) && !rng.chance(f32::NAN));
    }
    assert_eq!(rng.pick::<u8>(&[]), None);
}

#[test]
fn an_empty_or_endless_range_panics_with_its_bounds() {
    let mut rng = Rng::new(0);
    assert!(panic_of(|| rng.range(3..3)).contains("Included(3) to Excluded(3)"));
    assert!(panic_of(|| rng.range(0.0..f32::INFINITY)).contains("inf"));
    assert!(panic_of(|| rng.range(f32::NAN..1.0)).contains("NaN"));
}

#[test]
fn a_local_generator_is_seeded_from_the_world_and_the_name_of_its_system() {
    fn roll(mut rng: Local<Rng>, mut log: ResMut<Log>) {
        log.note(rng.range::<u32>(..));
    }
    let mut world = World::with_seed(9);
    world.insert_resource(Log::default()).add_systems(Update, (|_: Local<Rng>| {}, roll, roll));
    let [first, second] = [1, 2].map(|copy| Pcg::new(hash(&(9, "roll", copy))).word());
    assert_eq!(update(&mut world), format!("{first}, {second}"));
}

mod coins {
    use super::*;

    pub fn spawn(mut rng: Local<Rng>, mut log: ResMut<Log>) {
        log.note(format!("coin {}", rng.range::<u32>(..)));
    }
}

mod enemies {
    use super::*;

    pub fn spawn(mut rng: Local<Rng>, mut log: ResMut<Log>) {
        log.note(format!("enemy {}", rng.range::<u32>(..)));
    }
}

mod traps {
    use super::*;

    pub fn spawn(_: On<Hit>, mut rng: Local<Rng>, mut log: ResMut<Log>) {
        log.note(format!("trap {}", rng.range::<u32>(..)));
    }
}

/// The first number of each generator that goes to a function called `spawn`.
fn firsts_of_spawn() -> [u32; 3] {
    [1, 2, 3].map(|number| Pcg::new(hash(&(0, "spawn", number))).word())
}

#[test]
fn functions_of_one_name_keep_their_numbers_in_any_order() {
    let [coin, enemy, trap] = firsts_of_spawn();
    let mut world = logging_world();
    world.add_systems(Update, (coins::spawn, enemies::spawn));
    assert_eq!(update(&mut world), format!("coin {coin}, enemy {enemy}"));

    let mut world = logging_world();
    world.observe(traps::spawn);
    world.add_systems(Update, enemies::spawn).add_systems(Update, coins::spawn).trigger(Hit(1));
    assert_eq!(update(&mut world), format!("trap {trap}, enemy {enemy}, coin {coin}"));
}

#[test]
fn a_namesake_that_joins_a_running_game_takes_no_one_s_numbers() {
    let [first, second, _] = firsts_of_spawn();
    let mut world = logging_world();
    world.add_systems(Update, enemies::spawn).start().unwrap();
    world.add_systems(Update, coins::spawn);
    assert_eq!(update(&mut world), format!("enemy {first}, coin {second}"));
}

#[test]
fn closures_of_one_function_are_told_apart_by_their_parameters_or_refused() {
    let plain = |mut rng: Local<Rng>, mut log: ResMut<Log>| log.note(rng.range::<u32>(..));
    let idle = |_: Local<Rng>| {};
    let rolled = update(logging_world().add_systems(Update, (plain, idle)));
    assert_eq!(update(logging_world().add_systems(Update, (idle, plain))), rolled);

    let refused = logging_world().add_systems(Update, (idle, |_: Local<Rng>| {})).update();
    assert_fails(refused, flipstage::ErrorKind::Invalid, &["two closures", "a function"]);
}
