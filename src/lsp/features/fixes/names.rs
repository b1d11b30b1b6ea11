//! Fixes for a name that is undefined.

use super::{Fault, Fix};
use crate::lsp::documents::is_header;
use std::collections::BTreeSet;
use std::path::{Component, Path};
use vaultbake_diagnostics::suggested_in;
use vaultbake_facts::{FactRole, FactSite, Thing};
use vaultbake_source::resolve_folder;
use vaultbake_ssl::builtins::ValueKind;
use vaultbake_ssl::editor::{NameKind, TextPosition, TextRange, includes};

const MOST_HEADERS_OFFERED: usize = 5;

fn insertion(line: u32, text: String) -> (TextRange, String) {
    (TextRange::empty(TextPosition::line_start(line)), text)
}

fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let parts = folder.components().skip(shared).map(|_| Component::ParentDir).chain(file.components().skip(shared));
    Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy())).join("/")
}

impl Fault<'_> {
    /// This is the word that the message is about. A macro may be what led to it.
    fn name(&self) -> Option<&str> {
        self.diagnostic.message.split('`').nth(1)
    }

    pub(super) fn take_suggestion(&self) -> Option<Fix> {
        let (right, wrong, line) =
            (suggested_in(&self.diagnostic.message)?, self.name()?.trim_start_matches('#'), self.range.start.line);
        let (lower, near) =
            (self.text.line(line).to_ascii_lowercase(), self.range.start.offset_in(self.text.line(line)));
        let start =
            lower.match_indices(&wrong.to_ascii_lowercase()).map(|(start, _)| start).find(|&start| start >= near)?;
        self.fix(
            format!("Change it to `{right}`"),
            self.file,
            vec![(self.text.part_of_line(line, start, wrong.len()), right.into())],
        )
    }

    /// A procedure that is defined further down only needs declaring. Any other gets an empty body as well.
    pub(super) fn declare_procedure(&self) -> Option<Fix> {
        let (analysis, end, name) = (self.analysis?, self.text.line_end(), self.text.slice(self.range));
        let line = analysis.first_body_in(self.file).filter(|_| self.name() == Some(name))?.range.start.line;
        let declarations = (0..line).rev().find(|&above| {
            self.text.line(above).trim_start().starts_with("procedure")
                && self.text.line(above).trim_end().ends_with(';')
        });
        let declared_at = declarations.map_or(line, |last| last + 1);
        if let Some((_, later)) = analysis.named_at(self.file, self.range.start) {
            // Default values belong on the first declaration, so a copy of them would be an error.
            let declaration = Some(format!("{};{end}", later.text))
                .filter(|text| later.kind == NameKind::Procedure && !text.contains('='))?;
            return self.fix(
                format!("Declare the procedure `{name}`"),
                self.file,
                vec![insertion(declared_at, declaration)],
            );
        }
        let (typed, after) =
            (self.text.line(self.range.start.line), &self.text.as_str()[self.text.offset_of(self.range.end)..]);
        let before = typed[..self.range.start.offset_in(typed)].trim_end().to_ascii_lowercase();
        let is_call = after.starts_with('(') || before.ends_with("call") || before.ends_with('@');
        if !is_call && analysis.wanted_kind(self.file, self.range.start) != Some(ValueKind::Procedure) {
            return None;
        }
        let parameters = Vec::from_iter(
            (1..=analysis.argument_count(self.file, self.range.start))
                .map(|number| format!("variable argument{number}")),
        );
        let head = if parameters.is_empty() {
            format!("procedure {name}")
        } else {
            format!("procedure {name}({})", parameters.join(", "))
        };
        let gap = if self.text.end().character == 0 { end.to_owned() } else { end.repeat(2) };
        let body = (TextRange::empty(self.text.end()), format!("{gap}{head} begin{end}end{end}"));
        self.fix(
            format!("Add the procedure `{name}`"),
            self.file,
            vec![insertion(declared_at, format!("{head};{end}")), body],
        )
    }

    /// Offers each header that defines the name, as a macro or as a procedure.
    pub(super) fn add_include(&self) -> Vec<Fix> {
        let (Some(analysis), Some(name), index) = (self.analysis, self.name(), self.workspace.index()) else {
            return Vec::new();
        };
        let of_macros = index.macros().filter(|defined| defined.definition.name == name).map(|defined| defined.file);
        let of_procedures = index.assets.iter().flat_map(|asset| {
            asset.facts.procedures().filter_map(|fact| match (fact.role, fact.thing, fact.site) {
                (FactRole::Define, Thing::Procedure(own), FactSite::Text { file, .. })
                    if own.eq_ignore_ascii_case(name) =>
                {
                    Some(asset.facts.files[file as usize])
                }
                _ => None,
            })
        });
        let headers = BTreeSet::from_iter(
            of_macros.chain(of_procedures).filter(|file| is_header(file)).map(|file| self.workspace.canonical(file)),
        );
        let mut earlier = analysis.unit(self.file).into_iter().flat_map(includes);
        let last = earlier.rfind(|include| include.is_unconditional && include.range.start < self.range.start);
        let line = last.map_or(0, |include| include.range.end.line + 1);
        let offer = |header: std::sync::Arc<str>| {
            let path = self.typed_path(&header).filter(|_| analysis.unit(&header).is_none())?;
            let directive = format!("#include \"{path}\"");
            self.fix(
                format!("Add `{directive}`"),
                self.file,
                vec![insertion(line, directive.clone() + self.text.line_end())],
            )
        };
        headers.into_iter().filter_map(offer).take(MOST_HEADERS_OFFERED).collect()
    }

    /// Gives the shortest path by which the compiler would find a header from this file.
    fn typed_path(&self, header: &str) -> Option<String> {
        let (tree, real) =
            (self.workspace.index().tree, |name| self.workspace.path_of(name).map(|path| resolve_folder(&path)));
        let (target, own) = (real(header)?, real(self.file)?);
        let on_disk = own
            .parent()
            .into_iter()
            .chain(tree.roots.includes.iter().map(|folder| &**folder))
            .map(|folder| relative(folder, &target));
        let in_layers = relative(Path::new(vaultbake_keys::parent(self.file)), Path::new(header));
        let leads_there = |path: &String| {
            tree.header_names(self.file, path)
                .find(|name| tree.stamp(name).is_some())
                .is_some_and(|name| *self.workspace.canonical(&name) == *header)
        };
        on_disk.chain([in_layers]).filter(leads_there).min_by_key(String::len)
    }
}
