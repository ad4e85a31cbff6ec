//! Generates the JavaScript glue for a wasm file, and packs the module. It builds far faster than wasm-bindgen's command.

use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};

/// The decoder in the page allocates this much.
const DICTIONARY_BYTES: u32 = 4 << 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder, preset] = arguments.as_slice() else {
        return Err("usage: bindgen WASM_FILE OUTPUT_FOLDER XZ_PRESET".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let module = Path::new(folder).join("laglens_bg.wasm");
    std::fs::write(module.with_extension("wasm.xz"), pack(&std::fs::read(&module)?, preset.parse()?)?)?;
    Ok(())
}

/// xz is a quarter smaller than gzip here, which the page's size budget needs.
fn pack(bytes: &[u8], preset: u32) -> std::io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(preset);
    options.set_check_sum_type(CheckType::Crc32);
    options.lzma_options.dict_size = DICTIONARY_BYTES;
    // WebAssembly has no alignment for the model to learn.
    options.lzma_options.pb = 0;
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(bytes)?;
    writer.finish()
}
