import { flag } from "./arguments.ts";
import { defineData } from "./tool.ts";

export const trace = defineData({
  name: "trace",
  description: "What the last action created, changed and mailed, and each request's time. " +
    "profile: true first, and later traces add SQL and slow functions; false ends that.",
  input: { profile: flag },
  more: "The leading records of each part are shown.",
  async run({ orm }, { profile }, { session: { tracer } }) {
    if (profile === undefined) return await tracer.trace(orm);
    await (profile ? tracer.startProfiler(orm) : tracer.stopProfiler(orm.deadline.ms));
    return { profiling: profile };
  },
});
