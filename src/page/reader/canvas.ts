/** The text that is painted on a canvas, as in a spreadsheet or a chart. It is noted as it is drawn. */
import { squeeze } from "../dom.ts";
import { chartOn, figuresOf } from "./charts.ts";

interface Painted {
  text: string;
  x: number;
  y: number;
}

const PAINTED = Symbol.for("odoo-hands.painted");
/** When the present run of drawings began, and when its latest was. */
const RUN = Symbol.for("odoo-hands.run");
/** Drawings that follow one another within this time are one run, as the frames of an animation are. */
const RUN_GAP_MS = 80;
const MOST_TEXTS = 5_000;
/** Texts whose baselines are this many pixels apart, or fewer, stand in one row. */
const ROW_PIXELS = 4;

/** The run of drawings that is under way on a canvas. It is the same object for as long as it lasts. */
export function runOn(canvas: Element): object | undefined {
  const run: { latest: number } | undefined = Reflect.get(canvas, RUN);
  return run && Date.now() - run.latest < RUN_GAP_MS ? run : undefined;
}

/** Has to run before the page's own scripts. What is drawn in one go takes the place of what was drawn before. */
export function trackCanvases(): void {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, clearRect } = prototype;
  const drawing = new Set<HTMLCanvasElement>();
  prototype.fillText = function (...args) {
    const [{ canvas }, [text, x, y]] = [this, args];
    if (!drawing.has(canvas)) {
      drawing.add(canvas);
      queueMicrotask(() => drawing.delete(canvas));
      Reflect.set(canvas, PAINTED, []);
      Reflect.set(canvas, RUN, Object.assign(runOn(canvas) ?? {}, { latest: Date.now() }));
    }
    const painted: Painted[] = Reflect.get(canvas, PAINTED);
    const point = this.getTransform().transformPoint({ x, y });
    if (painted.length < MOST_TEXTS) painted.push({ text: String(text), x: point.x, y: point.y });
    fillText.apply(this, args);
  };
  prototype.clearRect = function (x, y, width, height) {
    const { canvas } = this;
    const corner = this.getTransform().transformPoint({ x: x + width, y: y + height });
    if (x <= 0 && y <= 0 && corner.x >= canvas.width - 1 && corner.y >= canvas.height - 1) {
      Reflect.set(canvas, PAINTED, []);
    }
    clearRect.call(this, x, y, width, height);
  };
}

/** The text that a canvas shows through `el`, as a spreadsheet does under the boxes that make its cells clickable. */
export function paintedUnder(el: Element): string {
  const box = el.getBoundingClientRect();
  return squeeze(
    [...el.ownerDocument.getElementsByTagName("canvas")].flatMap((canvas) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      const scale = width / canvas.width;
      const painted: Painted[] = Reflect.get(canvas, PAINTED) ?? [];
      return painted.filter(({ x, y }) => {
        const [across, down] = [left + x * scale, top + y * scale];
        return across >= box.left && across < box.right && down >= box.top && down < box.bottom;
      }).map(({ text }) => text);
    }).join(" "),
  );
}

/** A line for each row of texts, from the top. */
export function paintedOn(canvas: Element): string[] {
  const chart = chartOn(canvas);
  if (chart) return figuresOf(chart);
  const painted: Painted[] = Reflect.get(canvas, PAINTED) ?? [];
  const rows: Painted[][] = [];
  for (const item of painted.filter(({ text }) => squeeze(text)).sort((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && item.y - row[0].y <= ROW_PIXELS) row.push(item);
    else rows.push([item]);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x).map(({ text }) => squeeze(text)).join(" | "));
}
