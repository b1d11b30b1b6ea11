//! The little that can be told of bytecode whose structure is lost.

use super::ScriptProfile;
use crate::decompile::{CompiledScript, ItemAccess, ItemKind, Naming};
use vaultbake_facts::{Fact, FactDetail, FactRole, FactSite, FactWriter, Thing};

pub fn record_bytecode(script: &CompiledScript, naming: &Naming, writer: &mut FactWriter) -> ScriptProfile {
    for reference in script.references() {
        let number = reference.item.number as i32;
        let thing = match reference.item.kind {
            _ if reference.item.value.is_some() => continue,
            ItemKind::GlobalVar => Thing::Global(number),
            ItemKind::MapVar => Thing::MapVariable(number),
            ItemKind::LocalVar => Thing::LocalVariable(number),
            ItemKind::Prototype => Thing::Pid(number),
            _ => continue,
        };
        let role = match reference.access {
            ItemAccess::Read => FactRole::Read,
            ItemAccess::Write => FactRole::Write,
            _ => FactRole::Use,
        };
        let detail = if let [value] = reference.stored[..] { FactDetail::Stores(value) } else { FactDetail::None };
        writer.add(Fact::new(role, thing, FactSite::Procedure(&naming.name(reference.from))).with(detail));
    }
    for message in script.messages() {
        let thing = Thing::Dialogue { script: message.script as i32, first: message.number, last: message.number };
        writer.add(Fact::new(FactRole::Use, thing, FactSite::WholeFile));
    }
    for name in script.exported_names() {
        writer.add(Fact::new(FactRole::Define, Thing::Export(&name), FactSite::WholeFile));
    }
    ScriptProfile::of_functions(script.engine_functions().map(|builtin| builtin.name))
}
