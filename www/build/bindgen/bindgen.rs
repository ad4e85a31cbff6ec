//! Generates the JavaScript glue for a wasm file, and packs the module. It builds far faster than wasm-bindgen's command.

use std::path::Path;

use libdeflater::{CompressionLvl, Compressor};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else {
        return Err("usage: bindgen WASM_FILE OUTPUT_FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // A profiler needs the names of functions.
        .remove_name_section(std::env::var_os("LAGLENS_PROFILE").is_none())
        .remove_producers_section(true)
        .generate(folder)?;
    // The best of libdeflate is 5% smaller than the best of zlib, which the page's size needs.
    let module = Path::new(folder).join("laglens_bg.wasm");
    let (bytes, mut packer) = (std::fs::read(&module)?, Compressor::new(CompressionLvl::best()));
    let mut packed = vec![0; packer.gzip_compress_bound(bytes.len())];
    let length = packer.gzip_compress(&bytes, &mut packed)?;
    std::fs::write(module.with_extension("wasm.gz"), &packed[..length])?;
    Ok(())
}
