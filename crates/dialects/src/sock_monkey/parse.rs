//! Parses the text form into a script. Letter case does not matter outside strings.

use super::ParsedSockMonkey;
use super::clause::{count_message, fill_unused, from_hex};
use super::opcodes::{ACTIONS, CONDITIONS, FLAGS, Table};
use super::operand::{Operand, OperandPlace, Quantifier, is_number};
use super::tokens::{TokenFault, Tokens};
use crate::report::DialectReport;
use crate::text::offset_in;
use rustc_hash::{FxHashMap, FxHashSet};
use vaultbake_diagnostics::{Code, did_you_mean};
use vaultbake_schemas::dialects::scr::{Clause, DESCRIPTION_BYTES, Line, SLOTS, Scr};

const HEADERS: [&str; 7] = ["description", "flags", "locals", "counters", "capacity", "pad", "tail"];

/// The line that each label stands for.
type Labels = FxHashMap<String, usize>;

pub fn parse(name: &str, text: &str) -> ParsedSockMonkey {
    let mut report = DialectReport::new(name, text.as_bytes());
    let mut fail = |(code, place, message): TokenFault| report.add(code, offset_in(text, place), message);
    let (mut script, mut labels, mut headers, mut statements) =
        (Scr::default(), Labels::default(), FxHashSet::default(), Vec::new());
    for line in text.lines() {
        let mut tokens = Tokens(line);
        loop {
            let mut after = tokens;
            let word = after.word();
            let twice = |what: &str| (Code::Redefinition, tokens.rest(), format!("this {what} is given twice"));
            if !word.is_empty() && !tokens.is_at_number() && after.eat(':') {
                if labels.insert(word, statements.len()).is_some() {
                    fail(twice("label"));
                }
                tokens = after;
                continue;
            }
            if HEADERS.contains(&&*word) {
                let read = header(&word, &mut after, &mut script).and_then(|()| end(after));
                if headers.insert(word) { read } else { Err(twice("header line")) }.unwrap_or_else(&mut fail);
            } else if !tokens.rest().is_empty() {
                statements.push(tokens);
            }
            break;
        }
    }
    for tokens in &statements {
        script.lines.push(statement(*tokens, &labels).map_err(&mut fail).unwrap_or_default());
    }
    if !headers.contains("capacity") {
        script.capacity = script.lines.len() as i32;
    }
    let starts = statements.iter().map(|tokens| offset_in(text, tokens.rest())).collect();
    ParsedSockMonkey { script, diagnostics: report.finish(), text: Some((text.to_owned(), starts)) }
}

fn end(tokens: Tokens<'_>) -> Result<(), TokenFault<'_>> {
    if tokens.rest().is_empty() { Ok(()) } else { tokens.expected("the end of the line") }
}

pub fn set_description(script: &mut Scr, bytes: &[u8]) -> Result<(), String> {
    let room = script.description.get_mut(..bytes.len());
    room.map(|room| room.copy_from_slice(bytes))
        .ok_or_else(|| format!("a description has room for {} characters", DESCRIPTION_BYTES - 1))
}

/// The bits that a word of the `flags` line sets.
pub fn flag_bits(word: &str) -> Result<u32, String> {
    let named = FLAGS.iter().position(|flag| *flag == word).map(|bit| 1 << bit);
    named
        .or_else(|| Tokens(word).number().ok())
        .ok_or_else(|| format!("unknown flag `{word}`{}", did_you_mean(word, FLAGS)))
}

fn header<'t>(word: &str, tokens: &mut Tokens<'t>, script: &mut Scr) -> Result<(), TokenFault<'t>> {
    let invalid = |place: Tokens<'t>| move |problem| (Code::InvalidValue, place.rest(), problem);
    let start = *tokens;
    match word {
        "description" => set_description(script, &tokens.string()?).map_err(invalid(start))?,
        "locals" => script.locals = tokens.number()?,
        "counters" => script.counters = [tokens.number()?, tokens.number()?, tokens.number()?, tokens.number()?],
        "capacity" => script.capacity = tokens.number()?,
        "pad" => script.pad = tokens.number()?,
        "tail" => script.tail = from_hex(&String::from_utf8_lossy(&tokens.string()?)).map_err(invalid(start))?,
        _ => loop {
            let (start, word) = (*tokens, tokens.word());
            if word.is_empty() {
                break;
            }
            script.flags |= flag_bits(&word).map_err(invalid(start))?;
            tokens.eat(',');
        },
    }
    Ok(())
}

fn statement<'t>(mut tokens: Tokens<'t>, labels: &Labels) -> Result<Line, TokenFault<'t>> {
    let mut line = Line::default();
    let is_conditional = tokens.eat_word("if");
    if is_conditional {
        line.condition = clause(&mut tokens, &CONDITIONS, labels)?;
        if !tokens.eat_word("then") {
            return tokens.expected("`then`");
        }
    }
    line.then = clause(&mut tokens, &ACTIONS, labels)?;
    if is_conditional && tokens.eat_word("else") {
        line.otherwise = clause(&mut tokens, &ACTIONS, labels)?;
    }
    end(tokens).map(|()| line)
}

fn clause<'t>(tokens: &mut Tokens<'t>, table: &Table, labels: &Labels) -> Result<Clause, TokenFault<'t>> {
    let (start, name) = (tokens.rest(), tokens.word());
    match &*name {
        "" => return tokens.expected(&format!("the name of the {}", table.noun)),
        "raw" => return raw(tokens),
        _ => {}
    }
    let op = table.by_name(&name).map_err(|problem| (Code::UndefinedName, start, problem))?;
    let mut given = Vec::new();
    if tokens.eat('(') && !tokens.eat(')') {
        while given.is_empty() || !tokens.eat(')') {
            if !given.is_empty() && !tokens.eat(',') {
                return tokens.expected("`,` or `)`");
            }
            given.push((tokens.rest(), operand(tokens)?));
        }
    }
    if given.len() != op.signature.len() {
        return Err((Code::ArgumentCount, start, count_message(op.name, op.signature.len(), given.len())));
    }
    let mut clause = Clause { opcode: op.code, ..Clause::default() };
    for (slot, (letter, (place, operand))) in op.signature.chars().zip(given).enumerate() {
        let operand = if is_number(letter) { resolve_label(operand, op.name, place, labels)? } else { operand };
        (clause.kinds[slot], clause.values[slot]) =
            operand.encode(letter).map_err(|problem| (Code::InvalidValue, place, problem))?;
    }
    if tokens.eat('~') {
        let (place, hex) = (tokens.rest(), tokens.word());
        fill_unused(&mut clause, op.signature.len(), &hex).map_err(|problem| (Code::InvalidValue, place, problem))?;
    }
    Ok(clause)
}

fn resolve_label<'t>(operand: Operand, op: &str, place: &'t str, labels: &Labels) -> Result<Operand, TokenFault<'t>> {
    let Operand::Place(OperandPlace { kind: word, index: None, quantifier: None, .. }) = &operand else {
        return Ok(operand);
    };
    match labels.get(word) {
        Some(line) => Ok(Operand::Literal(*line as i32)),
        None if op == "goto" => {
            let suggestion = did_you_mean(word, labels.keys().map(String::as_str));
            Err((Code::UndefinedName, place, format!("there is no such label{suggestion}")))
        }
        None => Ok(operand),
    }
}

fn raw<'t>(tokens: &mut Tokens<'t>) -> Result<Clause, TokenFault<'t>> {
    tokens.expect('(')?;
    let mut clause = Clause { opcode: tokens.number()?, ..Clause::default() };
    for slot in 0..SLOTS {
        tokens.expect(',')?;
        clause.kinds[slot] = tokens.number()?;
        tokens.expect(':')?;
        clause.values[slot] = tokens.number()?;
    }
    tokens.expect(')').map(|()| clause)
}

fn operand<'t>(tokens: &mut Tokens<'t>) -> Result<Operand, TokenFault<'t>> {
    if tokens.is_at_number() { tokens.number().map(Operand::Literal) } else { place(tokens, true).map(Operand::Place) }
}

fn place<'t>(tokens: &mut Tokens<'t>, may_have_owner: bool) -> Result<OperandPlace, TokenFault<'t>> {
    let quantifiers = [("every", Quantifier::Every), ("any", Quantifier::Any)];
    let quantifier = quantifiers.into_iter().find(|(word, _)| tokens.eat_word(word)).map(|(_, quantifier)| quantifier);
    let mut found = OperandPlace { kind: tokens.word(), quantifier, ..OperandPlace::default() };
    if found.kind.is_empty() {
        return tokens.expected("an operand");
    }
    if tokens.eat('[') {
        if may_have_owner && matches!(&*found.kind, "pcvar" | "pcflag") {
            found.of = Some(place(tokens, false)?.into());
            tokens.expect(',')?;
        }
        found.index = Some(tokens.number()?);
        tokens.expect(']')?;
    } else if tokens.eat('@') {
        found.unused = Some(tokens.number()?);
    }
    Ok(found)
}
