// Makes a collider of each node of a baked GLB file, as its name says, and prints where each trial's body ends:
// node rapier_player.js PACKAGE < {"nodes": [...], "trials": [...]}
const fs = require("fs");
const RAPIER = require(process.argv[2]);

const vector = ([x, y, z]) => ({ x, y, z });

function levelOf(nodes) {
  const world = new RAPIER.World(vector([0, -9.81, 0]));
  for (const node of nodes) {
    const points = new Float32Array(node.points.flat());
    const isConvex = node.name.endsWith("-convcolonly");
    const { convexHull, trimesh } = RAPIER.ColliderDesc;
    world.createCollider(isConvex ? convexHull(points) : trimesh(points, new Uint32Array(node.triangles.flat())));
  }
  return world;
}

function play(nodes, trial) {
  const world = levelOf(nodes);
  const start = RAPIER.RigidBodyDesc.dynamic().setTranslation(...trial.at).lockRotations();
  const body = world.createRigidBody(start.setGravityScale(trial.walk ? 0 : 1));
  const { ball, capsule } = RAPIER.ColliderDesc;
  world.createCollider(trial.walk ? capsule(trial.height / 2, trial.radius) : ball(trial.radius), body);
  for (let step = 0; step < 180; ++step) {
    if (trial.walk) body.setLinvel(vector(trial.walk), true);
    world.step();
  }
  const { x, y, z } = body.translation();
  return [x, y, z];
}

RAPIER.init().then(() => {
  const { nodes, trials } = JSON.parse(fs.readFileSync(0, "utf8"));
  console.log(JSON.stringify(trials.map((trial) => play(nodes, trial))));
});
