//! The sound device of Windows and macOS. Only this file names cpal.

use std::sync::mpsc::Sender;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Data, ErrorKind, FromSample, I24, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize, U24,
};
use flipstage_core::Error;
use flipstage_sound::output::BLOCK;

use super::{Booth, News, PATIENCE};

/// How many buffers a second the device is asked to take.
const BUFFERS: u32 = 100;

#[derive(Default)]
pub(super) struct Outlet {}

impl Outlet {
    /// It plays until it is dropped.
    pub fn connect(&mut self, booth: &Booth, reporter: &Sender<News>) -> Result<Stream, Error> {
        let failed = |error: cpal::Error| {
            fault(format!(
                "no sound device can be opened ({})",
                error.to_string().trim_end_matches('.')
            ))
        };
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(fault("there is no sound device"))?;
        let offer = device.default_output_config().map_err(failed)?;
        let (config, format) = (offer.config(), offer.sample_format());
        let fill =
            filler(format).ok_or(fault(format!("the sound device takes only {format} samples")))?;
        booth.set_rate(config.sample_rate);
        let build = |buffer_size: BufferSize| {
            let (booth, reporter) = (booth.clone(), reporter.clone());
            let channels = usize::from(config.channels.max(1));
            device.build_output_stream_raw(
                StreamConfig { buffer_size, ..config },
                format,
                move |data, _| fill(&booth, data, channels),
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
}

fn fault(message: impl Into<String>) -> Error {
    Error::new(flipstage_core::ErrorKind::Io, message)
}

fn filler(format: SampleFormat) -> Option<fn(&Booth, &mut Data, usize)> {
    Some(match format {
        SampleFormat::F32 => fill::<f32>,
        SampleFormat::F64 => fill::<f64>,
        SampleFormat::I8 => fill::<i8>,
        SampleFormat::I16 => fill::<i16>,
        SampleFormat::I24 => fill::<I24>,
        SampleFormat::I32 => fill::<i32>,
        SampleFormat::I64 => fill::<i64>,
        SampleFormat::U8 => fill::<u8>,
        SampleFormat::U16 => fill::<u16>,
        SampleFormat::U24 => fill::<U24>,
        SampleFormat::U32 => fill::<u32>,
        SampleFormat::U64 => fill::<u64>,
        _ => return None,
    })
}

/// One channel gets the mean of the two sides, and any beyond two get silence.
fn fill<T: SizedSample + FromSample<f32>>(booth: &Booth, data: &mut Data, channels: usize) {
    // A sample of exactly 1 is beyond a 24-bit number.
    let convert = |sample: f32| T::from_sample(sample.min(0.999_999));
    for out in data.as_slice_mut::<T>().unwrap_or_default().chunks_mut(BLOCK * channels) {
        let block = &mut [[0.0; 2]; BLOCK][..out.len() / channels];
        booth.mix(block);
        for (frame, &mut [left, right]) in out.chunks_exact_mut(channels).zip(block) {
            frame.fill(T::EQUILIBRIUM);
            match frame {
                [first, second, ..] => (*first, *second) = (convert(left), convert(right)),
                _ => frame.fill(convert(0.5 * (left + right))),
            }
        }
    }
}
