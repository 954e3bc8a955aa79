//! A desktop's WebSocket, which never makes its caller wait.

use std::io;
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use flipstage_core::{Error, ErrorKind};
use flipstage_net::LONGEST_PACKET;
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use super::link::Frame;

const PATIENCE: Duration = Duration::from_secs(10);

/// Beyond so many bytes that wait to be sent, more are dropped.
const MOST_WAITING: usize = 256 << 10;

pub(super) struct Socket {
    opening: Option<JoinHandle<Result<WebSocket<TcpStream>, Error>>>,
    open: Option<Box<WebSocket<TcpStream>>>,
}

impl Socket {
    pub fn open(url: &str) -> Result<Self, Error> {
        let request = url.into_client_request().map_err(|it| Error::invalid(it.to_string()))?;
        if request.uri().scheme_str() != Some("ws") {
            return Err(Error::invalid("a desktop reaches a relay only by a `ws://` address"));
        }
        let opening = thread::Builder::new().name("relay".into()).spawn(move || {
            let (host, port) = (request.uri().host().unwrap_or_default(), request.uri().port_u16());
            let stream = TcpStream::connect(format!("{host}:{}", port.unwrap_or(80)))?;
            stream.set_nodelay(true).and(stream.set_read_timeout(Some(PATIENCE)))?;
            let longest = Some(2 * LONGEST_PACKET);
            let config =
                WebSocketConfig::default().max_message_size(longest).max_frame_size(longest);
            let config = config.write_buffer_size(0).max_write_buffer_size(MOST_WAITING);
            let (socket, _) = client_with_config(request, stream, Some(config)).map_err(failure)?;
            socket.get_ref().set_nonblocking(true)?;
            Ok(socket)
        })?;
        Ok(Self { opening: Some(opening), open: None })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        // A socket that is broken says so when it is next read.
        self.open.iter_mut().for_each(|socket| _ = socket.send(Message::binary(bytes.to_vec())));
    }

    pub fn receive(&mut self) -> Result<Option<Frame>, Error> {
        if let Some(opening) = self.opening.take_if(|it| it.is_finished()) {
            self.open = Some(opening.join().map_err(|_| failure("the connection failed"))??.into());
        }
        match self.open.as_mut().map(|socket| socket.read()) {
            None => Ok(None),
            Some(Ok(Message::Text(text))) => Ok(Some(Frame::Text(text.as_str().into()))),
            Some(Ok(Message::Binary(bytes))) => Ok(Some(Frame::Bytes(bytes.into()))),
            Some(Ok(_)) => Ok(Some(Frame::Bytes(Vec::new()))),
            Some(Err(tungstenite::Error::Io(it))) if it.kind() == io::ErrorKind::WouldBlock => {
                Ok(None)
            }
            Some(Err(_)) => Err(failure("the connection is lost")),
        }
    }
}

fn failure(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Io, cause.to_string())
}
