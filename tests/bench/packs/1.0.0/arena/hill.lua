-- King of the hill: an actor that begins its turn on the hill, with no enemy there, scores for its team.
local hill = {}

local points_to_win = 10

local function is_on(banner, actor)
  return fray.distance(banner, actor) == 0
end

-- The hill's `on_start`.
function hill.found(effect)
  fray.set("hill", effect.user.id)
  fray.emit("everyone", "hill", {goal = points_to_win, text = "Hold the hill alone for " .. points_to_win .. " turns."})
end

-- The `each_turn` of a status that the hill gives to everyone.
function hill.score(effect)
  local banner = fray.entity(fray.get("hill"))
  local holder = effect.target
  if not is_on(banner, holder) then return end
  for _, enemy in ipairs(fray.enemies(holder)) do
    if is_on(banner, enemy) then return end
  end
  local points = fray.get(holder.team) + 1
  fray.set(holder.team, points)
  local text = "Team " .. holder.team .. " holds the hill: " .. points .. " of " .. points_to_win .. "."
  fray.emit("everyone", "score", {team = holder.team, points = points, text = text})
end

function hill.judge()
  for _, team in ipairs({"blue", "red"}) do
    if fray.get(team) >= points_to_win then return {winner = team} end
  end
end

return hill
