import { Buffer } from "node:buffer";
import { join } from "node:path";
import { capture, whileTaller } from "../../browser/capture.ts";
import { outputPath, stampedPath, writeOutput } from "../../core/output_path.ts";
import type { Screen } from "./screen.ts";

/** A screen that does not answer within this time is left out of a failure's evidence. */
export const PICTURE_MS = 10_000;

/** How long to wait for the page's images and fonts. After that the screenshot is taken without them. */
const PAINTING_MS = 2_000;

/** The file, and its content in base64. */
type Screenshot = { path: string; png: string };

async function photograph({ tab, page, signal }: Screen, fullPage = false): Promise<string> {
  return await whileTaller(tab, fullPage ? await page.overflow() : 0, signal, async () => {
    const giveUp = performance.now() + PAINTING_MS;
    do await page.nextFrame(); while (await page.isPainting() && performance.now() < giveUp);
    return await capture(tab, signal);
  });
}

export async function saveScreenshot(
  screen: Screen,
  outputDir: string,
  path?: string,
  fullPage?: boolean,
): Promise<Screenshot> {
  const target = outputPath(outputDir, path ?? stampedPath(join(outputDir, "screenshots"), ".png"), ".png");
  const png = await photograph(screen, fullPage);
  await writeOutput(target, Buffer.from(png, "base64"));
  return { path: target, png };
}
