//! The SSL compiler: preprocessor, parser, optimiser, and emitters of JavaScript and bytecode.
//! It knows nothing of the cache or of where files lie.

pub mod ast;
pub mod builtins;
mod bytecode;
pub mod decompile;
pub mod editor;
pub mod facts;
mod flow;
mod js;
mod lex;
pub mod limits;
mod lint;
mod optimize;
mod parse;
mod preprocess;
mod recycled;

pub use ast::Arena;
pub use js::{JsModule, JsOptions};
pub use lex::Pos;
pub use optimize::Kept;
pub use preprocess::{DEFINES_SOURCE, Headers, Origins, SourceFile, Unit, relevant_bytes};

use preprocess::{Preprocessed, Task};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_facts::FactWriter;

#[derive(Debug, Clone, Default, Hash)]
pub struct CompileOptions {
    /// The name and the body of each macro that is defined before the script is read.
    pub defines: Vec<(String, String)>,
    /// The optimisation level is 0, 1 or 2, as for sslc's `-O`.
    pub optimize: u8,
    pub short_circuit: bool,
    /// As under sslc's `-b`, the words that sfall added are ordinary names.
    pub backward_compatible: bool,
    /// A line with an unknown directive is a comment, as for sslc without `-p`.
    pub hash_comments: bool,
}

/// One script on its way through the compiler.
pub struct Compilation<'a> {
    options: &'a CompileOptions,
    preprocessed: Preprocessed,
    is_for_facts: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// A script without errors.
pub struct Checked<'t>(pub ast::ScriptTree<'t>);

impl Checked<'_> {
    /// Short of a limit, this is the one error that [`Compilation::bytecode`] may still find.
    pub fn may_lack_a_body(&self) -> bool {
        self.0.procedures.iter().any(ast::Procedure::lacks_body)
    }
}

impl<'a> Compilation<'a> {
    pub fn preprocess(script: SourceFile, headers: &mut dyn Headers, options: &'a CompileOptions) -> Self {
        let mut diagnostics = Vec::new();
        let preprocessed = preprocess::preprocess(script, headers, options, Task::Compile, &mut diagnostics);
        Compilation { options, preprocessed, is_for_facts: false, diagnostics }
    }

    /// Has [`Self::check`] note what only [`Self::record_facts`] needs, which would slow a plain compilation.
    pub fn for_facts(self) -> Self {
        Compilation { is_for_facts: true, ..self }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// `file_name` turns a source's name into what `#line` should say.
    pub fn preprocessed_text(&self, file_name: impl Fn(&str) -> String) -> Vec<u8> {
        preprocess::print(&self.preprocessed, file_name)
    }

    /// The hashes of the names whose definitions, or lack of one, shaped the script.
    pub fn asked_names(&self) -> Vec<u32> {
        self.preprocessed.asked.hashes(self.origins())
    }

    pub fn check<'t>(&mut self, arena: &'t Arena) -> Option<Checked<'t>> {
        if !self.preprocessed.complete {
            return None;
        }
        self.preprocessed.split_mixed_numbers();
        let program = parse::parse(&self.preprocessed, self.options, self.is_for_facts, arena, &mut self.diagnostics);
        (!self.has_errors()).then_some(Checked(program))
    }

    pub fn javascript(&self, script: &Checked, options: &JsOptions) -> JsModule {
        js::emit(&script.0, self.origins(), options)
    }

    /// Takes the script, because the optimiser rewrites it.
    pub fn bytecode(&mut self, Checked(mut program): Checked) -> Option<Vec<u8>> {
        let (origins, level) = (&self.preprocessed.origins, self.options.optimize);
        let kept = optimize::optimize(&mut program, level, origins, &mut self.diagnostics);
        (!self.has_errors()).then(|| bytecode::emit(&program, &kept))
    }

    /// Records what the script defines and uses, and the mistakes in its logic if it `lints`. Returns what is known of the
    /// script as a whole.
    pub fn record_facts(&self, script: &Checked, lints: bool, writer: &mut FactWriter) -> facts::ScriptProfile {
        let files = facts::SourceFiles::add(self.origins(), writer);
        facts::record_macros(&self.preprocessed, &files, &mut writer.macros);
        facts::record(&script.0, Some(&files), self.options.optimize, lints, writer)
    }

    pub fn origins(&self) -> &Origins {
        &self.preprocessed.origins
    }
}
