//! Converts one file from any form of its language to any other, for `inspect`, `encode` and the editor.

use super::report::{first_error, malformed};
use super::text::decode;
use super::{Form, JSON_VERSION, Language, blocks, reactions, settings, sock_monkey};
use serde::de::DeserializeOwned;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_diagnostics::json::JsonDocument;
use vaultbake_keys::has_extension;
use vaultbake_schemas::dialects::{cblk, scr::Scr};

enum ConvertedScript {
    Reactions(reactions::Compiled),
    SockMonkey(Scr),
    Blocks(cblk::Blocks),
}

pub fn form_of(name: &str) -> Result<Form, Diagnostic> {
    Form::of(name)
        .ok_or_else(|| malformed(name, "this is not a .loom, .config, .ccf, .sock, .scr, .blocks or .cblk file"))
}

/// What a file takes from the project that it lies in.
pub struct ConversionPlace<'a> {
    /// Loom's section names are made from this, as they are in `build`.
    pub key: String,
    pub reactions: &'a settings::Reactions,
    pub blocks: &'a settings::BlockSettings,
}

fn parse_json<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, Diagnostic> {
    #[derive(serde::Deserialize)]
    #[serde(expecting = "struct Versioned")]
    struct VersionedScript {
        version: u32,
    }
    let text = decode(name, bytes)?;
    let document = JsonDocument::new(name, text.as_bytes());
    let VersionedScript { version } = document.parse()?;
    if version != JSON_VERSION {
        return Err(malformed(name, format!("this is version {version}; this vaultbake reads version {JSON_VERSION}")));
    }
    document.parse()
}

impl ConvertedScript {
    fn read(name: &str, form: Form, bytes: &[u8], place: &ConversionPlace) -> Result<ConvertedScript, Diagnostic> {
        let (script, diagnostics) = match form.language() {
            Language::Reactions => {
                let mut compiled = reactions::read(name, &place.key, form, bytes, place.reactions)?;
                let diagnostics = std::mem::take(&mut compiled.diagnostics);
                (ConvertedScript::Reactions(compiled), diagnostics)
            }
            Language::SockMonkey => {
                let parsed = sock_monkey::read(name, form, bytes)?;
                (ConvertedScript::SockMonkey(parsed.script), parsed.diagnostics)
            }
            Language::Blocks => {
                let parsed = blocks::read(name, form, bytes, place.blocks)?;
                (ConvertedScript::Blocks(parsed.blocks), parsed.diagnostics)
            }
        };
        first_error(diagnostics).map(|()| script)
    }

    fn from_json(name: &str, language: Language, json: &[u8]) -> Result<ConvertedScript, Diagnostic> {
        match language {
            Language::Reactions => {
                parse_json::<reactions::json::ReactionsJson>(name, json)?.read().map(ConvertedScript::Reactions)
            }
            Language::SockMonkey => {
                parse_json::<sock_monkey::json::SockMonkeyJson>(name, json)?.read().map(ConvertedScript::SockMonkey)
            }
            Language::Blocks => parse_json::<blocks::json::BlocksJson>(name, json)?.read().map(ConvertedScript::Blocks),
        }
        .map_err(|problem| malformed(name, problem))
    }

    fn write(&self, name: &str, form: Form) -> Result<Vec<u8>, Diagnostic> {
        let unwritable = |error| Diagnostic::malformed(name, &error);
        match (self, form) {
            (ConvertedScript::Reactions(compiled), Form::Ccf) => {
                compiled.document.to_ccf().to_bytes().map_err(unwritable)
            }
            (ConvertedScript::Reactions(compiled), Form::Ini) => Ok(compiled.ini().to_vec()),
            (ConvertedScript::SockMonkey(script), Form::Scr) => script.to_bytes().map_err(unwritable),
            (ConvertedScript::SockMonkey(script), Form::Sock) => Ok(sock_monkey::print(script).into()),
            (ConvertedScript::Blocks(blocks), Form::Cblk) => cblk::to_bytes(blocks).map_err(unwritable),
            (ConvertedScript::Blocks(blocks), Form::Blocks) => Ok(blocks::print(blocks).into()),
            (ConvertedScript::Reactions(_), _) => Err(malformed(name, "reactions can be written as .config or .ccf")),
            (ConvertedScript::SockMonkey(_), _) => {
                Err(malformed(name, "a Sock Monkey script can be written as .sock or .scr"))
            }
            (ConvertedScript::Blocks(_), _) => {
                Err(malformed(name, "command blocks can be written as .blocks or .cblk"))
            }
        }
    }
}

/// Describes the script as text for people to read.
pub fn summary(name: &str, bytes: &[u8], place: &ConversionPlace) -> Result<String, Diagnostic> {
    Ok(match ConvertedScript::read(name, form_of(name)?, bytes, place)? {
        ConvertedScript::Reactions(compiled) => String::from_utf8_lossy(compiled.ini()).into_owned(),
        ConvertedScript::SockMonkey(script) => sock_monkey::print(&sock_monkey::without_residue(&script)),
        ConvertedScript::Blocks(blocks) => blocks::print(&blocks),
    })
}

/// JSON that bakes to the same bytes as the file does.
pub fn to_json(name: &str, bytes: &[u8], place: &ConversionPlace) -> Result<String, Diagnostic> {
    let json = match ConvertedScript::read(name, form_of(name)?, bytes, place)? {
        ConvertedScript::Reactions(compiled) => {
            let json = reactions::json::ReactionsJson::exact(&compiled.document)
                .map_err(|problem| malformed(name, problem))?;
            serde_json::to_string_pretty(&json)
        }
        ConvertedScript::SockMonkey(script) => {
            serde_json::to_string_pretty(&sock_monkey::json::SockMonkeyJson::new(&script))
        }
        ConvertedScript::Blocks(blocks) => serde_json::to_string_pretty(&blocks::json::BlocksJson::new(&blocks)),
    };
    Ok(json.expect("scripts are plain data"))
}

/// The bytes of the file `name`, from what [`to_json`] gives.
pub fn encode_json(name: &str, json: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let form = form_of(name)?;
    ConvertedScript::from_json(name, form.language(), json)?.write(name, form)
}

/// An input that is named neither as a script nor as JSON is taken as the output's text form.
pub fn encode(from: &str, bytes: &[u8], to: &str, place: &ConversionPlace) -> Result<Vec<u8>, Diagnostic> {
    if has_extension(to, "json") {
        return to_json(from, bytes, place).map(|json| (json + "\n").into());
    }
    let target = form_of(to)?;
    let script = if has_extension(from, "json") {
        ConvertedScript::from_json(from, target.language(), bytes)?
    } else {
        ConvertedScript::read(from, Form::of(from).unwrap_or(target.language().text_form()), bytes, place)?
    };
    script.write(to, target)
}
