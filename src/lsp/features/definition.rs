//! Goes from a name or a number to where it is defined.

use super::subject::Subject;
use super::things::Things;
use super::{Question, entries, script_of};
use crate::lsp::requests::Answer;
use crate::lsp::workspace::Workspace;
use vaultbake_facts::{FactSite, Thing};
use vaultbake_ssl::editor::{Analysis, Named, Place, TextPosition, TextRange, includes};

pub fn find(question: &Question) -> Answer {
    let ((file, position), workspace) = (question.cursor()?, question.workspace);
    let mut places = match workspace.analysis_of(&file) {
        Some(analysis) => in_script(workspace, &analysis, &file, position),
        None => {
            let world = Things::of_file(workspace, &file);
            let things = entries::at(workspace, &file, position).into_iter();
            let places = things.flat_map(|(_, thing)| world.definitions(thing));
            places.filter(|place| place.file != file || place.range.start.line != position.line).collect()
        }
    };
    places.dedup();
    Ok(workspace.links(places))
}

/// A macro that stands for a thing leads to its `#define` first, and to that thing as well.
fn in_script(workspace: &Workspace, analysis: &Analysis, file: &str, position: TextPosition) -> Vec<Place> {
    let mut includes = analysis.unit(file).into_iter().flat_map(includes);
    if let Some(include) = includes.find(|include| include.range.contains(position)) {
        return Vec::from_iter(
            analysis.included(file, &include.path).map(|file| Place { file, range: TextRange::default() }),
        );
    }
    let Subject { named, expansion, things } = Subject::at(analysis, file, position);
    let mut places = Vec::from_iter(named.iter().flat_map(|(_, named)| exports_of(workspace, named)));
    if places.is_empty() {
        places.extend(named.iter().filter_map(|(_, named)| named.definitions.first().cloned()));
    }
    // The number in a call leads to its message, so the name of the macro need not.
    if places.is_empty() || expansion.is_some_and(|expansion| expansion.value.is_some()) {
        let world = Things::of_file(workspace, script_of(analysis));
        places.extend(things.into_iter().flat_map(|thing| world.definitions(thing)));
    }
    places
}

fn exports_of(workspace: &Workspace, named: &Named) -> Vec<Place> {
    let (index, name) = (workspace.index(), named.name.to_ascii_lowercase());
    let mut finder = crate::index::PlaceFinder::new(index);
    let definitions = index
        .assets
        .iter()
        .filter(|_| named.is_shared)
        .flat_map(|asset| asset.definitions().map(move |fact| (asset, fact)));
    let exports = definitions
        .filter(|(_, fact)| fact.thing == Thing::Export(&name) && matches!(fact.site, FactSite::Text { .. }));
    exports.map(|(asset, fact)| workspace.place_of(&finder.of_site(asset, fact.site))).collect()
}
