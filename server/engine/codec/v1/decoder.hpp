#pragma once

#include <string>
#include <utility>

#include "fray/engine/codec/v1/state_fields.hpp"
#include "fray/engine/model/bytes.hpp"

namespace fray::engine::v1 {

// Reads what an Encoder wrote, and throws on anything else.
class Decoder {
 public:
  Decoder(ByteReader& in, const Setup& setup) : in_(in), setup_(setup) {}

  void operator()(auto&... values) { (get(values), ...); }

  void named(auto& definition, auto catalog) {
    definition = find_named((*setup_.pack).*catalog, in_.take_text());
    require(definition != nullptr, "a save names only what its pack has");
  }

  void named_or_null(auto& definition, auto catalog) {
    const std::string_view name = in_.take_text();
    definition = find_named((*setup_.pack).*catalog, name);
    require(name.empty() || definition != nullptr, "a save names only what its pack has");
  }

 private:
  void get(bool& flag) { flag = in_.take_number() != 0; }
  void get(std::string& text) { text = in_.take_text(); }

  void get(Tile& tile) {
    const std::string_view glyph = in_.take_text();
    const std::optional<Tile> found = glyph.size() == 1 ? TileKinds().with_glyph(glyph[0]) : std::nullopt;
    require(found.has_value(), "a save holds known tiles");
    tile = *found;
  }

  void get(Team& team) {
    const auto& teams = setup_.scenario->teams;
    const std::string_view name = in_.take_text();
    const auto found = std::ranges::find(teams, name);
    require(name.empty() || found != teams.end(), "a save names only its scenario's teams");
    team = name.empty() ? no_team : static_cast<Team>(found - teams.begin());
  }

  void get(Ledger& ledger) {
    Health opening;
    std::vector<Factor> factors;
    bool invincible = false;
    (*this)(opening, factors, invincible);
    ledger = Ledger(opening, setup_.pack->death);
    for (const Factor& factor : factors) ledger.add(factor);
    ledger.set_invincible(invincible);
  }

  template <class Value>
  void get(std::optional<Value>& value) {
    value.reset();
    if (in_.take_number() != 0) get(*(value = Value{}));
  }

  template <class Value>
  void get(std::vector<Value>& values) {
    values.clear();
    for (std::size_t left = in_.take_length(); left > 0; --left) get(values.emplace_back());
  }

  template <class... Kinds>
  void get(std::variant<Kinds...>& value) {
    std::int64_t index = in_.take_number();
    require(index >= 0 && index < std::int64_t{sizeof...(Kinds)}, "a save holds known kinds");
    ((index-- == 0 ? get(value.template emplace<Kinds>(Kinds{})) : void()), ...);
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (NamedEnum<Value>) {
      const auto found = from_name<Value>(in_.take_text());
      require(found.has_value(), "a save holds known names");
      value = *found;
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      const std::int64_t number = in_.take_number();
      value = static_cast<Value>(number);
      require(static_cast<std::int64_t>(value) == number, "a save's numbers are in range");
    } else {
      walk(*this, value);
    }
  }

  ByteReader& in_;
  const Setup& setup_;
};

}  // namespace fray::engine::v1
