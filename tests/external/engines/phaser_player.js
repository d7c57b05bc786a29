// Plays the trials of test_playing.py in Phaser, through the manual's loaders. There is a player for each target.
/* global Phaser, loadMatterLevel, loadArcadeLevel */

function inScene(physics, use) {
  return new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.HEADLESS, audio: { noAudio: true }, banner: false, physics, scene: { create() { resolve(this); } },
    });
  }).then((scene) => {
    try {
      return use(scene);
    } finally {
      scene.game.destroy(true);
    }
  });
}

// `step` moves the world on by a frame, and gives the box's centre and vertical speed.
function watch(step, sensed) {
  let peak = 1e6;
  let now;
  for (let frame = 0; frame < 120; ++frame) {
    now = step();
    if (now.vy < 0) peak = Math.min(peak, now.y);
  }
  return { x: now.x, y: now.y, peak, sensed: [...new Set(sensed.splice(0))] };
}

function playMatter(scene, level, trials) {
  const { bodies, markers } = loadMatterLevel(scene, level);
  const rounded = (value) => Math.round(value * 1000) / 1000;
  const loaded = bodies.map(({ label, isStatic, friction, frictionAir, restitution, mass, parts }) => ({
    label, isStatic, friction, frictionAir, restitution, mass: isStatic ? null : mass,
    parts: parts.slice(1).map((part) => [part.label, part.isSensor, rounded(part.position.x), rounded(part.position.y)]),
  }));
  const sensed = [];
  scene.matter.world.on('collisionstart', ({ pairs }) => {
    for (const body of pairs.flatMap(({ collision }) => [collision.parentA, collision.parentB])) {
      if (body.isSensor) sensed.push(body.plugin.properties.class);
    }
  });
  const play = ({ x, y, vx, vy, category, mask }) => {
    const box = scene.matter.add.rectangle(x, y, 8, 8, { frictionAir: 0, collisionFilter: { category, mask, group: 0 } });
    scene.matter.body.setInertia(box, Infinity);
    scene.matter.setVelocity(box, vx / 60, vy / 60);
    const end = watch(() => {
      scene.matter.step(1000 / 60);
      return { ...box.position, vy: box.velocity.y };
    }, sensed);
    scene.matter.world.remove(box);
    return end;
  };
  const place = ({ id, x, y, properties }) => ({ id, x, y, properties });
  return { bodies: loaded, trials: trials.map(play), markers: markers.map(place) };
}

function playArcade(scene, level, trials) {
  const player = scene.physics.add.existing(scene.add.zone(0, 0, 8, 8));
  const sensed = [];
  const { markers } = loadArcadeLevel(scene, level, player, (rect) => sensed.push(rect.properties.class));
  const play = ({ x, y, vx, vy, category, mask }) => {
    player.body.reset(x, y);
    player.body.setVelocity(vx, vy).setDragX(0);
    Object.assign(player.body, { collisionCategory: category, collisionMask: mask });
    return watch(() => {
      scene.physics.world.singleStep();
      return { x: player.x, y: player.y, vy: player.body.velocity.y };
    }, sensed);
  };
  const place = ({ id, x, y, width, height, properties }) => ({ id, x: x + width / 2, y: y + height / 2, properties });
  return { trials: trials.map(play), markers: markers.map(place) };
}

window.players = {
  phaser: (level, trials) => inScene({ default: 'matter', matter: { autoUpdate: false, gravity: { y: 0.64 } } },
    (scene) => playMatter(scene, level, trials)),
  rects: (level, trials) => inScene({ default: 'arcade', arcade: { customUpdate: true, gravity: { y: 640 } } },
    (scene) => playArcade(scene, level, trials)),
};
