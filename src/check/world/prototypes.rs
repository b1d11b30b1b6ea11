//! Prototypes against the lines that list them. The game loads a pid's line, and then goes by the pid in the file.

use crate::check::{AssetReport, some_of};
use crate::index::{ListLine, ModIndex, list_key};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{FactSite, Thing};
use vaultbake_keys::{file_name, parent};
use vaultbake_schemas::fid::ART_FOLDERS;

pub struct ListedProtos<'i> {
    index: &'i ModIndex<'i>,
    /// The pids that lead to each file, by the file's folder and name, if a layer has that folder's list.
    pids: FxHashMap<(&'i str, &'i str), Vec<i32>>,
}

impl<'i> ListedProtos<'i> {
    pub fn new(index: &'i ModIndex<'i>) -> Self {
        let mut pids: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let files = index.assets.iter().filter(|asset| asset.as_proto().is_some());
        let files = Vec::from_iter(files.filter_map(|asset| folder_and_name(asset.key)));
        for (object_type, folder) in (0..6).zip(ART_FOLDERS) {
            let Some(list) = index.list(("proto", folder)) else { continue };
            pids.extend(files.iter().filter(|file| file.0 == folder).map(|&file| (file, Vec::new())));
            for (line, &name) in (1..).zip(&list.names) {
                pids.entry((folder, name)).and_modify(|pids| pids.push(object_type << 24 | line));
            }
        }
        ListedProtos { index, pids }
    }

    /// The game never reads a file that its folder's list lacks.
    pub fn is_unlisted(&self, key: &str) -> bool {
        folder_and_name(key).is_none_or(|place| self.pids.get(&place).is_some_and(Vec::is_empty))
    }

    pub fn check(&self, report: &mut AssetReport) -> Option<()> {
        let (own, (folder, name)) = (report.asset.as_proto()?.pid, folder_and_name(report.asset.key)?);
        let pid = *self.pids.get(&(folder, name)).filter(|pids| !pids.contains(&own))?.first()?;
        let ListLine { list, line } = ListLine::of(Thing::Pid(pid))?;
        let message =
            format!("`pid` is {own:#010x}, but this is line {line} of {}, which is {pid:#010x}", list_key(list));
        report.add(Code::ProtoPid, FactSite::WholeFile, message);
        Some(())
    }

    pub fn check_list(&self, report: &mut AssetReport) -> Option<()> {
        let (folder, _) =
            folder_and_name(report.asset.key).filter(|(folder, name)| *name == format!("{folder}.lst"))?;
        let mut odd = Vec::from_iter(self.pids.iter().filter(|((own, _), pids)| *own == folder && pids.len() != 1));
        odd.sort_unstable();
        let (unlisted, repeated): (Vec<_>, Vec<_>) = odd.into_iter().partition(|(_, pids)| pids.is_empty());
        if !unlisted.is_empty() {
            let names = some_of(unlisted.iter().map(|((_, name), _)| name));
            let message = format!("this does not list {names}, and the game reads no prototype that it lacks");
            report.add(Code::UnlistedFile, FactSite::WholeFile, message);
        }
        // A file that is right for one of its lines is wrong for the others.
        for ((_, name), pids) in repeated {
            let own = self.index.asset(&format!("proto/{folder}/{name}"))?.as_proto()?.pid;
            for &pid in pids.iter().filter(|&&pid| pid != own && pids.contains(&own)) {
                let message = format!("this line is pid {pid:#010x}, but {name} has the pid {own:#010x}");
                report.add(Code::ProtoPid, FactSite::line(pid as u32 & 0xFF_FFFF), message);
            }
        }
        Some(())
    }
}

fn folder_and_name(key: &str) -> Option<(&str, &str)> {
    Some((parent(key).strip_prefix("proto/")?, file_name(key)))
}
