//! Warns of what only Fallout 2 can read, in a mod whose install is Fallout 1.

use crate::config::Config;
use std::collections::BTreeSet;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::map::Map;
use vaultbake_ssl::ast::{Binary, Expr, ScriptTree, visit_statements};
use vaultbake_ssl::decompile::CompiledScript;
use vaultbake_ssl::{Kept, Origins};

const MAP_VERSION: u32 = 19;
const LAST_OPCODE: u16 = 0x8155;
/// Fallout 1 has other functions under these opcodes.
const REASSIGNED: [&str; 7] = [
    "mark_area_known",
    "tile_in_tile_rect",
    "metarule3",
    "set_map_music",
    "wm_area_set_pos",
    "set_exit_grids",
    "inven_cmds",
];

pub fn warning(what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::WrongGame, format!("the install is Fallout 1, which {what}"))
}

pub fn check_map(config: &Config, source: &str, map: &Map) -> Option<Diagnostic> {
    let version = map.layout.header.version;
    (config.is_for_fallout_1() && version != MAP_VERSION).then(|| {
        warning(format_args!("loads only maps of version {MAP_VERSION}; this one's `map_version` is {version}"))
            .at(Location::file(source))
    })
}

/// The name of a function or an operator that came with Fallout 2 or sfall.
fn newer_name(expr: &Expr) -> Option<&'static str> {
    match expr {
        Expr::Builtin(builtin, _) => {
            (builtin.opcode > LAST_OPCODE || REASSIGNED.contains(&builtin.name)).then_some(builtin.name)
        }
        Expr::Binary(operator, _) => operator_of_sfall(*operator),
        _ => None,
    }
}

fn operator_of_sfall(operator: Binary) -> Option<&'static str> {
    match operator {
        Binary::Power => Some("^"),
        Binary::UnsignedDivide => Some("div"),
        _ => None,
    }
}

/// Lists, in order, where a source first uses each thing that the game lacks.
#[derive(Default)]
pub struct NewerUses(Vec<(&'static str, Location)>);

impl NewerUses {
    pub fn find(program: &ScriptTree, origins: &Origins) -> Self {
        let mut uses = Vec::new();
        let kept = program.procedures.iter().zip(Kept::reachable(program).procedures).filter(|(_, kept)| *kept);
        for body in kept.filter_map(|(procedure, _)| procedure.body.as_deref()) {
            visit_statements(body, &mut |statement| {
                for expr in statement.expressions() {
                    expr.visit(&mut |expr| {
                        if let Some(name) = newer_name(expr).filter(|name| uses.iter().all(|(known, _)| known != name))
                        {
                            uses.push((name, origins.location(statement.pos)));
                        }
                    });
                }
            });
        }
        NewerUses(uses)
    }
}

/// The bytecode decides, since the optimiser may have dropped a call. `uses` is empty for a script with no source.
pub fn check_script(script: &CompiledScript, NewerUses(mut uses): NewerUses) -> Option<Diagnostic> {
    let called = || script.engine_functions();
    let of_sfall = called().filter(|builtin| builtin.opcode > LAST_OPCODE).map(|builtin| builtin.name);
    let mut lacking: BTreeSet<&str> = of_sfall.chain(script.binary_operators().filter_map(operator_of_sfall)).collect();
    // Without a source, a reassigned opcode may well stand for Fallout 1's own function.
    uses.retain(|(name, _)| lacking.contains(name) || called().any(|builtin| builtin.name == *name));
    lacking.extend(uses.iter().map(|(name, _)| *name));
    let names = Vec::from_iter(lacking.iter().map(|name| format!("`{name}`"))).join(", ");
    let place = uses.into_iter().next().map_or_else(|| Location::file(&script.name), |(_, place)| place);
    (!lacking.is_empty()).then(|| warning(format_args!("does not have {names}")).at(place))
}
