local api = {}

-- Calls every function of the API, and tells what it got.
function api.survey(effect)
  local user, target = effect.user, effect.target
  fray.set(user, "surveys", fray.get(user, "surveys") + 1)
  fray.set("last", fray.tick())
  fray.apply(target, {damage = effect.args.base + fray.roll(2, 6)})
  fray.emit("everyone", "surveyed", {
    counts = table.concat({#fray.entities(), #fray.actors(), #fray.enemies(user), #fray.allies(user)}, " "),
    kind = fray.entity(target.id).kind, there = fray.actor_at(effect.at), tile = fray.tile(user),
    distance = fray.distance(user, target), direction = fray.direction(user, target),
    might = fray.stat(user, "might"), mana = fray.resource(user, "mana"), potions = fray.items(user, "potion"),
    burning = fray.stacks(target, "burning"), can = fray.can(user, {kind = "move", dir = "w"}), last = fray.get("last"),
  })
end

function api.stand() return "idle" end

function api.judge()
  if fray.get(1, "surveys") >= 3 then return {winner = "blue"} end
end

return api
