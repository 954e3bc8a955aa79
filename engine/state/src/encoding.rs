//! The canonical bytes of a value, which the hash digests and `same` compares.
//!
//! Each token is a tag byte and a little-endian payload, so no two descriptions share an encoding.
//! Replay checkpoints store these hashes: see `docs/formats.md` before changing anything here.

use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::visitor::{Sink, State, Token, Visitor};

/// The 64-bit hash of a value, equal on every platform. All NaNs hash alike; `0.0` and `-0.0` differ.
pub fn hash(value: &(impl State + ?Sized)) -> u64 {
    Encoder::new(true).encode(&value).digest()
}

/// Whether two values have the same description, and neither has a skipped part.
pub fn same<T: State + ?Sized>(a: &T, b: &T) -> bool {
    if let Some((a, b)) = a.as_plain_text().zip(b.as_plain_text()) {
        return a == b;
    }
    let first = Encoder::new(false).encode(&a);
    let length = first.bytes.len();
    let both = first.encode(&b);
    !both.skipped && both.bytes[..length] == both.bytes[length..]
}

thread_local! {
    /// The buffer of the last encoder, so that comparing small values allocates nothing.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// How many bytes gather before they go to the streaming hash.
const SPILL: usize = 16 * 1024;

pub(crate) struct Encoder {
    bytes: Vec<u8>,
    spilled: Option<Box<Xxh3Default>>,
    hashing: bool,
    skipped: bool,
}

impl Encoder {
    fn new(hashing: bool) -> Self {
        let bytes = SPARE.try_with(Cell::take).unwrap_or_default();
        Self { bytes, spilled: None, hashing, skipped: false }
    }

    fn encode(self, value: &dyn State) -> Self {
        let mut visitor = Visitor { sink: Sink::Bytes(self) };
        value.visit(&mut visitor);
        match visitor.sink {
            Sink::Bytes(encoder) => encoder,
            _ => unreachable!("a visitor keeps its sink"),
        }
    }

    pub(crate) fn is_hashing(&self) -> bool {
        self.hashing
    }

    pub(crate) fn push(&mut self, token: Token<'_>) {
        match token {
            Token::Null => self.bytes.push(0),
            Token::Bool(value) => self.bytes.push(1 + u8::from(value)),
            Token::Integer { negative, magnitude } => {
                self.number(3 + u8::from(negative), magnitude)
            }
            Token::F32(value) => {
                let bits = if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() };
                self.bytes.push(5);
                self.bytes.extend_from_slice(&bits.to_le_bytes());
            }
            Token::F64(value) => {
                let bits = if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() };
                self.bytes.push(6);
                self.bytes.extend_from_slice(&bits.to_le_bytes());
            }
            Token::Text(text) => self.text(7, text),
            Token::Record => self.bytes.push(8),
            Token::List => self.bytes.push(9),
            Token::Variant(name) => self.text(10, name),
            Token::Present => self.bytes.push(11),
            Token::End => self.bytes.push(12),
            Token::Field(_) => {}
            Token::Shared(_) | Token::Code(_) if self.hashing => {}
            Token::Shared(address) => self.number(13, address as u128),
            Token::Code(id) => {
                let hasher = BuildHasherDefault::<DefaultHasher>::new();
                self.number(14, hasher.hash_one(id).into());
            }
            Token::Skipped => self.skipped = true,
        }
        if self.hashing && self.bytes.len() >= SPILL {
            self.spilled.get_or_insert_default().update(&self.bytes);
            self.bytes.clear();
        }
    }

    /// A tag, then the number in LEB128.
    fn number(&mut self, tag: u8, mut number: u128) {
        self.bytes.push(tag);
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn text(&mut self, tag: u8, text: &str) {
        self.number(tag, text.len() as u128);
        self.bytes.extend_from_slice(text.as_bytes());
    }

    fn digest(&mut self) -> u64 {
        match &mut self.spilled {
            Some(hasher) => {
                hasher.update(&self.bytes);
                hasher.digest()
            }
            None => xxh3_64(&self.bytes),
        }
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        if self.bytes.capacity() <= 2 * SPILL {
            self.bytes.clear();
            // This fails only while the thread ends, when the buffer is of no more use.
            _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.bytes)));
        }
    }
}
