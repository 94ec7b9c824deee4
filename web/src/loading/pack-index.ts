// What a page reads of a pack before it has an engine. `docs/internals/pack-format.md` has the format.

const MAGIC = [0x89, 0x4b, 0x54, 0x50];
const INDEX_LENGTH_AT = 12;
export const HEADER_BYTES = 20;

interface PackEntry {
  kind: string;
  offset: number;
  length: number;
  font?: { is_compressed?: boolean; has_color?: boolean };
}

export const isPack = (bytes: Uint8Array) => MAGIC.every((byte, index) => bytes[index] === byte);

/** Where the index ends. It is 0 for a file that has no pack's header. */
export function endOfIndex(bytes: Uint8Array): number {
  if (!isPack(bytes) || bytes.length < HEADER_BYTES) return 0;
  return HEADER_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(INDEX_LENGTH_AT, true);
}

/** None for a pack that is damaged. The engine says what is wrong with that. */
export function entriesOf(bytes: Uint8Array): PackEntry[] {
  try {
    const text = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, endOfIndex(bytes)));
    return (JSON.parse(text) as { files: PackEntry[] }).files.filter((entry) => entry.kind);
  } catch {
    return [];
  }
}

export function bakerFor(pack: Uint8Array): "baker" | "full-baker" {
  const needsMore = ({ kind, font }: PackEntry) => kind === "captions" || font?.is_compressed || font?.has_color;
  return entriesOf(pack).some(needsMore) ? "full-baker" : "baker";
}
