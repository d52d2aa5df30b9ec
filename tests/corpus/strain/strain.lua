-- Tables and closures count by their size, which is smaller in a 32-bit build.
local function churn(times)
  local last
  for count = 1, times do
    last = {function() return count end}
  end
  return last
end

local function nest(depth)
  if depth == 1 then return 1 end
  return 1 + nest(depth - 1)
end

return {
  ponder = function()
    churn(fray.roll(9000))
    return "wander"
  end,

  lift = function(effect)
    churn(28000 + fray.roll(12000))
    fray.apply(effect.user, {heal = 1})
  end,

  -- Each of these two is near a limit that is the same everywhere.
  probe = function(effect)
    if fray.roll(2) == 1 then
      fray.set(effect.user, "depth", nest(197 + fray.roll(4)))
    else
      fray.set(effect.user, "length", #(string.rep("a", 2048) .. string.rep("b", fray.roll(14))))
    end
  end,

  dig = function(width, height)
    churn(72000)
    local rows = {}
    for y = 1, height do rows[y] = string.rep(".", width) end
    return rows
  end,
}
