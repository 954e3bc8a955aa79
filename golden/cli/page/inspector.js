// The state at a moment: entities and resources on the left, and the fields of one on the right.

const SPARK_WIDTH = 68;
const SPARK_HEIGHT = 16;

/** A cause starts with labels, as in `sun, Coin (4v1), entity 7v1: moved`. A panic may hold a whole title. */
function firstNamed(owners, text) {
  const place = (owner) => {
    const [, label, id] = owner.match(/^(.*) \((\w+)\)$/s) ?? [];
    if (!id) return -1;
    const forms = [label, `entity ${id}`].flatMap((name) => [": ", ", ", " and "].map((after) => `, ${name}${after}`));
    return [...forms.map((form) => `, ${text}`.indexOf(form)), text.indexOf(owner)].find((at) => at >= 0) ?? -1;
  };
  return owners.filter((owner) => place(owner) >= 0).sort((one, other) => place(one) - place(other))[0];
}

class Inspector {
  /** It opens on the owner that changes most. */
  constructor(run) {
    this.run = run;
    const owners = [...run.owners.keys()];
    const steps = (owner) => run.owners.get(owner).reduce((sum, field) => sum + field.steps.length, 0);
    this.buttons = new Map(owners.map((owner) => [owner, button(owner, () => this.choose(owner), { title: owner })]));
    [this.chosen] = owners.sort((one, other) => steps(other) - steps(one));
    this.filter = element("input", { type: "search", placeholder: "Filter by entity or field", oninput: () => this.show(this.moment) });
    this.owners = element("div.owners");
    this.fields = element("div.fields");
    this.root = element("div.inspector", {}, this.filter, this.owners, this.fields);
  }

  /** A click needs its button to stay where it is. So while the run plays, the list only grows. */
  show(moment, isPlaying = false) {
    [this.moment, this.isPlaying] = [moment, isPlaying];
    const wanted = this.filter.value.toLowerCase();
    const matching = (owner) =>
      this.run.fieldsAt(owner, moment).filter(({ path }) => `${owner} ${path}`.toLowerCase().includes(wanted));
    let next = this.owners.firstChild;
    for (const [owner, made] of this.buttons) {
      const [fields, isListed] = [matching(owner), made === next];
      if (isListed) next = next.nextSibling;
      if (fields.length === 0 && !isPlaying) made.remove();
      else if (fields.length > 0 && !isListed) this.owners.insertBefore(made, next);
      made.setAttribute("aria-pressed", owner === this.chosen);
      made.classList.toggle("changed", fields.some((field) => field.hasChanged));
      made.classList.toggle("soft", fields.length === 0);
    }
    // What changes during the run comes first.
    const isConstant = (field) => field.steps.filter((step) => step.value !== null).length < 2;
    const rows = matching(this.chosen).sort((one, other) => isConstant(one) - isConstant(other)).map((field) => this.row(field));
    const nothing = element("p.soft", {}, `${this.chosen ?? "The world"} has nothing to show here.`);
    this.fields.replaceChildren(rows.length > 0 ? element("table", {}, rows) : nothing);
  }

  choose(owner) {
    this.chosen = owner;
    this.show(this.moment, this.isPlaying);
  }

  /** Chooses the owner that the first possible of these texts is about, and scrolls the list to it. */
  blame(texts) {
    const present = [...this.buttons.keys()].filter((owner) => this.run.fieldsAt(owner, this.moment).length > 0);
    const blamed = texts.map((text) => firstNamed(present, text)).find(Boolean);
    if (!blamed) return;
    this.choose(blamed);
    requestAnimationFrame(() => (this.owners.scrollTop = this.buttons.get(blamed).offsetTop - this.owners.clientHeight / 3));
  }

  row({ path, value, hasChanged, steps }) {
    const cells = [element("td", {}, path.split(/(?<=\.)/).map((part) => [part, element("wbr")])), element("td", {}, value), element("td", {}, this.spark(steps, value))];
    return element(hasChanged ? "tr.changed" : "tr", {}, cells);
  }

  /** A number's course over the whole run, with a dot at the present. */
  spark(steps, present) {
    const number = (value) => ({ true: 1, false: 0 })[value] ?? (value ? Number(value) : NaN);
    const known = steps.filter(({ value }) => Number.isFinite(number(value)));
    if (known.length < 2 || !Number.isFinite(number(present))) return null;
    const numbers = known.map(({ value }) => number(value));
    const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    const x = (moment) => this.run.fraction(this.run.moments[moment].ticks) * SPARK_WIDTH;
    const y = (value) => (1 - (number(value) - least) / (most - least || 1)) * (SPARK_HEIGHT - 4) + 2;
    const points = known.map(({ moment, value }, index) =>
      index === 0 ? `M${x(moment)} ${y(value)}` : `H${x(moment - 1)} L${x(moment)} ${y(value)}`,
    );
    const end = steps.at(-1).value === null ? x(steps.at(-1).moment) : SPARK_WIDTH;
    const dot = element("circle", { cx: x(this.moment), cy: y(present), r: 2.2 });
    return element("svg", {}, element("path", { d: `${points.join(" ")} H${end}` }), dot);
  }
}
