-- The Bone King's three phases. Its skills are in boss.json; this only decides when it uses them.
local king = {}

local proud, walled, frenzied = 1, 2, 3

local function servants(self)
  local count = 0
  for _, ally in ipairs(fray.allies(self)) do
    if ally.kind == "bones" then count = count + 1 end
  end
  return count
end

local function begin(self, phase, text)
  fray.set(self, "phase", phase)
  fray.emit(self, "phase", {boss = self, phase = phase, text = text})
end

-- Runs whenever the king is hurt.
function king.wounded(effect)
  local self = effect.user
  local phase = fray.get(self, "phase")
  if phase == proud and self.hp * 3 <= self.max_hp * 2 then
    begin(self, walled, "The Bone King hides behind its servants.")
    fray.apply(self, {interrupt = true})
    fray.apply(self, {summon = "bones", count = 3})
    fray.apply(self, {status = "bone_wall"})
  elseif phase == walled and self.hp * 3 <= self.max_hp then
    begin(self, frenzied, "The Bone King's crown cracks, and it flies into a frenzy.")
    fray.apply(self, {remove_status = "bone_wall"})
    fray.apply(self, {status = "frenzy"})
  end
end

function king.think(self)
  if fray.stacks(self, "bone_wall") == 0 then return "chase" end
  if servants(self) == 0 then
    fray.apply(self, {remove_status = "bone_wall"})
    fray.emit(self, "exposed", {boss = self, text = "The wall of bones falls."})
    return "chase"
  end
  -- Behind its wall it stays put, and brings the roof down on the weakest hero that it sees.
  local heroes = fray.enemies(self)
  table.sort(heroes, function(a, b) return a.hp < b.hp end)
  local cave_in = {kind = "cast", skill = "cave_in", at = heroes[1]}
  return fray.can(self, cave_in) and cave_in or {kind = "wait"}
end

return king
