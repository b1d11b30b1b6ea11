//! Spells a script as SSL.

mod arrays;
mod declarations;
mod expressions;
mod foreach;
mod order;
mod statements;
mod text;

pub use text::MarkedText;

use super::file::{self, ProcedureRow};
use super::listing::Lister;
use super::program::LiftedProgram;
use super::tree::{self, LiftedExpr};
use super::{BytecodeFault, ItemAccess, ScriptItem};
use std::collections::BTreeSet;

/// The indent is capped, so that deep nesting cannot square the size of the output.
const MAX_INDENT: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    /// The optimisation level at which the source is to give the same bytes. Source that is only for reading has none.
    pub level: Option<u8>,
    /// The source may use `for`, `foreach` and array syntax.
    pub sugar: bool,
}

/// A procedure's definition, cut where statements can be added.
pub struct PrintedProcedure {
    pub item: ScriptItem,
    pub head: MarkedText,
    /// The body lacks its last `end`, so that statements can be added to it.
    pub body: MarkedText,
    /// The offsets of the procedure's strings, in the order in which the compiler meets them.
    strings: Vec<u32>,
}

pub struct SourcePrinter<'a> {
    program: &'a LiftedProgram<'a>,
    style: Style,
    /// The text is for the JavaScript emitter, which sees no macros, so names are spelled as
    /// variables and procedures. Each line stays where it is for readers, for the source map.
    for_module: bool,
    out: MarkedText,
    strings: Vec<u32>,
    indent: usize,
    /// How many array literals are open.
    literals: usize,
    /// Titles and comments before this offset have been printed.
    noted: u32,
    locals: foreach::Locals<'a>,
    /// Constants go by their names.
    names_constants: bool,
}

impl<'a> SourcePrinter<'a> {
    pub fn new(program: &'a LiftedProgram<'a>, style: Style, for_module: bool) -> Self {
        let style = Style { sugar: style.sugar && !program.naming.backward_compatible, ..style };
        let (out, strings, locals) = Default::default();
        SourcePrinter {
            program,
            style,
            for_module,
            out,
            strings,
            indent: 0,
            literals: 0,
            noted: 0,
            locals,
            names_constants: true,
        }
    }

    /// Prints the whole script except its opening comment.
    pub fn script(mut self) -> MarkedText {
        let definitions = self.definitions();
        self.arrange(definitions);
        if self.for_module {
            self.forwarders();
        }
        let code = std::mem::take(&mut self.out);
        self.macros(&code);
        self.out.append(code);
        self.out
    }

    pub fn definitions(&mut self) -> Vec<PrintedProcedure> {
        let program = self.program;
        let mut lister = None;
        let define = |(entry, lifted): &'a (&'a ProcedureRow, Result<tree::LiftedProcedure, BytecodeFault>)| {
            self.comment_line(entry.item);
            self.signature(entry, ItemAccess::Define);
            let mut head;
            match lifted {
                Ok(procedure) => {
                    self.trigger(entry, procedure.condition.as_ref());
                    head = std::mem::take(&mut self.out);
                    self.body(entry, procedure);
                }
                Err(fault) => {
                    head = std::mem::take(&mut self.out);
                    let lister = lister.get_or_insert_with(|| Lister::new(program.script, program.naming));
                    self.unstructured(fault, &lister.procedure(entry));
                }
            }
            head.put(" begin");
            self.declare_constants(&mut head);
            head.put("\n");
            let (body, strings) = (std::mem::take(&mut self.out), std::mem::take(&mut self.strings));
            PrintedProcedure { item: entry.item, head, body, strings }
        };
        program.procedures.iter().map(define).collect()
    }

    fn trigger(&mut self, entry: &ProcedureRow, condition: Option<&LiftedExpr>) {
        if entry.has(file::TIMED) {
            self.out.put(&format!(" in {}", entry.delay as u32));
        }
        if let Some(condition) = condition {
            self.names_constants = !self.for_module;
            self.out.put(" when ");
            self.parenthesized(condition);
            self.names_constants = true;
        }
    }

    fn body(&mut self, entry: &'a ProcedureRow, procedure: &'a tree::LiftedProcedure) {
        self.noted = entry.body;
        self.locals = foreach::Locals::plan(entry, procedure, self.style.sugar, self.program.short_circuit);
        self.indent = 1;
        self.declare_locals();
        self.statements(&procedure.body);
        self.notes(entry.end.saturating_sub(1));
        self.indent = 0;
    }

    /// The `#error` keeps the source from compiling to a script without this procedure's code.
    fn unstructured(&mut self, fault: &BytecodeFault, listing: &str) {
        self.out.put(&format!("#error \"not structured at {:04X}: {}\"\n", fault.offset, fault.problem));
        for line in listing.trim().lines() {
            self.out.put("   ");
            self.out.comment(line, self.program.encoding);
            self.out.put("\n");
        }
    }

    /// For a module, the named constants of the body in hand become its first locals.
    fn declare_constants(&self, head: &mut MarkedText) {
        let marked = self.out.marks.iter().map(|mark| mark.item).filter(|&item| self.for_module && self.is_macro(item));
        for item in marked.collect::<BTreeSet<ScriptItem>>() {
            head.put(&format!(" variable {} := {};", self.program.naming.name(item), item.constant()));
        }
    }

    fn is_macro(&self, item: ScriptItem) -> bool {
        item.is_constant()
            && self.program.naming.names.get(&item).is_some_and(|name| !self.for_module || *name != item.placeholder())
    }

    fn name(&mut self, item: ScriptItem, access: ItemAccess) {
        self.out.mark(&self.program.naming.name(item), item, access);
    }

    fn start_line(&mut self) {
        self.out.bytes.resize(self.out.bytes.len() + 3 * self.indent.min(MAX_INDENT), b' ');
    }

    fn note(&mut self, text: &str) {
        self.start_line();
        self.out.comment(text, self.program.encoding);
        self.out.put("\n");
    }

    fn comment_line(&mut self, item: ScriptItem) {
        if let Some(comment) = self.program.naming.comments.get(&item) {
            comment.lines().for_each(|line| self.note(line));
        }
    }

    /// Ends a line that declares `item`.
    fn end_with_comment(&mut self, item: ScriptItem) {
        if let Some(comment) = self.program.naming.comments.get(&item) {
            self.out.put(" ");
            self.out.comment(comment, self.program.encoding);
        }
        self.out.put("\n");
    }
}
