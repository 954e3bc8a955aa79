//! What must keep working in every release. Add to it, and never edit it.

mod first_release;
mod formats;
mod second_formats;
