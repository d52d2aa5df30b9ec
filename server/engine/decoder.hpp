#pragma once

#include <string>
#include <utility>

#include "fray/engine/state_fields.hpp"

namespace fray::engine {

// Reads what an Encoder wrote, and throws on anything else.
class Decoder {
 public:
  Decoder(const Setup& setup, std::string_view bytes) : setup_(setup), rest_(bytes) {}

  void operator()(auto&... values) { (get(values), ...); }

  void named(auto& definition, auto catalog) {
    definition = find_named((*setup_.pack).*catalog, take_text());
    require(definition != nullptr, "a save names only what its pack has");
  }

  void named_or_null(auto& definition, auto catalog) {
    definition = nullptr;
    if (rest_.starts_with('\0')) return rest_.remove_prefix(1);
    named(definition, catalog);
  }

  bool at_end() const { return rest_.empty(); }

 private:
  std::int64_t take_number() {
    std::uint64_t bits = 0;
    for (int shift = 0;; shift += 7) {
      require(!rest_.empty() && shift < 64, "a save's numbers are whole");
      const auto byte = static_cast<std::uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      bits |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return static_cast<std::int64_t>((bits >> 1) ^ -(bits & 1));
    }
  }

  std::size_t take_length() {
    const std::int64_t length = take_number();
    require(length >= 0 && length <= std::ssize(rest_), "a save is as long as it says");
    return length;
  }

  std::string_view take_text() {
    const std::size_t length = take_length();
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return text;
  }

  void get(bool& flag) { flag = take_number() != 0; }
  void get(std::string& text) { text = take_text(); }

  void get(Team& team) {
    const auto& teams = setup_.scenario->teams;
    const std::string_view name = take_text();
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
    if (take_number() != 0) get(*(value = Value{}));
  }

  template <class Value>
  void get(std::vector<Value>& values) {
    values.clear();
    for (std::size_t left = take_length(); left > 0; --left) get(values.emplace_back());
  }

  template <class... Kinds>
  void get(std::variant<Kinds...>& value) {
    std::int64_t index = take_number();
    require(index >= 0 && index < std::int64_t{sizeof...(Kinds)}, "a save holds known kinds");
    ((index-- == 0 ? get(value.template emplace<Kinds>(Kinds{})) : void()), ...);
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (NamedEnum<Value>) {
      const auto found = from_name<Value>(take_text());
      require(found.has_value(), "a save holds known names");
      value = *found;
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      const std::int64_t number = take_number();
      value = static_cast<Value>(number);
      require(static_cast<std::int64_t>(value) == number, "a save's numbers are in range");
    } else {
      walk(*this, value);
    }
  }

  const Setup& setup_;
  std::string_view rest_;
};

}  // namespace fray::engine
