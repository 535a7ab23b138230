// The key to a replay's board. It lists what has been shown so far, and so gives nothing away.

class Legend {
  constructor(holder, timeline) {
    Object.assign(this, { holder, timeline, firstPoints: [], shown: null });
  }

  show(view, palette) {
    const firstPoints = (this.firstPoints[view] ??= this.findFirstPoints(view));
    const hasCome = (name) => firstPoints.get(name) <= this.timeline.at;
    const keys = ART.legend.filter(([, [ground, figures]]) =>
      hasCome(figures[0]?.[0] ?? `ground ${ground}`),
    );
    const hasHeat = hasCome("ground heat");
    const shown = `${palette.paper} ${hasHeat} ${keys.map(([name]) => name)}`;
    if (shown === this.shown) return;
    this.shown = shown;
    const word = (name) => this.timeline.film.words[name] ?? name;
    const key = (holder, [name, look]) =>
      element(holder, vector("svg", { viewBox: "-56 -56 112 112" }, [vectorLook(palette, look)]), word(name));
    const scale = element("li", ...ART.heatLegend.map((entry) => key("span", entry)));
    scale.className = "scale";
    this.holder.replaceChildren(...(hasHeat ? [scale] : []), ...keys.map((each) => key("li", each)));
  }

  // The point at which each ground and each shape first appears in a view.
  findFirstPoints(view) {
    const { film, first, hidden } = this.timeline;
    const points = new Map();
    const note = (name, point) => points.has(name) || points.set(name, point);
    const noteLook = (place, point) => {
      const [ground, figures] = film.looks[place];
      note(`ground ${ground.split("-")[0]}`, point);
      for (const [shape] of figures) note(shape, point);
    };
    if (view === WORLD_VIEW) hidden.forEach((look) => noteLook(look, first));
    film.frames.forEach(([elsewhere, changes, , move], index) => {
      if (elsewhere) noteLook(film.lookSets[elsewhere[0]][view], first + index);
      for (const [, [looks]] of changes) noteLook(film.lookSets[looks][view], first + index);
      for (const [shape] of move?.[2] ?? []) note(shape, first + index);
    });
    for (const { step } of film.flaws) if (step < film.length) note("wrong", step);
    for (const [step, [shape]] of Object.entries(film.due)) note(shape, Number(step));
    return points;
  }
}
