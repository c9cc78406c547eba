/** Verdicts as the JUnit XML that CI systems read. */
import { escapeHtml } from "../../core/values.ts";
import type { Verdict } from "./verdict.ts";

/** XML cannot hold most control characters, even as references, so they are spelt out. */
function escaped(text: string): string {
  return escapeHtml(text.toWellFormed()).replace(/[\p{Cc}\ufffe\uffff]/gu, (character) => {
    const code = character.charCodeAt(0);
    return "\t\n\r".includes(character) ? `&#${code};` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

function testCase({ file, name, status, seconds, summary, details }: Verdict): string {
  const text = escaped(details).replaceAll("&#10;", "\n");
  const tag = status === "failed" ? "failure" : "error";
  const inside = status === "passed"
    ? text && `<system-out>${text}</system-out>`
    : `<${tag} message="${escaped(summary)}">${text}</${tag}>`;
  const names = `name="${escaped(name)}" classname="${escaped(file)}" file="${escaped(file)}"`;
  return `    <testcase ${names} time="${seconds.toFixed(3)}">${inside}</testcase>`;
}

export function junitText(verdicts: Verdict[], seconds: number): string {
  const count = (wanted: Verdict["status"]): number => verdicts.filter(({ status }) => status === wanted).length;
  const totals = `name="odoo-hands" tests="${verdicts.length}" failures="${count("failed")}" ` +
    `errors="${count("could not run")}" time="${seconds.toFixed(3)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...verdicts.map(testCase),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
