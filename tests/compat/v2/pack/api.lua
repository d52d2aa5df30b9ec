local api = {}

function api.is_rested(effect)
  if fray.get(effect.user, "charges") >= 2 then fray.refuse("two surveys are enough") end
end

-- Calls every function that version 2 adds to the API, and tells what it got.
function api.survey(effect)
  local user, target = effect.user, effect.target
  local card = fray.zone(user, "hand")[1]
  fray.set(user, "charges", fray.get(user, "charges") + 1)
  fray.set(user, "slain", effect.args.words)
  fray.set(card, "charges", 7)
  fray.apply(user, {move = card, into = "discard"})
  fray.apply(target, {damage = 3, by = user})
  print("surveyed", target.kind)
  fray.emit({team = user.team}, "surveyed", {
    reserve = fray.reserves(user)[1].kind, terrain = fray.terrain({x = 0, y = 1}), marches = #fray.marches(user),
    card = card.kind, attacks = fray.count(user, "draw", "attack"), tagged = fray.tagged(card, "attack"),
    factor = fray.look_up("chart", "frost", fray.get(target, "element"), 100),
    rows = fray.rows("chart"), columns = fray.columns("chart"), weights = fray.column("vermin", "weight"),
  })
end

function api.play(self, legal)
  for _, action in ipairs(legal) do
    if action.kind == "attack" and #fray.preview(action).blows > 0 then return action end
  end
end

function api.weigh(team, usual) return team == "blue" and usual + 1 or usual end

return api
