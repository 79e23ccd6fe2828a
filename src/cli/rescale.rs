//! `rigprobe rescale`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{CliError, Status, unless_closed};
use crate::base::files::{self, Folder};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::text::{printable, rounded};
use crate::format::gltf::asset::Asset;
use crate::report::style::BAD;
use crate::scale::{self, Operation, Package, Proof, Rebase, Request, ScaleError};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .glb, .gltf, .vrm or .vrma file, which is never changed
    input: PathBuf,
    /// The file to write, of the same kind
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What every length is multiplied by (0.01 takes centimetres to metres); or for `rest_bind`, the root's scale
    #[arg(long, value_parser = factor, allow_hyphen_values = true)]
    factor: f64,
    #[arg(long, value_enum, default_value_t)]
    operation: Operation,
    /// For `rest_bind`: the name or index of the node that has the scale
    #[arg(long, value_name = "NODE", required_if_eq("operation", "rest_bind"))]
    root: Option<String>,
    /// For `rest_bind`: the index of the skin [default: every skin under the root]
    #[arg(long, value_name = "INDEX", requires = "root")]
    skin: Option<usize>,
    /// Carry over an extension that rigprobe does not know, because it holds no length
    #[arg(long, value_name = "NAME")]
    keep_extension: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Pretty,
    /// The evidence, on one line
    Json,
}

fn factor(text: &str) -> Result<f64, &'static str> {
    Dimension::Ratio
        .parse(text)
        .filter(|&factor| factor > 0.0)
        .ok_or("expected a number above zero, such as 0.01 or 1/2.54")
}

impl Arguments {
    fn request(&self) -> Result<Request, CliError> {
        if self.root.is_some() != (self.operation == Operation::RestBind) {
            return Err(CliError::Call("`--root` and `--operation rest_bind` go together".to_owned()));
        }
        let rebase = self.root.clone().map(|root| Rebase { root, skin: self.skin });
        Ok(Request { factor: self.factor, rebase, keep_extensions: self.keep_extension.clone() })
    }
}

pub fn execute(arguments: &Arguments) -> Result<Status, CliError> {
    if ["fbx", "bvh", "json", "skel"].contains(&&*files::extension(&arguments.input)) {
        let input = files::shown(&arguments.input);
        return Err(CliError::Call(format!("`rescale` reads only glTF; export {input} as glTF first")));
    }
    let (request, source) = (arguments.request()?, Asset::open(&arguments.input)?);
    let output = files::absolute(&arguments.output);
    check_container(&source, &output)?;
    let (package, proof) = match scale::rescale(&source, &request, &output, None) {
        Ok(result) => result,
        Err(ScaleError::Mistake(mistake)) => return Err(mistake.into()),
        Err(ScaleError::Refused(obstacles)) => {
            anstream::eprintln!(
                "{BAD}error{BAD:#}: cannot rescale {}; nothing was written",
                files::shown(&source.path)
            );
            for line in scale::listed(&obstacles) {
                anstream::eprintln!("  {}", printable(&line));
            }
            if arguments.format == Format::Json {
                unless_closed(writeln!(io::stdout(), "{}", json!({ "refused": obstacles })))?;
            }
            return Ok(Status::Wrong);
        }
    };
    let written = if proof.failure.is_none() { write(&source, &package)? } else { Vec::new() };
    let text = if arguments.format == Format::Json { proof.evidence().to_string() } else { pretty(&proof, &written) };
    unless_closed(writeln!(io::stdout(), "{text}"))?;
    Ok(if proof.failure.is_none() { Status::Passed } else { Status::Failed })
}

fn check_container(source: &Asset, output: &Path) -> Result<(), CliError> {
    let extension = files::extension(output);
    let (is_wrong, kind) = match source.glb {
        Some(_) => (extension == "gltf", "GLB"),
        None => (["glb", "vrm", "vrma", "bin"].iter().any(|other| extension == *other), ".gltf"),
    };
    let message =
        format!("the output is a {kind} file, as the input is, so it cannot be called {}", files::shown(output));
    if is_wrong { Err(CliError::Call(message)) } else { Ok(()) }
}

/// Checks every destination and writes every file before it replaces any. Then the earlier buffers go first and the
/// new ones come last, so that a kill leaves a file that lacks a buffer, and never one with the other version's.
fn write(source: &Asset, package: &Package) -> Result<Vec<PathBuf>, CliError> {
    let buffers = source.document.buffers.iter().filter_map(|buffer| buffer.uri.as_ref());
    let mut inputs: Vec<_> = buffers.chain(&package.images).filter_map(|uri| source.file_for(uri)).collect();
    inputs.push(source.path.clone());
    let mut outputs: Vec<_> = package.buffers.values().map(|file| (&file.path, file.bytes.as_slice())).collect();
    outputs.insert(0, (&package.path, &package.bytes));
    for (path, _) in &outputs {
        if inputs.iter().any(|input| files::is_same_file(input, path)) {
            return Err(CliError::Call(format!("{} is part of the input; choose another output", files::shown(path))));
        }
        if path.is_dir() {
            return Err(CliError::Call(format!("{} is a folder; the output is a file", files::shown(path))));
        }
    }
    let earlier = buffers_to_replace(package)?;
    let images = images_to_copy(source, package)?;
    let images: Vec<_> = images.iter().map(|(path, bytes)| (path, bytes.as_slice())).collect();
    let folder = Folder::named(files::folder_of(&package.path));
    let staged = folder.stage(&[&images[..], &outputs[..]].concat()).map_err(Mistake::new)?;
    for buffer in earlier {
        folder.remove(buffer).map_err(Mistake::new)?;
    }
    staged.commit().map_err(Mistake::new)?;
    Ok(outputs.into_iter().chain(images).map(|(path, _)| path.clone()).collect())
}

/// The user named only the main file, so a buffer may replace only one of an earlier output of that name.
fn buffers_to_replace(package: &Package) -> Result<Vec<&PathBuf>, CliError> {
    let is_taken = |file: &&scale::BufferFile| {
        file.path.exists() && !files::read(&file.path, &limits::ASSET_BYTES).is_ok_and(|bytes| bytes == *file.bytes)
    };
    let taken: Vec<_> = package.buffers.values().filter(is_taken).map(|file| &file.path).collect();
    let earlier = if taken.is_empty() { Vec::new() } else { package.earlier_buffers().unwrap_or_default() };
    if let Some(stranger) = taken.iter().find(|path| !earlier.iter().any(|own| files::is_same_file(own, path))) {
        let [buffer, main] = [stranger, &package.path].map(|path| files::shown(path));
        let advice = "remove it, or choose another output";
        return Err(CliError::Call(format!("{buffer} exists, and does not belong to {main}; {advice}")));
    }
    Ok(taken)
}

/// Images keep their URIs, so an output in another folder needs its own copies.
fn images_to_copy(source: &Asset, package: &Package) -> Result<Vec<(PathBuf, Vec<u8>)>, Mistake> {
    let [from, to] = [&source.path, &package.path].map(|path| files::absolute(path).with_file_name(""));
    let read = |path: &Path| files::read(path, &limits::ASSET_BYTES).map_err(Mistake::new);
    let mut copies = Vec::new();
    for uri in package.images.iter().filter(|uri| !files::is_same_file(&from, &to) && !uri.contains("://")) {
        let image = source.file_for(uri).filter(|image| image.is_file());
        let Some((image, inside)) = image.as_ref().and_then(|image| Some((image, image.strip_prefix(&from).ok()?)))
        else {
            anstream::eprintln!(
                "note: the image `{}` is not in the input's folder, and was not copied",
                printable(uri)
            );
            continue;
        };
        let (bytes, copy) = (read(image)?, to.join(inside));
        if !copy.exists() {
            copies.push((copy, bytes));
        } else if read(&copy)? != bytes {
            let clash = format!("{} is not the input's image of that name", files::shown(&copy));
            return Err(Mistake::new(clash).help("remove it, or write the output to another folder"));
        }
    }
    Ok(copies)
}

fn pretty(proof: &Proof, written: &[PathBuf]) -> String {
    let mut lines = vec![printable(&proof.summary())];
    let residual = |(kind, largest): (&str, Option<f64>)| {
        format!("  {kind:<24} {}", largest.map_or_else(|| "not evaluated".to_owned(), rounded))
    };
    lines.extend(proof.residuals().map(residual));
    lines.extend(written.iter().map(|path| format!("wrote {}", files::shown(path))));
    lines.extend(written.is_empty().then(|| "the result failed its proof, so nothing was written".to_owned()));
    lines.join("\n")
}
