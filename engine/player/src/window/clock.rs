//! The real time.

use std::time::Duration;

/// The time since some fixed moment.
#[cfg(desktop)]
#[expect(clippy::disallowed_methods, reason = "a tick learns of the clock only by input")]
pub(super) fn uptime() -> Duration {
    use std::sync::LazyLock;
    use std::time::Instant;

    static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_ASKED.elapsed()
}

/// The time since the page was opened.
#[cfg(web)]
pub(super) fn uptime() -> Duration {
    thread_local! {
        static CLOCK: Option<web_sys::Performance> = web_sys::window().and_then(|it| it.performance());
    }
    from_milliseconds(CLOCK.with(|clock| clock.as_ref().map_or(0.0, |clock| clock.now())))
}

#[cfg(web)]
pub(super) fn from_milliseconds(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}
