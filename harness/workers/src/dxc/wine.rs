//! DXC's Windows library under wine, behind the program that is built from `driver.c`.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use naga_parity_protocol::Failure;

use super::library::{Library, Reply};

/// Far more than any shader's code or log.
const MOST_BYTES: u32 = 64 << 20;

/// Wine's services, debugger and console would leave the worker's process group, and DXC needs
/// none of them. That leaves the wine server, which ends by itself after its last client.
/// `wineboot` must stay: without it, a driver that starts beside another waits for ever.
const NOT_STARTED: &str =
    "services.exe,explorer.exe,winemenubuilder.exe,mscoree,mshtml,winedbg.exe,conhost.exe=d";

/// A running driver. It ends as soon as its input closes, even while DXC is busy.
pub struct Wine {
    driver: Child,
    requests: ChildStdin,
    replies: ChildStdout,
}

impl Wine {
    /// Serves `library` with the driver and the wine prefix in `home`.
    pub fn start(library: &Path, home: &Path) -> Result<Self, String> {
        let program = home.join("driver.exe");
        if !program.is_file() {
            return Err(format!("it needs wine and {}, which is missing", program.display()));
        }
        let mut driver = Command::new("wine")
            .arg(program)
            .current_dir(library.parent().unwrap_or(home))
            .env("WINEPREFIX", home.join("wine"))
            .env("WINEDEBUG", "-all")
            .env("WINEDLLOVERRIDES", NOT_STARTED)
            // All workers share one wine server, whose socket must not go with this one's files.
            .env_remove("TMPDIR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // The server would inherit the worker's, and hold it open.
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("wine does not start: {error}"))?;
        let requests = driver.stdin.take().expect("the input is piped");
        let replies = driver.stdout.take().expect("the output is piped");
        Ok(Self { driver, requests, replies })
    }

    fn call(&mut self, arguments: &[&str], input: &[u8]) -> Result<Reply, Failure> {
        self.exchange(arguments, input).map_err(|error| {
            let what = match error.kind() {
                io::ErrorKind::FileTooLarge => "flooded its output",
                _ => "died",
            };
            Failure::Crash { error: format!("DXC {what} under wine"), log: error.to_string() }
        })
    }

    fn exchange(&mut self, arguments: &[&str], input: &[u8]) -> io::Result<Reply> {
        let units = arguments.iter().flat_map(|argument| argument.encode_utf16().chain([0]));
        let text: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        let header = [arguments.len(), text.len(), input.len()].map(|n| (n as u32).to_le_bytes());
        self.requests.write_all(&[header.as_flattened(), &text, input].concat())?;
        let status = self.read_word()?.cast_signed();
        Ok(Reply { status, output: self.read_bytes()?, log: self.read_bytes()? })
    }

    fn read_word(&mut self) -> io::Result<u32> {
        let mut word = [0; 4];
        self.replies.read_exact(&mut word)?;
        Ok(u32::from_le_bytes(word))
    }

    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let length = self.read_word()?;
        if length > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = vec![0; length as usize];
        self.replies.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Library for Wine {
    fn compile(&mut self, arguments: &[&str], source: &str) -> Result<Reply, Failure> {
        self.call(arguments, source.as_bytes())
    }

    fn disassemble(&mut self, dxil: &[u8]) -> Result<Reply, Failure> {
        self.call(&[], dxil)
    }

    fn validate(&mut self, dxil: &[u8]) -> Result<Reply, Failure> {
        self.call(&["validate"], dxil)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // Either fails only if the driver is gone already.
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
