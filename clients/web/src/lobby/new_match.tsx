import type { Client, ScenarioInfo } from "fray-client";
import { counted } from "fray-client/words";
import { useState } from "preact/hooks";
import { tabStore } from "../app/storage";
import { Button, Checkbox, Dialog, Select, useOneAtATime } from "../ui";
import { ClassPicker, titleOf } from "./class_picker";

const turnSeconds = [
  [0, "Usual"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [3600, "1 hour"],
  [4 * 3600, "4 hours"],
  [12 * 3600, "12 hours"],
  [86_400, "1 day"],
  [3 * 86_400, "3 days"],
  [7 * 86_400, "7 days"],
  [14 * 86_400, "14 days"],
] as const;

const botSkills = [
  ["", "Usual"],
  ["basic", "Easy"],
  ["quick", "Fair"],
  ["search", "Strong"],
  ["deep", "Strongest"],
] as const;

interface NewMatchProps {
  client: Client;
  scenario: ScenarioInfo;
  onClose: () => void;
}

export function NewMatch({ client, scenario, onClose }: NewMatchProps) {
  const [hero, setHero] = useState(scenario.classes[0]?.name);
  const [bots, setBots] = useState(0);
  const [botKind, setBotKind] = useState<(typeof botSkills)[number][0]>("");
  const [seconds, setSeconds] = useState<number>(0);
  const [isPublic, setPublic] = useState(false);
  const run = useOneAtATime();
  const { name, seats } = scenario;
  const botOptions = Array.from({ length: seats }, (_, count) => [count, count ? counted(count, "bot") : "None"] as const);

  const play = async () => {
    const timer = seconds ? { turn_ms: seconds * 1000 } : undefined;
    const code = await client.create(name, { bots, bot_kind: botKind || undefined, timer, public: isPublic });
    // Before the start, the server does not say which seats are kept for bots.
    tabStore.set(`bots.${code}`, String(bots));
    await client.join(code, { class: hero });
  };
  const watchBots = async () => client.spectate(await client.create(name, { bots: seats, bot_kind: botKind || undefined }));

  return (
    <Dialog title={titleOf(scenario)} onClose={onClose}>
      {scenario.description && <p class="dim">{scenario.description}</p>}
      <ClassPicker classes={scenario.classes} value={hero} onValue={setHero} />
      {seats > 1 && (
        <div class="lobby-terms">
          <Select label="Bots" value={bots} options={botOptions} onValue={setBots} />
          <Select label="Bots' skill" value={botKind} options={botSkills} onValue={setBotKind} />
          <Select label="Turn timer" value={seconds} options={turnSeconds} onValue={setSeconds} />
          <Checkbox label="List it, so that anyone may join" value={isPublic} onValue={setPublic} />
          {seconds >= 3600 && <p class="dim small">Come and go as you like. The lobby shows when it is your turn.</p>}
        </div>
      )}
      <Button kind="primary" icon="swords" onClick={() => run(play)}>
        {bots + 1 < seats ? "Create and invite" : "Play"}
      </Button>
      <div class="button-row">
        {seats > 1 && (
          <Button icon="person" onClick={() => run(() => client.quickMatch(name, { class: hero }))}>
            Quick match
          </Button>
        )}
        <Button icon="eye" onClick={() => run(watchBots)}>
          Watch bots
        </Button>
      </div>
    </Dialog>
  );
}
