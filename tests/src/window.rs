//! The real Tauri window on a virtual display, driven through tauri-driver.

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::TEST_TIMEOUT;

pub const ENTER: &str = "\u{e007}";
pub const F8: &str = "\u{e038}";
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// An Xvfb display with its own session bus and home directory. Dropping it kills every process that it started.
pub struct VirtualDisplay {
    driver: Child,
    address: String,
    client: reqwest::Client,
    home: TempDir,
}

pub struct Window<'s> {
    display: &'s VirtualDisplay,
    session: String,
    program: PathBuf,
}

impl VirtualDisplay {
    pub async fn start() -> Result<Self> {
        let listeners = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
        let [port, native_port] =
            listeners.map(|socket| socket.local_addr().map_or(0, |address| address.port()).to_string());
        let home = tempfile::tempdir()?;
        // A bus that starts no services, so that no desktop portal slows a launch.
        let bus = home.path().join("bus.conf");
        let allow_all_policy = r#"<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>"#;
        std::fs::write(
            &bus,
            format!("<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>{allow_all_policy}</busconfig>"),
        )?;
        let mut driver = Command::new("xvfb-run");
        driver
            .args(["--auto-servernum", "--server-args=-screen 0 1366x768x24", "dbus-run-session", "--config-file"])
            .arg(bus);
        driver.args(["--", "tauri-driver", "--port", &port, "--native-port", &native_port]);
        for variable in ["HOME", "TMPDIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            driver.env(variable, home.path());
        }
        driver
            .env("ROSHID_SHARE_ADDRESS", "127.0.0.1")
            .env("NO_AT_BRIDGE", "1")
            .env("LANG", "C.UTF-8")
            .env_remove("WAYLAND_DISPLAY");
        let driver = driver
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("xvfb-run is missing")?;
        #[expect(deprecated, reason = "the client needs a provider, though it speaks no TLS")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = reqwest::Client::builder().no_proxy().build()?;
        let mut display = Self { driver, address: format!("http://127.0.0.1:{port}"), client, home };
        let deadline = tokio::time::Instant::now() + TEST_TIMEOUT;
        while !display.is_driver_ready().await {
            ensure!(
                display.driver.try_wait()?.is_none() && tokio::time::Instant::now() < deadline,
                "tauri-driver did not start"
            );
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Ok(display)
    }

    async fn is_driver_ready(&self) -> bool {
        let response = self.client.get(format!("{}/status", self.address)).send().await;
        response.is_ok_and(|response| response.status().is_success())
    }

    async fn post(&self, path: &str, body: Value) -> Result<Value> {
        let response = self.client.post(format!("{}{path}", self.address)).body(body.to_string()).send().await?;
        let succeeded = response.status().is_success();
        let mut body = serde_json::from_slice::<Value>(&response.bytes().await?)?;
        ensure!(succeeded, "{path}: {}", body["value"]);
        Ok(body["value"].take())
    }

    /// Starts `program` with `data_directory`.
    pub async fn open(&self, program: &Path, data_directory: &Path) -> Result<Window<'_>> {
        let options = json!({ "application": program, "args": ["--data", data_directory] });
        let capabilities = json!({ "tauri:options": options, "timeouts": { "script": 3_600_000 } });
        let opened = self.post("/session", json!({ "capabilities": { "alwaysMatch": capabilities } })).await?;
        Ok(Window {
            display: self,
            session: opened["sessionId"].as_str().context("no session")?.into(),
            program: program.canonicalize()?,
        })
    }

    /// The id and executable of each process on this display.
    fn list_processes(&self) -> Vec<(u32, PathBuf)> {
        let marker_variable = format!("XDG_CACHE_HOME={}\0", self.home.path().display());
        let read_process = |process: std::fs::DirEntry| {
            let is_on_display = String::from_utf8_lossy(&std::fs::read(process.path().join("environ")).ok()?)
                .contains(&marker_variable);
            let id = process.file_name().to_str()?.parse().ok().filter(|_| is_on_display)?;
            let executable = std::fs::read_link(process.path().join("exe")).ok()?;
            Some((id, executable))
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read_process).collect()
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        let _ = Command::new("kill").args(["--", &format!("-{}", self.driver.id())]).status();
        let _ = self.driver.wait();
    }
}

impl Window<'_> {
    /// Runs the body of an async function in the page, and returns what it returns.
    pub async fn run_script(&self, script: &str, argument: Value) -> Result<Value> {
        let script = format!(
            "const [argument, done] = arguments;
             (async () => {{ {script} }})().then((value) => done({{ value }}), (error) => done({{ thrown: error?.detail ?? String(error) }}));"
        );
        let mut result = self
            .display
            .post(&format!("/session/{}/execute/async", self.session), json!({ "script": script, "args": [argument] }))
            .await?;
        match result.get("thrown") {
            Some(thrown) => bail!("the page's script failed: {thrown}"),
            None => Ok(result["value"].take()),
        }
    }

    /// Waits until an element that matches `selector` contains `text`.
    pub async fn wait_for_text(&self, selector: &str, text: &str) -> Result<()> {
        let script = "return [...document.querySelectorAll(argument[0])].some((element) => element.textContent.includes(argument[1]))";
        let deadline = tokio::time::Instant::now() + TEST_TIMEOUT;
        // A script fails if the page is still loading.
        while !self.run_script(script, json!([selector, text])).await.is_ok_and(|is_found| is_found == true) {
            if tokio::time::Instant::now() > deadline {
                bail!(
                    "timed out waiting for {selector} to contain {text:?}; the page's text is {}",
                    self.run_script("return document.body.innerText", Value::Null).await?
                );
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }

    /// Sends `keys` to the focused element.
    pub async fn press_keys(&self, keys: &str) -> Result<()> {
        let key_events: Vec<Value> = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })))
            .collect();
        let actions = json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": key_events }] });
        self.display.post(&format!("/session/{}/actions", self.session), actions).await.map(drop)
    }

    /// The program's own process, and the web view's.
    pub fn list_process_ids(&self) -> Vec<u32> {
        let is_window_process =
            |program: &Path| *program == self.program || program.to_string_lossy().ends_with("Process");
        self.display
            .list_processes()
            .into_iter()
            .filter(|(_, program)| is_window_process(program))
            .map(|(id, _)| id)
            .collect()
    }

    /// Kills the program with SIGKILL.
    pub async fn kill(self) -> Result<()> {
        let processes = self.list_process_ids();
        ensure!(!processes.is_empty(), "the program was not running");
        Command::new("kill").arg("-KILL").args(processes.iter().map(u32::to_string)).stderr(Stdio::null()).status()?;
        while !self.list_process_ids().is_empty() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        // The driver serves one session at a time, and may not have detected that this one has ended.
        let _ = self.display.client.delete(format!("{}/session/{}", self.display.address, self.session)).send().await;
        Ok(())
    }

    /// Starts a second instance with the same display, bus and arguments, and waits for it to exit.
    pub fn launch_second_instance(&self) -> Result<std::process::ExitStatus> {
        let (process_id, _) = self
            .display
            .list_processes()
            .into_iter()
            .find(|(_, program)| *program == self.program)
            .context("the program is not running")?;
        let read_proc_file = |file| std::fs::read_to_string(format!("/proc/{process_id}/{file}"));
        let arguments = read_proc_file("cmdline")?;
        let environment = read_proc_file("environ")?;
        let variables = environment
            .split('\0')
            .filter_map(|pair| pair.split_once('='))
            .filter(|(name, _)| !name.starts_with("WEBKIT_"));
        Ok(Command::new(&self.program)
            .args(arguments.split_terminator('\0').skip(1))
            .env_clear()
            .envs(variables)
            .status()?)
    }
}
