local rules = {}

function rules.tally(effect)
  fray.set(effect.user, "tallies", fray.get(effect.user, "tallies") + 1)
  fray.apply(effect.target, {heal = fray.get(effect.user, "tallies")})
  fray.emit(effect.target, "tally", {by = effect.user, text = "One more."})
end

function rules.gamble(effect)
  fray.apply(effect.target, {damage = fray.roll(4)})
  assert(effect.user.hp % 3 ~= 0)
end

function rules.think(self)
  local foe = fray.enemies(self)[1]
  if fray.roll(5) == 1 then error("lost in thought") end
  if foe and fray.roll(3) == 1 then fray.apply(foe, {place = "embers"}) end
  return "wander"
end

function rules.judge()
  fray.set("turns", fray.get("turns") + fray.roll(2))
  if fray.get("turns") > 300 then return {} end
end

return rules
