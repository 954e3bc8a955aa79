// A failed run to play and scrub through, with its frame, input, contacts and state at each moment.

const MOST_CHIPS = 12;

/** Each compared frame that differs, in order of time, with its own causes before the others. */
function marksOf(changes) {
  const marks = changes.flatMap(({ name, marks, frames, causes }) =>
    marks.map((ticks, index) => {
      const own = causes.filter((cause) => cause.startsWith(`frame ${frames[index]}: `));
      return { name, ticks, causes: [...own, ...causes].map((cause) => cause.replace(/^frame \d+: /, "")) };
    }),
  );
  return marks.sort((one, other) => one.ticks - other.ticks);
}

class Timeline {
  /** It opens on the first frame that differs, or else at the end. `panic` may be null. */
  constructor(data, changes, panic) {
    const run = (this.run = new Run(data));
    const marks = marksOf(changes).filter(({ ticks }) => ticks >= run.start && ticks <= run.end);
    const firsts = marks.filter((mark) => mark === marks.find(({ name }) => name === mark.name));
    const nextMark = () => marks.find(({ ticks }) => run.nearestMoment(ticks) > this.moment) ?? marks[0];
    this.screen = element("img", { alt: "The frame" });
    this.inspector = new Inspector(run);
    this.lanes = makeLanes(run, marks, (time) => this.stopAt(run.nearestMoment(time)));
    this.clock = element("output.clock");
    this.playButton = button("Play", () => this.toggle(), { style: "min-width: 64px" });
    const speeds = [1, 0.25, 4].map((speed) => element("option", { value: speed }, `${speed}×`));
    this.speed = element("select", { "aria-label": "Speed" }, speeds);
    this.input = element("div.row.held");
    this.contacts = element("div.row.touching");
    const transport = [
      button("‹", () => this.stopAt(this.moment - 1), { "aria-label": "Step back" }),
      this.playButton,
      button("›", () => this.stopAt(this.moment + 1), { "aria-label": "Step on" }),
      this.speed,
      this.clock,
      spacer(),
      firsts.map((mark) => button(`Go to “${mark.name}”`, () => this.goTo(mark))),
      marks.length > firsts.length && button("Next difference", () => this.goTo(nextMark())),
    ];
    const isSampled = run.moments.length <= run.end - run.start;
    const notes = [...run.notes, ...(isSampled ? [`Frames and state were kept for ${run.moments.length} moments, closest before a failure.`] : [])];
    this.root = element(
      "div.timeline",
      {},
      element("div.screen", {}, this.screen),
      element("div.transport.toolbar.row", {}, transport),
      this.lanes.root,
      element("div.now", {}, element("small", {}, "input"), this.input, element("small", {}, "touching"), this.contacts),
      this.inspector.root,
      notes.map((note) => element("p.note.soft", {}, note)),
    );
    this.lanes.root.addEventListener("keydown", (event) => this.press(event));
    this.goTo(marks[0] ?? { ticks: run.end, causes: [panic ?? ""] });
  }

  goTo({ ticks, causes }) {
    this.stopAt(this.run.nearestMoment(ticks));
    this.inspector.blame(causes);
  }

  press(event) {
    const moment = { ArrowLeft: this.moment - 1, ArrowRight: this.moment + 1, Home: 0, End: Infinity }[event.key];
    if (moment !== undefined) this.stopAt(moment);
    else if (event.key === " ") this.toggle();
    else return;
    event.preventDefault();
  }

  stopAt(moment) {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.playButton.textContent = "Play";
    this.show(moment);
  }

  toggle() {
    if (this.playing) return this.stopAt(this.moment);
    const { run } = this;
    const now = run.moments[this.moment].ticks;
    let [time, last] = [now === run.end ? run.start : now, null];
    const advance = (milliseconds) => {
      time += ((milliseconds - (last ?? milliseconds)) / 1000) * run.rate * this.speed.value;
      last = milliseconds;
      if (time >= run.end || !this.root.isConnected) return this.stopAt(Infinity);
      if (run.nearestMoment(time) !== this.moment) this.show(run.nearestMoment(time));
      this.playing = requestAnimationFrame(advance);
    };
    this.playButton.textContent = "Pause";
    this.playing = requestAnimationFrame(advance);
  }

  show(moment) {
    const { run } = this;
    this.moment = clamp(moment, 0, run.moments.length - 1);
    const time = run.moments[this.moment].ticks;
    const frame = run.frame(this.moment);
    if (frame) this.screen.src = frame;
    this.screen.hidden = !frame;
    this.clock.textContent = `after ${time} of ${plural(run.end, "tick")}, ${(time / run.rate).toFixed(2)} s`;
    this.lanes.playhead.style.left = `${run.fraction(time) * 100}%`;
    this.lanes.root.setAttribute("aria-valuenow", time);
    this.inspector.show(this.moment, Boolean(this.playing));
    this.showHappenings(run.moments[this.moment - 1]?.ticks ?? time, time);
  }

  /** What lasts at `time`, and what happened since the moment before. */
  showHappenings(since, time) {
    const { events, controls, touches } = this.run;
    const isNew = (when) => when > since && when <= time;
    const lasts = ({ from, to }) => from <= since && to > time;
    const held = [...controls].filter(([, spans]) => spans.some(lasts)).map(([name]) => chip(`${name} held`));
    const happened = events.filter((event) => isNew(event.time)).map(({ text }) => chip(text, "warm"));
    const touching = touches.flatMap((touch) => {
      const news = [isNew(touch.from) && "meet", isNew(touch.to) && "part"].filter(Boolean);
      if (news.length > 0) return news.map((what) => chip(`${touch.text} ${what}`, "warm"));
      return lasts(touch) ? [chip(touch.text, "good")] : [];
    });
    for (const [list, chips] of [[this.input, [...held, ...happened]], [this.contacts, touching]]) {
      const more = chips.length > MOST_CHIPS ? [chip(`and ${chips.length - MOST_CHIPS} more`)] : [];
      list.replaceChildren(...(chips.length > 0 ? [...chips.slice(0, MOST_CHIPS), ...more] : [element("small", {}, "nothing")]));
    }
  }
}
