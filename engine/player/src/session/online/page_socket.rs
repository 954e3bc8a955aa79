//! A page's WebSocket.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use flipstage_core::{Error, ErrorKind};
use flipstage_net::LONGEST_PACKET;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::link::Frame;
use crate::web;

/// Beyond so many messages that wait to be read, or bytes that wait to be sent, more are dropped.
const MOST_UNREAD: usize = 1_024;
const MOST_WAITING: u32 = 256 << 10;

pub(super) struct Socket {
    socket: WebSocket,
    unread: Rc<RefCell<VecDeque<Frame>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    pub fn open(url: &str) -> Result<Self, Error> {
        let socket = WebSocket::new(url).map_err(|it| Error::invalid(web::describe(&it)))?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let unread = Rc::new(RefCell::new(VecDeque::new()));
        let shared = Rc::clone(&unread);
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let frame = event.data().as_string().map(Frame::Text).or_else(|| {
                let bytes = Uint8Array::new(&event.data());
                (bytes.length() as usize <= 2 * LONGEST_PACKET)
                    .then(|| Frame::Bytes(bytes.to_vec()))
            });
            let mut unread = shared.borrow_mut();
            if unread.len() < MOST_UNREAD {
                unread.extend(frame);
            }
        });
        socket.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        Ok(Self { socket, unread, _listener: listener })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        let is_open = self.socket.ready_state() == WebSocket::OPEN;
        if is_open && self.socket.buffered_amount() < MOST_WAITING {
            // A socket that is broken says so when it is next read.
            _ = self.socket.send_with_u8_array(bytes);
        }
    }

    pub fn receive(&mut self) -> Result<Option<Frame>, Error> {
        match self.unread.borrow_mut().pop_front() {
            None if self.socket.ready_state() == WebSocket::CLOSED => {
                Err(Error::new(ErrorKind::Io, "it cannot be reached, or the connection is lost"))
            }
            frame => Ok(frame),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.socket.set_onmessage(None);
        _ = self.socket.close();
    }
}
