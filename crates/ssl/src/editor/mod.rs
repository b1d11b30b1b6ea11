//! What an editor needs to know of a script, from the compiler's own preprocessor and parser.
//!
//! Sources must be given in UTF-8, because positions are counted as the language server protocol counts them.

mod calls;
mod candidates;
mod comments;
mod expansion;
mod format;
mod help;
mod names;
mod occurrences;
mod positions;
mod structure;

pub use crate::lex::{forget_spellings, spelling_count};
pub use calls::OpenCall;
pub use candidates::{Candidate, TypingContext};
pub use expansion::Expansion;
pub use format::{FormatStyle, format};
pub use help::FunctionHelp;
pub use names::{NameKind, Named};
pub use occurrences::{Occurrence, Spellings, is_plain_name, spellings_in};
pub use positions::{Place, TextPosition, TextRange};
pub use structure::{Fold, Include, folds, includes};

use crate::ast::{Arena, ScriptTree};
use crate::parse::{self, Outline};
use crate::preprocess::{self, Preprocessed, Task};
use crate::{Checked, Compilation, CompileOptions, Headers, SourceFile, Unit, facts};
use names::Scopes;
use vaultbake_diagnostics::{Code, Diagnostic};
use vaultbake_facts::{FactWriter, Synopsis};

pub struct Analysis {
    preprocessed: Preprocessed,
    options: CompileOptions,
    includes: FoundHeaders,
    outline: Outline,
    scopes: Scopes,
    /// These are exactly what the compiler says.
    pub diagnostics: Vec<Diagnostic>,
    /// With errors, these are the uses in the statements that parsed.
    pub facts: Vec<u8>,
}

/// Each search for a header that succeeded, so that the script can be read again without the disk.
#[derive(Default)]
struct FoundHeaders(Vec<(String, String, SourceFile)>);

impl Headers for &FoundHeaders {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        Ok(self.0.iter().find(|(from, typed, _)| from == includer && typed == path).map(|(.., found)| found.clone()))
    }
}

struct Recording<'a>(&'a mut dyn Headers, FoundHeaders);

impl Headers for Recording<'_> {
    fn find(&mut self, includer: &str, path: &str) -> Result<Option<SourceFile>, Diagnostic> {
        let found = self.0.find(includer, path)?;
        self.1.0.extend(found.clone().map(|found| (includer.into(), path.into(), found)));
        Ok(found)
    }
}

impl Analysis {
    pub fn new(script: &SourceFile, headers: &mut dyn Headers, options: &CompileOptions) -> Analysis {
        let mut recording = Recording(headers, FoundHeaders::default());
        let mut compilation = Compilation::preprocess(script.clone(), &mut recording, options).for_facts();
        if compilation.preprocessed.complete {
            compilation.preprocessed.split_mixed_numbers();
            let arena = Arena::default();
            let (program, outline) =
                parse::parse_for_editor(&compilation.preprocessed, options, &arena, Some(&mut compilation.diagnostics));
            if compilation.diagnostics.iter().all(|diagnostic| diagnostic.code != Code::Limit) {
                let facts = finish(&mut compilation, program);
                let Compilation { preprocessed, diagnostics, .. } = compilation;
                return Analysis { diagnostics, facts, ..Analysis::of(preprocessed, options, recording.1, outline) };
            }
        }
        Analysis { diagnostics: compilation.diagnostics, ..Analysis::recover(script, recording.0, options, true) }
    }

    /// This is quicker, and gives neither diagnostics nor facts.
    pub fn of_names(script: &SourceFile, headers: &mut dyn Headers, options: &CompileOptions) -> Analysis {
        Analysis::recover(script, headers, options, false)
    }

    fn recover(script: &SourceFile, headers: &mut dyn Headers, options: &CompileOptions, wants_facts: bool) -> Self {
        let mut recording = Recording(headers, FoundHeaders::default());
        let mut input = preprocess::preprocess(script.clone(), &mut recording, options, Task::Recover, &mut Vec::new());
        if !input.complete {
            // A runaway macro may have made millions of tokens, and none of them says much.
            let excess = input.tokens.len().saturating_sub(MOST_TOKENS_RECOVERED);
            let end = input.tokens.len() - 1;
            input.tokens.drain(end - excess..end);
        }
        input.split_mixed_numbers();
        let arena = Arena::default();
        let (program, outline) = parse::parse_for_editor(&input, options, &arena, None);
        let facts = if wants_facts { facts_of_broken(&input, &program) } else { Vec::new() };
        Analysis { facts, ..Analysis::of(input, options, recording.1, outline) }
    }

    fn of(preprocessed: Preprocessed, options: &CompileOptions, includes: FoundHeaders, outline: Outline) -> Self {
        let (scopes, options) = (Scopes::new(&preprocessed.tokens, &outline), options.clone());
        Analysis { preprocessed, options, includes, outline, scopes, diagnostics: Vec::new(), facts: Vec::new() }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The script comes first. A header stands once for each time that it is included.
    pub fn sources(&self) -> &[SourceFile] {
        &self.preprocessed.origins.sources
    }

    pub fn unit(&self, file: &str) -> Option<&Unit> {
        Some(&self.sources().iter().find(|source| *source.name == *file)?.unit)
    }

    /// The name of the header that `includer` got for the path that it typed.
    pub fn included(&self, includer: &str, path: &str) -> Option<std::sync::Arc<str>> {
        Some((&self.includes).find(includer, path).ok()??.name)
    }
}

const MOST_TOKENS_RECOVERED: usize = 200_000;

/// Records the facts, and runs the later stages for what they have to report.
fn finish(compilation: &mut Compilation, program: ScriptTree) -> Vec<u8> {
    if compilation.has_errors() {
        return facts_of_broken(&compilation.preprocessed, &program);
    }
    let (script, mut writer) = (Checked(program), FactWriter::new(&compilation.origins().sources[0].name));
    let profile = compilation.record_facts(&script, true, &mut writer);
    compilation.bytecode(script);
    writer.finish(profile.synopsis())
}

fn facts_of_broken(input: &Preprocessed, program: &ScriptTree) -> Vec<u8> {
    let mut writer = FactWriter::new(&input.origins.sources[0].name);
    let files = facts::SourceFiles::add(&input.origins, &mut writer);
    facts::record_broken(program, &files, &mut writer);
    writer.finish(Synopsis::None)
}
