//! Decompiles a script, and compiles the result to learn which flags give the same bytes.

use super::print::{MarkedText, SourcePrinter, Style};
use super::program::LiftedProgram;
use super::tree::{self, LiftedExpr};
use super::{BytecodeFault, CompiledScript, Naming};
use crate::{Arena, Checked, Compilation, CompileOptions, Headers, JsModule, JsOptions, SourceFile, Unit, ast};
use encoding_rs::Encoding;
use std::sync::Arc;
use vaultbake_diagnostics::{Code, Diagnostic, Location};

/// The opening comment and the blank line after it take this many lines.
const HEADER_LINES: usize = 2;

pub struct Decompiled<'a> {
    program: LiftedProgram<'a>,
    style: Style,
    pub text: MarkedText,
    /// Each warning says why the source cannot stand in for the bytecode.
    pub warnings: Vec<Diagnostic>,
}

pub fn is_decompiled(text: &[u8]) -> bool {
    text.starts_with(b"/* Decompiled. ")
}

struct NoHeaders;

impl Headers for NoHeaders {
    fn find(&mut self, _includer: &str, _path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        Ok(None)
    }
}

pub fn decompile<'a>(
    script: &'a CompiledScript,
    naming: &'a Naming,
    encoding: &'static Encoding,
) -> Result<Decompiled<'a>, Diagnostic> {
    let program = LiftedProgram::lift(script, naming, encoding)?;
    let mut faults = program.faults();
    let readable = |sugar| Style { level: None, sugar };
    let print = |style| (style, SourcePrinter::new(&program, style, false).script());
    let mut found = None;
    if faults.is_empty() {
        let exact = program.likely_levels().map(|(level, sugar)| Style { level: Some(level), sugar });
        let mut failure = String::new();
        found = exact.into_iter().chain([true, false].map(readable)).map(print).find(|(style, text)| {
            let compiled =
                program.compile(&text.bytes, style.level.unwrap_or(0), &Arena::default(), |compilation, checked| {
                    compilation.bytecode(checked)
                });
            compiled
                .map_err(|message| failure = message)
                .is_ok_and(|bytes| style.level.is_none() || bytes == script.file.bytes)
        });
        faults.extend(
            found
                .is_none()
                .then(|| BytecodeFault::new(0, format!("the source of this script does not compile: {failure}"))),
        );
    }
    let (style, code) = found.unwrap_or_else(|| print(readable(true)));
    let flags = format!("-p -O{}{}", style.level.unwrap_or(0), if naming.backward_compatible { " -b" } else { "" });
    let verdict = match style.level {
        _ if !faults.is_empty() => {
            "It does not compile to this script; `decompile --asm` gives a listing that does.".into()
        }
        Some(_) => format!("Compiles to the same bytes with: vaultbake compile {flags}"),
        None => format!("Compiles to the same behaviour, but other bytes, with: vaultbake compile {flags}"),
    };
    let mut text = MarkedText::default();
    text.comment(&format!("Decompiled. {verdict}"), encoding);
    text.put(&"\n".repeat(HEADER_LINES));
    text.append(code);
    let warn = |fault: BytecodeFault| {
        Diagnostic::new(Code::Unstructured, fault.problem).at(Location::offset(&script.name, fault.offset.into()))
    };
    Ok(Decompiled { program, style, text, warnings: faults.into_iter().map(warn).collect() })
}

impl Decompiled<'_> {
    /// Parses `text` with the compiler. There is no tree if there are warnings, since it would be another script's.
    pub fn program<'t>(&self, arena: &'t Arena) -> Option<ast::ScriptTree<'t>> {
        let text = self.warnings.is_empty().then_some(&self.text.bytes)?;
        self.program.compile(text, 0, arena, |_, checked| Some(checked.0)).ok()
    }

    /// Emits the script as a module, with its names, whose source map leads into `text`. There is no module if
    /// there are warnings.
    pub fn javascript(&self, options: &JsOptions) -> Option<JsModule> {
        let code = self.warnings.is_empty().then(|| SourcePrinter::new(&self.program, self.style, true).script())?;
        let text = ["\n".repeat(HEADER_LINES).into_bytes(), code.bytes].concat();
        self.program
            .compile(&text, 0, &Arena::default(), |compilation, checked| {
                Some(compilation.javascript(&checked, options))
            })
            .ok()
    }
}

impl LiftedProgram<'_> {
    /// Returns the levels to try, with and without sugar, the likeliest first.
    fn likely_levels(&self) -> [(u8, bool); 6] {
        let mut is_optimized = false;
        for procedure in self.procedures.iter().filter_map(|(_, lifted)| lifted.as_ref().ok()) {
            is_optimized |= procedure.lacks_return || procedure.locals.iter().any(LiftedExpr::is_negative);
            tree::visit_statements(&procedure.body, &mut |statement| {
                // The code of `{}` has a -1 at every level.
                let mut note = |expr: &LiftedExpr| {
                    is_optimized |=
                        expr.arguments_of("temp_array").is_none() && expr.operands().iter().any(LiftedExpr::is_negative)
                };
                statement.expressions().iter().for_each(|expr| expr.visit(&mut note));
                is_optimized |= statement.expressions().iter().any(LiftedExpr::is_negative);
            });
        }
        match is_optimized {
            true => [(2, true), (1, true), (0, true), (2, false), (1, false), (0, false)],
            false => [(1, true), (0, true), (2, true), (1, false), (0, false), (2, false)],
        }
    }

    /// Returns what `emit` makes of the source, or the first error.
    fn compile<'t, T>(
        &self,
        text: &[u8],
        optimize: u8,
        arena: &'t Arena,
        emit: impl FnOnce(&mut Compilation, Checked<'t>) -> Option<T>,
    ) -> Result<T, String> {
        let options = CompileOptions {
            optimize,
            backward_compatible: self.naming.backward_compatible,
            ..CompileOptions::default()
        };
        let source = SourceFile { name: self.script.name.as_str().into(), unit: Arc::new(Unit::new(text)) };
        let mut compilation = Compilation::preprocess(source, &mut NoHeaders, &options);
        compilation.check(arena).and_then(|checked| emit(&mut compilation, checked)).ok_or_else(|| {
            compilation
                .diagnostics
                .into_iter()
                .find(Diagnostic::is_error)
                .map(|error| error.message)
                .unwrap_or_default()
        })
    }
}
