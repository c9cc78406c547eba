// A second factor for a user, and its codes. They are made here, and not by the product.
import { createHmac } from "node:crypto";

/** The code of the present, or of that many periods later. */
export function totp(base32, later = 0) {
  const bits = [...base32.replace(/\s/g, "")].map((c) =>
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(c).toString(2).padStart(5, "0")
  );
  const key = Uint8Array.from(bits.join("").match(/.{8}/g), (byte) => parseInt(byte, 2));
  const counter = new DataView(new ArrayBuffer(8));
  counter.setUint32(4, Date.now() / 30_000 + later);
  const mac = createHmac("sha1", key).update(new Uint8Array(counter.buffer)).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

/** `call` calls Odoo as that user. @returns the secret. */
export async function turnOnTotp(call, user, opener = "action_totp_enable_wizard") {
  const confirm = async ({ res_model, res_id }, method, values) => {
    await call(res_model, "write", [[res_id], values]);
    return await call(res_model, method, [[res_id]], { context: values });
  };
  const check = await call("res.users", opener, [[user.id]]);
  const wizard = await confirm(check, "run_check", { password: user.password });
  const [{ secret }] = await call(wizard.res_model, "read", [[wizard.res_id], ["secret"]]);
  await confirm(wizard, "enable", { code: totp(secret) });
  return secret;
}
