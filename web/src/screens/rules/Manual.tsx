import createPurifier from "dompurify";
import { marked } from "marked";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useQuery } from "../../protocol/hooks";
import { stored } from "../../state/stored";
import { Loading, Problems, Prose } from "../../ui";

const MOST_FOUND = 30;
const purifier = createPurifier();
const place = stored("rules.manual", { page: "language", anchor: "" });

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d_\- ]/gu, "")
    .replaceAll(" ", "-");
const titleOf = (markdown: string) => /^# (.*)/.exec(markdown)?.[1] ?? "";

function sectionsOf(pages: Record<string, string>) {
  return Object.entries(pages).flatMap(([page, markdown]) =>
    markdown.split(/^#{2,3} /m).map((text, at) => {
      const heading = at ? text.slice(0, text.indexOf("\n")) : titleOf(markdown);
      return { page, title: titleOf(markdown), heading, text: text.toLowerCase() };
    }),
  );
}

export function Manual() {
  const { data, problems } = useQuery("manual.pages", {});
  const pages = useMemo(() => data && Object.fromEntries(data), [data]);
  const [search, setSearch] = useState("");
  const sections = useMemo(() => sectionsOf(pages ?? {}), [pages]);
  if (!pages) return problems ? <Problems problems={problems} /> : <Loading />;
  const page = place.value.page in pages ? place.value.page : Object.keys(pages)[0];
  if (!page) return <p class="rules-scroll muted">This copy has no manual.</p>;
  const wanted = search.trim().toLowerCase();
  const weight = (each: (typeof sections)[number]) =>
    each.text.split(wanted).length + (each.heading.toLowerCase().includes(wanted) ? 100 : 0);
  const found = wanted
    ? sections.filter((each) => each.text.includes(wanted)).sort((one, other) => weight(other) - weight(one))
    : null;
  const turnTo = (page: string, anchor = "") => {
    place.value = { page, anchor };
    setSearch("");
  };
  return (
    <>
      <div class="rules-filters">
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <select aria-label="Page" value={page} onChange={(event) => turnTo(event.currentTarget.value)}>
          {Object.entries(pages).map(([name, markdown]) => (
            <option key={name} value={name}>
              {titleOf(markdown) || name}
            </option>
          ))}
        </select>
      </div>
      {found ? (
        <div class="rules-scroll stack">
          {!found.length && <p class="muted">The manual doesn't mention that.</p>}
          <ul class="rules-list" aria-label="Sections found">
            {found.slice(0, MOST_FOUND).map((each, at) => (
              <li key={at} class="rules-example">
                <button type="button" onClick={() => turnTo(each.page, anchorOf(each.heading))}>
                  <span class="grow">
                    <Prose text={each.heading} />
                  </span>{" "}
                  <small class="muted">{each.title}</small>
                </button>
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <Article pages={pages} page={page} turnTo={turnTo} />
      )}
    </>
  );
}

function Article({
  pages,
  page,
  turnTo,
}: {
  pages: Record<string, string>;
  page: string;
  turnTo: (page: string, anchor: string) => void;
}) {
  const article = useRef<HTMLElement>(null);
  const markdown = pages[page] ?? "";
  useLayoutEffect(() => {
    const html = marked.parse(markdown, { async: false });
    const content = purifier.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS: ["img"] })!;
    for (const link of content.querySelectorAll("a")) {
      const [, target = page, anchor = ""] = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(link.getAttribute("href") ?? "") ?? [
        "",
        "",
      ];
      if (target in pages) link.onclick = (event) => (event.preventDefault(), turnTo(target, anchor));
      else if (link.protocol === "https:") Object.assign(link, { target: "_blank", rel: "noreferrer" });
      else link.replaceWith(...link.childNodes);
    }
    for (const wide of content.querySelectorAll<HTMLElement>("table")) wide.tabIndex = 0;
    article.current!.replaceChildren(content);
  }, [markdown]);
  useLayoutEffect(() => {
    const headings = [...article.current!.querySelectorAll<HTMLElement>("h2, h3, h4")];
    article.current!.scrollTop =
      headings.find((each) => anchorOf(each.textContent) === place.value.anchor)?.offsetTop ?? 0;
  }, [markdown, place.value]);
  return <article ref={article} class="rules-scroll rules-manual" tabIndex={0} aria-label="Manual" />;
}
