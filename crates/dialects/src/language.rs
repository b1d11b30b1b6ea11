//! Which files are scripts of which language.

use std::sync::Arc;
use vaultbake_keys::{file_name, has_extension};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Reactions,
    SockMonkey,
    Blocks,
}

/// Within a language, a form beats those below it when both are in one layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Loom,
    Ini,
    Ccf,
    Sock,
    Scr,
    Blocks,
    Cblk,
}

/// Modding tools written for .NET come with XML files of these names.
const DOTNET_ENDINGS: [&str; 2] = [".exe.config", ".dll.config"];
const DOTNET_NAMES: [&str; 4] = ["app.config", "web.config", "packages.config", "nuget.config"];

pub fn is_script(name: &str) -> bool {
    Form::of(name).is_some()
}

impl Language {
    /// This is the `kind` that the language's assets have in the manifest.
    pub const fn kind(self) -> &'static str {
        match self {
            Language::Reactions => "reactions",
            Language::SockMonkey => "sock-monkey",
            Language::Blocks => "blocks",
        }
    }

    /// The form that holds all that a baked file does, as text.
    pub fn text_form(self) -> Form {
        match self {
            Language::Reactions => Form::Ini,
            Language::SockMonkey => Form::Sock,
            Language::Blocks => Form::Blocks,
        }
    }

    /// The language's keys have the extension of this form.
    pub fn key_form(self) -> Form {
        match self {
            Language::Reactions => Form::Ccf,
            Language::SockMonkey => Form::Scr,
            Language::Blocks => Form::Blocks,
        }
    }
}

impl Form {
    const ALL: [Form; 7] = [Form::Loom, Form::Ini, Form::Ccf, Form::Sock, Form::Scr, Form::Blocks, Form::Cblk];

    pub fn of(name: &str) -> Option<Form> {
        Form::ALL.into_iter().find(|form| has_extension(name, form.extension()))
    }

    /// Returns the form of a file that `build` should bake. A `.ccf` has lost its names, so it is not a source.
    pub fn of_source(key: &str) -> Option<Form> {
        Form::of(key).filter(|form| match form {
            Form::Ini => {
                !DOTNET_NAMES.contains(&file_name(key)) && !DOTNET_ENDINGS.iter().any(|end| key.ends_with(end))
            }
            form => *form != Form::Ccf,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Form::Loom => "loom",
            Form::Ini => "config",
            Form::Ccf => "ccf",
            Form::Sock => "sock",
            Form::Scr => "scr",
            Form::Blocks => "blocks",
            Form::Cblk => "cblk",
        }
    }

    pub fn language(self) -> Language {
        match self {
            Form::Loom | Form::Ini | Form::Ccf => Language::Reactions,
            Form::Sock | Form::Scr => Language::SockMonkey,
            Form::Blocks | Form::Cblk => Language::Blocks,
        }
    }
}

/// The file that becomes an asset.
pub struct Chosen {
    pub key: Arc<str>,
    pub source: Arc<str>,
    pub form: Form,
    /// These are other forms of the same script, which lost to this one.
    pub hidden: Vec<Arc<str>>,
}
