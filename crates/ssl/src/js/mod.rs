//! Emits an ES module. It imports the engine's arithmetic from `web/runtime/ssl.js`, and does not
//! depend on the optimisation level.

mod blocking;
mod expressions;
mod messages;
mod statements;

use super::ast::{Procedure, ScriptTree, SslVariable};
use super::lex::{Pos, Symbol};
use super::preprocess::Origins;
use encoding_rs::Encoding;
use oxc_sourcemap::{SourceMap, Token as Mapping};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::io::Write;

/// A local cannot have one of these names in a module.
#[rustfmt::skip]
const RESERVED: [&str; 48] = [
    "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do",
    "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if", "implements", "import",
    "in", "instanceof", "interface", "let", "new", "null", "package", "private", "protected", "public", "return",
    "static", "super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with", "yield",
];

pub struct JsOptions<'a> {
    /// The URL from which the module imports its helpers.
    pub runtime_url: &'a str,
    /// The code page of the script's strings.
    pub encoding: &'static Encoding,
    /// This turns a source's name into the URL that the source map gives for it.
    pub source_url: &'a dyn Fn(&str) -> String,
}

pub struct JsModule {
    pub code: Vec<u8>,
    pub source_map: String,
}

struct Emitter<'a, 't> {
    program: &'a ScriptTree<'t>,
    origins: &'a Origins,
    code: Vec<u8>,
    line: u32,
    indent: usize,
    /// The source line that the latest mapping points to.
    last_line: u32,
    mappings: Vec<Mapping>,
    /// Indexes into `origins.sources`, in the source map's order.
    mapped_sources: Vec<usize>,
    helpers: FxHashSet<&'static str>,
    /// Each string of the program as a JavaScript literal.
    strings: Vec<String>,
    /// Whether each procedure may pause, by the procedure's index.
    may_block: Vec<bool>,
    /// The JavaScript names of the locals of the procedure that is being written.
    locals: Vec<String>,
    can_yield: bool,
    uses_scratch: bool,
    /// For each open loop, whether `continue` has to leave a labelled block.
    loops: Vec<bool>,
}

pub fn emit(program: &ScriptTree, origins: &Origins, options: &JsOptions) -> JsModule {
    let literal = |text: &str| serde_json::Value::from(text).to_string();
    let mut emitter = Emitter {
        program,
        origins,
        code: Vec::with_capacity(32 * 1024),
        // Line 0 is the import, which is known last.
        line: 1,
        indent: 0,
        last_line: 0,
        mappings: Vec::with_capacity(1024),
        mapped_sources: vec![0],
        helpers: FxHashSet::from_iter(["$script"]),
        strings: program
            .strings
            .iter()
            .map(|bytes| literal(&options.encoding.decode_without_bom_handling(bytes).0))
            .collect(),
        may_block: blocking::find(program),
        locals: Vec::new(),
        can_yield: false,
        uses_scratch: false,
        loops: Vec::new(),
    };
    emitter.module();
    let import = format!(
        "import {{ {} }} from {};\n",
        Vec::from_iter(BTreeSet::from_iter(emitter.helpers)).join(", "),
        literal(options.runtime_url)
    );
    let sources =
        emitter.mapped_sources.iter().map(|&index| Some((options.source_url)(&origins.sources[index].name).into()));
    let source_map =
        SourceMap::new(None, Vec::new(), None, sources.collect(), Vec::new(), emitter.mappings.into(), None);
    JsModule { code: [import.as_bytes(), &emitter.code].concat(), source_map: source_map.to_json_string() }
}

fn local_name(index: usize, variable: &SslVariable) -> String {
    let Some(name) = variable.name else { return format!("$t{index}") };
    let name = name.spelling().to_ascii_lowercase();
    if name.starts_with('$') || RESERVED.contains(&name.as_str()) { name + "$" } else { name }
}

impl Emitter<'_, '_> {
    fn module(&mut self) {
        let program = self.program;
        self.open("export default $script({");
        if let Some(files) = messages::named_files(program, &self.strings) {
            self.new_line();
            self.text(&format!("messages: {files},"));
        }
        self.variables("variables", program.globals.iter());
        self.variables(
            "exports",
            program.externals.iter().filter(|external| external.exported).map(|external| &external.variable),
        );
        self.names(
            "imports",
            program
                .externals
                .iter()
                .filter(|external| !external.exported)
                .filter_map(|external| external.variable.name),
        );
        let having =
            |wanted: fn(&Procedure) -> bool| program.procedures.iter().filter(move |procedure| wanted(procedure));
        self.names(
            "exportedProcedures",
            having(|procedure| procedure.traits.exported && procedure.body.is_some()).map(|procedure| procedure.name),
        );
        self.names("importedProcedures", having(|procedure| procedure.traits.imported).map(|procedure| procedure.name));
        self.section("delays", having(|procedure| procedure.delay.is_some()), |this, procedure| {
            this.key(procedure.name, procedure.pos);
            write!(this.code, ": {},", procedure.delay.unwrap_or(0)).expect("memory takes any write");
        });
        self.section("conditions", having(|procedure| procedure.condition.is_some()), |this, procedure| {
            this.key(procedure.name, procedure.pos);
            this.text("() { ");
            this.locals = procedure.locals.iter().map(|_| "0".into()).collect();
            procedure.condition.iter().for_each(|condition| this.detached_body(condition));
            this.text(" },");
        });
        let defined = program.procedures.iter().enumerate().filter(|(_, procedure)| procedure.body.is_some());
        self.section("procedures", defined, |this, (index, procedure)| {
            this.procedure(procedure, this.may_block[index])
        });
        self.close("});\n");
    }

    /// Writes `name: { ... },` unless it would be empty.
    fn section<T>(&mut self, name: &str, items: impl Iterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.open(name);
            self.text(": {");
            items.for_each(|item| write(self, item));
            self.close("},");
        }
    }

    fn variables<'v>(&mut self, section: &str, variables: impl Iterator<Item = &'v SslVariable>) {
        self.section(
            section,
            variables.filter_map(|variable| Some((variable.name?, variable))),
            |this, (name, variable)| {
                this.key(name, variable.pos);
                this.text(": ");
                this.constant(variable.initial);
                this.text(",");
            },
        );
    }

    fn names(&mut self, section: &str, names: impl Iterator<Item = Symbol>) {
        let quoted: Vec<String> = names.map(|name| format!("\"{}\"", name.spelling().to_ascii_lowercase())).collect();
        if !quoted.is_empty() {
            self.new_line();
            self.text(&format!("{section}: [{}],", quoted.join(", ")));
        }
    }

    /// Starts a line with a property's name.
    fn key(&mut self, name: Symbol, pos: Pos) {
        self.line_for(pos);
        // As a plain key, this one would set the object's prototype.
        if name.text.eq_ignore_ascii_case(b"__proto__") { self.text("[\"__proto__\"]") } else { self.name(name) }
    }

    fn procedure(&mut self, procedure: &Procedure, may_block: bool) {
        self.locals = procedure.locals.iter().enumerate().map(|(index, local)| local_name(index, local)).collect();
        (self.can_yield, self.uses_scratch) = (may_block, false);
        self.line_for(procedure.pos);
        self.text(if may_block { "*" } else { "" });
        self.name(procedure.name);
        self.text(&format!("({}) {{", self.locals[..procedure.parameters].join(", ")));
        self.indent += 1;
        for (index, local) in
            procedure.locals.iter().enumerate().skip(procedure.parameters).filter(|(_, local)| !local.for_inlining)
        {
            self.line_for(local.pos);
            self.text(&format!("let {} = ", self.locals[index]));
            self.constant(local.initial);
            self.text(";");
        }
        self.procedure_body(procedure.body.as_deref().unwrap_or_default());
        if self.uses_scratch {
            self.new_line();
            self.text("var $v;");
        }
        self.close("},");
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.code.extend_from_slice(text.as_bytes());
    }

    fn name(&mut self, name: Symbol) {
        self.code.extend(name.text.iter().map(u8::to_ascii_lowercase));
    }

    fn new_line(&mut self) {
        self.code.push(b'\n');
        self.code.resize(self.code.len() + self.columns(), b' ');
        self.line += 1;
    }

    /// Returns the width of the indent. It is capped, so that deep nesting cannot square the size of the output.
    fn columns(&self) -> usize {
        self.indent.min(40) * 2
    }

    /// Starts a line that maps to where the author wrote `pos`.
    fn line_for(&mut self, pos: Pos) {
        self.new_line();
        self.map_line(pos);
    }

    fn map_line(&mut self, pos: Pos) {
        let (source, offset) = self.origins.written_at(pos);
        let (line, column) = self.origins.sources[source].unit.text.line_and_column_from(self.last_line, offset);
        self.last_line = line;
        let id = self.mapped_sources.iter().position(|&known| known == source).unwrap_or_else(|| {
            self.mapped_sources.push(source);
            self.mapped_sources.len() - 1
        });
        self.mappings.push(Mapping::new(self.line, self.columns() as u32, line, column, Some(id as u32), None));
    }

    fn open(&mut self, text: &str) {
        self.new_line();
        self.text(text);
        self.indent += 1;
    }

    fn close(&mut self, text: &str) {
        self.indent -= 1;
        self.new_line();
        self.text(text);
    }
}
