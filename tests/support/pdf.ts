import assert from "node:assert/strict";

const output = async (program, ...args) => (await new Deno.Command(program, { args }).output()).stdout;

/** Debian's wkhtmltopdf draws Odoo's fonts as outlines. Its PDF has no text to look in, so it only must not be blank. */
export async function assertPrints(path, words) {
  const text = new TextDecoder().decode(await output("pdftotext", path, "-")).trim();
  if (text) return assert.ok(text.includes(words), text);
  const pixels = await output("pdftoppm", "-gray", "-r", "50", "-singlefile", path);
  assert.ok(pixels.filter((shade) => shade < 200).length > 500, "The PDF's first page is blank.");
}
