// Follows the manual's loadBody. Reads baked bodies and points, and prints how far each body had to be moved to its
// exported centre and which bodies hold each point.
const Matter = require('matter-js');
const { baked, points } = JSON.parse(require('fs').readFileSync(0, 'utf8'));

const corner = (shape) => shape.fixtures[0].circle ?? Matter.Vertices.centre(shape.fixtures[0].vertices[0]);
const bodies = Object.values(baked).map((shape) => {
  const written = { ...corner(shape) };
  const body = loadBody(Matter, shape);
  return { body, moved: Matter.Vector.magnitude(Matter.Vector.sub(body.parts[1].position, written)) };
});
console.log(JSON.stringify({
  bodies: bodies.map(({ body, moved }) => ({ id: body.label, moved, sensor: body.parts[1].isSensor, static: body.isStatic })),
  hits: points.map(([x, y]) => Matter.Query.point(bodies.map(({ body }) => body), { x, y }).map((body) => body.label)),
}));
