/** The figures of a chart that Chart.js has drawn, as Odoo's are. Its canvas has only the marks of the axes as text. */

interface Point {
  x?: unknown;
  y?: unknown;
}

interface Chart {
  canvas: Element;
  data: { labels?: unknown[]; datasets: { label?: unknown; data?: (Point | number | null)[] }[] };
  options: { title?: { text?: unknown }; plugins?: { title?: { text?: unknown } } };
}

export function chartOn(canvas: Element): Chart | undefined {
  const charts: Record<string, Chart> = Reflect.get(canvas.ownerDocument.defaultView ?? {}, "Chart")?.instances ?? {};
  return Object.values(charts).find((chart) => chart.canvas === canvas);
}

const inWords = (value: unknown): string =>
  typeof value === "number" ? String(Number(value.toPrecision(12))) : [value ?? ""].flat().join(" ");

/** Its title, and a line for each series. */
export function figuresOf({ data: { labels = [], datasets }, options }: Chart): string[] {
  const series = datasets.map(({ label, data = [] }) => {
    const points = [...data].flatMap((point, index) => {
      const { x = labels[index], y } = point && typeof point === "object" ? point : { x: undefined, y: point };
      return y === null || y === undefined ? [] : `${inWords(x)}: ${inWords(y)}`;
    });
    return points.length ? [`chart ${inWords(label)}`.trim(), ...points].join(" | ") : "";
  });
  return [inWords((options.plugins?.title ?? options.title)?.text), ...series];
}
