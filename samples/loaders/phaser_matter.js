// Loads `collide bake --target phaser`. Matter moves a body's origin to its centre of mass, resets a static body's
// friction and restitution, and has no one-way bodies: this sees to all three.
/* exported loadMatterLevel */
function loadMatterLevel(scene, level) {
  const bodies = Object.values(level).filter((shape) => shape.fixtures).map((shape) => {
    const body = scene.matter.add.fromPhysicsEditor(shape.centerOfMass.x, shape.centerOfMass.y, shape);
    if (shape.isStatic) scene.matter.body.setStatic(body, true);
    for (const key of ['friction', 'restitution']) body[key] = shape[key] ?? body[key];
    return body;
  });
  // A body that meets a one-way part from anywhere but above passes through it.
  scene.matter.world.on('collisionstart', ({ pairs }) => {
    for (const pair of pairs) {
      const { parentA, parentB, normal } = pair.collision; // the normal points from B to A
      if (parentA.plugin.role === 'one_way' && normal.y < 0.5) pair.isSensor = true;
      if (parentB.plugin.role === 'one_way' && normal.y > -0.5) pair.isSensor = true;
    }
  });
  return { bodies, markers: Array.isArray(level.markers) ? level.markers : [] };
}
