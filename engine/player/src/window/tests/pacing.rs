use std::time::Duration;

use flipstage_core::ecs::Rng;

use crate::window::pacer::Pacer;

#[test]
fn each_wake_runs_one_tick_and_lateness_never_adds_up() {
    let mut rng = Rng::new(1);
    for rate in [1, 30, 60, 144, 1000] {
        let mut pacer = Pacer::new(rate);
        for _ in 0..rate * 100 - 1 {
            let due = pacer.next_due();
            assert_eq!(pacer.take_due(due - Duration::from_nanos(1)), 0);
            assert_eq!(pacer.take_due(due + Duration::from_micros(rng.range(0..900))), 1);
        }
        assert_eq!(pacer.next_due(), Duration::from_secs(100));
    }
}

#[test]
fn a_short_stall_is_caught_up_on_and_a_long_one_is_not() {
    let mut pacer = Pacer::new(60);
    assert_eq!(pacer.take_due(Duration::from_millis(51)), 3);
    assert_eq!(pacer.take_due(Duration::from_secs(3600)), 6);
    assert_eq!(pacer.take_due(Duration::from_secs(3600)), 0);
    assert!(pacer.next_due() > Duration::from_secs(3600));
}
