import { ChartColumn, GitCompareArrows, Scale, SlidersHorizontal } from "lucide-preact";
import { useQuery } from "../../protocol/hooks";
import { choice } from "../../state/choice";
import { href, route } from "../../state/route";
import { stored } from "../../state/stored";
import { Loading, Page, Problems } from "../../ui";
import "./balance.css";
import { Compare } from "./Compare";
import { type Question, runs } from "./runs";
import { Simulate } from "./Simulate";
import { Sweep } from "./Sweep";
import { Worth } from "./Worth";

const QUESTIONS = [
  { name: "worth", icon: Scale, View: Worth, title: "What are my cards worth?", lead: "And what they should cost" },
  { name: "simulate", icon: ChartColumn, View: Simulate, title: "How do games go?", lead: "Who wins, and with what" },
  {
    name: "compare",
    icon: GitCompareArrows,
    View: Compare,
    title: "What would a change do?",
    lead: "The same games, with and without",
  },
  {
    name: "sweep",
    icon: SlidersHorizontal,
    View: Sweep,
    title: "Which number is fair?",
    lead: "Try each value of a setting",
  },
] as const;

const lastAsked = stored<Question>("balance.question", "worth");

export default function Balance() {
  const { data: subjects, problems } = useQuery("balance.subjects", { choice: choice.value });
  const asked = QUESTIONS.find(({ name }) => name === (route.value.query.ask ?? lastAsked.value)) ?? QUESTIONS[0];
  return (
    <Page title="Balance" lead="Bots play thousands of games to answer a question about your rules.">
      <nav class="balance-questions" aria-label="Questions">
        {QUESTIONS.map(({ name, icon: Icon, title, lead }) => (
          <a
            key={name}
            href={href("balance", { ask: name })}
            aria-current={name === asked.name}
            onClick={() => (lastAsked.value = name)}
          >
            {runs[name].busy ? <span class="spinner" role="img" aria-label="Playing" /> : <Icon size={20} />}
            <b>{title}</b>
            <small>{lead}</small>
          </a>
        ))}
      </nav>
      {subjects ? (
        <asked.View subjects={subjects} />
      ) : problems ? (
        <Problems problems={problems} />
      ) : (
        <Loading label="Reading the rules" />
      )}
    </Page>
  );
}
