/** A fast 53-bit hash of bytes, for cache keys and checksums. It is no defence against forgery. */
export function hashBytes(bytes: Uint8Array): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let low = 0x3c6ef372 ^ length;
  let high = 0x510e527f;
  for (let at = 0; at < length;) {
    const whole = at + 4 <= length;
    const word = whole ? view.getInt32(at, true) : bytes[at]!;
    at += whole ? 4 : 1;
    low = Math.imul(low ^ word, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + word | 0, 0x85ebca77);
    high ^= high >>> 13;
  }
  return (Math.imul(high ^ low, 0xc2b2ae3d) >>> 11) * 2 ** 32 + (low >>> 0);
}

/** {@link hashBytes} of a text's UTF-8 form. */
export function hashText(text: string): number {
  return hashBytes(new TextEncoder().encode(text));
}
