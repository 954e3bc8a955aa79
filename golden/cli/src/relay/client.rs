//! One connection to the relay, and its limits.

use std::io;
use std::net::IpAddr;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use flipstage_net::LONGEST_PACKET;
use mio::net::TcpStream;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response, ServerHandshake};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Bytes, Message, WebSocket};

/// The bytes a second that are passed on for a guest, and how many times that a host gets. Each message
/// counts for some more than its length. What goes beyond is dropped, which a match bears as loss.
const RATE: f64 = (1 << 20) as f64;
const HOSTS_SHARE: f64 = 4.0;
const OVERHEAD: f64 = 128.0;

/// Beyond so many bytes that wait to be sent, more are dropped.
const MOST_WAITING: usize = 128 << 10;

const LONGEST_GREETING: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

pub struct Client {
    pub address: IpAddr,
    stage: Option<Stage>,
    path: Receiver<String>,
    heard: Instant,
    rate: f64,
    /// How many bytes it may send now. It is closed once it owes a second's worth.
    credit: f64,
}

enum Stage {
    New(TcpStream, NotePath),
    Greeting(MidHandshake<ServerHandshake<TcpStream, NotePath>>),
    Open(WebSocket<TcpStream>),
}

pub enum Heard {
    Nothing,
    Noise,
    Path(String),
    Packet(Bytes),
    End(&'static str),
}

struct NotePath(Sender<String>);

impl Callback for NotePath {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        _ = self.0.send(request.uri().path().into());
        Ok(response)
    }
}

impl Client {
    pub fn new(stream: TcpStream, address: IpAddr, now: Instant) -> Self {
        _ = stream.set_nodelay(true);
        let (sender, path) = channel();
        let stage = Some(Stage::New(stream, NotePath(sender)));
        Self { address, stage, path, heard: now, rate: RATE, credit: RATE }
    }

    pub fn hear(&mut self, now: Instant) -> Heard {
        let Some(socket) = self.socket() else { return self.greet() };
        _ = socket.flush();
        let message = match socket.read() {
            Ok(message) => message,
            Err(tungstenite::Error::Io(it)) if it.kind() == io::ErrorKind::WouldBlock => {
                return Heard::Nothing;
            }
            Err(tungstenite::Error::Capacity(_)) => return Heard::End("a packet was too large"),
            Err(_) => return Heard::End("the connection is broken"),
        };
        let earned = (now - std::mem::replace(&mut self.heard, now)).as_secs_f64() * self.rate;
        self.credit = (self.credit + earned).min(self.rate) - message.len() as f64 - OVERHEAD;
        match message {
            _ if self.credit < -self.rate => Heard::End("it was sent too much"),
            Message::Binary(packet) if self.credit >= 0.0 => Heard::Packet(packet),
            Message::Close(_) => Heard::End("goodbye"),
            _ => Heard::Noise,
        }
    }

    fn greet(&mut self) -> Heard {
        let longest = Some(LONGEST_PACKET + size_of::<u32>());
        let config = WebSocketConfig::default().max_message_size(longest).max_frame_size(longest);
        let config =
            config.read_buffer_size(4_096).write_buffer_size(0).max_write_buffer_size(MOST_WAITING);
        let outcome = match self.stage.take() {
            Some(Stage::New(stream, note)) => {
                tungstenite::accept_hdr_with_config(stream, note, Some(config))
            }
            Some(Stage::Greeting(greeting)) => greeting.handshake(),
            _ => return Heard::End(""),
        };
        match outcome {
            Ok(socket) => self.stage = Some(Stage::Open(socket)),
            Err(HandshakeError::Interrupted(greeting)) => {
                self.stage = Some(Stage::Greeting(greeting));
                return Heard::Nothing;
            }
            Err(HandshakeError::Failure(_)) => return Heard::End(""),
        }
        Heard::Path(self.path.try_recv().unwrap_or_default())
    }

    pub fn make_host(&mut self, code: &str) {
        self.rate *= HOSTS_SHARE;
        self.say(Message::text(format!("room {code}")));
    }

    pub fn send(&mut self, packet: Vec<u8>) {
        self.say(Message::binary(packet));
    }

    /// Asks one that is quiet for a sign of life, and returns whether it may stay.
    pub fn keep(&mut self, now: Instant) -> bool {
        if now - self.heard >= LONGEST_GREETING {
            self.say(Message::Ping(Bytes::new()));
        }
        now - self.heard < if self.socket().is_some() { LONGEST_SILENCE } else { LONGEST_GREETING }
    }

    pub fn close(mut self, reason: &str) {
        self.say(Message::text(reason));
        self.say(Message::Close(None));
    }

    /// A connection that is broken says so when it is next read.
    fn say(&mut self, message: Message) {
        self.socket().into_iter().for_each(|socket| _ = socket.send(message.clone()));
    }

    fn socket(&mut self) -> Option<&mut WebSocket<TcpStream>> {
        match &mut self.stage {
            Some(Stage::Open(socket)) => Some(socket),
            _ => None,
        }
    }
}
