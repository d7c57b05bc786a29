// The switches, the search, and the lists of shapes and contacts. No control lets the browser restore its state, which
// after Back would no longer be the picture's.

const filter = document.getElementById("filter");
const order = document.getElementById("order");

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function brief(number) {
  return String(Number(number.toPrecision(4)));
}

function isAlone(layer) {
  return picture.layers.every(other => other.shown === (other === layer));
}

function layersChanged() {
  for (const layer of picture.layers) {
    layer.box.checked = layer.shown;
    layer.only.setAttribute("aria-pressed", picture.layers.length > 1 && isAlone(layer));
  }
  if (picture.picked?.layer.shown === false) pick(null);
  listContacts();
  repaint();
}

function addLayerSwitch(layer) {
  layer.box = element("input", {type: "checkbox", autocomplete: "off", checked: true});
  layer.box.style.accentColor = layer.colour;
  layer.box.addEventListener("change", () => {
    layer.shown = layer.box.checked;
    layersChanged();
  });
  layer.only = element("button", {title: "Show this layer alone; click again for all"}, "only");
  layer.only.addEventListener("click", () => {
    const wasAlone = isAlone(layer);
    for (const other of picture.layers) other.shown = wasAlone || other === layer;
    layersChanged();
  });
  document.getElementById("layers").append(element("label", {}, layer.box,
    element("span", {className: "name", title: layer.name}, layer.name),
    element("span", {className: "count"}, layer.count.toLocaleString("en")), layer.only));
}

function addOverlaySwitch(name) {
  const disabled = name === "cells" && picture.panels.every(panel => panel.cells.length === 0);
  const box = element("input", {type: "checkbox", autocomplete: "off", name, checked: picture.show[name], disabled});
  box.addEventListener("change", () => {
    picture.show[name] = box.checked;
    repaint();
  });
  const title = disabled ? "These shapes are compared pairwise, with no cells" : "";
  document.getElementById("overlays").append(element("label", {title}, box, name));
}

function addHighlightSwitch(colour, name) {
  const box = element("input", {type: "checkbox", autocomplete: "off", checked: true});
  box.style.accentColor = colour;
  box.addEventListener("change", () => {
    picture.hiddenHighlights[box.checked ? "delete" : "add"](name);
    repaint();
  });
  document.getElementById("overlays").append(element("label", {}, box, name));
}

function contactCells(marker) {
  const kind = element("span", {className: "kind"}, KINDS[marker.kind]);
  kind.style.color = picture.markerColours[marker.kind];
  const title = `${fullName(marker.a)} · ${fullName(marker.b)}`;
  const name = figure => figure.id.includes("/") || figure.description ? figure.shortId : figure.id;
  return [kind, element("span", {className: "name", title}, `${name(marker.a)} · ${name(marker.b)}`),
    element("span", {className: "count"}, KINDS[marker.kind] === "touch" ? "" : brief(marker.amount))];
}

function shapeCells(shape) {
  return [element("span", {className: "name", title: fullName(shape)}, shape.shortId),
    element("span", {className: "count"}, shape.layer.name)];
}

const contactList = new LongList(document.getElementById("contacts"),
  {cellsOf: contactCells, chosen: () => picture.selected, choose: select});
const shapeList = new LongList(document.getElementById("shapes"),
  {cellsOf: shapeCells, chosen: () => picture.picked, choose: goToShape});

function wordsSought() {
  return filter.value.toLowerCase().split(/\s+/).filter(Boolean);
}

function listContacts() {
  const words = wordsSought();
  const matches = ({a, b, kind}) => {
    const text = [searchText(a), searchText(b), KINDS[kind]].join(" ");
    return words.every(word => text.includes(word));
  };
  const listed = picture.markers.filter(marker => markerIsShown(marker) && (words.length === 0 || matches(marker)));
  const depth = ({kind, amount}) => KINDS[kind] === "near" ? -amount : amount;
  if (order.value === "depth") listed.sort((p, q) => depth(q) - depth(p));
  if (picture.selected && !listed.includes(picture.selected)) select(null);
  document.getElementById("listed").textContent = listed.length.toLocaleString("en");
  contactList.setItems(listed);
}

// Those on hidden layers too. Until there is a search, the room goes to the contacts if there are any.
function listShapes() {
  const words = wordsSought();
  const whole = words.join(" ");
  const found = picture.shapes.filter(shape => words.every(word => searchText(shape).includes(word)));
  const isExact = shape => shape.id.toLowerCase() === whole;
  const hidden = words.length === 0 && picture.markers.length > 0;
  document.getElementById("shapes-heading").hidden = hidden;
  shapeList.box.hidden = hidden || found.length === 0;
  document.getElementById("found").textContent = found.length.toLocaleString("en");
  shapeList.setItems(hidden ? [] : [...found.filter(isExact), ...found.filter(shape => !isExact(shape))]);
}

function choose(marker, shape) {
  Object.assign(picture, {selected: marker, picked: shape});
  showDetail();
  contactList.revealChosen();
  shapeList.revealChosen();
  repaint();
}

function select(marker) {
  choose(marker, null);
  if (marker) showMarker(marker);
  else closeUp = null;
}

function pick(shape) {
  choose(null, shape);
}

function goToShape(shape) {
  if (!shape.layer.shown) {
    shape.layer.shown = true;
    layersChanged();
  }
  pick(shape);
  showShape(shape);
}

function listInUse() {
  const {activeElement} = document;
  if (activeElement === contactList.box || shapeList.items.length === 0) return contactList;
  return activeElement === shapeList.box || !picture.selected ? shapeList : contactList;
}

const KEYS = new Map([
  ["ArrowDown", () => listInUse().step(1)],
  ["ArrowUp", () => listInUse().step(-1)],
  ["ArrowRight", () => stepFrame(1)],
  ["ArrowLeft", () => stepFrame(-1)],
  ["Escape", () => select(null)],
  ["+", () => zoomBy(2)],
  ["=", () => zoomBy(2)],
  ["-", () => zoomBy(0.5)],
  ["0", showEverything],
]);

document.addEventListener("keydown", event => {
  const typing = event.target === order || (event.target === filter && !["ArrowUp", "ArrowDown"].includes(event.key));
  if (event.target === filter && event.key === "Enter") listInUse().step(1);
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
filter.addEventListener("input", listContacts);
filter.addEventListener("input", listShapes);
order.addEventListener("change", listContacts);

picture.layers.forEach(addLayerSwitch);
Object.keys(picture.show).forEach(addOverlaySwitch);
new Map(picture.panels.flatMap(panel => panel.highlights.map(({name, colour}) => [name, colour]))).forEach(addHighlightSwitch);
document.getElementById("summary").textContent = [
  counted(picture.layers.reduce((sum, layer) => sum + layer.count, 0), "shape"),
  counted(picture.markers.length, "contact"),
].join(", ");
listContacts();
listShapes();
