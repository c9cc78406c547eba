/** The browser's own VP8 encoder, in a hidden page, so that it survives the navigations of the recorded tab. */
import { Buffer } from "node:buffer";
import type { Protocol } from "devtools-protocol";
import type { Browser } from "./browser.ts";
import { intercept } from "./intercept.ts";
import { Tab } from "./tab.ts";
import type { EncodedFrame, Size } from "./webm.ts";

/** `VideoEncoder` needs a secure context, which any name under localhost is. The request is intercepted. */
const ADDRESS = "http://video.odoo-hands.localhost/";

interface Request {
  /** In base64. Without it the picture before is shown again. */
  jpeg?: string;
  time: number;
  key: boolean;
}

interface Reply extends Size {
  key: boolean;
  /** In base64. */
  data: string;
}

type Encode = (request: Request) => Promise<Reply>;

/** Runs in the page, so it uses nothing of this module. The first picture sets the size; later ones are fitted in. */
function createInPage(): Encode {
  let context: OffscreenCanvasRenderingContext2D | undefined;
  let output: PromiseWithResolvers<EncodedVideoChunk>;
  const encoder = new VideoEncoder({ output: (chunk) => output.resolve(chunk), error: (why) => output.reject(why) });

  function setUp(width: number, height: number): OffscreenCanvasRenderingContext2D {
    // In the mode "quality" no frame is dropped, so each request gets its chunk.
    encoder.configure({ codec: "vp8", width, height, bitrate: 3_000_000, framerate: 10, latencyMode: "quality" });
    const created = new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true });
    if (!created) throw new Error("the browser gives no canvas");
    return created;
  }

  async function draw(jpeg: string): Promise<void> {
    const text = atob(jpeg);
    const data = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) data[n] = text.charCodeAt(n);
    // Not an ImageDecoder: its pictures stay in memory after they are closed.
    const image = await createImageBitmap(new Blob([data]));
    const { width: across, height: down } = image;
    // An odd last row or column is cut off, since VP8 stores one colour for each two of them.
    context ??= setUp(across & ~1, down & ~1);
    const { width, height } = context.canvas;
    const scale = Math.min(width / (across & ~1), height / (down & ~1));
    context.fillRect(0, 0, width, height);
    context.drawImage(image, Math.max(0, width - across * scale) >> 1, 0, across * scale, down * scale);
    image.close();
  }

  return async ({ jpeg, time, key }) => {
    if (jpeg) await draw(jpeg);
    if (!context) throw new Error("the first frame has no picture");
    const { canvas } = context;
    const frame = new VideoFrame(canvas, { timestamp: time * 1_000, alpha: "discard" });
    output = Promise.withResolvers();
    encoder.encode(frame, { keyFrame: key });
    frame.close();
    const chunk = await output.promise;
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    let text = "";
    for (let n = 0; n < bytes.length; n += 8_192) text += String.fromCharCode(...bytes.subarray(n, n + 8_192));
    return { width: canvas.width, height: canvas.height, key: chunk.type === "key", data: btoa(text) };
  };
}

/** Runs in the page. */
function callInPage(this: Encode, request: Request): Promise<Reply> {
  return this(request);
}

function resultOf({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  throw new Error((exceptionDetails.exception?.description ?? exceptionDetails.text).split("\n")[0]);
}

export class Encoder implements AsyncDisposable {
  private constructor(readonly browser: Browser, readonly page: Tab, readonly objectId?: string) {}

  static async open(browser: Browser, signal: AbortSignal): Promise<Encoder> {
    // A hidden target is in no window, and ends with our connection.
    const target = { url: "about:blank", hidden: true, background: true };
    const { targetId } = await browser.channel.send("Target.createTarget", target, signal);
    try {
      const page = await Tab.attach(browser, targetId);
      await Promise.all([page.channel.send("Inspector.enable"), intercept(page.channel, () => ({ json: {} }))]);
      await page.load(ADDRESS, signal);
      const created = await page.ask("Runtime.evaluate", { expression: `(${createInPage})()` }, signal);
      return new Encoder(browser, page, resultOf(created).objectId);
    } catch (error) {
      await browser.channel.tell("Target.closeTarget", { targetId });
      throw error;
    }
  }

  /** One request at a time. The picture goes as an argument: as part of an expression it would be compiled and kept. */
  async encode(request: Request, signal: AbortSignal): Promise<EncodedFrame & Size> {
    const outcome = await this.page.ask("Runtime.callFunctionOn", {
      objectId: this.objectId,
      functionDeclaration: String(callInPage),
      arguments: [{ value: request }],
      awaitPromise: true,
      returnByValue: true,
    }, signal);
    const reply = resultOf(outcome).value as Reply;
    // Without this, hundreds of encoded pictures stay in memory until the page's next garbage collection.
    if (reply.key) await this.page.ask("HeapProfiler.collectGarbage", {}, signal);
    return { ...reply, time: request.time, data: Buffer.from(reply.data, "base64") };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.browser.channel.tell("Target.closeTarget", { targetId: this.page.id });
  }
}
