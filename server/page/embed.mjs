// Usage: node embed.mjs FOLDER SOURCE. Writes the C++ that holds the folder's files, also with Brotli and gzip.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

const [folder, source] = process.argv.slice(2);

function literal(bytes) {
  const escaped = bytes.toString("latin1").replace(/[^ -~]|["?\\]/g, (byte) => {
    return `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  });
  return `{"${escaped}", ${bytes.length}}`;
}

const entries = [];
for (const path of readdirSync(folder, { recursive: true }).sort()) {
  if (!statSync(join(folder, path)).isFile()) continue;
  const plain = readFileSync(join(folder, path));
  const forms = { "": plain, ".br": brotliCompressSync(plain), ".gz": gzipSync(plain, { level: 9 }) };
  for (const [suffix, bytes] of Object.entries(forms)) {
    if (bytes.length <= plain.length) entries.push(`{${literal(Buffer.from(path + suffix))}, ${literal(bytes)}}`);
  }
}
writeFileSync(
  source,
  `#include "fray/page/built_in.hpp"

std::vector<fray::page::File> fray::page::built_in_files() {
  return {${entries.join(",\n")}};
}
`,
);
