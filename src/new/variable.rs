//! A new variable, of the whole game or of one map.

use super::changes::refusal;
use super::macros::{Family, commonest, spelled};
use super::{NewThing, Planner};
use vaultbake_diagnostics::Diagnostic;
use vaultbake_keys::{file_name, file_stem, is_outside, parent};
use vaultbake_schemas::gam::{GAME_HEADING, GAME_KEY, MAP_HEADING};

impl Planner<'_, '_> {
    /// The key of the `.gam` that a map loads. It is made if the map has no variables yet.
    fn variables_of(&mut self, typed: &str) -> Result<String, Diagnostic> {
        let map_key = self.map_key(typed)?;
        let map = self.index.readable(&map_key).and_then(|map| map.as_map());
        let map = map.ok_or_else(|| refusal(format!("{map_key} cannot be read")))?;
        if !self.changes.has(map.variables_key) && map.stored_variables == 0 {
            self.changes.create_text(map.variables_key, None, &[MAP_HEADING.into()])?;
        }
        Ok(map.variables_key.into())
    }

    pub(super) fn variable(&mut self) -> Result<NewThing, Diagnostic> {
        let request = self.request;
        let (key, heading, usual_prefix) = match &request.map {
            Some(map) => (self.variables_of(map)?, MAP_HEADING, "MVAR_"),
            None => self.ensure(GAME_KEY, &[GAME_HEADING.into()]).map(|()| (GAME_KEY.into(), GAME_HEADING, "GVAR_"))?,
        };
        let names = self.changes.edit(&key, |file| file.variable_names(heading))?;
        let own_prefix = commonest(
            names.iter().filter_map(|name| name.split_inclusive('_').next().filter(|start| start.ends_with('_'))),
        );
        let prefix =
            own_prefix.filter(|_| !names.iter().any(|name| name.starts_with(usual_prefix))).unwrap_or(usual_prefix);
        let name = spelled(
            prefix,
            request.bare_name(prefix),
            names.iter().map(String::as_str).filter(|name| name.starts_with(prefix)),
        );
        if let Some(number) = names.iter().position(|old| old.eq_ignore_ascii_case(&name)) {
            return Err(refusal(format!("{name} is variable {number} of {key} already")));
        }
        let value = request.value.unwrap_or(0);
        let number =
            self.changes.edit(&key, |file| file.add_variable(heading, &name, value, request.description()))? as i32;
        let is_listed =
            |name: &str, number: i32| names.get(number as usize).is_some_and(|own| own.eq_ignore_ascii_case(name));
        let family = Family { prefix, has: &is_listed };
        let macro_name = match request.map.is_some() {
            true => self.map_macro(&family, &key, name, number)?,
            false => self.add_macro(&Family { prefix, has: &|_, _| true }, name, number, None)?.map(|added| added.name),
        };
        Ok(NewThing { number, macro_name, key })
    }

    /// Each map numbers its own variables, so their macros go in a header of that map's.
    fn map_macro(
        &mut self,
        family: &Family,
        key: &str,
        name: String,
        number: i32,
    ) -> Result<Option<String>, Diagnostic> {
        let own_name = format!("{}.h", file_stem(key));
        let own = self.index.tree.keys().map(|(key, _)| &**key).find(|key| file_name(key) == own_name);
        let members = self.members(family);
        let in_own = self
            .numbered_macros()
            .filter(|(defined, _)| Some(defined.file) == own && defined.definition.name.starts_with(family.prefix));
        let anchor = in_own.max_by_key(|(_, number)| *number).or(members.into_iter().max_by_key(|(_, number)| *number));
        let header = anchor.map(|(defined, _)| defined.file).or(own);
        // Other maps may well have a variable of this name.
        if self.numbered_macros().any(|(defined, _)| Some(defined.file) == header && defined.definition.name == name) {
            self.check_is_free(&name)?;
        }
        let line = format!("#define {name} ({number})");
        let scripts = self.members(&Family { prefix: &self.script_prefix(), has: &|_, _| true }).pop();
        match (anchor, own, scripts.map(|(defined, _)| defined.file).filter(|header| !is_outside(header))) {
            (Some((anchor, _)), ..) => self
                .changes
                .edit(anchor.file, |file| file.add_macro(anchor.definition.line as usize, &name, number, None))?,
            (None, Some(own), _) => self.changes.edit(own, |file| file.append(&[line]))?,
            (None, None, Some(beside)) => {
                let (spelling, layer) = (format!("{}/{own_name}", parent(beside)), self.changes.layer_beside(beside));
                self.changes.create_text(
                    spelling.trim_start_matches('/'),
                    layer,
                    &[format!("// The variables of {key}."), line],
                )?;
            }
            (None, None, None) => {
                self.notes.push(format!("no header has this map's variables, so a script needs `{line}`"));
                return Ok(None);
            }
        }
        Ok(Some(name))
    }
}
