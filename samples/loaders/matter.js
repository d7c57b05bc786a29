// Makes one body of `collide bake --target phaser` with Matter alone. For one-way bodies, put the handler of
// phaser_matter.js on the engine's `collisionStart`.
/* exported loadBody */
function loadBody(Matter, { fixtures, ...options }) {
  delete options.type; // Matter has its own
  const parts = fixtures.flatMap(({ circle, vertices, ...part }) => circle
    ? [Matter.Bodies.circle(circle.x, circle.y, circle.radius, part)]
    : vertices.map((ring) => Matter.Body.create({ position: Matter.Vertices.centre(ring), vertices: ring, ...part })));
  const body = Matter.Body.create({ ...options, isStatic: false });
  Matter.Body.setParts(body, parts);
  Matter.Body.setPosition(body, options.centerOfMass);
  if (options.isStatic) Matter.Body.setStatic(body, true);
  for (const key of ['friction', 'restitution']) body[key] = options[key] ?? body[key];
  return body;
}
