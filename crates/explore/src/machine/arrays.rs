//! As much of sfall's arrays as conversations need. A way that depends on more fails its proof.

use super::{Datum, Machine, Value};
use crate::formula::Term;

const MOST_ELEMENTS: i32 = 2000;
const CLOSES_INNER_LITERAL: i32 = 64;

#[derive(Default)]
struct ScriptArray {
    is_map: bool,
    is_temporary: bool,
    keys: Vec<Value>,
    values: Vec<Value>,
}

/// An array's number is its position from 1.
#[derive(Default)]
pub struct ScriptArrays(Vec<Option<ScriptArray>>);

impl ScriptArrays {
    pub fn free_temporary(&mut self) {
        self.0.iter_mut().for_each(|array| drop(array.take_if(|array| array.is_temporary)));
    }

    fn get(&mut self, number: Value) -> Option<&mut ScriptArray> {
        self.0.get_mut(usize::try_from(number.integer()?).ok()?.checked_sub(1)?)?.as_mut()
    }

    fn add(&mut self, length: i32, is_temporary: bool) -> Value {
        let values = vec![Value::int(0); length.clamp(0, MOST_ELEMENTS) as usize];
        self.0.push(Some(ScriptArray { is_map: length < 0, is_temporary, keys: Vec::new(), values }));
        Value::int(self.0.len() as i32)
    }
}

impl Machine<'_, '_> {
    /// Gives nothing for another function, nor for a read of an array that the engine or another script made.
    pub(super) fn array_function(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let nothing = Value::int(0);
        match (name, arguments) {
            ("create_array" | "temp_array", &[length, flags]) => {
                let is_real = self.pinned_integer(flags) & CLOSES_INNER_LITERAL == 0;
                let length = self.pinned_integer(length);
                return Some(if is_real { self.arrays.add(length, name == "temp_array") } else { nothing });
            }
            ("arrayexpr", &[key, value]) => {
                let newest = Value::int(self.arrays.0.len() as i32);
                let array = self.arrays.get(newest)?;
                if array.is_map { self.set_element(newest, key, value)? } else { array.values.push(value) }
            }
            ("set_array", &[array, key, value]) => drop(self.set_element(array, key, value)),
            ("get_array", &[array, key]) => {
                self.arrays.get(array)?;
                let at = self.position_of(array, key);
                return Some(at.and_then(|at| self.arrays.get(array)?.values.get(at).copied()).unwrap_or(nothing));
            }
            ("len_array", &[array]) => {
                self.pin(array);
                let length = self.arrays.get(array).map(|array| array.values.len() as i32);
                return length.or((array.term == Term::FIXED).then_some(-1)).map(Value::int);
            }
            ("array_key", &[array, position]) => {
                let (at, array) = (self.pinned_integer(position), self.arrays.get(array)?);
                return Some(match usize::try_from(at) {
                    Ok(at) if array.is_map => array.keys.get(at).copied().unwrap_or(nothing),
                    Ok(_) => position,
                    Err(_) => Value::int(i32::from(array.is_map)),
                });
            }
            ("scan_array", &[array, wanted]) => {
                let values = self.arrays.get(array)?.values.clone();
                let at = values.into_iter().position(|value| self.is_same(value, wanted));
                let array = self.arrays.get(array)?;
                return Some(
                    at.map_or(Value::int(-1), |at| array.keys.get(at).copied().unwrap_or(Value::int(at as i32))),
                );
            }
            ("resize_array", &[array, length]) => {
                let length = self.pinned_integer(length);
                if let Some(array) = self.arrays.get(array).filter(|array| length >= 0 && !array.is_map) {
                    array.values.resize(length.min(MOST_ELEMENTS) as usize, nothing);
                }
            }
            ("fix_array" | "save_array", &[.., array]) => self.arrays.get(array)?.is_temporary = false,
            _ => return None,
        }
        Some(nothing)
    }

    fn is_same(&mut self, a: Value, b: Value) -> bool {
        self.pin(a);
        self.pin(b);
        match (a.datum, b.datum) {
            (Datum::Text(_), Datum::Text(_)) => self.pinned_text(a) == self.pinned_text(b),
            (a, b) => a == b,
        }
    }

    fn position_of(&mut self, array: Value, key: Value) -> Option<usize> {
        let array = self.arrays.get(array)?;
        match array.is_map {
            true => array.keys.clone().into_iter().position(|known| self.is_same(known, key)),
            false => usize::try_from(self.pinned_integer(key)).ok(),
        }
    }

    fn set_element(&mut self, array: Value, key: Value, value: Value) -> Option<()> {
        let (at, array) = (self.position_of(array, key), self.arrays.get(array)?);
        match at {
            Some(at) => *array.values.get_mut(at)? = value,
            None if array.is_map && array.keys.len() < MOST_ELEMENTS as usize => {
                array.keys.push(key);
                array.values.push(value);
            }
            None => {}
        }
        Some(())
    }
}
