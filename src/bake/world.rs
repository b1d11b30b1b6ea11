//! Publishes the world's tables as JSON. Nothing in one fails a build, since a mod may have relied on their being
//! ignored.

use super::baker::{Baker, in_its_code_page, published};
use super::{first_few, publish_json};
use crate::config::Config;
use schemars::JsonSchema;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_engine::{Context, Job};
use vaultbake_world::{TableKind, WorldTable, ai, areas, endings, karma, maps, party, pipboy, world_map};

pub const WORLD_MAP_BAKER: Baker = baker::<world_map::WorldMapTable>("world-map", TableKind::WorldMap);
pub const AREAS_BAKER: Baker = baker::<areas::AreaTable>("areas", TableKind::Areas);
pub const MAPS_BAKER: Baker = baker::<maps::MapTable>("map-table", TableKind::Maps);
pub const AI_BAKER: Baker = baker::<ai::AiTable>("ai-packets", TableKind::Ai);
pub const PARTY_BAKER: Baker = baker::<party::PartyTable>("party", TableKind::Party);
pub const QUESTS_BAKER: Baker = baker::<pipboy::QuestTable>("quests", TableKind::Quests);
pub const HOLODISKS_BAKER: Baker = baker::<pipboy::HolodiskTable>("holodisks", TableKind::Holodisks);
pub const KARMA_BAKER: Baker = baker::<karma::KarmaTable>("karma", TableKind::Karma);
pub const REPUTATIONS_BAKER: Baker = baker::<karma::ReputationTable>("reputations", TableKind::Reputations);
pub const ENDINGS_BAKER: Baker = baker::<endings::EndingTable>("endings", TableKind::Endings);
pub const DEATHS_BAKER: Baker = baker::<endings::DeathTable>("deaths", TableKind::Deaths);

const fn baker<Shape: JsonSchema>(name: &'static str, table: TableKind) -> Baker {
    Baker {
        key: Some(table.key()),
        code_page: in_its_code_page,
        shape: Some(published::<Shape>),
        ..Baker::new(name, bake)
    }
}

fn bake(config: &Config, job: &Job, context: &mut Context) -> Result<(), Diagnostic> {
    let key = job.name();
    let kind = TableKind::of_file(key).expect("each of these bakers has a table's key");
    let (table, unshown) = match context.read(key) {
        Ok(bytes) => read(config, kind, &bytes, context),
        Err(error) => {
            let message = format!("{}, so this table is published empty", error.message);
            context.report(Diagnostic::new(Code::BrokenTable, message).at(Location::file(key)));
            (kind.read(key, &[], config.encodings.of(key)).0, Vec::new())
        }
    };
    context.record_facts(super::world_facts::facts(key, &table, unshown));
    publish_json(job.kind, key, &table, Vec::new(), context);
    Ok(())
}

/// Reads a table, and reports its first warnings. The others are returned, for `check` to show.
pub(super) fn read(
    config: &Config,
    kind: TableKind,
    bytes: &[u8],
    context: &mut Context,
) -> (WorldTable, Vec<Diagnostic>) {
    let (table, warnings) = kind.read(kind.key(), bytes, config.encodings.of(kind.key()));
    let shown = first_few(warnings.iter().cloned());
    let unshown = warnings.into_iter().skip(shown.len()).collect();
    shown.into_iter().for_each(|warning| context.report(warning));
    (table, unshown)
}
