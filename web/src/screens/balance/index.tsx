import { ChartColumn, GitCompareArrows, Scale, ScanSearch, SlidersHorizontal, Users } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useQuery } from "../../protocol/hooks";
import { choice } from "../../state/choice";
import { href, route } from "../../state/route";
import { stored } from "../../state/stored";
import { Loading, Page, Problems } from "../../ui";
import { Answers } from "./Answers";
import type { Question } from "./kept";
import "./balance.css";
import { compare } from "./Compare";
import { Losses } from "./edits";
import { playtest } from "./Playtest";
import { AskForSaves, review, useDroppedSaves } from "./Review";
import { runs } from "./runs";
import type { QuestionViews } from "./showing";
import { simulate } from "./Simulate";
import { sweep } from "./Sweep";
import { worth } from "./Worth";

const VIEWS: { [Q in Question]: QuestionViews<Q> } = { playtest, worth, simulate, compare, sweep, review };

const QUESTIONS = [
  { name: "playtest", icon: ScanSearch, title: "What is broken?", lead: "A playtest finds it, and shows it" },
  { name: "worth", icon: Scale, title: "What are my cards worth?", lead: "And what they should cost" },
  { name: "simulate", icon: ChartColumn, title: "How do games go?", lead: "Who wins, and with what" },
  {
    name: "compare",
    icon: GitCompareArrows,
    title: "What would a change do?",
    lead: "The same games, with and without",
  },
  {
    name: "sweep",
    icon: SlidersHorizontal,
    title: "Which number is fair?",
    lead: "Try each value, on a card or a setting",
  },
  { name: "review", icon: Users, title: "How did people play?", lead: "Their games and notes, beside the bots'" },
] as const;

const lastAsked = stored<Question>("balance.asked", "playtest");

export default function Balance() {
  const asked = QUESTIONS.find(({ name }) => name === (route.value.query.ask ?? lastAsked.value)) ?? QUESTIONS[0];
  useEffect(() => void (lastAsked.value = asked.name), [asked]);
  useDroppedSaves();
  return (
    <Page title="Balance" lead="Bots play thousands of games to answer a question about your rules.">
      <nav class="balance-questions" aria-label="Questions">
        {QUESTIONS.map(({ name, icon: Icon, title, lead }) => (
          <a key={name} href={href("balance", { ask: name })} aria-current={name === asked.name}>
            {runs[name].busy ? <span class="spinner" role="img" aria-label="Playing" /> : <Icon size={20} />}
            <b>{title}</b>
            <small>{lead}</small>
          </a>
        ))}
      </nav>
      <Asked key={choice.value.game} question={asked.name} />
      <Losses />
    </Page>
  );
}

function Asked<Q extends Question>({ question }: { question: Q }) {
  const { data: subjects, problems } = useQuery("balance.subjects", { choice: choice.value });
  const views: QuestionViews<Q> = VIEWS[question];
  return (
    <>
      {question === "review" ? (
        <AskForSaves /> // saves bring their own rules, so yours may be half written
      ) : subjects ? (
        <views.Ask subjects={subjects} />
      ) : problems ? (
        <Problems problems={problems} />
      ) : (
        <Loading label="Reading the rules" />
      )}
      <Answers key={question} run={runs[question]} {...{ views, subjects }} />
    </>
  );
}
