import type { LogLine } from "../feed";
import type { Play } from "../play";

const latestShown = 2;

const lineOf = ({ number, text, tone, times }: LogLine) => (
  <p key={number} class={`tone-${tone}`}>{times > 1 ? `${text} (×${times})` : text}</p>
);

// In real time a screen reader could not keep up.
const liveness = (play: Play) => (play.view.inRealTime ? "off" : "polite");

export function Log({ play }: { play: Play }) {
  const { lines } = play.feed;
  return (
    <section class="match-log">
      <h2>Log</h2>
      <div class={`match-scroll ${lines.length > 0 ? "stays-at-end" : ""}`} role="log" aria-label="Log" aria-live={liveness(play)} tabIndex={0}>
        <div>
          <p class="dim match-premise">{play.view.state.description}</p>
          {lines.map(lineOf)}
        </div>
      </div>
    </section>
  );
}

/** Where there is no room for the whole log. */
export function LatestLines({ play }: { play: Play }) {
  const { lines } = play.feed;
  return (
    <div class="match-latest" role="log" aria-label="Latest events" aria-live={liveness(play)}>
      {lines.length > 0 ? lines.slice(-latestShown).map(lineOf) : <p class="dim match-premise">{play.view.state.description}</p>}
    </div>
  );
}
