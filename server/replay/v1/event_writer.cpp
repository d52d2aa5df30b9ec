#include "fray/replay/v1/event_writer.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "fray/engine/codec/v1/event_fields.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actors/belongings.hpp"

namespace fray::replay::v1 {

namespace aspect = engine::aspect;

void EventWriter::write(engine::Point point) {
  out_.array(std::array{point.x, point.y}, [&](int units) {
    if (units % 1000 == 0) return out_.value(units / 1000);
    out_.raw(fmt::format("{}{}.{:03}", units < 0 ? "-" : "", std::abs(units) / 1000, std::abs(units) % 1000));
  });
}

void EventWriter::write(const std::vector<engine::Datum>& data) {
  out_.object([&] {
    for (const engine::Datum& datum : data) {
      out_.text_key(datum.name);
      std::visit(
          [this]<class Value>(const Value& value) {
            // Version 1's scripts cannot emit a list.
            if constexpr (!std::same_as<Value, std::vector<engine::Scalar>>) this->write(value);
          },
          datum.value);
    }
  });
}

void EventWriter::write(const engine::Entity& entity) {
  EventWriter& field = *this;
  out_.object([&] {
    field("id", entity.id);
    if (entity.team != engine::no_team) field("team", entity.team);
    field("seat", entity.seat);
    field("size", entity.size);
    std::visit([&](const auto& body) { write_body(entity, body); }, entity.body);
  });
}

void EventWriter::write_body(const engine::Entity& entity, const engine::Actor& actor) {
  EventWriter& field = *this;
  out_.field("type", "actor");
  field("kind", actor.kind);
  field("at", entity.at);
  field("previous", entity.previous);
  field("pool", actor.pool);
  if (!actor.ref.empty()) field("ref", actor.ref);
  write_aspects(entity, engine::v1::known_aspects);
}

void EventWriter::write_body(const engine::Entity& /*entity*/, const engine::Object& object) {
  EventWriter& field = *this;
  const engine::Tick since = std::min(object.turned, object.since);
  const auto ticks = static_cast<int>(object.since - since);
  out_.field("type", "object");
  field("kind", object.kind);
  field("at", engine::Point{object.position.x - (object.velocity.x * ticks),
                            object.position.y - (object.velocity.y * ticks)});
  field("velocity", object.velocity);
  field("since", since);
}

void EventWriter::write_body(const engine::Entity& entity, const engine::Pickup& pickup) {
  EventWriter& field = *this;
  out_.field("type", "item");
  field("kind", pickup.item);
  field("at", entity.at);
  field("count", pickup.count);
}

void EventWriter::write_outward_aspects(const engine::Entity& entity, engine::Aspects aspects) {
  EventWriter& field = *this;
  const engine::Actor& actor = entity.actor();
  if ((aspects & aspect::health) != 0) {
    field("hp", actor.ledger.hp());
    field("max_hp", actor.ledger.max_hp());
    field("alive", actor.ledger.alive());
    objects("ledger", actor.ledger.factors(), [&](const engine::Factor& factor) { engine::v1::list(factor, field); });
  }
  if ((aspects & aspect::speed) != 0) field("speed", entity.pace.speed);
  if ((aspects & aspect::statuses) != 0) {
    objects("statuses", actor.statuses, [&](const engine::StatusInstance& status) {
      field("name", status.kind);
      field("turns", status.turns);
      field("stacks", status.stacks);
      field("shield", engine::if_any(status.shield));
      field("harmful", engine::if_any(status.kind->harmful));
      field("trait", engine::if_any(status.trait));
    });
  }
  if ((aspects & aspect::windups) != 0) {
    objects("windups", actor.windups, [&](const engine::Windup& windup) {
      const engine::Ability* skill = actor.slots[windup.slot].skill;
      const engine::Targeting targeting = targeting_of(world_, *skill);
      field("slot", windup.slot);
      field("skill", skill);
      field("fires", windup.fires);
      field("target", targeting);
      if (targeting == engine::Targeting::cell) field("at", windup.aim.cell);
      field("dir", windup.aim.direction);
    });
  }
}

void EventWriter::write_readiness(const engine::Actor& actor) {
  out_.key("cooldowns").array(actor.slots, [&](const engine::Slot& slot) { out_.value(slot.cooldown); });
  out_.key("active").array(actor.slots, [&](const engine::Slot& slot) {
    if (slot.active) out_.value(&slot - actor.slots.data());
  });
}

void EventWriter::write_stats(const engine::Entity& entity) {
  out_.key("stats").array(world_.pack().stats, [&](const auto& named) {
    const engine::Stat& stat = named.second;
    const int value = stat.role == engine::StatRole::plain ? stat_of(entity, stat) : 0;
    if (value == 0) return;
    out_.object([&] {
      out_.field("name", stat.name);
      out_.field("value", value);
    });
  });
}

void EventWriter::write_aspects(const engine::Entity& entity, engine::Aspects aspects) {
  EventWriter& field = *this;
  const engine::Actor& actor = entity.actor();
  write_outward_aspects(entity, aspects);
  if ((aspects & aspect::skills) != 0) {
    objects("skills", actor.slots, [&](const engine::Slot& slot) { field("name", slot.skill); });
  }
  if ((aspects & aspect::readiness) != 0) write_readiness(actor);
  if ((aspects & aspect::items) != 0) {
    objects("items", actor.items, [&](const engine::Item& stack) {
      field("name", stack.what);
      field("count", stack.count);
    });
  }
  if ((aspects & aspect::stats) != 0) write_stats(entity);
  if ((aspects & aspect::resources) != 0) {
    objects("resources", actor.resources, [&](engine::Count<engine::Resource> held) {
      field("name", held.what);
      field("value", held.count);
      if (held.what->max) field("max", capacity_for(world_, entity, *held.what));
    });
  }
  if ((aspects & aspect::growth) != 0) {
    field("level", level_of(actor));
    field("experience", actor.experience);
    field("kills", actor.kills);
  }
  if ((aspects & aspect::prompt) != 0) {
    objects("prompts", actor.prompts, [&](const engine::OpenPrompt& open) { field("name", open.prompt); });
  }
}

}  // namespace fray::replay::v1
