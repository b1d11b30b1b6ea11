//! What the names in a JSON source stand for, by the headers, lists and tables of the layers.

mod macros;

pub use macros::HEADERS;

use super::list::SCRIPTS;
use encoding_rs::WINDOWS_1252;
use macros::LayerMacros;
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::did_you_mean;
use vaultbake_editable::names::{Dictionary, Domain};
use vaultbake_engine::Context;
use vaultbake_keys::{file_name, file_stem, normalize, parent, stem};
use vaultbake_schemas::fid::{ART_FOLDERS, Animation, Fid};
use vaultbake_schemas::lst;
use vaultbake_world::{MAX_TABLE_BYTES, TableKind, WorldTable};

/// A fid has 12 bits for its line.
const MOST_ART_LINES: usize = 0x1000;

/// Names in lower case with their numbers. A number's first name is the one to print.
type NamedNumbers = Vec<(String, i32)>;

pub struct LayerDictionary<'a, 'tree> {
    context: &'a mut Context<'tree>,
    macros: Option<LayerMacros>,
    tables: FxHashMap<Domain, Option<NamedNumbers>>,
    numbers: FxHashMap<(Domain, String), i32>,
    names: FxHashMap<(Domain, i32), Option<String>>,
}

/// The file that has a domain's names. The other domains have only macros.
fn table_key(domain: Domain) -> Option<String> {
    match domain {
        Domain::Art(folder) => Some(format!("art/{folder}/{folder}.lst")),
        Domain::Script => Some(SCRIPTS.into()),
        Domain::Map => Some(TableKind::Maps.key().into()),
        Domain::AiPacket => Some(TableKind::Ai.key().into()),
        Domain::Pid | Domain::Team => None,
    }
}

fn parse_table(domain: Domain, key: &str, bytes: &[u8]) -> Option<NamedNumbers> {
    if let Some(kind) = TableKind::of_file(key) {
        return match kind.read(key, bytes.get(..MAX_TABLE_BYTES).unwrap_or(bytes), WINDOWS_1252).0 {
            WorldTable::Maps(table) => {
                let files = table.maps.iter().map(|map| file_stem(&map.key.value).to_owned()).zip(0..);
                Some(files.chain(table.maps.iter().map(|map| map.name.value.clone()).zip(0..)).collect())
            }
            WorldTable::Ai(table) => {
                Some(table.packets.iter().map(|packet| (packet.name.to_lowercase(), packet.number.value)).collect())
            }
            _ => None,
        };
    }
    let text = WINDOWS_1252.decode(bytes).0.to_lowercase();
    let lines = lst::lines(&text).ok()?.into_iter().zip(0..);
    let named: NamedNumbers = match domain {
        Domain::Art(folder) => (lines.take(MOST_ART_LINES))
            .map(|(line, number)| (lst::art_name(line).to_owned(), Fid::of_line(folder, number).0))
            .collect(),
        _ => lines.filter_map(|(line, number)| Some((lst::script_stem(line)?.to_owned(), number))).collect(),
    };
    Some(named.into_iter().filter(|(name, _)| !name.is_empty()).collect())
}

/// A critter's file is its line's name and two letters, which tell the animation and the weapon.
fn critter_pose(table: &NamedNumbers, file: &str) -> Option<i32> {
    let listed = stem(file).get(..stem(file).len().checked_sub(2)?)?;
    let (_, standing) = table.iter().find(|(name, _)| name == listed)?;
    let poses = (0..16).flat_map(|weapon| (0..=64).map(move |animation| (Animation(animation), weapon)));
    let mut fids = poses.map(|(animation, weapon)| Fid(*standing).with(animation, weapon));
    fids.find(|fid| fid.file_names(listed).first().is_some_and(|name| stem(name) == stem(file))).map(|fid| fid.0)
}

impl<'a, 'tree> LayerDictionary<'a, 'tree> {
    pub fn new(context: &'a mut Context<'tree>) -> Self {
        let (tables, numbers, names) = Default::default();
        LayerDictionary { context, macros: None, tables, numbers, names }
    }

    fn macros(&mut self) -> &LayerMacros {
        self.macros.get_or_insert_with(|| LayerMacros::read(self.context))
    }

    fn table(&mut self, domain: Domain) -> Option<&NamedNumbers> {
        // The file is read whole, since a new line anywhere in it can give a name another number.
        let read = || table_key(domain).and_then(|key| parse_table(domain, &key, &self.context.read(&key).ok()?));
        self.tables.entry(domain).or_insert_with(read).as_ref()
    }

    fn find(&mut self, domain: Domain, typed: &str) -> Result<i32, String> {
        let path = normalize("", typed);
        let (name, folder) = (file_name(&path), file_name(parent(&path)));
        let (domain, name) = match domain {
            Domain::Art(usual) => {
                (Domain::Art(ART_FOLDERS.into_iter().find(|own| *own == folder).unwrap_or(usual)), name)
            }
            Domain::Script => (domain, name.trim_end_matches(".int").trim_end_matches(".ssl")),
            Domain::Map => (domain, path.trim_start_matches("maps/").trim_end_matches(".map")),
            _ => (domain, path.as_str()),
        };
        let listed = self.table(domain).and_then(|table| {
            let is_it = |known: &str| known == name || known.strip_suffix(".frm") == Some(name);
            let pose = || critter_pose(table, name).filter(|_| domain == Domain::Art("critters"));
            table.iter().find(|(known, _)| is_it(known)).map(|(_, number)| *number).or_else(pose)
        });
        if let Some(number) = listed {
            return Ok(number);
        }
        let looks_like_macro = typed.contains('_') && !typed.contains(|letter: char| letter.is_lowercase());
        let Some(key) = table_key(domain).filter(|_| !looks_like_macro && !self.macros().has(typed)) else {
            // Scripts count the lines of their list from 1.
            return self.macros().number(typed).map(|number| number.wrapping_sub((domain == Domain::Script).into()));
        };
        Err(match self.table(domain) {
            Some(table) => {
                format!("{key} has no `{name}`{}", did_you_mean(name, table.iter().map(|(known, _)| known.as_str())))
            }
            None => format!("`{typed}` cannot be looked up, because no layer has a readable {key}"),
        })
    }

    fn listed_name(&mut self, domain: Domain, number: i32) -> Option<String> {
        self.table(domain)?.iter().find(|(_, own)| *own == number).map(|(name, _)| name.clone())
    }

    fn find_name(&mut self, domain: Domain, number: i32) -> Option<String> {
        match domain {
            Domain::Pid => self.macros().name("PID_", number),
            Domain::Team => self.macros().name("TEAM_", number),
            Domain::Art(usual) => {
                let (fid, folder) = (Fid(number), Fid(number).folder()?);
                let listed = self.listed_name(Domain::Art(folder), Fid::of_line(folder, fid.line() as i32).0)?;
                let name = if fid == fid.standing() { listed } else { fid.file_names(&listed).into_iter().next()? };
                Some(if folder == usual { name } else { format!("{folder}/{name}") })
            }
            _ => self.listed_name(domain, number),
        }
    }
}

impl Dictionary for LayerDictionary<'_, '_> {
    fn number(&mut self, domain: Domain, name: &str) -> Result<i32, String> {
        let key = (domain, name.to_owned());
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(known);
        }
        let number = self.find(domain, name)?;
        Ok(*self.numbers.entry(key).or_insert(number))
    }

    fn name(&mut self, domain: Domain, number: i32) -> Option<String> {
        if let Some(known) = self.names.get(&(domain, number)) {
            return known.clone();
        }
        let name = self.find_name(domain, number);
        self.names.entry((domain, number)).or_insert(name).clone()
    }
}
