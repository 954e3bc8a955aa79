//! What Cargo knows of the project.

use std::cell::OnceCell;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flipstage::Error;
use flipstage_golden::__private::Sources;
use serde::Deserialize;

use crate::Result;
use crate::runner::no_cargo;

#[derive(Clone, Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    target_directory: PathBuf,
    pub packages: Vec<Package>,
    /// The ids of the packages that Cargo takes in the working folder, if none is named.
    pub workspace_default_members: Vec<String>,
    #[serde(skip)]
    sources: OnceCell<Sources>,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub default_run: Option<String>,
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    pub metadata: serde_json::Value,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
}

impl Workspace {
    /// The one that holds the working folder.
    pub fn find() -> Result<Self> {
        let mut metadata = cargo();
        metadata.args(["metadata", "--no-deps", "--format-version", "1"]).stderr(Stdio::inherit());
        let output = metadata.output().map_err(no_cargo)?;
        if !output.status.success() {
            return Err(Error::invalid(
                "cargo cannot read the project: run this in the folder of your game",
            ));
        }
        serde_json::from_slice(&output.stdout).map_err(|error| {
            Error::invalid(format!("cannot read what `cargo metadata` printed: {error}"))
        })
    }

    /// A folder of ours among the build's files.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.target_directory.join("flipstage").join(name)
    }

    /// Its files, and those of the packages that it takes from a path.
    pub fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| self.list_sources())
    }

    /// The same, as they are now.
    pub fn list_sources(&self) -> Sources {
        let dependencies = self.packages.iter().flat_map(|package| &package.dependencies);
        let mut folders: Vec<&Path> = dependencies.filter_map(|it| it.path.as_deref()).collect();
        folders.retain(|folder| !folder.starts_with(&self.root));
        folders.push(&self.root);
        Sources::in_folders(&folders, &self.results())
    }

    /// Where this machine's tests leave their results.
    pub fn results(&self) -> PathBuf {
        let moved = env::var_os("FLIPSTAGE_RESULTS_DIR").filter(|folder| !folder.is_empty());
        moved.map_or_else(|| self.scratch("results"), |folder| self.root.join(folder))
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

impl Target {
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// The Cargo that started this program, if one did.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}
