//! The dispositions that `party.txt` offers, against `ai.txt`.
//!
//! The game does not search for a packet with the chosen disposition. It takes the member's packet number, and counts
//! down by as many as the new disposition is above the old one (`aiSetDisposition` in `combat_ai.cc`).

use super::Problem;
use crate::bake::Kind;
use crate::index::ModIndex;
use std::collections::BTreeSet;
use vaultbake_diagnostics::Code;
use vaultbake_facts::{PacketLine, ProtoTraits, Synopsis, Thing};
use vaultbake_world::TableKind;

const DISPOSITIONS: [&str; 6] = ["none", "custom", "coward", "defensive", "aggressive", "berserk"];

pub fn problem(index: &ModIndex, pid: i32, offered: u8, gains_levels: bool) -> Option<Problem> {
    let Synopsis::Packets(packets) = &index.asset(TableKind::Ai.key())?.facts.synopsis else { return None };
    // A critter on a map has its own packet number, and only one that a script makes gets the prototype's.
    let placed = index.of_kind(Kind::Map).filter_map(|map| map.as_map()).flat_map(|map| &map.critter_packets);
    let mut numbers = BTreeSet::from_iter(placed.filter(|(own, _)| *own == pid).map(|&(_, packet)| packet));
    if let Some(ProtoTraits::Critter { ai_packet, script }) = index.proto(pid).map(|proto| proto.traits) {
        numbers.extend(numbers.is_empty().then_some(ai_packet));
        let uses = script.and_then(|script| index.script(script)).into_iter().flat_map(|script| script.live_uses());
        numbers.extend(uses.filter_map(|fact| if let Thing::AiPacket(set) = fact.thing { Some(set) } else { None }));
    }
    // Other critters may share the member's prototype, and its script may change the packet, so one packet that works is enough.
    let problems = numbers.into_iter().map(|number| misfit(packets, number, offered, gains_levels));
    Some((Code::MissingDisposition, problems.collect::<Option<Vec<_>>>()?.into_iter().next()?))
}

fn misfit(packets: &[PacketLine], number: i32, offered: u8, gains_levels: bool) -> Option<String> {
    let find = |number: i32| packets.iter().find(|packet| packet.number == number);
    // The games list every disposition for those who only follow the player for a while, and take no orders.
    let own = find(number).filter(|own| own.disposition != 0 || gains_levels)?;
    let describe = |wanted: u8| {
        let target = number.wrapping_sub(i32::from(wanted) - i32::from(own.disposition));
        let found = match find(target) {
            Some(packet) if packet.disposition == wanted => return None,
            Some(packet) => {
                format!("`[{}]`, which is `{}`", packet.name, DISPOSITIONS[usize::from(packet.disposition)])
            }
            None => "missing".into(),
        };
        Some(format!("`{}` needs packet {target}, and that is {found}", DISPOSITIONS[usize::from(wanted)]))
    };
    let wrong = Vec::from_iter((1..6).filter(|wanted| offered >> wanted & 1 == 1).filter_map(describe));
    (!wrong.is_empty()).then(|| {
        let disposition = DISPOSITIONS[usize::from(own.disposition)];
        format!("this member has packet {number} of data/ai.txt, which is `{disposition}`, so {}", wrong.join("; "))
    })
}
