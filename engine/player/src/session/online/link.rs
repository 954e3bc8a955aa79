//! The way to the other machines: UDP, or a room of a relay. `docs/formats.md` has the relay's protocol.

#[cfg(not(web))]
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use flipstage_core::{Error, ErrorKind};
use flipstage_net::{Address, Connect, Role};

use super::socket::Socket;

/// The most characters that are taken of what a relay says.
const LONGEST_TEXT: usize = 200;

/// What a WebSocket receives.
#[cfg_attr(all(target_family = "wasm", not(web)), expect(dead_code))]
pub(super) enum Frame {
    Text(String),
    Bytes(Vec<u8>),
}

pub(super) struct Link {
    way: Way,
    is_host: bool,
    /// What others give to `--join`.
    invitation: Option<String>,
}

enum Way {
    #[cfg(not(web))]
    /// With the host's address. A host with several may answer from another, so a guest hears them all.
    Udp(UdpSocket, SocketAddr),
    Relay(Socket, String),
}

impl Link {
    pub fn open(wish: &Connect) -> Result<Self, Error> {
        let (address, is_host) = (wish.address.trim(), wish.role == Role::Host);
        let opened = match address.split_once("://") {
            Some(_) => relay(address.trim_end_matches('/'), is_host).map(|way| (way, None)),
            None => udp(address, is_host),
        };
        let verb = if is_host { "host on" } else { "join" };
        let (way, invitation) =
            opened.map_err(|it| it.within(format_args!("cannot {verb} {address:?}")))?;
        Ok(Self { way, is_host, invitation })
    }

    pub fn invitation(&self) -> Option<&str> {
        self.invitation.as_deref()
    }

    /// A packet that cannot be sent is lost like any other.
    pub fn send(&mut self, to: Address, packet: &[u8]) {
        match (&mut self.way, to) {
            #[cfg(not(web))]
            (Way::Udp(socket, _), Address::Socket(to)) => _ = socket.send_to(packet, to),
            #[cfg(not(web))]
            (Way::Udp(socket, host), _) => _ = socket.send_to(packet, *host),
            (Way::Relay(socket, _), Address::Number(guest)) if self.is_host => {
                socket.send(&[&guest.to_le_bytes(), packet].concat());
            }
            (Way::Relay(socket, _), _) => socket.send(packet),
        }
    }

    /// An empty packet stands for one that was not for the peer.
    pub fn receive(&mut self) -> Result<Option<(Address, Vec<u8>)>, Error> {
        let nothing = (Address::Number(0), Vec::new());
        match &mut self.way {
            #[cfg(not(web))]
            Way::Udp(socket, _) => {
                let mut buffer = [0; flipstage_net::LONGEST_PACKET + 1];
                Ok(match socket.recv_from(&mut buffer) {
                    Ok((length, from)) => Some((Address::Socket(from), buffer[..length].into())),
                    Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => None,
                    // It tells of an earlier packet, to a port that was not open yet or no longer is.
                    Err(_) => Some(nothing),
                })
            }
            Way::Relay(socket, relay) => {
                let trouble = |cause: &str| {
                    let cause = String::from_iter(
                        cause.chars().filter(|it| !it.is_control()).take(LONGEST_TEXT),
                    );
                    Error::new(ErrorKind::Io, format!("the relay at {relay}: {cause}"))
                };
                Ok(match socket.receive().map_err(|cause| trouble(&cause.to_string()))? {
                    None => None,
                    Some(Frame::Bytes(bytes)) if !self.is_host => Some((nothing.0, bytes)),
                    Some(Frame::Bytes(bytes)) => {
                        Some(bytes.split_first_chunk().map_or(nothing, |(guest, it)| {
                            (Address::Number(u32::from_le_bytes(*guest)), it.into())
                        }))
                    }
                    Some(Frame::Text(text)) => {
                        let is_code = |it: &&str| {
                            it.len() < 32
                                && it.chars().all(|it| it.is_ascii_alphanumeric() || it == '-')
                        };
                        let code = text
                            .strip_prefix("room ")
                            .filter(is_code)
                            .ok_or_else(|| trouble(&text))?;
                        self.invitation = Some(format!("{relay}/{code}"));
                        Some(nothing)
                    }
                })
            }
        }
    }
}

fn relay(address: &str, is_host: bool) -> Result<Way, Error> {
    let url = if is_host { format!("{address}/new") } else { address.into() };
    Ok(Way::Relay(Socket::open(&url)?, address.into()))
}

#[cfg(not(web))]
fn udp(address: &str, is_host: bool) -> Result<(Way, Option<String>), Error> {
    if address.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_err()) {
        let example = if is_host { "0.0.0.0:7777" } else { "192.168.1.20:7777" };
        return Err(Error::invalid(format!(
            "write a machine and a port, as in `{example}`, or a relay's `ws://` address"
        )));
    }
    // Both ends of `localhost` must choose alike.
    let place = address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    let place = place.ok_or_else(|| Error::invalid("no machine has that name"))?;
    let anywhere = if place.is_ipv6() { "[::]:0" } else { "0.0.0.0:0" };
    let socket = if is_host { UdpSocket::bind(place) } else { UdpSocket::bind(anywhere) }?;
    socket.set_nonblocking(true)?;
    let mut own = socket.local_addr()?;
    if is_host && own.ip().is_unspecified() {
        own.set_ip(outward_address(own.ip()));
    }
    Ok((Way::Udp(socket, place), is_host.then(|| own.to_string())))
}

/// The address of this machine from which it would send to others, or else its loopback.
#[cfg(not(web))]
fn outward_address(any: IpAddr) -> IpAddr {
    // These are set aside for examples, and connecting sends nothing.
    let (far, own): (_, IpAddr) = match any {
        IpAddr::V4(_) => ("192.0.2.1:9", Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(_) => ("[2001:db8::1]:9", Ipv6Addr::LOCALHOST.into()),
    };
    let routed = UdpSocket::bind((any, 0)).and_then(|it| it.connect(far).and(it.local_addr()));
    routed.map_or(own, |it| it.ip())
}

#[cfg(web)]
fn udp(_: &str, _: bool) -> Result<(Way, Option<String>), Error> {
    Err(Error::invalid("a page has no UDP, so it needs a relay's `ws://` or `wss://` address"))
}
