//! What the server offers, and what it needs to know of the editor.

use super::features::highlighting::{TOKEN_MODIFIERS, TOKEN_TYPES};
use super::uri;
use serde_json::{Value, json};
use std::path::PathBuf;

/// These run in a terminal, and would show a picture's bytes as text.
const TEXT_EDITORS: [&str; 2] = ["Neovim", "helix"];

pub struct Client {
    pub folder: Option<PathBuf>,
    pub shows_pictures: bool,
    pub can_create_files: bool,
    /// These are the requests by which the editor can be told to ask again.
    pub refreshes: Vec<String>,
}

impl Client {
    pub fn new(parameters: &Value) -> Client {
        let folder = parameters["workspaceFolders"][0]["uri"].as_str().or(parameters["rootUri"].as_str());
        let (workspace, name) = (&parameters["capabilities"]["workspace"], &parameters["clientInfo"]["name"]);
        let operations = workspace["workspaceEdit"]["resourceOperations"].as_array();
        let refreshed =
            ["inlayHint", "semanticTokens"].into_iter().filter(|what| workspace[what]["refreshSupport"] == true);
        Client {
            folder: folder.and_then(uri::to_path).or(parameters["rootPath"].as_str().map(PathBuf::from)),
            shows_pictures: (parameters["initializationOptions"]["pictures"].as_bool())
                .unwrap_or(TEXT_EDITORS.iter().all(|editor| name != editor)),
            can_create_files: operations.is_some_and(|operations| operations.contains(&"create".into())),
            refreshes: refreshed.map(|what| format!("workspace/{what}/refresh")).collect(),
        }
    }
}

pub fn of_server() -> Value {
    let mut capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": ["#", "\"", "/", "@", "("] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.inline"] },
        "semanticTokensProvider": { "full": true, "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS } },
    });
    #[rustfmt::skip]
    let plain = [
        "hover", "definition", "declaration", "references", "documentHighlight", "documentSymbol", "workspaceSymbol",
        "callHierarchy", "foldingRange", "inlayHint", "documentFormatting", "documentRangeFormatting",
    ];
    plain.into_iter().for_each(|feature| capabilities[format!("{feature}Provider")] = true.into());
    json!({ "capabilities": capabilities, "serverInfo": { "name": "vaultbake", "version": env!("CARGO_PKG_VERSION") } })
}
