-- Plays `trials`, those of test_playing.py, in level.lua. It follows the manual's load_level.
local level = require("level")
local sensed
local world = load_level(level, 640, function(sensor) table.insert(sensed, ("%q"):format(sensor.properties.class)) end)

local ends = {}
for i, trial in ipairs(trials) do
  sensed = {}
  local box = love.physics.newBody(world, trial.x, trial.y, "dynamic")
  local fixture = love.physics.newFixture(box, love.physics.newRectangleShape(8, 8))
  fixture:setFriction(1)
  fixture:setFilterData(trial.category, trial.mask, 0)
  box:setFixedRotation(true)
  box:setLinearVelocity(trial.vx, trial.vy)
  local peak = 1e6
  for _ = 1, 120 do
    world:update(1 / 60)
    if select(2, box:getLinearVelocity()) < 0 then peak = math.min(peak, box:getY()) end
  end
  ends[i] = ('{"x":%f,"y":%f,"peak":%f,"sensed":[%s]}'):format(box:getX(), box:getY(), peak, table.concat(sensed, ","))
  box:destroy()
end

local markers = {}
for i, marker in ipairs(level.markers) do
  local properties = marker.properties
  markers[i] = ('{"id":%q,"x":%f,"y":%f,"properties":{"class":%q,"name":%q,"lives":%d}}'):format(
    marker.id, marker.x, marker.y, properties.class, properties.name, properties.lives)
end
print(('{"trials":[%s],"markers":[%s]}'):format(table.concat(ends, ","), table.concat(markers, ",")))
