/** The codes of an authenticator app (RFC 6238), as Odoo expects them: SHA-1, six digits, 30 seconds. */
import { Buffer } from "node:buffer";
import { createHmac } from "node:crypto";

export const TOTP_MS = 30_000;
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** The key in a secret as Odoo shows it, or in the otpauth: address of its QR code. Nothing if it is neither. */
export function totpKey(secret: string): Uint8Array | undefined {
  const letters = (URL.parse(secret)?.searchParams.get("secret") ?? secret).toUpperCase().replace(/[\s=-]/g, "");
  if (!/^[A-Z2-7]{16,}$/.test(letters)) return undefined;
  const bits = [...letters].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0")).join("");
  return Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
}

/** `step` counts periods of `TOTP_MS` since 1970. */
export function totpCode(key: Uint8Array, step: number): string {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(step));
  const mac = createHmac("sha1", key).update(counter).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}
