-- Loads a JSON export into a bump.lua world. In a LÖVE game, with this file as level.lua:
--
--   local level = require 'level'
--   level.add(world, json.decode((love.filesystem.read('level.json'))))
--   level.move(world, player, dt)

local function addLevel(world, map)
  for _, r in ipairs(map.rects) do world:add({}, r.x, r.y, r.w, r.h) end
  for _, r in ipairs(map.one_way) do world:add({ oneWay = true }, r.x, r.y, r.w, r.h) end

  -- bump has only boxes, and none of them may be flat.
  local function addBoxAround(points, item)
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for _, point in ipairs(points) do
      left, right = math.min(left, point[1]), math.max(right, point[1])
      top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
    end
    world:add(item, left, top, right > left and right - left or 1, bottom > top and bottom - top or 1)
  end
  for _, polygon in ipairs(map.polygons) do addBoxAround(polygon, {}) end
  for _, line in ipairs(map.polylines) do addBoxAround(line, {}) end
  for _, line in ipairs(map.one_way_polylines) do addBoxAround(line, { oneWay = true }) end
end

-- The player is an item of the world, with a whole width and height, and its velocity in vx and vy.
local function move(world, player, dt)
  local x, y, _, h = world:getRect(player)
  local function filter(_, other)
    local _, top = world:getRect(other)
    if not other.oneWay or y + h <= top + 0.001 then return 'slide' end
  end
  local _, _, hits = world:move(player, x + player.vx * dt, y + player.vy * dt, filter)
  for _, hit in ipairs(hits) do
    if hit.normal.x * player.vx < 0 then player.vx = 0 end
    if hit.normal.y * player.vy < 0 then player.vy = 0 end
  end
end

return { add = addLevel, move = move }
