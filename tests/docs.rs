//! Runs the Rust examples in the manual as doctests.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    actions: "../docs/actions.md",
    assets: "../docs/assets.md",
    bevy: "../docs/bevy.md",
    blocks: "../docs/blocks.md",
    cameras: "../docs/cameras.md",
    canvas: "../docs/canvas.md",
    characters: "../docs/characters.md",
    determinism: "../docs/determinism.md",
    drawing: "../docs/drawing.md",
    ecs: "../docs/ecs.md",
    effects: "../docs/effects.md",
    errors: "../docs/errors.md",
    extending: "../docs/extending.md",
    formats: "../docs/formats.md",
    games: "../docs/games.md",
    input: "../docs/input.md",
    installing: "../docs/installing.md",
    interface: "../docs/interface.md",
    languages: "../docs/languages.md",
    maps: "../docs/maps.md",
    menus: "../docs/menus.md",
    nodes: "../docs/nodes.md",
    online: "../docs/online.md",
    paths: "../docs/paths.md",
    physics: "../docs/physics.md",
    pure: "../docs/pure.md",
    shipping: "../docs/shipping.md",
    running: "../docs/running.md",
    saves: "../docs/saves.md",
    search: "../docs/search.md",
    shaders: "../docs/shaders.md",
    sound: "../docs/sound.md",
    testing: "../docs/testing.md",
    text: "../docs/text.md",
    tutorial: "../docs/tutorial.md",
    undo: "../docs/undo.md",
    watching: "../docs/watching.md",
    web: "../docs/web.md",
    window: "../docs/window.md",
    wires: "../docs/wires.md",
    worlds: "../docs/worlds.md",
}
