// Values that the bundler writes into the script. A packed one is gzip in base64.

declare const PACKED_WASM: string;
declare const PACKED_LICENCES: string;
declare const PACKED_EXAMPLES: Record<string, string>;
declare const WORKER_SCRIPT: string;
declare const VERSION: string;
