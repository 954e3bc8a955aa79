// A failed run as data to ask questions of. A time is the number of ticks that have run, so the
// input of tick T shows at time T + 1.

class Run {
  constructor({ timeline, frames, replay }) {
    Object.assign(this, timeline);
    this.start = this.moments[0].ticks;
    this.end = this.moments.at(-1).ticks;
    this.bytes = Uint8Array.from(atob(frames), (letter) => letter.charCodeAt(0));
    this.addresses = new Map();
    this.readInput(replay);
    this.readFields();
    this.readContacts();
  }

  /** Each event, and for each control the spans in which it was held or moved. */
  readInput(replay) {
    this.events = [];
    this.controls = new Map();
    for (const line of replay.split("\n")) {
      const [tick, ...words] = line.split(" ");
      if (!/^\d+$/.test(tick) || ["end", "check", "frametime"].includes(words[0])) continue;
      const time = Number(tick) + 1;
      this.events.push({ time, text: words.join(" ") });
      const pad = words[0] === "pad" ? `${words.splice(0, 2).join(" ")} ` : "";
      const [verb, name = "plug"] = words;
      if (verb === "disconnect") {
        for (const [control, spans] of this.controls) {
          if (control.startsWith(pad) && spans.at(-1)?.to === Infinity) spans.at(-1).to = time;
        }
      }
      const control = pad + ({ pointer: "pointer", touch: "touch", lift: "touch" }[verb] ?? name);
      if (!this.controls.has(control)) this.controls.set(control, []);
      const spans = this.controls.get(control);
      const held = spans.at(-1)?.to === Infinity ? spans.at(-1) : null;
      if (held && verb !== "press") held.to = time;
      else if (!held && verb !== "release") spans.push({ from: time, to: verb === "press" ? Infinity : time });
    }
  }

  /** The span of each touch. Its sides are known by their ids, since a despawned one loses its label. */
  readContacts() {
    const id = (title) => title.slice(title.lastIndexOf("("));
    const titles = new Map([...this.owners.keys()].map((owner) => [id(owner), owner]));
    const open = new Map();
    this.touches = [];
    for (const { tick, starts, between: sides } of this.contacts) {
      const between = sides.map((side) => titles.get(id(side)) ?? side);
      const key = sides.map(id).join();
      if (starts) {
        const kind = between.map((side) => side.slice(0, side.lastIndexOf(" ("))).sort().join(", ");
        open.set(key, { from: tick + 1, to: Infinity, kind, text: between.join(" and ") });
        this.touches.push(open.get(key));
      } else if (open.has(key)) open.get(key).to = tick + 1;
    }
  }

  /** For each owner its fields, and for each of those the moments at which it took a new value. */
  readFields() {
    this.owners = new Map();
    const histories = this.fields.map(([owner, path]) => {
      if (!this.owners.has(owner)) this.owners.set(owner, []);
      const field = { path, steps: [] };
      this.owners.get(owner).push(field);
      return field.steps;
    });
    this.moments.forEach(({ changes }, moment) => {
      for (const [field, value] of changes) histories[field].push({ moment, value });
    });
  }

  /** The fields that an owner has at a moment. It has none if it does not exist then. */
  fieldsAt(owner, moment) {
    return (this.owners.get(owner) ?? []).flatMap((field) => {
      const step = field.steps.findLast((each) => each.moment <= moment);
      return step && step.value !== null ? [{ ...field, value: step.value, hasChanged: moment > 0 && step.moment === moment }] : [];
    });
  }

  nearestMoment(time) {
    const distances = this.moments.map(({ ticks }) => Math.abs(ticks - time));
    return distances.indexOf(Math.min(...distances));
  }

  /** How far through the run a time is, from 0 to 1. */
  fraction(time) {
    return clamp((time - this.start) / Math.max(this.end - this.start, 1), 0, 1);
  }

  /** The address of a moment's frame, or null if that could not be drawn. */
  frame(moment) {
    const span = this.moments[moment].frame;
    if (!span) return null;
    if (!this.addresses.has(span[0])) {
      const png = new Blob([this.bytes.subarray(...span)], { type: "image/png" });
      this.addresses.set(span[0], URL.createObjectURL(png));
    }
    return this.addresses.get(span[0]);
  }
}
