import { EyeOff, Hourglass } from "lucide-preact";
import type { SeatView } from "../../protocol/generated/match";
import { Button } from "../../ui";
import { seatPaint } from "./context";
import { titlesOf } from "./table";

/** Those who act in secret at the same time may take the screen in any order. */
export function Cover({ seats, onLift }: { seats: SeatView[]; onLift: (seat: string) => void }) {
  const next = seats[0]!;
  return (
    <section class="play-ask play-centred" aria-label="Cover" style={seatPaint(next)}>
      <span class="play-emblem">
        <EyeOff size={34} />
      </span>
      <h2 tabIndex={-1}>Pass the screen to {next.title}</h2>
      <p class="muted">What comes next is for nobody else's eyes.</p>
      <div class="row">
        {seats.map((seat) => (
          <Button
            key={seat.name}
            kind={seat === next ? "primary" : undefined}
            class="play-large"
            onClick={() => onLift(seat.name)}
          >
            I am {seat.title}
          </Button>
        ))}
      </div>
    </section>
  );
}

/** For a seat with a screen of its own. */
export function Waiting({ seats }: { seats: SeatView[] }) {
  return (
    <section class="play-ask play-waiting" aria-label="Waiting">
      <Hourglass size={18} />
      <h2 tabIndex={-1}>Waiting for {titlesOf(seats)}</h2>
    </section>
  );
}
