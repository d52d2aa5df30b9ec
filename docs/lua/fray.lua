---@meta fray
-- Annotations for the Lua language server. Add this folder to its `workspace.library`.

---@class fray.Cell
---@field x integer
---@field y integer

---How an entity stood when it was read. Changing this table changes nothing.
---@class fray.Entity: fray.Cell
---@field id integer
---@field type "actor"|"object"|"item"
---@field kind string
---@field team? string
---@field seat? integer
---@field hp? integer
---@field max_hp? integer
---@field alive? boolean
---@field critical? boolean Of an effect's target.

---@alias fray.Who fray.Entity|integer
---@alias fray.Place fray.Who|fray.Cell
---@alias fray.Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"

---What the script of an effect, a reaction or a hook is given.
---@class fray.Use
---@field user fray.Entity
---@field target? fray.Entity The first of `targets`.
---@field targets fray.Entity[]
---@field at fray.Cell
---@field args table<string, integer>
---@field dealt integer
---@field stacks integer

---@class fray.Action
---@field kind "move"|"wait"|"attack"|"cast"|"cancel"|"use"|"pick_up"|"drop"|"stairs"
---@field dir? fray.Direction
---@field skill? string
---@field item? string
---@field target? fray.Who
---@field at? fray.Cell

---@alias fray.EffectScript fun(effect: fray.Use)
---@alias fray.AiScript fun(self: fray.Entity): fray.Action|"idle"|"wander"|"guard"|"chase"|nil
---@alias fray.VictoryScript fun(): {winner: string?}|nil
---@alias fray.GeneratorScript fun(width: integer, height: integer, floor: integer): string[]

fray = {}

---@return integer
function fray.tick() end

---Rolls the engine's dice.
---@param count integer
---@param sides integer
---@return integer
---@overload fun(sides: integer): integer
function fray.roll(count, sides) end

---@param id integer
---@return fray.Entity?
function fray.entity(id) end

---Every entity, the dead too, in id order.
---@return fray.Entity[]
function fray.entities() end

---The living actors, in id order.
---@return fray.Entity[]
function fray.actors() end

---The living enemies that an actor sees, nearest first.
---@param actor fray.Who
---@return fray.Entity[]
function fray.enemies(actor) end

---The living allies that an actor sees, and itself, nearest first.
---@param actor fray.Who
---@return fray.Entity[]
function fray.allies(actor) end

---@param cell fray.Cell
---@return fray.Entity?
function fray.actor_at(cell) end

---As in a map's rows; a space outside the map.
---@param cell fray.Cell
---@return string
function fray.tile(cell) end

---In moves, between the nearest cells.
---@param from fray.Place
---@param to fray.Place
---@return integer
function fray.distance(from, to) end

---@param from fray.Place
---@param to fray.Place
---@return fray.Direction
function fray.direction(from, to) end

---@param actor fray.Who
---@param name string
---@return integer
function fray.stat(actor, name) end

---@param actor fray.Who
---@param name string
---@return integer
function fray.resource(actor, name) end

---@param actor fray.Who
---@param name string
---@return integer
function fray.items(actor, name) end

---0 if it does not bear that status.
---@param actor fray.Who
---@param status string
---@return integer
function fray.stacks(actor, status) end

---Whether the rules would allow it.
---@param actor fray.Who
---@param action fray.Action
---@return boolean
function fray.can(actor, action) end

---Applies an effect, written as in a pack, once the script has returned.
---@param target fray.Place
---@param effect table
function fray.apply(target, effect) end

---A variable of an entity or, with no owner, of the match. 0 until it is set.
---@param owner fray.Who
---@param name string
---@return integer
---@overload fun(name: string): integer
function fray.get(owner, name) end

---@param owner fray.Who
---@param name string
---@param value integer
---@overload fun(name: string, value: integer)
function fray.set(owner, name, value) end

---Sends a `custom` event to everyone, to a team, or to those who see an entity or a cell.
---@param audience "everyone"|{team: string}|fray.Place
---@param name string
---@param data? table<string, integer|boolean|string|fray.Entity>
function fray.emit(audience, name, data) end
