local own_rules = {}

function own_rules.is_open(effect)
  if #fray.actors() % 4 == effect.at.x % 4 then fray.refuse("the stars are against it") end
  return not effect.target or effect.target.kind ~= effect.args.unless
end

function own_rules.hex(effect)
  if not effect.target then fray.refuse("there is nobody there") end
  local weapon = fray.zone(effect.target, "weapon")[1]
  if weapon then fray.apply(effect.target, {move = weapon, into = "bag"}) end
  fray.set(effect.target, "element", "air")
  fray.apply(effect.target, {status = "block", shield = 2})
end

return own_rules
