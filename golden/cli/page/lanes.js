// The strip to scrub along: a ruler, frames, a lane for each control, contacts and goldens.

const FILM_FRAMES = 14;
const MOST_CONTACT_LANES = 4;
const MOST_BARS = 1500;

/** Gives the element and its playhead. `seek` is called with a time. */
function makeLanes(run, marks, seek) {
  const percent = (time) => run.fraction(time) * 100;
  const bar = ({ from, to, text }) =>
    element("i", { title: text ?? "", style: `left: ${percent(from)}%; width: ${percent(to) - percent(from)}%` });
  const lane = (tone, name, spans) => {
    const shown = spans.filter((span) => span.to >= run.start).slice(-MOST_BARS);
    return shown.length > 0 && element(`div.lane.${tone}`, {}, element("b", { title: name }, name), shown.map(bar));
  };
  const differences = marks.map(({ ticks, name }) => ({ from: ticks, to: ticks, text: `${name} after ${plural(ticks, "tick")}` }));
  const playhead = element("div.playhead");
  const root = element(
    "div.lanes",
    { role: "slider", tabindex: 0, "aria-label": "Tick", "aria-valuemin": run.start, "aria-valuemax": run.end },
    ruler(run),
    film(run),
    [...run.controls].map(([control, spans]) => lane("input", control, spans)),
    contactLanes(run.touches).map(([name, touches]) => lane("good", name, touches)),
    lane("bad", "goldens", differences),
    playhead,
  );
  onDrag(root, (event) => seek(run.start + fractionAcross(root, event) * (run.end - run.start)));
  return { root, playhead };
}

/** A lane for each kind of pair, such as `Coin, Hero`, and one for the rest if there are many. */
function contactLanes(touches) {
  const kinds = new Map();
  for (const touch of touches) {
    const name = kinds.has(touch.kind) || kinds.size < MOST_CONTACT_LANES ? touch.kind : "other contacts";
    if (!kinds.has(name)) kinds.set(name, []);
    kinds.get(name).push(touch);
  }
  return [...kinds];
}

function ruler(run) {
  const rough = Math.max((run.end - run.start) / 10, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => each >= rough);
  const labels = [];
  for (let time = Math.ceil(run.start / step) * step; time < run.end; time += step) {
    labels.push(element("span", { style: `left: ${run.fraction(time) * 100}%` }, time));
  }
  return element("div.lane.ruler", {}, element("b", {}, "ticks"), labels);
}

function film(run) {
  const count = Math.min(FILM_FRAMES, run.moments.length);
  const frames = Array.from({ length: count }, (_, index) => {
    const src = run.frame(run.nearestMoment(run.start + ((index + 0.5) / count) * (run.end - run.start)));
    return src && element("img", { src, alt: "" });
  });
  return element("div.lane.film", {}, element("b", {}, "frames"), frames);
}
