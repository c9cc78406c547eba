/** A WebM file of one VP8 track. It is valid after every frame, so it plays even if we are killed. */
import { Buffer } from "node:buffer";

export interface Size {
  width: number;
  height: number;
}

export interface EncodedFrame {
  /** Milliseconds from the start. */
  time: number;
  key: boolean;
  data: Uint8Array;
}

/** Matroska's ids of its elements. */
const ID = {
  EBML: "1a45dfa3",
  DocType: "4282",
  DocTypeVersion: "4287",
  DocTypeReadVersion: "4285",
  Void: "ec",
  Segment: "18538067",
  SeekHead: "114d9b74",
  Seek: "4dbb",
  SeekID: "53ab",
  SeekPosition: "53ac",
  Info: "1549a966",
  TimestampScale: "2ad7b1",
  Duration: "4489",
  MuxingApp: "4d80",
  WritingApp: "5741",
  Tracks: "1654ae6b",
  TrackEntry: "ae",
  TrackNumber: "d7",
  TrackUID: "73c5",
  TrackType: "83",
  CodecID: "86",
  Video: "e0",
  PixelWidth: "b0",
  PixelHeight: "ba",
  Cluster: "1f43b675",
  Timestamp: "e7",
  SimpleBlock: "a3",
  Cues: "1c53bb6b",
  CuePoint: "bb",
  CueTime: "b3",
  CueTrackPositions: "b7",
  CueTrack: "f7",
  CueClusterPosition: "f1",
};
type Name = keyof typeof ID;

const TRACK = 1;
/** A block has 16 signed bits for its time within its cluster. */
const CLUSTER_MS = 0x7fff;
/** The index stays in memory until `finish`, so every other point is dropped when it reaches this many. */
const MAX_CUES = 2_048;

/** Sizes and numbers all take eight bytes, so that a new value fits in the place of an old one. */
function integer(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(BigInt(value));
  return bytes;
}

function float(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return bytes;
}

/** The header of an element with `size` bytes of content. The size's first byte says that it is eight bytes long. */
function opening(name: Name, size: number): Buffer {
  return Buffer.concat([Buffer.from(ID[name], "hex"), integer(size).fill(1, 0, 1)]);
}

function element(name: Name, ...parts: (Uint8Array | number | string)[]): Buffer {
  const content = Buffer.concat(
    parts.map((part) => typeof part === "number" ? integer(part) : typeof part === "string" ? Buffer.from(part) : part),
  );
  return Buffer.concat([opening(name, content.length), content]);
}

/** The pointer to the index, or padding of the same length while there is none. */
function seekHead(cuesAt: number | undefined): Buffer {
  const seek = element("Seek", element("SeekID", Buffer.from(ID.Cues, "hex")), element("SeekPosition", cuesAt ?? 0));
  const head = element("SeekHead", seek);
  return cuesAt ? head : element("Void", Buffer.alloc(head.length - opening("Void", 0).length));
}

/** All that the segment holds before its first cluster. */
function description({ width, height }: Size, duration: number, cuesAt?: number): Buffer {
  const info = element(
    "Info",
    element("TimestampScale", 1_000_000),
    element("Duration", float(duration)),
    element("MuxingApp", "odoo-hands"),
    element("WritingApp", "odoo-hands"),
  );
  const track = element(
    "TrackEntry",
    element("TrackNumber", TRACK),
    element("TrackUID", TRACK),
    element("TrackType", 1),
    element("CodecID", "V_VP8"),
    element("Video", element("PixelWidth", width), element("PixelHeight", height)),
  );
  return Buffer.concat([seekHead(cuesAt), info, element("Tracks", track)]);
}

const PROLOGUE = element(
  "EBML",
  element("DocType", "webm"),
  element("DocTypeVersion", 2),
  element("DocTypeReadVersion", 2),
);
/** Positions count from here, where the segment's content starts. */
const ORIGIN = PROLOGUE.length + opening("Segment", 0).length;

interface Cluster {
  time: number;
  position: number;
}

export class Webm {
  /** The position after the last byte. */
  #end: number;
  #duration = 0;
  #cluster?: Cluster;
  #cues: Cluster[] = [];
  /** The least time between two points of the index. */
  #cueGap = 0;

  constructor(readonly file: Deno.FsFile, readonly size: Size) {
    this.#end = description(size, 0).length;
  }

  /** Times must rise, and the first frame must be a key frame. */
  add({ time, key, data }: EncodedFrame): void {
    if (!this.#cluster || key || time - this.#cluster.time > CLUSTER_MS) {
      this.#cluster = { time, position: this.#end };
      this.#append(element("Cluster", element("Timestamp", time)));
      if (key) this.#index(this.#cluster);
    }
    const { time: start, position } = this.#cluster;
    const head = Buffer.from([0x80 | TRACK, 0, 0, key ? 0x80 : 0]);
    head.writeInt16BE(time - start, 1);
    this.#append(element("SimpleBlock", head, data));
    this.#write(ORIGIN + position, opening("Cluster", this.#end - position - opening("Cluster", 0).length));
    this.#duration = time + 1;
    this.#describe();
  }

  /** Adds the index that players seek by. */
  finish(): void {
    const cuesAt = this.#end;
    const points = this.#cues.map(({ time, position }) => {
      const place = element("CueTrackPositions", element("CueTrack", TRACK), element("CueClusterPosition", position));
      return element("CuePoint", element("CueTime", time), place);
    });
    this.#append(element("Cues", ...points));
    this.#describe(cuesAt);
  }

  #index(cluster: Cluster): void {
    const last = this.#cues.at(-1);
    if (!last || cluster.time - last.time >= this.#cueGap) this.#cues.push(cluster);
    if (this.#cues.length < MAX_CUES) return;
    this.#cues = this.#cues.filter((_, n) => n % 2 === 0);
    this.#cueGap = cluster.time / this.#cues.length;
  }

  #describe(cuesAt?: number): void {
    const segment = opening("Segment", this.#end);
    this.#write(0, Buffer.concat([PROLOGUE, segment, description(this.size, this.#duration, cuesAt)]));
  }

  #append(bytes: Uint8Array): void {
    this.#write(ORIGIN + this.#end, bytes);
    this.#end += bytes.length;
  }

  #write(offset: number, bytes: Uint8Array): void {
    this.file.seekSync(offset, Deno.SeekMode.Start);
    for (let done = 0; done < bytes.length;) done += this.file.writeSync(bytes.subarray(done));
  }
}
