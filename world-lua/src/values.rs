//! Values on their way between Rust and Luau.

use mlua::{FromLua, IntoLua, LightUserData, Lua, Value};
use playlab_world_core::{Attribute, PartId, PlayerId, RayHit, Shape, Vector};

/// A part in Luau. It is a number stored as light userdata, so that it costs no allocation, and a
/// table with parts for keys is laid out alike in every process. Parts are even and players odd.
#[derive(Clone, Copy)]
pub(crate) struct Handle(pub PartId);

pub(crate) fn player_handle(player: PlayerId) -> LightUserData {
    LightUserData(std::ptr::without_provenance_mut(player.0 as usize * 2 + 1))
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        let number = self.0.0 as usize * 2;
        Ok(Value::LightUserData(LightUserData(std::ptr::without_provenance_mut(number))))
    }
}

impl FromLua for Handle {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        match value.as_light_userdata().map(|handle| handle.0.addr()) {
            Some(number) if number % 2 == 0 => Ok(Self(PartId((number / 2) as u32))),
            _ => Err(expected("a part", &value)),
        }
    }
}

/// A Vector3 or a Color3.
#[derive(Clone, Copy)]
pub(crate) struct Vector3(pub Vector);

impl IntoLua for Vector3 {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        Ok(Value::Vector(mlua::Vector::new(self.0.x, self.0.y, self.0.z)))
    }
}

impl FromLua for Vector3 {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        match value {
            Value::Vector(it) => Ok(Self(Vector::new(it.x(), it.y(), it.z()))),
            other => Err(expected("a Vector3", &other)),
        }
    }
}

fn expected(what: &str, found: &Value) -> mlua::Error {
    let kind = if found.is_integer() { "number" } else { found.type_name() };
    mlua::Error::runtime(format!("expected {what}, found {kind}"))
}

pub(crate) struct ShapeName(pub Shape);

impl FromLua for ShapeName {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let name = String::from_lua(value, lua)?;
        Shape::ALL.iter().find(|shape| shape.name() == name).map(|&it| Self(it)).ok_or_else(|| {
            let known: Vec<_> = Shape::ALL.iter().map(|shape| shape.name()).collect();
            mlua::Error::runtime(format!("unknown shape {name:?}; use {}", known.join(", ")))
        })
    }
}

pub(crate) struct PhysicalProperties(pub [f32; 3]);

impl FromLua for PhysicalProperties {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        let table = value.as_table().ok_or_else(|| expected("PhysicalProperties", &value))?;
        Ok(Self([
            table.raw_get("Density")?,
            table.raw_get("Friction")?,
            table.raw_get("Elasticity")?,
        ]))
    }
}

pub(crate) struct AttributeValue(pub Attribute);

impl IntoLua for AttributeValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self.0 {
            Attribute::Flag(flag) => flag.into_lua(lua),
            Attribute::Number(number) => number.into_lua(lua),
            Attribute::Text(text) => text.into_lua(lua),
            _ => Ok(Value::Nil),
        }
    }
}

impl FromLua for AttributeValue {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        Ok(Self(match value {
            Value::Boolean(flag) => Attribute::Flag(flag),
            Value::Integer(number) => Attribute::Number(number as f64),
            Value::Number(number) => Attribute::Number(number),
            Value::String(text) => Attribute::Text(text.to_string_lossy()),
            other => return Err(expected("a boolean, a number or a string", &other)),
        }))
    }
}

pub(crate) struct Hit(pub RayHit);

impl IntoLua for Hit {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let table = lua.create_table()?;
        table.set("Instance", Handle(self.0.part))?;
        table.set("Position", Vector3(self.0.position))?;
        table.set("Normal", Vector3(self.0.normal))?;
        table.set("Distance", self.0.distance)?;
        Ok(Value::Table(table))
    }
}

/// A player's JSON as tables. `null` is nil.
pub(crate) struct Json<'a>(pub &'a serde_json::Value);

impl IntoLua for Json<'_> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        use serde_json::Value as J;
        match self.0 {
            J::Null => Ok(Value::Nil),
            J::Bool(flag) => flag.into_lua(lua),
            J::Number(number) => number.as_f64().into_lua(lua),
            J::String(text) => text.as_str().into_lua(lua),
            J::Array(items) => lua.create_sequence_from(items.iter().map(Json)).map(Value::Table),
            J::Object(fields) => {
                let fields = fields.iter().map(|(name, value)| (name.as_str(), Json(value)));
                lua.create_table_from(fields).map(Value::Table)
            }
        }
    }
}
