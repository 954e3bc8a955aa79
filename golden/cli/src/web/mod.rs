//! `web`: a game as a folder of static files. `docs/web.md` is the manual.

mod options;
mod program;
mod site;
mod tools;

pub use options::Options;
use program::Program;
use site::Site;

use crate::Result;
use crate::terminal::say;
use crate::workspace::Workspace;

const TARGET: &str = "wasm32-unknown-unknown";

/// Whatever can be refused is refused before the long build.
pub fn build(workspace: &Workspace, options: &Options) -> Result<()> {
    let program = Program::choose(workspace, options)?;
    let folder = options.out.clone().unwrap_or_else(|| workspace.scratch("web"));
    let site = Site::at(&folder)?;
    tools::check(&program.bindgen_version()?)?;
    let bindings = workspace.scratch("web-bindings").join(&program.name);
    tools::bind(&program.compile()?, &bindings, options.is_dev)?;
    site.write(&program.name, &bindings)?;
    say(&format!(
        "Wrote {}\nPut that folder on any web server. To try it, go there and run \
         `python3 -m http.server`, and open http://localhost:8000",
        folder.display()
    ));
    Ok(())
}
