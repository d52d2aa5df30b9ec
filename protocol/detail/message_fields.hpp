// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include "fray/protocol/action.hpp"
#include "fray/protocol/entity.hpp"
#include "fray/protocol/events.hpp"
#include "fray/protocol/link_messages.hpp"
#include "fray/protocol/lobby.hpp"
#include "fray/protocol/message_kinds.hpp"
#include "fray/protocol/state.hpp"

// `list` calls `field(name, member)` for each field, or `field.json_text(name, member)` where the member holds JSON as
// text. It serves both for reading and for writing.
namespace fray::protocol {

namespace detail {

template <class Struct>
struct MessageFields;

template <>
struct MessageFields<event::Started> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct MessageFields<event::Tick> {
  static void list(auto& field, auto& it) {
    field("tick", it.tick);
  }
};

template <>
struct MessageFields<Turn> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
    field("actor", it.actor);
    field("required", it.required);
    field("actors", it.actors);
  }
};

template <>
struct MessageFields<event::TurnOpened> {
  static void list(auto& field, auto& it) {
    MessageFields<Turn>::list(field, it);
  }
};

template <>
struct MessageFields<event::OfSeat> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
  }
};

template <>
struct MessageFields<event::TurnEnded> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSeat>::list(field, it);
  }
};

template <>
struct MessageFields<event::Turns> {
  static void list(auto& field, auto& it) {
    field("turns", it.turns);
    field("fights", it.fights);
  }
};

template <>
struct MessageFields<event::Order> {
  static void list(auto& field, auto& it) {
    field("ids", it.ids);
  }
};

template <>
struct MessageFields<Action> {
  static void list(auto& field, auto& it) {
    field("kind", it.kind);
    field("dir", it.dir);
    field("slot", it.slot);
    field("item", it.item);
    field("actor", it.actor);
    field("target", it.target);
    field("at", it.at);
    field("option", it.option);
    field("slots", it.slots);
    field("aim", it.aim);
    field("cells", it.cells);
    field("zone", it.zone);
    field("index", it.index);
    field("into", it.into);
  }
};

template <>
struct MessageFields<event::Legal> {
  static void list(auto& field, auto& it) {
    field("actions", it.actions);
  }
};

template <>
struct MessageFields<event::OfEntity> {
  static void list(auto& field, auto& it) {
    field("id", it.id);
  }
};

template <>
struct MessageFields<event::Moved> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("from", it.from);
    field("to", it.to);
  }
};

template <>
struct MessageFields<event::Flew> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("at", it.at);
    field("velocity", it.velocity);
    field("since", it.since);
  }
};

template <>
struct MessageFields<event::DoorOpened> {
  static void list(auto& field, auto& it) {
    field("at", it.at);
  }
};

template <>
struct MessageFields<event::Attacked> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("target", it.target);
    field("counter", it.counter);
  }
};

template <>
struct MessageFields<event::Missed> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("by", it.by);
  }
};

template <>
struct MessageFields<event::NoRoom> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::OfSkill> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("slot", it.slot);
    field("skill", it.skill);
    field("title", it.title);
    field("target", it.target);
    field("at", it.at);
    field("dir", it.dir);
  }
};

template <>
struct MessageFields<event::Cast> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSkill>::list(field, it);
  }
};

template <>
struct MessageFields<event::Fired> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSkill>::list(field, it);
  }
};

template <>
struct MessageFields<event::Cancelled> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSkill>::list(field, it);
  }
};

template <>
struct MessageFields<event::Interrupted> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSkill>::list(field, it);
  }
};

template <>
struct MessageFields<event::Dispelled> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("skill", it.skill);
    field("title", it.title);
  }
};

template <>
struct MessageFields<event::Used> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("item", it.item);
    field("title", it.title);
    field("left", it.left);
  }
};

template <>
struct MessageFields<event::OfItem> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("item", it.item);
    field("title", it.title);
    field("count", it.count);
  }
};

template <>
struct MessageFields<event::PickedUp> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfItem>::list(field, it);
  }
};

template <>
struct MessageFields<event::Dropped> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfItem>::list(field, it);
  }
};

template <>
struct MessageFields<Modification> {
  static void list(auto& field, auto& it) {
    field("name", it.name);
    field("title", it.title);
    field("does", it.does);
    field("amount", it.amount);
  }
};

template <>
struct MessageFields<Factor> {
  static void list(auto& field, auto& it) {
    field("effect", it.effect);
    field("source", it.source);
    field("name", it.name);
    field("title", it.title);
    field("by", it.by);
    field("slot", it.slot);
    field("type", it.type);
    field("critical", it.critical);
    field("asked", it.asked);
    field("absorbed", it.absorbed);
    field("blocked", it.blocked);
    field("applied", it.applied);
    field("hp", it.hp);
    field("modifiers", it.modifiers);
  }
};

template <>
struct MessageFields<event::Hp> {
  static void list(auto& field, auto& it) {
    MessageFields<Factor>::list(field, it);
    field("id", it.id);
    field("max_hp", it.max_hp);
  }
};

template <>
struct MessageFields<event::Settled> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Died> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Revived> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::OfStatus> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("status", it.status);
    field("title", it.title);
  }
};

template <>
struct MessageFields<event::StatusAdded> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfStatus>::list(field, it);
  }
};

template <>
struct MessageFields<event::StatusEnded> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfStatus>::list(field, it);
  }
};

template <>
struct MessageFields<event::LevelUp> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("level", it.level);
  }
};

template <>
struct MessageFields<event::Chose> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("prompt", it.prompt);
    field("title", it.title);
    field("option", it.option);
  }
};

template <>
struct MessageFields<Labels> {
  static void list(auto& field, auto& it) {
    field("title", it.title);
    field("description", it.description);
    field.json_text("meta", it.meta);
  }
};

template <>
struct MessageFields<Look> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("glyph", it.glyph);
    field("color", it.color);
    field("sprite", it.sprite);
  }
};

template <>
struct MessageFields<Status> {
  static void list(auto& field, auto& it) {
    MessageFields<Look>::list(field, it);
    field("name", it.name);
    field("turns", it.turns);
    field("stacks", it.stacks);
    field("shield", it.shield);
    field("harmful", it.harmful);
    field("trait", it.trait);
  }
};

template <>
struct MessageFields<Area> {
  static void list(auto& field, auto& it) {
    field("shape", it.shape);
    field("size", it.size);
  }
};

template <>
struct MessageFields<Windup> {
  static void list(auto& field, auto& it) {
    field("slot", it.slot);
    field("skill", it.skill);
    field("title", it.title);
    field("fires", it.fires);
    field("target", it.target);
    field("at", it.at);
    field("dir", it.dir);
    field("range", it.range);
    field("area", it.area);
  }
};

template <>
struct MessageFields<Quantity> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("name", it.name);
    field("value", it.value);
    field("max", it.max);
  }
};

template <>
struct MessageFields<Variable> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("name", it.name);
    field.json_text("value", it.value);
  }
};

template <>
struct MessageFields<Ability> {
  static void list(auto& field, auto& it) {
    MessageFields<Look>::list(field, it);
    field("name", it.name);
    field("cost", it.cost);
    field("target", it.target);
    field("range", it.range);
    field("area", it.area);
    field("price", it.price);
    field("cooldown", it.cooldown);
    field("timing", it.timing);
    field("windup", it.windup);
    field("cancellable", it.cancellable);
    field("count", it.count);
    field("tags", it.tags);
    field("variables", it.variables);
    field("passive", it.passive);
    field("priority", it.priority);
  }
};

template <>
struct MessageFields<Zone> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("name", it.name);
    field("count", it.count);
    field("capacity", it.capacity);
    field("usable", it.usable);
    field("in_force", it.in_force);
    field("manual", it.manual);
    field("hidden", it.hidden);
    field("items", it.items);
  }
};

template <>
struct MessageFields<Option> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("price", it.price);
    field("actor", it.actor);
  }
};

template <>
struct MessageFields<Prompt> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("name", it.name);
    field("shop", it.shop);
    field("required", it.required);
    field("options", it.options);
  }
};

template <>
struct MessageFields<event::Changed> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("hp", it.hp);
    field("max_hp", it.max_hp);
    field("alive", it.alive);
    field("ledger", it.ledger);
    field("speed", it.speed);
    field("statuses", it.statuses);
    field("windups", it.windups);
    field("zones", it.zones);
    field("variables", it.variables);
    field("skills", it.skills);
    field("cooldowns", it.cooldowns);
    field("active", it.active);
    field("items", it.items);
    field("stats", it.stats);
    field("resources", it.resources);
    field("level", it.level);
    field("experience", it.experience);
    field("next_level", it.next_level);
    field("kills", it.kills);
    field("prompts", it.prompts);
    field("reserve", it.reserve);
  }
};

template <>
struct MessageFields<Entity> {
  static void list(auto& field, auto& it) {
    MessageFields<Look>::list(field, it);
    field("id", it.id);
    field("type", it.type);
    field("kind", it.kind);
    field("team", it.team);
    field("seat", it.seat);
    field("at", it.at);
    field("size", it.size);
    field("velocity", it.velocity);
    field("since", it.since);
    field("count", it.count);
    field("corpse", it.corpse);
    field("corpse_sprite", it.corpse_sprite);
    field("previous", it.previous);
    field("pool", it.pool);
    field("hp", it.hp);
    field("max_hp", it.max_hp);
    field("alive", it.alive);
    field("ledger", it.ledger);
    field("speed", it.speed);
    field("statuses", it.statuses);
    field("windups", it.windups);
    field("zones", it.zones);
    field("variables", it.variables);
    field("ref", it.ref);
    field("skills", it.skills);
    field("cooldowns", it.cooldowns);
    field("active", it.active);
    field("items", it.items);
    field("stats", it.stats);
    field("resources", it.resources);
    field("level", it.level);
    field("experience", it.experience);
    field("next_level", it.next_level);
    field("kills", it.kills);
    field("prompts", it.prompts);
    field("reserve", it.reserve);
  }
};

template <>
struct MessageFields<event::WithEntity> {
  static void list(auto& field, auto& it) {
    field("entity", it.entity);
  }
};

template <>
struct MessageFields<event::Spawned> {
  static void list(auto& field, auto& it) {
    MessageFields<event::WithEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Revised> {
  static void list(auto& field, auto& it) {
    MessageFields<event::WithEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Appeared> {
  static void list(auto& field, auto& it) {
    MessageFields<event::WithEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Vanished> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Removed> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Strip> {
  static void list(auto& field, auto& it) {
    field("at", it.at);
    field("tiles", it.tiles);
  }
};

template <>
struct MessageFields<event::Sight> {
  static void list(auto& field, auto& it) {
    field("visible", it.visible);
    field("terrain", it.terrain);
  }
};

template <>
struct MessageFields<Marker> {
  static void list(auto& field, auto& it) {
    field("floor", it.floor);
    field("id", it.id);
    field("class", it.class_name);
    field("name", it.name);
    field("shape", it.shape);
    field("at", it.at);
    field("size", it.size);
    field("points", it.points);
    field.json_text("properties", it.properties);
  }
};

template <>
struct MessageFields<event::Markers> {
  static void list(auto& field, auto& it) {
    field("markers", it.markers);
  }
};

template <>
struct MessageFields<event::Wave> {
  static void list(auto& field, auto& it) {
    field("wave", it.wave);
  }
};

template <>
struct MessageFields<event::SeatChanged> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSeat>::list(field, it);
    field("control", it.control);
  }
};

template <>
struct MessageFields<event::TimedOut> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSeat>::list(field, it);
  }
};

template <>
struct MessageFields<Orders> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
    field("queue", it.queue);
    field("held", it.held);
    field("choices", it.choices);
    field("errands", it.errands);
  }
};

template <>
struct MessageFields<event::OrdersChanged> {
  static void list(auto& field, auto& it) {
    MessageFields<Orders>::list(field, it);
  }
};

template <>
struct MessageFields<event::Dequeued> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfSeat>::list(field, it);
    field("action", it.action);
    field("fate", it.fate);
    field("message", it.message);
  }
};

template <>
struct MessageFields<event::Halted> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("reason", it.reason);
  }
};

template <>
struct MessageFields<event::AwaitsContinue> {
  static void list(auto& field, auto& it) {
    field("awaits", it.awaits);
  }
};

template <>
struct MessageFields<event::Custom> {
  static void list(auto& field, auto& it) {
    field("name", it.name);
    field.json_text("data", it.data);
  }
};

template <>
struct MessageFields<event::ScriptFailed> {
  static void list(auto& field, auto& it) {
    field("script", it.script);
  }
};

template <>
struct MessageFields<event::ItemMoved> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("how", it.how);
    field("item", it.item);
    field("title", it.title);
    field("from", it.from);
    field("into", it.into);
    field("target", it.target);
  }
};

template <>
struct MessageFields<event::Shuffled> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("zone", it.zone);
  }
};

template <>
struct MessageFields<event::Reserved> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Deployed> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::Variables> {
  static void list(auto& field, auto& it) {
    field("variables", it.variables);
  }
};

template <>
struct MessageFields<event::PhaseBegan> {
  static void list(auto& field, auto& it) {
    field("round", it.round);
    field("team", it.team);
  }
};

template <>
struct MessageFields<event::Resolving> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct MessageFields<event::ChoiceDropped> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
    field("message", it.message);
  }
};

template <>
struct MessageFields<event::Marched> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::MarchCancelled> {
  static void list(auto& field, auto& it) {
    MessageFields<event::OfEntity>::list(field, it);
  }
};

template <>
struct MessageFields<event::TerrainChanged> {
  static void list(auto& field, auto& it) {
    field("at", it.at);
    field("tile", it.tile);
  }
};

template <>
struct MessageFields<event::Finished> {
  static void list(auto& field, auto& it) {
    field("winner", it.winner);
    field("reason", it.reason);
  }
};

template <>
struct MessageFields<ClassInfo> {
  static void list(auto& field, auto& it) {
    field("name", it.name);
    field("title", it.title);
    field("description", it.description);
  }
};

template <>
struct MessageFields<ScenarioInfo> {
  static void list(auto& field, auto& it) {
    field("name", it.name);
    field("title", it.title);
    field("description", it.description);
    field("seats", it.seats);
    field("min_seats", it.min_seats);
    field("late_join", it.late_join);
    field("classes", it.classes);
    field("pack_title", it.pack_title);
  }
};

template <>
struct MessageFields<Player> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
    field("name", it.name);
  }
};

template <>
struct MessageFields<MatchInfo> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("scenario", it.scenario);
    field("title", it.title);
    field("status", it.status);
    field("seats", it.seats);
    field("free_seats", it.free_seats);
    field("players", it.players);
    field("created", it.created);
    field("changed", it.changed);
    field("seat", it.seat);
    field("your_turn", it.your_turn);
    field("turns", it.turns);
    field("deadline", it.deadline);
    field("paused", it.paused);
    field("result", it.result);
    field("winner", it.winner);
    field("reason", it.reason);
  }
};

template <>
struct MessageFields<Recipient> {
  static void list(auto& field, auto& it) {
    field("id", it.id);
    field("least_hp", it.least_hp);
    field("most_hp", it.most_hp);
    field("statuses", it.statuses);
  }
};

template <>
struct MessageFields<Blow> {
  static void list(auto& field, auto& it) {
    field("by", it.by);
    field("target", it.target);
    field("effect", it.effect);
    field("source", it.source);
    field("hit", it.hit);
    field("critical", it.critical);
    field("least", it.least);
    field("most", it.most);
    field("certain", it.certain);
  }
};

template <>
struct MessageFields<Preview> {
  static void list(auto& field, auto& it) {
    field("action", it.action);
    field("cells", it.cells);
    field("path", it.path);
    field("recipients", it.recipients);
    field("blows", it.blows);
    field("delayed", it.delayed);
    field("uncertain", it.uncertain);
  }
};

template <>
struct MessageFields<Threat> {
  static void list(auto& field, auto& it) {
    field("id", it.id);
    field("moves", it.moves);
    field("cells", it.cells);
  }
};

template <>
struct MessageFields<message::Ok> {
  static void list(auto& field, auto& it) {
    field("id", it.id);
    field("player", it.player);
    field("token", it.token);
    field("match", it.match);
    field("seat", it.seat);
    field("next_seq", it.next_seq);
    field("duplicate", it.duplicate);
    field("scenarios", it.scenarios);
    field("matches", it.matches);
    field("text", it.text);
    field("next", it.next);
    field("protocol", it.protocol);
    field("heartbeat_ms", it.heartbeat_ms);
    field("seat_code", it.seat_code);
    field("preview", it.preview);
    field("previews", it.previews);
    field("threats", it.threats);
    field("partial", it.partial);
  }
};

template <>
struct MessageFields<message::Refused> {
  static void list(auto& field, auto& it) {
    field("id", it.id);
    field("code", it.code);
    field("message", it.message);
  }
};

template <>
struct MessageFields<Tileset> {
  static void list(auto& field, auto& it) {
    field("hash", it.hash);
    field("tile", it.tile);
    field("terrain", it.terrain);
  }
};

template <>
struct MessageFields<Floor> {
  static void list(auto& field, auto& it) {
    field("at", it.at);
    field("size", it.size);
  }
};

template <>
struct MessageFields<Terrain> {
  static void list(auto& field, auto& it) {
    MessageFields<Look>::list(field, it);
    field("name", it.name);
    field("cost", it.cost);
    field("blocks", it.blocks);
  }
};

template <>
struct MessageFields<State> {
  static void list(auto& field, auto& it) {
    MessageFields<Labels>::list(field, it);
    field("scenario", it.scenario);
    field.json_text("pack_meta", it.pack_meta);
    field("tileset", it.tileset);
    field("seats", it.seats);
    field("victory", it.victory);
    field("survive_ticks", it.survive_ticks);
    field("tick_rate", it.tick_rate);
    field("waves", it.waves);
    field("seeded", it.seeded);
    field("team", it.team);
    field("status", it.status);
    field("tick", it.tick);
    field("wave", it.wave);
    field("awaits_continue", it.awaits_continue);
    field("turn", it.turn);
    field("winner", it.winner);
    field("reason", it.reason);
    field("controls", it.controls);
    field("orders", it.orders);
    field("map", it.map);
    field("floors", it.floors);
    field("markers", it.markers);
    field("fog", it.fog);
    field("visible", it.visible);
    field("entities", it.entities);
    field("order", it.order);
    field("legal", it.legal);
    field("mode", it.mode);
    field("turns", it.turns);
    field("fights", it.fights);
    field("variables", it.variables);
    field("round", it.round);
    field("phase", it.phase);
    field("directions", it.directions);
    field("terrain", it.terrain);
  }
};

template <>
struct MessageFields<ChatLine> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
    field("name", it.name);
    field("text", it.text);
    field("team", it.team);
    field("time", it.time);
  }
};

template <>
struct MessageFields<message::Snapshot> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("rev", it.rev);
    field("players", it.players);
    field("state", it.state);
    field("paused", it.paused);
    field("rematch", it.rematch);
    field("clock", it.clock);
    field("rematch_seats", it.rematch_seats);
    field("expected", it.expected);
    field("chat", it.chat);
  }
};

template <>
struct MessageFields<message::Update> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("rev", it.rev);
    field("players", it.players);
    field("events", it.events);
  }
};

template <>
struct MessageFields<message::Lobby> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("players", it.players);
    field("paused", it.paused);
    field("rematch", it.rematch);
    field("rematch_seats", it.rematch_seats);
    field("expected", it.expected);
  }
};

template <>
struct MessageFields<message::Presence> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("connected", it.connected);
    field("spectators", it.spectators);
  }
};

template <>
struct MessageFields<message::Clock> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("seat", it.seat);
    field("turn_ms", it.turn_ms);
    field("bank_ms", it.bank_ms);
    field("running", it.running);
    field("over", it.over);
  }
};

template <>
struct MessageFields<message::Chat> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("seat", it.seat);
    field("name", it.name);
    field("text", it.text);
    field("team", it.team);
  }
};

template <>
struct MessageFields<message::Displaced> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
  }
};

template <>
struct MessageFields<message::Playback> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("step", it.step);
    field("steps", it.steps);
    field("tick", it.tick);
    field("team", it.team);
    field("teams", it.teams);
    field("warning", it.warning);
    field("live", it.live);
  }
};

template <>
struct MessageFields<message::Hurry> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("seat", it.seat);
    field("by", it.by);
    field("left_ms", it.left_ms);
    field("running", it.running);
    field("over", it.over);
  }
};

template <>
struct MessageFields<message::PingCell> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("seat", it.seat);
    field("at", it.at);
  }
};

template <>
struct MessageFields<message::YourTurn> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("scenario", it.scenario);
    field("title", it.title);
    field("seat", it.seat);
    field("deadline", it.deadline);
  }
};

template <>
struct MessageFields<message::Heartbeat> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct MessageFields<message::Bye> {
  static void list(auto& field, auto& it) {
    field("reason", it.reason);
    field("message", it.message);
  }
};

}  // namespace detail

}  // namespace fray::protocol
