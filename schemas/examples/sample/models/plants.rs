//! Trees and smaller plants.

use crate::materials::Surface::Lit;
use crate::materials::*;
use crate::math::{Vector, random, v};
use crate::palette::Ramp;
use crate::solid::{Model, Solid, ball, egg, rod};

/// The `index`th of many directions spread at random.
fn scatter(index: u32, seed: f64) -> Vector {
    let [x, y, z] = [0.0, 1.0, 2.0].map(|axis| random(index.into(), axis, seed) - 0.5);
    v(x, y, z).unit()
}

/// A ball of foliage, with tufts all over it.
fn clump(center: Vector, radius: f64, material: Material) -> impl Iterator<Item = Solid> {
    let tuft = move |index| {
        let size = radius * (0.14 + 0.12 * random(f64::from(index), center.x, center.y));
        egg(center + scatter(index, center.z + center.x) * (radius * 0.88), v(size * 1.2, size * 1.2, size), material)
    };
    (0..70).map(tuft).chain([ball(center, radius * 0.88, material)])
}

fn tree(height: f64, leaves: Material) -> Model {
    let fork = v(2.0, -1.0, height * 0.4);
    let mut model = vec![
        rod(v(0.0, 0.0, 0.0), fork, [7.5, 5.0], BARK),
        rod(v(0.0, 0.0, 0.0), v(0.0, 0.0, 12.0), [11.0, 6.0], BARK),
    ];
    for (out, turns, up, radius) in [
        (32.0, 0.02, 0.62, 26.0),
        (30.0, 0.36, 0.66, 28.0),
        (30.0, 0.6, 0.7, 24.0),
        (30.0, 0.84, 0.72, 26.0),
        (4.0, 0.2, 0.9, 31.0),
    ] {
        let center = v(out, 0.0, height * up).turned(turns);
        model.push(rod(fork - v(0.0, 0.0, 6.0), center, [4.0, 2.0], BARK));
        model.extend(clump(center, radius, leaves));
    }
    model
}

pub fn oak() -> Model {
    tree(140.0, LEAVES)
}

pub fn maple() -> Model {
    tree(126.0, AUTUMN_LEAVES)
}

pub fn pine() -> Model {
    let mut model = vec![rod(v(0.0, 0.0, 0.0), v(0.0, 0.0, 60.0), [6.5, 4.0], BARK)];
    for tier in (0..7).map(f64::from) {
        let (base, spread) = (28.0 + tier * 21.0, 42.0 - tier * 5.4);
        let top = v(0.0, 0.0, base + 40.0 - tier);
        model.push(rod(v(0.0, 0.0, base + 4.0), top, [spread * 0.72, 0.5], NEEDLES));
        for bough in (0..16).map(f64::from) {
            let chance = random(bough, tier, 7.0);
            let tip = v(spread * (0.85 + 0.3 * chance), 0.0, base - 5.0 * chance).turned((bough + tier * 0.4) / 16.0);
            model.push(rod(tip + (top - tip) * 0.6, tip, [spread * 0.2, 1.2], NEEDLES));
        }
    }
    model
}

pub fn bush() -> Model {
    let clumps = [(v(7.0, -3.0, 11.0), 13.0), (v(-8.0, 4.0, 9.0), 11.0), (v(-1.0, -2.0, 18.0), 12.0)];
    let blossom = |index| ball(v(0.0, 0.0, 15.0) + scatter(index, 4.0) * 16.0, 1.8, |_, _| Lit(Ramp::Rose, 0.95));
    let leaves = clumps.into_iter().flat_map(|(center, radius)| clump(center, radius, LEAVES));
    leaves.chain((0..36).map(blossom)).collect()
}

pub fn reeds() -> Model {
    let reed = |index| {
        let lean = scatter(index, 9.0);
        let foot = v(lean.x * 8.0, lean.y * 8.0, 0.0);
        let top = foot * 1.7 + v(0.0, 0.0, 25.0 + 9.0 * lean.z);
        let head = (index % 2 == 0).then(|| egg(top, v(1.5, 1.5, 4.0), TIMBER));
        [rod(foot, top, [1.2, 0.5], |_, _| Lit(Ramp::Grass, 0.8))].into_iter().chain(head)
    };
    (0..13).flat_map(reed).collect()
}

pub fn pumpkin() -> Model {
    let lobe =
        |index| egg(v(4.2, 0.0, 6.5).turned(f64::from(index) / 8.0), v(5.0, 5.0, 6.5), |_, _| Lit(Ramp::Amber, 0.68));
    let leaf = |index| egg(v(11.0, 0.0, 2.0).turned(f64::from(index) * 0.29), v(5.0, 5.0, 2.0), LEAVES);
    let stalk = rod(v(0.0, 0.0, 11.0), v(1.5, 0.0, 17.0), [1.6, 1.0], NEEDLES);
    (0..8).map(lobe).chain((0..3).map(leaf)).chain([stalk]).collect()
}
