import { chooseGame, games, spec } from "../../state/choice";
import { Button, Page, Panel } from "../../ui";
import { CardFace } from "../../ui/CardFace";
import { useQuery } from "../../protocol/hooks";
import { cutFaces } from "../../ui/faces";

export default function Start() {
  const { data } = useQuery("faces.sheet", { spec: spec.value });
  const faces = data ? cutFaces(data.html).slice(0, 4) : [];
  return (
    <Page title="Pick a game">
      <div class="tiles">
        {games.value.map((each) => (
          <Panel key={each.name} title={each.title}>
            <p class="muted">{each.description}</p>
            <Button onClick={() => chooseGame(each.name)}>Choose {each.title}</Button>
          </Panel>
        ))}
      </div>
      <div class="row">
        {faces.map((face, at) => (
          <CardFace key={at} face={face} name={data?.cards[at]?.name ?? ""} />
        ))}
      </div>
    </Page>
  );
}
