import { Bot, Play, Plus, QrCode, User, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Seating } from "../../protocol/generated/play";
import { useQuery, useTask } from "../../protocol/hooks";
import { host } from "../../shell/host";
import { choice } from "../../state/choice";
import { refreshFiles, stem } from "../../state/files";
import { go, href } from "../../state/route";
import { stored } from "../../state/stored";
import { Button, Field, Loading, Page, Panel, Problems, words } from "../../ui";
import { holdGame } from "./current";
import { Saves } from "./Saves";
import { botTitle } from "./table";

const lastSeats = stored<Record<string, string[]>>("play.seats", {});

export function Setup({ atOnce }: { atOnce: boolean }) {
  const { data, problems } = useQuery("play.seating", { choice: choice.value });
  return (
    <Page
      title={data ? `Play ${data.title}` : "Play"}
      lead="Against bots, or with people at this screen. Every choice is saved."
    >
      <Problems problems={problems} />
      <div class="play-setup">
        {data ? <Seats seating={data} atOnce={atOnce} /> : !problems && <Loading />}
        <Saves />
      </div>
    </Page>
  );
}

function seatsFor({ fewest, most, usual, person, bots, usual_bot }: Seating): string[] {
  const last = lastSeats.value[choice.value.game] ?? [];
  const fits = last.length >= fewest && last.length <= most && last.every((each) => [person, ...bots].includes(each));
  return fits ? last : [person, ...Array<string>(usual - 1).fill(usual_bot)];
}

function Seats({ seating, atOnce }: { seating: Seating; atOnce: boolean }) {
  const seats = seatsFor(seating);
  const seat = (changed: string[]) => (lastSeats.value = { ...lastSeats.value, [choice.value.game]: changed });
  const [seed, setSeed] = useState("");
  const sound = /^\d{0,15}$/.test(seed.trim());
  const task = useTask("play.start");
  const { expansions, variants } = choice.value;
  const added = [...expansions.map((each) => words(stem(each))), ...Object.keys(variants).map(words)];

  async function start(invite?: 1) {
    const file = await task.run({ choice: choice.value, seats, seed: seed.trim() ? Number(seed) : null });
    if (!file) return;
    holdGame(file);
    go("play", { file, invite }, { replace: atOnce });
    void refreshFiles();
  }
  useEffect(() => void (atOnce && start()), []);

  return (
    <Panel title="A new game">
      <ul class="play-chairs">
        {seats.map((player, at) => {
          const name = `Seat ${String.fromCharCode(65 + at)}`;
          return (
            <li key={at}>
              {player === seating.person ? <User size={28} /> : <Bot size={28} />}
              <Field label={name}>
                <select
                  value={player}
                  onChange={(event) => seat(seats.map((each, i) => (i === at ? event.currentTarget.value : each)))}
                >
                  <option value={seating.person}>A person</option>
                  {seating.bots.map((bot) => (
                    <option key={bot} value={bot}>
                      {botTitle(bot)}
                    </option>
                  ))}
                </select>
              </Field>
              {seats.length > seating.fewest && (
                <Button
                  kind="quiet"
                  compact
                  icon={X}
                  label={`Remove ${name}`}
                  onClick={() => seat(seats.filter((_, i) => i !== at))}
                />
              )}
            </li>
          );
        })}
      </ul>
      {seats.length < seating.most && (
        <div class="row">
          <Button icon={Plus} onClick={() => seat([...seats, seating.usual_bot])}>
            Add a seat
          </Button>
        </div>
      )}
      <p class="muted">
        {added.length ? `With: ${added.join(", ")}.` : "The plain game."}{" "}
        <a href={href("house")}>Expansions and house rules</a>
      </p>
      <details>
        <summary class="muted small">Repeat a deal</summary>
        <Field
          label="Seed"
          hint="The same seed gives the same shuffles and dice."
          error={sound ? undefined : "a seed is a whole number, of up to 15 digits"}
        >
          <input inputMode="numeric" value={seed} onInput={(event) => setSeed(event.currentTarget.value)} />
        </Field>
      </details>
      <Problems problems={task.problems} />
      <Button
        kind="primary"
        class="play-large"
        icon={Play}
        busy={task.busy}
        disabled={task.busy || !sound}
        onClick={() => void start()}
      >
        Start the game
      </Button>
      {!host.origin && seats.includes(seating.person) && (
        <Button icon={QrCode} disabled={task.busy || !sound} onClick={() => void start(1)}>
          Play on a screen each
        </Button>
      )}
    </Panel>
  );
}
