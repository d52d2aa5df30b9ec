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
---@field alive? boolean False in reserve too.
---@field reserve? boolean
---@field critical? boolean Of an effect's target.

---@alias fray.Scalar integer|string
---@alias fray.Value fray.Scalar|fray.Scalar[]

---An item as it lay when it was read. A skill, a status or an object has only `kind` and `tags`.
---@class fray.Item
---@field kind string
---@field tags string[]
---@field variables table<string, fray.Value> Those that it has a value for.
---@field count? integer More than 1 only for a stack in the bag.
---@field zone? string Nil while it is being used.
---@field holder? integer

---@alias fray.Who fray.Entity|integer
---@alias fray.Place fray.Who|fray.Cell
---@alias fray.Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"

---What the script of an effect or a condition is given.
---@class fray.Use
---@field user? fray.Entity Nil only in a scenario's trigger on a round, a wave or the match.
---@field target? fray.Entity The first of `targets`.
---@field targets fray.Entity[]
---@field at fray.Cell
---@field args table<string, fray.Value>
---@field stacks integer
---@field giver? fray.Entity Who gave the status whose rule it is.
---@field item? fray.Item The one that is used, or whose rule it is.
---@field source? fray.Item What is at work in the hit, event or action.
---@field dealt integer
---@field type? string The damage type of the hit.
---@field cause "attack"|"counter"|"skill"|"item"|"object"|"status"|"reaction"|"choice"|"level"|"hook"|"resignation"|"equipment"|"trigger"|"terrain"
---@field critical boolean

---@class fray.Action
---@field kind "move"|"wait"|"attack"|"cast"|"cancel"|"use"|"pick_up"|"drop"|"put"|"give"|"stairs"|"march"
---@field dir? fray.Direction
---@field skill? string
---@field item? string|fray.Item
---@field zone? string Where an item that is given by name lies.
---@field into? string
---@field target? fray.Who
---@field at? fray.Cell

---An action as a bot_script is offered it, and may return it.
---@class fray.Choice: fray.Action
---@field kind "move"|"wait"|"attack"|"cast"|"cancel"|"use"|"pick_up"|"drop"|"put"|"give"|"stairs"|"march"|"choose"|"end_turn"
---@field actor? fray.Who
---@field cells? fray.Cell[] Set `at` to one of them.
---@field index? integer The item's place in its zone, from 0.
---@field option? integer From 0.
---@field prompt? string
---@field title? string Of the option.
---@field candidate? fray.Entity The actor in reserve whom the option stands for.

---@class fray.Blow
---@field by? fray.Entity
---@field target fray.Entity
---@field effect "damage"|"drain"|"heal"|"revive"
---@field source string
---@field hit integer In percent.
---@field critical integer In percent.
---@field least integer
---@field most integer
---@field certain boolean

---@class fray.Recipient
---@field target fray.Entity
---@field least_hp integer
---@field most_hp integer
---@field statuses string[]

---@class fray.Preview
---@field blows fray.Blow[]
---@field recipients fray.Recipient[]
---@field delayed boolean
---@field uncertain boolean

---One effect, named by one of the fields before `by`, with its own fields from there on.
---@class fray.Effect
---@field damage? integer
---@field drain? integer
---@field heal? integer
---@field revive? integer
---@field dispel? string|true
---@field status? string
---@field remove_status? string
---@field cleanse? "harmful"|"helpful"|"all"
---@field interrupt? true
---@field push? integer
---@field teleport? true
---@field reserve? true
---@field deploy? true
---@field summon? string|{table: string}
---@field recruit? true
---@field fire? string
---@field place? string
---@field restore? string
---@field spend? string
---@field teach? string
---@field forget? string
---@field change_stat? string
---@field experience? integer
---@field choose? string
---@field grant? string|{table: string}
---@field create? string|{table: string}
---@field destroy? integer|"all"|"item"|"source"|fray.Item
---@field move? integer|"all"|"item"|"source"|fray.Item
---@field draw? integer
---@field shuffle? string
---@field set? string
---@field add? string
---@field remove? string
---@field terrain? string "floor", "wall", "water" or the pack's own.
---@field win? true
---@field by? fray.Who Who does it; for `change_stat`, the amount.
---@field type? string
---@field stacks? integer
---@field turns? integer
---@field shield? integer
---@field count? integer
---@field spread? integer
---@field direction? fray.Direction
---@field amount? integer
---@field offer? integer
---@field from? string
---@field into? string
---@field onto? "top"|"bottom"|"random"
---@field pick? "top"|"bottom"|"random"
---@field item? string
---@field tag? string
---@field steal? true
---@field variables? table<string, fray.Value>
---@field value? fray.Value
---@field within? integer
---@field over? string

---@alias fray.EffectScript fun(effect: fray.Use)
---@alias fray.ConditionScript fun(effect: fray.Use): boolean?
---@alias fray.AiScript fun(self: fray.Entity): fray.Action|"idle"|"wander"|"guard"|"chase"|"follow"|nil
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

---Every entity on the field, the dead too, in id order.
---@return fray.Entity[]
function fray.entities() end

---The living actors, in id order.
---@return fray.Entity[]
function fray.actors() end

---Those of an actor's team who are in reserve, in id order.
---@param actor fray.Who
---@return fray.Entity[]
function fray.reserves(actor) end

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

---The name of a cell's terrain, such as "floor" or the pack's "forest"; empty outside the map.
---@param cell fray.Cell
---@return string
function fray.terrain(cell) end

---The cells to which an actor could march now, row by row. None if it has marched in this turn. Not for a condition.
---@param actor fray.Who
---@return fray.Cell[]
function fray.marches(actor) end

---What an action would do, or nil and why it is refused. Only for a bot_script.
---@param action fray.Choice
---@return fray.Preview?, string?
function fray.preview(action) end

---In moves, between the nearest cells. With four directions, a diagonal neighbour is 2 away.
---@param from fray.Place
---@param to fray.Place
---@return integer
function fray.distance(from, to) end

---The nearest of the scenario's directions.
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

---The items in one of an actor's zones, or in its "bag", from the top.
---@param actor fray.Who
---@param zone string
---@return fray.Item[]
function fray.zone(actor, zone) end

---How many items are there, or how many with that tag.
---@param actor fray.Who
---@param zone string
---@param tag? string
---@return integer
function fray.count(actor, zone, tag) end

---An actor has its kind's tags and its statuses'.
---@param what fray.Who|fray.Item
---@param tag string
---@return boolean
function fray.tagged(what, tag) end

---A cell of one of the pack's tables, or that table's default. A number comes times `scale`, and must then be whole.
---@param table string
---@param row fray.Scalar
---@param column fray.Scalar
---@param scale? integer 1 by default. It must divide 1000000.
---@return fray.Scalar
function fray.look_up(table, row, column, scale) end

---One column's cells from the top, as `fray.look_up` gives them.
---@param table string
---@param column fray.Scalar
---@param scale? integer
---@return fray.Scalar[]
function fray.column(table, column, scale) end

---The text of each row's first cell.
---@param table string
---@return string[]
function fray.rows(table) end

---@param table string
---@return string[]
function fray.columns(table) end

---Ends a condition or an effect's script, and refuses its action. Without a sentence, the player is told the pack's.
---@param sentence? string At most 200 characters.
function fray.refuse(sentence) end

---Whether the rules would allow it.
---@param actor fray.Who
---@param action fray.Action
---@return boolean
function fray.can(actor, action) end

---Applies an effect, written as in a pack, once the script has returned.
---@param target fray.Place
---@param effect fray.Effect
function fray.apply(target, effect) end

---A variable of an entity, of an item or, with no owner, of the match. Until it is set, its default or else 0.
---@param owner fray.Who|fray.Item
---@param name string
---@return fray.Value
---@overload fun(name: string): fray.Value
function fray.get(owner, name) end

---The value is of the variable's declared type, or else a whole number.
---@param owner fray.Who|fray.Item
---@param name string
---@param value fray.Value
---@overload fun(name: string, value: fray.Value)
function fray.set(owner, name, value) end

---Sends a `custom` event to everyone, to a team, or to those who see an entity or a cell.
---@param audience "everyone"|{team: string}|fray.Place
---@param name string
---@param data? table<string, fray.Value|boolean|fray.Entity>
function fray.emit(audience, name, data) end
