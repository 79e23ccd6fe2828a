//! Another commit's snapshots, copied out of Git into a scratch folder. The work tree and the index
//! are never touched.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::files::{self, Folder};
use crate::base::limits::{self, OverLimit};

#[derive(Debug, thiserror::Error)]
pub enum RevisionError {
    #[error("cannot run `git`, which `--against` needs: {0}")]
    NoGit(io::Error),
    #[error("Git cannot read {}: {said}", files::shown(.folder))]
    Git { folder: PathBuf, said: String },
    #[error("there is no commit `{0}` in this repository; a shallow clone must fetch it first")]
    Unknown(String),
    #[error("cannot copy the snapshots out of Git: {0}")]
    Copy(#[from] io::Error),
    #[error(transparent)]
    TooLarge(#[from] OverLimit),
}

/// A folder as one commit has it. The copy lasts as long as this does.
pub struct Revision {
    pub commit: String,
    scratch: tempfile::TempDir,
    /// The part of the folder's path that the work tree lacks.
    missing: PathBuf,
}

struct Blob {
    id: String,
    bytes: u64,
    path: PathBuf,
}

impl Revision {
    /// `folder` is absolute, and need exist neither now nor in the commit.
    pub fn read(name: &str, folder: &Path) -> Result<Self, RevisionError> {
        let present = folder.ancestors().find(|above| above.is_dir()).unwrap_or(folder);
        let missing = folder.strip_prefix(present).unwrap_or(Path::new("")).to_owned();
        let git = Git(present);
        git.output(["rev-parse", "--git-dir"])?;
        let commit = git.output(["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{commit}}")]);
        let commit = commit.map_err(|_| RevisionError::Unknown(name.to_owned()))?.trim().to_owned();
        let inside = files::with_slashes(&Path::new(".").join(&missing));
        let listing = git.output(["ls-tree", "-r", "-z", "--long", &commit, "--", &inside])?;
        let blobs: Vec<_> = listing.split('\0').filter_map(Blob::of_entry).collect();
        blobs.iter().try_for_each(|blob| limits::TRACE_BYTES.check(blob.bytes))?;
        let scratch = tempfile::tempdir()?;
        git.copy(&blobs, &Folder::named(scratch.path()))?;
        Ok(Self { commit, scratch, missing })
    }

    pub fn folder(&self) -> PathBuf {
        self.scratch.path().join(&self.missing)
    }
}

impl Blob {
    /// From `MODE TYPE ID SIZE<tab>PATH`. Only snapshots and sidecars, and no link or path that leads out.
    fn of_entry(entry: &str) -> Option<Self> {
        let (facts, path) = entry.split_once('\t')?;
        let ["100644" | "100755", "blob", id, bytes] = facts.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let path = PathBuf::from(path);
        let is_ours = path.extension().is_some_and(|end| end == "snap" || end == "bin");
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        (is_ours && stays_inside).then_some(Self { id: id.to_owned(), bytes: bytes.parse().ok()?, path })
    }
}

/// Git, started in a folder.
struct Git<'a>(&'a Path);

impl Git<'_> {
    fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new("git");
        // A hook sets these, relative to the folder that it runs in, which this is not.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
        command.current_dir(self.0).arg("--literal-pathspecs").args(arguments);
        command
    }

    fn output<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Result<String, RevisionError> {
        let output = self.command(arguments).output().map_err(RevisionError::NoGit)?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        let said = String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned();
        Err(RevisionError::Git { folder: self.0.to_owned(), said })
    }

    fn copy(&self, blobs: &[Blob], to: &Folder) -> Result<(), RevisionError> {
        // Asked through a file, so that neither process waits for the other to read.
        let mut wanted = tempfile::tempfile()?;
        wanted.write_all(blobs.iter().flat_map(|blob| [&*blob.id, "\n"]).collect::<String>().as_bytes())?;
        wanted.rewind()?;
        let mut command = self.command(["cat-file", "--batch"]);
        let mut child = command.stdin(wanted).stdout(Stdio::piped()).spawn().map_err(RevisionError::NoGit)?;
        let copied = child
            .stdout
            .take()
            .map(BufReader::new)
            .map_or(Ok(()), |mut answers| blobs.iter().try_for_each(|blob| copy_answer(&mut answers, blob, to)));
        child.wait()?;
        Ok(copied?)
    }
}

/// An answer is `ID blob SIZE`, the contents, and a line end.
fn copy_answer(answers: &mut impl BufRead, blob: &Blob, to: &Folder) -> io::Result<()> {
    let mut heading = String::new();
    answers.read_line(&mut heading)?;
    if heading.trim_end() != format!("{} blob {}", blob.id, blob.bytes) {
        return Err(io::Error::other(format!("the repository lacks the contents of {}", blob.path.display())));
    }
    let mut contents = Vec::new();
    answers.take(blob.bytes).read_to_end(&mut contents)?;
    to.write(&to.path().join(&blob.path), &contents).map_err(io::Error::other)?;
    answers.read_exact(&mut [0])
}
