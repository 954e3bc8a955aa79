// The page: the totals, the list of failed tests, and the test that the address names.

const { project, isDownloaded, summary } = readData("overview");
const { failures } = summary;
const orphans = summary.orphans ?? [];
const changes = failures.flatMap((test) => test.changes);
const KINDS = {
  different: ["changed", "bad"],
  missing: ["new", "warm"],
  unreadable: ["unreadable", "bad"],
  checkpoints: ["replay", "bad"],
  route: ["route", "warm"],
};
const isReplay = (kind) => kind === "checkpoints" || kind === "route";
const ofKind = (kind) => changes.filter((change) => change.kind === kind).length;
const verdict = summary.passed ? "Passed" : summary.complete || summary.tests.failed > 0 ? "Failed" : "Incomplete";

const main = element("main");
const card = (heading, ...parts) => element("section.card", {}, element("header.row", {}, heading), ...parts);
const splitName = ({ test }) => [test.split("::").slice(0, -1).join("::"), test.split("::").at(-1)];
const firstCause = ({ changes, panic }) => changes[0]?.causes[0] ?? changes[0]?.summary ?? panic.split("\n").slice(1).join(" ");

function totals() {
  const { passed, failed } = summary.tests;
  const matched = summary.goldens - changes.length + ofKind("checkpoints") + ofKind("route");
  const counts = [
    [Number(!summary.complete), "incomplete", "bad"],
    [failed, `${plural(failed, "test")} failed`, "bad"],
    [1, `${plural(passed, "test")} passed`, summary.complete && passed > 0 && "good"],
    ...Object.entries(KINDS).map(([kind, [word, tone]]) => {
      const count = ofKind(kind);
      return [count, isReplay(kind) ? plural(count, word) : `${count} ${word}`, tone];
    }),
    [matched, `${matched} matched`, summary.complete && "good"],
    [orphans.length, `${orphans.length} unused`],
  ];
  const chips = counts.filter(([count]) => count > 0).map(([, text, tone]) => chip(text, tone));
  const keys = element("small", {}, "J and K go from test to test");
  return element("header.row", {}, element("h1", {}, project), chips, spacer(), failures.length > 1 && keys);
}

function link(address, picture, name, detail) {
  const texts = element("div", {}, element("b", { title: name }, name), element("small", { title: detail }, detail));
  return element("a", { href: address }, picture, texts);
}

const links = failures.map((test, index) => {
  const [first] = readData(`pictures-${index}`).flat();
  const picture = first ? element("img.thumb", { src: pngAddress(first.actual), alt: "" }) : element("span.thumb.bad", {}, "!");
  return link(`#test-${index}`, picture, splitName(test)[1], firstCause(test));
});
if (orphans.length > 0) {
  links.push(link("#unused", element("span.thumb.soft", {}, orphans.length), "Unused goldens", "No test compares these"));
}

function filterLinks() {
  const wanted = search.value.toLowerCase();
  failures.forEach(({ test, panic, changes }, index) => {
    const text = [test, panic, ...changes.flatMap(({ name, kind, causes }) => [name, KINDS[kind][0], ...causes])].join(" ");
    const hasKind = wantedKind === null || changes.some(({ kind }) => kind === wantedKind);
    links[index].hidden = !hasKind || !text.toLowerCase().includes(wanted);
  });
  if (orphans.length > 0) links.at(-1).hidden = wantedKind !== null;
}

function cause(text) {
  const end = text.indexOf(": ");
  return element("li", {}, end < 0 ? text : [element("b", {}, text.slice(0, end)), text.slice(end)]);
}

function changeCard(change, pictures) {
  const heading = [
    element("h3", {}, change.name),
    chip(...KINDS[change.kind]),
    change.renamed_from !== null && chip("renamed"),
    change.status !== "pending" && chip(change.status, change.status === "accepted" ? "good" : "warm"),
    spacer(),
    element("small", {}, `after ${change.marks.length > 1 ? `${change.marks.join(", ")} ticks` : plural(change.ticks, "tick")}, at ${change.place}`),
  ];
  const origin = change.renamed_from !== null && element("p.soft", {}, `It was ${change.renamed_from}`);
  const causes = element("div.causes", {}, element("ul", {}, change.causes.map(cause)), element("p.soft", {}, change.summary), origin);
  const accept = `cargo flipstage accept ${isDownloaded ? "FOLDER " : ""}--only ${shellWord(change.only)}`;
  const footer = element("footer.row", {}, "Accept", commandLine(accept));
  return card(heading, causes, isReplay(change.kind) ? checkpoints(change, pictures) : new Viewer(pictures[0], change.area).root, footer);
}

/** The frames of a route, or those that a replay's new checkpoints stand for, one at a time. */
function checkpoints(change, pictures) {
  const shown = element("div");
  const show = (index) => {
    buttons.forEach((each, other) => each.setAttribute("aria-pressed", other === index));
    shown.replaceChildren(new Viewer(pictures[index], null).root);
  };
  const buttons = change.marks.map((ticks, index) => button(`After ${plural(ticks, "tick")}`, () => show(index)));
  show(0);
  return [element("div.toolbar.row", {}, buttons), shown];
}

const CAPTIONS = {
  "heat-map": "Where the search went in this level, from blue for seldom to red for often. The ring is where the movie ends.",
  movie: "The last seconds of the way there.",
};

function searchCard({ pictures }) {
  const figure = ([name, png]) =>
    element("figure", {}, element("img", { src: pngAddress(png), alt: name }), element("figcaption.soft", {}, CAPTIONS[name] ?? name));
  return card(element("h3", {}, "How far the search came"), element("div.search", {}, Object.entries(pictures).map(figure)));
}

function runCard(test, run) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([run.replay], { type: "text/plain" }));
    element("a", { href, download: `${splitName(test)[1]}.replay` }).click();
  };
  const hint = element("small", {}, "Drag along the lanes. There, ← and → step, and Space plays");
  const own = test.changes.filter(({ name }) => run.changes?.includes(name) ?? true);
  const timeline = run.timeline && new Timeline(run, own, test.panic).root;
  const footer = element("footer.row", {}, "Inspect in a window", commandLine(run.command), button("Save the replay", save));
  const heading = [element("h3", {}, "Timeline"), spacer(), hint];
  return card(heading, timeline ?? element("p.note", {}, "This run could not be filmed."), footer);
}

function testPage(index) {
  const [test, pictures] = [failures[index], readData(`pictures-${index}`)];
  const [path, name] = splitName(test);
  return [
    element("div", {}, element("small", {}, `${test.package} › ${path}`), element("h2", {}, name)),
    ...(test.panic === null ? [] : [card(element("h3.bad", {}, "Failure"), element("pre", {}, test.panic))]),
    ...test.changes.map((change, number) => changeCard(change, pictures[number])),
    ...readData(`runs-${index}`).flatMap((run) => [...(run.pictures ? [searchCard(run)] : []), runCard(test, run)]),
  ];
}

function unusedPage() {
  const footer = element("footer.row", {}, "Remove", commandLine("cargo flipstage prune"));
  const figures = readData("unused-pictures").map((png, index) => {
    const picture = png ? element("img", { src: pngAddress(png), alt: "" }) : element("p.note", {}, "This is no picture.");
    return element("figure", {}, picture, element("pre", {}, orphans[index]));
  });
  return [card(element("h3", {}, "No test uses these goldens"), element("div.gallery", {}, figures), footer)];
}

function verdictPage() {
  const heading = summary.passed ? element("h2.good", {}, "✓ Passed") : element("h2.bad", {}, verdict);
  const counts = `${plural(summary.goldens, "golden")} matched, pixel for pixel. ${plural(summary.tests.passed, "test")} passed.`;
  return [element("div.verdict", {}, heading, element("p.soft", {}, counts))];
}

let current;
function openAddress() {
  current = links.find((each) => each.hash === location.hash) ?? (failures.length > 0 ? links[0] : null);
  for (const each of links) each.setAttribute("aria-current", each === current);
  const index = links.indexOf(current);
  const page = index < 0 ? verdictPage() : index < failures.length ? testPage(index) : unusedPage();
  main.replaceChildren(...summary.notes.map((note) => element("p.card.note", {}, note)), ...page);
  main.scrollTop = 0;
}

addEventListener("hashchange", openAddress);
addEventListener("keydown", (event) => {
  const step = { j: 1, k: -1 }[event.key];
  if (!step || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
  const shown = links.filter((each) => !each.hidden);
  shown[shown.indexOf(current) + step]?.click();
});

const search = element("input", { type: "search", placeholder: "Filter tests", oninput: filterLinks });
let wantedKind = null;
const kindButtons = [null, ...Object.keys(KINDS).filter(ofKind)].map((kind) => {
  const made = button(kind ? KINDS[kind][0] : "all", () => {
    wantedKind = kind;
    for (const each of kindButtons) each.setAttribute("aria-pressed", each === made);
    filterLinks();
  }, { "aria-pressed": kind === null });
  return made;
});
document.title = `${verdict}: ${project}`;
document.body.append(totals(), element("nav", {}, search, kindButtons.length > 1 && element("div.row.kinds", {}, kindButtons), links), main);
openAddress();
