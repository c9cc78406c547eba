// A JUnit file, as a parser that shares nothing with the product reads it.
import { execFileSync } from "node:child_process";

const READER = `
import json, sys, xml.etree.ElementTree as tree
suite = tree.parse(sys.stdin.buffer).find("testsuite")
cases = [
    {"name": case.get("name"), "file": case.get("file"), **{part.tag: [part.get("message"), part.text] for part in case}}
    for case in suite.iter("testcase")
]
print(json.dumps({"totals": suite.attrib, "cases": cases}))
`;

export const readJunit = (xml) => JSON.parse(execFileSync("/usr/bin/python3", ["-c", READER], { input: xml }));
