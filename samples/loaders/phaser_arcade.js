// Loads `collide bake --target rects` into Phaser's Arcade physics.
/* exported loadArcadeLevel */
function loadArcadeLevel(scene, level, player, onSensor) {
  const group = (rects) => scene.physics.add.staticGroup(rects.map((rect) => {
    const zone = scene.add.zone(rect.x, rect.y, rect.width, rect.height).setOrigin(0).setData('rect', rect);
    const { category = 1, mask = -1 } = rect.physics;
    scene.physics.add.existing(zone, true).body.setCollisionCategory(category).setCollidesWith(mask);
    return zone;
  }));
  const [solid, oneWay, sensors] = [level.solid, level.one_way, level.sensor].map(group);
  for (const { body } of oneWay.getChildren()) Object.assign(body.checkCollision, { down: false, left: false, right: false });
  // A group has a filter too, which must let all through.
  for (const each of [solid, oneWay, sensors]) Object.assign(each, { collisionCategory: -1, collisionMask: -1 });

  // Arcade has no sliding friction, so the ground sets the player's drag.
  const touch = (_, zone) => player.body.setDragX(1000 * (zone.getData('rect').physics.friction ?? 1));
  scene.physics.add.collider(player, [solid, oneWay], touch);
  scene.physics.add.overlap(player, sensors, (_, zone) => onSensor(zone.getData('rect'), zone));
  return { solid, oneWay, sensors, markers: level.marker };
}
