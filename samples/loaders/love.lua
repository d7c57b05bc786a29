-- Loads `collide bake --target lua` into LÖVE's physics:
-- local world = load_level(require("level"), 600, function(sensor, fixture) print(sensor.properties.class) end)
local function load_level(level, gravity, on_sensor)
  love.physics.setMeter(level.pixels_per_meter)
  local world = love.physics.newWorld(0, gravity)
  local data_of, passing = {}, {}
  for _, data in ipairs(level.bodies) do
    local body, physics = love.physics.newBody(world, data.x, data.y, "static"), data.physics
    body:setUserData(data)
    local function attach(shape)
      local fixture = love.physics.newFixture(body, shape, physics.density)
      fixture:setSensor(data.role == "sensor")
      fixture:setFriction(physics.friction or 0.2)
      fixture:setRestitution(physics.restitution or 0)
      fixture:setFilterData(physics.category or 1, physics.mask or 0xFFFF, physics.group or 0)
      data_of[fixture], passing[fixture] = data, {}
    end
    for _, points in ipairs(data.polygons) do attach(love.physics.newPolygonShape(points)) end
    for _, circle in ipairs(data.circles) do attach(love.physics.newCircleShape(unpack(circle))) end
    for _, ends in ipairs(data.segments) do attach(love.physics.newEdgeShape(unpack(ends))) end
    for _, points in ipairs(data.chains) do attach(love.physics.newChainShape(true, points)) end
  end

  -- Hands on the level's fixture first, and the sign of the normal that points away from it.
  local function ordered(callback)
    return function(a, b, contact)
      if data_of[a] then callback(a, b, contact, 1) elseif data_of[b] then callback(b, a, contact, -1) end
    end
  end
  world:setCallbacks(
    ordered(function(own, other, contact, sign)
      local role = data_of[own].role
      if role == "sensor" then on_sensor(data_of[own], other) end
      -- A body that meets a one-way fixture from anywhere but above passes through it.
      if role == "one_way" and sign * select(2, contact:getNormal()) > -0.5 then passing[own][other] = true end
    end),
    ordered(function(own, other) passing[own][other] = nil end),
    ordered(function(own, other, contact) if passing[own][other] then contact:setEnabled(false) end end))
  return world
end
