import type { ClassInfo } from "fray-client";
import { capitalised, titleOr } from "fray-client/words";
import { useId } from "preact/hooks";

export function titleOf({ title, name }: { title: string; name: string }): string {
  return capitalised(titleOr(title || undefined, name));
}

export function ClassText({ info }: { info: ClassInfo }) {
  return (
    <span class="choice-text">
      <strong>{titleOf(info)}</strong>
      <span class="dim small">{info.description}</span>
    </span>
  );
}

interface ClassPickerProps {
  classes: ClassInfo[];
  value: string | undefined;
  onValue: (name: string) => void;
}

export function ClassPicker({ classes, value, onValue }: ClassPickerProps) {
  const group = useId();
  if (classes.length === 0) return null;
  return (
    <fieldset class="choices">
      <legend class="legend">Your class</legend>
      {classes.map((info) => (
        <label key={info.name} class="choice">
          <input type="radio" name={group} checked={info.name === value} onChange={() => onValue(info.name)} />
          <ClassText info={info} />
        </label>
      ))}
    </fieldset>
  );
}
