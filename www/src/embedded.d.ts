// Values that the bundler writes into the script. Packed ones are base64: of xz for the wasm, and else of gzip.

declare const PACKED_WASM: string;
declare const PACKED_LICENCES: string;
declare const PACKED_EXAMPLES: Record<string, string>;
declare const WORKER_SCRIPT: string;
declare const VERSION: string;
