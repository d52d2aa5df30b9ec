#pragma once

#include "fray/engine/space/fog.hpp"
#include "fray/engine/world/world.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/view/actions.hpp"
#include "fray/view/viewer.hpp"

namespace fray::view {

// Writes the engine's values as one viewer gets them. A field with nothing to say is left out. The
// common ones are inlined for the sake of `JsonWriter::key`.
class FieldWriter {
 public:
  FieldWriter(JsonWriter& out, const engine::World& world, Viewer viewer) : out_(out), world_(world), viewer_(viewer) {}

  JsonWriter& out() { return out_; }
  const engine::World& world() const { return world_; }
  const Viewer& viewer() const { return viewer_; }

  template <class Value>
  [[gnu::always_inline]] void operator()(std::string_view name, const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {
      write_name(name, value);
    } else {
      out_.key(name);
      write(value);
    }
  }

  template <class Value>
  [[gnu::always_inline]] void operator()(std::string_view name, const std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

  template <class Value>
  [[gnu::always_inline]] void operator()(std::string_view name, const engine::Only<Value>& field) {
    if (viewer_.is_among(field.audience)) (*this)(name, field.value);
  }

  [[gnu::always_inline]] void operator()(std::string_view name, engine::EntityId id) {
    if (id != engine::EntityId::none) out_.field(name, number_of(known_id(id)));
  }

  void operator()(std::string_view name, engine::Wording wording) {
    if (viewer_.with_looks && !wording.text.empty()) out_.field(name, wording.text);
  }

  void operator()(std::string_view name, engine::Titled titled) {
    if (titled.what != nullptr) out_.field(name, viewer_.with_looks ? titled.what->title : titled.what->name);
  }

  void operator()(std::string_view name, engine::Explanation explanation);

  // A draw says `"winner":null`.
  void operator()(std::string_view name, std::optional<engine::Team> team) {
    out_.key(name);
    team ? write(*team) : out_.value(std::nullopt);
  }

  // An object for each item.
  void objects(std::string_view name, const auto& items, auto&& write_fields) {
    out_.key(name).array(items, [&](const auto& item) { out_.object([&] { write_fields(item); }); });
  }

  void numbers(std::initializer_list<int> values) {
    out_.array(values, [&](int value) { out_.value(value); });
  }

  // Those that a pack gave: a title, a description and `meta`; and a glyph, a colour and a sprite.
  void labels(const engine::Definition& definition);
  void look(const engine::Look& look);

  // The declared ones that the viewer may see. Without any, the field is left out unless it is `needed`.
  void variables(const engine::Variables& variables, engine::Team holder, bool needed = false);

  engine::EntityId known_id(engine::EntityId id) const {
    return viewer_.sees_all ? id : alias_of(world_, viewer_.team, id);
  }

  void write(const engine::Entity& entity);

 private:
  void write_name(std::string_view name, const engine::Definition* definition);
  void write(engine::Point point);
  void write(const engine::Strip& strip);
  void write(const std::vector<engine::Datum>& data);
  void write(const engine::Action& action) { write_action(out_, action); }
  void write(engine::EntityId id) { out_.value(number_of(known_id(id))); }
  void write(engine::Team team) { out_.value(world_.scenario().teams[number_of(team)]); }
  void write(engine::Seat seat) { out_.value(number_of(seat)); }
  void write(engine::Cell cell) { numbers({cell.x, cell.y}); }
  void write(engine::Size size) { numbers({size.width, size.height}); }
  void write(engine::Run run) { numbers({run.first.x, run.first.y, run.length}); }
  void write(std::string_view text) { out_.value(text); }
  void write(std::integral auto number) { out_.value(number); }
  void write(engine::NamedEnum auto value) { out_.word(name_of(value)); }

  template <std::ranges::range Values>
    requires(!std::convertible_to<Values, std::string_view>)
  void write(const Values& values) {
    out_.array(values, [&](const auto& value) { write(value); });
  }

  JsonWriter& out_;
  const engine::World& world_;
  Viewer viewer_;
};

}  // namespace fray::view
