//! Compiles one script of a project, from its source or from what its bytecode decompiles to.

use super::PlayedProject;
use crate::names::{Study, is_compiled_script};
use crate::read::headers::TreeHeaders;
use encoding_rs::Encoding;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_explore::Program;
use vaultbake_keys::extension;
use vaultbake_runner::{self as runner, RUNTIME_URL};
use vaultbake_ssl::decompile::{CompiledScript, decompile};
use vaultbake_ssl::{Arena, Checked, Compilation, CompileOptions, JsModule, JsOptions, SourceFile, Unit};

pub enum OpenedScript<'a> {
    Source(SourceScript<'a>),
    /// JavaScript, and bytecode that has no source form, can only be run.
    Opaque(runner::Program),
}

pub struct SourceScript<'a> {
    pub program: Program,
    /// The script is in the layers only as this bytecode.
    pub bytecode: Option<Vec<u8>>,
    pub compilation: &'a Compilation<'a>,
    emit: &'a dyn Fn(&JsOptions) -> JsModule,
    pub encoding: &'static Encoding,
}

impl PlayedProject {
    pub fn open<T>(&self, source: &Arc<str>, work: impl FnOnce(OpenedScript) -> T) -> Result<T, Diagnostic> {
        let (config, mut context) = (&self.0.config, self.0.layers.context());
        let (mut text, mut options, mut bytecode) = (context.read(source)?, config.script_options.clone(), None);
        if extension(source) == "js" {
            return Ok(work(OpenedScript::Opaque(runner::Program::Module(text))));
        } else if is_compiled_script(source) {
            let study = Study::load(config, CompiledScript::read(source, text.clone())?, None, &mut context)?;
            let decompiled = decompile(&study.script, &study.naming, config.script_encoding)?;
            if !decompiled.warnings.is_empty() {
                return Ok(work(OpenedScript::Opaque(runner::Program::Bytecode(text))));
            }
            options =
                CompileOptions { backward_compatible: study.naming.backward_compatible, ..CompileOptions::default() };
            bytecode = Some(std::mem::replace(&mut text, decompiled.text.bytes));
        }
        let file = SourceFile { name: source.clone(), unit: Arc::new(Unit::new(&text)) };
        let (mut compilation, arena) =
            (Compilation::preprocess(file, &mut TreeHeaders(&mut context), &options), Arena::default());
        let Some(checked): Option<Checked> = compilation.check(&arena) else {
            let error = compilation.diagnostics.into_iter().find(Diagnostic::is_error);
            return Err(error.unwrap_or_else(|| {
                Diagnostic::new(Code::Syntax, "the script does not compile").at(Location::file(source))
            }));
        };
        let (encoding, emit) =
            (config.script_encoding, |options: &JsOptions| compilation.javascript(&checked, options));
        let program = Program::lower(&checked.0, compilation.origins(), encoding);
        Ok(work(OpenedScript::Source(SourceScript {
            program,
            bytecode,
            compilation: &compilation,
            emit: &emit,
            encoding,
        })))
    }
}

impl SourceScript<'_> {
    /// Its source map names each source as the layers do.
    pub fn module(&self) -> JsModule {
        (self.emit)(&JsOptions { runtime_url: RUNTIME_URL, encoding: self.encoding, source_url: &str::to_owned })
    }

    /// The source in which a place was written, and its line there from 1. For bytecode, that is the decompiled text.
    pub fn line_of(&self, place: u32) -> (&Arc<str>, u32) {
        let origins = self.compilation.origins();
        let (source, line) = origins.line_of(self.program.places[place as usize]);
        (&origins.sources[source].name, line + 1)
    }

    pub fn location(&self, place: u32) -> Location {
        match self.bytecode {
            Some(_) => Location::file(self.line_of(place).0),
            None => self.compilation.origins().location(self.program.places[place as usize]),
        }
    }

    pub fn diagnostic(&self, code: Code, place: u32, message: String) -> Diagnostic {
        let procedure = self.program.procedures.iter().rfind(|procedure| procedure.place <= place);
        match procedure.filter(|_| self.bytecode.is_some()) {
            Some(procedure) => Diagnostic::new(code, format!("in `{}`: {message}", procedure.name)),
            None => Diagnostic::new(code, message),
        }
        .at(self.location(place))
    }
}
