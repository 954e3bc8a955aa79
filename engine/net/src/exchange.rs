//! The players who are present trade their input, through fortress-rollback. It resends, guesses, takes
//! guesses back and measures who is ahead. Its session cannot gain a player, so each cast has a new one.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use flipstage_core::{Error, ErrorKind};
use fortress_rollback::network::codec;
use fortress_rollback::{
    Config, DesyncDetection, FortressError, FortressRequest, InputStatus, Message,
    NonBlockingSocket, P2PSession, PlayerHandle, ProtocolConfig, SessionBuilder, SessionState,
    SyncConfig,
};

use crate::deed::Moves;
use crate::hands::Parcel;
use crate::pieces::Pieces;

/// The most messages that wait to be read.
const MOST_WAITING: usize = 256;

/// The host decides who has gone, so the library must not.
const NEVER: Duration = Duration::from_secs(3_600);

/// Where a message of the library has its kind, and how many kinds serve to trade input. The later ones
/// let a player drop another, and speak in their name.
const KIND: std::ops::Range<usize> = 8..12;
const HARMLESS_KINDS: u8 = 10;

struct Types;

impl Config for Types {
    type Input = Parcel;
    /// The forecast goes back by itself, to the log's last tick.
    type State = ();
    /// A player's number.
    type Address = u8;
}

pub(crate) struct Exchange {
    session: P2PSession<Types>,
    post: Post,
    pieces: Pieces,
    /// In milliseconds.
    clock: Arc<AtomicU64>,
    /// The players, in the order of the library's handles.
    players: Vec<u8>,
    handle: PlayerHandle,
    /// The tick of the library's first frame.
    base: u64,
    /// The best guess for each tick from `first` on. Those before `certain` are no guesses.
    ticks: VecDeque<Moves>,
    first: u64,
    certain: u64,
    has_failed: bool,
}

/// The library's socket: what has come in, and what is to go out, each with its player.
#[derive(Clone, Default)]
struct Post(Rc<RefCell<[Vec<(u8, Message)>; 2]>>);

impl NonBlockingSocket<u8> for Post {
    fn send_to(&mut self, message: &Message, player: &u8) {
        self.0.borrow_mut()[1].push((*player, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, Message)> {
        std::mem::take(&mut self.0.borrow_mut()[0])
    }
}

/// How many ticks may be guessed. The library keeps 128, which must hold this each way.
pub(crate) fn window(rate: u32) -> u64 {
    (rate / 2).clamp(16, 48).into()
}

impl Exchange {
    /// `own` is one of the players.
    pub fn new(players: Vec<u8>, own: u8, base: u64, rate: u32, now: u64) -> Result<Self, Error> {
        let (post, clock) = (Post::default(), Arc::new(AtomicU64::new(now)));
        #[expect(clippy::disallowed_methods, reason = "only what is added to it counts")]
        let (start, elapsed) = (web_time::Instant::now(), Arc::clone(&clock));
        let protocol = ProtocolConfig {
            protocol_rng_seed: Some(base << 2 | u64::from(own)),
            clock: Some(Arc::new(move || {
                start + Duration::from_millis(elapsed.load(Ordering::Relaxed))
            })),
            ..ProtocolConfig::default()
        };
        let sync = SyncConfig {
            num_sync_packets: 1,
            sync_retry_interval: Duration::from_millis(30),
            running_retry_interval: Duration::from_millis(20),
            ..SyncConfig::default()
        };
        let open = || {
            let mut builder = (SessionBuilder::<Types>::new().with_num_players(players.len())?)
                .with_fps(rate as usize)?
                .with_max_prediction_window(window(rate) as usize)
                .with_desync_detection_mode(DesyncDetection::Off)
                .with_disconnect_timeout(NEVER)
                .with_protocol_config(protocol)
                .with_sync_config(sync);
            for (handle, &player) in players.iter().enumerate() {
                builder = match player == own {
                    true => builder.add_local_player(handle)?,
                    false => builder.add_remote_player(handle, player)?,
                };
            }
            builder.start_p2p_session(post.clone())
        };
        let session = open().map_err(|error: FortressError| {
            Error::new(ErrorKind::Io, format!("the players cannot trade input: {error}"))
        })?;
        let handle = PlayerHandle::new(players.partition_point(|player| *player < own));
        let ticks = VecDeque::new();
        Ok(Self {
            session,
            post,
            pieces: Pieces::default(),
            clock,
            players,
            handle,
            base,
            ticks,
            first: base,
            certain: base,
            has_failed: false,
        })
    }

    pub fn receive(&mut self, from: u8, piece: &[u8]) {
        let Some(bytes) = self.pieces.join(from, piece) else { return };
        let waiting = &mut self.post.0.borrow_mut()[0];
        if waiting.len() < MOST_WAITING
            && matches!(bytes.get(KIND), Some([..HARMLESS_KINDS, 0, 0, 0]))
        {
            waiting.extend(codec::decode_message(&bytes).map(|(message, _)| (from, message)));
        }
    }

    /// Each piece that is to be sent, after the player whom it is for.
    pub fn outgoing(&mut self) -> impl Iterator<Item = (u8, Vec<u8>)> {
        let messages = std::mem::take(&mut self.post.0.borrow_mut()[1]).into_iter();
        messages.flat_map(|(player, message)| {
            let pieces = self.pieces.cut(&codec::encode(&message).unwrap_or_default());
            pieces.into_iter().map(move |piece| (player, piece))
        })
    }

    /// Reads and resends. Returns whether all the players have greeted each other.
    pub fn poll(&mut self, now: u64) -> bool {
        self.clock.store(now, Ordering::Relaxed);
        self.session.poll_remote_clients();
        self.session.events().for_each(drop);
        self.session.current_state() == SessionState::Running
    }

    /// The first tick that has no guess yet.
    pub fn end(&self) -> u64 {
        self.first + self.ticks.len() as u64
    }

    pub fn is_ahead(&self) -> bool {
        self.session.frames_ahead() >= 2
    }

    /// Sends this machine's parcel for the next tick, and corrects the guesses. Returns whether that
    /// tick has a guess now. A session that has failed stands still, until the host makes a new one.
    pub fn advance(&mut self, parcel: Parcel) -> bool {
        let (before, session) = (self.end(), &mut self.session);
        let added = session.add_local_input(self.handle, parcel);
        let Ok(requests) = added.and_then(|()| session.advance_frame()) else { return false };
        // Another player has said that somebody is gone, which only the host may.
        let is_blanked = |request: &FortressRequest<Types>| match request {
            FortressRequest::AdvanceFrame { inputs } => {
                inputs.iter().any(|it| it.1 == InputStatus::Disconnected)
            }
            _ => false,
        };
        self.has_failed |= requests.iter().any(is_blanked);
        if self.has_failed {
            return false;
        }
        let mut tick = before;
        for request in requests {
            match request {
                FortressRequest::SaveGameState { cell, frame } => {
                    _ = cell.save(frame, Some(()), None)
                }
                FortressRequest::LoadGameState { frame, .. } => {
                    tick = self.base + frame.as_i32() as u64;
                    self.ticks.truncate(tick.saturating_sub(self.first) as usize);
                }
                FortressRequest::AdvanceFrame { inputs } => {
                    let moves =
                        self.players.iter().zip(&inputs).flat_map(|(player, (parcel, _))| {
                            parcel
                                .deeds(tick)
                                .filter(|it| it.is_up_to(*player))
                                .map(|deed| (*player, deed))
                        });
                    self.ticks.extend((tick >= self.first).then(|| moves.collect()));
                    tick += 1;
                }
            }
        }
        let confirmed = (self.session.confirmed_frame().as_i32() + 1) as u64;
        self.certain = self.end().min(self.base + confirmed);
        self.end() > before
    }

    pub fn guess(&self, tick: u64) -> Option<&Moves> {
        self.ticks.get(tick.checked_sub(self.first)? as usize)
    }

    /// The first tick for which some player's input is still a guess.
    pub fn certain(&self) -> u64 {
        self.certain
    }

    pub fn forget_before(&mut self, tick: u64) {
        while self.first < tick && self.ticks.pop_front().is_some() {
            self.first += 1;
        }
    }
}
