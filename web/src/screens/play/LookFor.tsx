import { Eye } from "lucide-preact";
import { href, route } from "../../state/route";
import { Button, Notice, Prose } from "../../ui";

/** In a replay that Balance opened, `?look=` says what there is to see. */
export function LookFor({ isThere, onReturn }: { isThere: boolean; onReturn: () => void }) {
  const { look } = route.value.query;
  if (!look) return null;
  const actions = (
    <div class="row">
      {!isThere && (
        <Button compact onClick={onReturn}>
          To that moment
        </Button>
      )}
      <a class="button compact" href={href("balance")}>
        Back to Balance
      </a>
    </div>
  );
  return (
    <Notice icon={Eye} actions={actions}>
      <Prose text={look} />
    </Notice>
  );
}
