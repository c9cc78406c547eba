// The video of a window: what it shows, how long it is, and what is left of it after each kind of end.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import CDP from "chrome-remote-interface";
import { useFullBrowser } from "../support/browser.ts";
import { assertHas, eventually, Hands } from "../support/hands.ts";
import { childrenOf, isAlive, personsBrowser } from "../support/processes.ts";
import { delay, html, Proxy } from "../support/proxy.ts";
import { colours, probe } from "../support/video.ts";

useFullBrowser();

const PAGES = {
  "/red": `<body style="background: #f00"><h1>Red</h1>`,
  "/blue": `<body style="background: #00f"><h1 style="height: 2500px">Blue</h1>`,
  // Only the last of many quick frames is green.
  "/burst": `<h1>Burst</h1><script>
      let left = 40;
      (function paint() {
        document.body.style.background = left ? "rgb(128, 128, " + left * 6 + ")" : "#0f0";
        if (left--) requestAnimationFrame(paint);
      })();
    </script>`,
};

const proxy = new Proxy(({ path }) => PAGES[path] && html(PAGES[path]));
Deno.test.afterAll(() => proxy[Symbol.dispose]());

const filming = (args = []) => Hands.start(proxy.options({ ODOO_MCP_VIDEO_DIR: "videos" }, args));
const show = (hands, path) => hands.ok("connect", { url: proxy.url + path });
const seconds = () => performance.now() / 1000;
const videosOf = ({ folder }) =>
  [...Deno.readDirSync(join(folder, "videos"))].map(({ name }) => join(folder, "videos", name));
const scenes = (frames) => frames.filter(Boolean).filter((colour, n, all) => colour !== all[n - 1]);
const near = (value, real) => assert.ok(Math.abs(value - real) <= real / 10, `${value} s for a real ${real} s`);

Deno.test("the video shows the pages at real speed, and disconnect gives its path", async () => {
  await using hands = await filming();
  const connected = show(hands, "/red");
  // The file is made when the window opens, which on a busy machine is well after the call.
  await eventually("the file is there", () => Deno.stat(join(hands.folder, "videos")).catch(() => false), 60_000);
  const start = seconds();
  await connected;
  await delay(2_000);
  await hands.ok("open_url", { path: "/burst" });
  await delay(4_000);
  await hands.ok("open_url", { path: "/blue" });
  const blueFrom = seconds() - start;
  await hands.ok("screenshot", { full_page: true });
  await delay(6_000);
  await hands.ok("open_url", { path: "/red" });
  const real = seconds() - start;
  const { video, errors } = await hands.ok("disconnect");

  assert.deepEqual([dirname(video), errors], [join(hands.folder, "videos"), undefined]);
  assert.match(video, /\.webm$/);
  const { codec, length, times } = await probe(video);
  assert.equal(codec, "vp8");
  near(length, real);
  near(times.at(-1), real);
  const frames = await colours(video);
  assert.deepEqual(scenes(frames), ["red", "green", "blue", "red"]);
  assert.ok(Math.abs(times[frames.indexOf("blue")] - blueFrom) < 1.5);
  assert.ok((await colours(video, length - 1)).length < frames.length, "seeking skips frames");
});

Deno.test("a lost browser and a killed server each leave a video that plays", async () => {
  await using hands = await filming();
  await show(hands, "/red");
  await delay(2_000);
  const [lost] = await childrenOf(hands.pid);
  Deno.kill(lost, "SIGKILL");
  await eventually("the server has seen it end", async () => !(await childrenOf(hands.pid)).includes(lost));
  const [first] = videosOf(hands);
  assertHas((await show(hands, "/blue")).changes, `video: ${first}`);
  await delay(4_000);
  const [browser] = await childrenOf(hands.pid);
  Deno.kill(hands.pid, "SIGKILL");
  await eventually("both have ended", async () => !await isAlive(browser) && !await isAlive(hands.pid));

  const second = videosOf(hands).find((path) => path !== first);
  assert.deepEqual([scenes(await colours(first)), scenes(await colours(second))], [["red"], ["blue"]]);
  assert.ok((await probe(second)).length > 2.5);
});

Deno.test("an attached browser is filmed without another tab, up to the server's end", async () => {
  await using browser = await personsBrowser();
  await using hands = await filming(["--attach", browser.port]);
  await show(hands, "/red");
  await delay(1_000);
  assert.equal((await browser.pages()).length, 2);
  await hands.ok("open_url", { path: "/blue" });
  Deno.kill(hands.pid, "SIGTERM");
  await eventually("the server has ended", async () => !await isAlive(hands.pid));
  assert.deepEqual(scenes(await colours(videosOf(hands)[0])), ["red", "blue"]);
  const isOurs = ({ url }) => url.startsWith("http");
  await eventually("nothing of ours is left", async () => !(await CDP.List({ port: browser.port })).some(isOurs));
});

Deno.test("a folder that cannot be written is reported, and the work goes on", async () => {
  await using hands = await filming();
  await Deno.writeTextFile(join(hands.folder, "videos"), "a file");
  assertHas((await show(hands, "/red")).errors, /No video is made in .*videos.*ODOO_MCP_VIDEO_DIR/);
  assert.equal((await hands.ok("disconnect")).video, undefined);
  assert.equal(await Deno.readTextFile(join(hands.folder, "videos")), "a file");
});
