#include "fray/view/actions.hpp"

#include <fmt/format.h>

#include "fray/protocol/error.hpp"
#include "fray/support/text.hpp"

namespace fray::view {
namespace {

using engine::ActionKind;

template <engine::NamedEnum Enum>
Enum named(std::string_view what, std::string_view name) {
  if (const auto value = engine::from_name<Enum>(name)) return *value;
  throw protocol::Error(protocol::code::bad_request, unknown_name(what, name, names_of(Enum{})));
}

template <class Value>
const Value& needed(const protocol::Action& action, std::string_view field, const std::optional<Value>& value) {
  if (value) return *value;
  throw protocol::Error(protocol::code::bad_request, fmt::format("a {} action needs {}", action.kind, quote(field)));
}

bool names_a_slot(ActionKind kind) { return kind == ActionKind::cast || kind == ActionKind::cancel; }

}  // namespace

engine::Action read_action(const protocol::Action& action) {
  engine::Action read{.kind = named<ActionKind>("action", action.kind),
                      .actor = engine::EntityId{action.actor.value_or(0)}};
  if (read.kind == ActionKind::move)
    read.direction = named<engine::Direction>("direction", needed(action, "dir", action.dir));
  if (names_a_slot(read.kind)) read.slot = needed(action, "slot", action.slot);
  if (read.kind == ActionKind::use) read.item = needed(action, "item", action.item);
  return read;
}

void write_action(JsonWriter& out, const engine::Action& action) {
  out.object([&] {
    out.field("kind", name_of(action.kind));
    if (action.kind == ActionKind::move) out.field("dir", name_of(action.direction));
    if (names_a_slot(action.kind)) out.field("slot", action.slot);
    if (action.kind == ActionKind::use) out.field("item", action.item);
    if (action.actor != engine::EntityId::none) out.field("actor", number_of(action.actor));
  });
}

}  // namespace fray::view
