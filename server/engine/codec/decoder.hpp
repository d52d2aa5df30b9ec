#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "fray/engine/codec/state_fields.hpp"
#include "fray/engine/model/bytes.hpp"

namespace fray::engine {

// Reads what an Encoder wrote, and throws on anything else. A field that is not there gets its default.
class Decoder {
 public:
  Decoder(ByteReader& in, const Setup& setup) : in_(in), setup_(setup) {}

  template <class Value>
  void operator()(int tag, Value& value) {
    if (!read_field(tag, [&] { get(value); })) give_default(value);
  }

  template <class Value>
  void operator()(int tag, Value& value, const Value& usual) {
    if (!read_field(tag, [&] { get(value); })) value = usual;
  }

  void only_in_saves(int tag, auto& value) { (*this)(tag, value); }

  template <class... Kinds>
  void any_of(int first_tag, std::variant<Kinds...>& value) {
    value = {};
    (read_field(first_tag++, [&] { get(value.template emplace<Kinds>()); }) || ...);
  }

  void named(int tag, auto& definition, auto catalog) {
    named_or_null(tag, definition, catalog);
    require(definition != nullptr, "a save names what each thing is");
  }

  void named_or_null(int tag, auto& definition, auto catalog) {
    definition = nullptr;
    read_field(tag, [&] {
      definition = find_named((*setup_.pack).*catalog, in_.take_text());
      require(definition != nullptr, "a save names only what its pack has");
    });
  }

  // A struct whose fields `list` gives to this decoder.
  void get_struct(auto&& list) { get_fields(in_.take_number(), list); }

  template <class Value>
  void get(Value& value) {
    if constexpr (Tagged<Value, Decoder>) {
      get_struct([&] { list_tagged(*this, value); });
    } else if constexpr (Pair<Value>) {
      auto& [first, second] = value;
      get(first);
      get(second);
    } else if constexpr (NamedEnum<Value>) {
      const auto found = from_name<Value>(in_.take_text());
      require(found.has_value(), "a save holds known names");
      value = *found;
    } else {
      const std::int64_t number = in_.take_number();
      value = static_cast<Value>(number);
      require(static_cast<std::int64_t>(value) == number, "a save's numbers are in range");
    }
  }

 private:
  bool read_field(int tag, auto&& read) {
    if (next_tag_ != tag) return false;
    read();
    next_tag_ = in_.take_number();
    return true;
  }

  // A struct is read as one without fields, which fails if it must name something.
  template <class Value>
  void give_default(Value& value) {
    if constexpr (Tagged<Value, Decoder>) {
      get_fields(0, [&] { list_tagged(*this, value); });
    } else {
      value = Value{};
    }
  }

  template <class First, class... Others>
  void give_default(std::variant<First, Others...>& value) {
    give_default(value.template emplace<First>(First{}));
  }

  void get_fields(std::int64_t first_tag, auto&& list) {
    const std::int64_t outer_tag = std::exchange(next_tag_, first_tag);
    list();
    require(next_tag_ == 0, "a save holds only known fields, in the order of their tags");
    next_tag_ = outer_tag;
  }

  void get(std::string& text) { text = in_.take_text(); }

  void get(Team& team) {
    const auto& teams = setup_.scenario->teams;
    const auto found = std::ranges::find(teams, in_.take_text());
    require(found != teams.end(), "a save names only its scenario's teams");
    team = static_cast<Team>(found - teams.begin());
  }

  void get(Ledger& ledger) {
    Health opening;
    std::vector<Factor> factors;
    bool invincible = false;
    get_struct([&] {
      (*this)(1, opening);
      (*this)(2, factors);
      (*this)(3, invincible);
    });

    ledger = Ledger(opening, setup_.pack->death);
    for (const Factor& factor : factors) ledger.add(factor);
    ledger.set_invincible(invincible);
  }

  template <class Value>
  void get(std::optional<Value>& value) {
    get(*(value = Value{}));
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

  ByteReader& in_;
  const Setup& setup_;
  // Of the struct that is being read; 0 at its end.
  std::int64_t next_tag_ = 0;
};

}  // namespace fray::engine
