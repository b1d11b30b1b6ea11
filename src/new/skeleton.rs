//! The source and the messages that a new script starts with. They need only the engine's own functions.

use super::changes::refusal;
use vaultbake_diagnostics::Diagnostic;

const START: &str = "
procedure start begin
end";

const LOOKS: &str = "
procedure look_at_p_proc begin
   script_overrides;
   display_msg(message_str(NAME, 100));
end

procedure description_p_proc begin
   script_overrides;
   display_msg(message_str(NAME, 101));
end";

const TALK: &str = "
procedure Node999 begin
end

procedure Node001 begin
   gsay_reply(NAME, 110);
   giq_option(1, NAME, 111, Node999, 50);
end

procedure talk_p_proc begin
   start_gdialog(NAME, self_obj, 4, -1, -1);
   gsay_start;
   call Node001;
   gsay_end;
   end_dialogue;
end";

const ENTER: &str = "
procedure map_enter_p_proc begin
   display_msg(message_str(NAME, 100));
end";

const STEP: &str = "
procedure spatial_p_proc begin
   if (source_obj == dude_obj) then
      display_msg(message_str(NAME, 100));
end";

pub struct Skeleton {
    pub procedures: Vec<String>,
    pub messages: Vec<(i32, String)>,
}

pub fn skeleton(script_type: &str, title: &str, description: &str) -> Result<Skeleton, Diagnostic> {
    let seen = format!("You see {title}.");
    let looks = vec![(100, seen.clone()), (101, if description.is_empty() { seen } else { description.into() })];
    let (parts, messages) = match &*script_type.to_lowercase() {
        "critter" => (vec![LOOKS, TALK], [looks, vec![(110, "Hello.".into()), (111, "Goodbye.".into())]].concat()),
        "object" => (vec![LOOKS], looks),
        "map" => (vec![ENTER], vec![(100, format!("You reach {title}."))]),
        "spatial" => (vec![STEP], vec![(100, format!("You notice {title}."))]),
        other => {
            return Err(refusal(format!("a script's --type is critter, object, map or spatial, and not `{other}`")));
        }
    };
    Ok(Skeleton {
        procedures: [START].into_iter().chain(parts).flat_map(str::lines).map(String::from).collect(),
        messages,
    })
}
