// What the sidebar says of the chosen contact or shape. A contact's advice comes first, with short names.
/* global KINDS, element, picture, propertiesOf */
/* exported cornersOf, fullName, showDetail */

// Without what subtracting adds in the last digits.
function figures(numbers, separator = ", ") {
  return numbers.map(number => String(Number(number.toFixed(6)))).join(separator);
}

function factList(rows) {
  const cells = rows.filter(([, value]) => value !== "")
    .flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", {}, ...cells);
}

function fullName({id, description}) {
  return description ? `${id} (${description})` : id;
}

function contactDetail({a, b, kind, exact, amount, at, move, movesFirst, panel}) {
  const axes = panel.space.dimensions;
  const relation = {
    overlap: `${a.shortId} overlaps ${b.shortId} by ${exact ? "" : "at most "}${amount}`,
    touch: `${a.shortId} touches ${b.shortId}`,
    near: `${a.shortId} is ${amount} from ${b.shortId}`,
  }[KINDS[kind]];
  const advice = `Moving ${(movesFirst ? a : b).shortId} by ${move.slice(0, axes).join(", ")} parts them`;
  return [
    ...KINDS[kind] === "overlap" ? [element("p", {id: "advice"}, advice)] : [],
    element("p", {}, relation),
    factList([
      ["at", at.slice(0, axes).join(", ")], ["space", panel.spaceName],
      ...[a, b].some(({id, shortId}) => !shortId.startsWith(id)) ? [["first", fullName(a)], ["second", fullName(b)]] : [],
    ]),
  ];
}

// The lowest and the highest corner. The side view supplies z.
function cornersOf({box, index, panel}) {
  const side = panel.space.views[1]?.figures[index].box;
  return [0, 2].map(end => [box[end], box[end + 1], ...side ? [side[end]] : []]);
}

function shapeDetail(figure) {
  const {panel, attributes: [layer, role], position} = figure;
  const [low, high] = cornersOf(figure);
  const extent = figure.outline.length === 0 ? [["size", "empty"]] : [
    ["size", figures(high.map((value, axis) => value - low[axis]), " × ")],
    ["bounds", `${figures(low)} to ${figures(high)}`],
  ];
  const properties = Object.entries(propertiesOf(figure))
    .map(([name, value]) => [name, typeof value === "string" && value !== "" ? value : JSON.stringify(value)]);
  return [
    element("p", {className: "subject"}, fullName(figure)),
    factList([
      ["role", role], ["layer", layer], ["space", panel.spaceName],
      ["position", figures(position.slice(0, panel.space.dimensions))], ...extent,
    ]),
    ...properties.length > 0 ? [element("h2", {}, "Properties"), factList(properties)] : [],
  ];
}

function showDetail() {
  const {selected, picked} = picture;
  const detail = document.getElementById("detail");
  detail.replaceChildren(...selected ? contactDetail(selected) : picked ? shapeDetail(picked) : []);
  detail.scrollTop = 0;
}
