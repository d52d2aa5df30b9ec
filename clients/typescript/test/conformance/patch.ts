// JSON Patch (RFC 6902), as far as the streams use it.
import { isDeepStrictEqual } from "node:util";

export type Operation = { op: "add" | "replace"; path: string; value: unknown } | { op: "remove"; path: string };
type Holder = Record<string, unknown>;

const isHolder = (value: unknown): value is Holder => typeof value === "object" && value !== null;

export function patched(document: unknown, patch: readonly Operation[]): unknown {
  const root = { "": structuredClone(document) };
  for (const operation of patch) {
    const keys = operation.path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = keys.pop() ?? "";
    const holder = keys.reduce<Holder>((outer, key) => outer[key] as Holder, root);
    const values = operation.op === "remove" ? [] : [operation.value];
    if (Array.isArray(holder)) holder.splice(Number(last), operation.op === "add" ? 0 : 1, ...values);
    else if (operation.op === "remove") Reflect.deleteProperty(holder, last);
    else holder[last] = operation.value;
  }
  return root[""];
}

export function difference(before: unknown, after: unknown, path = ""): Operation[] {
  if (isDeepStrictEqual(before, after)) return [];
  const whole: Operation[] = [{ op: "replace", path, value: after }];
  let parts = whole;
  if (Array.isArray(before) && Array.isArray(after)) parts = listDifference(before, after, path);
  else if (isHolder(before) && isHolder(after)) parts = objectDifference(before, after, path);
  return JSON.stringify(parts).length < JSON.stringify(whole).length ? parts : whole;
}

function objectDifference(before: Holder, after: Holder, path: string): Operation[] {
  return Object.keys({ ...before, ...after }).flatMap((key): Operation[] => {
    const place = `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    if (!(key in after)) return [{ op: "remove", path: place }];
    return key in before ? difference(before[key], after[key], place) : [{ op: "add", path: place, value: after[key] }];
  });
}

// Entries are paired by their ids if they have any, so that one entity less does not change all after it.
function listDifference(before: unknown[], after: unknown[], path: string): Operation[] {
  const keyOf = (entry: unknown, index: number) => (isHolder(entry) && typeof entry.id === "number" ? entry.id : index);
  const operations: Operation[] = [];
  for (let old = 0, fresh = 0; old < before.length || fresh < after.length; ) {
    const oldKey = old < before.length ? keyOf(before[old], old) : Infinity;
    const freshKey = fresh < after.length ? keyOf(after[fresh], fresh) : Infinity;
    const place = `${path}/${fresh}`;
    if (oldKey < freshKey) operations.push({ op: "remove", path: place });
    else if (oldKey > freshKey) operations.push({ op: "add", path: place, value: after[fresh] });
    else operations.push(...difference(before[old], after[fresh], place));
    if (oldKey <= freshKey) old++;
    if (oldKey >= freshKey) fresh++;
  }
  return operations;
}
