// A video, as ffprobe and ffmpeg read it.
import assert from "node:assert/strict";

async function run(command, ...args) {
  const { success, stdout, stderr } = await new Deno.Command(command, { args: ["-v", "error", ...args] }).output();
  assert.deepEqual([success, new TextDecoder().decode(stderr)], [true, ""]);
  return stdout;
}

/** The codec, the length in seconds that the file states, and the times of its frames. */
export async function probe(path) {
  const entries = "format=duration:stream=codec_name:packet=pts_time";
  const output = await run("ffprobe", "-of", "json", "-show_entries", entries, path);
  const { format, streams, packets } = JSON.parse(new TextDecoder().decode(output));
  const times = packets.map(({ pts_time }) => Number(pts_time));
  return { codec: streams[0].codec_name, length: Number(format.duration), times };
}

const COLOURS = { "100": "red", "010": "green", "001": "blue" };

/** The colour in the middle of each frame, from the key frame before second `from` on. Undefined for a mixed one. */
export async function colours(path, from = 0) {
  const input = [...from ? ["-noaccurate_seek", "-ss", String(from)] : [], "-i", path];
  const output = ["-vf", "crop=2:2,scale=1:1", "-fps_mode", "passthrough", "-enc_time_base", "1/1000"];
  const bytes = await run("ffmpeg", ...input, ...output, "-pix_fmt", "rgb24", "-f", "rawvideo", "-");
  return Array.from({ length: bytes.length / 3 }, (_, n) => {
    const levels = [...bytes.subarray(n * 3, n * 3 + 3)];
    return COLOURS[levels.map((level) => level > 230 ? 1 : level < 25 ? 0 : "?").join("")];
  });
}
