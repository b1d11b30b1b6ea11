//! The world's tables, maps and prototypes against one another.

mod arrivals;
mod captions;
mod files;
mod objects;
mod party;
mod prototypes;
mod values;

use super::AssetReport;
use super::art::CritterArt;
use crate::bake::Kind;
use crate::index::{IndexedAsset, IndexedTexts, ModIndex};
use rustc_hash::FxHashSet;
use vaultbake_diagnostics::{Code, did_you_mean};
use vaultbake_facts::{Expected, Thing};
use vaultbake_world::TableKind;

/// A code and a message, which does not say where in its file the problem is.
type Problem = (Code, String);

pub struct WorldRules<'i> {
    index: &'i ModIndex<'i>,
    art: CritterArt<'i>,
    listed: prototypes::ListedProtos<'i>,
    values: values::GlobalValues,
    /// The numbers of the maps that some area has an entrance to, if both tables are in the layers.
    maps_in_areas: Option<FxHashSet<i32>>,
}

impl<'i> WorldRules<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let entered = |areas: &IndexedAsset| {
            let names = areas.live_uses().filter_map(|fact| match fact.thing {
                Thing::NamedMap(name) => index.map_number(name),
                _ => None,
            });
            Some(FxHashSet::from_iter(names)).filter(|maps| !maps.is_empty())
        };
        WorldRules {
            index,
            art: CritterArt::new(index),
            listed: prototypes::ListedProtos::new(index),
            values: values::GlobalValues::new(index),
            maps_in_areas: index.asset(TableKind::Areas.key()).and_then(entered),
        }
    }

    pub fn check(&self, texts: &IndexedTexts, report: &mut AssetReport) {
        let asset = report.asset;
        let mut failed_at = None;
        for expectation in asset.facts.expectations() {
            // A quest that is never shown is never struck out either, and that needs no second finding.
            let is_value = matches!(expectation.that, Expected::Value { .. });
            if is_value && failed_at == Some(expectation.site) {
                continue;
            }
            if let Some((code, message)) = self.problem(texts, asset, expectation.that) {
                failed_at = is_value.then_some(expectation.site);
                report.add(code, expectation.site, format!("{}{message}", expectation.site.as_prefix()));
            }
        }
        match asset.kind {
            Kind::Script | Kind::Text | Kind::Vars => {}
            Kind::Proto if self.listed.is_unlisted(asset.key) => {}
            Kind::Proto => {
                // The name of a prototype follows from its pid, so a wrong pid is the one mistake.
                self.listed.check(report).or_else(|| captions::check_proto(texts, report));
                self.art.check_shown(report);
            }
            Kind::Map => {
                files::check_map_is_listed(self.index, report);
                self.art.check_shown(report);
            }
            Kind::List => {
                files::check_list(self.index, report);
                self.listed.check_list(report);
                self.art.check_list(report);
            }
            _ => {
                files::check_table(self.index, report);
                captions::check_map_names(self.index, texts, report);
            }
        }
    }

    fn problem(&self, texts: &IndexedTexts, asset: &IndexedAsset, that: Expected) -> Option<Problem> {
        let index = self.index;
        match that {
            Expected::MapName { name, effect, is_fatal } => {
                let table = index.map_table().filter(|table| !table.is_empty() && index.map_number(name).is_none())?;
                let advice = did_you_mean(name, table.iter().take(1000).map(|line| line.name));
                let code = if is_fatal { Code::BrokenTable } else { Code::NotInTable };
                Some((code, format!("data/maps.txt has no map named `{name}`, so {effect}{advice}")))
            }
            Expected::Arrival { way, map, elevation, hex } => arrivals::problem(index, asset, way, map, elevation, hex),
            Expected::MapInArea(map) => arrivals::outside_areas(index, self.maps_in_areas.as_ref()?, map),
            Expected::OnWorldMap { x, y } => arrivals::off_the_world(index, x, y),
            Expected::Object { pid, class, purpose } => objects::wrong_class(index, pid, class, purpose),
            Expected::Ammo { weapon, ammo } => objects::wrong_ammo(index, weapon, ammo),
            Expected::Supply { weapon, carried } => objects::useless_ammo(index, weapon, carried),
            Expected::Wielding { critter, weapon } => Some((Code::MissingAnimation, self.art.lack(critter, weapon)?)),
            Expected::Dispositions { pid, offered, gains_levels } => party::problem(index, pid, offered, gains_levels),
            Expected::DiskText(first) => captions::disk_problem(texts, asset, first),
            Expected::Value { global, least, most, effect } => self.values.problem(index, global, least..=most, effect),
        }
    }
}
