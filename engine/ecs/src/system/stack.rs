//! Commands of any size, side by side in memory that is used again.

use std::mem::{ManuallyDrop, MaybeUninit};

use crate::World;

type Word = MaybeUninit<usize>;

/// Each command is the bytes of its closure, padded to whole words, and then its `Label`. Neither
/// is aligned, so a closure is read out before it is called.
#[derive(Default)]
pub(crate) struct CommandStack(Vec<Word>);

#[derive(Clone, Copy)]
struct Label {
    /// Reads the closure out, and calls it with the world, or drops it without one.
    finish: unsafe fn(*const Word, Option<&mut World>),
    words: u32,
    /// How many commands, each set off by the one before, led to this one.
    chain: u32,
}

impl CommandStack {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push<C: FnOnce(&mut World) + Send + 'static>(&mut self, command: C) {
        let words = const { words_of::<C>() };
        let command = ManuallyDrop::new(command);
        let label = Label { finish: finish::<C>, words, chain: 0 };
        // SAFETY: the label is that of a `C`, which is not dropped here.
        unsafe { self.put((&raw const command).cast(), size_of::<C>(), label) }
    }

    /// Moves every command on top of `other`, so that the first of them is the next there.
    pub fn pour(&mut self, other: &mut Self, chain: u32) {
        while let Some((command, label)) = self.take() {
            let bytes = label.words as usize * size_of::<Word>();
            // SAFETY: `take` gave the command up, and it lies in another stack's memory.
            unsafe { other.put(command.cast(), bytes, Label { chain, ..label }) }
        }
    }

    /// The length of the chain that led to the command on top.
    pub fn next_chain(&self) -> Option<u32> {
        self.top().map(|(_, label)| label.chain)
    }

    /// Takes the command on top, and applies it, or drops it if there is no world.
    pub fn finish_next(&mut self, world: Option<&mut World>) {
        if let Some((command, label)) = self.take() {
            // SAFETY: `take` gave the command up, and its label has the function for its type.
            unsafe { (label.finish)(command, world) }
        }
    }

    pub fn clear(&mut self) {
        while !self.is_empty() {
            self.finish_next(None);
        }
    }

    /// # Safety
    /// `command` has `bytes` that fit in the label's words, and are a closure of the label's type,
    /// which is given up.
    unsafe fn put(&mut self, command: *const u8, bytes: usize, label: Label) {
        let words = label.words as usize + LABEL;
        self.0.reserve(words);
        // SAFETY: there is room for both, and a `Word` need not be initialised.
        unsafe {
            let end = self.0.as_mut_ptr().add(self.0.len());
            end.cast::<u8>().copy_from_nonoverlapping(command, bytes);
            end.add(label.words as usize).cast::<Label>().write_unaligned(label);
            self.0.set_len(self.0.len() + words);
        }
    }

    /// Gives up the command on top. Its bytes stay where they are until the next `put`.
    fn take(&mut self) -> Option<(*const Word, Label)> {
        let (start, label) = self.top()?;
        self.0.truncate(start);
        Some((self.0.as_ptr().wrapping_add(start), label))
    }

    /// Where the command on top starts, and its label.
    fn top(&self) -> Option<(usize, Label)> {
        let end = self.0.len().checked_sub(LABEL)?;
        // SAFETY: a stack that is not empty ends with a label.
        let label = unsafe { self.0[end..].as_ptr().cast::<Label>().read_unaligned() };
        Some((end - label.words as usize, label))
    }
}

impl Drop for CommandStack {
    fn drop(&mut self) {
        self.clear();
    }
}

const LABEL: usize = words_of::<Label>() as usize;

const fn words_of<T>() -> u32 {
    let words = size_of::<T>().div_ceil(size_of::<Word>());
    assert!(words <= u32::MAX as usize);
    words as u32
}

/// # Safety
/// There is a `C` at `command`, which is given up.
unsafe fn finish<C: FnOnce(&mut World)>(command: *const Word, world: Option<&mut World>) {
    // SAFETY: the same promise.
    let command = unsafe { command.cast::<C>().read_unaligned() };
    if let Some(world) = world {
        command(world);
    }
}
