// Values that the bundler writes into the script. Packed ones are gzip in base64.

/** Only in the npm module. The page has it in an element, which the browser need not parse as a script. */
declare const PACKED_WASM: string;
declare const PACKED_LICENCES: string;
declare const PACKED_EXAMPLES: Record<string, string>;
declare const WORKER_SCRIPT: string;
declare const VERSION: string;
