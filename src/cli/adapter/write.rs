//! `rigprobe adapter write`.

use std::io::Write;
use std::path::Path;

use clap::ValueEnum;

use crate::base::files::{self, Folder, Staged};
use crate::base::mistake::Mistake;
use crate::base::text::shell_word;
use crate::cli::{CliError, Status, commentary};

#[derive(Clone, Copy, ValueEnum)]
pub enum Adapter {
    /// three.js, with three-vrm for springs and constraints
    Three,
    /// Blender, through the bpy module or a Blender on PATH
    Blender,
    /// The official Spine runtime, spine-core 4.3, or your own port in its place
    Spine,
    /// A small player in plain Python, to start your own from
    Python,
}

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        ($folder, &[$(($name, include_str!(concat!("../../../adapters/", $folder, "/", $name)))),*][..])
    };
}

pub fn execute(adapter: Adapter, folder: Option<&Path>) -> Result<Status, CliError> {
    let ((name, contents), next) = match adapter {
        Adapter::Three => (
            embedded!("three": "adapter.js", "load.js", "package.json"),
            "npm install --prefix FOLDER\nrigprobe adapter check node FOLDER/adapter.js",
        ),
        Adapter::Blender => (
            embedded!("blender": "adapter.py"),
            "pip install bpy    # unless Blender is on PATH\nrigprobe adapter check python3 FOLDER/adapter.py",
        ),
        Adapter::Spine => (
            embedded!("spine": "adapter.js", "runtime.js", "package.json"),
            "npm install --prefix FOLDER    # Esoteric Software's runtime, under its own licence\n\
             rigprobe adapter check node FOLDER/adapter.js",
        ),
        Adapter::Python => (embedded!("python": "adapter.py"), "rigprobe adapter check python3 FOLDER/adapter.py"),
    };
    let folder = folder.map_or_else(|| Folder::by_default(name.as_ref(), "name a folder"), Folder::named);
    let placed: Vec<_> = contents.iter().map(|(file, text)| (folder.path().join(file), text)).collect();
    if let Some((taken, _)) = placed.iter().find(|(path, _)| path.exists()) {
        return Err(CliError::Call(format!("{} is already there; choose another folder", files::shown(taken))));
    }
    folder.stage(&placed).and_then(Staged::commit).map_err(Mistake::new)?;
    let out = &mut commentary();
    for (path, _) in &placed {
        writeln!(out, "wrote {}", files::shown(path))?;
    }
    writeln!(out, "\nnext:\n{}", next.replace("FOLDER", &shell_word(&files::shown(folder.path()))))?;
    Ok(Status::Passed)
}
