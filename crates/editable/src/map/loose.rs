//! Prints a map that is held as plain JSON values, and so may have names, in the layout that `inspect` has.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// The fields of each kind of record, by the field that holds such records.
fn fields_in(holder: &str) -> &'static str {
    match holder {
        "" => {
            "format version map_version name id saved_game darkness last_visit_time start script_index global_vars \
             local_vars scripts elevations leftovers"
        }
        "start" => "tile elevation rotation",
        "elevations" => "floor roof floor_flags roof_flags objects",
        "scripts" => {
            "sid type script_index tile elevation rotation radius time flags owner_id local_var_offset \
             local_var_count leftovers"
        }
        "objects" | "inventory" => {
            "id pid tile x y rotation frame fid flags data_flags light_radius light_intensity sid script script_index \
             data quantity inventory leftovers"
        }
        "leftovers" => {
            "unchecked screen elevation combat_id outline capacity pointer filled state after_name flags no_script \
             no_global_vars no_local_vars reserved script_padding object_total trailing"
        }
        "script_padding" => "system spatial timed item critter",
        "system" | "spatial" | "timed" | "item" | "critter" => "slots pointers counts",
        _ => "",
    }
}

struct InOrder<'a>(&'a str, &'a Value);

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(|item| InOrder(self.0, item))),
            Value::Object(fields) => {
                let rank = |name: &str| fields_in(self.0).split(' ').position(|known| known == name);
                let mut fields = Vec::from_iter(fields);
                fields.sort_by_cached_key(|(name, _)| (rank(name), name.parse::<u32>().ok()));
                serializer.collect_map(fields.into_iter().map(|(name, value)| (name, InOrder(name, value))))
            }
            plain => plain.serialize(serializer),
        }
    }
}

pub fn print_loose(map: &Value) -> String {
    crate::json::print(&InOrder("", map))
}
