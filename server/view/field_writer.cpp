#include "fray/view/field_writer.hpp"

#include <algorithm>

#include <fmt/compile.h>

#include "fray/view/values.hpp"

namespace fray::view {

void FieldWriter::labels(const engine::Definition& definition) {
  if (!viewer_.with_looks) return;
  out_.field("title", definition.title);
  if (!definition.description.empty()) out_.field("description", definition.description);
  if (!definition.meta.empty()) out_.key("meta").raw(definition.meta);
}

void FieldWriter::look(const engine::Look& look) {
  if (!viewer_.with_looks) return;
  out_.field("glyph", look.glyph);
  if (!look.color.empty()) out_.field("color", look.color);
  (*this)("sprite", look.sprite);
}

void FieldWriter::variables(const engine::Variables& variables, engine::Team holder, bool needed) {
  std::vector<std::pair<const engine::VariableKind*, const engine::VariableValue*>> shown;
  for (const auto& [name, value] : variables) {
    const engine::VariableKind* kind = find_named(world_.pack().variables, name);
    if (kind != nullptr && viewer_.is_among(audience_of(kind->shown, holder))) shown.emplace_back(kind, &value);
  }
  if (shown.empty() && !needed) return;
  objects("variables", shown, [&](const auto& one) {
    out_.field("name", one.first->name);
    labels(*one.first);
    write_value(out_.key("value"), *one.second);
  });
}

// A recording leaves it out, since it only describes the rules.
void FieldWriter::operator()(std::string_view name, engine::Explanation explanation) {
  const auto is_known = [&](const engine::Modification& one) { return viewer_.is_among(one.known_to); };
  if (!viewer_.with_looks || std::ranges::none_of(explanation.modifications, is_known)) return;
  out_.key(name).array(explanation.modifications, [&](const engine::Modification& one) {
    if (!is_known(one)) return;
    out_.object([&] {
      write_name("name", one.what != nullptr ? one.what : &world_.scenario());
      out_.field("does", name_of(one.method));
      out_.field("amount", one.left);
    });
  });
}

// An event's skill or item may be one that the viewer has no other word of, so its title comes along.
void FieldWriter::write_name(std::string_view name, const engine::Definition* definition) {
  if (definition == nullptr) return;
  out_.field(name, definition->name);
  if (viewer_.with_looks && name != "type" && definition->title != definition->name)
    out_.field("title", definition->title);
}

void FieldWriter::write(engine::Point point) {
  out_.array(std::array{point.x, point.y}, [&](int units) {
    if (units % engine::cell_units == 0) return out_.value(units / engine::cell_units);
    const int size = std::abs(units);
    out_.raw(fmt::format(FMT_COMPILE("{}{}.{:03}"), units < 0 ? "-" : "", size / engine::cell_units,
                         size % engine::cell_units));
  });
}

void FieldWriter::write(const std::vector<engine::Datum>& data) {
  out_.object([&] {
    for (const engine::Datum& datum : data) {
      std::visit(
          [&]<class Value>(const Value& value) {
            if constexpr (std::same_as<Value, engine::Only<engine::EntityId>>) {
              if (viewer_.is_among(value.audience)) out_.text_key(datum.name).value(number_of(known_id(value.value)));
            } else if constexpr (std::same_as<Value, bool>) {
              out_.text_key(datum.name).value(value);
            } else {
              write_value(out_.text_key(datum.name), value);
            }
          },
          datum.value);
    }
  });
}

void FieldWriter::write(const engine::Strip& strip) {
  out_.object([&] {
    (*this)("at", strip.first);
    (*this)("tiles", strip.tiles);
  });
}

}  // namespace fray::view
