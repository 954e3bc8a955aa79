//! The system's sound device. Only this file names cpal.
//!
//! A thread of its own opens and watches the device, since that can take longer than a tick.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Data, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize, U24,
};
use flipstage_core::Error;
use flipstage_sound::Soundtrack;
use flipstage_sound::output::{BLOCK, Mixer, Order};

use super::say_silent;

/// How many buffers a second the device is asked to take.
const BUFFERS: u32 = 100;

/// How often a device that was lost, such as a headset, is replaced by the system's next choice.
const MOST_LOSSES: usize = 20;

/// The time for the system to make that choice.
const SETTLING: Duration = Duration::from_millis(500);

/// The time for the last sound to die away.
const LAST_BREATH: Duration = Duration::from_millis(50);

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

/// What outlasts a change of device. While a stream runs, only its callback takes the lock.
struct Booth {
    mixer: Mixer,
    orders: Receiver<Order>,
}

impl Device {
    pub fn open() -> Self {
        let ((orders, inbox), (news, heard), (alive, ended)) = (channel(), channel(), channel());
        let booth = Booth { mixer: Mixer::new(Soundtrack::RATE), orders: inbox };
        let reporter = news.clone();
        let spawned = thread::Builder::new().name("sound".into()).spawn(move || {
            watch(&Arc::new(Mutex::new(booth)), &reporter, &heard).unwrap_or_else(say_silent);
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

/// Keeps a stream running until the game is over.
fn watch(
    booth: &Arc<Mutex<Booth>>,
    reporter: &Sender<News>,
    news: &Receiver<News>,
) -> Result<(), Error> {
    for _ in 0..=MOST_LOSSES {
        let stream = connect(booth, reporter)?;
        if !matches!(news.recv(), Ok(News::Lost)) {
            thread::sleep(LAST_BREATH);
            return Ok(());
        }
        drop(stream);
        loop {
            match news.recv_timeout(SETTLING) {
                Ok(News::Lost) => {}
                Err(RecvTimeoutError::Timeout) => break,
                _ => return Ok(()),
            }
        }
    }
    Err(fault("the sound device keeps failing"))
}

fn connect(booth: &Arc<Mutex<Booth>>, reporter: &Sender<News>) -> Result<Stream, Error> {
    let failed = |error: cpal::Error| {
        fault(format!(
            "no sound device can be opened ({})",
            error.to_string().trim_end_matches('.')
        ))
    };
    let host = cpal::default_host();
    let device = host.default_output_device().filter(|_| may_have_device(&host));
    let device = device.ok_or(fault("there is no sound device"))?;
    let offer = device.default_output_config().map_err(failed)?;
    let (config, format) = (offer.config(), offer.sample_format());
    let fill =
        filler(format).ok_or(fault(format!("the sound device takes only {format} samples")))?;
    booth.lock().unwrap_or_else(PoisonError::into_inner).mixer.rate = config.sample_rate;
    let build = |buffer_size: BufferSize| {
        let (booth, reporter) = (booth.clone(), reporter.clone());
        let channels = usize::from(config.channels.max(1));
        device.build_output_stream_raw(
            StreamConfig { buffer_size, ..config },
            format,
            move |data, _| {
                fill(&mut booth.lock().unwrap_or_else(PoisonError::into_inner), data, channels);
            },
            move |error| {
                use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
                if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                    _ = reporter.send(News::Lost);
                }
            },
            Some(PATIENCE),
        )
    };
    let frames = match (offer.buffer_size(), config.sample_rate / BUFFERS) {
        (SupportedBufferSize::Range { min, max }, frames) => frames.max(*min).min(*max),
        (_, frames) => frames,
    };
    let stream = build(BufferSize::Fixed(frames)).or_else(|_| build(BufferSize::Default));
    stream.and_then(|stream| stream.play().map(|()| stream)).map_err(failed)
}

fn fault(message: impl Into<String>) -> Error {
    Error::new(flipstage_core::ErrorKind::Io, message)
}

/// ALSA prints a page of errors if it is asked for a device that is not there. It has none on a
/// machine with no card, no sound server and no settings of the user's own.
fn may_have_device(host: &cpal::Host) -> bool {
    let home = env::home_dir().unwrap_or_default();
    let signs = ["/dev/snd", "/etc/asound.conf", ".asoundrc", ".config/alsa/asoundrc"];
    let is_real = |device: cpal::Device| !device.id().is_ok_and(|id| id.id() == "null");
    !cfg!(target_os = "linux")
        || env::var_os("ALSA_CONFIG_PATH").is_some()
        || signs.iter().any(|path| home.join(path).exists())
        || host.devices().map_or(true, |mut devices| devices.any(is_real))
}

fn filler(format: SampleFormat) -> Option<fn(&mut Booth, &mut Data, usize)> {
    Some(match format {
        SampleFormat::F32 => Booth::fill::<f32>,
        SampleFormat::F64 => Booth::fill::<f64>,
        SampleFormat::I8 => Booth::fill::<i8>,
        SampleFormat::I16 => Booth::fill::<i16>,
        SampleFormat::I24 => Booth::fill::<I24>,
        SampleFormat::I32 => Booth::fill::<i32>,
        SampleFormat::I64 => Booth::fill::<i64>,
        SampleFormat::U8 => Booth::fill::<u8>,
        SampleFormat::U16 => Booth::fill::<u16>,
        SampleFormat::U24 => Booth::fill::<U24>,
        SampleFormat::U32 => Booth::fill::<u32>,
        SampleFormat::U64 => Booth::fill::<u64>,
        _ => return None,
    })
}

impl Booth {
    /// One channel gets the mean of the two sides, and any beyond two get silence.
    fn fill<T: SizedSample + FromSample<f32>>(&mut self, data: &mut Data, channels: usize) {
        self.orders.try_iter().for_each(|order| self.mixer.obey(order));
        // A sample of exactly 1 is beyond a 24-bit number.
        let convert = |sample: f32| T::from_sample(sample.min(0.999_999));
        for out in data.as_slice_mut::<T>().unwrap_or_default().chunks_mut(BLOCK * channels) {
            let block = &mut [[0.0; 2]; BLOCK][..out.len() / channels];
            self.mixer.mix(block);
            for (frame, &mut [left, right]) in out.chunks_exact_mut(channels).zip(block) {
                frame.fill(T::EQUILIBRIUM);
                match frame {
                    [first, second, ..] => (*first, *second) = (convert(left), convert(right)),
                    _ => frame.fill(convert(0.5 * (left + right))),
                }
            }
        }
    }
}
