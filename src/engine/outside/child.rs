//! A child process that is spoken to in lines, and that cannot block, flood or outlive us.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::warden::Warden;
use crate::base::limits::{self, OverLimit};
use crate::base::text::rounded;

/// What starts a protocol line. Anything before it, and any line without it, is the child's own.
const MARKER: &str = "@rigprobe ";

const MOST_LOG_BYTES: usize = 4096;
const MOST_LOG_LINES: usize = 20;

/// How long a child has to finish once its input ends, or its last words to arrive once it dies.
const GRACE: Duration = Duration::from_millis(500);

/// The end of what the child printed on one stream.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<VecDeque<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tail = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&bytes[bytes.len().saturating_sub(MOST_LOG_BYTES)..]);
        let excess = tail.len().saturating_sub(MOST_LOG_BYTES);
        tail.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Log {
    fn take(&self, stream: &str) -> Vec<String> {
        let bytes: Vec<_> = self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect();
        let text = String::from_utf8_lossy(&bytes);
        let mut lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines.dedup();
        lines[lines.len().saturating_sub(MOST_LOG_LINES)..]
            .iter()
            .map(|line| format!("  {stream}| {line:.200}"))
            .collect()
    }
}

/// What a child did in place of sending its next line.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    #[error("sent no `{}` line for {} s; raise `timeout` if it is only slow", MARKER.trim(), rounded(.0.as_secs_f64()))]
    Silent(Duration),
    #[error("closed its output before it had answered")]
    Closed,
    #[error("ended ({0}) before it had answered")]
    Ended(ExitStatus),
    #[error("wrote a line that never ends: {0}")]
    Endless(OverLimit),
}

pub struct Child {
    process: std::process::Child,
    warden: Option<Warden>,
    input: Option<Sender<Vec<u8>>>,
    lines: Receiver<Result<String, NoAnswer>>,
    stdout: Log,
    stderr: Log,
    /// Closes once all of stderr has been read.
    stderr_done: Receiver<()>,
}

impl Child {
    pub fn spawn(words: &[String], folder: &Path) -> io::Result<Self> {
        // A relative program is the case's, wherever rigprobe itself was started.
        let program = if words[0].contains('/') { folder.join(&words[0]) } else { words[0].clone().into() };
        let mut command = Command::new(program);
        command
            .args(&words[1..])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut warden = Warden::start();
        let mut process = command.spawn()?;
        for warden in warden.iter_mut() {
            warden.watch(process.id());
        }
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let ((input, requests), (answers, lines), (done, stderr_done)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(16), mpsc::channel());
        let child = Self {
            process,
            warden,
            input: Some(input),
            lines,
            stdout: Log::default(),
            stderr: Log::default(),
            stderr_done,
        };
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (noise, mut errors) = (child.stdout.clone(), child.stderr.clone());
        // A thread for each pipe, so that a child which stops reading or writing blocks only that.
        thread::Builder::new().spawn(move || requests.iter().try_for_each(|line| stdin.write_all(&line)))?;
        thread::Builder::new().spawn(move || sort_lines(stdout, &answers, noise))?;
        thread::Builder::new().spawn(move || (io::copy(&mut stderr, &mut errors), drop::<Sender<()>>(done)))?;
        Ok(child)
    }

    /// A child that has died shows as such when its answer is awaited.
    pub fn send(&self, line: Vec<u8>) {
        if let Some(input) = &self.input {
            input.send(line).ok();
        }
    }

    /// The next protocol line, or what went wrong instead. Other output does not count as an answer.
    pub fn receive(&mut self, timeout: Duration) -> Result<String, NoAnswer> {
        let (ended, otherwise) = match self.lines.recv_timeout(timeout) {
            Ok(line) => return line,
            Err(RecvTimeoutError::Timeout) => (self.process.try_wait().ok().flatten(), NoAnswer::Silent(timeout)),
            Err(RecvTimeoutError::Disconnected) => (self.wait_briefly(), NoAnswer::Closed),
        };
        Err(ended.map_or(otherwise, NoAnswer::Ended))
    }

    /// What it has printed since this was last asked.
    pub fn printed(&self) -> Vec<String> {
        [self.stdout.take("stdout"), self.stderr.take("stderr")].concat()
    }

    /// Ends it and all that it started, and returns its last words.
    pub fn kill(&mut self) -> Vec<String> {
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.process),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.warden = None;
        self.process.kill().ok();
        self.process.wait().ok();
        self.input = None;
        self.stderr_done.recv_timeout(GRACE).ok();
        self.printed()
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.process.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.input.take().is_some() {
            self.wait_briefly();
            self.kill();
        }
    }
}

fn sort_lines(stdout: impl Read, answers: &SyncSender<Result<String, NoAnswer>>, mut noise: Log) -> Option<()> {
    let mut reader = BufReader::new(stdout);
    let mut line = Vec::new();
    loop {
        line.clear();
        let length = reader
            .by_ref()
            .take(limits::PROTOCOL_LINE_BYTES.value().saturating_add(1))
            .read_until(b'\n', &mut line)
            .ok();
        if let Err(over) = limits::PROTOCOL_LINE_BYTES.check(length.filter(|&length| length > 0)? as u64) {
            return answers.send(Err(NoAnswer::Endless(over))).ok();
        }
        let text = String::from_utf8_lossy(&line);
        let (own, answer) = text.split_once(MARKER).map_or((&*text, None), |(own, answer)| (own, Some(answer)));
        noise.write_all(own.as_bytes()).ok()?;
        answer.map_or(Ok(()), |answer| answers.send(Ok(answer.trim().to_owned()))).ok()?;
    }
}
