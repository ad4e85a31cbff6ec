//! Generates the JavaScript glue for a wasm file, and packs the module. It builds far faster than wasm-bindgen's command.

mod order;

use std::error::Error;
use std::fs;
use std::path::Path;

use libdeflater::{CompressionLvl, Compressor};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (wasm, folder, keeps_names) = match arguments.as_slice() {
        [wasm, folder] => (wasm, folder, false),
        [wasm, folder, flag] if flag == "--keep-names" => (wasm, folder, true),
        _ => return Err("usage: bindgen WASM_FILE OUTPUT_FOLDER [--keep-names]".into()),
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    let module = Path::new(folder).join("laglens_bg.wasm");
    if !keeps_names {
        fs::write(&module, order::by_name(&fs::read(&module)?)?)?;
    }
    Ok(fs::write(module.with_extension("wasm.gz"), pack(&fs::read(&module)?)?)?)
}

/// The best of libdeflate is 5% smaller than the best of zlib, which the page's size needs.
fn pack(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut packer = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; packer.gzip_compress_bound(bytes.len())];
    let length = packer.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}
