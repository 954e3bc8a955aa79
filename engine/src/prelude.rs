//! What most games need: `use flipstage::prelude::*;`

pub use crate::action::{Action, Actions, Ease, RunActions, SceneActions};
pub use crate::animation::{Animation, AnimationEnd, SpriteSheet};
pub use crate::asset;
pub use crate::asset::Asset;
pub use crate::chance::EntityRng;
pub use crate::constraint::{Constraint, Reach};
pub use crate::draw::{
    Align, Alpha, Blend, Bounds, Camera, Cap, Color, ColorMatrix, Composite, Crop, Effect, Follow,
    Font, Geometry, Gradient, Hidden, Hud, Image, Join, Mesh, Parallax, Path, Pixel, Region,
    Sampling, ScaleMode, Screen, Shader, Shape, Sketch, SortByY, Sprite, Text, Vertex,
    VerticalAlign,
};
pub use crate::ecs::prelude::*;
pub use crate::field::Field;
pub use crate::input::{Binding, Button, Controls, Input, InputEvent, PadAxis, PadButton};
#[cfg(feature = "fluent")]
pub use crate::language::Translations;
pub use crate::light::{Ambient, CastsShadow, Light, LightLayers};
pub use crate::math::{self, IVec2, PI, TAU, Vec2, ivec2, vec2};
pub use crate::menu::{Anchor, Clicked, Menu, MenuButton, MenuStyle, TouchControls};
pub use crate::noise::Noise;
pub use crate::particles::{Emitter, Particles};
#[cfg(feature = "physics")]
pub use crate::physics::{
    Body, Character, Collider, Colliders, ContactEnd, ContactStart, Forces, Gravity, Joint,
    JointBreak, Mass, Motor, PhysicsOverlay, PhysicsSettings, Reaction, Simulation, Velocity,
};
pub use crate::pointer::Pointable;
pub use crate::save::{Persist, Persistent, Save, Saves, UseSlots};
pub use crate::sound::{Cue, Music, PlaySounds, SceneSounds, Sound, SoundLoop, Volumes};
#[cfg(feature = "ldtk")]
pub use crate::tiles::LdtkProject;
#[cfg(feature = "tiled")]
pub use crate::tiles::{MapObject, TiledMap};
pub use crate::tiles::{Stagger, Tile, TileLayout, TileMap, Tileset};
pub use crate::time::{Pace, Paused, Speed, Time, Timer};
pub use crate::transform::{Transform, WorldTransform};
pub use crate::transition::{Slide, Transition};
pub use crate::window::Window;
pub use crate::wire;
pub use crate::wire::{DeclareWires, Inhibited, Wire};
pub use crate::{Declare, Game, Layers, Quit, Target};
