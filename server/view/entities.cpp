#include "fray/view/field_writer.hpp"

namespace fray::view {

void FieldWriter::write(const engine::Entity& entity) {
  FieldWriter& field = *this;
  out_.object([&] {
    field("id", entity.id);
    field("team", entity.team);
    field("seat", entity.seat);
    field("at", entity.at);
    field("previous", entity.previous);
    field("size", entity.size);
    field("speed", entity.pace.speed);
    std::visit([&](const auto& body) { write_body(body); }, entity.body);
  });
}

void FieldWriter::write_body(const engine::Actor& actor) {
  FieldWriter& field = *this;
  const engine::ActorKind& kind = *actor.kind;
  field("kind", kind.name);
  if (viewer_.with_looks) {
    field("title", kind.title);
    field("glyph", kind.look.glyph);
    if (!kind.look.color.empty()) field("color", kind.look.color);
    field("corpse", kind.look.corpse);
  }
  field("hp", actor.ledger.hp());
  field("max_hp", actor.ledger.max_hp());
  field("alive", actor.ledger.alive());
  out_.key("ledger").array(actor.ledger.factors(),
                           [&](const engine::Factor& factor) { out_.object([&] { list_fields(factor, field); }); });
  out_.key("skills").array(actor.slots, [&](const engine::Slot& slot) {
    out_.object([&] {
      write_ability(*slot.skill);
      field("cancellable", slot.skill->cancellable);
      field("active", slot.active);
    });
  });
  out_.key("items").array(actor.items, [&](const engine::ItemStack& stack) {
    out_.object([&] {
      write_ability(*stack.item);
      field("count", stack.count);
    });
  });
}

void FieldWriter::write_ability(const engine::Ability& ability) {
  out_.field("name", ability.name);
  if (!viewer_.with_looks) return;
  out_.field("title", ability.title);
  if (!ability.description.empty()) out_.field("description", ability.description);
  out_.field("cost", ability.cost);
}

}  // namespace fray::view
