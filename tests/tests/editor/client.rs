//! Just enough of an editor to ask rust-analyzer questions about one file.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// Far longer than any answer takes. It only keeps a stuck server from hanging the run.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
    uri: String,
    /// Serves both as a request's id and as the file's version.
    count: i32,
}

impl Editor {
    /// Opens `src/lib.rs` of the crate at `root`, and waits until the server has loaded it.
    pub fn open(root: &Path) -> Self {
        let program = std::env::var("RUST_ANALYZER").unwrap_or_else(|_| "rust-analyzer".to_owned());
        let mut server = Command::new(program)
            .current_dir(root)
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TARGET_DIR", root.with_file_name("target"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("rust-analyzer can be started");
        let (sender, messages) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output)
                && sender.send(json!(message)).is_ok()
            {}
        });

        let root = format!("file://{}", root.display());
        let input = server.stdin.take().unwrap();
        let mut editor = Self {
            server,
            input,
            messages,
            uri: format!("{root}/src/lib.rs"),
            count: 0,
        };
        let setup = json!({
            "rootUri": root,
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        editor.request("initialize", &setup);
        editor.notify("initialized", &json!({}));
        editor.wait_for(|message| message["params"]["quiescent"] == true);
        let file = json!({ "uri": editor.uri, "languageId": "rust", "version": 0, "text": "" });
        editor.notify("textDocument/didOpen", &json!({ "textDocument": file }));
        editor
    }

    /// Makes the file read `text`, and asks `method` about the place of the `§` in it.
    pub fn ask(&mut self, method: &str, text: &str) -> Value {
        let (before, after) = text.split_once('§').expect("the text has a cursor");
        let line = before.matches('\n').count();
        let character = before.rsplit('\n').next().unwrap().len();
        let change = json!({
            "textDocument": { "uri": self.uri, "version": self.count },
            "contentChanges": [{ "text": format!("{before}{after}") }],
        });
        self.notify("textDocument/didChange", &change);
        let place = json!({ "textDocument": { "uri": self.uri }, "position": { "line": line, "character": character } });
        self.request(method, &place)
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        const CONTENT_MODIFIED: i32 = -32801;
        loop {
            self.count += 1;
            let id = self.count;
            Message::from(Request::new(id.into(), method.to_owned(), params))
                .write(&mut self.input)
                .unwrap();
            let answer =
                self.wait_for(|message| message["id"] == id && message["method"].is_null());
            if answer["error"]["code"] != CONTENT_MODIFIED {
                assert!(answer["error"].is_null(), "{answer}");
                return answer["result"].clone();
            }
        }
    }

    fn notify(&mut self, method: &str, params: &Value) {
        Message::from(Notification::new(method.to_owned(), params))
            .write(&mut self.input)
            .unwrap();
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut messages = std::iter::from_fn(|| self.messages.recv_timeout(PATIENCE).ok());
        messages.find(is_wanted).expect("rust-analyzer answers")
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // It may have died already, and then the test has failed for that.
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
