local omen = {}

-- Half of all omens fail, so that the corpus holds both a script's event and its failure.
function omen.read(effect)
  local sign = fray.roll(4)
  if sign <= 2 then error("a bad omen") end
  fray.apply(effect.user, {heal = sign})
  fray.emit("omen", {sign = sign})
end

return omen
