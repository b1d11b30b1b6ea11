//! What a prototype defines, uses and expects, and the values in it that cannot work.

use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_facts::{
    Expected, Fact, FactDetail, FactRole, FactSite, FactWriter, ObjectClass, ProtoSynopsis, ProtoTraits, Synopsis,
    Thing,
};
use vaultbake_schemas::fid::{Animation, Fid};
use vaultbake_schemas::pro::{Body, Item, ItemData, Pro, Weapon};

struct ProtoFacts<'a> {
    source: &'a str,
    writer: FactWriter,
}

pub fn facts(source: &str, pro: &Pro) -> Vec<u8> {
    let mut facts = ProtoFacts { source, writer: FactWriter::new(source) };
    facts.writer.add(Fact::new(FactRole::Define, Thing::Pid(pro.pid), FactSite::WholeFile));
    let script = pro.script_line().map(|line| line as i32 + 1);
    script.into_iter().for_each(|script| facts.uses("script_id", Thing::Script(script), FactDetail::Starts));
    if pro.message_id >= 0 {
        let (file, first) = (pro.object_type().name_file(), pro.message_id);
        facts.uses("message_id", Thing::Message { file, first, last: first.saturating_add(1) }, FactDetail::Asks);
    }
    facts.art("fid", pro.fid, pro.object_type().folder());
    let traits = match &pro.body {
        Body::Critter(critter) => {
            facts.art("head_fid", critter.head_fid, "heads");
            if critter.ai_packet != -1 {
                facts.uses("ai_packet", Thing::AiPacket(critter.ai_packet), FactDetail::None);
            }
            ProtoTraits::Critter { ai_packet: critter.ai_packet, script }
        }
        Body::Item(item) => facts.item(pro.pid, item),
        _ => ProtoTraits::Other,
    };
    facts.writer.finish(Synopsis::Proto(ProtoSynopsis {
        pid: pro.pid,
        message_id: pro.message_id,
        fid: pro.fid,
        traits,
    }))
}

impl ProtoFacts<'_> {
    fn uses(&mut self, field: &str, thing: Thing, detail: FactDetail) {
        self.writer.add(Fact::new(FactRole::Use, thing, FactSite::Field(field)).with(detail));
    }

    fn warn(&mut self, code: Code, message: String) {
        self.writer.findings.push(Diagnostic::new(code, message).at(Location::file(self.source)));
    }

    fn art(&mut self, field: &str, fid: i32, folder: &str) {
        if fid == -1 {
            return;
        }
        self.uses(field, Thing::Fid(fid), FactDetail::None);
        if Fid(fid).folder() != Some(folder) {
            let actual = Fid(fid).folder().map_or("no folder of art".into(), |actual| format!("art/{actual}"));
            self.warn(
                Code::WrongObjectType,
                format!("`{field}` {fid:#010x} leads to {actual}, and not to art/{folder}"),
            );
        }
    }

    fn object(&mut self, field: &str, pid: i32, class: ObjectClass, purpose: &str) {
        if pid != -1 {
            self.uses(field, Thing::Pid(pid), FactDetail::None);
        }
        // Editors write 0 for none as well.
        if pid > 0 {
            self.writer.expect(FactSite::Field(field), Expected::Object { pid, class, purpose });
        }
    }

    fn item(&mut self, pid: i32, item: &Item) -> ProtoTraits {
        self.art("inventory_fid", item.inventory_fid, "inven");
        match &item.data {
            ItemData::Armor(armor) => {
                self.art("male_fid", armor.male_fid, "critters");
                self.art("female_fid", armor.female_fid, "critters");
            }
            ItemData::Misc(misc) => self.object("power_pid", misc.power_pid, ObjectClass::Ammo, "its power"),
            ItemData::Weapon(weapon) => return self.weapon(pid, weapon, item.common.extended_flags),
            ItemData::Ammo(ammo) => {
                if ammo.quantity <= 0 {
                    self.warn(Code::OddProto, format!("`quantity` is {}, so a pack holds no rounds", ammo.quantity));
                }
                return ProtoTraits::Ammo { caliber: ammo.caliber };
            }
            ItemData::Drug(_) => return ProtoTraits::Drug,
            ItemData::Container(_) | ItemData::Key(_) => {}
        }
        ProtoTraits::Other
    }

    fn weapon(&mut self, pid: i32, weapon: &Weapon, extended_flags: u32) -> ProtoTraits {
        let &Weapon { animation_code, min_damage, max_damage, caliber, ammo_pid, burst_rounds, .. } = weapon;
        self.object("projectile_pid", weapon.projectile_pid, ObjectClass::Projectile, "its projectile");
        self.object("ammo_pid", ammo_pid, ObjectClass::Ammo, "its ammunition");
        if ammo_pid > 0 && weapon.ammo_capacity > 0 {
            self.writer.expect(FactSite::Field("ammo_pid"), Expected::Ammo { weapon: pid, ammo: ammo_pid });
        }
        if min_damage > max_damage {
            self.warn(Code::OddProto, format!("`min_damage` {min_damage} is more than `max_damage` {max_damage}"));
        }
        let attacks = [extended_flags & 0xF, extended_flags >> 4 & 0xF].map(Animation::of_attack_mode);
        if animation_code == 0 && attacks[0].is_some_and(Animation::needs_weapon) {
            let message =
                "`animation_code` is 0, and its attack has no animation without a weapon, so nobody can wield it";
            self.warn(Code::OddProto, message.into());
        }
        if attacks.contains(&Some(Animation::FIRE_BURST)) && burst_rounds <= 0 {
            self.warn(Code::OddProto, format!("it has a burst attack, but `burst_rounds` is {burst_rounds}"));
        }
        ProtoTraits::Weapon { animation_code, attack: attacks[0].map(|attack| attack.0), caliber }
    }
}
