//! The guided search, on small games with known answers.

mod bugs;
mod maze;
mod reaching;
mod routes;
