#include "fray/view/aspects.hpp"

namespace fray::view {
namespace {

void write_kind(FieldWriter& field, std::string_view type, const engine::Definition& kind, const engine::Look& look) {
  field("type", type);
  field("kind", kind.name);
  field.labels(kind);
  field.look(look);
}

void write_body(FieldWriter& field, const engine::Entity& entity, const engine::Actor& actor) {
  const Viewer& viewer = field.viewer();
  write_kind(field, "actor", *actor.kind, actor.kind->look);
  if (viewer.with_looks) {
    field("corpse", actor.kind->look.corpse);
    field("corpse_sprite", actor.kind->look.corpse_sprite);
  }
  field("at", entity.at);
  field("previous", viewer.is_among(entity.followed_by) ? entity.previous : entity.at);
  const bool is_ours = viewer.is_among(only(entity.team));
  if (is_ours || !field.world().has_fog()) field("pool", actor.pool);
  if (is_ours && !actor.ref.empty()) field("ref", actor.ref);
  write_aspects(field, entity, engine::aspect::all);
}

void write_body(FieldWriter& field, const engine::Entity& entity, const engine::Object& object) {
  write_kind(field, "object", *object.kind, object.kind->look);
  write_course(field, entity, object);
  field.variables(object.variables, entity.team);
}

void write_body(FieldWriter& field, const engine::Entity& entity, const engine::Pickup& pickup) {
  write_kind(field, "item", *pickup.item, pickup.item->look);
  field("at", entity.at);
  field("count", pickup.count);
  field.variables(pickup.variables, engine::no_team);
}

}  // namespace

// It is given from where the course began, or from where the viewer first saw it, so it reads the same on every tick.
void write_course(FieldWriter& field, const engine::Entity& entity, const engine::Object& object) {
  const engine::Tick sighted = field.viewer().sees_all ? 0 : sighted_at(field.world(), field.viewer().team, entity.id);
  const engine::Tick offset =
      object.velocity != engine::Point{} ? tick_offset(field.world(), field.viewer(), entity) : 0;
  const engine::Tick since = std::min(std::max({object.turned, sighted, -offset}), object.since);
  const auto ticks = static_cast<int>(object.since - since);
  field("at", engine::Point{object.position.x - (object.velocity.x * ticks),
                            object.position.y - (object.velocity.y * ticks)});
  field("velocity", object.velocity);
  field("since", std::max<engine::Tick>(since + offset, 0));
}

void FieldWriter::write(const engine::Entity& entity) {
  FieldWriter& field = *this;
  out_.object([&] {
    field("id", entity.id);
    if (entity.team != engine::no_team) field("team", entity.team);
    field("seat", entity.seat);
    field("size", entity.size);
    std::visit([&](const auto& body) { write_body(field, entity, body); }, entity.body);
  });
}

}  // namespace fray::view
