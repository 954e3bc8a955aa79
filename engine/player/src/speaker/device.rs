//! The system's sound device.
//!
//! A thread of its own opens and watches the device, since that can take longer than a tick.

#[cfg_attr(any(windows, target_vendor = "apple"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "unix/mod.rs")]
mod outlet;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use flipstage_sound::Soundtrack;
use flipstage_sound::output::{Mixer, Order};

use super::say_silent;
use outlet::Outlet;

/// The time between tries for a device. After a loss, the system needs it to choose another.
const SETTLING: Duration = Duration::from_millis(500);

/// After so many tries in vain, only one in so many is made.
const EAGER_TRIES: u32 = 10;

/// The time for the last sound to die away.
const LAST_BREATH: Duration = Duration::from_millis(80);

/// How long the end of a game waits for a device that does not answer.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Device {
    /// Until there is nothing to hear them.
    orders: Option<Sender<Order>>,
    news: Sender<News>,
    /// Disconnects when the thread ends.
    ended: Receiver<()>,
}

enum News {
    Lost,
    GameOver,
}

/// What outlasts a change of device. While a stream runs, only that takes the lock.
#[derive(Clone)]
struct Booth(Arc<Mutex<(Mixer, Receiver<Order>)>>);

impl Device {
    pub fn open() -> Self {
        let ((orders, inbox), (news, heard), (alive, ended)) = (channel(), channel(), channel());
        let booth = Booth(Arc::new(Mutex::new((Mixer::new(Soundtrack::RATE), inbox))));
        let reporter = news.clone();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            watch(&booth, &reporter, &heard);
            drop(alive);
        });
        if let Err(error) = spawned {
            say_silent(format_args!("its thread cannot start ({error})"));
        }
        Self { orders: Some(orders), news, ended }
    }

    /// A long sound's decoder is set up here, where the device does not wait for it.
    pub fn send(&mut self, order: Order) {
        self.orders.take_if(|orders| orders.send(order).is_err());
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.send(Order::hold(true));
        _ = self.news.send(News::GameOver);
        _ = self.ended.recv_timeout(PATIENCE);
    }
}

impl Booth {
    fn set_rate(&self, rate: u32) {
        self.lock().0.rate = rate;
    }

    fn mix(&self, frames: &mut [[f32; 2]]) {
        let (mixer, orders) = &mut *self.lock();
        orders.try_iter().for_each(|order| mixer.obey(order));
        mixer.mix(frames);
    }

    /// Lets time pass unheard, so that old effects do not all sound when a device comes.
    fn skip(&self, time: Duration) {
        let frames = f64::from(self.lock().0.rate) * time.as_secs_f64();
        self.mix(&mut vec![[0.0; 2]; frames as usize]);
    }

    fn lock(&self) -> MutexGuard<'_, (Mixer, Receiver<Order>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a stream running, whenever there is a device, until the game is over.
fn watch(booth: &Booth, reporter: &Sender<News>, news: &Receiver<News>) {
    let (mut outlet, mut tries, mut is_first) = (Outlet::default(), 0_u32, true);
    loop {
        let is_due = tries < EAGER_TRIES || tries.is_multiple_of(EAGER_TRIES);
        tries = tries.wrapping_add(1);
        match is_due.then(|| outlet.connect(booth, reporter)) {
            Some(Ok(_stream)) if !matches!(news.recv(), Ok(News::Lost)) => {
                return thread::sleep(LAST_BREATH);
            }
            Some(Ok(_)) => tries = 0,
            Some(Err(error)) if is_first => say_silent(error),
            _ => {}
        }
        is_first = false;
        loop {
            match news.recv_timeout(SETTLING) {
                Ok(News::Lost) => {}
                Err(RecvTimeoutError::Timeout) => break booth.skip(SETTLING),
                _ => return,
            }
        }
    }
}
