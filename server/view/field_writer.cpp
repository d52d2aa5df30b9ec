#include "fray/view/field_writer.hpp"

#include <fmt/compile.h>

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
            } else {
              out_.text_key(datum.name).value(value);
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
