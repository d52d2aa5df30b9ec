#include "fray/host/match/report.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/host/match/library.hpp"
#include "fray/view/values.hpp"

namespace fray::host {
namespace {

const std::string& team_name(const engine::World& world, engine::Team team) {
  return world.scenario().teams.at(number_of(team));
}

template <class Kind>
void write_tally(JsonWriter& out, const engine::Tally<Kind>& tally) {
  out.object([&] {
    for (const auto& [what, count] : tally) out.text_key(what->name).value(count);
  });
}

// The bag's stacks are in `items`, and so not here.
void write_zones(JsonWriter& out, const engine::Actor& actor) {
  const auto write_zone = [&](const engine::Zone* zone) {
    out.text_key(zone != nullptr ? zone->name : engine::bag_name)
        .array(items_in(actor, zone), [&](const engine::Item& item) {
          if (item.serial == 0) return;
          out.object([&] {
            out.field("item", item.what->name);
            view::write_variables_by_name(out.key("variables"), item.variables);
          });
        });
  };
  out.key("zones").object([&] {
    write_zone(nullptr);
    for (const engine::ZoneContents& own : actor.kind->zones) {
      if (own.zone != nullptr) write_zone(own.zone);
    }
  });
}

// In the form that a setup takes.
void write_outfit(JsonWriter& out, const engine::Pack& pack, const engine::Actor& actor) {
  out.field("experience", actor.experience);
  out.key("items").object([&] {
    for (const engine::Item& item : actor.items) {
      if (item.serial == 0) out.text_key(item.what->name).value(item.count);
    }
  });
  if (actor.last_serial != 0 || !actor.kind->zones.empty()) write_zones(out, actor);
  out.key("skills").array(actor.slots, [&](const engine::Slot& slot) {
    if (!slot.is_forgotten) out.value(slot.skill->name);
  });
  out.key("stats").object([&] {
    for (const auto& [name, stat] : pack.stats) out.text_key(name).value(base_stat(actor, stat));
  });
  write_tally(out.key("resources"), actor.resources);
  view::write_variables_by_name(out.key("variables"), actor.variables);
}

void write_actor(JsonWriter& out, const engine::World& world, const engine::Entity& entity) {
  if (!entity.is_actor() || entity.actor().ref.empty()) return;
  const engine::Actor& actor = entity.actor();
  out.object([&] {
    out.field("ref", actor.ref);
    out.field("kind", actor.kind->name);
    out.field("team", team_name(world, entity.team));
    if (entity.seat) out.field("seat", number_of(*entity.seat));
    out.field("alive", actor.ledger.alive());
    out.field("hp", actor.ledger.hp());
    out.field("max_hp", actor.ledger.max_hp());
    out.field("kills", actor.kills);
    out.field("level", level_of(actor));
    write_outfit(out, world.pack(), actor);
  });
}

void write_seat(JsonWriter& out, const MatchRecord& record, engine::Seat seat) {
  const SeatHolder& holder = record.metadata()[seat];
  out.object([&] {
    out.field("seat", number_of(seat));
    out.field("team", team_name(record.world(), record.world().team_of(seat)));
    out.field("controller", name_of(record.world()[seat].controller));
    if (!holder.taken()) return;
    out.field("player", holder.player.id);
    out.field("name", holder.player.name);
    if (!holder.player.subject.empty()) out.field("subject", holder.player.subject);
  });
}

void write_outcome(JsonWriter& out, const engine::World& world) {
  const std::optional<engine::Team> winner = world.outcome->winner;
  if (winner) {
    out.field("winner", team_name(world, *winner));
  } else {
    out.field("winner", std::nullopt);
  }
  out.field("reason", name_of(world.outcome->reason));
}

}  // namespace

void write_report(JsonWriter& out, const MatchRecord& record) {
  const engine::World& world = record.world();
  out.field("match", record.id());
  out.field("scenario", OfferedScenario{record.origin().pack, &world.scenario()}.full_name());
  out.field("creator", record.metadata().terms.by_backend() ? "backend" : "player");
  write_hashes(out, record.origin());
  out.field("seeded", record.origin().seeded);
  out.field("status", name_of(world.phase));
  if (world.outcome) write_outcome(out, world);
  out.field("tick", world.tick);
  out.field("steps", record.metadata().steps);
  out.key("seats").array(record.metadata().every_seat(), [&](engine::Seat seat) { write_seat(out, record, seat); });
  out.key("actors").array(world.entities, [&](const engine::Entity& entity) { write_actor(out, world, entity); });
}

void write_hashes(JsonWriter& out, const replay::Origin& origin) {
  out.field("pack_hash", origin.pack->hash);
  if (origin.changes.empty()) {
    out.field("setup_hash", std::nullopt);
  } else {
    out.field("setup_hash", hash_of(origin.changes));
  }
}

}  // namespace fray::host
