//! Orders a module's functions by name. The copies of a generic function then lie within gzip's short memory.

use std::collections::HashMap;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

/// The module without its names or any other custom section.
pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut module = Module::new();
    Order::read(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// Imported functions come first, and keep their places.
    imported: u32,
    /// The old index of each function, by its new one.
    old: Vec<u32>,
    new: HashMap<u32, u32>,
}

impl Order {
    fn read(wasm: &[u8]) -> Result<Order, Error> {
        let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(functions) => defined = functions.count(),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut old: Vec<u32> = (0..imported + defined).collect();
        old[imported as usize..].sort_by_key(|index| names.get(index));
        Ok(Order { imported, new: old.iter().copied().zip(0..).collect(), old })
    }

    /// The places of the defined functions within their section, in the new order.
    fn places(&self) -> Vec<usize> {
        self.old[self.imported as usize..].iter().map(|old| (old - self.imported) as usize).collect()
    }
}

/// Without the hash that ends each, which may depend on where the checkout is.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>, Error> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(Vec::new()) };
    let mut names = Vec::new();
    for part in parts {
        let Name::Function(functions) = part? else { continue };
        for function in functions {
            let function = function?;
            names.push((function.index, function.name.rsplit_once("::h").map_or(function.name, |(name, _)| name)));
        }
    }
    Ok(names)
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new[&old])
    }

    fn parse_function_section(&mut self, out: &mut FunctionSection, types: FunctionSectionReader) -> Result<(), Error> {
        let types = types.into_iter().collect::<Result<Vec<_>, _>>()?;
        for place in self.places() {
            out.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, bodies: CodeSectionReader) -> Result<(), Error> {
        let bodies = bodies.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.places().into_iter().try_for_each(|place| self.parse_function_body(out, bodies[place].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
