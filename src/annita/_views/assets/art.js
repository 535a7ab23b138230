// The shapes and colours of a board, and looks as SVG, which is sharp on paper at any size.

const HOST = document.currentScript.parentElement;
const ART = JSON.parse(HOST.querySelector(".art").textContent);
const DARK_SCHEME = matchMedia("screen and (prefers-color-scheme: dark)");

function screenPalette() {
  return DARK_SCHEME.matches ? ART.dark : ART.light;
}

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function vector(name, attributes, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  for (const child of children) made.append(child);
  return made;
}

function vectorShape(palette, name, x, y, scale, angle = 0) {
  const paths = ART.shapes[name].map(([d, fill, stroke, width, dashes]) =>
    vector("path", {
      d,
      fill: palette[fill] ?? "none",
      stroke: palette[stroke] ?? "none",
      "stroke-width": width,
      "stroke-dasharray": dashes.join(" ") || "none",
    }),
  );
  return vector("g", { transform: `translate(${x} ${y}) scale(${scale}) rotate(${angle})` }, paths);
}

function vectorText(text, x, y, size, fill) {
  return vector("text", { x, y: y + 0.35 * size, "font-size": size, fill }, [text]);
}

function vectorLook(palette, [ground, figures, label, ink], x = 0, y = 0) {
  return vector("g", { transform: `translate(${x} ${y})`, "font-weight": "bold" }, [
    vector("rect", { x: -48, y: -48, width: 96, height: 96, rx: 9, fill: palette[ground] }),
    ...figures.map((figure) => vectorShape(palette, ...figure)),
    ...(label ? [vectorText(label, 0, 0, 25, palette[ink])] : []),
  ]);
}
